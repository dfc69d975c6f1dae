//! Documents for the `pretty` crate, which breaks and indents lines.
//!
//! A document carries the helpers and imports that it needs as annotations, so a program gets
//! exactly those of the documents that end up in it.

use std::collections::BTreeSet;
use std::convert::Infallible;

use pretty::{RcDoc, Render, RenderAnnotated};

const WIDTH: usize = 100;
const INDENT: usize = 4;

/// Anything wider is unlikely to fit on a line of its own, so it breaks where it stands.
const MAX_MOVED_WIDTH: usize = WIDTH - 28;

/// Concatenates anything that converts to a [`Doc`].
macro_rules! docs {
    ($first:expr $(, $part:expr)* $(,)?) => {
        Into::<$crate::emit::doc::Doc>::into($first)$(.append($part))*
    };
}
pub(super) use docs;

#[derive(Clone)]
pub enum Annotation {
    Helper(String),
    /// A C++ header, or a path under Rust's `std`.
    Import(&'static str),
    /// Rust's `as usize` or `as i64`, which the choice of integer types minimises.
    IntegerCast,
}

#[derive(Clone)]
pub struct Doc {
    layout: RcDoc<'static, Annotation>,
    /// In bytes, if no line is broken.
    pub width: usize,
}

impl Default for Doc {
    fn default() -> Self {
        Self::new(RcDoc::nil(), 0)
    }
}

impl From<String> for Doc {
    fn from(text: String) -> Self {
        let width = text.len();
        Self::new(RcDoc::text(text), width)
    }
}

impl From<&str> for Doc {
    fn from(text: &str) -> Self {
        Self::new(RcDoc::as_string(text), text.len())
    }
}

impl<T: Into<Doc>> From<Option<T>> for Doc {
    fn from(part: Option<T>) -> Self {
        part.map(T::into).unwrap_or_default()
    }
}

impl Doc {
    fn new(layout: RcDoc<'static, Annotation>, width: usize) -> Self {
        Self { layout, width }
    }

    /// A space, or a line break if its group does not fit on the line.
    pub fn line() -> Self {
        Self::new(RcDoc::line(), 1)
    }

    /// The same with nothing in place of the space.
    pub fn tight_line() -> Self {
        Self::new(RcDoc::line_(), 0)
    }

    pub fn newline() -> Self {
        Self::new(RcDoc::hardline(), 1)
    }

    /// The name to write for a helper, which for `Type/member` is the member's.
    pub fn helper(name: &str) -> Self {
        Self::from(name.rsplit('/').next()).needing([name])
    }

    pub fn append(self, next: impl Into<Self>) -> Self {
        let next = next.into();
        Self::new(self.layout.append(next.layout), self.width + next.width)
    }

    /// Builds a balanced tree, since dropping a long chain would overflow the stack.
    pub fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().collect();
        if parts.len() <= 8 {
            return parts.into_iter().fold(Self::default(), Self::append);
        }
        let back = parts.split_off(parts.len() / 2);
        Self::concat(parts).append(Self::concat(back))
    }

    pub fn join<T: Into<Self>>(parts: impl IntoIterator<Item = T>, separator: Self) -> Self {
        let part = |(at, part)| docs![(at > 0).then(|| separator.clone()), part];
        Self::concat(parts.into_iter().enumerate().map(part))
    }

    /// With commas between them, and as many on each line as fit.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        let item = |(at, item): (usize, T)| match at {
            0 => item.into(),
            _ => docs![",", item.into().wrapped(Self::line())],
        };
        Self::concat(items.into_iter().enumerate().map(item))
    }

    pub fn group(self) -> Self {
        Self::new(self.layout.group(), self.width)
    }

    pub fn indented(self) -> Self {
        Self::new(self.layout.nest(INDENT as isize), self.width)
    }

    /// Appears only if its group is broken.
    pub fn if_broken(self) -> Self {
        Self::new(self.layout.flat_alt(RcDoc::nil()), 0)
    }

    /// Follows `gap`, which breaks unless all of this fits on the line.
    pub fn wrapped(self, gap: Self) -> Self {
        gap.append(self).indented().group()
    }

    /// Whether a line of its own is likely to hold all of it.
    pub fn is_movable(&self) -> bool {
        self.width <= MAX_MOVED_WIDTH
    }

    pub fn annotated(self, annotation: Annotation) -> Self {
        Self::new(self.layout.annotate(annotation), self.width)
    }

    pub fn needing(self, helpers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let annotations = helpers.into_iter().map(|it| Annotation::Helper(it.into()));
        annotations.fold(self, Self::annotated)
    }

    pub fn importing(self, import: &'static str) -> Self {
        self.annotated(Annotation::Import(import))
    }

    /// The text, for a template that will indent it `depth` times.
    pub fn render(&self, depth: usize, found: &mut Annotations) -> String {
        let text = String::new();
        let mut sink = DocSink { text, found };
        let Ok(()) = self.layout.render_raw(WIDTH - depth * INDENT, &mut sink);
        sink.text
    }
}

/// Those of the documents that have been rendered.
#[derive(Default)]
pub struct Annotations {
    pub helpers: BTreeSet<String>,
    pub imports: BTreeSet<&'static str>,
    pub integer_casts: usize,
}

struct DocSink<'a> {
    text: String,
    found: &'a mut Annotations,
}

impl Render for DocSink<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<usize, Infallible> {
        self.text.push_str(text);
        Ok(text.len())
    }

    fn fail_doc(&self) -> Infallible {
        unreachable!("no document is built with `fail` or `union`")
    }
}

impl RenderAnnotated<'_, Annotation> for DocSink<'_> {
    fn push_annotation(&mut self, annotation: &Annotation) -> Result<(), Infallible> {
        match annotation {
            Annotation::Helper(name) => _ = self.found.helpers.insert(name.clone()),
            Annotation::Import(name) => _ = self.found.imports.insert(name),
            Annotation::IntegerCast => self.found.integer_casts += 1,
        }
        Ok(())
    }

    fn pop_annotation(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

pub enum StmtDoc {
    /// Dropped at either end of a block, and after another.
    Blank,
    /// A statement with no block in it, less its semicolon.
    Simple(Doc),
    /// Any other statement, a comment or an attribute.
    Complete(Doc),
}

pub type BlockDoc = Vec<StmtDoc>;

pub fn simple(statement: impl Into<Doc>) -> StmtDoc {
    StmtDoc::Simple(statement.into())
}

/// Each statement on a line of its own.
pub fn stacked(block: BlockDoc) -> Doc {
    let mut lines = Vec::new();
    let mut follows_blank = false;
    for statement in block {
        let line = match statement {
            StmtDoc::Blank => {
                follows_blank = true;
                continue;
            }
            StmtDoc::Simple(line) => line.append(";"),
            StmtDoc::Complete(line) => line,
        };
        let gap = if std::mem::take(&mut follows_blank) {
            // `pretty` would indent the empty line.
            let both = RcDoc::hardline().append(RcDoc::hardline());
            Doc::new(both.nest(-isize::MAX), 2)
        } else {
            Doc::newline()
        };
        lines.push(docs![(!lines.is_empty()).then_some(gap), line]);
    }
    Doc::concat(lines)
}

/// `head {`, the body, `}`.
pub fn braced(head: Doc, body: BlockDoc) -> Doc {
    let body = stacked(body);
    let body = docs![(body.width > 0).then(Doc::newline), body];
    docs![head, " {", body.indented(), Doc::newline(), "}"]
}

/// `if a { … } else if b { … } else { … }`, from each `if` with its condition and its body.
pub fn if_chain(branches: Vec<(Doc, BlockDoc)>, otherwise: BlockDoc) -> StmtDoc {
    let has_else = !is_blank(&otherwise);
    let branches = branches.into_iter();
    let branches = branches.map(|(head, body)| braced(head.indented(), body));
    let otherwise = has_else.then(|| braced(" else".into(), otherwise));
    StmtDoc::Complete(docs![Doc::join(branches, " else ".into()), otherwise])
}

pub fn is_blank(block: &[StmtDoc]) -> bool {
    block.iter().all(|line| matches!(line, StmtDoc::Blank))
}
