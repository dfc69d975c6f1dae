//! Expressions other than calls.

use ruff_python_ast::{self as ast, CmpOp, Expr, Number, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::effects::Evaluated;
use super::{FlowTarget, Inference, Owner};
use crate::lang::ir::analysis::effects::ChangeKind;
use crate::lang::library::signatures;
use crate::lang::resolve::Callee;
use crate::lang::syntax::{Arguments, constant, has_fields};
use crate::lang::ty::{Missing, Ty};

impl<'a> Inference<'a> {
    pub(super) fn expr(&mut self, node: &'a Expr) -> Ty {
        self.typed(node, |this| match node {
            Expr::Name(_) | Expr::Attribute(_) => this.name(node),
            Expr::NumberLiteral(it) if matches!(it.value, Number::Int(_)) => Ty::Int,
            Expr::NumberLiteral(it) if matches!(it.value, Number::Float(_)) => Ty::Float,
            Expr::BooleanLiteral(_) => Ty::Bool,
            Expr::NoneLiteral(_) => Ty::None,
            Expr::StringLiteral(it) if it.value.len() == 1 => Ty::Char,
            Expr::StringLiteral(_) => Ty::Str,
            Expr::FString(it) => {
                it.value.elements().for_each(|it| this.interpolation(it));
                Ty::Str
            }
            Expr::BinOp(it) => {
                let (left, right) = (this.expr(&it.left), this.expr(&it.right));
                this.arithmetic(it.op, &left, &right, Some(&it.right))
            }
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => {
                this.condition(&it.operand);
                Ty::Bool
            }
            Expr::UnaryOp(it) => {
                let operand = this.expr(&it.operand);
                this.arithmetic(Operator::Sub, &Ty::Int, &operand, None)
            }
            Expr::BoolOp(it) => this.any_of(it.values.iter().collect()),
            Expr::If(_) => {
                let alternatives = this.alternatives(node);
                this.any_of(alternatives)
            }
            Expr::Compare(it) => this.comparison(it),
            Expr::Named(it) => {
                let value = this.operand(&it.value);
                this.bind(&it.target, &value);
                this.expr(&it.target)
            }
            Expr::Call(it) => this.call(&it.func, Arguments::new("", &it.arguments)),
            Expr::Subscript(it) => this.subscript(it),
            Expr::Slice(it) => {
                let bounds = [&it.lower, &it.upper, &it.step].into_iter().flatten();
                bounds.for_each(|bound| _ = this.expr(bound));
                Ty::Unknown
            }
            Expr::Starred(it) => this.expr(&it.value),
            Expr::Tuple(it) if has_fields(&it.elts) => {
                Ty::Tuple(it.iter().map(|field| this.expr(field)).collect())
            }
            Expr::Tuple(it) if it.is_empty() => Ty::row(this.site("T")),
            Expr::Tuple(it) => {
                let item = this.display(&it.elts);
                Ty::row(this.cells.read(&item))
            }
            Expr::List(it) => Ty::list(this.display(&it.elts)),
            Expr::Set(it) => Ty::set(this.display(&it.elts)),
            Expr::Dict(it) => this.dict(it.iter().map(|it| (it.key.as_ref(), &it.value))),
            Expr::ListComp(it) => Ty::list(this.comprehension(&it.generators, &it.elt)),
            Expr::SetComp(it) => Ty::set(this.comprehension(&it.generators, &it.elt)),
            Expr::DictComp(it) => {
                this.clauses(&it.generators);
                this.dict([(it.key.as_deref(), &*it.value)].into_iter())
            }
            Expr::Generator(it) => {
                this.clauses(&it.generators);
                Ty::iterator(this.expr(&it.elt))
            }
            _ => Ty::Unknown,
        })
    }

    /// Works out the type of a node, and records it for lowering.
    pub(super) fn typed(&mut self, node: &Expr, step: impl FnOnce(&mut Self) -> Ty) -> Ty {
        let ty = self.within(node, step);
        self.exprs.insert((self.owner, node.range()), ty.clone());
        ty
    }

    fn name(&mut self, node: &'a Expr) -> Ty {
        let name = node.as_name_expr();
        if let Some(key) = name.and_then(|name| self.variable(self.owner, name)) {
            return self.read(key).ty;
        }
        match self.names.callee(self.here().0, node) {
            Callee::Provided(_, "__name__") => Ty::Str,
            Callee::Provided(namespace, name) => {
                let overloads = signatures::named(namespace, name).into_iter();
                let mut constants = overloads.filter(|it| !it.is_function);
                (constants.find_map(|it| it.result.scalar())).unwrap_or(Ty::Unknown)
            }
            _ => Ty::Unknown,
        }
    }

    /// An expression of which only the truth matters, so that its operands need no common type.
    pub(super) fn condition(&mut self, node: &'a Expr) {
        match node {
            Expr::BoolOp(it) => it.values.iter().for_each(|it| self.condition(it)),
            _ => _ = self.expr(node),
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

    fn any_of(&mut self, nodes: Vec<&'a Expr>) -> Ty {
        let types: Vec<_> = nodes.into_iter().map(|it| self.expr(it)).collect();
        self.common(&types)
    }

    fn common(&mut self, types: &[Ty]) -> Ty {
        let joined = (types.iter()).try_fold(Ty::Unknown, |all, ty| self.join(&all, ty));
        self.cells.read(&joined.unwrap_or(Ty::Unknown))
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
                (Expr::Starred(_), all) => self.copy_items(&all, &item, &Ty::Unknown),
                (_, ty) => _ = self.flow(&ty, &item, FlowTarget::Unnamed),
            }
        }
        item
    }

    fn comprehension(&mut self, clauses: &'a [ast::Comprehension], item: &'a Expr) -> Ty {
        self.clauses(clauses);
        self.display(std::slice::from_ref(item))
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
            let (key_ty, ty) = (self.expr(key), self.expr(value));
            self.within(key, |this| this.look_up(&dict, &key_ty));
            self.within(value, |this| {
                this.flow(&ty, &item, FlowTarget::Item(dict.clone()))
            });
        }
        dict
    }

    /// A key that is looked for is converted to the type of the keys, so that must hold it.
    pub(super) fn look_up(&mut self, table: &Ty, key: &Ty) {
        if let Ty::Dict(keys, ..) | Ty::Set(keys) = table.present() {
            self.flow(key, keys, FlowTarget::Key(table.clone()));
        }
    }

    /// What a loop over a value of this type gets.
    pub(super) fn item(&mut self, of: &Ty) -> Ty {
        match of.present() {
            Ty::Char | Ty::Str => Ty::Char,
            Ty::Tuple(fields) => self.common(fields),
            other => (other.parts().first()).map_or(Ty::Unknown, |it| self.cells.read(it)),
        }
    }

    fn iterated(&mut self, node: &'a Expr) -> Evaluated {
        let all = self.operand(node);
        self.note_table(node, &all.ty);
        all
    }

    /// What a loop over an expression gets.
    pub(super) fn each(&mut self, node: &'a Expr) -> Evaluated {
        let all = self.iterated(node);
        all.part(self.item(&all.ty))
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

    /// Lets the items of `from` into `item`, which stands for those of `into`.
    pub(super) fn copy_items(&mut self, from: &Ty, item: &Ty, into: &Ty) {
        if let Some(source @ Ty::Var(_)) = from.parts().first() {
            self.hints.push(((*source).clone(), item.clone()));
        }
        let ty = self.item(from);
        let target = match into {
            Ty::Unknown => FlowTarget::Unnamed,
            _ => FlowTarget::Item(into.clone()),
        };
        self.flow(&ty, item, target);
    }

    /// A copy of a list may come to hold more kinds of item than the list itself.
    pub(super) fn copy_of(&mut self, ty: &Ty) -> Ty {
        match ty.present() {
            Ty::Char => Ty::Str,
            Ty::Tuple(_) => Ty::row(self.item(ty)),
            Ty::List(_) => {
                let item = self.site("copy");
                self.copy_items(ty, &item, &Ty::Unknown);
                Ty::list(item)
            }
            other => other.clone(),
        }
    }

    fn subscript(&mut self, subscript: &'a ast::ExprSubscript) -> Ty {
        let (of, index) = (self.expr(&subscript.value), self.expr(&subscript.slice));
        match (of.present(), constant(&subscript.slice).flatten()) {
            (Ty::Tuple(fields), Some(at)) => self
                .cells
                .read(&fields[at.rem_euclid(fields.len() as i128) as usize]),
            (Ty::Dict(_, item, missing), _) => {
                self.within(&*subscript.slice, |this| this.look_up(&of, &index));
                if let &Missing::Factory(number) = missing {
                    self.change(&self.places(&subscript.value), ChangeKind::Grow);
                    for key in self.factories[number].reads.clone() {
                        self.read(key);
                    }
                }
                self.cells.read(item)
            }
            _ => {
                self.note_table(&subscript.value, &of);
                match *subscript.slice {
                    Expr::Slice(_) => self.copy_of(&of),
                    _ => self.item(&of),
                }
            }
        }
    }

    fn comparison(&mut self, chain: &'a ast::ExprCompare) -> Ty {
        let mut left = self.expr(&chain.left);
        for (op, mut node) in chain.ops.iter().zip(&chain.comparators) {
            if let Expr::Call(call) = node
                && let Callee::Method(Some(dict), "keys") =
                    self.names.callee(self.here().0, &call.func)
            {
                node = dict;
            }
            let right = self.expr(node);
            match (op, right.present()) {
                (CmpOp::In | CmpOp::NotIn, Ty::Dict(..) | Ty::Set(_)) => {
                    self.look_up(&right, &left)
                }
                (CmpOp::In | CmpOp::NotIn, Ty::List(item) | Ty::Deque(item)) => {
                    self.flow(&left, item, FlowTarget::Item(right.clone()));
                }
                (CmpOp::In | CmpOp::NotIn, _) => {
                    self.note_table(node, &right);
                    let item = self.item(&right);
                    self.join(&left, &item);
                }
                _ => _ = self.join(&left, &right),
            }
            left = right;
        }
        Ty::Bool
    }

    /// Where one operand is enough to tell the result, the other need not be known. That is what
    /// types a recursion with no base case.
    pub(super) fn arithmetic(
        &mut self,
        op: Operator,
        left: &Ty,
        right: &Ty,
        written: Option<&Expr>,
    ) -> Ty {
        use Operator::*;
        let (left, right) = (left.present(), right.present());
        let either = |test: fn(&Ty) -> bool| [left, right].into_iter().find(|ty| test(ty));
        let is_negative = || matches!(written.and_then(constant), Some(Some(..0)));
        if either(Ty::is_text).is_some() {
            Ty::Str
        } else if let Some(collection) = either(|ty| !ty.parts().is_empty()) {
            let [left, right, collection] = [left, right, collection].map(|ty| match ty {
                Ty::Tuple(_) => Ty::row(self.item(ty)),
                _ => ty.clone(),
            });
            if op == Mult {
                collection
            } else {
                self.common(&[left, right])
            }
        } else if op == Div || either(|ty| *ty == Ty::Float).is_some() {
            Ty::Float
        } else if !(left.is_numeric() && right.is_numeric()) {
            Ty::Unknown
        } else if either(Ty::is_real).is_some() {
            Ty::Number
        } else if matches!(op, BitAnd | BitOr | BitXor) && either(|ty| *ty == Ty::Int).is_none() {
            self.common(&[left.clone(), right.clone()])
        } else if op == Pow && is_negative() {
            Ty::Float
        } else {
            Ty::Int
        }
    }
}
