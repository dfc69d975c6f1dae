//! Markdown that was written for another judge's pages, which allow more than ours.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::markdown::{edited, escaped, parse, with_usual_dollars};
use super::to_markdown::{LOST, destination};
use super::{formula, html, tags};
use crate::files::html::{Markup, tokenize};

/// With its tables, pictures and links in Markdown where they were HTML, and the usual dollars.
pub fn adapted(markdown: &str) -> String {
    let (mut edits, mut blocks) = (Vec::new(), Vec::<Range<usize>>::new());
    // The address of the `<a>` that is open.
    let mut link = None;
    for (event, range) in parse(markdown) {
        match event {
            Event::Start(Tag::HtmlBlock) if !markdown[range.clone()].starts_with(LOST) => {
                match blocks.last_mut() {
                    // Markdown ends a block at a blank line, even inside a table.
                    Some(last) if last.end > range.start => {}
                    Some(last) if markdown[last.end..range.start].trim().is_empty() => {
                        last.end = range.end
                    }
                    _ => blocks.push(range.start..table_end(markdown, range)),
                }
            }
            Event::InlineHtml(tag) => edits.extend(inline(&tag, &mut link).map(|new| (range, new))),
            _ => {}
        }
    }
    for range in blocks
        .into_iter()
        .filter(|range| has_more_than_formatting(&markdown[range.clone()]))
    {
        let before = markdown[..range.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let indent = before.replace(|it| it != '>', " ");
        let converted = html::to_markdown(&markdown[range.clone()]);
        edits.push((
            range,
            converted.trim_end().replace('\n', &format!("\n{indent}")) + "\n\n",
        ));
    }
    edits.sort_by_key(|(range, _)| range.start);
    with_usual_dollars(&edited(markdown, edits), true)
}

/// Where a block of HTML ends, once the tables that it opens are closed.
fn table_end(markdown: &str, block: Range<usize>) -> usize {
    let text = &markdown[block.clone()];
    let open = text
        .matches("<table")
        .count()
        .saturating_sub(text.matches("</table>").count());
    let mut ends = markdown[block.end..].match_indices("</table>");
    let end = open.checked_sub(1).and_then(|last| ends.nth(last));
    end.map_or(block.end, |(at, tag)| block.end + at + tag.len())
}

fn has_more_than_formatting(html: &str) -> bool {
    tokenize(html).iter().any(|token| match token {
        Markup::Open {
            name, attributes, ..
        } => !attributes.is_empty() || !tags::is_formatting(name),
        Markup::Close { name, .. } => !tags::is_formatting(name),
        Markup::Text(_) => false,
    })
}

fn inline(tag: &str, link: &mut Option<String>) -> Option<String> {
    let is_style =
        |name: &str| matches!(name, "span" | "font" | "center" | "div" | "small" | "big");
    match tokenize(tag).first()? {
        Markup::Open {
            name, attributes, ..
        } => {
            let attribute = |wanted| Some(&*attributes.iter().find(|(key, _)| key == wanted)?.1);
            match &**name {
                "img" => Some(format!(
                    "![{}]({})",
                    escaped(attribute("alt").unwrap_or("")),
                    destination(attribute("src")?)
                )),
                "a" => {
                    *link = Some(destination(attribute("href")?));
                    Some("[".to_owned())
                }
                // With no values, it is rather text such as `a<b and c>d`.
                _ if tags::is_formatting(name) && tag.contains('=') => Some(format!("<{name}>")),
                _ => is_style(name).then(String::new),
            }
        }
        Markup::Close { name, .. } if name == "a" => Some(format!("]({})", link.take()?)),
        Markup::Close { name, .. } => is_style(name).then(String::new),
        Markup::Text(_) => None,
    }
}

/// What a reader will miss, each as a phrase and once.
pub fn losses(markdown: &str) -> Vec<String> {
    let losses = parse(markdown).filter_map(|(event, _)| match event {
        Event::Html(line) => Some(
            line.trim()
                .strip_prefix(LOST)?
                .strip_suffix(" -->")?
                .to_owned(),
        ),
        Event::InlineMath(tex) | Event::DisplayMath(tex) if !formula::is_understood(&tex) => {
            let tex = formula::on_one_line(&tex);
            Some(format!(
                "the formula ${tex:.80}$, which the site shows as its source"
            ))
        }
        Event::Start(Tag::Link {
            dest_url: link,
            link_type,
            ..
        }) => {
            let is_file =
                link.starts_with("file:") || !link.contains(':') && !link.starts_with('#');
            (is_file && link_type != pulldown_cmark::LinkType::Email)
                .then(|| format!("what the link {link} leads to"))
        }
        _ => None,
    });
    Vec::from_iter(indexmap::IndexSet::<String>::from_iter(losses))
}
