//! Functions as values, and the variables that they keep alive.
//!
//! A function whose closures may outlive it keeps the variables that they use in a *frame*, which is
//! in the heap. Every function within it is passed that frame, and as a value it is its frames.

use ruff_python_ast::Expr;

use super::{Call, Lowerer, Owner, Result, Ty, Typed, VariableKey};
use crate::lang::infer::InstanceKey;
use crate::lang::ir::{ExprKind, FunctionId, VarId};
use crate::lang::resolve::DefId;
use crate::lang::ty::Callable;

impl<'a> Lowerer<'a> {
    /// The code itself and the functions around it, innermost first.
    fn ancestors(&self, owner: Owner) -> Vec<FunctionId> {
        match owner {
            Owner::Top(_) => Vec::new(),
            Owner::Function(it) => [
                vec![it],
                self.ancestors(self.types.instances[it.0].key.parent),
            ]
            .concat(),
        }
    }

    pub fn captured_from(&self, function: FunctionId) -> Vec<VariableKey> {
        let captured = self.known.captured.iter().copied();
        captured
            .filter(|&key| self.types.owner_of(key) == Owner::Function(function))
            .collect()
    }

    /// The frames that a function defined by this code is passed.
    pub fn frames(&self, parent: Owner) -> Vec<FunctionId> {
        let mut all = self.ancestors(parent);
        all.retain(|&it| self.known.framed.contains(&it) && !self.captured_from(it).is_empty());
        all
    }

    /// The defaults that a function takes along as a value, since the next round of a loop has others.
    pub fn carried_defaults(&self, def: DefId, parent: Owner) -> Vec<VariableKey> {
        let params = self.names.defs[def.0].ast.parameters.iter().enumerate();
        let held = params.filter(|it| {
            self.known.redefined.contains(&def)
                && it
                    .1
                    .default()
                    .is_some_and(|it| !super::definition::is_constant(it))
        });
        held.map(|(at, _)| VariableKey::Default(parent, def, at))
            .collect()
    }

    /// What a function is as a value: its frames, then the defaults that it carries.
    pub fn closure_types(&self, def: DefId, parent: Owner) -> Vec<Ty> {
        let frames = self
            .frames(parent)
            .into_iter()
            .map(|it| Ty::Erased(self.frame_type(it)));
        frames
            .chain(
                self.carried_defaults(def, parent)
                    .into_iter()
                    .map(|it| self.type_of(it)),
            )
            .collect()
    }

    /// Notes that something defined by this code may outlive it.
    pub fn outlive(&mut self, parent: Owner) {
        let ancestors = self.ancestors(parent);
        self.learnt.framed.extend(ancestors);
    }

    fn frame_of(&self, owner: FunctionId) -> Option<Typed> {
        let Owner::Function(user) = self.host() else {
            return None;
        };
        self.var_ids
            .get(&VariableKey::Frame(user, owner))
            .map(|&var| self.var(var))
    }

    /// Where a variable is, if that is in a frame.
    pub fn framed(&self, var: VarId) -> Option<Typed> {
        let local = &self.locals[var.0];
        let (Owner::Function(owner), Some(key)) = (local.owner, local.key) else {
            return None;
        };
        if !self.known.framed.contains(&owner) || !self.known.captured.contains(&key) {
            return None;
        }
        let position = self.captured_from(owner).iter().position(|&it| it == key)?;
        Some(self.slot(&self.frame_of(owner)?, position, local.ty.clone()))
    }

    /// The frames for a function defined by `parent`, as the code being lowered has them.
    pub fn frames_at_hand(&self, parent: Owner) -> Result<Vec<Typed>> {
        let frames = self.frames(parent).into_iter().map(|it| self.frame_of(it));
        let hint = "define the class at the top level";
        frames.collect::<Option<_>>().map_or_else(
            || self.refuse("this is used outside the function that defines it", hint),
            Ok,
        )
    }

    /// Makes the function's own frame, if it needs one, and moves its parameters there.
    pub fn enter_frame(&mut self, function: FunctionId) {
        if self.frames(Owner::Function(function)).first() != Some(&function) {
            return;
        }
        let frame = self.variable(VariableKey::Frame(function, function));
        let (params, mut fields) = (self.params(function), Vec::new());
        for key in self.captured_from(function) {
            let var = self.variable(key);
            fields.push(if params.contains(&var) {
                self.own_var(var)
            } else {
                self.default_of(&self.locals[var.0].ty)
            });
        }
        self.store(self.var(frame), self.new_record(fields, self.var(frame).ty));
    }

    /// A name of a function or a class, a lambda, or a generator expression that is kept.
    pub fn function_value(&mut self, node: &'a Expr, callable: Callable) -> Result<Typed> {
        let Callable::Def(def, _) = callable else {
            return Ok(self.placeholder(&Ty::Function(callable)));
        };
        // A comprehension's variable is new only each time that the comprehension starts.
        if self.names.defs[def.0].reads_clause && self.frame.repeats > 1 {
            let hint =
                "make it in a function that takes that variable; for a generator, write a list";
            return self.refuse(
                "this outlives a variable of the comprehension that it reads",
                hint,
            );
        } else if let Expr::Generator(it) = node {
            let first = self.value(&it.generators[0].iter)?;
            return self.call_callable(callable, Call::ready(vec![first]));
        } else if node.is_lambda_expr() {
            self.definition(def)?;
        }
        self.closure(callable)
    }

    pub fn closure(&mut self, callable: Callable) -> Result<Typed> {
        let Callable::Def(def, parent) = callable else {
            return Ok(self.placeholder(&Ty::Function(callable)));
        };
        if self.known.redefined.contains(&def) && self.names.wrappers(def).next().is_some() {
            let message = "this function is kept, while a loop gives it a new cache";
            return self.refuse(message, "make it in a function, and call that in the loop");
        }
        self.outlive(parent);
        let (mut frames, ty) = (self.frames_at_hand(parent)?, Ty::Function(callable));
        for key in self.carried_defaults(def, parent) {
            let var = self.variable(key);
            frames.push(self.var(var));
        }
        Ok(match frames.len() {
            0 => self.placeholder(&ty),
            1 => Typed::new(frames.remove(0).expr, ty),
            _ => Typed::new(self.tuple(frames).expr, ty),
        })
    }

    /// Calls what is named here.
    pub fn call_callable(&mut self, callable: Callable, call: Call<'a>) -> Result<Typed> {
        match callable {
            Callable::Def(def, parent) => self.call_def(InstanceKey::new(def, parent), call, None),
            Callable::Class(class, parent) => self.construct(class, parent, call),
            Callable::Provided(namespace, name) => self.call_provided(namespace, call.named(name)),
        }
    }

    pub fn call_value(&mut self, callee: Typed, call: &Call<'a>) -> Result<Typed> {
        self.cases(callee, &mut |this, callee| match callee.ty.clone() {
            Ty::Function(Callable::Def(def, parent))
                if let all @ [_, ..] = &this.closure_types(def, parent)[..] =>
            {
                let closure = this.named("closure", callee).expr;
                let part = |(at, ty): (usize, &Ty)| {
                    let kind = if all.len() == 1 {
                        closure.kind.clone()
                    } else {
                        ExprKind::Field(Box::new(closure.clone()), at)
                    };
                    this.node(kind, ty.clone())
                };
                let parts = all.iter().enumerate().map(part).collect();
                this.call_def(InstanceKey::new(def, parent), call.clone(), Some(parts))
            }
            Ty::Function(callable) => {
                this.discard(callee);
                this.call_callable(callable, call.clone())
            }
            Ty::Bound(receiver, name) => {
                let call = call.clone().named(this.types.attribute_name(&name));
                this.call_on(Typed::new(callee.expr, *receiver), &call)
            }
            ty if this.types.has_method(&ty, "__call__") => {
                this.call_member(callee, None, call.clone().named("__call__"))
            }
            ty => this.refuse(
                format!("{ty} cannot be called"),
                "if a variable hides the function, rename it",
            ),
        })
    }
}
