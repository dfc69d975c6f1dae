//! What the syntax tree tells by itself, for the stages that walk it.

use num_integer::Integer;
use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::Visitor;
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

pub fn handlers(attempt: &ast::StmtTry) -> impl Iterator<Item = &ast::ExceptHandlerExceptHandler> {
    attempt
        .handlers
        .iter()
        .filter_map(ast::ExceptHandler::as_except_handler)
}

/// The blocks that run as part of a statement.
pub fn blocks(stmt: &Stmt) -> Vec<&[Stmt]> {
    match stmt {
        Stmt::If(it) => branches(it).map(|(_, body)| body).collect(),
        Stmt::While(it) => vec![&it.body, &it.orelse],
        Stmt::For(it) => vec![&it.body, &it.orelse],
        Stmt::ClassDef(it) => vec![&it.body],
        Stmt::Try(it) => {
            let handlers = handlers(it).map(|handler| &handler.body[..]);
            handlers
                .chain([&it.body[..], &it.orelse, &it.finalbody])
                .collect()
        }
        _ => Vec::new(),
    }
}

pub fn yields(def: &ast::StmtFunctionDef) -> bool {
    let mut exits = ReturnStatementVisitor::default();
    exits.visit_body(&def.body);
    exits.is_generator
}

/// The name in the methods of an operator, such as `add` in `__radd__`.
pub fn operator_name(op: Operator) -> &'static str {
    op.dunder().trim_matches('_')
}

/// The call in `range(...)[::-1]`.
pub fn reversed_range(node: &Expr) -> Option<&Expr> {
    let sliced = node.as_subscript_expr()?;
    let slice = sliced.slice.as_slice_expr()?;
    let is_whole = slice.lower.is_none() && slice.upper.is_none();
    let is_reversal = is_whole && constant(slice.step.as_ref()?)? == Some(-1);
    let is_range = sliced.value.as_call_expr()?.func.as_name_expr()?.id == "range";
    (is_reversal && is_range).then_some(&*sliced.value)
}

pub fn is_negated(node: &Expr) -> bool {
    node.as_unary_op_expr()
        .is_some_and(|it| it.op == ast::UnaryOp::USub)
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
        Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::Raise(_) => true,
        Stmt::Try(it) => {
            let handlers_leave = handlers(it).all(|handler| leaves(&handler.body));
            leaves(&it.finalbody) || handlers_leave && (leaves(&it.body) || leaves(&it.orelse))
        }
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
        Stmt::Try(_) => blocks(stmt).into_iter().any(breaks),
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

#[derive(Clone)]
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

    pub fn with_receiver(mut self, receiver: V) -> Self {
        self.args.insert(0, CallArg::Ready(receiver));
        self
    }

    /// Whether the call stands in the text, rather than being made by `map` or the like.
    pub fn is_written(&self) -> bool {
        self.args.is_empty() || self.args.iter().any(|it| matches!(it, CallArg::Ast(_)))
    }

    /// The position and the operand of the first `*` argument.
    pub fn starred(&self) -> Option<(usize, &'a Expr)> {
        self.args
            .iter()
            .enumerate()
            .find_map(|(at, argument)| match argument {
                CallArg::Ast(Expr::Starred(all)) => Some((at, &*all.value)),
                _ => None,
            })
    }

    /// How many items a lone `*` argument of unknown length must have, to fill the parameters.
    pub fn shortfall(&self, params: &ast::Parameters) -> Option<usize> {
        let positional = params.posonlyargs.iter().chain(&params.args);
        let open = positional.filter(|it| !self.keywords.iter().any(|given| it.name() == given.0));
        let is_fixed = params.vararg.is_none() && open.clone().all(|it| it.default.is_none());
        (open.count() + 1)
            .checked_sub(self.args.len())
            .filter(|_| is_fixed)
    }

    /// A last `*` argument that fills some parameters before `*args`: its position, its operand, and
    /// how many those are.
    pub fn straddling(&self, params: &ast::Parameters) -> Option<(usize, &'a Expr, usize)> {
        let (at, all) = self
            .starred()
            .filter(|it| it.0 + 1 == self.args.len() && params.vararg.is_some())?;
        let named: Vec<_> = params
            .posonlyargs
            .iter()
            .chain(&params.args)
            .skip(at)
            .collect();
        (!named.is_empty() && named.iter().all(|it| it.default.is_none())).then_some((
            at,
            all,
            named.len(),
        ))
    }

    /// Takes out the arguments that `*args` gathers.
    pub fn gathered(&mut self, params: &ast::Parameters) -> Option<Vec<CallArg<'a, V>>> {
        let named = (params.posonlyargs.len() + params.args.len()).min(self.args.len());
        params.vararg.as_ref().map(|_| self.args.split_off(named))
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
            let at = params
                .iter()
                .position(|param| keyword_of(param.name()) == name);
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

/// What a call writes for a parameter. Those that come from `**kwargs` are named like `kwargs.sep`.
pub fn keyword_of(parameter: &str) -> &str {
    parameter.split_once('.').map_or(parameter, |it| it.1)
}

/// The name that an import binds.
pub fn imported_name(alias: &ast::Alias) -> &str {
    let name = alias.asname.as_ref().unwrap_or(&alias.name);
    name.split('.').next().unwrap_or_default()
}

/// The value and the class in `type(value) is class`, and whether that is negated.
pub fn exact_type_test(chain: &ast::ExprCompare) -> Option<(&ast::ExprCall, &Expr, bool)> {
    use ast::CmpOp::{Eq, Is, IsNot, NotEq};
    let ([op @ (Is | IsNot | Eq | NotEq)], [class]) = (&chain.ops[..], &chain.comparators[..])
    else {
        return None;
    };
    let call = chain
        .left
        .as_call_expr()
        .filter(|it| it.arguments.len() == 1 && it.arguments.keywords.is_empty())?;
    (call.func.as_name_expr()?.id == "type").then_some((call, class, matches!(op, IsNot | NotEq)))
}
