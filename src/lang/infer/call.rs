//! Calls: of the program's functions, and of what the table of signatures describes.

use ruff_python_ast::comparable::ComparableExpr;
use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Expr, Operator};

use super::effects::{Aliases, Evaluated};
use super::{Factory, FlowTarget, FunctionId, Inference, Owner, Part, VariableKey, VariableUse};
use crate::lang::ir::analysis::effects::ChangeKind;
use crate::lang::library::signatures::{self, BUILTINS, METHODS, Overload, TypeExpr};
use crate::lang::resolve::{Callee, DefId};
use crate::lang::syntax::{Arguments, CallArg, MAX_FIELDS, constant, diverges, parameters};
use crate::lang::ty::{Missing, Ty};

type Given<'a> = Arguments<'a, Evaluated>;

fn syntax<'a>(argument: &CallArg<'a, Evaluated>) -> Option<&'a Expr> {
    match argument {
        CallArg::Ast(node) => Some(node),
        CallArg::Ready(_) => None,
    }
}

impl<'a> Inference<'a> {
    pub(super) fn call(&mut self, function: &'a Expr, call: Given<'a>) -> Ty {
        match self.names.callee(self.here().0, function) {
            Callee::Function(def) => self.call_def(def, call),
            Callee::Provided(namespace, name) => self.call_provided(namespace, call.named(name)),
            Callee::Method(receiver, name) => self.call_method(receiver, call.named(name)),
            Callee::CacheClear(def) => {
                self.note(VariableUse::Rebind(VariableKey::Memo(self.instance(def))));
                Ty::None
            }
            Callee::Lambda(lambda) => {
                for (param, value) in parameters(lambda).zip(self.operands(&call)) {
                    self.bind_name(param.name(), &value);
                }
                self.expr(&lambda.body)
            }
            Callee::Value => Ty::Unknown,
        }
    }

    pub(super) fn call_method(&mut self, receiver: Option<&'a Expr>, mut call: Given<'a>) -> Ty {
        call.args.splice(..0, receiver.map(CallArg::Ast));
        self.call_provided(METHODS, call)
    }

    /// Calls a function that was given as an argument.
    fn apply(&mut self, function: &'a Expr, values: Vec<Evaluated>) -> Ty {
        let call = Arguments::ready(values);
        self.typed(function, |this| this.call(function, call).present().clone())
    }

    fn argument(&mut self, argument: &CallArg<'a, Evaluated>) -> Evaluated {
        match argument {
            CallArg::Ast(node) => self.operand(node),
            CallArg::Ready(value) => value.clone(),
        }
    }

    fn operands(&mut self, call: &Given<'a>) -> Vec<Evaluated> {
        call.args.iter().map(|it| self.argument(it)).collect()
    }

    fn call_def(&mut self, def: DefId, mut call: Given<'a>) -> Ty {
        let positions = call.match_with(&self.names.defs[def.0].ast.parameters);
        let given = self.operands(&call);
        if self.names.defs[def.0].part == Part::Library {
            let types: Vec<_> = given.iter().map(|it| self.cells.expanded(&it.ty)).collect();
            if types.iter().any(|ty| ty.holds(&|it| *it == Ty::Unknown)) {
                return Ty::Unknown;
            }
            let function = self.library_instance(def, types);
            return self.cells.read(&self.instances[function.0].result);
        }
        let function = self.instance(def);
        self.lists_moves |= self.is_moves(function) && self.here().0 != Part::Search;
        let mut values = Vec::new();
        for (at, position) in positions.into_iter().enumerate() {
            let default = || self.read(VariableKey::Default(function, at));
            values.push(position.map_or_else(default, |it| given[it].clone()));
        }
        self.call_instance(function, values)
    }

    pub(super) fn call_instance(&mut self, function: FunctionId, values: Vec<Evaluated>) -> Ty {
        let params = self.instances[function.0].params.clone();
        for (key, value) in params.into_iter().zip(&values) {
            self.pass(key, &value.ty);
        }
        self.reach(function);
        self.note_call(function, values);
        self.cells.read(&self.instances[function.0].result)
    }

    fn reach(&mut self, function: FunctionId) {
        if std::mem::replace(&mut self.instances[function.0].is_reached, true) {
            return;
        }
        let (owner, def) = (Owner::Function(function), self.def(function));
        self.constrain_body(owner, &def.body);
        let mut exits = ruff_python_ast::helpers::ReturnStatementVisitor::default();
        ruff_python_ast::visitor::Visitor::visit_body(&mut exits, &def.body);
        let may_end = exits.returns.is_empty() || !def.body.iter().any(diverges);
        if may_end && !self.is_moves(function) {
            self.give(function, &Ty::None);
        }
        if !def.decorator_list.is_empty() {
            let memo = VariableKey::Memo(function);
            self.note_in(owner, VariableUse::Read(memo));
            self.note_in(owner, VariableUse::Change(memo, 0, ChangeKind::Store));
        }
    }

    /// The library's annotations convert its arguments, and are the types of its defaults.
    pub(super) fn library_instance(&mut self, def: DefId, mut types: Vec<Ty>) -> FunctionId {
        let params = &self.names.defs[def.0].ast.parameters;
        types.resize(params.len(), Ty::Unknown);
        for (ty, param) in types.iter_mut().zip(params.iter()) {
            let stated = param.annotation().map(|it| self.annotation(it));
            *ty = stated.unwrap_or(ty.clone());
        }
        if let Some(&known) = self.instance_ids.get(&(def, types.clone())) {
            return known;
        }
        let function = self.add_instance(def, types.clone());
        let params = self.instances[function.0].params.clone();
        for (key, ty) in params.into_iter().zip(types) {
            let cell = self.cell(key);
            self.widen(&cell, &ty);
        }
        self.reach(function);
        function
    }

    fn call_provided(&mut self, namespace: &str, call: Given<'a>) -> Ty {
        let nodes: Vec<_> = call.args.iter().filter_map(syntax).collect();
        match (namespace, call.name, &nodes[..]) {
            (BUILTINS, "print", _) => {
                let settings = call.keywords.iter().map(|it| it.1);
                settings.chain(nodes).for_each(|it| self.shown(it));
                self.note(VariableUse::Print);
                return Ty::None;
            }
            (BUILTINS, "bool", [node]) => self.condition(node),
            (BUILTINS, "any" | "all", [Expr::Generator(it)]) => {
                self.clauses(&it.generators);
                self.condition(&it.elt);
            }
            _ => {
                let values = self.operands(&call);
                return self.computed(namespace, call, &values);
            }
        }
        Ty::Bool
    }

    /// The results that the table cannot express.
    fn computed(&mut self, namespace: &str, mut call: Given<'a>, values: &[Evaluated]) -> Ty {
        let second = call.args.get(1).and_then(syntax);
        match (call.name, values) {
            _ if namespace == METHODS => self.tabled(namespace, &call, values),
            ("tuple", []) => Ty::row(self.site("T")),
            ("pow", [a, b]) if namespace == BUILTINS => {
                self.arithmetic(Operator::Pow, &a.ty, &b.ty, second)
            }
            ("divmod", [a, b]) => {
                Ty::Tuple(vec![self.arithmetic(Operator::Mod, &a.ty, &b.ty, None); 2])
            }
            ("sum" | "prod", [items, rest @ ..]) => {
                let start = call.keyword("start").map(|it| self.expr(it));
                let start = rest.first().map(|it| it.ty.clone()).or(start);
                let item = self.item(&items.ty);
                self.arithmetic(Operator::Add, &start.unwrap_or(Ty::Int), &item, None)
            }
            ("zip" | "product", [_, _, ..]) => {
                let repeat = call.keyword("repeat").and_then(constant).flatten();
                let count =
                    values.len() * repeat.unwrap_or(1).clamp(1, MAX_FIELDS as i128) as usize;
                let fields = values.iter().cycle().take(count);
                Ty::iterator(Ty::Tuple(fields.map(|it| self.item(&it.ty)).collect()))
            }
            ("accumulate", [items, ..]) => {
                let (total, item) = (self.site("T"), items.part(self.item(&items.ty)));
                let initial = call.keyword("initial").map(|it| self.expr(it));
                self.flow(
                    initial.as_ref().unwrap_or(&item.ty),
                    &total,
                    FlowTarget::Unnamed,
                );
                let last = Evaluated::fresh(self.cells.read(&total));
                let next = match second.or(call.keyword("func")) {
                    Some(function) => self.apply(function, vec![last, item]),
                    None => self.arithmetic(Operator::Add, &last.ty, &item.ty, None),
                };
                Ty::iterator(self.flow(&next, &total, FlowTarget::Unnamed))
            }
            (name @ ("wins" | "wins_sum" | "grundy"), [value]) => self.search(name, value),
            _ => self.tabled(namespace, &call, values),
        }
    }

    fn tabled(&mut self, namespace: &str, call: &Given<'a>, values: &[Evaluated]) -> Ty {
        let mut fitting = signatures::named(namespace, call.name);
        fitting.retain(|it| it.is_function && it.fits(values.iter().map(|it| it.ty.present())));
        let is_undecided = |overload: &Overload, other: &Overload| {
            let mut params = overload.positional().zip(other.positional()).zip(values);
            params.any(|((a, b), value)| value.ty == Ty::Unknown && a != b)
        };
        let overload = match &fitting[..] {
            [first, rest @ ..] if !rest.iter().any(|it| is_undecided(first, it)) => *first,
            _ => return Ty::Unknown,
        };
        let given = call.args.iter().map(syntax).zip(values.to_vec());
        let mut matched: Vec<_> = overload.positional().zip(given).collect();
        for &(name, node) in &call.keywords {
            let param = overload.keyword(name, values.len());
            matched.extend(param.map(|param| (param, (Some(node), self.operand(node)))));
        }
        // A function's arguments come from the others.
        matched.sort_by_key(|(param, _)| param.name == "fn");
        let first = values.first().map_or(&Ty::Unknown, |it| it.ty.present());
        let is_method = overload.change.is_some() || namespace == METHODS;
        let receiver = if is_method { first } else { &Ty::Unknown };
        let mut items = Aliases::new();
        for (param, (node, value)) in matched {
            match (param.name, node) {
                ("fn", Some(function)) => self.take_function(param, function, &items),
                ("iter" | "seq", Some(node)) => self.note_table(node, &value.ty),
                _ => {}
            }
            items.extend(value.part(Ty::Unknown).places);
            self.take(param, value.ty.present(), node, receiver);
        }
        if let Some(kind) = overload.change {
            self.change(&values[0].places, kind);
        }
        self.result(&overload.result, first, call.args.first().and_then(syntax))
    }

    /// Lets the type variables of a signature hold what an argument has in their places.
    fn take(&mut self, param: &TypeExpr, ty: &Ty, node: Option<&Expr>, receiver: &Ty) {
        match (param.name, &param.parts[..]) {
            ("T" | "K" | "U", _) => {
                let target = match (param.name, receiver) {
                    (_, Ty::Unknown) => FlowTarget::Unnamed,
                    ("K", _) => FlowTarget::Key(receiver.clone()),
                    _ => FlowTarget::Item(receiver.clone()),
                };
                let cell = self.site(param.name);
                let range = node.map_or(self.range, ruff_text_size::Ranged::range);
                self.within(&range, |this| this.flow(ty, &cell, target));
            }
            ("fn", _) => {}
            ("iter", [item]) if matches!(item.name, "T" | "K") => {
                let cell = self.site(item.name);
                self.copy_items(ty, &cell, receiver);
            }
            (name, parts) => {
                let own = ty.parts().into_iter();
                let given = match (name, ty) {
                    ("iter", _) | (_, Ty::Tuple(_)) if parts.len() == 1 => vec![self.item(ty)],
                    ("tuple", _) => self.unpacked(ty, parts.len()),
                    ("mapping", _) | (_, Ty::Row(_)) => own.map(|it| self.cells.read(it)).collect(),
                    // The collection's own variables, so that it holds whatever they come to.
                    _ => own.cloned().collect(),
                };
                (parts.iter().zip(given))
                    .for_each(|(part, ty)| self.take(part, &ty, node, receiver));
            }
        }
    }

    fn take_function(&mut self, param: &TypeExpr, function: &'a Expr, places: &Aliases) {
        let Some((result, params)) = param.parts.split_last() else {
            return;
        };
        let values = params.iter().map(|it| Evaluated {
            ty: self.result(it, &Ty::Unknown, None),
            places: places.clone(),
        });
        let values = values.collect();
        let ty = self.apply(function, values);
        self.take(result, &ty, Some(function), &Ty::Unknown);
    }

    /// The type that a signature's result stands for, given the first argument.
    fn result(&mut self, result: &TypeExpr, first: &Ty, node: Option<&'a Expr>) -> Ty {
        let mut parts: Vec<_> = (result.parts.iter())
            .map(|it| self.result(it, first, node))
            .collect();
        if !matches!(result.name, "iter" | "row" | "tuple" | "optional") {
            for (ty, part) in parts.iter_mut().zip(&result.parts) {
                let cell = self.site(part.name);
                *ty = self.flow(ty, &cell, FlowTarget::Unnamed);
            }
        }
        match (result.name, &parts[..]) {
            ("same", _) => first.clone(),
            ("copy", _) => self.copy_of(first),
            ("tuple", _) => Ty::Tuple(parts),
            ("optional", [it]) => it.join(&Ty::None).unwrap_or(Ty::Unknown),
            ("iter", [item]) => Ty::iterator(item.clone()),
            ("row", [item]) => Ty::row(item.clone()),
            ("list", [item]) => Ty::list(item.clone()),
            ("set", [item]) => Ty::set(item.clone()),
            ("deque", [item]) => Ty::Deque(Box::new(item.clone())),
            (name, [key, item]) => {
                let missing = match (name, node) {
                    ("counter", _) => {
                        self.flow(&Ty::Int, item, FlowTarget::Unnamed);
                        Missing::Counter
                    }
                    ("defaultdict", Some(it)) => Missing::Factory(self.factory_number(it, item)),
                    _ => Missing::Error,
                };
                Ty::dict(key.clone(), item.clone(), missing)
            }
            (name @ ("T" | "K" | "U"), _) => {
                let cell = self.site(name);
                self.cells.read(&cell)
            }
            _ => result.scalar().unwrap_or(Ty::Unknown),
        }
    }

    fn factory_number(&mut self, function: &'a Expr, item: &Ty) -> usize {
        if let Some(known) = self.factories.iter().find(|it| it.item == *item) {
            return known.number;
        }
        let mut reads = Vec::new();
        any_over_expr(function, |it: &Expr| {
            reads.extend(
                it.as_name_expr()
                    .and_then(|it| self.variable(self.owner, it)),
            );
            false
        });
        let is_alike = |it: &Factory| ComparableExpr::from(it.function) == function.into();
        let is_same = |it: &Factory| it.reads.is_empty() && reads.is_empty() && is_alike(it);
        let number = self.factories.iter().position(is_same);
        let number = number.unwrap_or(self.factories.len());
        self.factories.push(Factory {
            owner: self.owner,
            function,
            number,
            item: item.clone(),
            reads,
        });
        number
    }
}
