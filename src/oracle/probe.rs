//! Tests the judge's own side: a checker or an interactor must turn down outputs that cannot be right.

use std::path::Path;

use super::{Oracle, Question};
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{Data, Judgement, Keep, Verdict};
use crate::process::on_path;

/// No problem has this for an answer.
pub const JUNK: &[u8] = b"?!junk\n";
/// The first token alone may happen to be a right answer to a case or two.
const FEWEST_CUTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum BadOutput {
    Empty,
    CutOff,
    Junk,
}

/// The flaws that have been accepted on every case so far, with the number of those cases.
pub struct Probes {
    open: Vec<(BadOutput, usize)>,
    /// A flaw that gave a `JE`, where a solution with it should get `WA`.
    pub warning: Option<Diagnostic>,
}

impl Probes {
    pub fn new(oracle: &Oracle) -> Self {
        let flaws: &[BadOutput] = match oracle.judge.programs().next() {
            None => &[],
            Some(_) if oracle.judge.is_interactive() => &[BadOutput::Empty],
            Some(_) => &[BadOutput::Empty, BadOutput::CutOff, BadOutput::Junk],
        };
        Self {
            open: flaws.iter().map(|&flaw| (flaw, 0)).collect(),
            warning: None,
        }
    }

    pub fn try_on(&mut self, oracle: &Oracle, question: &Question, expected: &[u8]) -> Result<()> {
        let judge = &oracle.judge;
        let compare = |output| judge.compare(question.data(), output, Data::Bytes(expected));
        // An answer file that only holds facts for the checker is no output to spoil.
        if self.open.is_empty()
            || !judge.is_interactive() && !compare(expected)?.verdict.is_accepted()
        {
            return Ok(());
        }
        let mut tokens = expected
            .split(u8::is_ascii_whitespace)
            .filter(|token| !token.is_empty());
        let (first, second) = (tokens.next(), tokens.next());
        for (flaw, accepted) in std::mem::take(&mut self.open) {
            let ruling = match flaw {
                _ if judge.is_interactive() => silence(oracle, question, expected)?,
                BadOutput::Empty => first.map(|_| compare(b"")).transpose()?,
                BadOutput::CutOff => second.and(first).map(compare).transpose()?,
                BadOutput::Junk => Some(compare(JUNK)?),
            };
            match ruling {
                None => self.open.push((flaw, accepted)),
                Some(ruling) if ruling.verdict.is_accepted() => {
                    self.open.push((flaw, accepted + 1))
                }
                Some(ruling) if ruling.verdict == Verdict::JudgeError => {
                    let message = format!(
                        "{} fails on {}, which then gets JE",
                        who(oracle),
                        flaw.name()
                    );
                    self.warning.get_or_insert(
                        Diagnostic::warning(message)
                            .note(ruling.reason)
                            .hint("make it reject such an output"),
                    );
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    pub fn fault(&self, oracle: &Oracle) -> Option<Diagnostic> {
        let is_proved = |&&(flaw, accepted): &&(BadOutput, usize)| {
            accepted
                >= if flaw == BadOutput::CutOff {
                    FEWEST_CUTS
                } else {
                    1
                }
        };
        let (flaw, _) = self.open.iter().find(is_proved)?;
        let message = format!(
            "{} is broken: it accepts {} on every case",
            who(oracle),
            flaw.name()
        );
        Some(
            Diagnostic::error(message)
                .hint("it must reject an output that ends too soon, or that it cannot read"),
        )
    }
}

impl Oracle<'_> {
    /// A checker that has judged this run with an empty answer file must rule the same with any other.
    pub fn vet_lone_checker(&self, question: &Question, run: &Judgement) -> Result<()> {
        let is_judged = matches!(run.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        if !is_judged
            || self.lone_jury() != Some(AnsweredBy::Checker)
            || self.judge.needs_no_answers()
        {
            return Ok(());
        }
        for answer in [&run.output[..], b"-987654321\n", b"987654321\n"] {
            let other = self
                .judge
                .compare(question.data(), &run.output, Data::Bytes(answer))?;
            if other.verdict != run.verdict {
                return Err(Diagnostic::error(
                    "the checker reads the answer file, so it cannot judge alone",
                )
                .hint("add `--against` with a program that is plainly right"));
            }
        }
        Ok(())
    }
}

impl BadOutput {
    fn name(self) -> &'static str {
        match self {
            Self::Empty => "an empty output",
            Self::CutOff => "an output that is cut off after its first token",
            Self::Junk => "junk",
        }
    }
}

fn who(oracle: &Oracle) -> &'static str {
    if oracle.judge.is_interactive() {
        "the interactor"
    } else {
        "the checker"
    }
}

/// The verdict on a solution that ends at once.
fn silence(oracle: &Oracle, question: &Question, expected: &[u8]) -> Result<Option<Judgement>> {
    let run = |path: &std::path::PathBuf| {
        let silent = oracle.toolchain.build_helper(path)?;
        oracle
            .judge
            .judge(&silent, question.data(), Data::Bytes(expected), Keep::Start)
    };
    on_path(Path::new("true")).first().map(run).transpose()
}
