//! Conversions between types.

use super::order::Staged;
use super::{Iterable, Lowerer, Part, Result, Typed};
use crate::lang::draft::{VariableRole, is_built_anew};
use crate::lang::ir::{Builtin, CompareOp, Expr, ExprKind};
use crate::lang::ty::{Ty, one_type};

pub const NUMBER_HINT: &str = "make it a float throughout by writing `0.0` for `0`; \
    or an int throughout, with `10**18` for `float(\"inf\")` and `//` for `/`";

impl Lowerer<'_> {
    pub fn join(&self, first: &Ty, second: &Ty) -> Result<Ty> {
        let mixed = || {
            self.refuse(
                format!("cannot mix {first} with {second}"),
                one_type(first, second),
            )
        };
        first.join(second).map_or_else(mixed, Ok)
    }

    pub fn unify_pair(&mut self, first: Typed, second: Typed) -> Result<(Typed, Typed)> {
        let ty = self.join(&first.ty, &second.ty)?;
        Ok((self.coerce(first, &ty)?, self.coerce(second, &ty)?))
    }

    /// Converts a value to a type that holds its own.
    pub fn coerce(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        let converted = match (&value.ty, to) {
            (from, to) if from == to => return Ok(value),
            (from, to) if to.join(from).as_ref() != Some(to) => return self.cannot_be(to),
            (Ty::Bool, Ty::IntOrBool) => self.as_int(value)?,
            (from, Ty::Number) if from.is_integer() => {
                self.int_to_float(value, Builtin::ExactFloat)?
            }
            (Ty::Char, _) => self.as_str(value)?,
            (_, Ty::IntOrBool | Ty::Number) => value,
            (Ty::Tuple(_), _) => self.coerce_tuple(value, to)?,
            _ => self.coerce_collection(value, to)?,
        };
        Ok(retyped(converted.expr, to))
    }

    fn cannot_be<T>(&self, ty: &Ty) -> Result<T> {
        let hint = "give it a name first, with an annotation";
        self.refuse(format!("cannot use this as {ty}"), hint)
    }

    /// Gives a new collection the type that its later uses need.
    pub fn as_inferred(&mut self, value: Typed) -> Result<Typed> {
        if !matches!(value.ty, Ty::List(_) | Ty::Row(_)) {
            return Ok(value);
        }
        let ty = self.inferred(value.ty.clone());
        self.coerce(value, &ty)
    }

    fn coerce_tuple(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        if matches!(to, Ty::Tuple(_)) && !value.ty.is_mutable() && value.expr.ty == to.erased() {
            return Ok(value);
        }
        let fields = self.fields(value);
        if let Ty::Row(_) = to {
            return self.collection(fields, to.clone());
        }
        let fields = fields.into_iter().zip(to.parts());
        let fields = fields.map(|(field, ty)| self.coerce(field, ty));
        fields.collect::<Result<_>>().map(|it| self.tuple(it))
    }

    /// The fields of a tuple, each to be used once.
    pub fn fields(&mut self, tuple: Typed) -> Vec<Typed> {
        let mut base = &tuple.expr;
        while let ExprKind::Field(of, _) = &base.kind {
            base = of;
        }
        let is_at_hand = matches!(base.kind, ExprKind::Tuple(_) | ExprKind::Var(_));
        let tuple = if is_at_hand {
            tuple
        } else {
            self.named_as("parts", tuple, VariableRole::Unpacked)
        };
        let positions = 0..tuple.ty.parts().len();
        positions.map(|at| self.field(&tuple, at)).collect()
    }

    /// Only a tuple or a new list can be converted, since no one can tell that from a copy.
    fn coerce_collection(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        let is_new = match value.expr.kind {
            ExprKind::Call(function, _) => self.part_of(function) == Part::Library,
            _ => is_built_anew(&value.expr),
        };
        if !(to.is_tuple() || is_new && matches!(to, Ty::List(_))) {
            return self.cannot_be(to);
        } else if let Some(items) = displayed_items(&value) {
            return self.collection(items, to.clone());
        } else if value.expr.ty == to.erased() {
            return Ok(value);
        }
        self.collect_as("converted", Iterable::Items(value), to.clone())
    }

    /// A list or a tuple as a list of this type of item, which is a copy if the items differ.
    pub fn with_items(&mut self, mut list: Typed, item: Ty) -> Result<Typed> {
        if list.ty.item() != Some(&item) {
            let ty = list.ty.with_item(item.clone());
            list = self.coerce(self.copied(list), &ty)?;
        }
        Ok(Typed::new(list.expr, Ty::list(item)))
    }

    /// Gives a collection and an item for it matching types.
    pub fn admit(&mut self, collection: Typed, item: Typed) -> Result<(Typed, Typed)> {
        let ty = self.join(collection.ty.item().unwrap_or(&Ty::Unknown), &item.ty)?;
        let wanted = collection.ty.with_item(ty.clone());
        Ok((self.coerce(collection, &wanted)?, self.coerce(item, &ty)?))
    }

    /// A conditional expression.
    pub fn select(&mut self, condition: Typed, then: Staged, otherwise: Staged) -> Result<Typed> {
        let ty = self.join(&then.1.ty, &otherwise.1.ty)?;
        let mut convert = |(block, value): Staged| {
            self.apart(|this| {
                this.frame.block = block;
                this.coerce(value, &ty)
            })
        };
        let (then, otherwise) = (convert(then)?, convert(otherwise)?);
        if then.0.is_empty() && otherwise.0.is_empty() {
            let [condition, then, otherwise] =
                [condition, then.1, otherwise.1].map(|it| Box::new(it.expr));
            let kind = ExprKind::IfElse {
                condition,
                then,
                otherwise,
            };
            return Ok(self.node(kind, ty));
        }
        let chosen = self.temporary("chosen", ty, VariableRole::Temporary);
        let mut finish = |(block, value): Staged| {
            self.block(|this| {
                this.frame.block = block;
                this.assign(chosen, value)
            })
        };
        let (then, otherwise) = (finish(then)?, finish(otherwise)?);
        self.emit_if(condition, then, otherwise);
        Ok(self.var(chosen))
    }

    pub fn mismatch<T>(&self, value: &Typed, wanted: &str) -> Result<T> {
        let hint = match value.ty {
            Ty::Number => NUMBER_HINT,
            Ty::Float if wanted == "an int" => "divide with `//`, and write `10**9` for `1e9`",
            Ty::Char | Ty::Str => "convert it with `int(...)`, `ord(...)` or `list(...)`",
            _ => "convert it, or check the order of the arguments",
        };
        let message = format!("expected {wanted}, but this is {}", value.ty);
        self.refuse_at(value.expr.at, message, hint)
    }

    pub fn as_int(&self, value: Typed) -> Result<Typed> {
        Ok(match (&value.ty, &value.expr.kind) {
            (Ty::Int | Ty::IntOrBool, _) => retyped(value.expr, &Ty::Int),
            (Ty::Bool, ExprKind::Bool(truth)) => self.int(i64::from(*truth)),
            (Ty::Bool, _) => self.builtin(Builtin::BoolToInt, [value], Ty::Int),
            _ => return self.mismatch(&value, "an int"),
        })
    }

    pub fn as_float(&self, value: Typed) -> Result<Typed> {
        match &value.ty {
            ty if ty.is_real() => Ok(retyped(value.expr, &Ty::Float)),
            ty if ty.is_integer() => self.int_to_float(value, Builtin::IntToFloat),
            _ => self.mismatch(&value, "a number"),
        }
    }

    fn int_to_float(&self, value: Typed, conversion: Builtin) -> Result<Typed> {
        let value = self.as_int(value)?;
        Ok(match value.expr.as_int() {
            Some(whole) if whole as f64 as i128 == i128::from(whole) => self.float(whole as f64),
            _ => self.builtin(conversion, [value], Ty::Float),
        })
    }

    pub fn as_str(&self, value: Typed) -> Result<Typed> {
        Ok(match (&value.ty, &value.expr.kind) {
            (Ty::Str, _) => value,
            (_, &ExprKind::Char(byte)) => {
                self.node(ExprKind::Str(char::from(byte).into()), Ty::Str)
            }
            (Ty::Char, _) => self.builtin(Builtin::CharToStr, [value], Ty::Str),
            _ => return self.mismatch(&value, "a str"),
        })
    }

    pub fn truth(&mut self, value: Typed) -> Typed {
        match &value.ty {
            Ty::Bool => value,
            ty if ty.is_numeric() => match value.expr.as_int() {
                Some(whole) => self.boolean(whole != 0),
                None => self.relation(CompareOp::Ne, value.clone(), self.placeholder(ty)),
            },
            Ty::Char | Ty::Tuple(_) => {
                self.discard(value);
                self.boolean(true)
            }
            _ => self.not(self.builtin(Builtin::IsEmpty, [value], Ty::Bool)),
        }
    }

    /// Makes a character a str, and a tuple's fields its items.
    pub fn as_sequence(&mut self, value: Typed) -> Result<Typed> {
        let fields = match &value.ty {
            Ty::Tuple(fields) => fields,
            Ty::Char => return self.as_str(value),
            _ => return Ok(value),
        };
        let Some(item) = fields.iter().try_fold(Ty::Unknown, |all, ty| all.join(ty)) else {
            let message = format!("the fields of {} have different types", value.ty);
            let hint = "unpack it, or index it by a literal";
            return self.refuse_at(value.expr.at, message, hint);
        };
        self.coerce(value, &Ty::row(item))
    }
}

/// The items of a collection that is written out.
pub fn displayed_items(value: &Typed) -> Option<Vec<Typed>> {
    let (ExprKind::Collection(all), Some(ty)) = (&value.expr.kind, value.ty.item()) else {
        return None;
    };
    Some(
        all.iter()
            .map(|it| Typed::new(it.clone(), ty.clone()))
            .collect(),
    )
}

fn retyped(mut expr: Expr, ty: &Ty) -> Typed {
    expr.ty = ty.erased();
    Typed::new(expr, ty.clone())
}
