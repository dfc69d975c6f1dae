//! Shows inputs, outputs and differences, cut to a readable size and safe for a terminal.

use std::time::{Duration, Instant};

use similar::{ChangeTag, TextDiff};

use super::terminal::{BAD, FAINT, GOOD, STRONG, WARN, paint};
use crate::files::odd_character;
use crate::judge::{Data, Difference, Excerpt, Judgement, Verdict};
use crate::process::{Speaker, Transcript, Turn};

const SHOWN_LINES: usize = 12;
const SHOWN_LINE_BYTES: usize = 120;
const LOOKED_AT_BYTES: u64 = 64 << 10;
/// Lines shown on each side of a difference.
const CONTEXT_LINES: usize = 2;
const DIFF_TIME: Duration = Duration::from_millis(200);

/// One line of somebody else's text, with control codes, invisible characters and stray bytes
/// spelled out.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let is_unseen = c.is_whitespace() || c.escape_debug().len() > 2;
            match c {
                ' ' => text.push(c),
                _ if c.is_ascii_control() => text.extend((c as u8).escape_ascii().map(char::from)),
                _ if c.is_control() || is_unseen && odd_character(c).is_some() => {
                    text.extend(c.escape_unicode())
                }
                _ => text.push(c),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// A program's message of several lines, escaped but not cut.
pub fn message(text: &str) -> String {
    let line = |line: &str| escaped(line.replace('\t', "    ").as_bytes());
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// A titled block with the first lines of `data`.
pub fn block(title: &str, data: Data) -> String {
    let (start, size) = match data.start(LOOKED_AT_BYTES) {
        Ok(read) => read,
        Err(error) => return titled(title, [remark(error.message())]),
    };
    let all = lines(&start);
    let mut shown: Vec<String> = all.iter().take(SHOWN_LINES).map(|line| cut(line)).collect();
    if all.is_empty() {
        shown.push(remark("(empty)"));
    } else if size >= LOOKED_AT_BYTES {
        shown.push(remark("… and more"));
    } else if all.len() > SHOWN_LINES {
        shown.push(remark(&format!("… {} lines in all", all.len())));
    }
    titled(title, shown)
}

/// A diff, where a line too many or too few has put the rest of a short output out of step.
fn shifted_lines(difference: &Difference) -> Option<String> {
    let (expected, found) = (
        difference.expected.whole_text()?,
        difference.found.whole_text()?,
    );
    let goes_on = !difference.expected.after.is_empty() && !difference.found.after.is_empty();
    let count = |text: &[u8]| lines(text.trim_ascii_end()).len();
    (goes_on && count(&expected) != count(&found)).then(|| diff(&expected, &found))
}

fn diff(expected: &[u8], actual: &[u8]) -> String {
    let [expected, actual] = [expected, actual].map(String::from_utf8_lossy);
    let deadline = Instant::now() + DIFF_TIME;
    let difference = TextDiff::configure()
        .deadline(deadline)
        .diff_lines(&*expected, &*actual);
    let groups = difference.grouped_ops(CONTEXT_LINES);
    let changes = groups
        .iter()
        .flatten()
        .flat_map(|op| difference.iter_changes(op));
    let shown = changes.take(SHOWN_LINES).map(|change| {
        let number = change.old_index().or(change.new_index()).unwrap_or(0) + 1;
        let line = cut(change.value().trim_end_matches('\n').as_bytes());
        let line = match change.tag() {
            ChangeTag::Equal => format!("  {line}"),
            ChangeTag::Delete => paint(GOOD, format!("- {line}")),
            ChangeTag::Insert => paint(BAD, format!("+ {line}")),
        };
        format!("{} {line}", paint(FAINT, format!("{number:>4}")))
    });
    titled("diff (- expected, + output)", shown)
}

/// All that explains a failed run: the reason, the input, the difference or the dialogue, the end
/// of standard error and a hint.
pub fn failure(judgement: &Judgement, input: Data, expected: Option<Data>) -> String {
    let mut text = format!(
        "{}: {}\n",
        verdict(judgement.verdict),
        message(&judgement.reason)
    );
    text += &block("input", input);
    if let Some(dialogue) = &judgement.dialogue {
        text += &conversation(dialogue);
    } else if let Some(difference) = &judgement.difference {
        text += &around("expected", &difference.expected, GOOD);
        text += &around("output", &difference.found, BAD);
        text += &shifted_lines(difference).unwrap_or_default();
    } else {
        let is_about_output = matches!(
            judgement.verdict,
            Verdict::WrongAnswer | Verdict::JudgeError
        );
        if let Some(expected) = expected.filter(|_| is_about_output) {
            text += &block("expected", expected);
        }
        if is_about_output || !judgement.output.is_empty() {
            text += &block("output", Data::Bytes(&judgement.output));
        }
    }
    text += &tail("standard error", &judgement.stderr);
    if let Some(hint) = &judgement.hint {
        text += &format!("{}: {hint}\n", paint(STRONG, "help"));
    }
    text
}

/// The input of a run, and all that was kept of what the program said.
pub fn run(judgement: &Judgement, input: Data) -> String {
    let whole = |title: &str, bytes: &[u8]| {
        let mut shown = Vec::from_iter(lines(bytes).into_iter().map(escaped));
        shown.extend(bytes.is_empty().then(|| remark("(empty)")));
        shown.extend((bytes.len() as u64 >= LOOKED_AT_BYTES).then(|| remark("… and more")));
        titled(title, shown)
    };
    let mut text = block("input", input);
    text += &match &judgement.dialogue {
        Some(dialogue) => conversation(dialogue),
        None => whole("output", &judgement.output),
    };
    if !judgement.stderr.is_empty() {
        text += &whole(
            "standard error",
            judgement.stderr.replace('\t', "    ").as_bytes(),
        );
    }
    text
}

pub fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted => paint(GOOD, verdict),
        Verdict::JudgeError => paint(WARN, verdict),
        _ => paint(BAD, verdict),
    }
}

/// The numbered lines around a place, with the token there picked out.
fn around(title: &str, spot: &Excerpt, style: anstyle::Style) -> String {
    let (behind, ahead) = spot.token_parts();
    let mut earlier = spot.before[..spot.before.len() - behind.len()].rsplit(|&byte| byte == b'\n');
    let head = earlier.next().unwrap_or_default();
    let rest = lines(&spot.after[ahead.len()..]);
    let (rest_of_line, later) = rest
        .split_first()
        .map_or((&[][..], &[][..]), |(first, later)| (first, later));

    let token = format!(
        "{}{}",
        end_of(behind),
        start_of(ahead, SHOWN_LINE_BYTES / 3)
    );
    let mut line = paint(style, token);
    if behind.len() <= SHOWN_LINE_BYTES / 3 {
        line.insert_str(0, &end_of(head));
    }
    if ahead.len() <= SHOWN_LINE_BYTES / 3 {
        line += &start_of(rest_of_line, SHOWN_LINE_BYTES / 3);
    }
    if spot.after.is_empty() && head.is_empty() && behind.is_empty() {
        line = remark("(the end)");
    }

    let mut shown: Vec<String> = earlier.take(CONTEXT_LINES).map(cut).collect();
    shown.reverse();
    let first = spot.line - shown.len() as u64;
    shown.push(line);
    shown.extend(later.iter().take(CONTEXT_LINES).map(|line| cut(line)));
    let width = (first + shown.len() as u64 - 1).to_string().len();
    let numbered = (first..).zip(shown).map(|(number, line)| {
        let mark = if number == spot.line { '>' } else { ' ' };
        format!(
            "{} {line}",
            paint(FAINT, format!("{mark} {number:>width$} |"))
        )
    });
    titled(title, numbered)
}

fn conversation(dialogue: &Transcript) -> String {
    let turn = |turn: &Turn| {
        let speaker = match turn.speaker {
            Speaker::Solution => "solution  ",
            Speaker::Interactor => "interactor",
        };
        let all = lines(&turn.text);
        let mut said: Vec<String> = all
            .iter()
            .take(SHOWN_LINES / 2)
            .map(|line| cut(line))
            .collect();
        if turn.is_cut || said.len() < all.len() {
            said.push(remark("…"));
        }
        said.into_iter()
            .map(move |line| format!("{} {line}", paint(FAINT, format!("{speaker} >"))))
    };
    let mut shown: Vec<String> = dialogue.first.iter().flat_map(turn).collect();
    if shown.is_empty() {
        shown.push(remark("(neither said anything)"));
    } else if dialogue.omitted > 0 {
        shown.push(remark(&format!("… {} more turns", dialogue.omitted)));
    }
    shown.extend(dialogue.last.iter().flat_map(turn));
    titled("dialogue", shown)
}

/// A titled block with the last lines of `text`, if it has any.
fn tail(title: &str, text: &str) -> String {
    let text = text.trim_end().replace('\t', "    ");
    let all = lines(text.as_bytes());
    let skipped = all.len().saturating_sub(SHOWN_LINES);
    let mut shown: Vec<String> = all[skipped..].iter().map(|line| both_ends(line)).collect();
    if skipped > 0 {
        shown.insert(0, remark("…"));
    }
    if shown.is_empty() {
        String::new()
    } else {
        titled(title, shown)
    }
}

fn titled(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let indented = lines.into_iter().map(|line| format!("  {line}\n"));
    format!(
        "{}\n{}",
        paint(STRONG, format!("{title}:")),
        indented.collect::<String>()
    )
}

fn remark(text: &str) -> String {
    paint(FAINT, text)
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    let with_ends = bytes.split_inclusive(|&byte| byte == b'\n');
    with_ends
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
        .collect()
}

fn cut(line: &[u8]) -> String {
    start_of(line, SHOWN_LINE_BYTES)
}

fn both_ends(line: &[u8]) -> String {
    match line.len() > 2 * SHOWN_LINE_BYTES {
        true => cut(line) + &end_of(line),
        false => escaped(line),
    }
}

fn start_of(line: &[u8], length: usize) -> String {
    match line.len() > length {
        true => escaped(&line[..boundary(line, length)]) + "…",
        false => escaped(line),
    }
}

fn end_of(line: &[u8]) -> String {
    match line.len().saturating_sub(SHOWN_LINE_BYTES / 3) {
        0 => escaped(line),
        start => format!("…{}", escaped(&line[boundary(line, start)..])),
    }
}

/// The nearest place at or before `at` that is not inside a UTF-8 character.
fn boundary(line: &[u8], at: usize) -> usize {
    let starts_character = |&at: &usize| line[at] & 0xc0 != 0x80;
    (at.saturating_sub(3)..=at)
        .rev()
        .find(starts_character)
        .unwrap_or(at)
}
