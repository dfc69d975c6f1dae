//! Reads an input line by line against a shape, and records what each position held.

use std::collections::BTreeMap;

use super::column::{Column, integer};
use super::edges::{self, Edges};
use super::shape::{
    CaseFraming, FieldPosition, InferredLength, InputLayout, LayoutItem, LineLayout,
};

/// More kinds of row than this are data, not commands.
const MAX_TAGS: usize = 6;
const MAX_TAGGED_FIELDS: usize = 6;

/// What the inputs have held, for each item of a shape.
#[derive(Clone, Debug)]
pub struct Seen {
    pub items: Vec<SeenLine>,
    pub most_cases: usize,
}

#[derive(Clone, Debug, Default)]
pub struct SeenLine {
    pub scalars: Vec<Column>,
    /// The list's elements, the lines of text, or the tags.
    pub rest: Column,
    pub longest_list: usize,
    pub branches: BTreeMap<String, Vec<Column>>,
    /// The graphs that its rows could be the edges of.
    graphs: Option<Vec<Edges>>,
}

impl SeenLine {
    /// `item` is what this has been seen of. Rows as many as the vertices are more often points.
    pub fn edges(&self, item: LayoutItem) -> Option<Edges> {
        let rows = item
            .rows()
            .filter(|_| self.scalars.first().is_some_and(|it| it.tokens > 0))?;
        let graphs = self.graphs.iter().flatten();
        let likely = graphs.filter(|it| it.are_tree || it.order != rows.field);
        likely.min_by_key(|it| !it.are_tree).copied()
    }
}

impl Seen {
    pub fn new(shape: &InputLayout) -> Self {
        let unseen = |item: &LayoutItem| SeenLine {
            scalars: vec![Column::default(); item.line().scalars()],
            ..SeenLine::default()
        };
        Self {
            items: shape.items.iter().map(unseen).collect(),
            most_cases: 0,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.items.iter().flat_map(|line| {
            let branches = line.branches.values().flatten();
            line.scalars.iter().chain([&line.rest]).chain(branches)
        })
    }
}

pub struct Matcher<'a> {
    shape: &'a InputLayout,
    seen: &'a mut Seen,
    rest: &'a str,
    /// The integers that the current case has read outside repeats, and in the current row.
    integers: Vec<(FieldPosition, i64)>,
}

impl<'a> Matcher<'a> {
    pub fn new(shape: &'a InputLayout, seen: &'a mut Seen, input: &'a str) -> Self {
        Self {
            shape,
            seen,
            rest: input.trim_ascii(),
            integers: Vec::new(),
        }
    }

    /// The number of cases, if the whole input has this shape.
    pub fn whole_file(mut self) -> Option<usize> {
        let stated = self.stated_count()?;
        let mut cases = 0;
        while stated.map_or_else(|| !self.is_at_last_line(), |stated| cases < stated) {
            self.case()?;
            cases += 1;
        }
        if matches!(self.shape.cases, CaseFraming::Until(_)) {
            self.next_line();
        }
        self.seen.most_cases = self.seen.most_cases.max(cases);
        (self.rest.is_empty() && cases > 0).then_some(cases)
    }

    /// Reads one case, which the shape may describe only the start of. Gives the text that is left
    /// and the integers read.
    pub fn first_case(mut self) -> Option<(&'a str, Vec<(FieldPosition, i64)>)> {
        self.stated_count()?;
        if !self.shape.items.is_empty() {
            self.case()?;
        }
        Some((self.rest, self.integers))
    }

    fn stated_count(&mut self) -> Option<Option<usize>> {
        Some(match self.shape.cases {
            CaseFraming::Single => Some(1),
            CaseFraming::Counted => Some(usize::try_from(integer(self.next_line()?)?).ok()?),
            CaseFraming::UntilEof | CaseFraming::Until(_) => None,
        })
    }

    fn is_at_last_line(&self) -> bool {
        let CaseFraming::Until(ending) = &self.shape.cases else {
            return self.rest.is_empty();
        };
        let tokens = self.rest.split_ascii_whitespace();
        self.rest.is_empty() || tokens.take(ending.len()).eq(ending)
    }

    fn case(&mut self) -> Option<()> {
        let before = self.rest.len();
        self.integers.clear();
        for (index, &item) in self.shape.items.iter().enumerate() {
            match item {
                LayoutItem::Once(line) => self.line(index, line)?,
                LayoutItem::Repeat(rows, line) => self.rows(index, self.value(rows)?, line)?,
            }
        }
        (self.rest.len() < before).then_some(())
    }

    fn rows(&mut self, item: usize, count: usize, line: LineLayout) -> Option<()> {
        if count > self.rest.len() {
            return None;
        }
        let (outer, mut pairs) = (self.integers.len(), Vec::new());
        for _ in 0..count {
            self.line(item, line)?;
            if let [(_, u), (FieldPosition { column: 1, .. }, v), ..] = self.integers[outer..] {
                pairs.push([u, v]);
            }
            self.integers.truncate(outer);
        }
        let graphs = &mut self.seen.items[item].graphs;
        *graphs = Some(match pairs.len() == count && line.list().is_none() {
            true => edges::narrowed(graphs.take(), &pairs, &self.integers),
            false => Vec::new(),
        });
        Some(())
    }

    fn line(&mut self, item: usize, line: LineLayout) -> Option<()> {
        match line {
            LineLayout::Fields { scalars, list } => self.fields(item, scalars, list),
            LineLayout::Tagged => self.tagged(item),
            LineLayout::OpenList => {
                let tokens = self.next_line()?.split_ascii_whitespace();
                self.list(item, tokens);
                Some(())
            }
            LineLayout::Text => {
                let text = self.next_line()?;
                let seen = &mut self.seen.items[item].rest;
                seen.add(text, &[]);
                seen.numeric += text.split_ascii_whitespace().filter_map(integer).count();
                text.contains(char::is_alphabetic).then_some(())
            }
        }
    }

    fn fields(&mut self, item: usize, scalars: usize, list: Option<InferredLength>) -> Option<()> {
        if scalars == 0 && self.value(list?)? == 0 {
            // An empty list's line is blank, or missing.
            return Some(());
        }
        let mut tokens = self.next_line()?.split_ascii_whitespace();
        for column in 0..scalars {
            let token = tokens.next()?;
            self.seen.items[item].scalars[column].add(token, &self.integers);
            let read = integer(token).map(|value| (FieldPosition { item, column }, value));
            self.integers.extend(read);
        }
        let wanted = list.map_or(Some(0), |length| self.value(length))?;
        (self.list(item, tokens) == wanted).then_some(())
    }

    fn list(&mut self, item: usize, tokens: impl Iterator<Item = &'a str>) -> usize {
        let seen = &mut self.seen.items[item];
        let before = seen.rest.tokens;
        tokens.for_each(|token| seen.rest.add(token, &self.integers));
        let length = seen.rest.tokens - before;
        seen.longest_list = seen.longest_list.max(length);
        length
    }

    fn tagged(&mut self, item: usize) -> Option<()> {
        let mut tokens = self.next_line()?.split_ascii_whitespace();
        let tag = tokens.next()?;
        let width = tokens.clone().count();
        self.seen.items[item].rest.add(tag, &[]);
        let branches = &mut self.seen.items[item].branches;
        if width > MAX_TAGGED_FIELDS {
            return None;
        }
        let columns = branches.entry(tag.to_owned());
        let columns = columns.or_insert_with(|| vec![Column::default(); width]);
        let is_as_before = columns.len() == width;
        for (column, token) in columns.iter_mut().zip(tokens) {
            column.add(token, &[]);
        }
        (is_as_before && branches.len() <= MAX_TAGS).then_some(())
    }

    fn value(&self, length: InferredLength) -> Option<usize> {
        let (_, value) = self.integers.iter().find(|read| read.0 == length.field)?;
        length.rule.apply(*value)
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Option<&'a str> {
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest.trim_ascii_start();
        Some(line.trim_ascii_end()).filter(|line| !line.is_empty())
    }
}
