//! HTML as a tree, with the ends of elements that authors leave out.

use std::collections::HashSet;

use super::super::document::MAX_DEPTH;
use crate::files::html::{Markup, tokenize};

const EMPTY: [&str; 12] = [
    "br", "img", "hr", "input", "meta", "link", "col", "wbr", "embed", "source", "param", "area",
];
/// These are HTML even where nothing closes them.
const OFTEN_UNCLOSED: [&str; 21] = [
    "p", "li", "dt", "dd", "td", "th", "tr", "tbody", "thead", "table", "ul", "ol", "div", "span",
    "font", "center", "pre", "body", "html", "sup", "sub",
];

pub enum Node {
    Text(String),
    Element(Element),
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
}

/// Elements deeper than the limit hold nothing, and what they held follows them; `true` says so.
pub fn parse(html: &str) -> (Element, bool) {
    let html = with_comparisons_escaped(html);
    let tokens = tokenize(&html);
    let closed: HashSet<String> = HashSet::from_iter(tokens.iter().filter_map(|it| match it {
        Markup::Close { name, .. } => Some(name.clone()),
        _ => None,
    }));
    let (mut open, mut is_too_deep) = (vec![Element::default()], false);
    for token in tokens {
        match token {
            Markup::Text(text) => add(&mut open, Node::Text(text)),
            Markup::Close { name, .. } => {
                let fences: &[&str] = match &*name {
                    "table" => &[],
                    "td" | "th" | "tr" | "tbody" | "thead" | "tfoot" => &["table"],
                    _ => &["td", "th"],
                };
                close(&mut open, &[&name], fences);
            }
            Markup::Open {
                name,
                attributes,
                written,
            } => {
                let is_empty = EMPTY.contains(&&*name) || written.ends_with("/>");
                // As in `vector<int>` or `a<b and c>d`, which a browser would swallow.
                if !is_empty
                    && !closed.contains(&name)
                    && !OFTEN_UNCLOSED.contains(&&*name)
                    && !written.contains(['"', '\''])
                {
                    add(&mut open, Node::Text(written.to_owned()));
                    continue;
                }
                match &*name {
                    "p" => close(&mut open, &["p"], &["td", "th", "li", "blockquote", "div"]),
                    "li" => close(&mut open, &["li"], &["ul", "ol", "table"]),
                    "dt" | "dd" => close(&mut open, &["dt", "dd"], &["dl", "table"]),
                    "td" | "th" => close(&mut open, &["td", "th"], &["table"]),
                    "tr" => close(&mut open, &["tr"], &["table"]),
                    _ => {}
                }
                let children = Vec::new();
                let element = Element {
                    name,
                    attributes,
                    children,
                };
                is_too_deep |= open.len() > MAX_DEPTH;
                match is_empty || open.len() > MAX_DEPTH {
                    true => add(&mut open, Node::Element(element)),
                    false => open.push(element),
                }
            }
        }
    }
    close_from(&mut open, 1);
    (open.swap_remove(0), is_too_deep)
}

/// A browser takes the `<` of `$1<a_i$` for the start of a tag, and loses the text up to the next `>`.
fn with_comparisons_escaped(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest =
            piece.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || ":-".contains(it));
        let is_tag = rest.starts_with([' ', '\t', '\r', '\n', '/', '>'])
            && rest
                .find(['$', '>', '"', '\''])
                .is_some_and(|at| !rest[at..].starts_with('$'));
        let is_text = piece.starts_with(|it: char| it.is_ascii_alphabetic()) && !is_tag;
        escaped.extend([if is_text { "&lt;" } else { "<" }, piece]);
    }
    escaped
}

fn add(open: &mut [Element], node: Node) {
    if let Some(parent) = open.last_mut() {
        parent.children.push(node);
    }
}

/// Ends the nearest open element of one of these names, unless a fence comes first.
fn close(open: &mut Vec<Element>, names: &[&str], fences: &[&str]) {
    let is_stop = |it: &Element| names.contains(&&*it.name) || fences.contains(&&*it.name);
    let nearest = open.iter().rposition(is_stop);
    if let Some(depth) = nearest.filter(|&at| names.contains(&&*open[at].name)) {
        close_from(open, depth);
    }
}

fn close_from(open: &mut Vec<Element>, depth: usize) {
    while open.len() > depth
        && let Some(element) = open.pop()
    {
        add(open, Node::Element(element));
    }
}

impl Element {
    /// Empty where it has none.
    pub fn attribute(&self, name: &str) -> &str {
        let found = self.attributes.iter().find(|(key, _)| key == name);
        found.map_or("", |(_, value)| value.trim())
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.attribute("class")
            .split_whitespace()
            .any(|it| it == class)
    }

    /// The first element below it that passes the test.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        self.children.iter().find_map(|child| match child {
            Node::Element(child) if test(child) => Some(child),
            Node::Element(child) => child.find(test),
            Node::Text(_) => None,
        })
    }

    /// With its line breaks, and without its tags.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for child in &self.children {
            match child {
                Node::Text(more) => text += more,
                Node::Element(child) => {
                    text += &child.text();
                    let is_line =
                        matches!(&*child.name, "div" | "p" | "li") && !text.ends_with('\n');
                    if is_line || child.name == "br" {
                        text.push('\n');
                    }
                }
            }
        }
        text
    }
}
