//! The parts of `ojgen.toml` that concern building.

use std::path::PathBuf;

use serde::Deserialize;

use crate::process::{ByteSize, Time};

#[derive(Clone, Debug)]
pub struct Settings {
    /// The absolute folder of `ojgen.toml`, or else the current one.
    pub folder: PathBuf,
    pub build: BuildSettings,
    pub languages: Vec<(String, LanguageSettings)>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildSettings {
    /// The CPU time that a compiler may take.
    pub time: Time,
    pub cache_size: ByteSize,
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            time: Time::seconds(60),
            cache_size: ByteSize::mebibytes(2048),
        }
    }
}

/// `[languages.NAME]`: changes to a built-in language, or a new one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
    pub extensions: Option<Vec<String>>,
    /// The compiler or the interpreter of a built-in language.
    pub tool: Option<String>,
    pub flags: Option<Vec<String>>,
    /// Commands that define a language anew.
    pub compile: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    pub extra_memory: Option<ByteSize>,
    /// Further paths that its compiler and its programs may read in the sandbox.
    pub readable: Vec<PathBuf>,
    /// Paths that its compiler may write to in the sandbox, such as its own cache.
    pub writable: Vec<PathBuf>,
    /// For Rust: as under `[dependencies]` in Cargo.toml.
    pub crates: toml::Table,
}
