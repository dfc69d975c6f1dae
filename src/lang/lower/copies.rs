//! `copy.copy`, `copy.deepcopy` and `id`.

use super::{Iterable, Lowerer, Result, Ty, Typed, VariableRole};
use crate::lang::ir::{Builtin, VarId};
use crate::lang::ty::Missing;

/// Deeper than this, a value is taken to hold others of its own type.
const MAX_LEVELS: usize = 8;

/// For each type, a dict from the address of what has been copied to its copy.
type Copies = Vec<(Ty, VarId)>;

impl Lowerer<'_> {
    fn has_identity(&self, ty: &Ty) -> bool {
        ty.is_collection() || matches!(ty, Ty::Object(..)) && !self.types.is_value(ty)
    }

    pub fn address(&mut self, value: Typed) -> Result<Typed> {
        self.cases(value, &mut |this, value| match &value.ty {
            _ if this.unit.script.is_none() => this.refuse(
                "only a whole program can tell its objects by their addresses",
                "copy each row: `[row[:] for row in grid]`",
            ),
            ty if this.is_table(ty) => Ok(this.builtin(
                Builtin::Address,
                [this.table_field(value, super::sets::COUNTS)],
                Ty::Int,
            )),
            ty if this.has_identity(ty) => Ok(this.builtin(Builtin::Address, [value], Ty::Int)),
            _ => this.mismatch(&value, "an object or a collection"),
        })
    }

    pub fn shallow_copy(&mut self, value: Typed) -> Result<Typed> {
        self.all_cases(value, &mut |this, value| match value.ty {
            _ if !this.has_identity(&value.ty) => Ok(value),
            Ty::Object(..) => this.rebuilt(value, &mut |_, field| Ok(field)),
            _ => this.copy(value),
        })
    }

    /// What the original holds twice, so does the copy.
    pub fn deep_copy(&mut self, value: Typed) -> Result<Typed> {
        let mut copies = Copies::new();
        let (copying, copy) = self.apart(|this| this.copy_within(value, &mut copies, 0))?;
        for (_, table) in copies {
            self.store(self.var(table), self.empty(self.var(table).ty));
        }
        self.frame.block.extend(copying);
        Ok(copy)
    }

    fn copy_within(&mut self, value: Typed, copies: &mut Copies, level: usize) -> Result<Typed> {
        let is_opaque = |it: &Ty| matches!(it, Ty::Recursive(_) | Ty::Generator(_) | Ty::Bound(..));
        if level > MAX_LEVELS || value.ty.holds(&is_opaque) {
            return self.refuse(
                format!("cannot make a deep copy of {}", value.ty),
                "write a function that copies it",
            );
        } else if !value.ty.holds(&|it| self.has_identity(it)) {
            return Ok(value);
        }
        self.all_cases(value, &mut |this, value| {
            let value = this.in_variable("original", value);
            if level == 0 || !this.has_identity(&value.ty) {
                return this.rebuilt(value, &mut |this, part| {
                    this.copy_within(part, copies, level + 1)
                });
            }
            let table = copies
                .iter()
                .find(|it| it.0 == value.ty)
                .map(|it| it.1)
                .unwrap_or_else(|| {
                    let table = this.temporary(
                        "copies",
                        Ty::dict(Ty::Int, value.ty.clone(), Missing::Error),
                        VariableRole::Named,
                    );
                    copies.push((value.ty.clone(), table));
                    table
                });
            let (table, address) = (
                this.var(table),
                this.address(value.clone())
                    .map(|it| this.named("address", it))?,
            );
            let is_new = this.not(this.builtin(
                Builtin::Contains,
                [table.clone(), address.clone()],
                Ty::Bool,
            ));
            this.when(is_new, |this| {
                let copy = this.rebuilt(value, &mut |this, part| {
                    this.copy_within(part, copies, level + 1)
                })?;
                this.set_item(table.clone(), address.clone(), copy)
            })?;
            Ok(this.index(table, address))
        })
    }

    /// A new value of the same type, with each part replaced.
    fn rebuilt(
        &mut self,
        value: Typed,
        part: &mut dyn FnMut(&mut Self, Typed) -> Result<Typed>,
    ) -> Result<Typed> {
        let (ty, value) = (value.ty.clone(), self.reusable(value));
        let fields = match &ty {
            _ if !ty.holds(&|it| self.has_identity(it)) => return Ok(value),
            Ty::Tuple(_) => self.fields(value),
            Ty::Object(id, _) => self
                .slots_of(*id)
                .into_iter()
                .enumerate()
                .map(|(at, (_, ty))| self.slot(&value, at, ty))
                .collect(),
            _ if ty
                .parts()
                .iter()
                .all(|it| !it.holds(&|it| self.has_identity(it))) =>
            {
                return self.copy(value);
            }
            Ty::Set(_) | Ty::Dict(..) if ty.parts()[0].holds(&|it| self.has_identity(it)) => {
                return self.mismatch(&value, "keys that are not objects");
            }
            _ => {
                let all = self.start_collection(if ty.is_tuple() {
                    Ty::list(ty.parts()[0].clone())
                } else {
                    ty.clone()
                });
                let source = if let Ty::Dict(..) = ty {
                    Iterable::View(value, super::iterable::View::Items)
                } else {
                    Iterable::Items(value)
                };
                self.walk(source, None, &mut |this, item| match &ty {
                    Ty::Dict(..) => part(this, this.field(&item, 1))
                        .and_then(|it| this.set_item(all.clone(), this.field(&item, 0), it)),
                    _ => part(this, item).and_then(|it| this.push(all.clone(), it)),
                })?;
                return Ok(Typed::new(all.expr, ty));
            }
        };
        let mut parts = Vec::new();
        for field in fields {
            let new = part(self, field.clone())?;
            parts.push(self.coerce(new, &field.ty).map(|it| self.spill(it))?);
        }
        Ok(if parts.is_empty() {
            self.new_record(vec![self.boolean(false)], ty)
        } else {
            self.new_record(parts, ty)
        })
    }
}
