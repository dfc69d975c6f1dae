//! Prints a document as Markdown.

use super::document::{Block, HARD_SPACE, Mark, Piece, Span, runs};

/// Begins the comment that marks where something was lost. An import lists these.
pub const LOST: &str = "<!-- not converted: ";

pub fn print(blocks: &[Block]) -> String {
    let markdown = joined(blocks);
    if markdown.is_empty() {
        return markdown;
    }
    markdown + "\n"
}

/// Text that Markdown shows as it is, and in which no placeholder is found.
pub fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for next in text.chars() {
        if "\\`*_[]<$#&~".contains(next) || next == '{' && markdown.ends_with('@') {
            markdown.push('\\');
        }
        markdown.push(next);
    }
    markdown
}

pub fn fenced(language: &str, code: &str) -> String {
    let fence = "`".repeat(longest_backticks(code).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_matches('\n'))
}

/// A link's address, as it stands between the parentheses.
pub fn destination(link: &str) -> String {
    let plain = |next: char| match next {
        '(' | ')' | '\\' | '<' | '>' => format!("\\{next}"),
        _ if next == '|' || next.is_ascii_whitespace() => format!("%{:02X}", u32::from(next)),
        _ => next.to_string(),
    };
    link.trim().chars().map(plain).collect()
}

fn longest_backticks(code: &str) -> usize {
    let runs = code.split(|next| next != '`');
    runs.map(str::len).max().unwrap_or(0)
}

fn joined(blocks: &[Block]) -> String {
    let printed = blocks.iter().map(block).filter(|text| !text.is_empty());
    Vec::from_iter(printed).join("\n\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(spans) => {
            let text = inline(spans, 0, false);
            Vec::from_iter(text.split('\n').map(as_text_line)).join("\\\n")
        }
        Block::Heading(level, spans) => {
            format!("{} {}", "#".repeat(*level), inline(spans, 0, false))
        }
        Block::Formula(tex) => format!("$${tex}$$"),
        Block::Listing { language, code } => fenced(language, code),
        Block::List(first, items) => list(*first, items),
        Block::Quote(blocks) => indented(&joined(blocks), "> ", "> "),
        Block::Table(rows) => table(rows),
        Block::Rule => "---".to_owned(),
        Block::Markdown(text) => text.trim().to_owned(),
        Block::Lost(what) => format!("{LOST}{} -->", what.replace("--", "- -").replace('\n', " ")),
    }
}

/// Keeps a line from starting a list, a quotation or a rule.
fn as_text_line(line: &str) -> String {
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let mut chars = rest.chars();
    let starts_block = match (digits, chars.next(), chars.next()) {
        ("", Some('>'), _) => true,
        ("", Some('-' | '+' | '=' | '|'), next) => !next.is_some_and(char::is_alphanumeric),
        (_, Some('.' | ')'), None | Some(' ')) => !digits.is_empty(),
        _ => false,
    };
    format!("{digits}{}{rest}", if starts_block { "\\" } else { "" })
}

fn list(first: Option<u64>, items: &[Vec<Block>]) -> String {
    let mut is_tight = true;
    let items = items.iter().zip(0..).map(|(blocks, index)| {
        let text = match &blocks[..] {
            [
                text @ Block::Paragraph(_),
                inner @ Block::List(None | Some(1), _),
            ] => {
                format!("{}\n{}", block(text), block(inner))
            }
            _ => joined(blocks),
        };
        is_tight &= !text.contains("\n\n");
        let marker = first.map_or("- ".to_owned(), |first| format!("{}. ", first + index));
        indented(&text, &marker, &" ".repeat(marker.len()))
    });
    Vec::from_iter(items).join(if is_tight { "\n" } else { "\n\n" })
}

fn indented(text: &str, first: &str, later: &str) -> String {
    let lines = text.split('\n').enumerate().map(|(index, line)| {
        let start = if index == 0 { first } else { later };
        match line {
            "" => start.trim_end().to_owned(),
            _ => format!("{start}{line}"),
        }
    });
    Vec::from_iter(lines).join("\n")
}

fn table(rows: &[Vec<Vec<Span>>]) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = Vec::from_iter(rows.iter().map(|row| {
        let cells = row.iter().map(|cell| inline(cell, 0, true));
        String::from_iter(cells.map(|cell| format!("| {} ", cell.replace('\n', "<br>")))) + "|"
    }));
    if let Some(head) = lines.first_mut() {
        *head += &" |".repeat(width - rows[0].len());
        *head += &format!("\n{}|", "|---".repeat(width));
    }
    lines.join("\n")
}

/// A line break comes out as a bare line end, for the caller to spell.
fn inline(spans: &[Span], depth: usize, is_cell: bool) -> String {
    let parts = Vec::from_iter(runs(spans, depth).map(|(mark, run)| match mark {
        Some(_) => (mark, inline(run, depth + 1, is_cell)),
        None => (
            mark,
            run.iter().map(|it| piece(&it.piece, is_cell)).collect(),
        ),
    }));
    let mut markdown = String::new();
    for (index, (mark, text)) in parts.iter().enumerate() {
        let Some(mark) = mark.filter(|_| !text.trim().is_empty()) else {
            markdown += text;
            continue;
        };
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (inner, after) = rest.split_at(rest.trim_end().len());
        markdown += before;
        let following = parts.get(index + 1).and_then(|(mark, text)| {
            let first = text.chars().next();
            first.map(|it| if mark.is_some() && it != ' ' { '*' } else { it })
        });
        let takes_stars = can_flank(markdown.chars().next_back(), inner.chars().next())
            && can_flank(
                after.chars().next().or(following),
                inner.chars().next_back(),
            );
        let tagged = |tag| format!("<{tag}>{inner}</{tag}>");
        let marked = match mark {
            Mark::Link(link) if inner == escaped(link) && is_bare_link(link) => format!("<{link}>"),
            Mark::Link(link) => {
                if markdown.ends_with('!') {
                    markdown.insert(markdown.len() - 1, '\\');
                }
                format!("[{inner}]({})", destination(link))
            }
            Mark::Bold if takes_stars => format!("**{inner}**"),
            Mark::Italic if takes_stars => format!("*{inner}*"),
            Mark::Bold => tagged("b"),
            Mark::Italic => tagged("i"),
            Mark::Struck => tagged("s"),
            Mark::Underlined => tagged("u"),
            Mark::Raised => tagged("sup"),
            Mark::Lowered => tagged("sub"),
            Mark::Code => tagged("code"),
        };
        markdown.extend([&marked, after]);
    }
    markdown
}

fn is_bare_link(link: &str) -> bool {
    link.starts_with("http") && link.contains("://") && !link.contains([' ', '<', '>', '|'])
}

/// Whether stars between these two characters are sure to count. In `**注意：**正文` they do not.
fn can_flank(outside: Option<char>, inside: Option<char>) -> bool {
    let is_plain = |it: char| {
        it.is_whitespace() || it.is_ascii_punctuation() || "“”‘’，。：；（）".contains(it)
    };
    outside != Some('*')
        && (inside.is_some_and(char::is_alphanumeric) || outside.is_none_or(is_plain))
}

fn piece(piece: &Piece, is_cell: bool) -> String {
    let markdown = match piece {
        Piece::Text(text) => escaped(text),
        Piece::Code(code) => code_span(&code.replace(HARD_SPACE, " ")),
        Piece::Formula(tex) if is_cell => {
            let tex = tex.replace("\\|", "\\Vert{}").replace('|', "\\vert{}");
            // As a delimiter after `\left`, or before a script, it must stand bare.
            format!("${}$", tex.replace("ert{}", "ert ").trim_end())
        }
        Piece::Formula(tex) => format!("${tex}$"),
        Piece::Picture { link, description } => {
            let description = Vec::from_iter(description.split_whitespace()).join(" ");
            format!("![{}]({})", escaped(&description), destination(link))
        }
        Piece::Break => "\n".to_owned(),
    };
    if is_cell {
        markdown.replace('|', "\\|")
    } else {
        markdown
    }
}

fn code_span(code: &str) -> String {
    let inner = Some(code.trim()).filter(|it| !it.is_empty());
    let Some((inner, (before, after))) = inner.and_then(|it| Some((it, code.split_once(it)?)))
    else {
        return code.to_owned();
    };
    let ticks = "`".repeat(longest_backticks(inner) + 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{before}{ticks}{pad}{inner}{pad}{ticks}{after}")
}
