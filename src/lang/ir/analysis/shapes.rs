//! Groups the positions in types that must have one representation.
//!
//! Each variable and expression has a tree of shapes that mirrors its type. Where a value flows, its
//! shape becomes one with that of its destination, parts included. A lone number can be converted
//! on its way, so it only notes its destination.

use rustc_hash::FxHashMap;

use super::calls;
use crate::lang::Type;
use crate::lang::ir::primitive::{Effect, TypePattern};
use crate::lang::ir::{
    Builtin, Expr, ExprKind, FunctionId, NodeId, Pattern, Program, Stmt, StmtKind, VarId, each_stmt,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape(pub usize);

/// Where a value goes.
#[derive(Clone, Copy)]
pub struct Destination {
    pub shape: Shape,
    /// Otherwise it is only compared with what is there.
    pub is_stored: bool,
}

#[derive(Clone, Default)]
pub struct Shapes {
    parents: Vec<Shape>,
    parts: Vec<Vec<Shape>>,
    types: Vec<Type>,
    variables: Vec<Shape>,
    /// Of each function, and last of the program.
    results: Vec<Shape>,
    exprs: FxHashMap<NodeId, Shape>,
    destinations: FxHashMap<NodeId, Destination>,
    records: FxHashMap<usize, Shape>,
    /// Numbers that are copied with no expression to convert: from the first to the second.
    pub copies: Vec<(Shape, Shape)>,
}

impl Shapes {
    pub fn of(program: &Program) -> Self {
        let mut shapes = Self::default();
        shapes.variables = program
            .variables
            .iter()
            .map(|it| shapes.fresh(&it.ty))
            .collect();
        let results = program
            .functions
            .iter()
            .map(|it| &it.result)
            .chain([&program.result]);
        shapes.results = results.map(|ty| shapes.fresh(ty)).collect();
        let searched = calls::searched(program).into_iter();
        let positions: Vec<_> = searched.flat_map(|it| program[it].params.clone()).collect();
        for pair in positions.windows(2) {
            shapes.unite(shapes.variable(pair[0]), shapes.variable(pair[1]));
        }
        let position = positions.first().map(|&it| shapes.variable(it));
        let mut walk = ShapeWalk {
            program,
            shapes,
            position,
        };
        for (var, value) in &program.constants {
            walk.flow(value, walk.shapes.variable(*var), true);
        }
        for (at, body) in program.bodies().enumerate() {
            let result = walk.shapes.results[at.min(program.functions.len())];
            each_stmt(body, &mut |stmt| walk.stmt(stmt, result));
        }
        let copies = std::mem::take(&mut walk.shapes.copies).into_iter();
        walk.shapes.copies = copies
            .map(|(from, to)| (walk.shapes.root(from), walk.shapes.root(to)))
            .collect();
        walk.shapes
    }

    pub fn count(&self) -> usize {
        self.parents.len()
    }

    pub fn root(&self, mut shape: Shape) -> Shape {
        while self.parents[shape.0] != shape {
            shape = self.parents[shape.0];
        }
        shape
    }

    pub fn ty(&self, shape: Shape) -> &Type {
        &self.types[shape.0]
    }

    pub fn variable(&self, var: VarId) -> Shape {
        self.root(self.variables[var.0])
    }

    /// Of a function, or else of the program.
    pub fn result(&self, function: Option<FunctionId>) -> Shape {
        self.root(self.results[function.map_or(self.results.len() - 1, |it| it.0)])
    }

    pub fn expr(&self, expr: &Expr) -> Shape {
        self.root(self.exprs[&expr.id])
    }

    pub fn node(&self, id: NodeId) -> Option<Shape> {
        self.exprs.get(&id).map(|&shape| self.root(shape))
    }

    pub fn destination(&self, expr: &Expr) -> Option<Destination> {
        let found = *self.destinations.get(&expr.id)?;
        Some(Destination {
            shape: self.root(found.shape),
            ..found
        })
    }

    pub fn part(&self, shape: Shape, at: usize) -> Shape {
        self.root(self.parts[shape.0][at])
    }

    pub fn parts(&self, shape: Shape) -> impl Iterator<Item = Shape> {
        self.parts[shape.0].iter().map(|&part| self.root(part))
    }

    /// It and all within it, each once, with the positions of the parts that lead there.
    pub fn within(&self, shape: Shape) -> Vec<(Shape, Vec<usize>)> {
        let (mut found, mut next) = (vec![(shape, Vec::new())], 0);
        while let Some((shape, path)) = found.get(next).cloned() {
            for (at, part) in self.parts(shape).enumerate() {
                if found.iter().all(|it| it.0 != part) {
                    found.push((part, [&path[..], &[at]].concat()));
                }
            }
            next += 1;
        }
        found
    }

    fn fresh(&mut self, ty: &Type) -> Shape {
        let shape = Shape(self.parents.len());
        if let Type::Record(record) = ty {
            let known = *self.records.entry(record.id).or_insert(shape);
            if known != shape {
                return known;
            }
        }
        self.parents.push(shape);
        self.types.push(ty.clone());
        self.parts.push(Vec::new());
        self.parts[shape.0] = ty
            .parts()
            .into_iter()
            .map(|part| self.fresh(part))
            .collect();
        shape
    }

    pub fn unite(&mut self, a: Shape, b: Shape) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a.max(b).0] = a.min(b);
            self.unite_parts(a, b);
        }
    }

    fn unite_parts(&mut self, a: Shape, b: Shape) {
        for at in 0..self.parts[a.0].len().min(self.parts[b.0].len()) {
            self.unite(self.parts[a.0][at], self.parts[b.0][at]);
        }
    }
}

struct ShapeWalk<'a> {
    program: &'a Program,
    shapes: Shapes,
    /// Of the positions that the interpreter searches.
    position: Option<Shape>,
}

impl ShapeWalk<'_> {
    fn flow(&mut self, value: &Expr, shape: Shape, is_stored: bool) {
        let own = self.expr(value);
        if !value.ty.is_scalar() {
            return self.shapes.unite(own, shape);
        }
        // Clones of a node share what is known of them.
        if let Some(earlier) = self.shapes.destinations.get(&value.id) {
            self.shapes.unite(earlier.shape, shape);
        }
        let known = self.shapes.destinations.entry(value.id);
        known.or_insert(Destination { shape, is_stored }).is_stored |= is_stored;
    }

    fn stmt(&mut self, stmt: &Stmt, result: Shape) {
        match &stmt.kind {
            StmtKind::Let(var, Some(value)) => self.flow(value, self.shapes.variable(*var), true),
            StmtKind::Assign { target, value } => {
                let place = self.place(target, true);
                self.flow(value, place, true);
            }
            StmtKind::Swap(a, b) => {
                let (a, b) = (self.expr(a), self.expr(b));
                self.copy(a, b);
                self.copy(b, a);
            }
            StmtKind::Unpack(pattern, value) => {
                let shape = self.expr(value);
                self.bind(pattern, shape);
            }
            StmtKind::Return(Some(value)) => self.flow(value, result, true),
            StmtKind::Yield(parts) => {
                let list = self.expr(parts);
                self.position
                    .into_iter()
                    .for_each(|it| self.copy(self.shapes.part(list, 0), it));
            }
            StmtKind::ForEach { item, items, .. } => {
                let all = self.expr(items);
                match items.ty {
                    Type::Str => {}
                    Type::Dict(..) => self.bind(item, all),
                    _ => self.bind(item, self.shapes.part(all, 0)),
                }
            }
            _ => stmt.exprs().into_iter().for_each(|it| _ = self.expr(it)),
        }
    }

    fn copy(&mut self, from: Shape, to: Shape) {
        match self.shapes.ty(from).is_scalar() {
            true => self.shapes.copies.push((from, to)),
            false => self.shapes.unite(from, to),
        }
    }

    fn bind(&mut self, pattern: &Pattern, shape: Shape) {
        match pattern {
            Pattern::Ignore => {}
            Pattern::Var(var) => self.copy(shape, self.shapes.variable(*var)),
            Pattern::Tuple(fields) => {
                for (at, field) in fields.iter().enumerate() {
                    self.bind(field, self.shapes.part(shape, at));
                }
            }
        }
    }

    fn expr(&mut self, expr: &Expr) -> Shape {
        self.place(expr, false)
    }

    /// A target may add its key to a dict.
    fn place(&mut self, expr: &Expr, is_target: bool) -> Shape {
        let shape = self.compute(expr, is_target);
        let known = *self.shapes.exprs.entry(expr.id).or_insert(shape);
        self.shapes.unite(known, shape);
        self.shapes.root(shape)
    }

    fn compute(&mut self, expr: &Expr, is_target: bool) -> Shape {
        match &expr.kind {
            ExprKind::Var(var) | ExprKind::Move(var) => return self.shapes.variable(*var),
            ExprKind::Index(of, key) | ExprKind::Entry { dict: of, key, .. }
                if of.ty != Type::Str =>
            {
                let all = self.expr(of);
                if !matches!(of.ty, Type::Dict(..)) {
                    self.expr(key);
                    return self.shapes.part(all, 0);
                }
                let default = expr.children().get(2).copied();
                self.flow(
                    key,
                    self.shapes.part(all, 0),
                    is_target || default.is_some(),
                );
                default
                    .into_iter()
                    .for_each(|it| self.flow(it, self.shapes.part(all, 1), true));
                return self.shapes.part(all, 1);
            }
            ExprKind::Field(of, at) => {
                let whole = self.expr(of);
                return self.shapes.part(whole, *at);
            }
            ExprKind::Deref(of) => {
                let reference = self.expr(of);
                return self.shapes.part(reference, 0);
            }
            ExprKind::Call(function, args) => {
                for (&param, arg) in self.program[*function].params.iter().zip(args) {
                    self.flow(arg, self.shapes.variable(param), true);
                }
                return self.shapes.result(Some(*function));
            }
            ExprKind::Builtin(builtin, args) => return self.builtin(*builtin, args, &expr.ty),
            _ => {}
        }
        let (shape, operands) = (self.shapes.fresh(&expr.ty), expr.children());
        match &expr.kind {
            ExprKind::Tuple(all) | ExprKind::Collection(all) => {
                let stride = usize::from(matches!(expr.kind, ExprKind::Tuple(_)));
                for (at, item) in all.iter().enumerate() {
                    self.flow(item, self.shapes.part(shape, at * stride), true);
                }
            }
            _ => {
                let parts: Vec<_> = operands.iter().map(|it| self.expr(it)).collect();
                match expr.kind {
                    ExprKind::Slice { .. } | ExprKind::Copy(_) => {
                        self.shapes.unite_parts(shape, parts[0])
                    }
                    ExprKind::IfElse { .. } if !expr.ty.is_scalar() => {
                        parts[1..]
                            .iter()
                            .for_each(|&branch| self.shapes.unite(shape, branch));
                    }
                    ExprKind::Compare(..) => self.shapes.unite_parts(parts[0], parts[1]),
                    _ => {}
                }
            }
        }
        shape
    }

    /// Follows the type variables of its signature.
    fn builtin(&mut self, builtin: Builtin, args: &[Expr], ty: &Type) -> Shape {
        use TypePattern::{Deque, Dict, K, List, Ref, Set, T};
        let types: Vec<_> = args.iter().map(|it| &it.ty).collect();
        let signatures = builtin.row().signatures;
        let signature = signatures
            .iter()
            .find(|it| it.fits(&types, ty))
            .unwrap_or(&signatures[0]);
        let result = self.shapes.fresh(ty);
        let (mut item, mut key, mut loose) = (None, None, Vec::new());
        let mut meet = |shapes: &mut Shapes, pattern, shape| {
            let last = match pattern {
                Dict => {
                    key = Some(shapes.part(shape, 0));
                    1
                }
                List | Deque | Set | Ref => 0,
                _ => return,
            };
            let own = shapes.part(shape, last);
            shapes.unite(*item.get_or_insert(own), own);
        };
        for (at, (&pattern, arg)) in signature.params.iter().zip(args).enumerate() {
            if matches!(pattern, T | K) {
                loose.push((pattern, arg, builtin.stores(at) && builtin != Builtin::Get));
            } else {
                let shape = self.expr(arg);
                meet(&mut self.shapes, pattern, shape);
            }
        }
        meet(&mut self.shapes, signature.result, result);
        if let (Effect::Searches, Some(position)) = (builtin.effect(), self.position) {
            item.into_iter().for_each(|it| self.copy(it, position));
            loose.iter().for_each(|it| self.flow(it.1, position, true));
            return result;
        }
        for (pattern, arg, is_stored) in loose {
            match if pattern == K { key } else { item } {
                Some(shape) => self.flow(arg, shape, is_stored),
                None if arg.ty.is_scalar() => _ = self.expr(arg),
                None => item = Some(self.expr(arg)),
            }
        }
        match signature.result {
            T => item.unwrap_or(result),
            K => key.unwrap_or(result),
            _ => result,
        }
    }
}
