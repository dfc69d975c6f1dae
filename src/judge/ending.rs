//! Reads a verdict and its likely cause from how a program ended.

use std::path::Path;

use super::{Judgement, Limits, Verdict};
use crate::process::{ByteSize, End, ResourceUsage, StopReason, Time};
use crate::toolchain::Runnable;

/// What runtimes print when memory is refused outright, so that it never shows as resident.
const OUT_OF_MEMORY: [&str; 5] = [
    "of 'std::bad_alloc'",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "memory allocation of ",
    "AddressSanitizer: out of memory",
];
/// What stands before the gist of a report by a sanitizer, the checked standard library or Rust's
/// own checks, and how that gist begins.
const REPORT_MARKS: [(&str, &str); 5] = [
    ("runtime error: ", ""),
    ("ERROR: AddressSanitizer: ", ""),
    ("\nError: ", ""),
    (":\n", "attempt to "),
    (":\n", "index out of bounds"),
];
const MAX_REPORT_FRAMES: usize = 6;

/// Accepted so far, if it ended well.
pub fn judge(program: &Runnable, limits: &Limits, usage: ResourceUsage) -> Judgement {
    let judgement = match (usage.stop, usage.end) {
        (Some(stop), _) => stopped(stop, limits, &usage),
        (None, End::Code(0)) => Judgement::accepted(),
        (None, _) if OUT_OF_MEMORY.iter().any(|sign| usage.stderr.contains(sign)) => {
            let reason = format!(
                "asked for more memory than it can have; the limit is {}",
                limits.memory
            );
            Judgement::failed(Verdict::MemoryLimit, reason)
        }
        (None, _) => crashed(program, limits, &usage),
    };
    Judgement {
        cpu: usage.cpu,
        memory: ByteSize(usage.memory),
        exit_code: match usage.end {
            End::Code(code) if usage.stop.is_none() => Some(code),
            _ => None,
        },
        stderr: if program.is_sanitized() {
            condensed(program, &usage.stderr)
        } else {
            usage.stderr
        },
        ..judgement
    }
}

fn stopped(stop: StopReason, limits: &Limits, usage: &ResourceUsage) -> Judgement {
    let (verdict, reason) = match stop {
        StopReason::Cpu => (
            Verdict::TimeLimit,
            format!("passed the time limit of {}", limits.time),
        ),
        StopReason::Idle => {
            let idle = Time(limits.bounds().idle);
            (
                Verdict::TimeLimit,
                format!("slept or waited for over {idle} of wall-clock time"),
            )
        }
        StopReason::Memory => (
            Verdict::MemoryLimit,
            format!("passed the memory limit of {}", limits.memory),
        ),
        StopReason::Output => (
            Verdict::OutputLimit,
            format!("passed the output limit of {}", limits.output),
        ),
        StopReason::Processes => (
            Verdict::RuntimeError,
            "started too many processes".to_owned(),
        ),
        StopReason::Starved => {
            let cpu = usage.cpu.as_millis();
            (
                Verdict::JudgeError,
                format!("the machine is too busy: the program got only {cpu} ms of CPU time"),
            )
        }
        StopReason::Dismissed => (
            Verdict::JudgeError,
            "was stopped because the other side had failed".to_owned(),
        ),
    };
    Judgement::failed(verdict, reason)
}

fn crashed(program: &Runnable, limits: &Limits, usage: &ResourceUsage) -> Judgement {
    let report = report_line(&usage.stderr).filter(|_| program.is_sanitized());
    let mut reason = match (report, usage.end) {
        (Some(report), _) => report.to_owned(),
        (None, End::Code(code)) => format!("ended with exit code {code}"),
        (None, End::Signal(signal)) => {
            format!("killed by {signal}")
        }
    };
    if let Some(place) = usage
        .stderr
        .lines()
        .find_map(|line| place_in(program, line))
    {
        reason += &format!(", at {place}");
    }
    if let Some(fault) = python_fault(program, &usage.stderr) {
        reason = fault;
    }
    let judgement = Judgement {
        // Sanitizers make frames larger, so that alone may exhaust the stack.
        is_undefined: report.is_some_and(|report| !report.starts_with("stack-overflow")),
        ..Judgement::failed(Verdict::RuntimeError, reason)
    };
    let stack = limits.stack_size();
    match usage.end {
        End::Signal(signal)
            if signal.may_be_stack_overflow()
                && limits.stack.is_some()
                && usage.memory >= stack.0 =>
        {
            judgement.hint(format!(
                "the recursion may be too deep for a stack of {stack}"
            ))
        }
        End::Signal(signal) if signal.is_undefined_behaviour() && !program.is_sanitized() => {
            judgement.hint("`--sanitize` names the line")
        }
        _ => judgement,
    }
}

/// A checked translation ends by writing `FILE:LINE`, with the cause after that or on the line before.
fn python_fault(program: &Runnable, stderr: &str) -> Option<String> {
    let mut lines = stderr.lines().rev();
    let last = lines
        .next()
        .filter(|it| program.is_checked && it.contains(".py:"))?;
    Some(match last.split_once(": ") {
        Some((place, cause)) => format!("{cause}, at {place}"),
        None => format!("{}, at {last}", lines.next().unwrap_or("an error")),
    })
}

fn report_line(stderr: &str) -> Option<&str> {
    let marked = REPORT_MARKS
        .iter()
        .filter_map(|(mark, start)| Some((stderr.find(&format!("{mark}{start}"))?, mark.len())));
    let (at, length) = marked.min()?;
    let line = stderr[at + length..].lines().next()?;
    // What follows is an address, or goes on in the next line.
    let gist = line.split(" on ").next()?.split(", but").next()?;
    Some(gist.trim_end_matches([' ', '.']))
}

/// A mention of one of the program's own files with a line number, as `a.cpp:12`.
fn place_in(program: &Runnable, line: &str) -> Option<String> {
    let sources = program.sources.iter().map(|path| path.as_path());
    sources.chain([Path::new(&program.name)]).find_map(|path| {
        let name = path.file_name()?.to_str()?;
        let (before, after) = line.split_once(&format!("{name}:"))?;
        let number = after.split(|c: char| !c.is_ascii_digit()).next()?;
        let is_whole_name = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        (is_whole_name && !number.is_empty()).then(|| format!("{name}:{number}"))
    })
}

/// A sanitizer's report without its memory map and the frames of libraries.
fn condensed(program: &Runnable, stderr: &str) -> String {
    let report = stderr.split("\nSUMMARY: ").next().unwrap_or(stderr);
    let mut frames = 0;
    let is_kept = |line: &&str| {
        let is_frame = line.starts_with("    #");
        let is_own = is_frame && place_in(program, line).is_some();
        frames += usize::from(is_own);
        !line.is_empty() && (!is_frame || is_own && frames <= MAX_REPORT_FRAMES)
    };
    report
        .lines()
        .filter(is_kept)
        .flat_map(|line| [line, "\n"])
        .collect()
}
