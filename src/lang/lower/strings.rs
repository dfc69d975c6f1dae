//! Turning values into text: `join`, `str` and `repr`.

use ruff_python_ast::Expr;

use super::unsupported::unprintable;
use super::{Arg, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::ir::Piece;

impl<'a> Lowerer<'a> {
    pub fn joined(&mut self, separator: Typed, items: &Arg<'a>) -> Result<Typed> {
        let (separator, list) = self.then(separator, |this| this.texts(items))?;
        self.interleaved(list, separator)
    }

    /// A list's printable items with a separator between them.
    pub fn interleaved(&mut self, list: Typed, separator: Typed) -> Result<Typed> {
        match super::print::literal_text(&separator.expr) {
            Some(separator) => Ok(self.formatted(vec![Piece::Joined(list.expr, separator)])),
            None => self.library("join_with", vec![separator, list]),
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

    /// `str(value)`.
    pub fn text_of(&mut self, value: Typed) -> Result<Typed> {
        self.lists_shown += usize::from(value.ty.is_mutable());
        match &value.ty {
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
                let (message, hint) = unprintable(ty);
                self.refuse_at(value.expr.at, message, hint)
            }
        }
    }

    pub fn repr(&mut self, value: Typed) -> Result<Typed> {
        if value.ty.is_text() {
            self.library("quoted", vec![value])
        } else {
            self.text_of(value)
        }
    }
}
