//! The program's variables, and the temporaries that lowering adds.

use ruff_text_size::Ranged;

use super::{Lowerer, Owner, Part, Result, Ty, Typed, VariableKey, VariableRole};
use crate::lang::ir::analysis::effects::path;
use crate::lang::ir::{Expr, ExprKind, VarId};
use crate::lang::ty::Callable;

pub struct Local {
    pub name: String,
    pub ty: Ty,
    pub owner: Owner,
    pub role: VariableRole,
    /// `None` for a temporary.
    pub key: Option<VariableKey>,
}

impl Lowerer<'_> {
    /// A variable that the code being lowered uses.
    pub fn variable(&mut self, key: VariableKey) -> VarId {
        let owner = self.types.owner_of(key);
        let var = self.declared(key);
        if matches!(owner, Owner::Function(_))
            && owner != self.frame.owner
            && !self.has_one_value(var)
        {
            self.learnt.captured.insert(key);
            // Nothing tells how long an object lives.
            if matches!(self.frame.owner, Owner::Function(it) if self.names.defs[self.types.instances[it.0].key.def.0].class.is_some())
            {
                self.outlive(owner);
            }
        }
        var
    }

    /// Whether its type tells its value, as for a name of one function, so that it need not be kept.
    pub fn has_one_value(&self, var: VarId) -> bool {
        let local = &self.locals[var.0];
        matches!(local.key, Some(VariableKey::Named(..))) && self.is_singleton(&local.ty)
    }

    fn is_singleton(&self, ty: &Ty) -> bool {
        match ty {
            &Ty::Function(Callable::Def(def, parent)) => self.closure_types(def, parent).is_empty(),
            Ty::None | Ty::Function(_) => true,
            Ty::Bound(receiver, _) => self.is_singleton(receiver),
            Ty::Object(id, _) => {
                self.types.is_value(ty) && self.types.objects[id.0].fields.is_empty()
            }
            _ => false,
        }
    }

    pub fn declared(&mut self, key: VariableKey) -> VarId {
        if let Some(&var) = self.var_ids.get(&key) {
            return var;
        }
        let owner = self.types.owner_of(key);
        let role = match (key, owner) {
            (VariableKey::Memo(it), _) => VariableRole::Memo(Some(it)),
            (_, Owner::Top(Part::Search)) => VariableRole::Memo(None),
            _ => VariableRole::Named,
        };
        let var = self.temporary(&self.types.name_of(key), self.type_of(key), role);
        (self.locals[var.0].owner, self.locals[var.0].key) = (owner, Some(key));
        self.var_ids.insert(key, var);
        var
    }

    pub fn type_of(&self, key: VariableKey) -> Ty {
        match key {
            VariableKey::Memo(function) => self.memo_type(function),
            VariableKey::Frame(_, owner) => Ty::Erased(self.frame_type(owner)),
            VariableKey::State(function) => Ty::Generator(function),
            VariableKey::Bound(..) => Ty::Bool,
            _ => self.types.type_of_variable(key),
        }
    }

    /// A variable of the whole program, which starts with this value. `purpose` tells one from another.
    pub fn hoisted(&mut self, purpose: &str, name: &str, value: Typed) -> Typed {
        if !self.walk.hoisted.contains_key(purpose) {
            let var = self.temporary(name, value.ty.clone(), VariableRole::Named);
            self.locals[var.0].owner = Owner::Top(Part::Setup);
            self.walk
                .preamble
                .push(self.assignment_of(self.var(var), value));
            self.walk.hoisted.insert(purpose.to_owned(), var);
        }
        self.var(self.walk.hoisted[purpose])
    }

    /// The variable that a name is, if it is one.
    pub fn named_variable(&mut self, name: &impl Ranged) -> Option<VarId> {
        let key = self.types.variable(self.frame.owner, name)?;
        self.walk.game.needs_rules |= self.types.owner_of(key) == Owner::Top(Part::Rules);
        Some(self.variable(key))
    }

    pub fn temporary(&mut self, name: &str, ty: Ty, role: VariableRole) -> VarId {
        self.locals.push(Local {
            name: name.to_owned(),
            ty,
            owner: self.host(),
            role,
            key: None,
        });
        VarId(self.locals.len() - 1)
    }

    /// A new variable that holds a value from here on.
    pub fn named(&mut self, name: &str, value: Typed) -> Typed {
        self.named_as(name, value, VariableRole::Temporary)
    }

    pub fn named_as(&mut self, name: &str, value: Typed, role: VariableRole) -> Typed {
        let value = self.as_value(value);
        let var = self.temporary(name, value.ty.clone(), role);
        self.note_alias(var, &value.expr);
        self.store(self.var(var), value);
        self.var(var)
    }

    pub fn in_variable(&mut self, name: &str, value: Typed) -> Typed {
        match value.expr.kind {
            ExprKind::Var(_) => value,
            _ => self.named(name, value),
        }
    }

    /// Whether no statement of the user's can name it.
    pub fn is_private(&self, var: VarId) -> bool {
        match self.locals[var.0].key {
            _ if self.locals[var.0].role != VariableRole::Named => true,
            Some(VariableKey::Named(_, symbol)) => self.names.symbols[symbol.0].in_clause,
            _ => false,
        }
    }

    /// Whether something else may hold a part of its value. A cache is left out.
    pub fn leads_to_heap(&self, var: VarId) -> bool {
        let is_shared =
            |ty: &super::Type| matches!(ty, super::Type::Ref(_)) || self.context.is_shared(ty);
        !self.is_memo(var)
            && crate::lang::ir::any_type(&self.erased(&self.locals[var.0].ty), &is_shared)
    }

    pub fn is_memo(&self, var: VarId) -> bool {
        matches!(self.locals[var.0].role, VariableRole::Memo(_))
    }

    pub fn binding_count(&self, var: VarId) -> usize {
        self.locals[var.0]
            .key
            .map_or(1, |key| self.types.binding_count(key))
    }

    pub fn var(&self, var: VarId) -> Typed {
        if self.has_one_value(var) {
            return self.placeholder(&self.locals[var.0].ty);
        }
        self.framed(var).unwrap_or_else(|| self.own_var(var))
    }

    /// Even if it has moved to a frame.
    pub fn own_var(&self, var: VarId) -> Typed {
        self.node(ExprKind::Var(var), self.locals[var.0].ty.clone())
    }

    pub fn assign(&mut self, var: VarId, value: Typed) -> Result<()> {
        let value = self.coerce(value, &self.locals[var.0].ty.clone())?;
        if self.has_one_value(var) {
            self.discard(value);
            self.set_bound(var, true);
            return Ok(());
        }
        // Only a variable with one source can be another name for a place; the rest own a value.
        if !self.is_given(var) && self.binding_count(var) == 1 {
            self.note_alias(var, &value.expr);
        }
        // A frame is found last, so what the value does to the heap must be over by then.
        let value = self.spill_unless(
            self.framed(var).is_none() || self.effects(&value).is_pure(),
            value,
        );
        self.store(self.var(var), value);
        self.set_bound(var, true);
        Ok(())
    }

    /// Whether it is a parameter or an input.
    pub fn is_given(&self, var: VarId) -> bool {
        match self.locals[var.0].owner {
            Owner::Function(function) => self.locals[var.0]
                .key
                .is_some_and(|it| self.types.instances[function.0].params.contains(&it)),
            Owner::Top(_) => var.0 <= self.unit.inputs.len() + 1,
        }
    }

    pub fn note_alias(&mut self, var: VarId, value: &Expr) {
        if let Some((root, depth)) = path(value).filter(|_| !value.ty.is_plain()) {
            let places = self.context.places(root, depth).into_iter();
            let aliases = self.context.aliases.entry(var).or_default();
            aliases.extend(places.filter(|place| place.0 != var));
        }
    }
}
