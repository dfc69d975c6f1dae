//! Matches `until "0 0"` or `until n < 0` with the first fields of what it ends.

use std::ops::Range;

use super::Parser;
use super::line::reads;
use crate::diagnostic::{Result, Snippet};
use crate::input::expr::{Env, FormatExpr, FormatNode, Lowering};
use crate::input::model::{Field, FieldId, Item, Kind, Length, Sentinel};
use crate::input::write::Writer;
use crate::lang::Value;

/// How many combinations of values are tried for a line that meets a condition.
const MOST_TRIALS: usize = 100_000;

/// What follows `until`, before the fields that it speaks of are known.
pub enum UntilClause {
    Tokens(String, Range<usize>),
    Condition(Range<usize>),
}

impl Parser<'_> {
    pub(super) fn written_sentinel(&mut self, hint: &str) -> Result<UntilClause> {
        Ok(match self.cursor.at_quote() {
            true => self
                .cursor
                .quoted(hint)
                .map(|(text, range)| UntilClause::Tokens(text, range))?,
            false => UntilClause::Condition(self.cursor.expression(hint)?),
        })
    }

    /// Also makes `body` refuse the sentinel. Where `more_follows`, all of a line that meets a
    /// condition is read.
    pub(super) fn sentinel(
        &mut self,
        written: &UntilClause,
        body: &mut Vec<Item>,
        more_follows: bool,
    ) -> Result<Sentinel> {
        let sentinel = match written {
            UntilClause::Tokens(text, range) => self.by_tokens(text, range, body)?,
            UntilClause::Condition(range) => self.by_condition(range, body, more_follows)?,
        };
        let mut refusal = sentinel.condition.clone();
        refusal.node = refusal.node.negated();
        body.insert(sentinel.head, Item::NotSentinel(refusal));
        Ok(sentinel)
    }

    fn by_tokens(&self, text: &str, range: &Range<usize>, body: &[Item]) -> Result<Sentinel> {
        let mismatch = || {
            (self.error(range, "these tokens do not match the first fields"))
                .hint("give a value for each of the first few fields, as in `until \"0 0\"`")
        };
        let (mut rest, mut tests, mut head) = (text, Vec::new(), 0);
        while !rest.trim().is_empty() || tests.is_empty() {
            match body.get(head).ok_or_else(mismatch)? {
                Item::Punctuation(sign, _) => {
                    rest = rest
                        .trim_start()
                        .strip_prefix(sign.trim())
                        .ok_or_else(mismatch)?;
                }
                item if reads(item) => {
                    for (name, field) in self.plain_values(item).ok_or_else(mismatch)? {
                        let token = next_token(&mut rest, field, body.get(head + 1));
                        let literal = literal(&field.kind, token).ok_or_else(mismatch)?;
                        tests.push(format!("{name} == {literal}"));
                    }
                }
                _ => {}
            }
            head += 1;
        }
        head += usize::from(
            matches!(body.get(head), Some(Item::Punctuation(sign, _)) if text.ends_with(sign)),
        );
        let source = Snippet::standalone("the sentinel", &tests.join(" and "));
        let lowering = Lowering {
            source: &source,
            offset: 0,
            scope: &self.scope,
        };
        let (mut condition, _) = lowering.lower(&lowering.parse(source.text().len())?)?;
        condition.range = range.clone();
        Ok(Sentinel {
            head,
            condition,
            text: text.to_owned(),
        })
    }

    /// How code names each value of a field, or of a short array of fixed length.
    fn plain_values(&self, item: &Item) -> Option<Vec<(String, &Field)>> {
        let named = |id: FieldId| (self.grammar.name_of(id), &self.grammar.fields[id]);
        match *item {
            Item::Field(id) => Some(vec![(named(id).0.to_owned(), named(id).1)]),
            Item::List(id) => {
                let list = Some(&self.grammar.lists[id]).filter(|list| list.is_array())?;
                let Length::Counted(FormatExpr {
                    node: FormatNode::Int(count @ ..100),
                    ..
                }) = list.length
                else {
                    return None;
                };
                let (name, field) = named(list.fields.start);
                Some(
                    (0..count)
                        .map(|at| (format!("{name}[{at}]"), field))
                        .collect(),
                )
            }
            _ => None,
        }
    }

    fn by_condition(
        &self,
        range: &Range<usize>,
        body: &[Item],
        more_follows: bool,
    ) -> Result<Sentinel> {
        let condition = self.as_condition(self.lower(range.clone())?)?;
        let is_plain = |item: &&Item| {
            matches!(
                item,
                Item::Field(_) | Item::Punctuation(..) | Item::LineStart
            )
        };
        let line = &body[..body.iter().take_while(is_plain).count()];
        let position = |field| {
            line.iter()
                .position(|item| matches!(*item, Item::Field(id) if id == field))
        };
        let positions: Option<Vec<_>> = (condition.node.names().iter())
            .map(|name| position(name.field))
            .collect();
        let Some(last) = positions.and_then(|positions| positions.into_iter().max()) else {
            return Err((self.error(
                range,
                "this condition may use only the first line's single values",
            ))
            .hint("test the fields that come first, as in `until n < 0`"));
        };
        let text = self.line_meeting(&condition, line).ok_or_else(|| {
            (self.error(
                range,
                "no simple line meets this condition, so none can be written",
            ))
            .hint("give the last line itself, as in `until \"0 0\"`")
        })?;
        let head = if more_follows { line.len() } else { last + 1 };
        Ok(Sentinel {
            head,
            condition,
            text,
        })
    }

    fn line_meeting(&self, condition: &FormatExpr, line: &[Item]) -> Option<String> {
        let fields = line.iter().filter_map(|item| match *item {
            Item::Field(id) => Some(&self.grammar.fields[id]),
            _ => None,
        });
        let choices: Vec<_> = fields
            .map(|field| (field.slot, candidates(&field.kind, &condition.node)))
            .collect();
        let mut env = Env::new(vec![Value::Int(0); self.grammar.names.len()]);
        // Lines of one repeated value, such as `-1 -1`, are tried first.
        let alike = choices.iter().map(|choice| choice.1.len()).max()?;
        for trial in 0..MOST_TRIALS {
            let mut digits = trial.saturating_sub(alike);
            for (slot, values) in &choices {
                env.values[*slot] =
                    values[if trial < alike { trial } else { digits } % values.len()].clone();
                digits /= values.len();
            }
            if env.holds(&condition.node).unwrap_or(false) {
                let mut bytes = Vec::new();
                Writer::new(&self.grammar, &env.values, &mut bytes).items(line);
                return String::from_utf8(bytes).ok();
            }
        }
        None
    }
}

fn next_token<'t>(rest: &mut &'t str, field: &Field, next: Option<&Item>) -> &'t str {
    if let Kind::Text(..) = field.kind {
        return std::mem::take(rest).trim_start();
    }
    let text = rest.trim_start();
    let stop = match next {
        Some(Item::Punctuation(sign, _)) => sign.chars().next(),
        _ => None,
    };
    let ends = |&(at, c): &(usize, char)| c == ' ' || (at > 0 && Some(c) == stop);
    let token;
    (token, *rest) = text.split_at(
        text.char_indices()
            .find(ends)
            .map_or(text.len(), |end| end.0),
    );
    token
}

fn literal(kind: &Kind, token: &str) -> Option<Value> {
    match kind {
        _ if token.is_empty() => None,
        Kind::Int { .. } | Kind::Large(_) => token.parse().ok().map(Value::Int),
        Kind::Real { .. } => token
            .parse()
            .ok()
            .filter(|real: &f64| real.is_finite())
            .map(Value::Float),
        _ => Some(Value::Str(token.to_owned())),
    }
}

/// Values of a field that may meet the condition, likeliest first.
fn candidates(kind: &Kind, condition: &FormatNode) -> Vec<Value> {
    let (mut numbers, mut texts) = (vec![0, -1, 1], Vec::new());
    condition.has(&mut |node| {
        match node {
            &FormatNode::Int(near) => numbers.extend([near, near - 1, near.saturating_add(1)]),
            FormatNode::Literal(text @ Value::Str(_)) => texts.push(text.clone()),
            _ => {}
        }
        false
    });
    let numbers = numbers
        .into_iter()
        .filter_map(|number| i64::try_from(number).ok());
    match kind {
        Kind::Int { .. } | Kind::Large(_) => numbers.map(Value::Int).collect(),
        Kind::Real { .. } => numbers.map(|number| Value::Float(number as f64)).collect(),
        Kind::Word(_) => [texts, vec![kind.value(0)]].concat(),
        Kind::Token(_) | Kind::Text(..) => [texts, vec![kind.value(1)]].concat(),
    }
}
