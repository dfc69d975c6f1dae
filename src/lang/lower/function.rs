//! Functions: their definitions, calls, bodies and results.

use ruff_python_ast::{self as ast, Expr};

use super::order::is_literal;
use super::{Call, Lowerer, Owner, Part, Ty, Typed, VariableKey};
use crate::diagnostic::{Diagnostic, Result};
use crate::lang::ir::{Block, ExprKind, FunctionId, Location, Stmt, StmtKind, VarId};
use crate::lang::resolve::{Binding, DefId};

/// Functions are lowered where they are first called, so that faults are met in the order of
/// execution; but only this many within one another.
const MAX_OPEN_FUNCTIONS: usize = 16;

const ON_EVERY_PATH: &str =
    "return a value on every path, or end it with `assert False` if it never gets there";

#[derive(Default)]
pub struct Lowered {
    pub params: Vec<VarId>,
    /// Its first call.
    pub site: Option<Location>,
    pub body: Option<Block>,
    pub is_called_unfinished: bool,
    /// Its decorator, if that makes a cache that forgets.
    pub bounded_cache: Option<Location>,
}

fn is_constant(node: &Expr) -> bool {
    let signed = node.as_unary_op_expr();
    signed.map_or(node, |it| &it.operand).is_literal_expr()
}

impl<'a> Lowerer<'a> {
    pub fn add_new_functions(&mut self) {
        let count = self.types.instances.len();
        self.functions.resize_with(count, Lowered::default);
        self.context.summaries.resize_with(count, Default::default);
    }

    pub fn part_of(&self, function: FunctionId) -> Part {
        self.types.part(Owner::Function(function))
    }

    /// Its name, and where the user should look for it.
    pub fn function_head(&self, function: FunctionId) -> (String, Location) {
        let (name, part) = (&self.types.def(function).name, self.part_of(function));
        match self.functions[function.0].site {
            Some(site) if part > Part::Rules => (name.to_string(), site),
            _ => (
                name.to_string(),
                self.sources.get(part).location(name.range),
            ),
        }
    }

    pub fn params(&mut self, function: FunctionId) -> Vec<VarId> {
        if self.functions[function.0].params.is_empty() {
            let keys = self.types.instances[function.0].params.clone();
            self.functions[function.0].params =
                keys.into_iter().map(|it| self.variable(it)).collect();
        }
        self.functions[function.0].params.clone()
    }

    pub fn result(&mut self, function: FunctionId) -> Ty {
        match self.types.type_of_result(function) {
            _ if self.types.is_moves(function) && !self.types.lists_moves => Ty::None,
            // No character is false.
            Ty::Optional(ty) if *ty == Ty::Char => Ty::Optional(Box::new(Ty::Str)),
            Ty::Optional(ty) => Ty::Optional(Box::new(ty.without_none())),
            ty => ty.without_none(),
        }
    }

    pub fn definition(&mut self, def: &'a ast::StmtFunctionDef) -> Result<()> {
        let Some(Binding::Function(id)) = self.names.binding(self.part(), &def.name) else {
            return Ok(());
        };
        self.frame.range = def.name.range;
        if def.is_async || def.parameters.iter().any(|param| param.is_variadic()) {
            let message = "`async`, `*args` and `**kwargs` are not supported";
            return self.refuse(message, "name each parameter, or pass a list");
        }
        let function = self.types.instance(id);
        self.params(function);
        for (at, param) in def.parameters.iter().enumerate() {
            if let Some(default) = param.default().filter(|default| !is_constant(default)) {
                let holder = self.variable(VariableKey::Default(function, at));
                self.value(default).and_then(|it| self.assign(holder, it))?;
            }
        }
        let mut decorators = def.decorator_list.iter();
        decorators
            .try_for_each(|it| self.within(it, |this| this.decorate(function, &it.expression)))
    }

    pub fn call_def(&mut self, def: DefId, call: Call<'a>) -> Result<Typed> {
        let ast = self.names.defs[def.0].ast;
        let mut call = call.named(&ast.name);
        self.check_passing(&ast.parameters, &call)?;
        let positions = call.match_with(&ast.parameters);
        let required = ast.parameters.iter().filter(|it| it.default().is_none());
        self.check_arity(&call, required.count()..=positions.len())?;
        let given = self.evaluate(None, &call.args)?;
        if self.names.defs[def.0].part == Part::Library {
            return self.library(&ast.name, given);
        }
        let function = self.types.instance(def);
        self.check_listing_moves(function)?;
        let mut values = Vec::new();
        for (at, position) in positions.into_iter().enumerate() {
            values.push(
                position.map_or_else(|| self.default(function, at), |it| Ok(given[it].clone()))?,
            );
        }
        self.call_instance(function, values)
    }

    /// Refuses arguments that Python would not match with the parameters.
    fn check_passing(&self, params: &ast::Parameters, call: &Call<'a>) -> Result<()> {
        let name = call.name;
        let is_excess = call.args.len() > params.posonlyargs.len() + params.args.len();
        if let Some(param) = params.kwonlyargs.first().filter(|_| is_excess) {
            let message = format!("`{name}` takes `{}` only by name", param.name());
            return self.refuse(message, format!("write `{}=...`", param.name()));
        }
        let names: Vec<_> = params.iter().map(|param| param.name().as_str()).collect();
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

    fn default(&mut self, function: FunctionId, at: usize) -> Result<Typed> {
        let params: Vec<_> = self.types.def(function).parameters.iter().collect();
        match params[at].default() {
            Some(it) if is_constant(it) => {
                self.as_code_of(Owner::Function(function), |this| this.value(it))
            }
            Some(_) => {
                let holder = self.variable(VariableKey::Default(function, at));
                self.usable(self.var(holder))
            }
            None => self.refuse(
                format!("`{}` is not given", params[at].name()),
                "pass it in this call",
            ),
        }
    }

    /// Lowers, here, an expression that is written elsewhere.
    pub fn as_code_of<T>(
        &mut self,
        owner: Owner,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let user = std::mem::replace(&mut self.frame.owner, owner);
        let result = step(self)?;
        self.frame.owner = user;
        Ok(result)
    }

    /// Calls a function of the library. Its annotations convert the arguments.
    pub fn library(&mut self, name: &str, values: Vec<Typed>) -> Result<Typed> {
        let Some(def) = self.names.top_def(Part::Library, name) else {
            return self.undefined(name);
        };
        let types = values.iter().map(|value| value.ty.clone()).collect();
        let function = self.types.specialise(def, types)?;
        self.add_new_functions();
        let (mut values, mut converted) = (values.into_iter(), Vec::new());
        for (at, param) in self.params(function).into_iter().enumerate() {
            let given = values.next();
            let value = given.map_or_else(|| self.default(function, at), Ok)?;
            converted.push(match self.locals[param.0].ty {
                Ty::Int => self.as_int(value)?,
                Ty::Str => self.as_str(value)?,
                Ty::Float => self.as_float(value)?,
                _ => value,
            });
        }
        self.call_instance(function, converted)
    }

    pub fn call_instance(&mut self, function: FunctionId, values: Vec<Typed>) -> Result<Typed> {
        let (part, params) = (self.part_of(function), self.params(function));
        self.game.needs_rules |= matches!(part, Part::Rules | Part::Search);
        if self.functions[function.0].site.is_none() {
            self.functions[function.0].site = Some(self.at());
            if part != Part::Library {
                self.predict(function, &values);
            }
            if part == Part::Library || self.open_functions < MAX_OPEN_FUNCTIONS {
                self.lower_function(function)?;
            } else {
                self.postponed.push(function);
            }
        }
        let lowered = &mut self.functions[function.0];
        lowered.is_called_unfinished |= lowered.body.is_none();
        let mut arguments = Vec::new();
        for (at, (&param, value)) in params.iter().zip(&values).enumerate() {
            if self.merged(param) != param {
                self.check_merged(function, at, &values)?;
                continue;
            }
            let mut value = self.coerce(value.clone(), &self.locals[param.0].ty.clone())?;
            if self.context.summaries[function.0].changes_argument(arguments.len()) {
                value = self.changeable(value);
            }
            arguments.push(value.expr);
        }
        let result = self.result(function);
        Ok(self.node(ExprKind::Call(function, arguments), result))
    }

    pub fn lower_function(&mut self, function: FunctionId) -> Result<()> {
        let (def, site) = (self.types.def(function), self.functions[function.0].site);
        let caller = std::mem::take(&mut self.frame);
        (self.frame.owner, self.frame.range) = (Owner::Function(function), def.name.range);
        self.frame.site = site.unwrap_or_default();
        self.open_functions += 1;
        self.enter_cache(function)?;
        self.enter_moves(function)?;
        let body = self.body(&def.body)?;
        let ends = !body.iter().any(Stmt::diverges);
        self.frame.block.extend(body);
        if ends {
            self.leave(function, None)?;
            (self.frame.block).pop_if(|it| it.kind == StmtKind::Return(None));
        }
        self.open_functions -= 1;
        let body = std::mem::replace(&mut self.frame, caller).block;
        self.summarise(function, &body)?;
        self.functions[function.0].body = Some(body);
        Ok(())
    }

    pub fn leave(&mut self, function: FunctionId, node: Option<&'a Expr>) -> Result<()> {
        let mut value = match node {
            _ if self.types.is_moves(function) => self.return_moves(function, node)?,
            Some(node) => self.none_as_false(node)?,
            None => self.nothing(),
        };
        let ty = self.result(function).present().clone();
        if value.ty == Ty::None {
            self.discard(value);
            value = match ty {
                Ty::None if self.frame.cache_key.is_none() => {
                    return self.jump(StmtKind::Return(None));
                }
                Ty::None => {
                    let hint = "keep a set of what has been visited";
                    return self.refuse("a cached function must return a value", hint);
                }
                Ty::Tuple(_) => {
                    let name = &self.types.def(function).name;
                    return self.refuse(
                        format!("`{name}` may end without returning a tuple"),
                        ON_EVERY_PATH,
                    );
                }
                _ => self.placeholder(&ty),
            };
        }
        let mut value = self.usable(value).and_then(|it| self.coerce(it, &ty))?;
        if let Some(key) = self.frame.cache_key.clone() {
            if !is_literal(&value.expr) && value.expr.as_var().is_none() {
                value = self.named("result", value);
            }
            let memo = self.variable(VariableKey::Memo(function));
            self.set_item(self.var(memo), key, value.clone())?;
        }
        self.jump(StmtKind::Return(Some(value.expr)))
    }

    /// Refuses to use the result of a call that may give `None`.
    pub fn may_be_none<T>(&self, function: FunctionId, call: Location) -> Result<T> {
        let (name, at) = self.function_head(function);
        let error = Diagnostic::error(format!("`{name}` may end without returning a value"));
        let error = error.at(self.place(at)).hint(ON_EVERY_PATH);
        if call == at || !call.is_in_spec() {
            return Err(error);
        }
        Err(error.related(self.place(call), "this would be `None`"))
    }
}
