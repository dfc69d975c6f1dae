//! Turns Library Checker's `task.md`, a template in two languages, into English Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::markdown::escaped;

/// The samples are left out, since they are tests. A mark that is not known stays as it is.
pub fn library_checker(text: &str, params: &toml::Table) -> String {
    let has_english = text.contains("@{lang.en}");
    let (mut markdown, mut is_shown, mut examples) = (String::new(), true, 0);
    // Headings that are written only if some text follows, as a sample's explanation does.
    let (mut section, mut example) = (None, None);
    for line in text.lines() {
        match line.trim() {
            mark if mark.starts_with("@{lang.") && mark.ends_with('}') => {
                is_shown = !has_english || matches!(mark, "@{lang.en}" | "@{lang.end}");
            }
            _ if !is_shown => {}
            "" => markdown.push('\n'),
            "## @{keyword.statement}" => {}
            "## @{keyword.sample}" => section = Some("## Notes on the samples\n\n".to_owned()),
            mark if mark.starts_with("@{example.") => {
                examples += 1;
                example = Some(format!("### Sample {examples}\n\n"));
            }
            trimmed => {
                let headings = [section.take(), example.take()].into_iter().flatten();
                markdown.extend(headings.filter(|_| !trimmed.starts_with("## ")));
                markdown.extend([&*filled(line, params), "\n"]);
            }
        }
    }
    tidy(&with_formulas_out_of_code(&markdown))
}

/// Without blanks at the ends of lines, or runs of blank lines.
fn tidy(markdown: &str) -> String {
    let mut tidied = String::new();
    for line in markdown.trim().lines().map(str::trim_end) {
        if !line.is_empty() || !tidied.ends_with("\n\n") {
            tidied.extend([line, "\n"]);
        }
    }
    tidied
}

fn filled(line: &str, params: &toml::Table) -> String {
    let mut pieces = line.split("@{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(mark, rest)| {
            let text = match mark.split_once('.')? {
                ("keyword", word) => heck::ToTitleCase::to_title_case(word),
                ("param", name) => match params.get(name)? {
                    toml::Value::Integer(value) => typeset(*value),
                    toml::Value::String(text) => text.clone(),
                    other => other.to_string(),
                },
                _ => return None,
            };
            Some(text + rest)
        });
        filled += &known.unwrap_or_else(|| format!("@{{{piece}"));
    }
    filled
}

/// A bound, as TeX.
fn typeset(value: i64) -> String {
    let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    let digits = size.to_string();
    let leading = digits.trim_end_matches('0');
    match (leading, digits.len() - leading.len()) {
        ("1", zeros @ 5..) => format!("{sign}10^{{{zeros}}}"),
        (_, zeros @ 5..) => format!("{sign}{leading} \\times 10^{{{zeros}}}"),
        _ if size.is_power_of_two() && size >= 1 << 16 => format!("{sign}2^{{{}}}", size.ilog2()),
        _ => value.to_string(),
    }
}

/// Library Checker typesets formulas inside code too, which is how it shows an input's layout.
/// Markdown does not, so such a block becomes a quotation, and such a span plain text.
fn with_formulas_out_of_code(markdown: &str) -> String {
    let (mut rewritten, mut done) = (String::new(), 0);
    let mut events = Parser::new_ext(markdown, Options::ENABLE_MATH).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let text = match event {
            Event::Code(code) => with_formulas(&code),
            Event::Start(Tag::CodeBlock(_)) => {
                let code = String::from_iter(events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                }));
                let before = markdown[..range.start].rsplit('\n').next();
                let indent = " ".repeat(before.unwrap_or_default().len());
                let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
                let lines = Vec::from_iter(lines.map(with_formulas));
                format!("\n{indent}> {}\n", lines.join(&format!("\\\n{indent}> ")))
            }
            _ => continue,
        };
        if markdown[range.clone()].matches('$').count() >= 2 {
            rewritten.extend([&markdown[done..range.start], &text]);
            done = range.end;
        }
    }
    rewritten + &markdown[done..]
}

fn with_formulas(code: &str) -> String {
    let mut text = String::new();
    let has_formulas = code.matches('$').count().is_multiple_of(2);
    for (index, part) in code.split(|next| has_formulas && next == '$').enumerate() {
        match index % 2 {
            0 => text += &escaped(part),
            _ => text += &format!("${}$", part.trim()),
        }
    }
    if text.starts_with(['-', '+', '>', '=']) {
        text.insert(0, '\\');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_becomes_english_with_its_bounds() {
        let task = "## @{keyword.statement}\n\n@{lang.en} \nOn `0 $u$`, print `-1`.\n@{lang.ja}\n出力\n@{lang.end}\n\n\
            ## @{keyword.constraints}\n\n- $@{param.LOW} \\leq N \\leq @{param.N} < @{param.MOD}$ @{param.ODD}\n\n\
            ## @{keyword.input}\n~~~\n$N$\n$a_0$ ... $a_{N-1}$\n~~~\n\n\
            ## @{keyword.sample}\n\n@{example.example_00}\n\n@{example.example_01}\n\nA tie.\n";
        let params = toml::from_str("LOW = -1_000_000\nN = 500_000\nMOD = 998244353").unwrap();
        let markdown = "On 0 $u$, print `-1`.\n\n\
            ## Constraints\n\n- $-10^{6} \\leq N \\leq 5 \\times 10^{5} < 998244353$ @{param.ODD}\n\n\
            ## Input\n\n> $N$\\\n> $a_0$ ... $a_{N-1}$\n\n\
            ## Notes on the samples\n\n### Sample 2\n\nA tie.\n";
        assert_eq!(library_checker(task, &params), markdown);
        let bare = "Add.\n\n## @{keyword.sample}\n\n@{example.example_00}\n";
        assert_eq!(library_checker(bare, &params), "Add.\n");
    }
}
