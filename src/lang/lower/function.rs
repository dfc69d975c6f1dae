//! The bodies and results of functions, and what calls of them read and change.

use ruff_python_ast::Expr;

use super::order::is_literal;
use super::{Lowerer, Owner, Part, Result, Ty, Typed, VariableKey};
use crate::lang::ir::analysis::effects::FunctionEffects;
use crate::lang::ir::{Block, ExprKind, FunctionId, Location, Stmt, StmtKind, VarId};

/// Functions are lowered where they are first called, so that what they do is known there; but only
/// this many within one another.
const MAX_OPEN_FUNCTIONS: usize = 16;

#[derive(Default)]
pub struct Lowered {
    /// Its first call.
    pub site: Option<Location>,
    pub body: Option<Block>,
    pub is_called_unfinished: bool,
    /// Its decorator, if that makes a cache that forgets.
    pub bounded_cache: Option<Location>,
}

impl<'a> Lowerer<'a> {
    pub fn add_new_functions(&mut self) {
        let count = self.types.instances.len();
        self.walk.functions.resize_with(count, Lowered::default);
        self.context.summaries.resize_with(count, Default::default);
    }

    pub fn part_of(&self, function: FunctionId) -> Part {
        self.types.part(Owner::Function(function))
    }

    /// Its name, and where the user should look for it.
    pub fn function_head(&self, function: FunctionId) -> (String, Location) {
        let (name, part) = (&self.types.def(function).name, self.part_of(function));
        match self.walk.functions[function.0].site {
            Some(site) if part > Part::Rules => (name.to_string(), site),
            _ => (
                name.to_string(),
                self.sources.get(part).location(name.range),
            ),
        }
    }

    /// Those that it declares, then its frames.
    pub fn params(&mut self, function: FunctionId) -> Vec<VarId> {
        let instance = &self.types.instances[function.0];
        let frames = self
            .frames(instance.key.parent)
            .into_iter()
            .map(|it| VariableKey::Frame(function, it));
        let keys: Vec<_> = instance.params.iter().copied().chain(frames).collect();
        keys.into_iter().map(|it| self.declared(it)).collect()
    }

    /// The parameters of the function in the IR. A constructor makes its first, and a generator keeps
    /// all in its state.
    pub fn passed(&mut self, function: FunctionId) -> Vec<VarId> {
        let instance = &self.types.instances[function.0];
        match (instance.is_generator, instance.key.constructs) {
            (true, _) => vec![self.declared(VariableKey::State(function))],
            (_, constructs) => {
                let own = self.params(function).split_off(constructs.into());
                own.into_iter()
                    .filter(|&it| !self.has_one_value(it))
                    .collect()
            }
        }
    }

    /// Of a generator, whether it has yielded.
    pub fn result(&self, function: FunctionId) -> Ty {
        let instance = &self.types.instances[function.0];
        match instance.key.receiver {
            _ if self.types.is_moves(function) && !self.types.lists_moves => Ty::None,
            _ if instance.is_generator => Ty::Bool,
            Some(id) if instance.key.constructs => self.types.object_type(id),
            _ => self.types.type_of_result(function),
        }
    }

    pub fn call_instance(&mut self, function: FunctionId, values: Vec<Typed>) -> Result<Typed> {
        let (instance, mut arguments) = (&self.types.instances[function.0], Vec::new());
        let (is_generator, made) = (instance.is_generator, usize::from(instance.key.constructs));
        for (param, value) in self.params(function).into_iter().zip(values).skip(made) {
            let value = self.coerce(value, &self.locals[param.0].ty.clone())?;
            if is_generator || !self.has_one_value(param) {
                arguments.push(value);
            } else {
                self.discard(value);
            }
        }
        if is_generator {
            self.start_generator(function, arguments)
        } else {
            self.invoke(function, arguments)
        }
    }

    /// Lowers it, if this is its first use.
    pub fn require(&mut self, function: FunctionId) -> Result<()> {
        let part = self.part_of(function);
        self.walk.game.needs_rules |= matches!(part, Part::Rules | Part::Search);
        if self.walk.functions[function.0].site.is_none() {
            self.walk.functions[function.0].site = Some(self.at());
            if part.is_python() || self.walk.open_functions < MAX_OPEN_FUNCTIONS {
                // The refusal may be taken for an error at run time, so the next call must meet it too.
                self.lower_function(function)
                    .inspect_err(|_| self.walk.functions[function.0].site = None)?;
            } else {
                self.walk.postponed.push(function);
            }
        }
        Ok(())
    }

    /// Calls it with what it is [passed](Self::passed).
    pub fn invoke(&mut self, function: FunctionId, values: Vec<Typed>) -> Result<Typed> {
        self.require(function)?;
        let lowered = &mut self.walk.functions[function.0];
        lowered.is_called_unfinished |= lowered.body.is_none();
        let mut arguments = Vec::new();
        for (at, value) in values.into_iter().enumerate() {
            let is_changed = self.context.summaries[function.0].changes_argument(at);
            arguments.push(
                if is_changed {
                    self.changeable(value)
                } else {
                    value
                }
                .expr,
            );
        }
        let call = self.call_node(ExprKind::Call(function, arguments), self.result(function));
        Ok(self.propagate(function, call))
    }

    pub fn lower_function(&mut self, function: FunctionId) -> Result<()> {
        let (def, site) = (
            self.types.def(function),
            self.walk.functions[function.0].site,
        );
        let caller = std::mem::take(&mut self.frame);
        (self.frame.owner, self.frame.range) = (Owner::Function(function), def.name.range);
        self.frame.site = site.unwrap_or_default();
        self.walk.open_functions += 1;
        let body = self.block(|this| this.function_body(function));
        self.walk.open_functions -= 1;
        self.frame = caller;
        let body = body?;
        self.summarise(function, &body);
        self.walk.functions[function.0].body = Some(body);
        Ok(())
    }

    fn function_body(&mut self, function: FunctionId) -> Result<()> {
        let (instance, params) = (
            self.types.instances[function.0].key.clone(),
            self.params(function),
        );
        if let Some(id) = instance.receiver.filter(|_| instance.constructs) {
            let object = self.blank(id)?;
            self.store(self.own_var(params[0]), object);
        }
        self.enter_frame(function);
        self.reset_flags();
        self.enter_cache(function)?;
        self.enter_moves(function)?;
        let errors = self.walk.errors.len();
        let body = self.body(&self.types.def(function).body)?;
        // A `return` that was refused is not there.
        let ends = !body.iter().any(Stmt::diverges) && self.walk.errors.len() == errors;
        self.frame.block.extend(body);
        if ends {
            self.leave(function, None)?;
            (self.frame.block).pop_if(|it| it.kind == StmtKind::Return(None));
        }
        if self.types.instances[function.0].is_generator {
            self.make_resumable(function);
        }
        Ok(())
    }

    pub fn leave(&mut self, function: FunctionId, node: Option<&'a Expr>) -> Result<()> {
        let (ty, instance) = (self.result(function), &self.types.instances[function.0]);
        let value = match node {
            _ if self.types.is_moves(function) => self.return_moves(function, node)?,
            Some(_) if instance.is_generator => {
                return self.refuse(
                    "a function that yields drops what it returns",
                    "write a bare `return`",
                );
            }
            Some(node) => self.value(node)?,
            None if instance.is_generator => self.boolean(false),
            None if instance.key.constructs => {
                let object = self.params(function)[0];
                self.var(object)
            }
            None if ty.join(&Ty::None) != ty => {
                return self.jump(StmtKind::Fail(
                    "the function ends without a value".to_owned(),
                ));
            }
            None => self.none(),
        };
        let mut value = self.coerce(value, &ty)?;
        if let Some(key) = self.frame.cache_key.clone() {
            if !is_literal(&value.expr) && value.expr.as_var().is_none() {
                value = self.named("result", value);
            }
            let memo = self.variable(VariableKey::Memo(function));
            self.set_item(self.var(memo), key, value.clone())?;
        }
        self.give(value)
    }

    pub fn give(&mut self, value: Typed) -> Result<()> {
        if value.ty != Ty::None {
            return self.jump(StmtKind::Return(Some(value.expr)));
        }
        self.discard(value);
        self.jump(StmtKind::Return(None))
    }

    /// It only grows, from walk to walk.
    fn summarise(&mut self, function: FunctionId, body: &[Stmt]) {
        let passed = self.passed(function);
        let is_own = |var: VarId| {
            self.locals[var.0].owner == Owner::Function(function)
                || var != super::HEAP && self.locals[var.0].key.is_none()
        };
        let found = FunctionEffects::of(self.context.of_block(body), &passed, is_own);
        let known = &mut self.context.summaries[function.0];
        let before = known.clone();
        known.outer.absorb(&found.outer);
        known.arguments.extend(found.arguments);
        self.walk.is_outdated |=
            self.walk.functions[function.0].is_called_unfinished && *known != before;
    }
}
