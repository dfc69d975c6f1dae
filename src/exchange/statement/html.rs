//! Turns the HTML of FPS statements into Markdown. Tags that it does not know leave their text.

use super::markdown::{fenced, push_escaped, tidy};
use crate::files::html::{Markup, tokenize};

pub fn to_markdown(html: &str) -> String {
    let mut markdown = String::new();
    // HUSTOJ lets a statement hold Markdown between these marks.
    for (index, part) in html.split("[md]").enumerate() {
        let (ready, html) = match index {
            0 => ("", part),
            _ => part.split_once("[/md]").unwrap_or((part, "")),
        };
        markdown += ready;
        convert(&tokenize(html), &mut markdown);
    }
    tidy(&markdown)
}

fn convert(mut html: &[Markup], markdown: &mut String) {
    while let Some(token) = html.split_off_first() {
        match token {
            Markup::Text(text) => push_text(text, markdown),
            Markup::Close { name, .. } => *markdown += mark_for(&format!("/{name}")),
            Markup::Open {
                name, attributes, ..
            } => {
                let mut content = || {
                    let end = html.iter().position(|it| closes(it, &[name]));
                    let content = &html[..end.unwrap_or(html.len())];
                    html = &html[end.map_or(html.len(), |end| end + 1)..];
                    content
                };
                match &**name {
                    "pre" => *markdown += &format!("\n\n{}\n\n", fenced("", &text_of(content()))),
                    "code" => *markdown += &format!("`{}`", text_of(content()).replace('`', "'")),
                    "sup" => push_script('^', text_of(content()).trim(), markdown),
                    "sub" => push_script('_', text_of(content()).trim(), markdown),
                    "table" => push_table(content(), markdown),
                    "script" | "style" => _ = content(),
                    "img" => {
                        let source = attributes.iter().find(|(name, _)| name == "src");
                        *markdown += &format!(
                            "![]({})",
                            source
                                .map_or("", |(_, link)| link.trim())
                                .replace(' ', "%20")
                        );
                    }
                    _ => *markdown += mark_for(name),
                }
            }
        }
    }
}

fn closes(token: &Markup, names: &[&str]) -> bool {
    matches!(token, Markup::Close { name, .. } if names.contains(&&**name))
}

/// An exponent or an index, as a formula where it is plain enough for one.
fn push_script(mark: char, text: &str, markdown: &mut String) {
    if !text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "+-*/=(),. ".contains(c))
    {
        return format!("{mark}({text})")
            .chars()
            .for_each(|next| push_escaped(markdown, next));
    }
    // Two formulas side by side would read as the `$$` of a displayed one.
    if markdown.ends_with("}$") {
        markdown.pop();
    } else {
        markdown.push('$');
    }
    *markdown += &format!("{{}}{mark}{{{text}}}$");
}

/// A table that only lays text out, with one column or with blocks inside, leaves that text.
fn push_table(html: &[Markup], markdown: &mut String) {
    let is_table = |token: &Markup| matches!(token, Markup::Open { name, .. } if name == "table");
    let rows: Vec<Vec<&[Markup]>> = (html.split(|it| closes(it, &["tr"])).map(|row| {
        let mut cells = Vec::from_iter(row.split(|it| closes(it, &["td", "th"])));
        cells.pop();
        cells
    }))
    .filter(|cells| !cells.is_empty())
    .collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let has = |name| html.iter().any(|it| closes(it, &[name]));
    // Inner tables are left out, so that their depth costs no stack.
    let flat = |html: &[Markup], markdown: &mut String| {
        html.split(is_table)
            .for_each(|part| convert(part, markdown))
    };
    if width < 2 || has("pre") || !has("tr") {
        return flat(html, markdown);
    }
    *markdown += "\n\n";
    for (index, row) in rows.iter().enumerate() {
        for cell in row {
            let mut text = String::new();
            flat(cell, &mut text);
            let text = Vec::from_iter(text.split_whitespace()).join(" ");
            *markdown += &format!("| {} ", text.replace("\\|", "|").replace('|', "\\|"));
        }
        if index == 0 {
            *markdown += &format!(
                "{}|\n{}",
                "| ".repeat(width - row.len()),
                "|---".repeat(width)
            );
        }
        *markdown += "|\n";
    }
    *markdown += "\n";
}

fn mark_for(tag: &str) -> &'static str {
    match tag {
        "p" | "/p" | "div" | "/div" | "br" | "/tr" | "ul" | "/ul" | "ol" | "/ol" => "\n\n",
        "/h1" | "/h2" | "/h3" | "/h4" => "\n\n",
        "h1" | "h2" => "\n\n## ",
        "h3" | "h4" => "\n\n### ",
        "li" => "\n- ",
        "b" | "/b" | "strong" | "/strong" => "**",
        "i" | "/i" | "em" | "/em" => "*",
        "/td" | "/th" => " ",
        _ => "",
    }
}

/// Formulas are taken literally.
fn push_text(text: &str, markdown: &mut String) {
    let text = text.replace('\u{a0}', " ");
    let has_formulas = text.matches('$').count().is_multiple_of(2);
    for (index, part) in text.split(|next| has_formulas && next == '$').enumerate() {
        if index % 2 == 1 {
            *markdown += &format!("${}$", part.trim());
            continue;
        }
        for next in part.chars() {
            match next {
                '>' if markdown.ends_with('\n') || markdown.is_empty() => *markdown += "\\>",
                _ if !next.is_ascii_whitespace() => push_escaped(markdown, next),
                _ if markdown.ends_with([' ', '\n']) || markdown.is_empty() => {}
                _ => markdown.push(' '),
            }
        }
    }
}

/// The text alone, with its entities read.
pub fn plain(html: &str) -> String {
    text_of(&tokenize(html))
}

/// For a title, in which a `<` opens no tag.
pub fn decode_entities(text: &str) -> String {
    plain(&text.replace('<', "&lt;"))
}

fn text_of(html: &[Markup]) -> String {
    let texts = html.iter().map(|token| match token {
        Markup::Text(text) => text,
        Markup::Open { name, .. } if name == "br" => "\n",
        _ => "",
    });
    String::from_iter(texts).replace('\u{a0}', " ")
}
