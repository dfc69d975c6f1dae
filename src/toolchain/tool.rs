//! Finds compilers and interpreters, and knows when they change without starting them.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Toolchain, cache, compile};
use crate::diagnostic::{Diagnostic, Result};
use crate::process::on_path;

/// What version managers look at to choose the tool behind their proxies.
const CHOOSING_VARIABLES: [&str; 6] = ["RUSTUP_", "PYENV_", "ASDF_", "MISE_", "JENV_", "JAVA_HOME"];
const CHOOSING_FILES: [&str; 7] = [
    "rust-toolchain",
    "rust-toolchain.toml",
    ".python-version",
    ".java-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
];
/// Not the whole prefix, which may be a home folder.
const INSTALLED_PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg"];

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes when the tool is replaced.
    pub identity: String,
    /// Folders that hold its `lib`, beside the one above its own.
    pub prefixes: Vec<PathBuf>,
    /// Further paths that its programs may read.
    pub readable: Vec<PathBuf>,
}

/// How to ask a tool, which may be a version manager's proxy, where it really is.
pub struct LocationQuery {
    pub args: &'static [&'static str],
    /// From the answer: the real executable, then further prefixes.
    pub paths: fn(&str) -> Vec<PathBuf>,
}

impl Tool {
    pub fn find(toolchain: &Toolchain, name: &str, hint: &str) -> Result<Self> {
        let found = Self::all_named(toolchain, name);
        let Some(path) = found.first() else {
            return Err(Diagnostic::error(format!("cannot find `{name}`")).hint(hint));
        };
        Ok(Self {
            // A wrapper such as ccache hands over to a later one of the same name.
            identity: found.iter().map(|path| stamp(path)).collect(),
            ..Self::at(path)
        })
    }

    pub fn all_named(toolchain: &Toolchain, name: &str) -> Vec<PathBuf> {
        match name.contains('/') {
            true => on_path(&toolchain.folder.join(name)),
            false => on_path(Path::new(name)),
        }
    }

    pub fn at(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            identity: stamp(path),
            prefixes: Vec::new(),
            readable: Vec::new(),
        }
    }

    /// The tool behind this one. The answer is kept until something that may change it does.
    pub fn behind(self, toolchain: &Toolchain, question: &LocationQuery) -> Result<Self> {
        let key = cache::key(&(
            &self.identity,
            question.args,
            self.choices(&toolchain.folder),
        ));
        let is_sound = |paths: &Vec<PathBuf>| paths.first().is_some_and(|path| path.is_file());
        let paths = match toolchain.cache.recall(&key).filter(is_sound) {
            Some(paths) => paths,
            None => {
                let paths = (question.paths)(&self.ask(toolchain, question.args)?);
                toolchain.cache.remember(&key, &paths);
                paths
            }
        };
        Ok(match paths.split_first() {
            Some((real, prefixes)) if real.is_file() => Self {
                prefixes: prefixes.to_vec(),
                ..Self::at(real)
            },
            _ => self,
        })
    }

    pub fn word(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    pub fn version(&self, toolchain: &Toolchain) -> Result<String> {
        let answer = self
            .ask(toolchain, &["--version"])
            .or_else(|_| self.ask(toolchain, &["version"]))
            .or_else(|_| self.ask(toolchain, &["-version"]))
            .or_else(|_| self.ask(toolchain, &["-iV"]));
        Ok(answer
            .unwrap_or_default()
            .lines()
            .find(|line| !line.contains("warning"))
            .unwrap_or("version unknown")
            .to_owned())
    }

    /// What a program in the sandbox must be able to read in order to use this tool.
    pub fn installation(&self) -> Vec<PathBuf> {
        self.installed(|_| INSTALLED_PARTS.map(PathBuf::from).to_vec())
    }

    /// What it must be able to read beside that in order to compile: headers, and a cross
    /// compiler's own system folder.
    pub fn development_files(&self) -> Vec<PathBuf> {
        self.installed(|prefix| {
            let names = fs::read_dir(prefix)
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| it.file_name());
            let systems = names.filter(|name| name.to_string_lossy().contains("-linux-"));
            (systems.map(PathBuf::from))
                .chain(["include", "share"].map(PathBuf::from))
                .collect()
        })
    }

    fn installed(&self, parts_of: impl Fn(&Path) -> Vec<PathBuf>) -> Vec<PathBuf> {
        let real = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let above = [&self.path, &real].map(|path| path.ancestors().nth(2));
        let prefixes = above
            .into_iter()
            .flatten()
            .chain(self.prefixes.iter().map(PathBuf::as_path));
        let mut paths: Vec<PathBuf> = prefixes
            .filter(|&prefix| prefix != "/usr" && prefix != "/")
            .flat_map(|prefix| parts_of(prefix).into_iter().map(|part| prefix.join(part)))
            .chain(self.readable.iter().cloned())
            .chain([real.clone()])
            .filter(|path| path.exists())
            .collect();
        paths.sort();
        paths.dedup();
        paths
    }

    fn ask(&self, toolchain: &Toolchain, args: &[&str]) -> Result<String> {
        let command = [self.path.clone().into()]
            .into_iter()
            .chain(args.iter().map(Into::into));
        let said = compile::run_tool(
            toolchain,
            command.collect(),
            &toolchain.folder,
            None,
            toolchain.settings.time,
        )?;
        if !said.succeeded {
            let message = format!("{} does not work", self.path.display());
            return Err(Diagnostic::error(message)
                .note(said.text)
                .hint("fix or reinstall it"));
        }
        Ok(said.text)
    }

    fn choices(&self, folder: &Path) -> Vec<String> {
        let is_choosing = |name: &str| {
            CHOOSING_VARIABLES
                .iter()
                .any(|start| name.starts_with(start))
        };
        let mut choices: Vec<String> = std::env::vars_os()
            .filter(|(name, _)| name.to_str().is_some_and(is_choosing))
            .map(|variable| format!("{variable:?}"))
            .collect();
        choices.sort();
        let rustup = (std::env::var_os("RUSTUP_HOME").map(PathBuf::from))
            .or_else(|| Some(dirs::home_dir()?.join(".rustup")))
            .map(|home| home.join("settings.toml"));
        // rustup's overrides name folders.
        let overrides = rustup
            .as_ref()
            .and_then(|path| fs::read_to_string(path).ok());
        let is_overridden = |folder: &&Path| {
            (overrides.as_ref())
                .is_some_and(|text| text.contains(&format!("\"{}\"", folder.display())))
        };
        choices.extend(
            folder
                .ancestors()
                .find(is_overridden)
                .map(|it| it.display().to_string()),
        );
        let global = self
            .path
            .ancestors()
            .nth(2)
            .map(|root| root.join("version"));
        let local = folder
            .ancestors()
            .flat_map(|it| CHOOSING_FILES.map(|name| it.join(name)));
        let files = local
            .chain(global)
            .chain(rustup)
            .filter(|path| path.exists());
        choices.extend(files.map(|path| stamp(&path)));
        choices
    }
}

pub fn stamp(path: &Path) -> String {
    let facts = fs::metadata(path).map(|it| {
        (
            it.len(),
            it.modified().ok(),
            crate::process::change_time(&it),
        )
    });
    format!("{path:?} {:?};", facts.ok())
}
