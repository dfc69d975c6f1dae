//! How a language wants a program built and run.
//!
//! In commands, [`ENTRY`] stands for the program's folder in the cache. In the command that runs
//! it, [`MEMORY`] and [`STACK`] stand for those limits in KiB.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::lookups::Lookups;
use super::sources::ProgramFile;
use super::tool::Tool;
use crate::process::{ByteSize, FORK_SERVER_SOURCE};

pub const ENTRY: &str = "{folder}";
pub const MEMORY: &str = "{memory}";
pub const STACK: &str = "{stack}";
pub const EXECUTABLE: &str = "{folder}/program";
/// Where the copies of [`Plan::copies`] are.
pub const COPIES: &str = "{folder}/source";
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
pub const FORK_SERVER: &str = "ojgen_fork_server.c";

#[derive(Default)]
pub struct BuildPlan {
    /// Files to put in the entry before the steps run.
    pub copies: Vec<ProgramFile>,
    /// Each `*.d` file that they leave in the entry lists files that the build depends on.
    pub steps: Vec<BuildStep>,
    pub run: Vec<String>,
    pub tools: Vec<Tool>,
    pub lookups: Lookups,
    /// Paths, beside the entry, that the steps may write to.
    pub writable: Vec<PathBuf>,
    /// Further paths that they may read, and variables that they get.
    pub build_readable: Vec<PathBuf>,
    pub build_environment: Vec<(&'static str, OsString)>,
    /// Whether the steps see all of the user's variables, which only the user's own commands do.
    pub inherits_environment: bool,
    /// Why the compiler would silently misread the source.
    pub objection: Option<String>,
    pub environment: Vec<(&'static str, String)>,
    pub allowance: ExtraResources,
    pub has_fork_server: bool,
    pub precompiled: Option<super::precompiled::Header>,
}

#[derive(Debug, Default)]
pub struct BuildStep {
    pub command: Vec<String>,
    /// Flags that only save time. If they seem to be why a step fails, it runs again without them.
    pub shortcuts: Vec<String>,
    /// Whether it runs among the copies, and not in the toolchain's folder.
    pub among_copies: bool,
}

impl BuildStep {
    pub fn new(command: Vec<String>) -> Self {
        Self {
            command,
            ..Self::default()
        }
    }
}

/// What a program gets beyond the problem's limits.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtraResources {
    pub extra_memory: ByteSize,
    pub is_sanitized: bool,
}

impl BuildPlan {
    /// Puts a cleaned copy of a file in the entry, and gives its path there.
    pub fn copy(&mut self, file: &ProgramFile) -> String {
        self.copies.push(file.cleaned());
        format!("{COPIES}/{}", file.name)
    }

    /// Puts the fork server's source in the entry, and gives its path for the step that links.
    pub fn add_fork_server(&mut self) -> String {
        self.has_fork_server = true;
        self.copy(&ProgramFile {
            name: FORK_SERVER.to_owned(),
            bytes: FORK_SERVER_SOURCE.into(),
            origin: None,
        })
    }

    /// The `PATH` of the program, and of a script that builds it.
    pub fn search_path(&self) -> OsString {
        let tool_folders = self.tools.iter().filter_map(|tool| tool.path.parent());
        std::env::join_paths(tool_folders.chain(SYSTEM_PATH.map(Path::new))).unwrap_or_default()
    }

    pub fn readable(&self) -> Vec<PathBuf> {
        self.tools.iter().flat_map(Tool::installation).collect()
    }
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

pub fn expand(word: &str, entry: &Path) -> OsString {
    let parts: Vec<OsString> = word.split(ENTRY).map(OsString::from).collect();
    parts.join(entry.as_os_str())
}
