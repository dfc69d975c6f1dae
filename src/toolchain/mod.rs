//! Languages, compiling and the build cache.

mod build;
mod bundle;
mod cache;
mod compile;
mod dependencies;
mod hints;
mod languages;
mod lookups;
mod plan;
mod precompiled;
mod program;
mod settings;
mod sources;
mod sweep;
mod tool;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use bundle::{Included, paste_headers, quoted_length};
pub use languages::{builtin_names, is_builtin};
pub use lookups::state_of;
pub use program::Runnable;
pub use settings::{BuildSettings, LanguageSettings, Settings};

use crate::diagnostic::{Diagnostic, Result};
use crate::process::Isolation;
use cache::Cache;
use languages::ConfiguredLanguage;

#[derive(Clone, Copy, Debug)]
pub enum ProgramSource<'a> {
    /// A source file, a ready-made executable, or a folder that holds one program.
    Path(&'a Path),
    /// Text whose language is known by the extension of `name`, as in `main.cpp`.
    Text { name: &'a str, text: &'a str },
    /// The file `of` as one text, which gets none of the user's headers, modules and libraries.
    Bundle { of: &'a Path, text: &'a str },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Normal,
    /// As `Normal`, and quicker to start again and again where the language allows it.
    Repeated,
    /// Stops at memory errors, undefined behaviour and overflow, and names the line.
    Sanitize,
    /// As `Normal`, with the compiler's warnings on.
    Emitted,
    /// Optimised, but stops at an integer overflow.
    OverflowChecked,
}

#[derive(Clone, Debug)]
pub struct CompileError {
    pub name: String,
    /// The compiler's words.
    pub output: String,
    pub hint: Option<String>,
    /// The user's files in which the compiler found fault.
    pub mentioned: Vec<PathBuf>,
    /// The paths at which a change, as [`state_of`] shows it, might let it compile.
    pub watched: Vec<PathBuf>,
}

impl From<CompileError> for Diagnostic {
    fn from(error: CompileError) -> Self {
        let failure = Self::error(format!("{} does not compile", error.name)).note(error.output);
        error.hint.into_iter().fold(failure, Self::hint)
    }
}

/// What `doctor` shows of a language.
pub struct Installation {
    pub language: String,
    pub flags: Vec<String>,
    /// Whether ojgen's own work needs it, or `ojgen.toml` speaks of it.
    pub is_expected: bool,
    /// The tool's path and the first line of its version.
    pub found: Result<(PathBuf, String)>,
}

#[derive(Clone)]
pub struct Toolchain {
    /// Compilers run here, so that paths in flags are relative to `ojgen.toml`.
    folder: PathBuf,
    languages: Vec<ConfiguredLanguage>,
    settings: BuildSettings,
    isolation: Isolation,
    cache: Arc<Cache>,
    compilations: Arc<AtomicUsize>,
}

impl Toolchain {
    pub fn new(settings: &Settings, isolation: Isolation) -> Result<Self> {
        Ok(Self {
            folder: settings.folder.clone(),
            languages: languages::configured(&settings.languages),
            settings: settings.build,
            isolation,
            cache: Arc::new(Cache::open()?),
            compilations: Arc::default(),
        })
    }

    /// The outer error means that it could not be tried, as when the compiler is missing.
    pub fn build(
        &self,
        source: ProgramSource,
        profile: Profile,
    ) -> Result<Result<Runnable, CompileError>> {
        build::build(self, source, profile)
    }

    /// Builds a program of the judge's side, whose compile error is an error like any other.
    pub fn build_helper(&self, path: &Path) -> Result<Runnable> {
        Ok(self.build(ProgramSource::Path(path), Profile::Normal)??)
    }

    /// The same program under [`Profile::Sanitize`], if its language and its compiler offer that.
    pub fn sanitized(&self, program: &Runnable) -> Option<Runnable> {
        let built = self.build(
            ProgramSource::Path(program.origin.as_ref()?),
            Profile::Sanitize,
        );
        built.ok()?.ok().filter(Runnable::is_sanitized)
    }

    /// Whether a file's extension is that of a known language.
    pub fn knows(&self, path: &Path) -> bool {
        self.language_of(path).is_some()
    }

    pub fn language_name(&self, path: &Path) -> Option<&str> {
        Some(&self.language_of(path)?.name)
    }

    /// The compiler or the interpreter of a file's language, if this machine lacks it.
    pub fn missing_tool(&self, path: &Path) -> Option<String> {
        let language = self.language_of(path)?;
        language.missing_tool(self)
    }

    /// How many builds did not come from the cache.
    pub fn compilations(&self) -> usize {
        self.compilations.load(Ordering::Relaxed)
    }

    /// Changes whenever a compiler, an interpreter or their flags do.
    pub fn fingerprint(&self) -> String {
        self.fingerprint_of(self.languages.iter())
    }

    /// The same, for the language of this file alone.
    pub fn fingerprint_for(&self, path: &Path) -> String {
        self.fingerprint_of(self.language_of(path).into_iter())
    }

    fn fingerprint_of<'a>(
        &self,
        languages: impl Iterator<Item = &'a ConfiguredLanguage>,
    ) -> String {
        let identity = |entry: &ConfiguredLanguage| entry.tool(self).map(|tool| tool.identity).ok();
        let parts = languages.map(|entry| (&entry.settings, identity(entry)));
        cache::key(&(parts.collect::<Vec<_>>(), languages::search_variables()))
    }

    /// A folder in the cache for small records; old ones are removed.
    pub fn records_folder(&self) -> PathBuf {
        self.cache.records()
    }

    /// The cache's folder, and a warning if it cannot be used.
    pub fn cache_folder(&self) -> (&Path, Option<&Diagnostic>) {
        (&self.cache.wanted, self.cache.warning())
    }

    pub fn installations(&self) -> Vec<Installation> {
        let describe = |entry: &ConfiguredLanguage| Installation {
            language: entry.name.clone(),
            flags: entry.flags(),
            is_expected: entry.is_configured || ["cpp", "rust", "python"].contains(&&*entry.name),
            found: (entry.tool(self)).and_then(|tool| Ok((tool.path.clone(), tool.version(self)?))),
        };
        self.languages.iter().map(describe).collect()
    }

    fn language_of(&self, path: &Path) -> Option<&ConfiguredLanguage> {
        let extension = path.extension()?.to_str()?;
        let with = |extension: &str| self.languages.iter().rfind(|entry| entry.claims(extension));
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }
}
