//! The [`ValueSource`] that takes values from an input's text, and checks its layout.

use std::ops::Range;

use super::text::{Text, is_space};
use crate::input::Layout;
use crate::input::expr::Env;
use crate::input::model::{FieldId, Grammar, Item, Lead, Length, ListId, Sentinel, Until};
use crate::input::walk::{Cause, ValueSource, Walk, WalkResult, fail};
use crate::input::write::LineState;
use crate::interval::Interval;
use crate::lang::Value;

const LAYOUT_HINT: &str = "the strict layout has one blank between tokens, \
    none at the ends of a line, and a line end after each line";

#[derive(Clone)]
pub struct Scanner<'a> {
    pub grammar: &'a Grammar,
    pub text: Text<'a>,
    pub is_strict: bool,
    line: LineState,
    /// Whether the last thing read was punctuation, after which a number may be padded with zeros.
    pub after_punctuation: bool,
    /// Off for a draft, and while looking for a sentinel, which need not be within the bounds.
    pub checks_bounds: bool,
    /// The number of the case being read, where there are several.
    pub case: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(grammar: &'a Grammar, text: Text<'a>, layout: Layout) -> Self {
        Self {
            grammar,
            text,
            is_strict: layout == Layout::Strict,
            line: LineState::NotBegun,
            after_punctuation: false,
            checks_bounds: true,
            case: None,
        }
    }

    /// An error at a place in the data, against a part of the format.
    pub fn refuse_at<T>(
        &self,
        at: Range<usize>,
        message: String,
        asked: &Range<usize>,
    ) -> WalkResult<T> {
        let message = match self.case {
            Some(case) => format!("in case {case}, {message}"),
            None => message,
        };
        fail(asked, Cause::Explained(self.text.error(at, message)))
    }

    pub fn refuse<T>(&self, message: String, asked: &Range<usize>) -> WalkResult<T> {
        self.refuse_at(self.text.last.clone(), message, asked)
    }

    pub fn unexpected<T>(&self, wanted: &str, asked: &Range<usize>) -> WalkResult<T> {
        let (at, found) = self.text.upcoming();
        self.refuse_at(at, format!("expected {wanted}, found {found}"), asked)
    }

    fn misplaced<T>(&self, wanted: &str) -> WalkResult<T> {
        let (at, found) = self.text.upcoming();
        let error = self
            .text
            .error(at, format!("expected {wanted}, found {found}"));
        fail(&(0..0), Cause::Explained(error.hint(LAYOUT_HINT)))
    }

    /// Goes to where the next token begins.
    pub fn begin_token(&mut self) -> WalkResult {
        if !self.is_strict {
            self.text.skip_space();
        } else if self.line == LineState::AfterToken
            && !self.text.eat(b" ")
            && !self.text.rest().is_empty()
        {
            return self.misplaced("one blank");
        } else if self.text.peek().is_some_and(is_space) {
            return self.misplaced("a token");
        }
        self.line = LineState::AfterToken;
        Ok(())
    }

    /// The line of a `text` field, or none at the end of the input.
    pub fn text_line(&mut self, lead: Lead) -> WalkResult<Option<&'a [u8]>> {
        match lead {
            Lead::Nothing => self.start_line()?,
            Lead::Blank
                if !self.text.at_line_end() && !self.text.eat(b" ") && !self.text.eat(b"\r") =>
            {
                return self.misplaced("one blank");
            }
            _ => {}
        }
        if lead == Lead::Nothing && self.text.rest().is_empty() {
            return Ok(None);
        }
        let line = self.text.rest_of_line();
        self.line = LineState::Open;
        if !self.is_strict {
            self.finish_line()?;
        }
        Ok(Some(line))
    }

    fn start_line(&mut self) -> WalkResult {
        if self.text.at_line_start() {
            Ok(())
        } else {
            self.finish_line()
        }
    }

    /// Takes the rest of a line, which must be blank.
    fn finish_line(&mut self) -> WalkResult {
        self.text.skip_blanks();
        match self.text.eat(b"\n") || self.text.rest().is_empty() {
            true => Ok(()),
            false => self.unexpected("the end of the line", &(0..0)),
        }
    }

    fn end_line(&mut self, may_be_empty: bool) -> WalkResult {
        let was_begun =
            std::mem::replace(&mut self.line, LineState::NotBegun) != LineState::NotBegun;
        self.after_punctuation = false;
        match self.is_strict {
            true if was_begun && !self.text.eat(b"\n") => self.misplaced("the end of the line"),
            false if may_be_empty && self.grammar.reads_lines => self.finish_line(),
            _ => Ok(()),
        }
    }

    fn punctuation(&mut self, sign: &str, asked: &Range<usize>) -> WalkResult {
        let found = match self.is_strict {
            true => self.text.eat(sign.as_bytes()),
            false => sign.split_whitespace().all(|part| {
                self.text.skip_space();
                self.text.eat(part.as_bytes())
            }),
        };
        (self.line, self.after_punctuation) = (LineState::Open, true);
        if found {
            Ok(())
        } else {
            self.unexpected(&format!("`{sign}`"), asked)
        }
    }

    pub fn case_count(&mut self) -> WalkResult<usize> {
        let cases = &self.grammar.cases;
        let (least, most) = cases.count.unwrap_or((0, usize::MAX));
        let label = || "the number of cases".to_owned();
        let count = self.int(
            None,
            Interval::new(least as i128, most as i128),
            &label,
            &cases.range,
        )?;
        self.end_line(false)?;
        Ok(count as usize)
    }

    /// Whether the input ends where these items would begin.
    pub fn at_eof(&mut self, items: &[Item]) -> WalkResult<bool> {
        if self.is_strict {
            return Ok(self.text.rest().is_empty()
                || (self.line != LineState::NotBegun && self.text.rest() == b"\n"));
        }
        match self.grammar.begins_with_whole_line(items) {
            true => self.start_line()?,
            false => self.text.skip_space(),
        }
        Ok(self.text.rest().is_empty())
    }

    pub fn finish(&mut self) -> WalkResult {
        if !self.is_strict {
            self.text.skip_space();
        }
        match self.text.peek() {
            None => Ok(()),
            Some(byte) if is_space(byte) => self.misplaced("the end of the input"),
            Some(_) => self.unexpected("the end of the input", &self.grammar.cases.range),
        }
    }

    fn at_eol(&mut self) -> bool {
        if !self.is_strict {
            self.text.skip_blanks();
        }
        self.text.at_line_end()
    }
}

impl ValueSource for Scanner<'_> {
    const GENERATES: bool = false;

    fn field(&mut self, id: FieldId, range: Interval, env: &Env) -> WalkResult<Value> {
        let value = self.value(id, range, env);
        self.after_punctuation = false;
        value
    }

    fn open_length(&mut self, _: ListId, _: Interval, _: &Env) -> WalkResult<Option<usize>> {
        Ok(None)
    }

    fn ends_list(
        walk: &mut Walk<Self>,
        id: ListId,
        rounds: usize,
        range: Interval,
    ) -> WalkResult<bool> {
        let list = &walk.grammar.lists[id];
        let Length::Open { until, .. } = &list.length else {
            return Ok(true);
        };
        let ends = match until {
            Until::Eol if rounds == 0 && list.has_first_item() => false,
            Until::Eol => walk.source.at_eol(),
            _ if walk.source.at_eof(&list.body)? => true,
            Until::Eof => false,
            Until::Sentinel(sentinel) => takes_sentinel(walk, sentinel, &list.body),
        };
        let range = if walk.source.checks_bounds {
            range
        } else {
            Interval::NATURAL
        };
        match (ends, rounds as i128) {
            (true, rounds) if rounds < range.lo => walk.source.refuse(
                format!("expected at least {} items, found {rounds}", range.lo),
                &list.range,
            ),
            (false, rounds) if rounds == range.hi => {
                walk.source.text.skip_space();
                walk.source
                    .unexpected(&format!("at most {rounds} items"), &list.range)
            }
            (true, _) if list.has_own_lines() => walk.source.end_line(false).map(|()| true),
            _ => Ok(ends),
        }
    }

    fn checks_conditions(&self) -> bool {
        self.checks_bounds
    }

    fn layout(&mut self, item: &Item) -> WalkResult {
        match item {
            Item::Punctuation(sign, range) => self.punctuation(sign, range),
            &Item::LineEnd { may_be_empty } => self.end_line(may_be_empty),
            _ => {
                self.line = LineState::Open;
                if self.grammar.reads_lines {
                    self.start_line()
                } else {
                    Ok(())
                }
            }
        }
    }
}

/// Takes the sentinel if it comes next, and otherwise nothing.
pub fn takes_sentinel(walk: &mut Walk<Scanner>, sentinel: &Sentinel, body: &[Item]) -> bool {
    let before = (walk.source.clone(), walk.weight);
    walk.source.checks_bounds = false;
    let mut head = body[..sentinel.head]
        .iter()
        .filter(|item| !item.is_condition());
    let found = head.all(|item| walk.items(std::slice::from_ref(item)).is_ok())
        && walk.holds(&sentinel.condition).unwrap_or(false);
    walk.source.checks_bounds = before.0.checks_bounds;
    if !found {
        (walk.source, walk.weight) = before;
    }
    found
}
