//! Shows a stress test: the live line, and what it found.

use std::borrow::Cow;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanCount, ProgressBar};
use serde::Serialize;

use super::columns::counted;
use super::rejection;
use super::terminal::{self, BAD, FAINT, GOOD, paint};
use super::test::compile_error_text;
use crate::diagnostic::Result;
use crate::files::shown;
use crate::judge::Verdict;
use crate::oracle::Rejection;
use crate::stress::{Progress, SearchResult, SizeReached, Tally};
use crate::toolchain::CompileError;

const REFRESH_MS: u64 = 100;
/// A larger input is cut when it is shown.
const SHOWN_WHOLE_BYTES: usize = 1000;

pub struct LiveLine {
    line: ProgressBar,
    first_run: OnceLock<Instant>,
    next_refresh_ms: AtomicU64,
}

impl LiveLine {
    pub fn start() -> Self {
        let line = terminal::live_line().with_message("compiling");
        Self {
            line,
            first_run: OnceLock::new(),
            next_refresh_ms: AtomicU64::new(0),
        }
    }

    pub fn follower(&self) -> impl Fn(Progress) + Sync {
        |progress: Progress| match progress {
            Progress::Searching(tally) => self.refresh(tally),
            Progress::Shrinking(failure) => {
                let size = HumanBytes(failure.question.text.len() as u64);
                self.line.set_message(format!(
                    "{} on an input of {size}; shrinking it",
                    failure.verdict()
                ));
            }
        }
    }

    pub fn finish(&self) {
        self.line.finish_and_clear();
    }

    fn refresh(&self, tally: &Tally) {
        let elapsed = self.first_run.get_or_init(Instant::now).elapsed();
        let now_ms = elapsed.as_millis() as u64;
        if now_ms > self.next_refresh_ms.load(Relaxed) {
            self.next_refresh_ms.store(now_ms + REFRESH_MS, Relaxed);
            self.line.set_message(format!(
                "{}, {}",
                work_done(tally, elapsed),
                extent(&tally.run_extent)
            ));
        }
    }
}

impl Drop for LiveLine {
    fn drop(&mut self) {
        self.finish();
    }
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: Verdict,
    seed: u64,
    runs: u64,
    cases: u64,
    compared: u64,
    by_solution: u64,
    search_ms: u128,
    counterexample: Option<Counterexample<'a>>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: Cow<'a, str>,
    expected: Option<Cow<'a, str>>,
    actual: Cow<'a, str>,
    reason: &'a str,
}

impl<'a> Json<'a> {
    fn new(
        verdict: Verdict,
        seed: u64,
        tally: &Tally,
        elapsed: Duration,
        failure: Option<&'a Rejection>,
    ) -> Self {
        let text = String::from_utf8_lossy;
        Self {
            verdict,
            seed,
            runs: tally.runs,
            cases: tally.cases,
            compared: tally.compared,
            by_solution: tally.by_solution,
            search_ms: elapsed.as_millis(),
            warnings: terminal::take_warnings(),
            counterexample: failure.map(|failure| Counterexample {
                input: text(&failure.question.text),
                expected: failure.expected.as_ref().map(|answer| text(&answer.output)),
                actual: text(&failure.judgement.output),
                reason: &failure.judgement.reason,
            }),
        }
    }
}

pub fn compile_error(error: &CompileError, seed: u64, as_json: bool) -> Result<()> {
    let text = compile_error_text(error);
    let verdict = Verdict::CompileError;
    if !as_json {
        return terminal::print(&text);
    }
    terminal::status(text);
    terminal::print_json(&Json::new(
        verdict,
        seed,
        &Tally::default(),
        Duration::ZERO,
        None,
    ))
}

pub fn show(found: &SearchResult, seed: u64, repeating_command: &str, as_json: bool) -> Result<()> {
    let failure = found.counterexample.as_ref();
    let verdict = failure.map_or(Verdict::Accepted, Rejection::verdict);
    if as_json {
        return terminal::print_json(&Json::new(
            verdict,
            seed,
            &found.tally,
            found.elapsed,
            failure,
        ));
    }
    let work = work_done(&found.tally, found.elapsed);
    let body = match failure {
        Some(failure) => format!(
            "{} after {work}\n{}",
            paint(BAD, verdict),
            counterexample(failure, found)
        ),
        None => format!(
            "{} no failure in {work}\n{}",
            paint(GOOD, verdict),
            coverage(&found.tally)
        ),
    };
    terminal::print(&format!(
        "{body}{} {repeating_command}\n",
        paint(FAINT, "repeat:")
    ))
}

pub fn saved(path: &Path, has_answer: bool) -> String {
    match has_answer {
        true => format!("saved as {}, with its expected output", shown(path)),
        false => format!(
            "saved as {}; nothing knows its expected output, so it is not a test case",
            shown(path)
        ),
    }
}

fn counterexample(failure: &Rejection, found: &SearchResult) -> String {
    let mut text = rejection::explain(failure);
    let size = failure.question.text.len();
    let mut facts = Vec::new();
    if size < found.shrunk_from {
        facts.push(format!(
            "shrunk from {} to {}",
            HumanBytes(found.shrunk_from as u64),
            HumanBytes(size as u64)
        ));
        facts.extend((found.made_by.iter()).map(|call| format!("`{call}` prints the first")));
    }
    if let Some(answer) = &failure.expected {
        facts.push(format!("answered by {}", rejection::answerer(answer.by)));
    }
    if size > SHOWN_WHOLE_BYTES {
        facts.push("`--save` keeps the whole input".to_owned());
    }
    if !facts.is_empty() {
        text += &format!("{}\n", paint(FAINT, facts.join("; ")));
    }
    text
}

fn coverage(tally: &Tally) -> String {
    let compared = match tally.compared_extent == SizeReached::default() {
        true => "compared".to_owned(),
        false => format!("compared, {}", extent(&tally.compared_extent)),
    };
    let lines = [
        (tally.compared, compared),
        (
            tally.by_solution,
            format!(
                "beyond the reference and answered by [solution], {}",
                extent(&tally.run_extent)
            ),
        ),
        (
            tally.unanswered(),
            format!(
                "{}run for RE, TLE and MLE alone, {}",
                if tally.unanswered() < tally.cases {
                    "beyond the reference and "
                } else {
                    ""
                },
                extent(&tally.run_extent)
            ),
        ),
    ];
    let shown = lines.iter().filter(|(cases, _)| *cases > 0);
    shown
        .map(|(cases, what)| format!("  {} {what}\n", counted(*cases as usize, "case")))
        .collect()
}

fn work_done(tally: &Tally, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64().max(1e-3);
    let rate = HumanCount((tally.runs as f64 / seconds) as u64);
    let cases = match tally.cases == tally.runs {
        true => String::new(),
        false => format!(" of {}", counted(tally.cases as usize, "case")),
    };
    format!(
        "{}{cases} ({seconds:.1} s, {rate} runs a second)",
        counted(tally.runs as usize, "run")
    )
}

fn extent(extent: &SizeReached) -> String {
    let names = extent
        .names
        .iter()
        .map(|(name, most)| format!("{name} = {most}"));
    match extent.names.is_empty() {
        true => format!("up to {}", HumanBytes(extent.bytes as u64)),
        false => format!("up to {}", names.collect::<Vec<_>>().join(", ")),
    }
}
