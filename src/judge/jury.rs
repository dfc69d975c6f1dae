//! Calls a checker or an interactor by its protocol, and reads its ruling.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::data::Clean;
use super::{
    Data, Judgement, JuryCode, JuryProgram, Limits, OutputRules, Protocol, Verdict, ending,
};
use crate::diagnostic::{IoContext, Result};
use crate::process::{End, Job, ResourceUsage, Runner, Time, uninterrupted};
use crate::toolchain::{Profile, ProgramSource, Runnable, Toolchain};

/// The solution's output, or what a testlib interactor writes for the checker.
const OUTPUT: &str = "output";
const FEEDBACK: &str = "feedback/";
const MESSAGE_FILES: [&str; 3] = ["judgemessage.txt", "judgeerror.txt", "teammessage.txt"];
const MAX_MESSAGE_BYTES: u64 = 4 << 10;
/// Larger files are not given to the interpreter.
const MAX_INTERPRETED_BYTES: u64 = 16 << 20;
/// Exit codes that may mean "wrong answer", and what shows that a runtime ended with them instead.
const CRASHES: [(i32, &str); 5] = [
    (1, "Traceback (most recent call last)"),
    (1, "Exception in thread \""),
    (2, ": Syntax error: "),
    (2, ": syntax error near unexpected token"),
    (101, " panicked at "),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JuryRole {
    Checker,
    Interactor,
}

pub struct Jury {
    role: JuryRole,
    pub program: Runnable,
    protocol: Protocol,
    args: Vec<String>,
    code: Option<Arc<JuryCode>>,
}

/// The files of one case, and the jury's scratch folder.
pub struct JuryFiles<'a> {
    pub folder: PathBuf,
    pub input: &'a Clean<'a>,
    pub expected: &'a Clean<'a>,
    pub limits: Limits,
}

impl JuryFiles<'_> {
    pub fn output(&self) -> PathBuf {
        self.folder.join(OUTPUT)
    }

    /// An interactor works for as long as the solution keeps it busy.
    fn jury_limits(&self) -> Limits {
        let time = Time(Limits::HELPER.time.0.max(2 * self.limits.time.0));
        Limits {
            time,
            ..Limits::HELPER
        }
    }
}

impl Jury {
    pub fn new(
        role: JuryRole,
        toolchain: &Toolchain,
        program: &JuryProgram,
        rules: &OutputRules,
    ) -> Result<Self> {
        Ok(match program {
            JuryProgram::Path(path) => Self {
                role,
                program: toolchain.build_helper(path)?,
                protocol: rules.protocol,
                args: rules.args.clone(),
                code: None,
            },
            JuryProgram::Code(code) => {
                let source = ProgramSource::Text {
                    name: code.file_name(),
                    text: &code.program(),
                };
                Self {
                    role,
                    program: toolchain.build(source, Profile::Normal)??,
                    protocol: Protocol::Testlib,
                    args: Vec::new(),
                    code: Some(Arc::clone(code)),
                }
            }
        })
    }

    pub fn accepting_code(&self) -> i32 {
        if self.protocol == Protocol::Kattis {
            42
        } else {
            0
        }
    }

    pub fn job(&self, jury_files: &JuryFiles) -> Result<Job> {
        let mut job = self
            .program
            .job(&jury_files.folder, jury_files.jury_limits().bounds());
        let input = jury_files.input.as_path(&mut job, "input")?;
        let answer = jury_files.expected.as_path(&mut job, "answer")?;
        let paths = match self.protocol {
            Protocol::Testlib => [input, jury_files.output(), answer],
            Protocol::Hustoj => [input, answer, jury_files.output()],
            Protocol::Kattis => {
                let feedback = jury_files.folder.join(FEEDBACK);
                uninterrupted(|| fs::create_dir_all(&feedback)).or_cannot("create", &feedback)?;
                [input, answer, feedback]
            }
        };
        job.command.extend(paths.map(OsString::from));
        job.command.extend(self.args.iter().map(OsString::from));
        Ok(job)
    }

    fn accepts_in_process(&self, jury_files: &JuryFiles) -> Option<bool> {
        let code = self.code.as_ref()?;
        let whole = |data: &Clean| {
            let mut bytes = Vec::new();
            let count = data
                .reader()
                .ok()?
                .take(MAX_INTERPRETED_BYTES)
                .read_to_end(&mut bytes)
                .ok()?;
            ((count as u64) < MAX_INTERPRETED_BYTES).then_some(bytes)
        };
        let output = whole(&Data::File(&jury_files.output()).clean().ok()?)?;
        Some(code.surely_accepts(
            &whole(jury_files.input)?,
            &output,
            &whole(jury_files.expected)?,
        ))
    }

    /// Runs the checker on [`JuryFiles::output`].
    pub fn check(&self, runner: &Runner, jury_files: &JuryFiles) -> Result<Judgement> {
        if self.accepts_in_process(jury_files) == Some(true) {
            return Ok(Judgement::accepted());
        }
        let output = File::open(jury_files.output()).or_cannot("read", &jury_files.output())?;
        let (usage, printed) =
            runner.run(self.job(jury_files)?, output, |it| Ok(message_from(it)))?;
        Ok(self.ruling(usage, &printed, jury_files))
    }

    pub fn ruling(&self, usage: ResourceUsage, printed: &str, jury_files: &JuryFiles) -> Judgement {
        let who = match self.role {
            JuryRole::Checker => "the checker",
            JuryRole::Interactor => "the interactor",
        };
        let has_crashed = (CRASHES.iter())
            .any(|&(code, sign)| usage.end == End::Code(code) && usage.stderr.contains(sign));
        let says = |words: &str| usage.stderr.lines().any(|line| line.starts_with(words));
        let partial = || (Verdict::WrongAnswer, "gives only partial points".to_owned());
        let (verdict, what) = match (usage.stop, usage.end, self.protocol) {
            // testlib adds these points to an exit code that differs between builds, and may be 0.
            (None, End::Code(_), Protocol::Testlib | Protocol::Hustoj)
                if says("partially correct") =>
            {
                partial()
            }
            (None, End::Code(0), Protocol::Testlib)
                if says("wrong answer") || says("wrong output format") =>
            {
                (Verdict::WrongAnswer, "rejects it".to_owned())
            }
            (None, End::Code(code), _) if code == self.accepting_code() => {
                return Judgement::accepted();
            }
            (None, ..) if has_crashed => (Verdict::JudgeError, "crashed".to_owned()),
            (None, End::Code(1 | 2 | 4 | 8), Protocol::Testlib)
            | (None, End::Code(43), Protocol::Kattis)
            | (None, End::Code(_), Protocol::Hustoj) => {
                (Verdict::WrongAnswer, "rejects it".to_owned())
            }
            (None, End::Code(7), Protocol::Testlib) => partial(),
            (None, End::Code(3), Protocol::Testlib) => (
                Verdict::JudgeError,
                "says that the judge's side is wrong".to_owned(),
            ),
            _ => {
                let ended = ending::judge(&self.program, &jury_files.jury_limits(), usage.clone());
                (Verdict::JudgeError, format!("failed ({})", ended.reason))
            }
        };
        let feedback = jury_files.folder.join(FEEDBACK);
        let written = MESSAGE_FILES
            .iter()
            .filter_map(|name| open_written(&feedback.join(name)));
        let mut messages: Vec<String> = written.map(|mut file| message_from(&mut file)).collect();
        messages.extend([printed.to_owned(), usage.stderr.trim().to_owned()]);
        messages.retain(|message| !message.is_empty());
        let colon = if messages.is_empty() { "" } else { ": " };
        let judgement = Judgement::failed(
            verdict,
            format!("{who} {what}{colon}{}", messages.join("\n")),
        );
        match (verdict, usage.end, self.protocol) {
            (Verdict::JudgeError, End::Code(42 | 43), Protocol::Testlib) => {
                judgement.hint("42 and 43 are Kattis's exit codes; set the protocol to `kattis`")
            }
            (Verdict::JudgeError, End::Code(0), Protocol::Kattis) => {
                judgement.hint("under the protocol `kattis`, 42 accepts and 43 rejects")
            }
            _ => judgement,
        }
    }
}

/// A plain file that a program wrote. A link could lead to what the program itself may not read.
pub fn open_written(path: &Path) -> Option<File> {
    fs::symlink_metadata(path)
        .ok()
        .filter(fs::Metadata::is_file)?;
    File::open(path).ok()
}

fn message_from(source: &mut dyn Read) -> String {
    let mut bytes = Vec::new();
    // A message that cannot be read changes no verdict.
    let _ = source.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).trim().to_owned()
}
