//! What a `def` does where it stands, and matching a call's arguments with its parameters.

use ruff_python_ast::{self as ast, Expr};

use super::{Arg, Call, Lowerer, Owner, Part, Result, Ty, Typed, VariableKey};
use crate::lang::infer::InstanceKey;
use crate::lang::ir::FunctionId;
use crate::lang::load::none_means_absent;
use crate::lang::resolve::DefId;
use crate::lang::syntax::keyword_of;
use crate::lang::ty::Callable;

pub fn is_constant(node: &Expr) -> bool {
    let signed = node.as_unary_op_expr();
    signed.map_or(node, |it| &it.operand).is_literal_expr()
}

impl<'a> Lowerer<'a> {
    pub fn def_statement(&mut self, def: &'a ast::StmtFunctionDef) -> Result<()> {
        match self.types.callable(self.frame.owner, &def.name) {
            Some(Callable::Def(id, _)) => self.within(&def.name, |this| this.definition(id)),
            _ => Ok(()),
        }
    }

    pub fn definition(&mut self, id: DefId) -> Result<()> {
        let (def, owner, names) = (self.names.defs[id.0].ast, self.frame.owner, self.names);

        let emitted = self.frame.block.len();
        for (at, param) in def.parameters.iter().enumerate() {
            if let Some(default) = param.default().filter(|default| !is_constant(default)) {
                let holder = self.variable(VariableKey::Default(owner, id, at));
                self.value(default).and_then(|it| self.assign(holder, it))?;
            }
        }
        for decorator in names.wrappers(id) {
            self.within(decorator, |this| this.decorate(id, &decorator.expression))?;
        }
        if self.frame.repeats > 0 && self.frame.block.len() > emitted {
            self.learnt.redefined.insert(id);
        }
        Ok(())
    }

    /// Replaces a `*` argument by its fields, or by as many items as `count` says.
    pub fn spread(
        &mut self,
        call: &mut Call<'a>,
        count: impl Fn(&Call<'a>) -> Option<usize>,
    ) -> Result<()> {
        while let Some((at, all)) = call.starred() {
            let ty = self
                .types
                .type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(all));
            let Some(count) = (if let Ty::Tuple(fields) = ty {
                Some(fields.len())
            } else {
                count(call)
            }) else {
                break;
            };
            let earlier = self.evaluate(None, &call.args[..at])?;
            let mut operands: Vec<_> = earlier.into_iter().map(|it| (Vec::new(), it)).collect();
            let (mut before, parts) = self.apart(|this| {
                this.within(all, |this| {
                    this.unpackable(all).and_then(|it| this.parts(it, count))
                })
            })?;
            operands.extend(
                parts
                    .into_iter()
                    .map(|it| (std::mem::take(&mut before), it)),
            );
            let values = self.sequence(operands)?;
            self.frame.block.extend(before);
            call.args.splice(..=at, values.into_iter().map(Arg::Ready));
        }
        Ok(())
    }

    /// `closure` has the parts of a function as a value; otherwise the caller has them.
    pub fn call_def(
        &mut self,
        key: InstanceKey,
        call: Call<'a>,
        closure: Option<Vec<Typed>>,
    ) -> Result<Typed> {
        let ast = self.names.defs[key.def.0].ast;
        let (mut call, params) = (call.named(&ast.name), &*ast.parameters);
        if ast.is_async || params.kwarg.is_some() {
            return self.refuse(
                format!(
                    "`{}` is `async` or takes `**`, which is not supported",
                    ast.name
                ),
                "name each parameter; or read each once, as in `kwargs.get(\"end\", \"\")`",
            );
        }
        self.spread(&mut call, |call| call.shortfall(params))?;
        let mut left_over = None;
        if let Some((at, all, count)) = call.straddling(params) {
            let earlier = self.evaluate(None, &call.args[..at])?;
            let earlier: Vec<_> = earlier.into_iter().map(|it| self.spill(it)).collect();
            let all = self
                .listed(&Arg::Ast(all), Ty::Unknown)
                .map(|it| self.reusable(it))?;
            let first = (0..count as i64).map(|at| self.index(all.clone(), self.int(at)));
            call.args = earlier.into_iter().chain(first).map(Arg::Ready).collect();
            left_over = Some(
                self.slice(all, [Some(self.int(count as i64)), None, None])?
                    .frozen(),
            );
        }
        let rest = call.gathered(params);
        self.check_passing(params, &call)?;
        let by_position = call.args.len();
        let positions = call.match_with(params);
        let required = params
            .iter_non_variadic_params()
            .filter(|it| it.default.is_none());
        if call.starred().is_some() {
            let message = format!("cannot tell how many arguments this gives `{}`", ast.name);
            return self.refuse(message, "name the items first, as in `x, y = pair`");
        }
        self.check_arity(&call, required.count()..=positions.len())?;
        let operand = |this: &mut Self, argument: &Arg<'a>| match argument {
            // The library's methods use up such an argument at once, as the built-in ones do.
            Arg::Ast(node)
                if this.is_lazy(node) && this.names.defs[key.def.0].part.is_provided() =>
            {
                this.listed(argument, Ty::Unknown)
            }
            _ => this.argument(argument),
        };
        let mut operands = call
            .args
            .iter()
            .map(|it| self.apart(|this| operand(this, it)))
            .collect::<Result<Vec<_>>>()?;
        if let Some(rest) = &rest {
            operands.insert(
                by_position,
                self.apart(|this| left_over.map_or_else(|| this.gathered_arguments(rest), Ok))?,
            );
        }
        let mut given = self.sequence(operands)?;
        let rest = rest.map(|_| given.remove(by_position));
        if self.types.is_typed_by_arguments(key.def) {
            return self.library(&ast.name, given);
        }
        let mut values = Vec::new();
        for (at, (param, position)) in params.iter().zip(positions).enumerate() {
            values.push(match (position, &rest) {
                (_, Some(rest)) if param.is_variadic() => Some(rest.clone()),
                (Some(position), _)
                    if none_means_absent(param)
                        && given[position].ty.members().contains(&Ty::None) =>
                {
                    let message = format!("`{}` may be None here", keyword_of(param.name()));
                    return self.refuse(
                        message,
                        format!("make it a parameter of `{}`, in place of `**`", ast.name),
                    );
                }
                (Some(position), _) => Some(given[position].clone()),
                (None, _) => self.constant_default(&key, at)?,
            });
        }
        let key = self.types.key_at((self.frame.owner, self.frame.range), key);
        let types = values
            .iter()
            .map(|it| it.as_ref().map_or(Ty::Unknown, |it| it.ty.clone()));
        let types: Vec<_> = types.collect();
        let key = self
            .types
            .with_operands(key, &types[..given.len().min(types.len())]);
        let function = self.instance(key.clone(), types)?;
        self.check_listing_moves(function)?;
        let mut frames = closure.map_or_else(|| self.frames_at_hand(key.parent), Ok)?;
        let carried = frames.split_off(self.frames(key.parent).len());
        for (holder, default) in self
            .carried_defaults(key.def, key.parent)
            .into_iter()
            .zip(carried)
        {
            if let VariableKey::Default(.., at) = holder {
                values[at].get_or_insert(default);
            }
        }
        let held = |(at, value): (usize, Option<Typed>)| {
            value.map_or_else(|| self.held_default(&key, at, &frames), Ok)
        };
        let values = values
            .into_iter()
            .enumerate()
            .map(held)
            .collect::<Result<Vec<_>>>()?;
        self.call_instance(function, [values, frames].concat())
    }

    fn instance(&mut self, key: InstanceKey, types: Vec<Ty>) -> Result<FunctionId> {
        let function = self.types.specialise(key, types)?;
        self.add_new_functions();
        Ok(function)
    }

    /// The tuple for `*args`.
    fn gathered_arguments(&mut self, rest: &[Arg<'a>]) -> Result<Typed> {
        let type_of = |it: &Arg| match it {
            Arg::Ast(Expr::Starred(_)) => None,
            Arg::Ast(node) => Some(
                self.types
                    .type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(*node)),
            ),
            Arg::Ready(value) => Some(value.ty.clone()),
        };
        let item = self.types.gathered_type(self.frame.owner, self.frame.range);
        let item = rest
            .iter()
            .filter_map(type_of)
            .fold(item, |all, ty| all.join(&ty));
        self.built_from(rest, Ty::list(item)).map(Typed::frozen)
    }

    /// Refuses arguments that Python would not match with the parameters.
    fn check_passing(&self, params: &ast::Parameters, call: &Call<'a>) -> Result<()> {
        let name = call.name;
        let is_excess = call.args.len() > params.posonlyargs.len() + params.args.len();
        if let Some(param) = params.kwonlyargs.first().filter(|_| is_excess) {
            let param = keyword_of(param.name());
            return self.refuse(
                format!("`{name}` takes `{param}` only by name"),
                format!("write `{param}=...`"),
            );
        }
        let names: Vec<_> = params
            .iter()
            .map(|param| keyword_of(param.name()))
            .collect();
        for (keyword, _) in call.keywords.iter().filter(|it| it.0 != "**") {
            let Some(at) = names.iter().position(|name| name == keyword) else {
                let hint = format!("it is `{name}({})`", names.join(", "));
                return self.refuse(format!("`{name}` has no parameter `{keyword}`"), hint);
            };
            if at < call.args.len() {
                return self.refuse(format!("`{keyword}` is given twice"), "leave one out");
            } else if at < params.posonlyargs.len() {
                let message = format!("`{name}` takes `{keyword}` only by position");
                return self.refuse(message, format!("leave out `{keyword}=`"));
            }
        }
        Ok(())
    }

    /// `None` if a variable holds the default.
    fn constant_default(&mut self, key: &InstanceKey, at: usize) -> Result<Option<Typed>> {
        let params: Vec<_> = self.names.defs[key.def.0].ast.parameters.iter().collect();
        match params[at].default() {
            Some(it) if is_constant(it) => {
                self.as_code_of(key.parent, |this| this.value(it)).map(Some)
            }
            Some(_) => Ok(None),
            None => self.refuse(
                format!("`{}` is not given", params[at].name()),
                "pass it in this call",
            ),
        }
    }

    fn held_default(&mut self, key: &InstanceKey, at: usize, frames: &[Typed]) -> Result<Typed> {
        let holder = VariableKey::Default(key.parent, key.def, at);
        let var = self.variable(holder);
        if let (Owner::Function(parent), Some(frame)) = (key.parent, frames.first())
            && self.frames(key.parent)[0] == parent
            && let Some(position) = self
                .captured_from(parent)
                .iter()
                .position(|&it| it == holder)
        {
            return Ok(self.slot(frame, position, self.locals[var.0].ty.clone()));
        }
        self.usable(self.var(var))
    }

    /// Lowers, here, an expression that is written elsewhere.
    pub fn as_code_of<T>(
        &mut self,
        owner: Owner,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let user = (self.frame.owner, self.frame.host);
        (self.frame.owner, self.frame.host) = (owner, Some(self.host()));
        let result = step(self);
        (self.frame.owner, self.frame.host) = user;
        result
    }

    /// Calls a function of the library. Its annotations convert the arguments.
    pub fn library(&mut self, name: &str, values: Vec<Typed>) -> Result<Typed> {
        let Some(def) = self.names.top_def(Part::Library, name) else {
            return self.undefined(name);
        };
        let key = InstanceKey::new(def, Owner::Top(Part::Library));
        let function = self.instance(
            key.clone(),
            values.iter().map(|value| value.ty.clone()).collect(),
        )?;
        let (mut values, mut converted) = (values.into_iter(), Vec::new());
        for (at, param) in self.params(function).into_iter().enumerate() {
            let Some(value) = values
                .next()
                .map_or_else(|| self.constant_default(&key, at), |it| Ok(Some(it)))?
            else {
                break;
            };
            converted.push(match self.locals[param.0].ty {
                Ty::Int => self.as_int(value)?,
                Ty::Str => self.as_str(value)?,
                Ty::Float => self.as_float(value)?,
                _ => value,
            });
        }
        self.call_instance(function, converted)
    }
}
