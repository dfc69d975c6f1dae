//! `check` on the terminal: warnings, then failures, then a row for each problem.

use std::collections::BTreeMap;

use super::{ReportRow, Summary};
use crate::check::{Failure, MutationReport, ProblemReport, ProgramReport, State};
use crate::diagnostic::Result;
use crate::emit::Language;
use crate::judge::Data;
use crate::report::columns::{
    self,
    Align::{Left, Right},
    cell, counted,
};
use crate::report::terminal::{self, BAD, FAINT, GOOD, STRONG, WARN, paint};
use crate::report::{excerpt, rejection};

/// On standard error: the warnings, and why some problem could not be examined.
pub fn show_diagnostics(summary: &Summary) {
    for ReportRow { report, .. } in &summary.problems {
        report
            .warnings
            .iter()
            .for_each(|warning| show_warning(Some(&report.id), warning));
    }
    summary
        .warnings
        .iter()
        .for_each(|warning| show_warning(None, warning));
    left_out(summary)
        .iter()
        .for_each(|it| show_warning(None, &format!(" {it}")));
    let broken = summary
        .problems
        .iter()
        .filter(|row| row.report.state == State::Broken);
    broken.filter_map(details).for_each(terminal::status);
}

/// A line for each compiler that is missing.
fn left_out(summary: &Summary) -> Vec<String> {
    let mut by_tool = BTreeMap::<_, Vec<_>>::new();
    for ReportRow { report, .. } in &summary.problems {
        for program in &report.left_out {
            by_tool
                .entry(&program.missing)
                .or_default()
                .push(format!("{} of {}", program.name, report.id));
        }
    }
    let line = |(tool, programs): (_, Vec<String>)| {
        let more = (programs.len() > 1).then(|| format!(", and {} more", programs.len() - 1));
        cell(&format!(
            "cannot find `{tool}`, so these were not checked: {}{}",
            programs[0],
            more.unwrap_or_default()
        ))
    };
    by_tool.into_iter().map(line).collect()
}

/// All but the table.
pub fn show_faults(summary: &Summary) -> Result<()> {
    show_diagnostics(summary);
    let examined = summary
        .problems
        .iter()
        .filter(|row| row.report.state != State::Broken);
    for text in examined.filter_map(details) {
        terminal::print(&format!("{text}\n"))?;
    }
    Ok(())
}

pub fn show(summary: &Summary) -> Result<()> {
    show_faults(summary)?;
    let columns = [
        ("problem", Left),
        ("result", Left),
        ("golden", Right),
        ("compared", Right),
        ("skipped", Right),
        (Language::Cpp.name(), Left),
        (Language::Rust.name(), Left),
        ("solutions", Right),
    ];
    let rows = summary
        .problems
        .iter()
        .map(|row| cells(&row.report))
        .collect();
    terminal::print(&format!(
        "{}\n{}\n",
        columns::table(&columns, rows),
        closing_line(summary)
    ))
}

pub fn failure_text(failure: &Failure) -> String {
    match failure {
        Failure::Other(error) => format!("{}\n", error.styled()),
        Failure::Run {
            headline,
            run,
            hint,
        } => {
            let hint = hint
                .iter()
                .map(|hint| format!("{} {hint}\n", paint(STRONG, "help:")));
            format!(
                "{}\n{}{}",
                paint(STRONG, cell(headline)),
                rejection::explain(run),
                hint.collect::<String>()
            )
        }
    }
}

fn show_warning(id: Option<&str>, warning: &str) {
    let about = id.map(|id| format!(" {}:", cell(id))).unwrap_or_default();
    let rest = warning.strip_prefix("warning:").unwrap_or(warning);
    terminal::status(format!("{}:{about}{rest}", paint(WARN, "warning")));
}

fn details(ReportRow { report, failures }: &ReportRow) -> Option<String> {
    let survivors = report.mutants.as_ref().map(survivors).unwrap_or_default();
    // A merged report has its failures as plain text only.
    let failures = match report.failures.is_empty() {
        true => failures.join("\n"),
        false => report
            .failures
            .iter()
            .map(failure_text)
            .collect::<Vec<_>>()
            .join("\n"),
    };
    let details = survivors + &failures;
    (!details.is_empty()).then(|| format!("{}\n{details}", heading(&report.id)))
}

pub fn heading(id: &str) -> String {
    format!("{} {}", paint(FAINT, "──"), paint(STRONG, cell(id)))
}

fn survivors(mutants: &MutationReport) -> String {
    let killed = mutants.total - mutants.survivors.len();
    let mut text = format!(
        "the golden files kill {killed} of {}\n",
        counted(mutants.total, "mutant")
    );
    for survivor in &mutants.survivors {
        let result = match survivor.wrong_on {
            Some(_) => paint(BAD, "survives, and is wrong"),
            None => paint(FAINT, "survives, but no input told it apart"),
        };
        let (line, original, changed) = (
            survivor.line,
            cell(&survivor.original),
            cell(&survivor.changed),
        );
        text += &format!("line {line}: {result}\n  - {original}\n  + {changed}\n");
        if let Some(input) = &survivor.wrong_on {
            text += &excerpt::block("input", Data::Bytes(input.as_bytes()));
        }
    }
    text
}

fn cells(report: &ProblemReport) -> Vec<String> {
    let result = match report.state {
        State::Passed if report.cached => paint(GOOD, "cached"),
        State::Passed => paint(GOOD, "ok"),
        State::Waiting => paint(WARN, "waiting"),
        State::Failed => paint(BAD, "FAILED"),
        State::Broken => paint(BAD, "ERROR"),
    };
    let is_emitted = |program: &&ProgramReport| {
        Language::ALL
            .iter()
            .any(|language| program.name == language.file_name())
    };
    let emitted = |language: Language| {
        let program = report
            .programs
            .iter()
            .find(|program| program.name == language.file_name());
        let is_left_out = report
            .left_out
            .iter()
            .any(|it| it.name == language.file_name());
        program
            .and_then(verdict_and_time)
            .or_else(|| is_left_out.then(|| paint(WARN, "left out")))
            .unwrap_or_else(|| "-".to_owned())
    };
    let others: Vec<_> = report
        .programs
        .iter()
        .filter(|program| !is_emitted(program))
        .collect();
    let as_expected = others.iter().filter(|program| program.ok).count();
    vec![
        cell(&report.id),
        result,
        report.golden.to_string(),
        report.compared.to_string(),
        report.skipped.to_string(),
        emitted(Language::Cpp),
        emitted(Language::Rust),
        if others.is_empty() {
            "-".to_owned()
        } else {
            format!("{as_expected}/{}", others.len())
        },
    ]
}

fn verdict_and_time(program: &ProgramReport) -> Option<String> {
    let verdict = program.verdict.as_ref()?;
    Some(match program.ok {
        true => format!("{verdict} {:>3.0} ms", program.cpu_ms.ceil()),
        false => paint(BAD, verdict),
    })
}

fn closing_line(summary: &Summary) -> String {
    let reports = || summary.problems.iter().map(|row| &row.report);
    let in_state = |state| reports().filter(|report| report.state == state).count();
    let mut parts = vec![format!(
        "{} of {} passed",
        in_state(State::Passed),
        counted(summary.problems.len(), "problem")
    )];
    let counts = [
        (in_state(State::Waiting), "with nothing to judge yet"),
        (in_state(State::Failed), "failed"),
        (in_state(State::Broken), "could not be checked"),
        (reports().filter(|report| report.cached).count(), "cached"),
    ];
    parts.extend(
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}")),
    );
    let warnings =
        summary.warnings.len() + reports().map(|report| report.warnings.len()).sum::<usize>();
    let left_out: usize = reports().map(|report| report.left_out.len()).sum();
    parts.extend((left_out > 0).then(|| format!("{} left out", counted(left_out, "program"))));
    parts.extend((warnings > 0).then(|| counted(warnings, "warning")));
    let compiled = format!("({} compiled)", counted(summary.compilations, "program"));
    format!(
        "{} {}",
        paint(if summary.ok { GOOD } else { BAD }, parts.join(", ")),
        paint(FAINT, compiled)
    )
}
