//! Parses what holds other items: arrays, `repeat` and `if`.

use super::Parser;
use super::sentinel::UntilClause;
use crate::diagnostic::Result;
use crate::input::expr::{FormatExpr, FormatName, FormatNode, NameRef};
use crate::input::limits::MAX_NESTING;
use crate::input::model::{
    Arm, Bounds, CasesEnding, Form, FormatBranch, Item, Kind, Lead, Length, List, Until,
};
use crate::lang::{Type, Value};

const ARRAY_HINT: &str = "write `a[n]`, `a[i in 2..n]` or `a[1..99 until eol]`";
const REPEAT_HINT: &str =
    "write `repeat m { … }`, `repeat i in 1..m { … }` or `repeat 1..99 until \"0 0\" { … }`";
const BRANCH_HINT: &str = "write `if kind == 1 { … } else { … }`";

impl Parser<'_> {
    /// What follows the `[`.
    pub(super) fn array(&mut self, name: &str, start: usize, lead: Lead) -> Result<Item> {
        self.list(start, Form::Array, |parser, length| {
            parser.cursor.expect("]", ARRAY_HINT)?;
            let hint = match parser.cursor.rest().starts_with('[') {
                true => "a matrix is written `repeat n { a[m]: 1..9 }`",
                false => "write the bounds of the items after a colon, as in `a[n]: 1..9`",
            };
            parser.cursor.expect(":", hint)?;
            let field = parser.field(name, start, lead)?;
            if parser.has_text(&field) {
                return Err((parser
                    .error(&parser.cursor.since(start), "an array cannot hold lines"))
                .hint(format!("write `repeat n {{ {name}: text(…) }}`")));
            }
            if let Length::Open {
                bounds,
                until: Until::Eol,
            } = length
            {
                let may_be_empty = bounds.lo.node.constant().is_none_or(|least| least < 1);
                parser.grammar.reads_lines |= may_be_empty && lead == Lead::Nothing;
            }
            Ok(vec![field])
        })
    }

    pub(super) fn repeat(&mut self, start: usize, continued: Option<Lead>) -> Result<Item> {
        let form = if continued.is_some() {
            Form::Inline
        } else {
            Form::Lines
        };
        self.list(start, form, |parser, length| {
            let (header, known) = (parser.cursor.since(start), parser.grammar.fields.len());
            let body = parser.braced(continued, REPEAT_HINT)?;
            let fields = &parser.grammar.fields[known..];
            let has_text = fields
                .iter()
                .any(|field| matches!(field.kind, Kind::Text(..)));
            let to_eol = matches!(
                length,
                Length::Open {
                    until: Until::Eol,
                    ..
                }
            );
            let (message, hint) = match continued {
                _ if fields.is_empty() => ("this `repeat` reads no field", REPEAT_HINT),
                Some(_) if has_text => (
                    "a `text` cannot be repeated within a line",
                    "begin a new line with this `repeat`",
                ),
                None if to_eol => (
                    "each round of this `repeat` is a whole line",
                    "write an array, as in `a[1..99 until eol]: 1..9`",
                ),
                _ => return Ok(body),
            };
            Err(parser.error(&header, message).hint(hint))
        })
    }

    fn list(
        &mut self,
        start: usize,
        form: Form,
        body: impl FnOnce(&mut Self, &Length) -> Result<Vec<Item>>,
    ) -> Result<Item> {
        self.enter(start)?;
        let is_array = form == Form::Array;
        let (mut length, sentinel) =
            self.length(if is_array { ARRAY_HINT } else { REPEAT_HINT })?;
        let range = start
            ..self.cursor.end_of_last
                + usize::from(is_array && self.cursor.rest().starts_with(']'));
        let (id, depth, outer) = (
            self.grammar.lists.len(),
            self.open_lists.len(),
            self.scope.len(),
        );
        let first_field = self.grammar.fields.len();
        self.grammar.lists.push(List {
            length: length.clone(),
            body: Vec::new(),
            slots: Vec::new(),
            fields: first_field..first_field,
            depth,
            form,
            range,
        });
        if let Length::Indexed { name, .. } = &length {
            let node = FormatNode::Index { list: id, depth };
            self.scope.push(FormatName {
                is_large: false,
                name: name.clone(),
                ty: Type::Int,
                node,
            });
        }
        self.open_lists.push(id);
        let mut items = body(self, &length)?;
        if let (Length::Open { until, .. }, Some(written)) = (&mut length, sentinel) {
            *until = Until::Sentinel(self.sentinel(&written, &mut items, true)?);
        }
        self.open_lists.pop();
        self.nesting -= 1;
        let inner = self.close_scope(outer, |binding, name| {
            binding.ty = Type::list(binding.ty.clone());
            (name.depth, name.rank) = (depth, name.rank + 1);
        });
        let list = &mut self.grammar.lists[id];
        list.slots = inner
            .iter()
            .filter_map(|binding| Some(binding.node.name()?.slot))
            .collect();
        (list.length, list.body, list.fields.end) = (length, items, self.grammar.fields.len());
        self.scope.extend(inner);
        self.check_reads_to_eof(id)?;
        Ok(Item::List(id))
    }

    /// A sentinel is given back, to be matched with the first fields.
    fn length(&mut self, hint: &str) -> Result<(Length, Option<UntilClause>)> {
        let mut ahead = self.cursor;
        if ahead.word().is_some() && ahead.peek_word() == Some("in") {
            let name = self.new_name()?;
            self.cursor.word();
            let lo = self.integer(hint)?;
            self.cursor.expect("..", hint)?;
            let bounds = Bounds {
                lo,
                hi: self.integer(hint)?,
            };
            return Ok((Length::Indexed { name, bounds }, None));
        }
        let bounds = self.bounds(hint)?;
        if bounds.lo.node.constant().is_some_and(|least| least < 0) {
            return Err(self
                .error(&bounds.lo.range, "a length cannot be negative")
                .hint(hint));
        }
        if !self.cursor.eat_keyword("until") {
            return match bounds.is_exact() {
                true => Ok((Length::Counted(bounds.lo), None)),
                false => Err(self.cursor.expected("`until`", hint)),
            };
        }
        let (until, sentinel) = if self.cursor.eat_keyword("eol") {
            (Until::Eol, None)
        } else if self.cursor.eat_keyword("eof") {
            (Until::Eof, None)
        } else {
            (Until::Eof, Some(self.written_sentinel(hint)?))
        };
        Ok((Length::Open { bounds, until }, sentinel))
    }

    fn check_reads_to_eof(&mut self, id: usize) -> Result<()> {
        let list = &self.grammar.lists[id];
        if let Length::Open {
            until: Until::Eof, ..
        } = list.length
        {
            if list.depth > 0 || !matches!(self.grammar.cases.ending, CasesEnding::Single) {
                return Err((self.error(
                    &list.range,
                    "this list would take the rounds or cases after it too",
                ))
                .hint("end it with a sentinel or `until eol`"));
            }
            self.reads_to_eof = Some(list.range.clone());
        }
        Ok(())
    }

    pub(super) fn branch(&mut self, start: usize, continued: Option<Lead>) -> Result<Item> {
        self.enter(start)?;
        let (mut arms, mut merged, mut reads_to_eof) = (Vec::new(), Vec::new(), None);
        let mut condition = Some(self.condition()?);
        loop {
            let (outer, is_last) = (self.scope.len(), condition.is_none());
            arms.push(Arm {
                condition,
                body: self.braced(continued, BRANCH_HINT)?,
            });
            for binding in self.scope.split_off(outer) {
                self.merge(binding, &mut merged)?;
            }
            reads_to_eof = self.reads_to_eof.take().or(reads_to_eof);
            let mut ahead = self.cursor;
            ahead.skip_line_ends();
            let word = ahead
                .word()
                .filter(|word| !is_last && ["elif", "else"].contains(word));
            let Some(word) = word else { break };
            self.cursor = ahead;
            let has_condition = word == "elif" || self.cursor.eat_keyword("if");
            condition = has_condition.then(|| self.condition()).transpose()?;
        }
        self.nesting -= 1;
        self.reads_to_eof = reads_to_eof;
        let outer = self.scope.len();
        self.scope.extend(merged);
        let mut defaults = Vec::new();
        let inner = self.close_scope(outer, |binding, name| {
            name.sole = false;
            defaults.push((name.slot, unread(&binding.ty)));
        });
        self.scope.extend(inner);
        Ok(Item::Branch(FormatBranch { arms, defaults }))
    }

    fn condition(&mut self) -> Result<FormatExpr> {
        let typed = self.expression(BRANCH_HINT)?;
        self.as_condition(typed)
    }

    fn merge(&self, binding: FormatName, merged: &mut Vec<FormatName>) -> Result<()> {
        let Some(earlier) = merged
            .iter_mut()
            .find(|earlier| earlier.name == binding.name)
        else {
            merged.push(binding);
            return Ok(());
        };
        if let Some(name) = binding.node.name().filter(|_| earlier.ty != binding.ty) {
            let message = format!(
                "`{}` is a `{}` here, and a `{}` in an earlier branch",
                binding.name, binding.ty, earlier.ty
            );
            let range = &self.grammar.fields[name.field].range;
            return Err(self
                .error(range, message)
                .hint("a name has one type; choose another name"));
        }
        *earlier = binding;
        Ok(())
    }

    fn braced(&mut self, continued: Option<Lead>, hint: &str) -> Result<Vec<Item>> {
        let open = self.cursor.at();
        self.cursor.expect("{", hint)?;
        let items = self.lines(continued)?;
        if !self.cursor.eat("}") {
            return Err(self
                .error(&(open..open + 1), "this `{` is never closed")
                .hint("add a `}`"));
        }
        Ok(items)
    }

    fn enter(&mut self, start: usize) -> Result<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let message = format!("lists and branches nest more than {MAX_NESTING} deep");
            let hint = "flatten them, with `elif` or one longer list";
            return Err(self.error(&self.cursor.since(start), message).hint(hint));
        }
        Ok(())
    }

    /// Takes the names of a finished block out of the scope, with the meanings that they have after it.
    fn close_scope(
        &mut self,
        outer: usize,
        mut change: impl FnMut(&mut FormatName, &mut NameRef),
    ) -> Vec<FormatName> {
        let mut inner = self.scope.split_off(outer);
        inner.retain_mut(|binding| {
            let Some(mut name) = binding.node.name() else {
                return false;
            };
            name.ready = self.grammar.fields.len();
            change(binding, &mut name);
            binding.node = FormatNode::Name(name);
            true
        });
        inner
    }
}

fn unread(ty: &Type) -> Value {
    match ty {
        Type::Int => Value::Int(0),
        Type::Float => Value::Float(0.0),
        Type::Str => Value::Str(String::new()),
        _ => Value::List(Vec::new()),
    }
}
