//! Writes a shape, and what was seen in it, in the language of `[input] format`.

use std::collections::BTreeMap;

use super::bounds::{self, USUAL_LENGTH, USUAL_SIDE, USUAL_VALUE, round_up};
use super::column::{Column, TokenKind, integer};
use super::edges::Edges;
use super::matcher::Seen;
use super::shape::{
    CaseFraming, FieldPosition, InferredLength, InputLayout, LayoutItem, LineLayout,
};
use crate::exchange::quote::quoted;

const USUAL_CASES: i64 = 100;

const SCALAR_NAMES: &[&str] = &["n", "m", "k", "q", "p", "r", "x", "y", "z"];
const ROW_NAMES: &[&str] = &["u", "v", "w", "x", "y", "z"];
const LIST_NAMES: &[&str] = &["a", "b", "c", "d"];
const WORD_NAMES: &[&str] = &["s", "t"];
const COUNT_NAMES: &[&str] = &["k", "size"];
const TAG_NAMES: &[&str] = &["kind"];

pub fn format(shape: &InputLayout, seen: &Seen) -> String {
    let mut writer = DraftWriter {
        shape,
        seen,
        names: BTreeMap::new(),
        taken: Vec::new(),
    };
    let header = match &shape.cases {
        CaseFraming::Single => None,
        CaseFraming::Counted => Some(format!(
            "1..{}",
            round_up(seen.most_cases as i64, USUAL_CASES)
        )),
        CaseFraming::UntilEof => Some("until eof".to_owned()),
        CaseFraming::Until(ending) => Some(format!("until {}", quoted(ending.join(" ")))),
    };
    let mut text = header.map_or_else(String::new, |header| format!("cases {header}\n"));
    for (index, item) in shape.items.iter().enumerate() {
        let line = writer.line(index);
        text += &match item.rows() {
            None => format!("{line}\n"),
            Some(rows) => format!("repeat {} {{ {line} }}\n", writer.length(rows)),
        };
        // Where the number of edges is given too, a tree is only a small sample's luck.
        let is_tree = |it: &Edges| it.are_tree && item.sized_by().any(|field| field == it.order);
        if let Some(edges) = seen.items[index].edges(*item).filter(is_tree) {
            let end = |column| {
                &writer.names[&FieldPosition {
                    item: index,
                    column,
                }]
            };
            text += &format!(
                "require tree({}, {}, {})\n",
                writer.names[&edges.order],
                end(0),
                end(1)
            );
        }
    }
    text
}

struct DraftWriter<'a> {
    shape: &'a InputLayout,
    seen: &'a Seen,
    names: BTreeMap<FieldPosition, String>,
    taken: Vec<String>,
}

impl DraftWriter<'_> {
    fn line(&mut self, item: usize) -> String {
        let seen = &self.seen.items[item];
        match self.shape.items[item].line() {
            LineLayout::Fields { scalars, list } => {
                let scalars =
                    (0..scalars).map(|column| self.scalar(FieldPosition { item, column }));
                let mut fields: Vec<String> = scalars.collect();
                fields.extend(list.map(|length| self.list(item, &self.length(length))));
                fields.join(", ")
            }
            LineLayout::Tagged => self.tagged(&seen.branches),
            LineLayout::OpenList => {
                let most = round_up(seen.longest_list as i64, USUAL_LENGTH);
                self.list(item, &format!("1..{most} until eol"))
            }
            LineLayout::Text => {
                format!("{}: {}", self.name(WORD_NAMES), bounds::of_text(&seen.rest))
            }
        }
    }

    fn scalar(&mut self, field: FieldPosition) -> String {
        let item = self.shape.items[field.item];
        let column = &self.seen.items[field.item].scalars[field.column];
        let usual = self.usual_bound(field);
        let edges = self.seen.items[field.item]
            .edges(item)
            .filter(|_| field.column < 2);
        let kind = match usual {
            _ if let Some(edges) = edges => match (edges.first, &self.names[&edges.order]) {
                (0, order) => format!("0..{order} - 1"),
                (_, order) => format!("1..{order}"),
            },
            USUAL_VALUE => bounds::of(column, usual, self.width(item, column)),
            _ => bounds::of(column, usual, None),
        };
        let name = self.name(match item {
            _ if kind.starts_with("str") => WORD_NAMES,
            LayoutItem::Once(_) => SCALAR_NAMES,
            LayoutItem::Repeat(..) if usual != USUAL_VALUE => COUNT_NAMES,
            LayoutItem::Repeat(_, line) if line.scalars() == 1 => LIST_NAMES,
            LayoutItem::Repeat(..) => ROW_NAMES,
        });
        self.names.insert(field, name.clone());
        format!("{name}: {kind}")
    }

    fn list(&mut self, item: usize, length: &str) -> String {
        let kind = bounds::of(&self.seen.items[item].rest, USUAL_VALUE, None);
        format!("{}[{length}]: {kind}", self.name(LIST_NAMES))
    }

    fn tagged(&mut self, branches: &BTreeMap<String, Vec<Column>>) -> String {
        let tag = self.name(TAG_NAMES);
        let numbers: Option<Vec<i64>> = branches.keys().map(|key| integer(key)).collect();
        let range = numbers.and_then(|all| Some((*all.iter().min()?, *all.iter().max()?)));
        let literal = |key: &String| range.map_or_else(|| quoted(key), |_| key.clone());
        let kind = match range {
            Some((least, greatest)) => format!("{least}..{greatest}"),
            None => format!(
                "word({})",
                Vec::from_iter(branches.keys().map(literal)).join(", ")
            ),
        };
        let mut choices = Vec::new();
        for (key, columns) in branches.iter().filter(|(_, columns)| !columns.is_empty()) {
            let field = |column| {
                let kind = bounds::of(column, USUAL_VALUE, None);
                format!("{}: {kind}", self.name(ROW_NAMES))
            };
            let fields = Vec::from_iter(columns.iter().map(field)).join(", ");
            choices.push(format!("{tag} == {} {{ {fields} }}", literal(key)));
        }
        format!("{tag}: {kind}, if {}", choices.join(" elif "))
    }

    /// How large a scalar usually gets, which depends on what it is the size of.
    fn usual_bound(&self, field: FieldPosition) -> i64 {
        let bound_from = |(index, &item): (usize, &LayoutItem)| {
            let words = self.seen.items[index].scalars.iter();
            let words = words
                .filter(|column| column.kind == TokenKind::Word || bounds::is_digit_grid(column));
            let widths = words.filter_map(|column| width_field(item, column));
            let sizes: Vec<FieldPosition> = item.sized_by().chain(widths).collect();
            let bound = if sizes.len() > 1 {
                USUAL_SIDE
            } else {
                USUAL_LENGTH
            };
            let is_order = self.seen.items[index]
                .edges(item)
                .is_some_and(|it| it.order == field);
            sizes
                .contains(&field)
                .then_some(bound)
                .or(is_order.then_some(USUAL_LENGTH))
        };
        let items = self.shape.items.iter().enumerate();
        items.filter_map(bound_from).min().unwrap_or(USUAL_VALUE)
    }

    fn width(&self, item: LayoutItem, column: &Column) -> Option<&str> {
        Some(self.names.get(&width_field(item, column)?)?)
    }

    fn length(&self, length: InferredLength) -> String {
        length.rule.expression(&self.names[&length.field])
    }

    /// The first of these names that is free, or else the last with a number.
    fn name(&mut self, choices: &[&str]) -> String {
        let last = choices[choices.len() - 1];
        let numbered = (2..).map(|number| format!("{last}{number}"));
        let mut names = choices.iter().map(|&name| name.to_owned()).chain(numbered);
        let name = names
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default();
        self.taken.push(name.clone());
        name
    }
}

/// The field that gives a word's length: in a square grid, rather not the one that counts rows.
fn width_field(item: LayoutItem, column: &Column) -> Option<FieldPosition> {
    let counts_rows = |field: &FieldPosition| item.rows().is_some_and(|rows| rows.field == *field);
    let fields = column.as_long_as.iter().copied();
    fields
        .min_by_key(counts_rows)
        .filter(|_| column.longest > 1)
}
