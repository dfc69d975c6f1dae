//! A scratch folder in which to run `ojgen`, and assertions on what it did.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use walkdir::WalkDir;

pub const OJGEN: &str = env!("CARGO_BIN_EXE_ojgen");

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// An archive of one problem with this spec.
    pub fn with_spec(id: &str, spec: &str) -> Self {
        let folder = Self::new();
        folder.write(&format!("problems/{id}/problem.toml"), spec);
        folder
    }

    /// An archive with copies of these problems of the repository, and of their golden files.
    pub fn with_problems(ids: &[&str]) -> Self {
        let folder = Self::new();
        for id in ids {
            folder.copy_from_repository(&format!("problems/{id}"));
            folder.copy_from_repository(&format!("golden/{id}"));
        }
        folder
    }

    pub fn copy_from_repository(&self, path: &str) {
        self.copy(path, path);
    }

    /// Copies a folder of the repository to another name here.
    pub fn copy(&self, path: &str, to: &str) {
        let files = WalkDir::new(repository(path)).into_iter().flatten();
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let name = Path::new(to).join(file.path().strip_prefix(repository(path)).unwrap());
            self.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces text that must be in the file.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// `ojgen` in this folder, with the build cache that all tests share.
    pub fn command(&self, args: &[&str]) -> Command {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        let mut command = Command::new(OJGEN);
        command.args(args).current_dir(self.root());
        command.env("OJGEN_CACHE_DIR", cache).env("NO_COLOR", "1");
        command
    }

    pub fn ojgen(&self, args: &[&str]) -> Ran {
        run(&mut self.command(args), b"")
    }

    pub fn ojgen_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        run(&mut self.command(args), input.as_ref())
    }
}

/// Runs any command to its end, with `input` as its standard input.
pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The command may exit without reading.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap().into()
    })
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.both());
        self
    }

    /// Asserts that either stream holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let both = self.both();
        assert!(both.contains(text), "no {text:?} in:\n{both}");
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let both = self.both();
        assert!(!both.contains(text), "{text:?} in:\n{both}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON:\n{}", self.both()))
    }

    fn both(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

/// An X server of the test's own.
pub struct Desktop {
    server: Child,
    display: String,
}

impl Desktop {
    pub fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        Self { server, display }
    }

    pub fn shows<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.server), Signal::TERM).unwrap();
        self.server.wait().unwrap();
    }
}
