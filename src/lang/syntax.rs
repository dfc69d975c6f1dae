//! What the syntax tree tells by itself, for the stages that walk it.

use num_integer::Integer;
use ruff_python_ast::{self as ast, Expr, Operator, Stmt};

/// Rust compares and hashes tuples up to this size. Longer ones are kept as lists.
pub const MAX_FIELDS: usize = 12;

/// Whether a tuple display has a type for each field, rather than one for all.
pub fn has_fields(items: &[Expr]) -> bool {
    (2..=MAX_FIELDS).contains(&items.len()) && !items.iter().any(Expr::is_starred_expr)
}

/// The targets of `a, b = ...` or `[a, b] = ...`.
pub fn several(target: &Expr) -> Option<&[Expr]> {
    match target {
        Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
            Some(elts)
        }
        _ => None,
    }
}

/// The test and body of an `if` and of each `elif`; an `else` has no test.
pub fn branches(choice: &ast::StmtIf) -> impl Iterator<Item = (Option<&Expr>, &[Stmt])> {
    let later = choice.elif_else_clauses.iter();
    let later = later.map(|clause| (clause.test.as_ref(), &clause.body[..]));
    std::iter::once((Some(&*choice.test), &choice.body[..])).chain(later)
}

pub fn parameters(lambda: &ast::ExprLambda) -> impl Iterator<Item = ast::AnyParameterRef<'_>> {
    lambda.parameters.iter().flat_map(|params| params.iter())
}

/// The statements up to the first after which control cannot go on.
pub fn reachable(body: &[Stmt]) -> &[Stmt] {
    body.iter()
        .position(diverges)
        .map_or(body, |last| &body[..=last])
}

pub fn diverges(stmt: &Stmt) -> bool {
    let truth = |test: &Expr| match test {
        Expr::BooleanLiteral(it) => Some(it.value),
        _ => Some(constant(test)?? != 0),
    };
    let leaves = |body: &[Stmt]| body.iter().any(diverges);
    match stmt {
        Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_) => true,
        Stmt::Assert(it) => truth(&it.test) == Some(false),
        Stmt::If(it) => {
            branches(it).any(|it| it.0.is_none()) && branches(it).all(|it| leaves(it.1))
        }
        Stmt::While(it) => {
            (truth(&it.test) == Some(true) || leaves(&it.orelse)) && !breaks(&it.body)
        }
        Stmt::For(it) => leaves(&it.orelse) && !breaks(&it.body),
        _ => false,
    }
}

/// Whether the body of a loop may leave it by `break`.
pub fn breaks(body: &[Stmt]) -> bool {
    body.iter().any(|stmt| match stmt {
        Stmt::If(it) => branches(it).any(|it| breaks(it.1)),
        Stmt::While(it) => breaks(&it.orelse),
        Stmt::For(it) => breaks(&it.orelse),
        _ => stmt.is_break_stmt(),
    })
}

/// The exact value of an expression of literals, whose parts may pass 64 bits, as in `2**63 - 1`.
/// The outer `None` means that it is not such an expression; the inner, that it is too large.
pub fn constant(node: &Expr) -> Option<Option<i128>> {
    match node {
        Expr::NumberLiteral(number) => Some(number.value.as_int()?.as_u64().map(i128::from)),
        Expr::UnaryOp(it) if it.op == ast::UnaryOp::USub => {
            Some(constant(&it.operand)?.and_then(i128::checked_neg))
        }
        Expr::BinOp(it) => match (constant(&it.right)?, constant(&it.left)?) {
            (Some(right), Some(left)) => folded(it.op, left, right),
            _ => Some(None),
        },
        _ => None,
    }
}

fn folded(op: Operator, left: i128, right: i128) -> Option<Option<i128>> {
    let power = |base: i128| base.checked_pow(u32::try_from(right).ok()?);
    Some(match op {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::FloorDiv if right > 0 => Some(Integer::div_floor(&left, &right)),
        Operator::Mod if right > 0 => Some(left.mod_floor(&right)),
        Operator::Pow if right >= 0 && !(-1..=1).contains(&left) => power(left),
        Operator::LShift if right >= 0 && left != 0 => power(2).and_then(|it| it.checked_mul(left)),
        _ => return None,
    })
}

/// An argument of a call; `V` is what a stage knows of a value.
#[derive(Clone)]
pub enum CallArg<'a, V> {
    Ast(&'a Expr),
    /// Already evaluated, as when `map` or `key=` calls a function.
    Ready(V),
}

pub struct Arguments<'a, V> {
    /// Of what is called.
    pub name: &'a str,
    pub args: Vec<CallArg<'a, V>>,
    /// Whoever understands one takes it out.
    pub keywords: Vec<(&'a str, &'a Expr)>,
}

impl<'a, V> Arguments<'a, V> {
    pub fn new(name: &'a str, arguments: &'a ast::Arguments) -> Self {
        let keywords = arguments.keywords.iter();
        let keywords = keywords.map(|it| (it.arg.as_deref().unwrap_or("**"), &it.value));
        Self {
            name,
            args: arguments.args.iter().map(CallArg::Ast).collect(),
            keywords: keywords.collect(),
        }
    }

    pub fn ready(values: Vec<V>) -> Self {
        Self {
            name: "",
            args: values.into_iter().map(CallArg::Ready).collect(),
            keywords: Vec::new(),
        }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn keyword(&mut self, name: &str) -> Option<&'a Expr> {
        let at = self.keywords.iter().position(|(known, _)| *known == name)?;
        Some(self.keywords.remove(at).1)
    }

    /// Takes out a last argument that may be given by position or by name.
    pub fn optional(&mut self, position: usize, name: &str) -> Option<CallArg<'a, V>> {
        if self.args.len() == position + 1 {
            self.args.pop()
        } else {
            self.keyword(name).map(CallArg::Ast)
        }
    }

    /// Moves the keywords that name parameters to the end of `args`, and gives the index there of
    /// each parameter's argument.
    pub fn match_with(&mut self, params: &ast::Parameters) -> Vec<Option<usize>> {
        let mut found: Vec<_> = (0..params.len()).map(Some).collect();
        found
            .iter_mut()
            .skip(self.args.len())
            .for_each(|it| *it = None);
        self.keywords.retain(|&(name, node)| {
            let at = params.iter().position(|param| param.name() == name);
            let Some(at) = at.filter(|&at| found[at].is_none()) else {
                return true;
            };
            found[at] = Some(self.args.len());
            self.args.push(CallArg::Ast(node));
            false
        });
        found
    }
}
