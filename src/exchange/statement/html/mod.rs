//! Reads the HTML of FPS and Hydro statements. Tags that it does not know leave their text.

mod tree;

use std::mem::replace;

use super::document::{Block, Cell, Flow, HARD_SPACE, Mark, Piece};
use super::formula::{self, on_one_line};
use super::to_markdown;
use tree::{Element, Node};

pub fn to_markdown(html: &str) -> String {
    let mut blocks = Vec::new();
    // HUSTOJ lets a statement hold Markdown between these marks.
    for (index, part) in html.split("[md]").enumerate() {
        let (ready, html) = match index {
            0 => ("", part),
            _ => part.split_once("[/md]").unwrap_or((part, "")),
        };
        blocks.push(Block::Markdown(ready.to_owned()));
        blocks.extend(document(html, true));
    }
    to_markdown::print(&blocks)
}

/// `has_dollars` says whether formulas may stand in the text, as on a page with MathJax.
pub(super) fn document(html: &str, has_dollars: bool) -> Vec<Block> {
    let (root, is_too_deep) = tree::parse(html);
    let mut reader = Reader {
        flow: Flow::default(),
        has_dollars,
        keeps_lines: false,
    };
    reader.children(&root);
    if is_too_deep {
        reader
            .flow
            .lose("the layout of HTML that is nested too deeply");
    }
    reader.flow.finish()
}

/// The text alone, with its entities read.
pub fn plain(html: &str) -> String {
    let text = tree::parse(html).0.text().replace(HARD_SPACE, " ");
    text.trim_end_matches('\n').to_owned()
}

/// For a title, in which a `<` opens no tag.
pub fn decode_entities(text: &str) -> String {
    plain(&text.replace('<', "&lt;"))
}

struct Reader {
    flow: Flow,
    has_dollars: bool,
    keeps_lines: bool,
}

impl Reader {
    fn children(&mut self, element: &Element) {
        for child in &element.children {
            match child {
                Node::Text(text) => self.text(text),
                Node::Element(child) => self.styled(child, Self::element),
            }
        }
    }

    fn styled(&mut self, element: &Element, read: impl FnOnce(&mut Self, &Element)) {
        let style = element.attribute("style").replace(' ', "").to_lowercase();
        if !style.contains("display:none") {
            let depth = self.flow.marks.len();
            marks(element, &style).for_each(|mark| self.flow.mark(mark));
            read(self, element);
            self.flow.marks.truncate(depth);
        }
    }

    fn blocks(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        let inner = self.flow.inner();
        let outer = replace(&mut self.flow, inner);
        read(self);
        replace(&mut self.flow, outer).finish()
    }

    fn text(&mut self, text: &str) {
        let has_dollars = self.has_dollars && !self.flow.is_code();
        let mut done = 0;
        for found in if has_dollars {
            formula::find(text)
        } else {
            Vec::new()
        } {
            self.words(&text[done..found.range.start]);
            self.flow
                .formula(on_one_line(found.tex), found.is_displayed);
            done = found.range.end;
        }
        self.words(&text[done..]);
    }

    fn words(&mut self, text: &str) {
        // A run of blanks in code is meant, though a browser would merge it.
        let is_exact = self.keeps_lines || self.flow.is_code();
        for (index, line) in text.split('\n').enumerate() {
            match index {
                0 => {}
                _ if self.keeps_lines => self.flow.line_break(),
                _ => self.flow.text(" "),
            }
            match is_exact {
                true => self.flow.text(&line.replace("  ", " \u{a0}")),
                false => self.flow.text(line),
            }
        }
    }

    fn element(&mut self, element: &Element) {
        if let Some((tex, is_displayed)) = typeset_formula(element) {
            return self.flow.formula(on_one_line(&tex), is_displayed);
        }
        let is_drawn_formula = |it: &str| it.starts_with("MathJax");
        match &*element.name {
            // Its source follows in a script.
            _ if element.attribute("class").split(' ').any(is_drawn_formula) => {}
            _ if element.has_class("md") => self.flow.block(Block::Markdown(element.text())),
            "script" | "style" | "head" | "title" | "template" | "button" | "xml" => {}
            "br" => self.flow.line_break(),
            "hr" => self.flow.block(Block::Rule),
            "img" => match element.attribute("src") {
                "" => self.flow.lose("a picture with no address"),
                link => self.flow.push(Piece::Picture {
                    link: link.to_owned(),
                    description: element.attribute("alt").to_owned(),
                }),
            },
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                let title = self.blocks(|it| it.children(element));
                self.flow
                    .heading(name[1..].parse().unwrap_or(2).max(2), title);
            }
            "blockquote" => {
                let blocks = self.blocks(|it| it.children(element));
                self.flow.block(Block::Quote(blocks));
            }
            "pre" | "xmp" => self.preformatted(element),
            "ul" | "ol" => self.list(element),
            "table" => {
                let mut rows = Vec::new();
                self.flow.end_paragraph();
                self.rows(element, &mut rows);
                rows.retain(|row| !row.is_empty());
                self.flow.table(rows, false);
            }
            "p" | "div" | "center" | "li" | "dt" | "dd" | "tr" | "td" | "caption" | "figure"
            | "figcaption" | "section" | "article" | "details" | "summary" | "address" => {
                self.flow.end_paragraph();
                self.children(element);
                self.flow.end_paragraph();
            }
            name @ ("svg" | "canvas" | "iframe" | "video" | "audio" | "object" | "embed"
            | "input" | "select" | "v:imagedata") => {
                let link = [element.attribute("src"), element.attribute("data")].concat();
                let link = if link.is_empty() {
                    link
                } else {
                    format!(" that shows {link:.200}")
                };
                self.flow.lose(format!("the HTML element <{name}>{link}"));
            }
            "math" => {
                self.flow
                    .lose("a formula in MathML, of which only the characters are kept");
                self.children(element);
            }
            _ => self.children(element),
        }
    }

    /// A listing would flatten `10<sup>9</sup>` to `109`, so such text becomes lines of a quotation.
    fn preformatted(&mut self, element: &Element) {
        let is_typeset =
            |it: &Element| matches!(&*it.name, "sup" | "sub" | "img" | "math" | "table" | "a");
        if element.find(&is_typeset).is_some() {
            let outer = replace(&mut self.keeps_lines, true);
            let blocks = self.blocks(|it| it.children(element));
            self.keeps_lines = outer;
            return self.flow.block(Block::Quote(blocks));
        }
        let class = element
            .find(&|it| it.name == "code")
            .unwrap_or(element)
            .attribute("class");
        let language = class.split(' ').find_map(|it| it.strip_prefix("language-"));
        let code = element.text().replace(HARD_SPACE, " ").replace('\r', "");
        if !code.trim().is_empty() {
            self.flow.block(Block::Listing {
                language: language.unwrap_or_default().replace(['`', '\n'], ""),
                code: code.trim_end().to_owned(),
            });
        }
    }

    fn list(&mut self, list: &Element) {
        let mut items: Vec<Vec<Block>> = Vec::new();
        for child in &list.children {
            let blocks = self.blocks(|it| match child {
                Node::Text(text) => it.text(text),
                Node::Element(child) => it.styled(child, Self::element),
            });
            match items.last_mut() {
                // Editors put an inner list beside the item that it belongs to.
                Some(last) if !matches!(child, Node::Element(it) if it.name == "li") => {
                    last.extend(blocks)
                }
                None if blocks.is_empty() => {}
                _ => items.push(blocks),
            }
        }
        let first = list.attribute("start").parse::<u32>().map_or(1, u64::from);
        self.flow
            .block(Block::List((list.name == "ol").then_some(first), items));
    }

    /// What stands in a table outside any cell, such as its caption, goes before it.
    fn rows(&mut self, element: &Element, rows: &mut Vec<Vec<Cell>>) {
        for child in &element.children {
            match child {
                Node::Text(text) => self.text(text),
                Node::Element(cell) if matches!(&*cell.name, "td" | "th") => {
                    let cell = Cell {
                        blocks: self.blocks(|it| it.styled(cell, Self::children)),
                        columns: cell.attribute("colspan").parse().unwrap_or(1),
                        rows: cell.attribute("rowspan").parse().unwrap_or(1),
                    };
                    match rows.last_mut() {
                        Some(row) => row.push(cell),
                        None => rows.push(vec![cell]),
                    }
                }
                Node::Element(part)
                    if part.name != "table"
                        && part.find(&|it| matches!(&*it.name, "td" | "th")).is_some() =>
                {
                    rows.extend((part.name == "tr").then(Vec::new));
                    self.styled(part, |it, part| it.rows(part, rows));
                }
                Node::Element(other) => self.styled(other, Self::element),
            }
        }
    }
}

/// `style` is that attribute, in lower case and without blanks.
fn marks<'a>(element: &'a Element, style: &'a str) -> impl Iterator<Item = Mark> {
    let of_name = match &*element.name {
        "b" | "strong" => Some(Mark::Bold),
        "i" | "em" | "var" | "cite" => Some(Mark::Italic),
        "code" | "tt" | "kbd" | "samp" => Some(Mark::Code),
        "s" | "del" | "strike" => Some(Mark::Struck),
        "u" | "ins" => Some(Mark::Underlined),
        "sup" => Some(Mark::Raised),
        "sub" => Some(Mark::Lowered),
        "a" => Some(element.attribute("href"))
            .filter(|link| {
                !link.is_empty() && !link.starts_with('#') && !link.starts_with("javascript:")
            })
            .map(|link| Mark::Link(link.into())),
        _ => None,
    };
    // The classes are those of Codeforces.
    let styles = [
        ("font-weight:bold", "tex-font-style-bf", Mark::Bold),
        ("font-style:italic", "tex-font-style-it", Mark::Italic),
        ("font-family:monospace", "tex-font-style-tt", Mark::Code),
        ("line-through", "tex-font-style-striked", Mark::Struck),
        ("vertical-align:super", "upper-index", Mark::Raised),
        ("vertical-align:sub", "lower-index", Mark::Lowered),
    ];
    let named = of_name.clone();
    let of_style = styles.into_iter().filter(move |(rule, class, mark)| {
        (style.contains(rule) || element.has_class(class)) && Some(mark) != named.as_ref()
    });
    of_name.into_iter().chain(of_style.map(|(_, _, mark)| mark))
}

/// The source of a formula that KaTeX, MathJax or a Markdown library has marked up, and whether it
/// is displayed.
fn typeset_formula(element: &Element) -> Option<(String, bool)> {
    let kind = element.attribute("type");
    if element.name == "script" && kind.starts_with("math/tex") {
        return Some((
            element.text().replace("&lt;", "<"),
            kind.contains("display"),
        ));
    }
    if element.has_class("math-inline") || element.has_class("math-display") {
        return Some((element.text(), element.has_class("math-display")));
    }
    let is_displayed =
        element.has_class("katex-display") || element.attribute("display") == "block";
    let is_formula =
        element.name == "math" || element.has_class("katex") || element.has_class("katex-display");
    let is_source = |it: &Element| it.attribute("encoding") == "application/x-tex";
    Some((
        is_formula.then(|| element.find(&is_source))??.text(),
        is_displayed,
    ))
}
