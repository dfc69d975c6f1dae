//! Reads the text of a format into a [`Grammar`].

mod alphabet;
mod block;
mod cursor;
mod expression;
mod field;
mod line;
mod require;
mod sentinel;
mod stops;

use std::ops::Range;

use super::expr::FormatName;
use super::limits::MAX_FORMAT_BYTES;
use super::model::{Cases, CasesEnding, Grammar, ListId};
use crate::diagnostic::{Diagnostic, Result, Snippet};
use cursor::Cursor;
use sentinel::UntilClause;

struct Parser<'a> {
    source: &'a Snippet,
    cursor: Cursor<'a>,
    grammar: Grammar,
    /// The names that expressions may use here.
    scope: Vec<FormatName>,
    open_lists: Vec<ListId>,
    /// Lists and branches that are open.
    nesting: usize,
    /// A list that has read to the end of the file.
    reads_to_eof: Option<Range<usize>>,
}

pub fn parse(source: &Snippet) -> Result<Grammar> {
    if source.text().len() > MAX_FORMAT_BYTES {
        let message = format!("the format is longer than {} KiB", MAX_FORMAT_BYTES >> 10);
        let hint = "describe the input's lines once, with `repeat` and arrays";
        return Err(Diagnostic::error(message).at(source.place(0..0)).hint(hint));
    }
    let parser = Parser {
        source,
        cursor: Cursor::new(source),
        grammar: Grammar {
            source: source.clone(),
            cases: Cases {
                ending: CasesEnding::Single,
                count: Some((1, 1)),
                range: 0..0,
            },
            body: Vec::new(),
            names: Vec::new(),
            fields: Vec::new(),
            lists: Vec::new(),
            shapes: Vec::new(),
            totals: Vec::new(),
            reads_lines: false,
            is_draft: false,
        },
        scope: Vec::new(),
        open_lists: Vec::new(),
        nesting: 0,
        reads_to_eof: None,
    };
    parser.format()
}

impl Parser<'_> {
    fn format(mut self) -> Result<Grammar> {
        self.cursor.skip_line_ends();
        let until = if self.cursor.eat_keyword("cases") {
            self.cases()?
        } else {
            None
        };
        let mut body = self.lines(None)?;
        if !self.cursor.rest().is_empty() {
            return Err(self
                .cursor
                .expected("a field", "this `}` closes nothing; remove it"));
        }
        if self.grammar.fields.is_empty() && self.grammar.cases.range != (0..0) {
            return Err(
                (self.error(&self.grammar.cases.range, "these cases hold nothing"))
                    .hint("describe one case on the lines after this, as in `n: 1..100`"),
            );
        }
        if let Some(until) = until {
            let sentinel = self.sentinel(&until, &mut body, false)?;
            self.grammar.cases.ending = CasesEnding::Sentinel(sentinel);
        }
        let name_and_type = |binding: FormatName| Some((binding.node.name()?.slot, binding.ty));
        for (slot, ty) in self.scope.into_iter().filter_map(name_and_type) {
            self.grammar.names[slot].1 = ty;
        }
        self.grammar.body = body;
        stops::mark(&mut self.grammar)?;
        Ok(self.grammar)
    }

    /// The rest of the `cases` line. A sentinel is given back, to be matched with the first fields.
    fn cases(&mut self) -> Result<Option<UntilClause>> {
        const HINT: &str = "write `cases 1..100`, `cases until eof` or `cases until \"0 0\"`";
        let start = self.cursor.end_of_last - "cases".len();
        let count = match self.cursor.peek_word() {
            Some("until") => None,
            _ => Some(self.case_count(HINT)?),
        };
        let (ending, sentinel) = match self.cursor.eat_keyword("until") {
            false => (CasesEnding::Counted, None),
            true if self.cursor.eat_keyword("eof") => (CasesEnding::Eof, None),
            true => (CasesEnding::Eof, Some(self.written_sentinel(HINT)?)),
        };
        if !self.cursor.at_line_end() {
            return Err(self.cursor.expected("the end of the line", HINT));
        }
        self.grammar.cases = Cases {
            ending,
            count,
            range: self.cursor.since(start),
        };
        Ok(sentinel)
    }

    fn case_count(&mut self, hint: &str) -> Result<(usize, usize)> {
        let bounds = self.bounds(hint)?;
        let count = |bound: &super::expr::FormatExpr| usize::try_from(bound.node.constant()?).ok();
        match (count(&bounds.lo), count(&bounds.hi)) {
            (Some(lo), Some(hi @ 1..)) => Ok((lo, hi)),
            _ => {
                let range = bounds.lo.range.start..bounds.hi.range.end;
                Err(self
                    .error(&range, "this is not a number of cases")
                    .hint(hint))
            }
        }
    }

    fn error(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        self.grammar.error(range, message)
    }
}
