//! Conversions between types.

use super::{Iterable, Lowerer, Part, Result, Typed};
use crate::lang::draft::{VariableRole, is_built_anew};
use crate::lang::ir::{Builtin, CompareOp, ExprKind};
use crate::lang::ty::Ty;

impl Lowerer<'_> {
    pub fn unify_pair(&mut self, first: Typed, second: Typed) -> Result<(Typed, Typed)> {
        let ty = first.ty.join(&second.ty);
        Ok((self.coerce(first, &ty)?, self.coerce(second, &ty)?))
    }

    /// Converts a value to a type that holds its own.
    pub fn coerce(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        let converted = match (&value.ty, to) {
            (from, to) if from == to => return Ok(value),
            (from @ Ty::Union(_), Ty::Union(_))
                if self.erased(from) == self.erased(to)
                    && super::erase::present(from) == super::erase::present(to) =>
            {
                value
            }
            (Ty::Union(_), _) => {
                return self.all_cases(value, &mut |this, member| this.coerce(member, to));
            }
            (from, to) if to.join(from) != *to && to.kind() != from.kind() => {
                return self.cannot_be(to);
            }
            (_, Ty::Union(_)) => return self.inject(value, to),
            (Ty::Recursive(_), _) => return self.cannot_be(to),
            (_, Ty::Recursive(_)) => return self.closed(value, to),
            (from, to)
                if to.join(from) != *to && !from.holds(&|it| matches!(it, Ty::Recursive(_))) =>
            {
                return self.cannot_be(to);
            }
            (Ty::Bool, Ty::IntOrBool) => self.as_int(value)?,
            (_, Ty::IntOrBool) => value,
            (_, Ty::Number) => {
                let is_bool = matches!(value.ty, Ty::Bool | Ty::IntOrBool);
                self.walk.bool_as_number = self
                    .walk
                    .bool_as_number
                    .or(is_bool.then_some(value.expr.at));
                self.as_number(value)?
            }
            (Ty::Char, _) => self.as_str(value)?,
            (Ty::Bound(from, _), Ty::Bound(receiver, _)) => {
                self.coerce(Typed::new(value.expr, (**from).clone()), receiver)?
            }
            (Ty::Tuple(_), _) => self.coerce_tuple(value, to)?,
            _ => self.coerce_collection(value, to)?,
        };
        Ok(Typed::new(converted.expr, to.clone()))
    }

    /// A collection as the recursive one that it is the content of, or else as a new one.
    fn closed(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        if let ExprKind::Field(record, 0) = &value.expr.kind
            && let ExprKind::Deref(reference) = &record.kind
            && reference.ty == self.erased(to)
        {
            return Ok(Typed::new((**reference).clone(), to.clone()));
        }
        let content = self.coerce(value, &self.types.unfolded(to))?;
        Ok(self.new_record(vec![content], to.clone()))
    }

    fn cannot_be<T>(&self, ty: &Ty) -> Result<T> {
        let hint = "give it a name first, with an annotation";
        self.refuse(format!("cannot use this as {ty}"), hint)
    }

    /// Gives a new collection the type that its later uses need.
    pub fn as_inferred(&mut self, value: Typed) -> Result<Typed> {
        match self.types.type_of_expr(self.frame.owner, self.frame.range) {
            ty if ty.kind() != value.ty.kind() => Ok(value),
            ty @ (Ty::List(_) | Ty::Row(_) | Ty::Recursive(_))
                if !matches!(value.ty, Ty::Tuple(_)) =>
            {
                self.coerce(value, &ty)
            }
            _ => Ok(value),
        }
    }

    fn coerce_tuple(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        if matches!(to, Ty::Tuple(_)) && !value.ty.is_mutable() && value.expr.ty == self.erased(to)
        {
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
        } else if value.expr.ty == self.erased(to) {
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
        let ty = collection.ty.item().unwrap_or(&Ty::Unknown).join(&item.ty);
        let wanted = collection.ty.with_item(ty.clone());
        Ok((self.coerce(collection, &wanted)?, self.coerce(item, &ty)?))
    }

    pub fn mismatch<T>(&self, value: &Typed, wanted: &str) -> Result<T> {
        let hint = match value.ty {
            Ty::None => {
                "for a sorted copy, write `sorted(a)`; a function must `return` what it gives"
            }
            Ty::Float if wanted == "an int" => "divide with `//`, and write `10**9` for `1e9`",
            Ty::Char | Ty::Str => "convert it with `int(...)`, `ord(...)` or `list(...)`",
            _ => "convert it, or check the order of the arguments",
        };
        let message = format!("expected {wanted}, but this is {}", value.ty);
        self.refuse_at(value.expr.at, message, hint)
    }

    pub fn as_int(&mut self, value: Typed) -> Result<Typed> {
        let value = self.narrowed(value, Ty::is_numeric);
        Ok(match (&value.ty, &value.expr.kind) {
            (Ty::Int | Ty::IntOrBool, _) => Typed::new(value.expr, Ty::Int),
            (Ty::Bool, ExprKind::Bool(truth)) => self.int(i64::from(*truth)),
            (Ty::Bool, _) => self.builtin(Builtin::BoolToInt, [value], Ty::Int),
            (Ty::Number, _) => self.guarded(self.builtin(Builtin::Convert, [value], Ty::Int))?,
            _ => return self.mismatch(&value, "an int"),
        })
    }

    pub fn as_float(&mut self, value: Typed) -> Result<Typed> {
        let value = self.narrowed(value, Ty::is_numeric);
        let whole = match &value.ty {
            Ty::Float => return Ok(value),
            Ty::Number => return Ok(self.builtin(Builtin::Convert, [value], Ty::Float)),
            ty if ty.is_integer() => self.as_int(value)?,
            _ => return self.mismatch(&value, "a number"),
        };
        Ok(match whole.expr.as_int() {
            Some(whole) if whole as f64 as i128 == i128::from(whole) => self.float(whole as f64),
            _ => self.builtin(Builtin::IntToFloat, [whole], Ty::Float),
        })
    }

    pub fn as_number(&mut self, value: Typed) -> Result<Typed> {
        let plain = match value.ty {
            Ty::Number => return Ok(value),
            Ty::Float => value,
            _ => self.as_int(value)?,
        };
        Ok(self.builtin(Builtin::Convert, [plain], Ty::Number))
    }

    pub fn as_str(&mut self, value: Typed) -> Result<Typed> {
        let value = self.narrowed(value, Ty::is_text);
        Ok(match (&value.ty, &value.expr.kind) {
            (Ty::Str, _) => value,
            (_, &ExprKind::Char(byte)) => {
                self.node(ExprKind::Str(char::from(byte).into()), Ty::Str)
            }
            (Ty::Char, _) => self.builtin(Builtin::CharToStr, [value], Ty::Str),
            _ => return self.mismatch(&value, "a str"),
        })
    }

    pub fn truth(&mut self, value: Typed) -> Result<Typed> {
        let is_fixed = |it: &Ty| {
            matches!(it, Ty::None | Ty::Char | Ty::Tuple(_)) || self.types.is_always_true(it)
        };
        if value.ty.members().iter().all(is_fixed) {
            let is_none = self.is_any(value, |it| *it == Ty::None);
            return Ok(self.not(is_none));
        }
        Ok(match &value.ty {
            Ty::Bool => value,
            Ty::Union(_) | Ty::Recursive(_) => return self.all_cases(value, &mut Self::truth),
            Ty::Object(..) => {
                let name = if self.types.has_method(&value.ty, "__bool__") {
                    "__bool__"
                } else {
                    "__len__"
                };
                return self
                    .dunder(value, name, Vec::new())
                    .and_then(|it| self.truth(it));
            }
            ty if self.is_table(ty) => self.relation(CompareOp::Ne, self.len(value), self.int(0)),
            ty if ty.is_numeric() => match value.expr.as_int() {
                Some(whole) => self.boolean(whole != 0),
                None => self.relation(CompareOp::Ne, value.clone(), self.placeholder(ty)),
            },
            _ => self.not(self.builtin(Builtin::IsEmpty, [value], Ty::Bool)),
        })
    }

    /// Makes a character a str, and a tuple's fields its items.
    pub fn as_sequence(&mut self, value: Typed) -> Result<Typed> {
        let fields = match &value.ty {
            Ty::Tuple(fields) => fields,
            Ty::Char => return self.as_str(value),
            _ => return Ok(value),
        };
        let item = fields.iter().fold(Ty::Unknown, |all, ty| all.join(ty));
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
