//! A problem's constraints and subtasks as Markdown, with formulas where they are arithmetic.

use super::markdown::escaped;
use crate::input::Format;
use crate::spec::{Members, Scoring, Spec, Subtask};

/// Where a constraint's words begin or end.
const JOINTS: [&str; 4] = [
    ": ",
    ", a decimal",
    ", with characters from ",
    ", summed over all cases",
];
const CASES: &str = "number of cases";

/// A list of the format's constraints, unless it is a draft, and then a table of the subtasks.
/// Without `shows_format`, nothing of the format is told.
pub fn of_spec(spec: &Spec, shows_format: bool) -> String {
    let format = spec.trusted_format().filter(|_| shows_format);
    let lines = format.iter().flat_map(|format| format.constraints());
    let list = String::from_iter(lines.map(|line| format!("- {}\n", typeset(&line, format))));
    if spec.subtasks.is_empty() {
        return list;
    }
    let rows = spec
        .subtasks
        .iter()
        .map(|subtask| row(subtask, spec, shows_format));
    format!(
        "{list}\n| Subtask | Points | Constraints |\n|---|---|---|\n{}",
        String::from_iter(rows)
    )
}

fn row(subtask: &Subtask, spec: &Spec, shows_format: bool) -> String {
    let mut lines = match &subtask.members {
        Members::All => vec!["no further constraints".to_owned()],
        Members::Within {
            format,
            constraints,
        } if shows_format => constraints
            .iter()
            .map(|line| typeset(line, Some(format)))
            .collect(),
        Members::Within { .. } | Members::Named(_) => vec!["a chosen set of tests".to_owned()],
    };
    if subtask.scoring == Scoring::Sum {
        lines.push("each test earns its share".to_owned());
    }
    let needs = Vec::from_iter(
        subtask
            .needs
            .iter()
            .map(|&at| escaped(&spec.subtasks[at].name)),
    );
    if !needs.is_empty() {
        lines.push(format!("needs {}", needs.join(", ")));
    }
    let points = (subtask.points * 1e4).round() / 1e4;
    format!(
        "| {} | {points} | {} |\n",
        escaped(&subtask.name),
        lines.join("; ")
    )
}

/// One line of [`Format::constraints`].
pub fn typeset(line: &str, format: Option<&Format>) -> String {
    // There, `^` may be an exclusive or. Otherwise it was `**`.
    let has_xor = format.is_some_and(|format| format.text().contains('^'));
    let part = |text: &str| match formula(text, has_xor) {
        Some(tex) => format!("${tex}$"),
        None => escaped(text).replace('|', "\\|").replace('\n', " "),
    };
    let (mut markdown, mut rest) = (String::new(), line);
    loop {
        if let Some(after) = rest.strip_prefix("if ") {
            (markdown, rest) = (markdown + "if ", after);
        }
        let joints = JOINTS
            .iter()
            .filter_map(|joint| Some((rest.find(joint)?, joint)));
        let Some((at, joint)) = joints
            .min()
            .filter(|(at, _)| !rest[..*at].contains(['"', '\'']))
        else {
            return markdown + &part(rest);
        };
        markdown.extend([&part(&rest[..at]), *joint]);
        rest = &rest[at + joint.len()..];
    }
}

/// Nothing for words, or for an operator that mathematics spells in another way.
fn formula(text: &str, has_xor: bool) -> Option<String> {
    let is_word = |it: char| it.is_ascii_alphanumeric() || "_.".contains(it);
    let (mut tex, mut rest) = (String::new(), text);
    // Whether an operand has just ended, whether a length's bar is open, and what each bracket ends with.
    let (mut follows_operand, mut is_in_bars, mut closers) = (false, false, Vec::new());
    while let Some(next) = rest.chars().next() {
        let length = match rest.starts_with(CASES) {
            true => CASES.len(),
            false => rest
                .find(|it| !is_word(it))
                .unwrap_or(rest.len())
                .max(next.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        let is_exponent = tex.ends_with('^');
        let piece = match token {
            " " if is_exponent => continue,
            " " => {
                tex.push(' ');
                continue;
            }
            _ if is_word(next) && follows_operand => return None,
            "and" | "or" | "not" | "otherwise" => return None,
            CASES => format!("\\text{{{CASES}}}"),
            _ if is_exponent && is_word(next) && rest.starts_with(['[', '(', '^']) => return None,
            _ if next.is_ascii_digit() => format!("{{{}}}", token.replace('_', "\\,")),
            _ if is_word(next) && rest.starts_with('(') => {
                format!("\\operatorname{{{}}}", token.replace('_', ""))
            }
            _ if is_word(next) && length > 1 => {
                format!("{{\\textit{{{}}}}}", token.replace('_', "\\_"))
            }
            _ if is_word(next) => token.to_owned(),
            "(" => {
                closers.push(if is_exponent { "}" } else { ")" });
                (if is_exponent { "{" } else { "(" }).to_owned()
            }
            _ if is_exponent => return None,
            "[" if follows_operand && !tex.ends_with(')') && !rest.starts_with('-') => {
                closers.push("}");
                "_{".to_owned()
            }
            "]" if rest.starts_with('[') => {
                (tex, rest, follows_operand) = (tex + ",", &rest[1..], false);
                continue;
            }
            ")" | "]" => closers.pop()?.to_owned(),
            "|" if follows_operand != is_in_bars => return None,
            "|" => {
                is_in_bars = !is_in_bars;
                (if is_in_bars { "\\lvert " } else { "\\rvert " }).to_owned()
            }
            "^" if has_xor
                && !(tex.ends_with("10") && rest.starts_with(|it: char| it.is_ascii_digit())) =>
            {
                return None;
            }
            "≤" => "\\le ".to_owned(),
            "≥" => "\\ge ".to_owned(),
            "≠" => "\\ne ".to_owned(),
            "·" | "*" if !rest.starts_with('*') => "\\cdot ".to_owned(),
            "%" => "\\bmod ".to_owned(),
            "<" | ">" | "=" | "+" | "-" | "," | "^" if !rest.starts_with(next) => token.to_owned(),
            _ => return None,
        };
        follows_operand = is_word(next) || ")]".contains(next) || next == '|' && !is_in_bars;
        // Braces only keep an exponent together.
        let is_bare = !is_exponent && is_word(next);
        let bare = piece.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        tex += bare.filter(|_| is_bare).unwrap_or(&piece);
    }
    let tex = Vec::from_iter(tex.split_whitespace()).join(" ");
    (!tex.is_empty() && closers.is_empty() && !is_in_bars).then_some(tex)
}

#[cfg(test)]
mod tests {
    #[test]
    fn arithmetic_becomes_a_formula_and_the_rest_stays_text() {
        for (line, markdown) in [
            (
                "1 ≤ a[i][j] ≤ 2·10^15",
                r"$1 \le a_{i,j} \le 2\cdot 10^{15}$",
            ),
            (
                "0 ≤ max_k ≤ min(n, 2^(n - 1))",
                r"$0 \le \textit{max\_k} \le \operatorname{min}(n, 2^{n - 1})$",
            ),
            (
                "1 ≤ number of cases ≤ 9",
                r"$1 \le \text{number of cases} \le 9$",
            ),
            (
                "if t = 1: 1 ≤ |s| ≤ n, with characters from \"a: |*\"",
                r#"if $t = 1$: $1 \le \lvert s\rvert \le n$, with characters from "a: \|\*""#,
            ),
            ("p is a permutation", "p is a permutation"),
            ("(a | b) > 0", r"(a \| b) > 0"),
            ("k ≤ n // 2", "k ≤ n // 2"),
            ("n ≤ 1 << 20", r"n ≤ 1 \<\< 20"),
        ] {
            assert_eq!(super::typeset(line, None), markdown);
        }
        assert_eq!(super::formula("(a ^ b) > 0", true), None);
    }
}
