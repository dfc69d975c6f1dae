//! Users' files, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A text that errors can point into: a file, or a command-line argument.
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
        })
    }

    pub fn place(self: &Arc<Self>, span: impl Into<Span>) -> Place {
        Place {
            file: Arc::clone(self),
            span: span.into(),
        }
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A range of bytes in a [`SourceFile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self {
            start: narrow(range.start),
            end: narrow(range.end),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub span: Span,
}

impl Place {
    /// From 1.
    pub fn line(&self) -> usize {
        let before = self.file.text.bytes().take(self.span.range().start);
        1 + before.filter(|&it| it == b'\n').count()
    }
}

/// Text embedded in a file, such as a decoded TOML string, which knows where each byte came from.
#[derive(Clone, Debug)]
pub struct Snippet {
    file: Arc<SourceFile>,
    text: Arc<str>,
    /// Pairs of an offset in `text` and its offset in the file, in order and from 0; between two
    /// of them the bytes correspond one to one.
    anchors: Arc<[(usize, usize)]>,
}

impl Snippet {
    pub fn new(file: Arc<SourceFile>, text: &str, anchors: Vec<(usize, usize)>) -> Self {
        Self {
            file,
            text: text.into(),
            anchors: anchors.into(),
        }
    }

    /// Text that is a source of its own, such as an argument or generated code.
    pub fn standalone(name: &str, text: &str) -> Self {
        Self::new(SourceFile::new(name, text), text, vec![(0, 0)])
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// Where a range of [`Self::text`] stands in the file.
    pub fn span(&self, range: Range<usize>) -> Span {
        (self.file_offset(range.start)..self.file_offset(range.end)).into()
    }

    pub fn place(&self, range: Range<usize>) -> Place {
        self.file.place(self.span(range))
    }

    /// A part of the text that still knows its place.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let inner = self
            .anchors
            .iter()
            .filter(|(at, _)| (range.start + 1..=range.end).contains(at))
            .map(|&(at, in_file)| (at - range.start, in_file));
        let anchors = std::iter::once((0, self.file_offset(range.start)))
            .chain(inner)
            .collect();
        Self::new(Arc::clone(&self.file), &self.text[range], anchors)
    }

    /// This text, `glue`, and another text of the same file.
    pub fn followed_by(&self, glue: &str, next: &Self) -> Self {
        let start = self.text.len() + glue.len();
        let within_glue = (self.text.len() + 1..start).map(|at| (at, next.file_offset(0)));
        let moved = next
            .anchors
            .iter()
            .map(|&(at, in_file)| (start + at, in_file));
        let anchors = self.anchors.iter().copied().chain(within_glue).chain(moved);
        Self::new(
            Arc::clone(&self.file),
            &[&self.text, glue, &next.text].concat(),
            anchors.collect(),
        )
    }

    fn file_offset(&self, offset: usize) -> usize {
        let next = self.anchors.partition_point(|&(at, _)| at <= offset);
        let (at, in_file) = self.anchors[next.saturating_sub(1)];
        in_file + (offset - at)
    }
}
