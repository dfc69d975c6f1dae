//! Checks the rules that the [IR](super) states, so that debug builds name the pass that broke one.

use rustc_hash::FxHashSet;

use super::primitive::Effect;
use super::{
    BinaryOp, Expr, ExprKind, FunctionId, Location, Pattern, Piece, Program, Scope, Stmt, StmtKind,
    UnaryOp, VarId,
};
use crate::lang::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invariant {
    /// Operands have exactly the types stated, what is written is a place, and jumps are in loops.
    Typed,
    /// No function uses a local variable of another.
    Closed,
    /// What is stored is fresh, moved or copied.
    Owned,
    /// Each variable is declared once, and used only within its scope.
    Declared,
}

impl Invariant {
    pub const ALL: &[Self] = &[Self::Typed, Self::Closed, Self::Owned, Self::Declared];
}

#[derive(Debug)]
pub struct BrokenRule {
    pub rule: &'static str,
    pub at: Location,
}

/// Does nothing in a release build.
pub fn assert_valid(program: &Program, invariants: &[Invariant], after: &str) {
    if cfg!(debug_assertions)
        && let Err(BrokenRule { rule, at }) = verify(program, invariants)
    {
        let file = program.files.get(usize::from(at.file));
        let text = file.and_then(|file| file.text.get(at.span.range()));
        panic!(
            "invalid IR after `{after}`: {rule}, at `{}`",
            text.unwrap_or_default()
        );
    }
}

pub fn verify(program: &Program, invariants: &[Invariant]) -> Result<(), BrokenRule> {
    let mut verifier = Verifier {
        program,
        invariants,
        function: None,
        loops: 0,
        declared: FxHashSet::default(),
        visible: FxHashSet::default(),
    };
    let constants = program.constants.iter().map(|(var, _)| var);
    let inputs = program.inputs.iter().filter(|_| program.reading.is_none());
    (verifier.visible).extend(constants.chain(inputs).chain([&program.case_number]));
    // The top-level bodies share one scope, in which functions find their outer variables.
    for stmt in program.bodies().skip(program.functions.len()).flatten() {
        verifier.stmt(stmt)?;
    }
    for (id, function) in program.functions.iter().enumerate() {
        verifier.function = Some(FunctionId(id));
        verifier.block(&function.params, &function.body, function.at)?;
    }
    Ok(())
}

struct Verifier<'a> {
    program: &'a Program,
    invariants: &'a [Invariant],
    function: Option<FunctionId>,
    loops: usize,
    declared: FxHashSet<VarId>,
    visible: FxHashSet<VarId>,
}

type Checked = Result<(), BrokenRule>;

impl Verifier<'_> {
    fn require(
        &self,
        invariant: Invariant,
        holds: bool,
        rule: &'static str,
        at: Location,
    ) -> Checked {
        if holds || !self.invariants.contains(&invariant) {
            Ok(())
        } else {
            Err(BrokenRule { rule, at })
        }
    }

    fn declare(&mut self, vars: &[VarId], at: Location) -> Checked {
        self.visible.extend(vars);
        let are_new = vars.iter().all(|&var| self.declared.insert(var));
        self.require(
            Invariant::Declared,
            are_new,
            "a variable is declared twice",
            at,
        )
    }

    fn block(&mut self, own: &[VarId], block: &[Stmt], at: Location) -> Checked {
        self.declare(own, at)?;
        block.iter().try_for_each(|stmt| self.stmt(stmt))?;
        for var in block.iter().flat_map(Stmt::declared).chain(own.to_vec()) {
            self.visible.remove(&var);
        }
        Ok(())
    }

    fn stmt(&mut self, stmt: &Stmt) -> Checked {
        let at = stmt.at;
        let stored = match &stmt.kind {
            StmtKind::Let(var, value) => value.as_ref().map(|value| (Some(*var), value)),
            StmtKind::Assign { target, value } => Some((target.as_var(), value)),
            StmtKind::Return(Some(value)) | StmtKind::Yield(value) => Some((None, value)),
            _ => None,
        };
        let is_alias = stored
            .and_then(|it| it.0)
            .is_some_and(|var| self.program[var].borrowed);
        stmt.exprs()
            .into_iter()
            .try_for_each(|expr| self.expr(expr, is_alias))?;
        self.stores(stored.map(|it| it.1).filter(|_| !is_alias))?;
        self.require(
            Invariant::Typed,
            self.fits_stmt(stmt),
            "a statement has an operand of the wrong type",
            at,
        )?;
        let are_places = stmt.targets().into_iter().all(Expr::is_place);
        self.require(Invariant::Typed, are_places, "a target is not a place", at)?;
        let jumps = matches!(stmt.kind, StmtKind::Break | StmtKind::Continue);
        self.require(
            Invariant::Typed,
            !jumps || self.loops > 0,
            "a jump is outside any loop",
            at,
        )?;
        if stmt.blocks().is_empty() {
            return self.declare(&stmt.declared(), at);
        }
        self.loops += usize::from(stmt.is_loop());
        for block in stmt.blocks() {
            self.block(&stmt.declared(), block, at)?;
        }
        self.loops -= usize::from(stmt.is_loop());
        Ok(())
    }

    fn stores<'e>(&self, values: impl IntoIterator<Item = &'e Expr>) -> Checked {
        values.into_iter().try_for_each(|value| {
            let rule = "a value is stored without a move or a copy";
            self.require(
                Invariant::Owned,
                !value.is_borrow() || value.ty.is_plain(),
                rule,
                value.at,
            )
        })
    }

    /// The value of an alias stores nothing, even in the branches of an `IfElse`.
    fn expr(&self, expr: &Expr, is_alias: bool) -> Checked {
        let (operands, at) = (expr.children(), expr.at);
        let is_alias = is_alias && matches!(expr.kind, ExprKind::IfElse { .. });
        operands
            .iter()
            .try_for_each(|operand| self.expr(operand, is_alias))?;
        self.require(
            Invariant::Typed,
            self.fits(expr),
            "an expression has the wrong type",
            at,
        )?;
        match &expr.kind {
            ExprKind::Var(var) | ExprKind::Move(var) => self.variable(*var, expr),
            ExprKind::Tuple(_) | ExprKind::Collection(_) => self.stores(operands),
            ExprKind::IfElse { .. } if !is_alias => self.stores(operands.into_iter().skip(1)),
            ExprKind::Entry { default, .. } => {
                let is_unsafe = |part: &Expr| {
                    matches!(&part.kind, ExprKind::Builtin(builtin, _)
                    if builtin.row().may_fail || builtin.effect() != Effect::Pure)
                };
                let rule = "an entry's default may fail or have an effect";
                self.require(Invariant::Typed, !default.any(&is_unsafe), rule, at)?;
                self.stores([&**default])
            }
            ExprKind::Builtin(builtin, arguments) => {
                let has_place = !builtin.mutates() || arguments[0].is_place();
                self.require(
                    Invariant::Typed,
                    has_place,
                    "what is changed is not a place",
                    at,
                )?;
                self.stores(builtin.row().stores.iter().map(|&at| &arguments[at]))
            }
            _ => Ok(()),
        }
    }

    fn variable(&self, var: VarId, mention: &Expr) -> Checked {
        let (variable, at) = (&self.program[var], mention.at);
        let is_foreign =
            matches!(variable.scope, Scope::Local(owner) if Some(owner) != self.function);
        self.require(
            Invariant::Closed,
            !is_foreign,
            "a variable belongs to another function",
            at,
        )?;
        let moves_borrow = mention.as_var().is_none() && variable.borrowed;
        self.require(
            Invariant::Owned,
            !moves_borrow,
            "a borrowed variable is moved",
            at,
        )?;
        // A case that has become a function declares top-level variables.
        let is_visible =
            self.visible.contains(&var) || self.function.is_some() && variable.captured;
        self.require(
            Invariant::Declared,
            is_visible,
            "a variable is used outside its scope",
            at,
        )
    }

    fn fits_stmt(&self, stmt: &Stmt) -> bool {
        let all_are = |ty: Type| stmt.exprs().iter().all(|expr| expr.ty == ty);
        match &stmt.kind {
            StmtKind::Let(var, _) => all_are(self.program[*var].ty.clone()),
            StmtKind::Unpack(pattern, value) => self.binds(pattern, &value.ty),
            StmtKind::Assign { target, value } | StmtKind::Swap(target, value) => {
                target.ty == value.ty
            }
            StmtKind::Update { target, op, value } => {
                target.ty == value.ty && binary_result(*op, &value.ty).as_ref() == Some(&value.ty)
            }
            StmtKind::Print(pieces) => pieces.iter().all(fits_piece),
            StmtKind::If { .. } | StmtKind::While { .. } | StmtKind::Assert(..) => {
                all_are(Type::Bool)
            }
            StmtKind::ForRange { var, .. } => {
                all_are(Type::Int) && self.program[*var].ty == Type::Int
            }
            StmtKind::ForEach { item, items, .. } => match &items.ty {
                Type::Dict(key, value) => {
                    self.binds(item, &Type::Tuple(vec![(**key).clone(), (**value).clone()]))
                }
                other => other.item().is_some_and(|ty| self.binds(item, ty)),
            },
            StmtKind::Return(value) => {
                let wanted = self
                    .function
                    .map_or(&self.program.result, |it| &self.program[it].result);
                value.as_ref().map_or(&Type::Unit, |value| &value.ty) == wanted
            }
            StmtKind::Yield(parts) => matches!(parts.ty, Type::List(_)),
            StmtKind::Comment(_)
            | StmtKind::Blank
            | StmtKind::Eval(_)
            | StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Fail(_) => true,
        }
    }

    fn binds(&self, pattern: &Pattern, ty: &Type) -> bool {
        match (pattern, ty) {
            (Pattern::Ignore, _) => true,
            (Pattern::Var(var), _) => self.program[*var].ty == *ty,
            (Pattern::Tuple(patterns), Type::Tuple(fields)) => {
                patterns.len() == fields.len()
                    && patterns
                        .iter()
                        .zip(fields)
                        .all(|(it, ty)| self.binds(it, ty))
            }
            (Pattern::Tuple(_), _) => false,
        }
    }

    fn fits(&self, expr: &Expr) -> bool {
        use Type::{Big, Bool, Char, Deque, Dict, Float, Int, List, Number, Str};
        let ty = &expr.ty;
        let operands: Vec<&Type> = expr.children().into_iter().map(|it| &it.ty).collect();
        let is_lookup = || match operands[0] {
            Dict(key, value) => **key == *operands[1] && **value == *ty,
            of @ (List(_) | Deque(_) | Str) => *operands[1] == Int && of.item() == Some(ty),
            _ => false,
        };
        match &expr.kind {
            ExprKind::Int(_) => ty.is_integer(),
            ExprKind::Deref(of) => matches!(&of.ty, Type::Ref(content) if **content == *ty),
            ExprKind::Bool(_) => *ty == Bool,
            ExprKind::Float(_) => *ty == Float,
            ExprKind::Char(_) => *ty == Char,
            ExprKind::Str(_) => *ty == Str,
            ExprKind::Var(var) | ExprKind::Move(var) => self.program[*var].ty == *ty,
            ExprKind::Tuple(_) => !ty.is_scalar() && ty.fields().iter().eq(operands),
            ExprKind::Collection(_) => ty
                .item()
                .is_some_and(|item| operands.iter().all(|it| *it == item)),
            ExprKind::Index(..) => is_lookup(),
            ExprKind::Field(of, at) => of.ty.fields().get(*at) == Some(ty),
            ExprKind::Entry { default, .. } => is_lookup() && default.ty == *ty,
            ExprKind::Slice { of, .. } => {
                of.ty == *ty && operands[1..].iter().all(|it| **it == Int)
            }
            ExprKind::Copy(of) => of.ty == *ty,
            ExprKind::Unary(op, operand) => {
                let allowed = matches!(
                    (op, ty),
                    (UnaryOp::Negate, Int | Big | Number | Float)
                        | (UnaryOp::Invert, Int | Big)
                        | (UnaryOp::Not, Bool)
                );
                allowed && operand.ty == *ty
            }
            ExprKind::Binary(op, a, b) => {
                a.ty == b.ty && binary_result(*op, &a.ty).as_ref() == Some(ty)
            }
            ExprKind::Compare(_, a, b) => a.ty == b.ty && *ty == Bool,
            ExprKind::And(..) | ExprKind::Or(..) => operands == [&Bool; 2] && *ty == Bool,
            ExprKind::IfElse { .. } => operands == [&Bool, ty, ty],
            ExprKind::Call(function, _) => {
                let function = &self.program[*function];
                let params = function.params.iter().map(|&it| &self.program[it].ty);
                params.eq(operands) && function.result == *ty
            }
            ExprKind::Builtin(builtin, _) => {
                let mut signatures = builtin.row().signatures.iter();
                signatures.any(|it| it.fits(&operands, ty))
            }
            ExprKind::Format(pieces) => *ty == Str && pieces.iter().all(fits_piece),
        }
    }
}

fn binary_result(op: BinaryOp, operands: &Type) -> Option<Type> {
    use BinaryOp::{Add, BitAnd, BitOr, BitXor, Div, Mul, Pow, Sub};
    match (op, operands) {
        (Div, Type::Int | Type::Big | Type::Float) => Some(Type::Float),
        (_, Type::Int | Type::Big)
        | (Add | Sub | Mul, Type::Number)
        | (Add | Sub | Mul | Pow, Type::Float)
        | (BitAnd | BitOr | BitXor, Type::Bool) => Some(operands.clone()),
        _ => None,
    }
}

fn fits_piece(piece: &Piece) -> bool {
    let is_printable = |ty: &Type| {
        matches!(
            ty,
            Type::Int | Type::Big | Type::Bool | Type::Char | Type::Str
        )
    };
    match piece {
        Piece::Text(_) => true,
        Piece::Value(value) => is_printable(&value.ty),
        Piece::Fixed(value, _) => value.ty == Type::Float,
        Piece::Joined(items, _) => items
            .ty
            .item()
            .is_some_and(|item| is_printable(item) || item.parts() == [&Type::Str]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::ir::test_support::compiled;
    use crate::lang::ir::{Builtin, each_expr_mut};

    const SOURCE: &str = "\
def twice(x):
    y = x + x
    return y
b = a[:]
b.append(twice(n))
c = [b]
for i in range(n):
    print(len(c), i)
";

    fn broken_rule(damage: impl FnOnce(&mut Program)) -> &'static str {
        let mut program = compiled(SOURCE);
        verify(&program, Invariant::ALL).unwrap();
        damage(&mut program);
        verify(&program, Invariant::ALL).unwrap_err().rule
    }

    fn rule_broken_by_edit(mut edit: impl FnMut(&mut Expr)) -> &'static str {
        broken_rule(|program| each_expr_mut(&mut program.case, &mut edit))
    }

    #[test]
    fn wrong_types_are_caught() {
        let wrong_primitive = rule_broken_by_edit(|expr| {
            if let ExprKind::Builtin(builtin @ Builtin::Push, _) = &mut expr.kind {
                *builtin = Builtin::PushFront;
            }
        });
        let missing_argument = rule_broken_by_edit(|expr| {
            if let ExprKind::Call(_, arguments) = &mut expr.kind {
                arguments.clear();
            }
        });
        assert_eq!(
            [wrong_primitive, missing_argument],
            ["an expression has the wrong type"; 2]
        );
        let no_result =
            broken_rule(|program| program.functions[0].body[1].kind = StmtKind::Return(None));
        assert_eq!(no_result, "a statement has an operand of the wrong type");
    }

    #[test]
    fn a_stray_jump_is_caught() {
        let rule = broken_rule(|program| program.case.push(Stmt::synthetic(StmtKind::Break)));
        assert_eq!(rule, "a jump is outside any loop");
    }

    #[test]
    fn a_store_without_a_move_is_caught() {
        let rule = rule_broken_by_edit(|expr| {
            if let ExprKind::Move(var) = expr.kind {
                expr.kind = ExprKind::Var(var);
            }
        });
        assert_eq!(rule, "a value is stored without a move or a copy");
    }

    #[test]
    fn broken_scopes_are_caught() {
        let early = broken_rule(|program| program.case.swap(0, 1));
        assert_eq!(early, "a variable is used outside its scope");
        let twice = broken_rule(|program| program.case.push(program.case[0].clone()));
        assert_eq!(twice, "a variable is declared twice");
        let foreign =
            broken_rule(|program| program.case.push(program.functions[0].body[0].clone()));
        assert_eq!(foreign, "a variable belongs to another function");
    }
}
