//! Puts the collections and objects that must be shared behind references.
//!
//! All values of one [shape](crate::lang::ir::analysis::shapes) go together. Where one is made it
//! moves to the heap, and where one is looked into, its reference is followed.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use crate::diagnostic::Result;
use crate::lang::Type;
use crate::lang::draft::{Anchor, Draft, VariableRole, Wanted, is_built_anew, is_seam};
use crate::lang::ir::analysis::shapes::{Shape, Shapes};
use crate::lang::ir::primitive::TypePattern;
use crate::lang::ir::{
    Block, Builtin, Expr, ExprKind, FunctionId, HEAP, Location, Pattern, Piece, Retyper, Scope,
    Stmt, StmtKind, VarId, Variable, each_expr, each_stmt_mut,
};
use crate::lang::passes::edit::{assignment, rename_one, var_expr};
use crate::lang::unit::Part;

/// Each with a place that calls for it.
pub type Found = BTreeMap<Shape, Location>;

fn has_identity(ty: &Type) -> bool {
    matches!(
        ty,
        Type::List(_) | Type::Dict(..) | Type::Set(_) | Type::Deque(_) | Type::Record(_)
    )
}

/// It and all that it holds other than by reference, each with its depth.
pub fn owned(shapes: &Shapes, shape: Shape) -> Vec<(Shape, usize)> {
    let (mut found, mut next) = (vec![(shape, 0)], 0);
    while let Some(&(shape, depth)) = found.get(next) {
        if !shapes.ty(shape).is_plain() {
            found.extend(shapes.parts(shape).map(|it| (it, depth + 1)));
        }
        next += 1;
    }
    found
}

/// The collections and objects that a value is, or has directly in its tuples.
pub fn outermost(shapes: &Shapes, shape: Shape) -> Vec<Shape> {
    match shapes.ty(shape) {
        Type::Tuple(_) | Type::Union(_) => shapes
            .parts(shape)
            .flat_map(|it| outermost(shapes, it))
            .collect(),
        ty => Vec::from_iter(has_identity(ty).then_some(shape)),
    }
}

/// The interpreter's search and the caller of an expression read these as plain values.
fn pinned(draft: &Draft, shapes: &Shapes) -> BTreeSet<Shape> {
    let roots = draft
        .position
        .map(|it| shapes.variable(it))
        .into_iter()
        .chain([shapes.result(None)]);
    roots
        .flat_map(|it| shapes.within(it))
        .map(|it| it.0)
        .collect()
}

/// Asks for references, in terms that outlast the passes.
pub fn want(draft: &mut Draft, shapes: &Shapes, found: &Found, is_needed: bool) {
    if found.is_empty() {
        return;
    }
    let (mut found, mut wanted) = (found.clone(), Vec::new());
    let references = (0..shapes.count())
        .map(Shape)
        .filter(|&it| matches!(shapes.ty(it), Type::Ref(_)));
    references.for_each(|it| _ = found.remove(&shapes.part(it, 0)));
    if !is_needed {
        pinned(draft, shapes)
            .iter()
            .for_each(|it| _ = found.remove(it));
    }
    let mut note = |shape, anchor| {
        wanted.extend(found.get(&shape).map(|&at| Wanted {
            anchor,
            is_needed,
            at,
        }))
    };
    for &input in &draft.program.inputs {
        for (shape, path) in shapes.within(shapes.variable(input)) {
            note(shape, Anchor::Input(input, path));
        }
    }
    for body in draft.program.bodies() {
        each_expr(body, &mut |expr| {
            if let Some(shape) = shapes
                .node(expr.id)
                .filter(|_| expr.at.file != Part::Reader.file())
            {
                note(shape, Anchor::Node(expr.id));
            }
        });
    }
    draft.wanted.extend(wanted);
}

/// An object that is compared or is a key, and whatever `is` looks at, must have an address.
pub fn find_identities(draft: &mut Draft) {
    let (shapes, mut found) = (Shapes::of(&draft.program), Found::new());
    for body in draft.program.bodies() {
        each_expr(body, &mut |expr| {
            let compared = match (&expr.kind, &expr.ty) {
                (ExprKind::Builtin(Builtin::Same | Builtin::Address, args), _) => {
                    return found.extend(
                        outermost(&shapes, shapes.expr(&args[0]))
                            .into_iter()
                            .map(|it| (it, expr.at)),
                    );
                }
                (ExprKind::Compare(_, operand, _), _) => shapes.expr(operand),
                (ExprKind::Builtin(Builtin::Contains, args), _) => shapes.expr(&args[1]),
                (_, Type::Dict(..) | Type::Set(_)) => shapes.part(shapes.expr(expr), 0),
                _ => return,
            };
            let objects = owned(&shapes, compared)
                .into_iter()
                .filter(|it| matches!(shapes.ty(it.0), Type::Record(_)));
            found.extend(objects.map(|it| (it.0, expr.at)));
        });
    }
    want(draft, &shapes, &found, true);
}

/// Does what is wanted. Gives the types that are now shared.
pub fn introduce(draft: &mut Draft) -> Result<Vec<Type>> {
    let wanted = take(&mut draft.wanted);
    let Some(first) = wanted.first() else {
        draft.context.summarise(&draft.program);
        return Ok(Vec::new());
    };
    let mut adopted = BTreeMap::new();
    for it in &wanted {
        if let Anchor::Input(input, _) = it.anchor {
            adopted
                .entry(input)
                .or_insert_with(|| stand_in_for(draft, input));
        }
    }
    let shapes = Shapes::of(&draft.program);
    let (pinned, mut shared) = (pinned(draft, &shapes), BTreeSet::new());
    for it in &wanted {
        let shape = match &it.anchor {
            Anchor::Node(id) => shapes.node(*id),
            Anchor::Input(input, path) => Some(
                path.iter()
                    .fold(shapes.variable(adopted[input]), |shape, &at| {
                        shapes.part(shape, at)
                    }),
            ),
        };
        if it.is_needed && shape.is_some_and(|it| pinned.contains(&it)) {
            let error = draft.error(it.at, "this changes a position, or a list that may become one, while something else holds it");
            return Err(error.hint("take a copy where they come to share it: `a[:]`"));
        }
        shared.extend(shape.filter(|&it| has_identity(shapes.ty(it))));
    }
    if shared.is_empty() {
        return Err(draft
            .error(first.at, "cannot tell what shares this collection")
            .hint("take a copy: `a[:]`"));
    }
    let types = shared
        .iter()
        .map(|&it| shapes.ty(it).without_references())
        .collect();
    Rewriter {
        shapes,
        shared,
        retyper: Retyper::default(),
    }
    .rewrite(draft);
    for (input, own) in adopted {
        let at = draft
            .program
            .case
            .iter()
            .position(is_seam)
            .map_or(0, |at| at + 1);
        let (mut block, given) = (Block::new(), var_expr(input, &draft[input], first.at));
        let value = adopt(draft, given, &draft[own].ty.clone(), &mut block);
        block.push(assignment(var_expr(own, &draft[own], first.at), value));
        draft.program.case.splice(at..at, block);
    }
    draft.program.distinguish_clones();
    draft.context.summarise(&draft.program);
    Ok(types)
}

/// An input keeps its type, so the program gets a variable of its own.
fn stand_in_for(draft: &mut Draft, input: VarId) -> VarId {
    let own = draft.add_variable(draft[input].clone(), VariableRole::Named);
    let start = draft.program.case.iter().position(is_seam).unwrap_or(0);
    rename_one(&mut draft.program.case[start..], input, own);
    draft
        .program
        .functions
        .iter_mut()
        .for_each(|it| rename_one(&mut it.body, input, own));
    for places in draft.context.aliases.values_mut() {
        *places = places
            .iter()
            .map(|&(var, depth)| (if var == input { own } else { var }, depth))
            .collect();
    }
    own
}

/// A part of an input, with the references that its type now has.
fn adopt(draft: &mut Draft, mut value: Expr, ty: &Type, block: &mut Block) -> Expr {
    let at = value.at;
    let add = |draft: &mut Draft, name, ty: &Type| {
        draft.add_variable(
            Variable::new(name, ty.clone(), Scope::Case),
            VariableRole::Temporary,
        )
    };
    match (ty, &value.ty) {
        (_, old)
            if old == ty
                && ty.item().is_some()
                && value.as_var().is_none_or(|it| draft.is_temporary(it)) =>
        {
            value.wrap(ty.clone(), |it| ExprKind::Copy(Box::new(it)));
            value
        }
        (Type::Ref(content), _) => Expr::builtin(
            Builtin::New,
            vec![adopt(draft, value, content, block)],
            ty.clone(),
            at,
        ),
        (Type::List(new), Type::List(old)) if new != old => {
            let (all, item) = (add(draft, "items", ty), add(draft, "item", old));
            let (list, mut body) = (var_expr(all, &draft[all], at), Block::new());
            let taken = var_expr(item, &draft[item], at);
            let adopted = adopt(draft, taken, new, &mut body);
            body.push(Stmt::new(
                StmtKind::Eval(Expr::builtin(
                    Builtin::Push,
                    vec![list.clone(), adopted],
                    Type::Unit,
                    at,
                )),
                at,
            ));
            block.push(assignment(
                list.clone(),
                Expr::new(ExprKind::Collection(Vec::new()), ty.clone(), at),
            ));
            block.push(Stmt::new(
                StmtKind::ForEach {
                    counter: None,
                    item: Pattern::Var(item),
                    items: value,
                    reversed: false,
                    body,
                },
                at,
            ));
            list
        }
        (Type::Tuple(new), Type::Tuple(old)) => {
            let field = |(position, ty)| {
                adopt(
                    draft,
                    Expr::new(
                        ExprKind::Field(Box::new(value.clone()), position),
                        old[position].clone(),
                        at,
                    ),
                    ty,
                    block,
                )
            };
            Expr::new(
                ExprKind::Tuple(new.iter().enumerate().map(field).collect()),
                ty.clone(),
                at,
            )
        }
        _ => value,
    }
}

struct Rewriter {
    shapes: Shapes,
    shared: BTreeSet<Shape>,
    retyper: Retyper,
}

fn follow(expr: &mut Expr) {
    match (expr.args_of(Builtin::New), &expr.ty) {
        (Some([content]), _) => *expr = content.clone(),
        (_, Type::Ref(content)) => {
            expr.wrap((**content).clone(), |it| ExprKind::Deref(Box::new(it)))
        }
        _ => {}
    }
}

fn follow_joined(pieces: &mut [Piece]) {
    pieces
        .iter_mut()
        .filter_map(Piece::expr_mut)
        .for_each(follow);
}

impl Rewriter {
    fn ty(&mut self, ty: &Type, shape: Shape) -> Type {
        fn with_references(
            retyper: &mut Retyper,
            ty: &Type,
            shape: Shape,
            all: (&Shapes, &BTreeSet<Shape>),
        ) -> Type {
            let content = retyper.parts(ty, |retyper, at, part| {
                with_references(retyper, part, all.0.part(shape, at), all)
            });
            if all.1.contains(&shape) {
                Type::Ref(Box::new(content))
            } else {
                content
            }
        }
        with_references(&mut self.retyper, ty, shape, (&self.shapes, &self.shared))
    }

    fn rewrite(&mut self, draft: &mut Draft) {
        let program = &mut draft.program;
        for (var, variable) in (0..).map(VarId).zip(&mut program.variables) {
            variable.ty = self.ty(&variable.ty, self.shapes.variable(var));
        }
        for (id, function) in (0..).map(FunctionId).zip(&mut program.functions) {
            function.result = self.ty(&function.result, self.shapes.result(Some(id)));
        }
        let aliases = &mut draft.context.aliases;
        aliases.retain(|var, _| !program.variables[var.0].ty.is_plain());
        for body in program.bodies_mut() {
            each_stmt_mut(body, &mut |stmt| {
                stmt.exprs_mut().into_iter().for_each(|it| self.expr(it));
                match &mut stmt.kind {
                    StmtKind::ForEach { items, .. } => follow(items),
                    StmtKind::Print(pieces) => follow_joined(pieces),
                    _ => {}
                }
                if let Some((var, _)) = stmt
                    .as_binding()
                    .filter(|it| !it.1.ty.is_plain() && it.1.root() == Some(HEAP))
                {
                    aliases.entry(var).or_default().insert((HEAP, 0));
                }
            });
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        use TypePattern::{Deque, Dict, Ints, Keys, List, Set};
        let (shape, operands) = (self.shapes.expr(expr), expr.children());
        let types: Vec<_> = operands.iter().map(|it| &it.ty).collect();
        let looked_into: Vec<_> = match &expr.kind {
            ExprKind::Builtin(op, _) => {
                let params = op
                    .row()
                    .signatures
                    .iter()
                    .find(|it| it.fits(&types, &expr.ty))
                    .map_or(&[][..], |it| it.params);
                params
                    .iter()
                    .map(|it| matches!(it, List | Deque | Set | Dict | Keys | Ints))
                    .collect()
            }
            ExprKind::Index(..)
            | ExprKind::Entry { .. }
            | ExprKind::Field(..)
            | ExprKind::Slice { .. }
            | ExprKind::Copy(_) => vec![true],
            ExprKind::Compare(..) | ExprKind::Format(_) => {
                types.iter().map(|it| it.item().is_some()).collect()
            }
            _ => Vec::new(),
        };
        for (at, operand) in expr.children_mut().into_iter().enumerate() {
            self.expr(operand);
            if looked_into.get(at) == Some(&true) {
                follow(operand);
            }
        }
        expr.ty = self.ty(&expr.ty, shape);
        if let (Type::Ref(content), true) = (
            expr.ty.clone(),
            self.shared.contains(&shape) && is_built_anew(expr),
        ) {
            let reference = std::mem::replace(&mut expr.ty, *content);
            expr.wrap(reference, |it| ExprKind::Builtin(Builtin::New, vec![it]));
        }
    }
}
