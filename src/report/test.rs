//! Shows what `ojgen test` found.

use serde_json::{Value, json};

use super::columns::{Align, cell, counted, table};
use super::excerpt;
use super::terminal::{FAINT, STRONG, WARN, paint, take_warnings};
use crate::judge::{ByteSize, Data, Judgement, Verdict};
use crate::spec::Score;
use crate::toolchain::CompileError;

const SHOWN_REASON_CHARACTERS: usize = 72;
const SHOWN_COMPILER_LINES: usize = 40;
/// In place of a verdict, for a case with no expected output on which the program ends well.
const NOT_JUDGED: &str = "NJ";

pub struct JudgedCase<'a> {
    pub name: &'a str,
    pub input: Data<'a>,
    pub expected: Option<Data<'a>>,
    /// With no expected output, it only says how the run ended.
    pub judgement: Judgement,
    /// Whether its output is shown even if it does not fail.
    pub is_shown: bool,
}

impl JudgedCase<'_> {
    pub fn is_unjudged(&self) -> bool {
        self.expected.is_none() && self.judgement.verdict.is_accepted()
    }

    fn verdict(&self) -> String {
        match self.is_unjudged() {
            true => NOT_JUDGED.to_owned(),
            false => self.judgement.verdict.to_string(),
        }
    }

    fn painted_verdict(&self) -> String {
        match self.is_unjudged() {
            true => paint(WARN, NOT_JUDGED),
            false => excerpt::verdict(self.judgement.verdict),
        }
    }

    fn reason(&self) -> &str {
        match self.is_unjudged() {
            true => "not judged: it has no expected output",
            false => &self.judgement.reason,
        }
    }
}

/// A row for each case, the first failure in full, and a last line that sums up.
pub fn text(cases: &[JudgedCase], score: Option<&Score>) -> String {
    let columns = [
        ("case", Align::Left),
        ("verdict", Align::Left),
        ("time", Align::Right),
        ("memory", Align::Right),
        ("", Align::Left),
    ];
    let mut text = table(&columns, cases.iter().map(row).collect());
    let judge_error = cases
        .iter()
        .find(|case| case.judgement.verdict == Verdict::JudgeError);
    let explained = judge_error.or(first_failure(cases));
    let is_explained = |case: &&JudgedCase| explained.is_some_and(|it| it.name == case.name);
    let heading = |case: &JudgedCase| paint(STRONG, format!("case {}", cell(case.name)));
    for case in cases
        .iter()
        .filter(|case| case.is_shown && !is_explained(case))
    {
        let details = excerpt::run(&case.judgement, case.input);
        text += &format!("\n{} {}\n{details}", heading(case), case.painted_verdict());
    }
    if let Some(case) = explained {
        let details = excerpt::failure(&case.judgement, case.input, case.expected);
        text += &format!("\n{} {details}", heading(case));
    }
    text + "\n" + &score.map(score_text).unwrap_or_default() + &summary(cases)
}

fn score_text(score: &Score) -> String {
    let columns = [
        ("subtask", Align::Left),
        ("score", Align::Right),
        ("of", Align::Right),
    ];
    let rows = score
        .subtasks
        .iter()
        .map(|it| vec![cell(&it.name), it.score.to_string(), it.points.to_string()]);
    format!(
        "{}\nscore: {} of {}\n",
        table(&columns, rows.collect()),
        score.total,
        score.out_of
    )
}

fn with_score(mut report: Value, score: Option<&Score>) -> Value {
    if let Some(score) = score {
        (report["score"], report["subtasks"]) = (json!(score.total), json!(score.subtasks));
    }
    report
}

pub fn json(cases: &[JudgedCase], score: Option<&Score>) -> Value {
    let describe = |case: &JudgedCase| {
        let judgement = &case.judgement;
        let is_shown = case.is_shown || !judgement.verdict.is_accepted();
        json!({
            "name": case.name,
            "verdict": case.verdict(),
            "cpu_ms": judgement.cpu.as_micros() as f64 / 1000.0,
            "memory_kib": judgement.memory.kibibytes(),
            "message": case.reason(),
            "output": is_shown.then(|| String::from_utf8_lossy(&judgement.output)),
            "stderr": is_shown.then_some(&judgement.stderr),
        })
    };
    let report = json!({
        "verdict": deciding(cases).map(JudgedCase::verdict),
        "cases": Vec::from_iter(cases.iter().map(describe)),
        "warnings": take_warnings(),
    });
    with_score(report, score)
}

pub fn compile_error_text(error: &CompileError) -> String {
    let hint = error
        .hint
        .iter()
        .map(|hint| format!("{}: {hint}\n", paint(STRONG, "help")));
    let (words, verdict) = (
        compiler_words(&error.output),
        excerpt::verdict(Verdict::CompileError),
    );
    format!(
        "{words}\n{}\n{verdict}: {} does not compile\n",
        hint.collect::<String>(),
        cell(&error.name)
    )
}

pub fn compile_error_json(error: &CompileError, score: Option<&Score>) -> Value {
    let report = json!({
        "verdict": Verdict::CompileError,
        "cases": [],
        "message": error.output,
        "warnings": take_warnings(),
    });
    with_score(report, score)
}

/// The start of what a compiler said, since the first error is the one that matters.
pub fn compiler_words(output: &str) -> String {
    let mut lines: Vec<&str> = output.lines().take(SHOWN_COMPILER_LINES + 1).collect();
    if let Some(last) = lines.get_mut(SHOWN_COMPILER_LINES) {
        *last = "…";
    }
    excerpt::message(&lines.join("\n"))
}

/// What `run` says when a program has ended.
pub fn ending(run: &Judgement) -> String {
    let cost = format!("{} ms, {}", run.cpu.as_millis(), mebibytes(run.memory));
    let failure = (!run.verdict.is_accepted()).then(|| {
        format!(
            "{}: {}",
            excerpt::verdict(run.verdict),
            excerpt::message(&run.reason)
        )
    });
    let hint = run
        .hint
        .iter()
        .map(|hint| format!("{}: {hint}", paint(STRONG, "help")));
    let said = Some(excerpt::message(&run.stderr)).filter(|it| !it.is_empty());
    let lines = said
        .into_iter()
        .chain(failure)
        .chain(hint)
        .chain([paint(FAINT, cost)]);
    Vec::from_iter(lines).join("\n")
}

/// The case whose verdict is that of them all.
fn deciding<'a, 'b>(cases: &'a [JudgedCase<'b>]) -> Option<&'a JudgedCase<'b>> {
    let unjudged = cases.iter().find(|case| case.is_unjudged());
    first_failure(cases).or(unjudged).or(cases.first())
}

fn first_failure<'a, 'b>(cases: &'a [JudgedCase<'b>]) -> Option<&'a JudgedCase<'b>> {
    cases
        .iter()
        .find(|case| !case.judgement.verdict.is_accepted())
}

fn row(case: &JudgedCase) -> Vec<String> {
    let judgement = &case.judgement;
    let reason = case.reason().lines().next().unwrap_or_default();
    let reason = match reason.char_indices().nth(SHOWN_REASON_CHARACTERS) {
        Some((end, _)) => format!("{}…", &reason[..end]),
        None => reason.to_owned(),
    };
    vec![
        cell(case.name),
        case.painted_verdict(),
        format!("{} ms", judgement.cpu.as_millis()),
        mebibytes(judgement.memory),
        excerpt::message(&reason),
    ]
}

fn summary(cases: &[JudgedCase]) -> String {
    let judgements = || cases.iter().map(|case| &case.judgement);
    let unjudged = cases.iter().filter(|it| it.is_unjudged()).count();
    let passed = judgements().filter(|it| it.verdict.is_accepted()).count() - unjudged;
    let rest = match unjudged {
        0 => String::new(),
        _ => format!(" and {unjudged} had no expected output"),
    };
    let time = judgements()
        .map(|it| it.cpu)
        .max()
        .unwrap_or_default()
        .as_millis();
    let memory = mebibytes(judgements().map(|it| it.memory).max().unwrap_or_default());
    let (verdict, all) = (
        deciding(cases)
            .map(JudgedCase::painted_verdict)
            .unwrap_or_default(),
        counted(cases.len(), "case"),
    );
    format!("{verdict}: {passed} of {all} passed{rest}, in at most {time} ms and {memory}\n")
}

fn mebibytes(size: ByteSize) -> String {
    format!("{:.1} MiB", size.kibibytes() as f64 / 1024.0)
}
