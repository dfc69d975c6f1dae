//! Parses the expressions in a format, and holds them to the types that their places need.

use std::ops::Range;

use super::Parser;
use crate::diagnostic::Result;
use crate::input::expr::{FormatExpr, Lowering};
use crate::input::model::Bounds;
use crate::lang::Type;

impl Parser<'_> {
    pub(super) fn lowering(&self, offset: usize) -> Lowering<'_> {
        Lowering {
            source: self.source,
            offset,
            scope: &self.scope,
        }
    }

    pub(super) fn lower(&self, range: Range<usize>) -> Result<(FormatExpr, Type)> {
        let lowering = self.lowering(range.start);
        lowering.lower(&lowering.parse(range.end)?)
    }

    pub(super) fn expression(&mut self, hint: &str) -> Result<(FormatExpr, Type)> {
        let range = self.cursor.expression(hint)?;
        self.lower(range)
    }

    pub(super) fn integer(&mut self, hint: &str) -> Result<FormatExpr> {
        let typed = self.expression(hint)?;
        self.as_integer(typed)
    }

    pub(super) fn as_integer(&self, (expr, ty): (FormatExpr, Type)) -> Result<FormatExpr> {
        let hint = match ty {
            Type::Int
                if expr
                    .node
                    .constant()
                    .is_some_and(|value| i64::try_from(value).is_err()) =>
            {
                return Err(
                    (self.error(&expr.range, "this does not fit in 64 bits")).hint(
                        "a field may, if both its bounds are constants of at most 100,000 digits",
                    ),
                );
            }
            Type::Int => return Ok(expr),
            Type::Float => "divide with `//`; a decimal field is `real(lo, hi, places)`",
            Type::List(_) => "take an item, `len`, `min` or `max` of it",
            _ => "bounds are written as in `n: 1..100`, and conditions after `require`",
        };
        Err(self
            .error(&expr.range, format!("expected an `int`, found a `{ty}`"))
            .hint(hint))
    }

    pub(super) fn as_condition(&self, (expr, ty): (FormatExpr, Type)) -> Result<FormatExpr> {
        match ty {
            Type::Bool | Type::Int => Ok(expr),
            _ => Err(
                (self.error(&expr.range, format!("expected a condition, found a `{ty}`")))
                    .hint("compare it with something, as in `op == \"add\"`"),
            ),
        }
    }

    /// `lo..hi`, or one expression that is both.
    pub(super) fn bounds(&mut self, hint: &str) -> Result<Bounds> {
        let lo = self.integer(hint)?;
        let hi = if self.cursor.eat("..") {
            self.integer(hint)?
        } else {
            lo.clone()
        };
        if let (Some(least), Some(most)) = (lo.node.constant(), hi.node.constant())
            && least > most
        {
            let range = lo.range.start..hi.range.end;
            return Err(
                (self.error(&range, format!("no integer is in {least}..{most}")))
                    .hint("put the lower bound first; both ends are included"),
            );
        }
        Ok(Bounds { lo, hi })
    }
}
