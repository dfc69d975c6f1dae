//! The languages. A new one is a file here and a line in [`BUILTIN`].

mod c_family;
mod crates;
mod custom;
mod java;
mod others;
mod python;
mod rust;
mod scripts;

use std::path::Path;

pub use c_family::{forced_headers, header_folders, search_variables};
pub use scripts::script;

use super::plan::{BuildPlan, words};
use super::sources::{ProgramFile, SourceFiles};
use super::tool::{LocationQuery, Tool};
use super::{LanguageSettings, Profile, Toolchain};
use crate::diagnostic::{Diagnostic, Result};
use crate::process::ByteSize;

static BUILTIN: [&BuiltInLanguage; 10] = [
    &c_family::C,
    &c_family::CPP,
    &rust::RUST,
    &python::PYTHON,
    &java::JAVA,
    &others::KOTLIN,
    &others::GO,
    &others::PASCAL,
    &others::C_SHARP,
    &others::JAVASCRIPT,
];

/// A built-in language, with the defaults that `ojgen.toml` may change.
struct BuiltInLanguage {
    name: &'static str,
    extensions: &'static str,
    tool: &'static str,
    flags: &'static str,
    /// What to say when the tool is missing.
    install: &'static str,
    question: Option<LocationQuery>,
    extra_memory: ByteSize,
    plan: fn(&BuildRequest) -> Result<BuildPlan>,
}

/// What a language is asked to plan for.
struct BuildRequest<'a> {
    toolchain: &'a Toolchain,
    sources: &'a SourceFiles,
    /// The sources in this language; there is at least one.
    own: Vec<&'a ProgramFile>,
    tool: &'a Tool,
    flags: Vec<String>,
    settings: &'a LanguageSettings,
    profile: Profile,
}

/// A language as it is configured.
#[derive(Clone)]
pub struct ConfiguredLanguage {
    pub name: String,
    pub settings: LanguageSettings,
    pub is_configured: bool,
    builtin: Option<&'static BuiltInLanguage>,
}

pub fn builtin_names() -> impl Iterator<Item = &'static str> {
    BUILTIN.iter().map(|language| language.name)
}

pub fn is_builtin(name: &str) -> bool {
    builtin_names().any(|known| known == name)
}

/// The built-in languages, then the user's own.
pub fn configured(settings: &[(String, LanguageSettings)]) -> Vec<ConfiguredLanguage> {
    let added = settings
        .iter()
        .map(|(name, _)| name.as_str())
        .filter(|name| !is_builtin(name));
    let entry = |name: &str| ConfiguredLanguage {
        name: name.to_owned(),
        is_configured: settings.iter().any(|(it, _)| it == name),
        settings: (settings.iter().find(|(it, _)| it == name))
            .map(|(_, it)| it.clone())
            .unwrap_or_default(),
        builtin: BUILTIN
            .iter()
            .copied()
            .find(|language| language.name == name),
    };
    builtin_names().map(entry).chain(added.map(entry)).collect()
}

pub fn plan(toolchain: &Toolchain, sources: &SourceFiles, profile: Profile) -> Result<BuildPlan> {
    if sources.is_folder && scripts::are_in(sources) {
        return scripts::plan(toolchain, sources);
    }
    let language_of = |file: &ProgramFile| toolchain.language_of(Path::new(&file.name));
    let own_files = |entry: &ConfiguredLanguage| -> Vec<&ProgramFile> {
        let is_own =
            |file: &&ProgramFile| language_of(file).is_some_and(|it| it.name == entry.name);
        sources.files.iter().filter(is_own).collect()
    };
    // In a mixed folder the commonest language counts, and then the first.
    let (entry, own) = (toolchain.languages.iter().rev())
        .map(|entry| (entry, own_files(entry)))
        .filter(|(_, own)| !own.is_empty())
        .max_by_key(|(_, own)| own.len())
        .ok_or_else(|| unknown(toolchain, &sources.name))?;
    let tool = entry.tool(toolchain)?;
    let mut flags = entry.flags();
    if sources.bundle_of.is_some() && ["c", "cpp"].contains(&&*entry.name) {
        flags = c_family::without_headers(flags);
    }
    let request = BuildRequest {
        toolchain,
        sources,
        own,
        tool: &tool,
        flags,
        settings: &entry.settings,
        profile,
    };
    let mut plan = match entry.unreplaced() {
        Some(language) => (language.plan)(&request)?,
        None => custom::plan(&request)?,
    };
    plan.lookups
        .give_named_in(&request.flags, &toolchain.folder);
    plan.writable.extend(
        entry
            .settings
            .writable
            .iter()
            .map(|path| toolchain.folder.join(path)),
    );
    let usual = entry
        .builtin
        .map_or(ByteSize(0), |language| language.extra_memory);
    plan.allowance.extra_memory =
        (entry.settings.extra_memory).unwrap_or(usual.max(plan.allowance.extra_memory));
    plan.tools.insert(0, tool);
    Ok(plan)
}

pub fn unknown(toolchain: &Toolchain, name: &str) -> Diagnostic {
    let known: Vec<String> = toolchain
        .languages
        .iter()
        .flat_map(ConfiguredLanguage::extensions)
        .collect();
    Diagnostic::error(format!("cannot tell the language of {name}")).hint(format!(
        "the known extensions are .{}; ojgen.toml can add more, and an executable needs none",
        known.join(" .")
    ))
}

impl ConfiguredLanguage {
    pub fn claims(&self, extension: &str) -> bool {
        self.extensions().iter().any(|known| known == extension)
    }

    pub fn flags(&self) -> Vec<String> {
        let usual = || words(self.unreplaced().map_or("", |language| language.flags));
        self.settings.flags.clone().unwrap_or_else(usual)
    }

    pub fn tool(&self, toolchain: &Toolchain) -> Result<Tool> {
        let place = format!("`[languages.{}]` in ojgen.toml", self.name);
        let name = self.tool_name();
        let mut tool = match self.unreplaced() {
            Some(language) => {
                let hint = format!("{}, or name another `tool` under {place}", language.install);
                let found = Tool::find(toolchain, name, &hint)?;
                match &language.question {
                    Some(question) => found.behind(toolchain, question)?,
                    None => found,
                }
            }
            None => Tool::find(toolchain, name, &format!("install it, or change {place}"))?,
        };
        let readable = self.settings.readable.iter();
        tool.readable
            .extend(readable.map(|path| toolchain.folder.join(path)));
        Ok(tool)
    }

    /// One that `ojgen.toml` names is meant to be there, so its lack is an error and not this.
    pub fn missing_tool(&self, toolchain: &Toolchain) -> Option<String> {
        let name = self
            .unreplaced()
            .filter(|_| self.settings.tool.is_none())?
            .tool;
        Tool::all_named(toolchain, name)
            .is_empty()
            .then(|| name.to_owned())
    }

    fn tool_name(&self) -> &str {
        let mut commands = self
            .settings
            .compile
            .iter()
            .chain(&self.settings.run)
            .flatten();
        let named = commands.next().or(self.settings.tool.as_ref());
        named.map_or(
            self.builtin.map_or("", |language| language.tool),
            String::as_str,
        )
    }

    fn unreplaced(&self) -> Option<&'static BuiltInLanguage> {
        self.builtin
            .filter(|_| self.settings.compile.is_none() && self.settings.run.is_none())
    }

    fn extensions(&self) -> Vec<String> {
        match &self.settings.extensions {
            Some(given) => given
                .iter()
                .map(|it| it.trim_start_matches('.').to_owned())
                .collect(),
            None => words(self.builtin.map_or("", |language| language.extensions)),
        }
    }
}

impl<'a> BuildRequest<'a> {
    /// The tool and its flags.
    fn command(&self) -> Vec<String> {
        [vec![self.tool.word()], self.flags.clone()].concat()
    }

    /// The source that starts the program: the only one, or the one called `main`, or else the
    /// only one that holds `sign`.
    fn main_file(&self, sign: &str) -> Result<&'a ProgramFile> {
        let named =
            |file: &&ProgramFile| file.stem().trim_matches('_').eq_ignore_ascii_case("main");
        let marked = |file: &&ProgramFile| file.text().contains(sign);
        let only = |test: &dyn Fn(&&ProgramFile) -> bool| {
            let mut found = self.own.iter().copied().filter(test);
            found.next().filter(|_| found.next().is_none())
        };
        (only(&|_| true)
            .or_else(|| only(&named))
            .or_else(|| only(&marked)))
        .ok_or_else(|| {
            Diagnostic::error(format!(
                "cannot tell which file of {} starts the program",
                self.sources.name
            ))
            .hint("call that one `main`, with its extension")
        })
    }

    /// The path by which the compiler reads a file: its own if that will do, or else a copy's.
    fn path_of(&self, file: &ProgramFile, plan: &mut BuildPlan) -> String {
        let own = file.origin.as_deref().filter(|_| file.is_plain());
        own.and_then(|path| self.spelled(path))
            .unwrap_or_else(|| plan.copy(file))
    }

    /// A path from the compiler's folder that cannot be taken for an option.
    fn spelled(&self, path: &Path) -> Option<String> {
        let short = path
            .strip_prefix(&self.toolchain.folder)
            .unwrap_or(path)
            .to_str()?;
        let is_odd = short.is_empty() || short.starts_with(['-', '@']);
        Some(if is_odd {
            format!("./{short}")
        } else {
            short.to_owned()
        })
    }

    /// Copies all of the program's files, and cleans those that are in this language.
    fn copy_all(&self, plan: &mut BuildPlan) {
        for file in &self.sources.files {
            let is_own = self.own.iter().any(|own| own.name == file.name);
            plan.copies
                .push(if is_own { file.cleaned() } else { file.clone() });
        }
    }
}
