//! Settles what a program asks about the place where it runs, and drops the branches for other places.
//!
//! That place is a judge: CPython 3.11 on Linux, with no arguments, no environment and no files.

use std::collections::BTreeMap;

use ruff_python_ast::helpers::{ReturnStatementVisitor, any_over_expr};
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};
use ruff_text_size::Ranged;

use super::mentions::{Mentions, suites};
use crate::lang::resolve::BoundNames;
use crate::lang::syntax::{constant, handlers, several};

/// A flag that one round settles may settle a branch in the next.
const ROUNDS: usize = 3;

#[derive(Clone, PartialEq, PartialOrd)]
enum Known {
    None,
    Bool(bool),
    Int(i128),
    Str(String),
    Items(Vec<Known>),
}

impl Known {
    fn is_true(&self) -> bool {
        ![
            Self::None,
            Self::Bool(false),
            Self::Int(0),
            Self::Str(String::new()),
            Self::Items(Vec::new()),
        ]
        .contains(self)
    }
}

struct Environment<'a> {
    /// Empty for the program itself.
    module: &'a str,
    /// A generator is run here, with an argument.
    is_generator: bool,
    is_installed: &'a dyn Fn(&str) -> bool,
    names: Mentions,
    /// The names that are bound once, to something known.
    flags: BTreeMap<String, Known>,
}

pub fn fold(
    body: &mut Vec<Stmt>,
    module: &str,
    is_generator: bool,
    is_installed: &dyn Fn(&str) -> bool,
) {
    for _ in 0..ROUNDS {
        let mut place = Environment {
            module,
            is_generator,
            is_installed,
            names: Mentions::of(body),
            flags: BTreeMap::new(),
        };
        for assign in body.iter().filter_map(Stmt::as_assign_stmt) {
            let [Expr::Name(name)] = &assign.targets[..] else {
                continue;
            };
            let name = name.id.to_string();
            if place.names.bindings.get(&name) != Some(&1)
                || place.names.imports.contains_key(&name)
            {
                continue;
            } else if place.is_type(&assign.value) {
                place.names.bindings.remove(&name);
                place
                    .names
                    .imports
                    .insert(name, "typing.TypeAlias".to_owned());
            } else if module.is_empty() {
                // Another module could assign a module's flag, and anything could change a list.
                let value = place
                    .known(&assign.value)
                    .filter(|it| !matches!(it, Known::Items(_)));
                place.flags.extend(value.map(|it| (name, it)));
            }
        }
        place.visit_body(body);
        *body = place.block(std::mem::take(body));
    }
}

impl Environment<'_> {
    fn fact(&self, node: &Expr) -> Option<Known> {
        let text = |it: &str| Known::Str(it.to_owned());
        let call = node.as_call_expr();
        let name = self.names.qualified(call.map_or(node, |it| &it.func))?;
        Some(
            match (name.as_str(), call.map(|it| &it.arguments.args[..])) {
                ("__name__", None) => text(if self.module.is_empty() {
                    "__main__"
                } else {
                    self.module
                }),
                ("__debug__", None) => Known::Bool(true),
                ("typing.TYPE_CHECKING", None) => Known::Bool(false),
                ("sys.version_info", None) => Known::Items([3, 11, 7].map(Known::Int).into()),
                ("sys.version_info.major", None) => Known::Int(3),
                ("sys.version_info.minor", None) => Known::Int(11),
                ("sys.hexversion", None) => Known::Int(0x030b_07f0),
                ("sys.version", None) => text("3.11.7"),
                ("sys.platform", None) => text("linux"),
                ("sys.implementation.name", None) => text("cpython"),
                ("os.name", None) => text("posix"),
                ("platform.system", Some([])) => text("Linux"),
                ("platform.python_implementation", Some([])) => text("CPython"),
                ("sys.argv", None) if !self.is_generator => Known::Items(vec![text("main.py")]),
                ("os.environ", None) => Known::Items(Vec::new()),
                ("os.getenv" | "os.environ.get", Some([_])) | ("sys.gettrace", Some([])) => {
                    Known::None
                }
                ("os.getenv" | "os.environ.get", Some([_, default])) => self.known(default)?,
                (
                    "os.path.exists" | "os.path.isfile" | "os.path.isdir",
                    Some([Expr::StringLiteral(_)]),
                ) => Known::Bool(false),
                ("sys.stdin.isatty" | "sys.stdout.isatty" | "os.isatty", Some(_)) => {
                    Known::Bool(false)
                }
                _ => return None,
            },
        )
    }

    fn known(&self, node: &Expr) -> Option<Known> {
        Some(match node {
            _ if let Some(fact) = self.fact(node) => fact,
            Expr::Name(name) => self.flags.get(name.id.as_str())?.clone(),
            Expr::NoneLiteral(_) => Known::None,
            Expr::BooleanLiteral(it) => Known::Bool(it.value),
            Expr::StringLiteral(it) => Known::Str(it.value.to_string()),
            _ if let Some(all) = several(node) => {
                Known::Items(all.iter().map(|it| self.known(it)).collect::<Option<_>>()?)
            }
            Expr::UnaryOp(it) if it.op.is_not() => Known::Bool(!self.known(&it.operand)?.is_true()),
            Expr::BoolOp(it) => {
                let decides = |value: &Option<Known>| {
                    value
                        .as_ref()
                        .is_none_or(|value| value.is_true() == it.op.is_or())
                };
                let (last, rest) = it.values.split_last()?;
                rest.iter()
                    .map(|it| self.known(it))
                    .find(decides)
                    .unwrap_or_else(|| self.known(last))?
            }
            Expr::Compare(it) if let ([op], [right]) = (&it.ops[..], &it.comparators[..]) => {
                Known::Bool(compare(*op, &self.known(&it.left)?, &self.known(right)?)?)
            }
            Expr::Subscript(it) if let Some(Known::Items(all)) = self.known(&it.value) => {
                let at = constant(&it.slice)??;
                all.get(usize::try_from(if at < 0 { at + all.len() as i128 } else { at }).ok()?)?
                    .clone()
            }
            Expr::Call(it)
                if let ([of], Some("len")) = (
                    &it.arguments.args[..],
                    self.names.qualified(&it.func).as_deref(),
                ) =>
            {
                let Known::Items(all) = self.known(of)? else {
                    return None;
                };
                Known::Int(all.len() as i128)
            }
            _ => Known::Int(constant(node)??),
        })
    }

    /// Whether it is only there for annotations.
    fn is_type(&self, node: &Expr) -> bool {
        let is_from_typing = |it: &Expr| {
            self.names
                .qualified(it)
                .is_some_and(|it| it.starts_with("typing.") && it != "typing.NamedTuple")
        };
        match node {
            Expr::Call(call) => {
                self.names.qualified(&call.func).as_deref() == Some("typing.TypeVar")
            }
            Expr::Subscript(it) => is_from_typing(&it.value),
            _ => false,
        }
    }

    fn block(&self, body: impl IntoIterator<Item = Stmt>) -> Vec<Stmt> {
        let mut folded = Vec::new();
        for mut stmt in body {
            for suite in suites(&mut stmt) {
                *suite = self.block(std::mem::take(suite)).into();
            }
            match stmt {
                Stmt::If(choice) => folded.extend(self.choice(choice)),
                Stmt::Try(attempt) => folded.extend(self.attempt(attempt)),
                Stmt::Assign(it) if self.is_type(&it.value) => {}
                // `P = namedtuple(...)` is `class P(namedtuple(...))`.
                Stmt::Assign(it) if self.is_named_tuple(&it) => {
                    let name = it.targets[0]
                        .as_name_expr()
                        .map(|it| ast::Identifier::new(it.id.clone(), it.range));
                    let bases = ast::Arguments {
                        range: it.value.range(),
                        node_index: Default::default(),
                        args: [*it.value].into(),
                        keywords: Default::default(),
                    };
                    folded.extend(name.map(|name| {
                        Stmt::ClassDef(ast::StmtClassDef {
                            range: it.range,
                            node_index: Default::default(),
                            decorator_list: Default::default(),
                            name,
                            type_params: None,
                            arguments: Some(Box::new(bases)),
                            body: Default::default(),
                        })
                    }));
                }
                // Closing the standard input changes nothing.
                Stmt::With(it)
                    if it.items.iter().all(|it| {
                        it.optional_vars.is_some() && self.opened(&it.context_expr).is_some()
                    }) =>
                {
                    folded.extend(it.items.into_iter().map(|item| {
                        let (targets, value) = (
                            Vec::from_iter(item.optional_vars.map(|it| *it)),
                            Box::new(item.context_expr),
                        );
                        Stmt::Assign(ast::StmtAssign {
                            range: item.range,
                            node_index: Default::default(),
                            targets,
                            value,
                        })
                    }));
                    folded.extend(it.body);
                }
                // Every later stage knows that control does not go on after a `raise`.
                Stmt::Expr(mut it) if self.exits(&it.value) => {
                    if let Expr::Call(call) = &mut *it.value {
                        let (range, id) = (call.func.range(), "SystemExit".into());
                        *call.func = Expr::Name(ast::ExprName {
                            range,
                            node_index: Default::default(),
                            id,
                            ctx: ast::ExprContext::Load,
                        });
                    }
                    folded.push(Stmt::Raise(ast::StmtRaise {
                        range: it.range,
                        node_index: Default::default(),
                        exc: Some(it.value),
                        cause: None,
                    }));
                }
                Stmt::ClassDef(mut class) => {
                    if let Some(bases) = &mut class.arguments {
                        bases.args = bases
                            .args
                            .iter()
                            .filter(|it| !self.is_type(it))
                            .cloned()
                            .collect();
                    }
                    folded.push(Stmt::ClassDef(class));
                }
                other => folded.push(other),
            }
        }
        folded
    }

    /// Drops leading branches that are not taken, and all that follows one that is.
    fn choice(&self, mut choice: ast::StmtIf) -> Vec<Stmt> {
        let Some(holds) = self.known(&choice.test).map(|it| it.is_true()) else {
            return vec![Stmt::If(choice)];
        };
        // A `yield` or a `global` counts even where it never runs.
        let whole = [Stmt::If(choice.clone())];
        let (mut exits, bound) = (ReturnStatementVisitor::default(), BoundNames::by(&whole));
        exits.visit_body(&whole);
        if exits.is_generator || !bound.global.is_empty() || !bound.nonlocal.is_empty() {
            return whole.into();
        } else if holds {
            return choice.body.into();
        } else if choice.elif_else_clauses.is_empty() {
            return Vec::new();
        }
        let next = choice.elif_else_clauses.remove(0);
        match next.test {
            Some(test) => self.choice(ast::StmtIf {
                test: Box::new(test),
                body: next.body,
                range: next.range.cover_offset(choice.end()),
                ..choice
            }),
            None => next.body.into(),
        }
    }

    /// A `try` that only finds out whether a module, a name or a file is there.
    fn attempt(&self, attempt: ast::StmtTry) -> Vec<Stmt> {
        let is_import = |it: &&Stmt| {
            (it.is_import_stmt() || it.is_import_from_stmt()) && self.raised_by(it).is_none()
        };
        let (imports, rest) = attempt
            .body
            .split_at(attempt.body.iter().take_while(is_import).count());
        let catches = |handler: &&ast::ExceptHandlerExceptHandler| {
            let raised = rest.first().and_then(|it| self.raised_by(it));
            let is_base = |it: &Expr| {
                self.names.qualified(it).is_some_and(|it| {
                    raised.into_iter().flatten().any(|name| *name == it) || it == "Exception"
                })
            };
            let classes = handler
                .type_
                .as_deref()
                .map(|it| several(it).unwrap_or(std::slice::from_ref(it)));
            raised.is_some() && classes.is_none_or(|all| all.iter().any(is_base))
        };
        let handler = handlers(&attempt).find(catches);
        let next = match handler {
            _ if !attempt.finalbody.is_empty() => return vec![Stmt::Try(attempt)],
            _ if rest.is_empty() => &attempt.orelse,
            Some(handler) => &handler.body,
            None => return vec![Stmt::Try(attempt)],
        };
        [imports, next].concat()
    }

    /// The classes of the exception that a statement surely starts by raising.
    fn raised_by(&self, stmt: &Stmt) -> Option<&'static [&'static str]> {
        let is_absent = |module: &str| {
            (!(self.is_installed)(module)).then_some(&["ImportError", "ModuleNotFoundError"][..])
        };
        let value = match stmt {
            Stmt::Import(it) => return is_absent(&it.names.first()?.name),
            Stmt::ImportFrom(it) => return is_absent(it.module.as_ref()?),
            Stmt::Assign(it) => &it.value,
            Stmt::Expr(it) => &it.value,
            _ => return None,
        };
        let is_for_reading = |mode: &Expr| {
            mode.as_string_literal_expr()
                .is_some_and(|it| it.value.to_str().starts_with('r'))
        };
        match (self.opened(value), self.names.qualified(value).as_deref()) {
            (Some([Expr::StringLiteral(path), modes @ ..]), _)
                if !path.value.to_str().starts_with("/dev/")
                    && modes.iter().all(is_for_reading) =>
            {
                Some(&["FileNotFoundError", "IOError", "OSError"])
            }
            (_, Some("raw_input" | "xrange")) => Some(&["NameError"]),
            _ => None,
        }
    }

    fn is_named_tuple(&self, assign: &ast::StmtAssign) -> bool {
        let callee = assign
            .value
            .as_call_expr()
            .filter(|it| it.arguments.keywords.is_empty())
            .and_then(|it| self.names.qualified(&it.func));
        matches!(&assign.targets[..], [Expr::Name(_)])
            && callee.as_deref() == Some("collections.namedtuple")
    }

    fn exits(&self, node: &Expr) -> bool {
        let callee = node
            .as_call_expr()
            .and_then(|it| self.names.qualified(&it.func));
        matches!(callee.as_deref(), Some("exit" | "quit" | "sys.exit"))
    }

    /// `itemgetter(1)` as `lambda item: item[1]`, which takes a field of any tuple.
    fn as_lambda(&self, node: &Expr) -> Option<Expr> {
        let call = node.as_call_expr()?;
        let [index] = &call.arguments.args[..] else {
            return None;
        };
        constant(index).filter(|_| {
            self.names.qualified(&call.func).as_deref() == Some("operator.itemgetter")
        })?;
        let mut lambda = ruff_python_parser::parse_expression("lambda item: item[0]")
            .ok()?
            .into_expr()
            .lambda_expr()?;
        lambda.range = call.range();
        lambda.parameters.as_mut()?.args[0].parameter.name.range = call.func.range();
        let item = lambda.body.as_subscript_expr_mut()?;
        (item.range, *item.slice) = (call.arguments.range, index.clone());
        item.value.as_name_expr_mut()?.range = ruff_text_size::TextRange::empty(index.start());
        Some(Expr::Lambda(lambda))
    }

    /// The arguments of a call of `open`.
    fn opened<'e>(&self, node: &'e Expr) -> Option<&'e [Expr]> {
        let call = node
            .as_call_expr()
            .filter(|it| it.arguments.find_keyword("mode").is_none())?;
        (self.names.qualified(&call.func)? == "open").then_some(&call.arguments.args)
    }
}

impl Transformer for Environment<'_> {
    fn visit_expr(&self, expr: &mut Expr) {
        if let Expr::If(choice) = expr
            && let Some(test) = self.known(&choice.test)
        {
            *expr = *if test.is_true() {
                choice.body.clone()
            } else {
                choice.orelse.clone()
            };
            return self.visit_expr(expr);
        } else if let Some(known @ (Known::Bool(_) | Known::None)) = self.known(expr)
            && any_over_expr(expr, |it| self.fact(it).is_some())
        {
            let (range, node_index) = (expr.range(), Default::default());
            *expr = match known {
                Known::Bool(value) => Expr::BooleanLiteral(ast::ExprBooleanLiteral {
                    range,
                    node_index,
                    value,
                }),
                _ => Expr::NoneLiteral(ast::ExprNoneLiteral { range, node_index }),
            };
        }
        if let Some(lambda) = self.as_lambda(expr) {
            *expr = lambda;
        }
        transformer::walk_expr(self, expr);
    }
}

/// Only of values of one kind, since `1 == True` and `(1,) != [1]`.
fn compare(op: CmpOp, left: &Known, right: &Known) -> Option<bool> {
    let is_alike = |a: &Known, b: &Known| {
        std::mem::discriminant(a) == std::mem::discriminant(b) && !matches!(a, Known::Items(_))
    };
    let is_version = |it: &Known| matches!(it, Known::Items(all) if all.first().is_some_and(|it| matches!(it, Known::Int(_))) && all.iter().all(|it| matches!(it, Known::Int(_))));
    let holds = match (op, left, right) {
        (CmpOp::In | CmpOp::NotIn, Known::Str(part), Known::Str(whole)) => whole.contains(part),
        (CmpOp::In | CmpOp::NotIn, _, Known::Items(all))
            if all.iter().all(|it| is_alike(left, it)) =>
        {
            all.contains(left)
        }
        (CmpOp::Is | CmpOp::IsNot | CmpOp::Eq | CmpOp::NotEq, Known::None, other)
        | (CmpOp::Is | CmpOp::IsNot | CmpOp::Eq | CmpOp::NotEq, other, Known::None) => {
            *other == Known::None
        }
        (CmpOp::Eq | CmpOp::NotEq, ..) if is_alike(left, right) => left == right,
        (CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE, ..)
            if is_alike(left, right) || is_version(left) && is_version(right) =>
        {
            let order = left.partial_cmp(right)?;
            if order.is_eq() {
                matches!(op, CmpOp::LtE | CmpOp::GtE)
            } else {
                order.is_lt() == matches!(op, CmpOp::Lt | CmpOp::LtE)
            }
        }
        _ => return None,
    };
    Some(holds != matches!(op, CmpOp::NotIn | CmpOp::IsNot | CmpOp::NotEq))
}
