//! A statement between two notations: the readers of TeX and HTML build it, and the writers of
//! Markdown and TeX print it.

use std::mem::take;
use std::rc::Rc;

/// Readers go no deeper, which bounds the stack of the writers too.
pub const MAX_DEPTH: usize = 60;
/// A table's cell covers no more rows or columns than this.
const MAX_CELL_SPAN: usize = 100;
/// A space that is never merged with its neighbours.
pub const HARD_SPACE: char = '\u{a0}';

#[derive(Clone)]
pub enum Block {
    Paragraph(Vec<Span>),
    /// Level 2 is a section, since the title is level 1.
    Heading(usize, Vec<Span>),
    Formula(String),
    Listing {
        language: String,
        code: String,
    },
    /// A numbered list has its first number.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    /// Rows of cells; the first row is the head.
    Table(Vec<Vec<Vec<Span>>>),
    Rule,
    /// Text that was Markdown already.
    Markdown(String),
    /// What stood here and has no Markdown, as a phrase.
    Lost(String),
}

#[derive(Clone)]
pub struct Span {
    pub piece: Piece,
    /// From the outermost.
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    Code(String),
    Formula(String),
    Picture { link: String, description: String },
    Break,
}

#[derive(Clone, PartialEq)]
pub enum Mark {
    Link(Rc<str>),
    Bold,
    Italic,
    Struck,
    Underlined,
    Raised,
    Lowered,
    /// Only while reading: its text becomes [`Piece::Code`].
    Code,
}

pub struct Cell {
    pub blocks: Vec<Block>,
    pub columns: usize,
    pub rows: usize,
}

/// Collects text into paragraphs, and merges its blanks as TeX and browsers do.
#[derive(Default)]
pub struct Flow {
    pub marks: Vec<Mark>,
    blocks: Vec<Block>,
    spans: Vec<Span>,
    /// Noted after the paragraph, so as not to split it.
    lost: Vec<Block>,
}

impl Flow {
    /// An empty flow for an item or a cell, in the same style.
    pub fn inner(&self) -> Self {
        Self {
            marks: self.marks.clone(),
            ..Self::default()
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        let is_same = |old: &Mark| std::mem::discriminant(old) == std::mem::discriminant(&mark);
        if matches!(mark, Mark::Raised | Mark::Lowered) || !self.marks.iter().any(is_same) {
            self.marks.push(mark);
        }
    }

    pub fn is_code(&self) -> bool {
        self.marks.contains(&Mark::Code)
    }

    pub fn text(&mut self, text: &str) {
        let mut last = match self.spans.last().map(|span| &span.piece) {
            Some(Piece::Text(text) | Piece::Code(text)) => text.chars().next_back(),
            Some(Piece::Break) => Some(' '),
            Some(_) => Some('.'),
            None => None,
        };
        let mut merged = String::new();
        for next in text.chars() {
            let is_blank = next.is_ascii_whitespace();
            let next = match last {
                None if next.is_whitespace() => continue,
                Some(' ') if is_blank => continue,
                Some(last) if is_blank || next == HARD_SPACE && !last.is_whitespace() => ' ',
                _ => next,
            };
            merged.push(next);
            last = Some(next);
        }
        if !merged.is_empty() {
            self.push(match self.is_code() {
                true => Piece::Code(merged),
                false => Piece::Text(merged),
            });
        }
    }

    pub fn formula(&mut self, tex: String, is_displayed: bool) {
        match is_displayed {
            _ if tex.is_empty() => {}
            true => self.block(Block::Formula(tex)),
            false => self.push(Piece::Formula(tex)),
        }
    }

    pub fn push(&mut self, piece: Piece) {
        let marks = Vec::from_iter(self.marks.iter().filter(|it| **it != Mark::Code).cloned());
        let last = self.spans.last_mut().filter(|last| last.marks == marks);
        match (last.map(|last| &mut last.piece), piece) {
            (Some(Piece::Text(last)), Piece::Text(more))
            | (Some(Piece::Code(last)), Piece::Code(more)) => *last += &more,
            // Side by side, their dollars would read as those of a displayed formula.
            (Some(Piece::Formula(last)), Piece::Formula(more)) => last.extend(["{}", &more]),
            (_, piece) => self.spans.push(Span { piece, marks }),
        }
    }

    /// Two in a row end the paragraph.
    pub fn line_break(&mut self) {
        self.trim();
        match self.spans.last().map(|span| &span.piece) {
            None | Some(Piece::Break) => self.end_paragraph(),
            _ => self.spans.push(Span::plain(Piece::Break)),
        }
    }

    pub fn end_paragraph(&mut self) {
        self.trim();
        self.spans.pop_if(|last| matches!(last.piece, Piece::Break));
        if !self.spans.is_empty() {
            self.blocks.push(Block::Paragraph(take(&mut self.spans)));
        }
        self.blocks.append(&mut self.lost);
    }

    pub fn block(&mut self, block: Block) {
        self.end_paragraph();
        self.blocks.push(block);
    }

    pub fn lose(&mut self, what: impl Into<String>) {
        self.lost.push(Block::Lost(what.into()));
    }

    pub fn heading(&mut self, level: usize, content: Vec<Block>) {
        self.end_paragraph();
        let mut spans = self.as_spans(content);
        for span in &mut spans {
            span.marks.retain(|mark| *mark != Mark::Bold);
            if let Piece::Break = span.piece {
                span.piece = Piece::Text(" ".to_owned());
            }
        }
        if !spans.is_empty() {
            self.block(Block::Heading(level, spans));
        }
    }

    /// Markdown has no merged cells, so one that covers several rows is repeated in each. In TeX,
    /// the later rows have an empty cell for it: `has_gaps`.
    ///
    /// A table that only lays things out, with one column or with listings or tables in it, leaves
    /// its cells one after another.
    pub fn table(&mut self, rows: Vec<Vec<Cell>>, has_gaps: bool) {
        self.end_paragraph();
        let is_large = |block: &Block| matches!(block, Block::Listing { .. } | Block::Table(_));
        let has_large = (rows.iter().flatten()).any(|cell| cell.blocks.iter().any(is_large));
        if has_large || rows.iter().all(|row| row.len() < 2) {
            let blocks = rows.into_iter().flatten().flat_map(|cell| cell.blocks);
            return self.blocks.extend(blocks);
        }
        // For each column, the cell that reaches down, and for how many more rows.
        let mut above: Vec<(Vec<Span>, usize)> = Vec::new();
        let mut table = Vec::new();
        for row in rows {
            let (mut cells, mut row) = (Vec::new(), row.into_iter().peekable());
            loop {
                if let Some((spans, left @ 1..)) = above.get_mut(cells.len()) {
                    *left -= 1;
                    if !has_gaps || row.next_if(|cell| cell.blocks.is_empty()).is_some() {
                        cells.push(spans.clone());
                        continue;
                    }
                }
                let Some(cell) = row.next() else { break };
                let mut spans = self.as_spans(cell.blocks);
                for _ in 0..cell.columns.clamp(1, MAX_CELL_SPAN) {
                    above.resize(above.len().max(cells.len() + 1), (Vec::new(), 0));
                    above[cells.len()] = (spans.clone(), cell.rows.clamp(1, MAX_CELL_SPAN) - 1);
                    cells.push(take(&mut spans));
                }
            }
            table.push(cells);
        }
        self.blocks.push(Block::Table(table));
        self.end_paragraph();
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.end_paragraph();
        self.blocks
    }

    /// Blocks as lines, for a place that takes only those.
    fn as_spans(&mut self, blocks: Vec<Block>) -> Vec<Span> {
        let mut lines: Vec<Vec<Span>> = Vec::new();
        let text = |text| vec![Span::plain(Piece::Text(text))];
        for block in blocks {
            match block {
                Block::Paragraph(spans) | Block::Heading(_, spans) => lines.push(spans),
                Block::Formula(tex) => lines.push(vec![Span::plain(Piece::Formula(tex))]),
                Block::Listing { code, .. } | Block::Markdown(code) => lines.extend(
                    (code.lines().filter(|line| !line.is_empty()))
                        .map(|line| vec![Span::plain(Piece::Code(line.to_owned()))]),
                ),
                Block::List(first, items) => {
                    for (item, index) in items.into_iter().zip(0..) {
                        let label = first.map_or("• ".to_owned(), |n| format!("{}. ", n + index));
                        lines.push([text(label), self.as_spans(item)].concat());
                    }
                }
                Block::Quote(blocks) => lines.push(self.as_spans(blocks)),
                Block::Table(rows) => {
                    let between = Span::plain(Piece::Text(" | ".to_owned()));
                    lines.extend(rows.iter().map(|row| row.join(&between)));
                }
                Block::Rule => {}
                Block::Lost(what) => self.lose(what),
            }
        }
        lines.join(&Span::plain(Piece::Break))
    }

    fn trim(&mut self) {
        while let Some(Piece::Text(text) | Piece::Code(text)) =
            self.spans.last_mut().map(|span| &mut span.piece)
        {
            text.truncate(text.trim_end().len());
            if !text.is_empty() {
                break;
            }
            self.spans.pop();
        }
    }
}

impl Span {
    fn plain(piece: Piece) -> Self {
        let marks = Vec::new();
        Self { piece, marks }
    }
}

/// The runs of spans that share their mark at this depth.
pub fn runs(spans: &[Span], depth: usize) -> impl Iterator<Item = (Option<&Mark>, &[Span])> {
    let runs = spans.chunk_by(move |a, b| a.marks.get(depth) == b.marks.get(depth));
    runs.map(move |run| (run[0].marks.get(depth), run))
}
