//! Raises where a variable or a field is read while it has no value.
//!
//! Only one that may lack a value, and that is read where the error matters, gets a flag that says
//! whether it has one.

use super::{Lowerer, Owner, Part, Ty, Typed, VariableKey};
use crate::lang::infer::Member;
use crate::lang::ir::VarId;
use crate::lang::resolve::initialised_fields;
use crate::lang::ty::ObjectId;

fn is_users(part: Part) -> bool {
    matches!(
        part,
        Part::Code | Part::Setup | Part::Rules | Part::Imported(_)
    )
}

impl Lowerer<'_> {
    fn flag_of(&mut self, var: VarId) -> Option<Typed> {
        let key = self.locals[var.0].key?;
        match key {
            VariableKey::Named(owner, symbol) if self.known.flagged.contains(&key) => {
                let flag = self.variable(VariableKey::Bound(owner, symbol));
                Some(self.var(flag))
            }
            _ => None,
        }
    }

    pub fn set_bound(&mut self, var: VarId, is_bound: bool) {
        if let Some(flag) = self.flag_of(var) {
            self.store(flag, self.boolean(is_bound));
        }
    }

    /// At the start of a function or a top level, only what it is given has a value.
    pub fn reset_flags(&mut self) {
        for key in self.known.flagged.clone() {
            if self.types.owner_of(key) == self.frame.owner {
                let var = self.declared(key);
                self.set_bound(var, self.is_given(var));
            }
        }
    }

    pub fn test_variable(&mut self, var: VarId) {
        let is_local = matches!(self.frame.owner, Owner::Function(_))
            && self.locals[var.0].owner == self.frame.owner;
        match is_local {
            true => self.test_bound(var, "UnboundLocalError"),
            false => self.test_bound(var, "NameError"),
        }
    }

    pub fn test_bound(&mut self, var: VarId, exception: &str) {
        let Some(key @ VariableKey::Named(owner, _)) = self.locals[var.0].key else {
            return;
        };
        if !is_users(self.types.part(owner)) || !self.must_test(exception) {
            return;
        }
        if let Some(flag) = self.flag_of(var) {
            let message = format!("{exception}: `{}` has no value", self.locals[var.0].name);
            return self.check(flag, exception, &message);
        }
        // The passes cannot follow a variable that has become a field.
        let is_field = self.framed(var).is_some()
            || matches!(owner, Owner::Function(it) if self.types.instances[it.0].is_generator);
        let is_suspect = is_field && !self.is_given(var) && !self.is_private(var);
        if is_suspect || self.known.deleted.contains(&key) {
            self.learnt.flagged.insert(key);
        }
        self.walk.watched.insert(var);
    }

    pub fn delete_variable(&mut self, var: VarId) {
        self.test_variable(var);
        self.learnt.deleted.extend(self.locals[var.0].key);
        self.set_bound(var, false);
    }

    fn flagged_fields(&self, id: ObjectId) -> impl Iterator<Item = &str> {
        let all = self.known.flagged_fields.iter();
        all.filter(move |it| it.0 == id).map(|it| it.1.as_str())
    }

    /// What an object's record holds: its fields, then their flags.
    pub fn slots_of(&self, id: ObjectId) -> Vec<(String, Ty)> {
        let fields = self.types.fields_of(id).into_iter();
        let flags = self.flagged_fields(id);
        fields
            .map(|(name, ty)| (name.to_owned(), ty))
            .chain(flags.map(|name| (format!("has_{name}"), Ty::Bool)))
            .collect()
    }

    /// Makes the object fit to be mentioned again, if the field has a flag.
    pub fn field_flag(&mut self, of: &mut Typed, name: &str) -> Option<Typed> {
        let Ty::Object(id, _) = of.ty else {
            return None;
        };
        let at = self.flagged_fields(id).position(|it| it == name)?;
        let reusable = self.reusable(of.clone());
        *of = self.changeable(reusable);
        Some(self.slot(of, self.types.fields_of(id).len() + at, Ty::Bool))
    }

    pub fn test_field(&mut self, of: &mut Typed, name: &str) {
        let Ty::Object(id, _) = of.ty else { return };
        if !self.must_test("AttributeError") {
            return;
        } else if let Some(flag) = self.field_flag(of, name) {
            let message = format!("AttributeError: `{name}` has no value");
            return self.check(flag, "AttributeError", &message);
        }
        let class = self.types.objects[id.0].class;
        let may_be_unset = is_users(self.names.classes[class.0].part)
            && !self.types.is_value(&of.ty)
            && self.types.fields_of(id).iter().any(|it| it.0 == name)
            && !matches!(
                self.types.member(&of.ty, None, name),
                Some(Member::Variable(_))
            )
            && !initialised_fields(self.names, class).contains(name);
        if may_be_unset {
            self.learnt.flagged_fields.insert((id, name.to_owned()));
        }
    }
}
