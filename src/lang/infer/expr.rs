//! Expressions other than calls and operators.

use ruff_python_ast::{self as ast, BoolOp, Expr, Number, UnaryOp};
use ruff_text_size::Ranged;

use super::{Inference, Owner};
use crate::lang::library::signatures::{self, METHODS};
use crate::lang::resolve::Callee;
use crate::lang::syntax::{Arguments, constant, has_fields, reversed_range};
use crate::lang::ty::{Callable, Missing, Ty};

use super::IMPLICIT;
use super::operators::unary_method;
use crate::lang::resolve::Binding;

impl<'a> Inference<'a> {
    pub(super) fn expr(&mut self, node: &'a Expr) -> Ty {
        self.typed(node, |this| this.dispatch(node))
    }

    pub(super) fn dispatch(&mut self, node: &'a Expr) -> Ty {
        match node {
            _ if let Some(callable) = self.callable(self.owner, node) => {
                self.function(node, callable)
            }
            Expr::Name(_) | Expr::Attribute(_) => self.name(node),
            Expr::NumberLiteral(it) if matches!(it.value, Number::Int(_)) => Ty::Int,
            Expr::NumberLiteral(it) if matches!(it.value, Number::Float(_)) => Ty::Float,
            Expr::BooleanLiteral(_) => Ty::Bool,
            Expr::NoneLiteral(_) => Ty::None,
            Expr::StringLiteral(it) if it.value.len() == 1 => Ty::Char,
            Expr::StringLiteral(_) => Ty::Str,
            Expr::BytesLiteral(_) | Expr::EllipsisLiteral(_) => match self.exported(
                IMPLICIT,
                if node.is_bytes_literal_expr() {
                    "bytes"
                } else {
                    "_Ellipsis"
                },
            ) {
                Some(Callable::Class(class, parent)) => self.make_value(class, parent),
                _ => Ty::Unknown,
            },
            Expr::FString(it) => {
                it.value.elements().for_each(|it| self.interpolation(it));
                Ty::Str
            }
            Expr::BinOp(it) => {
                let (left, right) = (self.expr(&it.left), self.expr(&it.right));
                self.arithmetic(it.op, &left, &right, Some(&it.right))
            }
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => {
                self.condition(&it.operand);
                Ty::Bool
            }
            Expr::UnaryOp(it) => {
                let operand = self.expr(&it.operand);
                self.over(&operand, |this, member| match member {
                    _ if member.is_integer() => Ty::Int,
                    _ if member.is_real() => member.clone(),
                    _ => this
                        .dunder(member, unary_method(it.op), Vec::new())
                        .unwrap_or(Ty::Unknown),
                })
            }
            Expr::BoolOp(it) => self.first_decisive(it),
            Expr::If(it)
                if let [holds, fails] = self.outcomes(&it.test)
                    && !(holds && fails) =>
            {
                match (holds, fails) {
                    (true, _) => self.expr(&it.body),
                    (_, true) => self.expr(&it.orelse),
                    _ => Ty::Unknown,
                }
            }
            Expr::If(_) => {
                let types: Vec<_> = self
                    .alternatives(node)
                    .into_iter()
                    .map(|it| self.expr(it))
                    .collect();
                self.common(&types)
            }
            Expr::Compare(it) => self.comparison(it),
            Expr::Named(it) => {
                let value = self.expr(&it.value);
                self.bind(&it.target, &value);
                self.expr(&it.target)
            }
            Expr::Call(it) => self.call(&it.func, Arguments::new("", &it.arguments)),
            Expr::Subscript(_)
                if let Some(range) = reversed_range(node)
                    && self.names.is_consumed(self.here().0, range) =>
            {
                self.expr(range)
            }
            Expr::Subscript(it) => self.subscript(it),
            Expr::Slice(it) => {
                let bounds = [&it.lower, &it.upper, &it.step].into_iter().flatten();
                bounds.for_each(|bound| _ = self.expr(bound));
                Ty::Unknown
            }
            Expr::Starred(it) => self.expr(&it.value),
            Expr::Tuple(it) if has_fields(&it.elts) => {
                Ty::Tuple(it.iter().map(|field| self.expr(field)).collect())
            }
            Expr::Tuple(it) if it.is_empty() => Ty::row(self.site("T")),
            Expr::Tuple(it) => {
                let item = self.display(&it.elts);
                Ty::row(self.cells.read(&item))
            }
            Expr::List(it) => Ty::list(self.display(&it.elts)),
            Expr::Set(it) => self.set(&it.elts),
            Expr::Dict(it) => self.dict(it.iter().map(|it| (it.key.as_ref(), &it.value))),
            Expr::ListComp(it) => {
                self.clauses(&it.generators);
                Ty::list(self.display(std::slice::from_ref(&it.elt)))
            }
            Expr::SetComp(it) => {
                self.clauses(&it.generators);
                self.set(std::slice::from_ref(&it.elt))
            }
            Expr::DictComp(it) => {
                self.clauses(&it.generators);
                self.dict([(it.key.as_deref(), &*it.value)].into_iter())
            }
            Expr::Generator(it) => {
                self.clauses(&it.generators);
                Ty::iterator(self.expr(&it.elt))
            }
            _ => Ty::Unknown,
        }
    }

    /// Works out the type of a node, and records it for lowering.
    pub(super) fn typed(&mut self, node: &Expr, step: impl FnOnce(&mut Self) -> Ty) -> Ty {
        let ty = self.within(node, step);
        self.exprs.insert((self.owner, node.range()), ty.clone());
        ty
    }

    /// A name of a function or a class, a lambda, or a generator expression that is kept.
    fn function(&mut self, node: &'a Expr, callable: Callable) -> Ty {
        match (node, callable) {
            (Expr::Generator(it), _) => {
                let first = self.expr(&it.generators[0].iter);
                return self.call_value(&Ty::Function(callable), Arguments::ready(vec![first]));
            }
            (Expr::Lambda(_), Callable::Def(def, _)) => self.definition(def),
            _ => {}
        }
        Ty::Function(callable)
    }

    fn name(&mut self, node: &'a Expr) -> Ty {
        if let Some(key) = self.variable(self.owner, node) {
            return self.read(key);
        }
        let (namespace, name) = match self.names.callee(self.here().0, node) {
            Callee::Provided(_, "__name__" | "__file__") => return Ty::Str,
            Callee::Provided(namespace, name) => (namespace, name),
            Callee::Method(None, name) => (METHODS, name),
            Callee::Method(Some(receiver), name) => {
                self.attribute_names.insert(name);
                let of = self.expr(receiver);
                return self.over(&of, |this, member| this.attribute(member, name));
            }
            _ => return Ty::Unknown,
        };
        type_of_member(namespace, name)
    }

    pub(super) fn type_of_binding(&mut self, binding: Binding) -> Ty {
        match binding {
            Binding::Variable(symbol) => self.read(self.key_of(self.owner, symbol)),
            Binding::Member(namespace, name) => type_of_member(namespace, name),
            _ => self
                .callable_of(self.owner, binding)
                .map_or(Ty::Unknown, Ty::Function),
        }
    }

    /// An expression of which only the truth matters, so that its operands need no common type.
    pub(super) fn condition(&mut self, node: &'a Expr) {
        match node {
            Expr::BoolOp(it) => it.values.iter().for_each(|it| self.condition(it)),
            _ => _ = self.expr(node),
        }
    }

    /// `or` never gives the `None` that stands before its last operand.
    fn first_decisive(&mut self, chain: &'a ast::ExprBoolOp) -> Ty {
        let mut types = Vec::new();
        for (at, node) in chain.values.iter().enumerate() {
            let (ty, is_last) = (self.expr(node), at + 1 == chain.values.len());
            let may_give = |it: &&Ty| {
                is_last
                    || if chain.op == BoolOp::Or {
                        **it != Ty::None
                    } else {
                        !self.is_always_true(it)
                    }
            };
            types.extend(ty.members().iter().filter(may_give).cloned());
        }
        self.common(&types)
    }

    pub fn is_always_true(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Object(..) => !self.has_method(ty, "__bool__") && !self.has_method(ty, "__len__"),
            _ => matches!(
                ty,
                Ty::Generator(_) | Ty::Function(_) | Ty::Bound(..) | Ty::Exception
            ),
        }
    }

    /// The branches of a conditional expression, or else the expression itself.
    pub(super) fn alternatives(&mut self, node: &'a Expr) -> Vec<&'a Expr> {
        let Expr::If(it) = node else {
            return vec![node];
        };
        self.condition(&it.test);
        [self.alternatives(&it.body), self.alternatives(&it.orelse)].concat()
    }

    /// An expression that is turned into text, so that its branches need no common type.
    pub(super) fn shown(&mut self, node: &'a Expr) {
        self.alternatives(node)
            .into_iter()
            .for_each(|it| _ = self.expr(it));
    }

    fn interpolation(&mut self, element: &'a ast::InterpolatedStringElement) {
        if let Some(field) = element.as_interpolation() {
            self.shown(&field.expression);
            let spec = field.format_spec.iter().flat_map(|spec| &spec.elements);
            spec.for_each(|element| self.interpolation(element));
        }
    }

    /// The variable for the items of a new collection.
    pub(super) fn display(&mut self, nodes: &'a [Expr]) -> Ty {
        let item = self.site("T");
        for node in nodes {
            match (node, self.expr(node)) {
                (Expr::Starred(_), all) => self.copy_items(&all, &item),
                (_, ty) => _ = self.join(&item, &ty),
            }
        }
        item
    }

    fn set(&mut self, nodes: &'a [Expr]) -> Ty {
        let item = self.display(nodes);
        self.add_key(&item, &item);
        Ty::set(item)
    }

    pub(super) fn clauses(&mut self, clauses: &'a [ast::Comprehension]) {
        for clause in clauses {
            let item = self.each(&clause.iter);
            self.bind(&clause.target, &item);
            clause.ifs.iter().for_each(|test| self.condition(test));
        }
    }

    fn dict(&mut self, entries: impl Iterator<Item = (Option<&'a Expr>, &'a Expr)>) -> Ty {
        let item = self.site("T");
        let dict = Ty::dict(self.site("K"), item.clone(), Missing::Error);
        for (key, value) in entries.filter_map(|(key, value)| Some((key?, value))) {
            let (key, ty) = (self.expr(key), self.expr(value));
            self.look_up(&dict, &key);
            self.join(&item, &ty);
        }
        dict
    }

    /// A key that is looked for is converted to the type of the keys, so that must hold it.
    pub(super) fn look_up(&mut self, table: &Ty, key: &Ty) {
        if let Ty::Dict(keys, ..) | Ty::Set(keys) = table {
            self.add_key(keys, key);
        }
    }

    /// A float is hashed as a number, which an equal int matches.
    pub(super) fn add_key(&mut self, keys: &Ty, key: &Ty) {
        let mut hashed = self.cells.read(key);
        // It is an error only once such a key comes.
        if hashed.members().iter().any(Ty::is_collection) && self.here().0 != super::Part::Search {
            let hashable: Vec<_> = hashed
                .members()
                .iter()
                .filter(|it| !it.is_collection())
                .cloned()
                .collect();
            hashed = self.common(&hashable);
            self.join(keys, &hashed);
        } else {
            self.join(keys, key);
        }
        hashed.replace(&Ty::Float, &Ty::Number);
        self.join(keys, &hashed);
    }

    /// What a loop over a value of this type gets.
    pub(super) fn item(&mut self, of: &Ty) -> Ty {
        self.over(of, |this, member| match member {
            Ty::Char | Ty::Str => Ty::Char,
            Ty::Tuple(fields) => this.common(fields),
            Ty::Object(..) | Ty::Generator(_) => match this.iterator_of(member) {
                Some(iterator) => this.next_of(&iterator),
                None => this
                    .dunder(member, "__getitem__", vec![Ty::Int])
                    .unwrap_or(Ty::Unknown),
            },
            other => (other.parts().first()).map_or(Ty::Unknown, |it| this.cells.read(it)),
        })
    }

    /// What a loop over an expression gets.
    pub(super) fn each(&mut self, node: &'a Expr) -> Ty {
        let all = self.expr(node);
        self.note_table(node, &all);
        self.item(&all)
    }

    /// A table such as the four directions is better kept as a list than rebuilt at each use.
    pub(super) fn note_table(&mut self, node: &Expr, ty: &Ty) {
        if let (Expr::Name(name), Ty::Tuple(fields)) = (node, ty)
            && let Some(key) = self.variable(self.owner, name)
            && matches!(self.owner_of(key), Owner::Top(_))
            && !self.given().contains(&key)
            && fields.len() > 3
            && !ty.holds(&|it| *it == Ty::Unknown)
            && self.common(fields) == fields[0]
        {
            self.pass(key, &Ty::row(fields[0].clone()));
        }
    }

    /// Lets the items of `from` into the type variable `item`.
    pub(super) fn copy_items(&mut self, from: &Ty, item: &Ty) {
        if let Some(source @ Ty::Var(_)) = from.parts().first() {
            self.hints.push(((*source).clone(), item.clone()));
        }
        let ty = self.item(from);
        self.join(item, &ty);
    }

    /// A copy of a list may come to hold more kinds of item than the list itself.
    pub(super) fn copy_of(&mut self, ty: &Ty) -> Ty {
        match ty {
            Ty::Char => Ty::Str,
            Ty::Tuple(_) => Ty::row(self.item(ty)),
            Ty::List(_) => {
                let item = self.site("copy");
                self.copy_items(ty, &item);
                Ty::list(item)
            }
            other => other.clone(),
        }
    }

    fn subscript(&mut self, subscript: &'a ast::ExprSubscript) -> Ty {
        let (of, index) = (self.expr(&subscript.value), self.expr(&subscript.slice));
        self.over(&of, |this, of| {
            match (of, constant(&subscript.slice).flatten()) {
                (Ty::Tuple(fields), Some(at)) => this
                    .cells
                    .read(&fields[at.rem_euclid(fields.len() as i128) as usize]),
                (Ty::Dict(_, item, _), _) => {
                    this.look_up(of, &index);
                    this.cells.read(item)
                }
                (Ty::Object(..), _) if let Expr::Slice(slice) = &*subscript.slice => {
                    let bounds = [&slice.lower, &slice.upper, &slice.step];
                    let bounds = bounds.map(|it| it.as_ref().map_or(Ty::None, |_| Ty::Int));
                    this.dunder(of, "__getslice__", bounds.into())
                        .unwrap_or(Ty::Unknown)
                }
                (Ty::Object(..), _) => this
                    .dunder(of, "__getitem__", vec![index.clone()])
                    .unwrap_or(Ty::Unknown),
                _ if of.is_numeric() || *of == Ty::None => Ty::Unknown,
                _ => {
                    this.note_table(&subscript.value, of);
                    match *subscript.slice {
                        Expr::Slice(_) => this.copy_of(of),
                        _ => this.item(of),
                    }
                }
            }
        })
    }
}

fn type_of_member(namespace: &str, name: &str) -> Ty {
    match signatures::named(namespace, name).first() {
        Some(it) if it.is_function => Ty::Function(Callable::Provided(it.namespace, it.name)),
        found => found
            .and_then(|it| it.result.scalar())
            .unwrap_or(Ty::Unknown),
    }
}
