//! Shows what `ojgen test` found.

use serde_json::{Value, json};

use super::columns::{Align, cell, counted, table};
use super::excerpt;
use super::terminal::{STRONG, paint, take_warnings};
use crate::judge::{ByteSize, Data, Judgement, Verdict};
use crate::toolchain::CompileError;

const SHOWN_REASON_CHARACTERS: usize = 72;
const SHOWN_COMPILER_LINES: usize = 40;

pub struct JudgedCase<'a> {
    pub name: &'a str,
    pub input: Data<'a>,
    pub expected: Data<'a>,
    pub judgement: Judgement,
}

/// A row for each case, the first failure in full, and a last line that sums up.
pub fn text(cases: &[JudgedCase]) -> String {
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
    if let Some(case) = judge_error.or(first_failure(cases)) {
        let details = excerpt::failure(&case.judgement, case.input, Some(case.expected));
        text += &format!(
            "\n{} {details}",
            paint(STRONG, format!("case {}", cell(case.name)))
        );
    }
    text + "\n" + &summary(cases)
}

pub fn json(cases: &[JudgedCase]) -> Value {
    let describe = |case: &JudgedCase| {
        let judgement = &case.judgement;
        json!({
            "name": case.name,
            "verdict": judgement.verdict,
            "cpu_ms": judgement.cpu.as_micros() as f64 / 1000.0,
            "memory_kib": judgement.memory.kibibytes(),
            "message": judgement.reason,
            "output": (!judgement.verdict.is_accepted()).then(|| String::from_utf8_lossy(&judgement.output)),
        })
    };
    json!({
        "verdict": verdict(cases),
        "cases": Vec::from_iter(cases.iter().map(describe)),
        "warnings": take_warnings(),
    })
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

pub fn compile_error_json(error: &CompileError) -> Value {
    json!({
        "verdict": Verdict::CompileError,
        "cases": [],
        "message": error.output,
        "warnings": take_warnings(),
    })
}

/// The start of what a compiler said, since the first error is the one that matters.
pub fn compiler_words(output: &str) -> String {
    let mut lines: Vec<&str> = output.lines().take(SHOWN_COMPILER_LINES + 1).collect();
    if let Some(last) = lines.get_mut(SHOWN_COMPILER_LINES) {
        *last = "…";
    }
    excerpt::message(&lines.join("\n"))
}

pub fn verdict(cases: &[JudgedCase]) -> Verdict {
    first_failure(cases).map_or(Verdict::Accepted, |case| case.judgement.verdict)
}

fn first_failure<'a, 'b>(cases: &'a [JudgedCase<'b>]) -> Option<&'a JudgedCase<'b>> {
    cases
        .iter()
        .find(|case| !case.judgement.verdict.is_accepted())
}

fn row(case: &JudgedCase) -> Vec<String> {
    let judgement = &case.judgement;
    let reason = judgement.reason.lines().next().unwrap_or_default();
    let reason = match reason.char_indices().nth(SHOWN_REASON_CHARACTERS) {
        Some((end, _)) => format!("{}…", &reason[..end]),
        None => reason.to_owned(),
    };
    vec![
        cell(case.name),
        excerpt::verdict(judgement.verdict),
        format!("{} ms", judgement.cpu.as_millis()),
        mebibytes(judgement.memory),
        excerpt::message(&reason),
    ]
}

fn summary(cases: &[JudgedCase]) -> String {
    let judgements = || cases.iter().map(|case| &case.judgement);
    let passed = judgements().filter(|it| it.verdict.is_accepted()).count();
    let time = judgements()
        .map(|it| it.cpu)
        .max()
        .unwrap_or_default()
        .as_millis();
    let memory = mebibytes(judgements().map(|it| it.memory).max().unwrap_or_default());
    let (verdict, all) = (
        excerpt::verdict(verdict(cases)),
        counted(cases.len(), "case"),
    );
    format!("{verdict}: {passed} of {all} passed, in at most {time} ms and {memory}\n")
}

fn mebibytes(size: ByteSize) -> String {
    format!("{:.1} MiB", size.kibibytes() as f64 / 1024.0)
}
