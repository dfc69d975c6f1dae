//! Turning values into text: `join`, `str` and `repr`.

use ruff_python_ast::Expr;

use super::{Arg, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::ir::Piece;
use crate::lang::ty::Missing;

impl<'a> Lowerer<'a> {
    pub fn joined(&mut self, separator: Typed, items: &Arg<'a>) -> Result<Typed> {
        let (separator, list) = self.then(separator, |this| this.texts(items))?;
        self.interleaved(list, separator)
    }

    /// A list's printable items with a separator between them.
    pub fn interleaved(&mut self, list: Typed, separator: Typed) -> Result<Typed> {
        match super::print::literal_text(&separator.expr) {
            Some(separator) if !(self.known.has_wide_text && list.ty.holds(&Ty::is_text)) => {
                Ok(self.formatted(vec![Piece::Joined(list.expr, separator)]))
            }
            _ => self.library("join_with", vec![separator, list]),
        }
    }

    /// What `join` is given. The items of `map(str, list)` are written with no string made for each.
    fn texts(&mut self, items: &Arg<'a>) -> Result<Typed> {
        if let Arg::Ast(Expr::Call(call)) = items
            && let [function, list] = &call.arguments.args[..]
            && (self.provided(&call.func), self.provided(function)) == (Some("map"), Some("str"))
        {
            let list = self.listed(&Arg::Ast(list), Ty::Unknown)?;
            return self.within(function, |this| this.printable_items(list));
        }
        let list = self.listed(items, Ty::Unknown)?;
        match list.ty.parts()[0] {
            Ty::Char | Ty::Str => Ok(list),
            item @ Ty::Union(_) if item.members().iter().any(Ty::is_text) => {
                self.library("only_texts", vec![list])
            }
            item => self.refuse(
                format!("cannot join items of {item}"),
                "write `map(str, items)`",
            ),
        }
    }

    /// The list itself if its items can be pieces, and otherwise a list of their texts.
    pub fn printable_items(&mut self, list: Typed) -> Result<Typed> {
        if matches!(list.ty.parts()[0], Ty::Int | Ty::Bool | Ty::Char | Ty::Str) {
            return Ok(list);
        }
        let texts = self.named("texts", self.empty(Ty::list(Ty::Str)));
        self.walk(Iterable::Items(list), None, &mut |this, item| {
            let text = this.text_of(item)?;
            this.push(texts.clone(), text)
        })?;
        Ok(texts)
    }

    /// The first match at or after a position that is not negative, or else -1.
    pub fn find(&mut self, operands: [Typed; 3]) -> Result<Typed> {
        match self.known.has_wide_text {
            true => self.library("find_by_hand", operands.into()),
            false => Ok(self.builtin(crate::lang::ir::Builtin::Find, operands, Ty::Int)),
        }
    }

    /// `str(value)`.
    pub fn text_of(&mut self, value: Typed) -> Result<Typed> {
        self.walk.lists_shown += usize::from(value.ty.is_mutable());
        match &value.ty {
            Ty::Union(_) | Ty::Recursive(_) => self.all_cases(value, &mut Self::text_of),
            Ty::None => {
                self.discard(value);
                Ok(self.string("None"))
            }
            Ty::Float => self.library("show_float", vec![value]),
            Ty::Number => {
                self.walk.shows_number = true;
                self.by_number(vec![value], |this, mut one| this.text_of(one.remove(0)))
            }
            Ty::Exception => Ok(self.exception_text(value)),
            ty if self.types.has_method(ty, "__str__") => self.own_text(value, "__str__"),
            ty if self.types.has_method(ty, "__repr__") => self.own_text(value, "__repr__"),
            Ty::Dict(.., Missing::Error) => self.library("show_dict", vec![value]),
            Ty::Dict(.., Missing::Counter) => self.library("show_counter", vec![value]),
            Ty::Set(_) => self
                .needs_order(&value)
                .and_then(|_| self.library("show_set", vec![value])),
            Ty::Deque(_) => self.library("show_deque", vec![value]),
            Ty::Char | Ty::Str => Ok(value),
            Ty::Int | Ty::Bool => Ok(self.formatted(vec![Piece::Value(value.expr)])),
            Ty::List(_) => self.library("show_list", vec![value]),
            Ty::Row(_) => self.library("show_tuple", vec![value]),
            Ty::Tuple(_) => {
                let mut pieces = Vec::new();
                for field in self.fields(value) {
                    let before = if pieces.is_empty() { "(" } else { ", " };
                    pieces.push(Piece::Text(before.to_owned()));
                    pieces.push(Piece::Value(self.repr(field)?.expr));
                }
                pieces.push(Piece::Text(")".to_owned()));
                Ok(self.formatted(pieces))
            }
            ty => {
                let (message, hint) = super::unsupported::unprintable(ty);
                self.refuse_at(value.expr.at, message, hint)
            }
        }
    }

    fn own_text(&mut self, object: Typed, method: &str) -> Result<Typed> {
        let text = self
            .dunder(object, method, Vec::new())
            .and_then(|it| self.as_str(it))?;
        Ok(self.spill_unless(self.effects(&text).is_pure(), text))
    }

    pub fn repr(&mut self, value: Typed) -> Result<Typed> {
        self.all_cases(value, &mut |this, value| match &value.ty {
            Ty::Char | Ty::Str => this.library("quoted", vec![value]),
            Ty::Object(..) => this.own_text(value, "__repr__"),
            Ty::Exception => this.mismatch(&value, "its text, `str(...)`"),
            _ => this.text_of(value),
        })
    }
}
