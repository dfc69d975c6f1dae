//! Writes cases as the text of an input, in the strict layout.

use super::expr::{Env, Round};
use super::model::{
    CasesEnding, FormatBranch, Grammar, Item, Kind, Lead, Length, List, Until, items_of,
};
use super::{Case, Format, Input};
use crate::lang::Value;

/// How far the current line has come. The writer and the strict reader keep it alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineState {
    NotBegun,
    /// Begun, with no blank due before the next token.
    Open,
    AfterToken,
}

impl Format {
    pub fn write(&self, input: &Input) -> Vec<u8> {
        let mut out = Vec::new();
        if let CasesEnding::Counted = self.grammar().cases.ending {
            out.extend(format!("{}\n", input.cases.len()).bytes());
        }
        for case in &input.cases {
            self.write_case(case, &mut out);
        }
        if let CasesEnding::Sentinel(sentinel) = &self.grammar().cases.ending {
            out.extend(format!("{}\n", sentinel.text).bytes());
        }
        out
    }

    /// Appends one case alone, with no count and no sentinel.
    pub fn write_case(&self, case: &Case, out: &mut Vec<u8>) {
        Writer::new(self.grammar(), case, out).items(&self.grammar().body);
    }
}

pub struct Writer<'a> {
    grammar: &'a Grammar,
    env: Env<&'a Value>,
    out: &'a mut Vec<u8>,
    line: LineState,
}

impl<'a> Writer<'a> {
    pub fn new(grammar: &'a Grammar, case: &'a [Value], out: &'a mut Vec<u8>) -> Self {
        Self {
            grammar,
            env: Env::new(case.iter().collect()),
            out,
            line: LineState::NotBegun,
        }
    }

    pub fn items(&mut self, items: &'a [Item]) {
        for item in items {
            match item {
                &Item::Field(id) => {
                    let field = &self.grammar.fields[id];
                    self.value(&field.kind, self.env.values[field.slot]);
                }
                Item::Punctuation(text, _) => {
                    self.out.extend(text.as_bytes());
                    self.line = LineState::Open;
                }
                Item::LineStart => self.line = LineState::Open,
                Item::LineEnd { .. } => self.end_line(),
                &Item::List(id) => self.list(&self.grammar.lists[id]),
                Item::Branch(branch) => self.branch(branch),
                Item::Require(_) | Item::NotSentinel(_) | Item::Shape(_) | Item::Total(_) => {}
            }
        }
    }

    fn end_line(&mut self) {
        if self.line != LineState::NotBegun {
            self.out.push(b'\n');
            self.line = LineState::NotBegun;
        }
    }

    fn token(&mut self, token: &[u8]) {
        if self.line == LineState::AfterToken {
            self.out.push(b' ');
        }
        self.out.extend_from_slice(token);
        self.line = LineState::AfterToken;
    }

    fn value(&mut self, kind: &Kind, value: &Value) {
        match (kind, value) {
            (_, &Value::Int(value)) => self.token(itoa::Buffer::new().format(value).as_bytes()),
            (_, Value::Big(value)) => self.token(value.to_string().as_bytes()),
            (&Kind::Real { places }, &Value::Float(value)) => {
                let rounded = format!("{value:.0$}", places as usize);
                let is_exact = rounded.parse() == Ok(value);
                self.token(if is_exact { rounded } else { value.to_string() }.as_bytes());
            }
            (&Kind::Text(_, lead), Value::Str(text)) => {
                let needs_blank = lead == Lead::Blank && !text.is_empty();
                self.line = if needs_blank {
                    LineState::AfterToken
                } else {
                    LineState::Open
                };
                self.token(text.as_bytes());
            }
            (_, Value::Str(text)) if !text.is_empty() => self.token(text.as_bytes()),
            _ => {}
        }
    }

    fn list(&mut self, list: &'a List) {
        if list.is_array() {
            let field = &self.grammar.fields[list.fields.start];
            for item in items_of(self.env.values[field.slot]) {
                self.value(&field.kind, item);
            }
        } else {
            self.rounds(list);
        }
        if let Length::Open {
            until: Until::Sentinel(sentinel),
            ..
        } = &list.length
        {
            self.token(sentinel.text.as_bytes());
            if list.has_own_lines() {
                self.end_line();
            }
        }
    }

    fn rounds(&mut self, list: &'a List) {
        let columns: Vec<&Value> = list
            .slots
            .iter()
            .map(|&slot| self.env.values[slot])
            .collect();
        let count = columns
            .iter()
            .map(|column| items_of(column).len())
            .min()
            .unwrap_or(0);
        let first = match &list.length {
            Length::Indexed { bounds, .. } => self.env.int(&bounds.lo.node).unwrap_or(0) as i64,
            _ => 0,
        };
        for at in 0..count {
            self.env.rounds[list.depth] = Round {
                at,
                count,
                index: first.wrapping_add(at as i64),
            };
            for (&slot, column) in list.slots.iter().zip(&columns) {
                self.env.bind(slot, &items_of(column)[at]);
            }
            self.items(&list.body);
        }
        for (&slot, column) in list.slots.iter().zip(columns) {
            self.env.bind(slot, column);
        }
    }

    fn branch(&mut self, branch: &'a FormatBranch) {
        let taken = branch.arms.iter().find(|arm| {
            (arm.condition.as_ref()).is_none_or(|test| self.env.holds(&test.node).unwrap_or(false))
        });
        if let Some(arm) = taken {
            self.items(&arm.body);
        }
    }
}
