//! What calls of a function read and change.
//!
//! Until its body is lowered, that is what inference predicted. The body is then checked against it.

use super::{Lowerer, Result, Typed};
use crate::lang::infer::{Owner, VariableUse};
use crate::lang::ir::analysis::effects::{Change, Effects, FunctionEffects};
use crate::lang::ir::{FunctionId, Stmt, VarId};

fn covers(wide: &FunctionEffects, narrow: &FunctionEffects) -> bool {
    let (outer, inner) = (&wide.outer, &narrow.outer);
    let is_predicted =
        |it: &Change| (outer.changes_of(it.var)).any(|c| c.depth == it.depth && c.kind >= it.kind);
    let is_passed = |&(at, depth, kind): &_| {
        (wide.arguments.iter()).any(|it| (it.0, it.1) == (at, depth) && it.2 >= kind)
    };
    outer.io >= inner.io
        && outer.reads.is_superset(&inner.reads)
        && outer.rebinds.is_superset(&inner.rebinds)
        && inner.changes.iter().all(is_predicted)
        && narrow.arguments.iter().all(is_passed)
}

impl Lowerer<'_> {
    fn summary(&self, function: FunctionId, effects: Effects) -> FunctionEffects {
        let is_own = |var: VarId| {
            let local = &self.locals[var.0];
            local.owner == Owner::Function(function) || local.key.is_none()
        };
        FunctionEffects::of(effects, &self.passed(function), is_own)
    }

    /// Where the first call would let a function reach one changing list by two names, makes them
    /// one name.
    pub fn predict(&mut self, function: FunctionId, values: &[Typed]) {
        let mut effects = Effects::default();
        for access in self.types.accesses(function) {
            let Some(var) = access.variable().map(|key| self.variable(key)) else {
                effects.io = true;
                continue;
            };
            let places = |depth| self.context.places(var, depth).into_iter();
            match access {
                VariableUse::Change(_, depth, kind) => {
                    let changes = places(depth.unsigned_abs()).map(|(var, depth)| Change {
                        var,
                        depth,
                        kind,
                    });
                    effects.changes.extend(changes);
                }
                VariableUse::Rebind(_) => _ = effects.rebinds.insert(var),
                _ => effects.reads.extend(places(0).map(|place| place.0)),
            }
        }
        self.context.summaries[function.0] = self.summary(function, effects);
        if let Some((at, other)) = self.overlap(function, values) {
            self.var_ids
                .insert(self.types.instances[function.0].params[at], other);
            self.predict(function, values);
        }
    }

    /// The position of a parameter, and the variable that it is the same as.
    fn overlap(&self, function: FunctionId, values: &[Typed]) -> Option<(usize, VarId)> {
        let (params, passed) = (&self.functions[function.0].params, self.passed(function));
        let summary = &self.context.summaries[function.0];
        let position = |param| passed.iter().position(|&it| it == param);
        let is_changed = |param| position(param).is_some_and(|at| summary.changes_argument(at));
        let can_merge = |param| passed.contains(&param) && self.binding_count(param) == 0;
        (params.iter().zip(values).enumerate()).find_map(|(at, (&param, value))| {
            let var = value.expr.as_var();
            let var = var.filter(|_| value.ty.is_mutable() && can_merge(param))?;
            let is_outer =
                summary.outer.reads.contains(&var) && !summary.outer.rebinds.contains(&var);
            if is_outer && (is_changed(param) || summary.outer.changed(var)) {
                return Some((at, var));
            }
            let twin = params[values[..at].iter().position(|it| it.expr == value.expr)?];
            (can_merge(twin) && (is_changed(param) || is_changed(twin))).then_some((at, twin))
        })
    }

    /// The variable that a parameter has been merged with, or else itself.
    pub fn merged(&self, param: VarId) -> VarId {
        self.locals[param.0]
            .key
            .map_or(param, |key| self.var_ids[&key])
    }

    /// The parameters that are really passed.
    pub fn passed(&self, function: FunctionId) -> Vec<VarId> {
        let params = self.functions[function.0].params.iter().copied();
        params.filter(|&it| self.merged(it) == it).collect()
    }

    /// Every call must pass for a merged parameter what the first call did.
    pub fn check_merged(&self, function: FunctionId, at: usize, values: &[Typed]) -> Result<()> {
        let params = &self.functions[function.0].params;
        let other = self.merged(params[at]);
        let twin = params.iter().position(|&it| it == other);
        let expected = twin.map_or(Some(other), |twin| values[twin].expr.as_var());
        if expected.is_some() && expected == values[at].expr.as_var() {
            return Ok(());
        }
        let [param, other] = [params[at], other].map(|it| &self.locals[it.0].name);
        let message = format!(
            "in another call `{param}` is the same changing collection as `{other}`, but not in this one"
        );
        let hint = "pass a copy in that call, or drop the parameter";
        self.refuse_at(values[at].expr.at, message, hint)
    }

    pub fn summarise(&mut self, function: FunctionId, body: &[Stmt]) -> Result<()> {
        let exact = self.summary(function, self.context.of_block(body));
        let predicted = &self.context.summaries[function.0];
        if self.functions[function.0].is_called_unfinished && !covers(predicted, &exact) {
            let (name, at) = self.function_head(function);
            let hint = "in a recursive function, change each collection by its own name";
            return self.refuse_at(at, format!("cannot tell what `{name}` changes"), hint);
        }
        self.context.summaries[function.0] = exact;
        Ok(())
    }
}
