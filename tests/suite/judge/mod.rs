//! `ojgen test` and `ojgen doctor`, on real programs.

mod build_isolation;
mod building;
mod cache;
mod checkers;
mod code;
mod config;
mod crates;
mod files;
mod forked;
mod interactive;
mod isolation;
mod languages;
mod more_languages;
mod processes;
mod verdicts;
mod watch;

use std::fs::{self, File};
use std::ops::Deref;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::support::{Folder, OJGEN, Ran, run};

const NOBODY: u32 = 65534;
const PATIENCE: Duration = Duration::from_secs(600);
const HEADERS: &str = "fcntl signal stdio stdlib string time unistd";
/// The right program for the case that [`Desk::new`] writes.
const SUM: &str = r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#;

/// A folder with one case, `1 2` to `3`, and a cache and a temporary folder of its own.
struct Desk {
    folder: Folder,
    user: Option<u32>,
    /// Another user may have no way to the executable but this open file.
    ojgen: File,
}

/// Runs a test as the current user and, if that is root, again as an ordinary one.
fn as_each_user(test: impl Fn(&Desk)) {
    test(&Desk::new());
    if rustix::process::geteuid().is_root() {
        test(&Desk {
            user: Some(NOBODY),
            ..Desk::new()
        });
    }
}

/// A C program whose `main` has this body.
fn c_program(body: &str) -> String {
    let includes: String = HEADERS
        .split(' ')
        .map(|name| format!("#include <{name}.h>\n"))
        .collect();
    format!("{includes}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n")
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < PATIENCE,
            "it never happened that {what}"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Deref for Desk {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl Desk {
    fn new() -> Self {
        let desk = Self {
            folder: Folder::new(),
            user: None,
            ojgen: File::open(OJGEN).unwrap(),
        };
        fs::create_dir(desk.path("tmp")).unwrap();
        desk.case("1", "1 2\n", "3\n");
        desk
    }

    fn case(&self, name: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
        self.write(&format!("test/{name}.in"), input);
        self.write(&format!("test/{name}.out"), expected);
    }

    fn script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Any program, as this desk's user and with its folders.
    fn start(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root()).env("NO_COLOR", "1");
        command
            .env("OJGEN_CACHE_DIR", self.path("cache"))
            .env("TMPDIR", self.path("tmp"));
        if let Some(user) = self.user {
            let entries = WalkDir::new(self.root()).into_iter().flatten();
            for entry in entries.filter(|it| it.path().symlink_metadata().unwrap().uid() != user) {
                lchown(entry.path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = match self.user {
            Some(_) => self.start(format!("/proc/self/fd/{}", self.ojgen.as_raw_fd())),
            None => self.start(OJGEN),
        };
        command.args(args);
        command
    }

    fn ojgen(&self, args: &[&str]) -> Ran {
        run(&mut self.command(args), b"")
    }

    /// `ojgen test` on a C program with this body.
    fn test(&self, body: &str, flags: &[&str]) -> Ran {
        self.write("a.c", c_program(body));
        self.ojgen(&[&["test", "a.c"], flags].concat())
    }

    /// `ojgen test` on a program that prints these bytes where these are expected.
    fn compare(&self, expected: impl AsRef<[u8]>, output: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
        // The output travels as numbers, since an input's line ends would be normalised.
        let numbers: String = output
            .as_ref()
            .iter()
            .map(|byte| format!("{byte} "))
            .collect();
        self.case("1", numbers, expected);
        self.test(r#"int c; while (scanf("%d", &c) == 1) putchar(c);"#, flags)
    }

    /// The processes that work in this desk's temporary folder.
    fn programs_alive(&self) -> usize {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let folders =
            processes.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
        folders
            .filter(|folder| folder.starts_with(self.path("tmp")))
            .count()
    }

    fn temporary_files(&self) -> usize {
        let count = |name| fs::read_dir(self.path(name)).map_or(0, Iterator::count);
        count("tmp") + count("cache/ojgen-1/staging")
    }
}

trait Verdict {
    /// Asserts the verdict of the last line, and the exit code that goes with it.
    fn is(self, verdict: &str) -> Self;
}

impl Verdict for Ran {
    #[track_caller]
    fn is(self, verdict: &str) -> Self {
        let last = self.stdout.lines().last().unwrap_or_default();
        assert!(
            last.starts_with(&format!("{verdict}: ")),
            "not {verdict}:\n{}{}",
            self.stdout,
            self.stderr
        );
        self.exits(match verdict {
            "AC" => 0,
            "JE" => 2,
            _ => 1,
        })
    }
}
