//! A statement's Markdown as every page and every export reads it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::tags::TagFilter;
use super::to_markdown::destination;
pub use super::to_markdown::{escaped, fenced};
pub use super::to_tex::escape_tex;
use super::{formula, html, to_tex};
use crate::files::html::{escape, is_harmless_link};

const OPTIONS: Options = Options::ENABLE_MATH
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH);

/// Each event with the text that it came from.
pub fn parse(markdown: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    Parser::new_ext(markdown, OPTIONS).into_offset_iter()
}

/// Changes parts of a text. They come in order; one that overlaps the last is passed over.
pub fn edited(text: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for (range, new) in edits {
        if range.start >= done {
            edited.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    edited + &text[done..]
}

/// Without what a reader of the page never sees: HTML comments, and link definitions that nothing
/// uses, such as `[//]: # (a note)`. In code, both are text and stay.
pub fn without_comments(markdown: &str) -> String {
    let mut parser = Parser::new_ext(markdown, OPTIONS).into_offset_iter();
    let (mut hidden, mut shown, mut depth) = (Vec::new(), Vec::new(), 0);
    while let Some((event, range)) = parser.next() {
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = &event {
            let used = parser.reference_definitions().get(id);
            shown.extend(used.map(|definition| definition.span.clone()));
        }
        if let Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) = event {
            let mut rest = range.clone();
            while let Some(start) = markdown[rest.clone()]
                .find("<!--")
                .map(|at| rest.start + at)
            {
                // Markdown ends a block of HTML at a blank line, even inside a comment.
                let end = markdown[start + 2..]
                    .find("-->")
                    .map_or(markdown.len(), |at| start + 2 + at + 3);
                hidden.push(start..end);
                rest.start = end.min(rest.end);
            }
        }
        depth += usize::from(matches!(event, Event::Start(_)));
        depth -= usize::from(matches!(event, Event::End(_)));
        if depth == 0 {
            // An indented block of code begins after its indentation.
            shown.push(markdown[..range.start].trim_end_matches([' ', '\t']).len()..range.end);
        }
    }
    // Between the blocks there are only definitions.
    let mut is_kept = Vec::from_iter(markdown.bytes().map(|byte| byte == b'\n'));
    for (ranges, keeps) in [(shown, true), (hidden, false)] {
        ranges
            .into_iter()
            .for_each(|range| is_kept[range].fill(keeps));
    }
    markdown
        .char_indices()
        .filter(|&(at, _)| is_kept[at])
        .map(|(_, c)| c)
        .collect()
}

/// With `$n$` for Codeforces's `$$$n$$$`, and if `is_foreign` also for `$ n $`, which other
/// judges take for a formula.
pub fn with_usual_dollars(markdown: &str, is_foreign: bool) -> String {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    // Read with formulas, these very dollars could pair across a span of code.
    let events = Parser::new(markdown).into_offset_iter();
    let code = events.filter(|(event, _)| is_code(event));
    let end = markdown.len()..markdown.len();
    let (mut edits, mut start) = (Vec::new(), 0);
    for code in code.map(|(_, range)| range).chain([end]) {
        for found in formula::find(&markdown[start..code.start]) {
            let is_padded =
                found.opening == "$" && found.tex.trim() != found.tex && !found.tex.contains('\n');
            if found.opening.starts_with("$$$") || is_foreign && is_padded {
                let mark = if found.is_displayed { "$$" } else { "$" };
                let range = start + found.range.start..start + found.range.end;
                edits.push((
                    range,
                    format!("{mark}{}{mark}", formula::on_one_line(found.tex)),
                ));
            }
        }
        start = code.end;
    }
    edited(markdown, edits)
}

pub fn relinked(markdown: &str, from: &str, to: &str) -> String {
    with_image_links(markdown, |link| (link == from).then(|| to.to_owned()))
}

/// With the images for which `new_link` has another address leading there.
pub fn with_image_links(
    markdown: &str,
    mut new_link: impl FnMut(&str) -> Option<String>,
) -> String {
    let (mut edits, mut description_end, mut open) = (Vec::new(), 0, Vec::new());
    for (event, range) in parse(markdown) {
        match event {
            Event::Start(Tag::Image {
                dest_url, title, ..
            }) => {
                open.push((dest_url, title));
                description_end = range.start + "![".len();
                continue;
            }
            Event::End(TagEnd::Image) => {
                if let Some((old, title)) = open.pop()
                    && let Some(link) = new_link(&old).filter(|new| *new != *old)
                {
                    let title = match &*title {
                        "" => String::new(),
                        title => format!(" \"{}\"", escaped(title).replace('"', "\\\"")),
                    };
                    edits.push((
                        description_end..range.end,
                        format!("]({}{title})", destination(&link)),
                    ));
                }
            }
            _ => {}
        }
        description_end = range.end;
    }
    edited(markdown, edits)
}

/// What a reader is shown. Nothing in it runs a script: of HTML only plain formatting is kept, and
/// the rest is text.
pub fn events(markdown: &str) -> Vec<Event<'static>> {
    let markdown = with_usual_dollars(&without_comments(markdown), false);
    let (mut events, mut tags, mut block) = (Vec::new(), TagFilter::default(), String::new());
    // How each open link or picture ends; one that was reduced to its text does not.
    let mut ends: Vec<Option<TagEnd>> = Vec::new();
    let mut pictures = 0;
    for event in TextMergeStream::new(Parser::new_ext(&markdown, OPTIONS)) {
        events.push(match event.into_static() {
            Event::Start(
                ref tag @ (Tag::Link { ref dest_url, .. } | Tag::Image { ref dest_url, .. }),
            ) => {
                let is_picture = tag.to_end() == TagEnd::Image;
                let is_kept = pictures == 0
                    && (is_harmless_link(dest_url)
                        || is_picture && dest_url.starts_with("data:image/"));
                ends.push(is_kept.then(|| tag.to_end()));
                if !is_kept {
                    continue;
                }
                pictures += usize::from(is_picture);
                Event::Start(tag.clone())
            }
            Event::End(TagEnd::Link | TagEnd::Image) => match ends.pop().flatten() {
                Some(end) => {
                    pictures -= usize::from(end == TagEnd::Image);
                    Event::End(end)
                }
                None => continue,
            },
            // A picture's description is an attribute, which the writer escapes as it is.
            Event::InlineMath(text) | Event::DisplayMath(text) | Event::InlineHtml(text)
                if pictures > 0 =>
            {
                Event::Text(text)
            }
            Event::InlineHtml(html) => Event::InlineHtml(tags.filter(&html).into()),
            // A tag may span several lines of a block.
            Event::Html(line) => {
                block += &line;
                continue;
            }
            Event::Start(Tag::HtmlBlock) => continue,
            Event::End(TagEnd::HtmlBlock) => {
                Event::Html(tags.filter(&std::mem::take(&mut block)).into())
            }
            other => other,
        });
    }
    events.push(Event::Html(tags.finish().into()));
    events
}

/// Formulas keep their dollars, which is how judges' pages find them. Any other dollar stands in an
/// element of its own, where it pairs with nothing.
pub fn to_html(markdown: &str) -> String {
    let mut is_literal = false;
    let events = events(markdown).into_iter().map(|event| match event {
        Event::InlineMath(formula) => Event::Text(format!("${formula}$").into()),
        Event::DisplayMath(formula) => Event::Text(format!("$${formula}$$").into()),
        Event::Text(text) if !is_literal => {
            Event::InlineHtml(escape(&text).replace('$', "<span>$</span>").into())
        }
        Event::Start(Tag::CodeBlock(_) | Tag::Image { .. })
        | Event::End(TagEnd::CodeBlock | TagEnd::Image) => {
            is_literal = !is_literal;
            event
        }
        other => other,
    });
    page(events).replace("<table>", "<table border=\"1\">")
}

/// `has_image` says whether a link leads to a file that goes with the statement.
pub fn to_tex(markdown: &str, has_image: impl Fn(&str) -> bool) -> String {
    // By way of HTML, so that formatting means the same in either spelling.
    let document = html::document(&page(events(markdown).into_iter()), false);
    to_tex::print(&document, &has_image)
}

fn page<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    page
}
