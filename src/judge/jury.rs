//! Calls a checker or an interactor by its protocol, and reads its ruling.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::data::Clean;
use super::ruling::{Exit, LEMON_FULL_SCORE, LEMON_SCORE_FILE, Ruling};
use super::{
    Credit, Data, Judgement, JuryCode, JuryProgram, Limits, OutputRules, Protocol, Verdict, ending,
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
    full_points: Option<f64>,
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
                full_points: rules.full_points,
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
                    full_points: None,
                    code: Some(Arc::clone(code)),
                }
            }
        })
    }

    /// The exit codes that may come with points, after which the solution still has to end well.
    pub fn accepting_codes(&self) -> [i32; 2] {
        match self.protocol {
            Protocol::Kattis => [42; 2],
            _ => [0, 7],
        }
    }

    pub fn job(&self, jury_files: &JuryFiles) -> Result<Job> {
        let mut job = self
            .program
            .job(&jury_files.folder, jury_files.jury_limits().bounds());
        let input = jury_files.input.as_path(&mut job, "input")?;
        let answer = jury_files.expected.as_path(&mut job, "answer")?;
        let (output, feedback) = (jury_files.output(), jury_files.folder.join(FEEDBACK));
        if matches!(self.protocol, Protocol::Kattis | Protocol::Lemon) {
            uninterrupted(|| fs::create_dir_all(&feedback)).or_cannot("create", &feedback)?;
        }
        let arguments = match self.protocol {
            Protocol::Testlib | Protocol::Hydro => vec![input, output, answer],
            Protocol::Hustoj => vec![input, answer, output],
            Protocol::Kattis => vec![input, answer, feedback],
            Protocol::Lemon => {
                let [score, message] =
                    [LEMON_SCORE_FILE, MESSAGE_FILES[0]].map(|it| feedback.join(it));
                vec![
                    input,
                    output,
                    answer,
                    LEMON_FULL_SCORE.to_string().into(),
                    score,
                    message,
                ]
            }
        };
        job.command
            .extend(arguments.into_iter().map(OsString::from));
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
        let feedback = jury_files.folder.join(FEEDBACK);
        let written = |name: &str| Some(message_from(&mut open_written(&feedback.join(name))?));
        let ruling = match (usage.stop, usage.end) {
            (None, End::Code(code)) => {
                let exit = Exit {
                    code,
                    stderr: &usage.stderr,
                    feedback: &written,
                };
                exit.ruling(self.protocol, self.full_points)
            }
            _ => Ruling::Unknown,
        };
        let (verdict, what, credit) = match ruling {
            Ruling::Accepts(credit) => {
                return Judgement {
                    credit,
                    ..Judgement::accepted()
                };
            }
            Ruling::Partial(share) => (
                Verdict::WrongAnswer,
                "gives only partial points".to_owned(),
                Some(Credit::Share(share)),
            ),
            Ruling::Rejects => (Verdict::WrongAnswer, "rejects it".to_owned(), None),
            Ruling::Fails(what) => (Verdict::JudgeError, what.to_owned(), None),
            Ruling::Unknown => {
                let ended = ending::judge(&self.program, &jury_files.jury_limits(), usage.clone());
                (
                    Verdict::JudgeError,
                    format!("failed ({})", ended.reason),
                    None,
                )
            }
        };
        let mut messages = Vec::from_iter(MESSAGE_FILES.into_iter().filter_map(written));
        messages.extend([printed.to_owned(), usage.stderr.trim().to_owned()]);
        messages.retain(|message| !message.is_empty());
        let colon = if messages.is_empty() { "" } else { ": " };
        let reason = format!("{who} {what}{colon}{}", messages.join("\n"));
        let judgement = Judgement {
            credit,
            ..Judgement::failed(verdict, reason)
        };
        match (verdict, usage.end, self.protocol) {
            (_, End::Code(7), _) if credit == Some(Credit::FULL) => judgement
                .hint("if these are all the points, say so with `full_points` under [output]"),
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
