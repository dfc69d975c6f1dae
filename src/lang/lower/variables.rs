//! The program's variables, and the temporaries that lowering adds.

use ruff_text_size::Ranged;

use super::{Lowerer, Owner, Part, Result, Ty, Typed, VariableKey, VariableRole};
use crate::lang::ir::analysis::effects::path;
use crate::lang::ir::{Expr, ExprKind, VarId};

pub struct Local {
    pub name: String,
    pub ty: Ty,
    pub owner: Owner,
    pub role: VariableRole,
    /// `None` for a temporary.
    pub key: Option<VariableKey>,
    /// It is a list that a comprehension or the like has just filled.
    pub is_built_here: bool,
}

impl Lowerer<'_> {
    pub fn variable(&mut self, key: VariableKey) -> VarId {
        if let Some(&var) = self.var_ids.get(&key) {
            return var;
        }
        let owner = self.types.owner_of(key);
        let (ty, role) = match (key, owner) {
            (VariableKey::Memo(it), _) => (self.memo_type(it), VariableRole::Memo(Some(it))),
            (_, Owner::Top(Part::Search)) => {
                (self.types.type_of_variable(key), VariableRole::Memo(None))
            }
            _ => (self.types.type_of_variable(key), VariableRole::Named),
        };
        let var = self.temporary(&self.types.name_of(key), ty.without_none(), role);
        (self.locals[var.0].owner, self.locals[var.0].key) = (owner, Some(key));
        self.var_ids.insert(key, var);
        var
    }

    /// The variable that a name is, if it is one.
    pub fn named_variable(&mut self, name: &impl Ranged) -> Option<VarId> {
        let key = self.types.variable(self.frame.owner, name)?;
        self.game.needs_rules |= self.types.owner_of(key) == Owner::Top(Part::Rules);
        Some(self.variable(key))
    }

    pub fn temporary(&mut self, name: &str, ty: Ty, role: VariableRole) -> VarId {
        self.locals.push(Local {
            name: name.to_owned(),
            ty,
            owner: self.frame.owner,
            role,
            key: None,
            is_built_here: false,
        });
        VarId(self.locals.len() - 1)
    }

    /// A new variable that holds a value from here on.
    pub fn named(&mut self, name: &str, value: Typed) -> Typed {
        self.named_as(name, value, VariableRole::Temporary)
    }

    pub fn named_as(&mut self, name: &str, value: Typed, role: VariableRole) -> Typed {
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

    pub fn is_memo(&self, var: VarId) -> bool {
        matches!(self.locals[var.0].role, VariableRole::Memo(_))
    }

    pub fn binding_count(&self, var: VarId) -> usize {
        self.locals[var.0]
            .key
            .map_or(1, |key| self.types.binding_count(key))
    }

    pub fn var(&self, var: VarId) -> Typed {
        self.node(ExprKind::Var(var), self.locals[var.0].ty.clone())
    }

    pub fn assign(&mut self, var: VarId, value: Typed) -> Result<()> {
        let value = self.coerce(value, &self.locals[var.0].ty.clone())?;
        let is_given = match self.locals[var.0].owner {
            Owner::Function(function) => self.functions[function.0].params.contains(&var),
            Owner::Top(_) => var.0 <= self.unit.inputs.len(),
        };
        // Only a variable with one source can be another name for a place; the rest own a value.
        if !is_given && self.binding_count(var) == 1 {
            self.note_alias(var, &value.expr);
        }
        self.store(self.var(var), value);
        Ok(())
    }

    pub fn note_alias(&mut self, var: VarId, value: &Expr) {
        if let Some((root, depth)) = path(value).filter(|_| !value.ty.is_plain()) {
            let places = self.context.places(root, depth).into_iter();
            let aliases = self.context.aliases.entry(var).or_default();
            aliases.extend(places.filter(|place| place.0 != var));
        }
    }
}
