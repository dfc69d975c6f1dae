//! `ojgen.toml`: compilers, flags and defaults.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::diagnostic::{Diagnostic, IoContext, Result, SourceFile, nearest};
use crate::files;
use crate::judge::{Isolation, Limits};
use crate::toolchain::{self, BuildSettings, LanguageSettings, Settings, Toolchain};

const FILE_NAME: &str = "ojgen.toml";
const NEWEST_FORMAT: i64 = 1;

pub struct Config {
    /// The file that was read, if there is one.
    pub path: Option<PathBuf>,
    /// For programs that are judged without a problem.
    pub limits: Limits,
    pub listen: ListenSettings,
    settings: Settings,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ListenSettings {
    pub lang: Option<SourceLanguage>,
}

/// The languages in which ojgen starts a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum SourceLanguage {
    #[value(alias = "c++")]
    #[serde(alias = "c++")]
    Cpp,
    #[value(alias = "rs")]
    #[serde(alias = "rs")]
    Rust,
    #[value(alias = "py")]
    #[serde(alias = "py")]
    Python,
}

impl SourceLanguage {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::Rust => "rs",
            Self::Python => "py",
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    /// Checked by the parser.
    #[serde(rename = "format")]
    _format: i64,
    limits: Limits,
    listen: ListenSettings,
    build: BuildSettings,
    languages: BTreeMap<Spanned<String>, LanguageSettings>,
}

impl Config {
    /// Reads the nearest `ojgen.toml` at or above `folder`; there need be none.
    pub fn load(folder: &Path) -> Result<Self> {
        let folder = Path::new(".")
            .join(folder)
            .canonicalize()
            .or_cannot("read", folder)?;
        let path = folder
            .ancestors()
            .map(|it| it.join(FILE_NAME))
            .find(|it| it.is_file());
        let written = path.as_deref().map(read).transpose()?.unwrap_or_default();
        let languages = written.languages.into_iter();
        let settings = Settings {
            folder: path
                .as_deref()
                .and_then(Path::parent)
                .unwrap_or(&folder)
                .to_owned(),
            build: written.build,
            languages: languages
                .map(|(name, language)| (name.into_inner(), language))
                .collect(),
        };
        Ok(Self {
            path,
            limits: written.limits,
            listen: written.listen,
            settings,
        })
    }

    pub fn toolchain(&self, isolation: Isolation) -> Result<Toolchain> {
        Toolchain::new(&self.settings, isolation)
    }
}

fn read(path: &Path) -> Result<ConfigFile> {
    let file: Arc<SourceFile> = SourceFile::new(files::shown(path), files::read_text(path)?);
    let written: ConfigFile = files::toml::parse(&file, NEWEST_FORMAT)?;
    for (name, language) in &written.languages {
        if let Some((message, hint)) = fault(name.get_ref(), language) {
            return Err(Diagnostic::error(message)
                .at(file.place(name.span()))
                .hint(hint));
        }
    }
    Ok(written)
}

/// What is wrong with a `[languages.NAME]` table, and what to do about it.
fn fault(name: &str, language: &LanguageSettings) -> Option<(String, String)> {
    let mut commands = language.compile.iter().chain(&language.run);
    let has_commands = commands.clone().next().is_some();
    let is_new = !toolchain::is_builtin(name);
    let (message, hint) = if is_new && !has_commands {
        let builtin: Vec<&str> = toolchain::builtin_names().collect();
        let hint = match nearest(&name.replace('+', "p"), builtin.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "give it `compile` or `run`; the built-in ones are {}",
                builtin.join(", ")
            ),
        };
        return Some((format!("`{name}` is not a built-in language"), hint));
    } else if is_new && language.extensions.is_none() {
        (
            "has no `extensions`",
            "add a line such as `extensions = [\"rb\"]`",
        )
    } else if has_commands && (language.tool.is_some() || language.flags.is_some()) {
        (
            "has both commands and `tool` or `flags`",
            "put the tool and its flags into `compile` or `run`",
        )
    } else if !language.crates.is_empty() && (name != "rust" || has_commands) {
        (
            "cannot have `crates`",
            "they are for `[languages.rust]`, with no `compile` or `run`",
        )
    } else if commands.clone().any(Vec::is_empty) {
        (
            "has an empty command",
            "a command is a list, such as [\"ruby\", \"{source}\"]",
        )
    } else if has_commands
        && !commands.any(|command| command.iter().any(|word| word.contains("{source}")))
    {
        (
            "never uses its source file",
            "write `{source}` in `compile` or `run` where the file's path goes",
        )
    } else {
        return None;
    };
    Some((format!("the language `{name}` {message}"), hint.to_owned()))
}
