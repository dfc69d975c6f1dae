//! A `**kwargs` that is only asked for a few names becomes a keyword-only parameter for each.
//!
//! The parameter for `kwargs.pop("sep", " ")` is `kwargs.sep`, which no variable can be called.

use std::cell::RefCell;

use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_python_parser::parse_expression;
use ruff_text_size::{Ranged, TextRange};

use super::mentions::Mentions;
use crate::lang::syntax::keyword_of;

pub fn name_parameters(def: &mut ast::StmtFunctionDef) {
    let Some(all) = &def.parameters.kwarg else {
        return;
    };
    let mut named = def.clone();
    named.parameters.kwarg = None;
    let lookups = Lookups {
        all: &all.name,
        parameters: RefCell::new(named.parameters),
    };
    lookups.visit_body(&mut named.body);
    named.parameters = lookups.parameters.into_inner();
    let left = Mentions::of(&named.body);
    if !left.read.contains(all.name.as_str()) && !left.bindings.contains_key(all.name.as_str()) {
        *def = named;
    }
}

struct Lookups<'a> {
    all: &'a str,
    parameters: RefCell<Box<ast::Parameters>>,
}

impl Lookups<'_> {
    fn replacement(&self, call: &ast::ExprCall) -> Option<Expr> {
        let method = call.func.as_attribute_expr()?;
        let [Expr::StringLiteral(key), fallback] = &call.arguments.args[..] else {
            return None;
        };
        let mut parameters = self.parameters.borrow_mut();
        let is_lookup = method.value.as_name_expr()?.id == self.all
            && ["get", "pop"].contains(&method.attr.as_str())
            && call.arguments.keywords.is_empty();
        let is_new = parameters
            .iter()
            .all(|it| key.value != *keyword_of(it.name()));
        if !is_lookup || !is_new || !is_inert(fallback) {
            return None;
        }
        let id = format!("{}.{}", self.all, key.value);
        // Nodes are told apart by their places, so each takes that of a part of the call.
        let variable = |range| {
            Expr::Name(ast::ExprName {
                range,
                id: id.as_str().into(),
                ctx: ast::ExprContext::Load,
                node_index: Default::default(),
            })
        };
        let none = |range| {
            Expr::NoneLiteral(ast::ExprNoneLiteral {
                range,
                node_index: Default::default(),
            })
        };
        let (default, value) = if fallback.is_literal_expr() {
            (fallback.clone(), variable(call.range()))
        } else {
            let mut choice = parse_expression("_ if _ is None else _")
                .ok()?
                .into_expr()
                .if_expr()?;
            let test = choice.test.as_compare_expr_mut()?;
            (test.range, *test.left) = (method.range, variable(method.value.range()));
            test.comparators[0] = none(method.attr.range);
            (choice.range, *choice.body, *choice.orelse) =
                (call.range(), fallback.clone(), variable(key.range));
            (none(TextRange::empty(key.end())), Expr::If(choice))
        };
        let range = call.arguments.range;
        parameters.kwonlyargs.push(ast::ParameterWithDefault {
            range,
            node_index: Default::default(),
            parameter: ast::Parameter {
                range,
                node_index: Default::default(),
                name: ast::Identifier::new(id.as_str(), range),
                annotation: None,
            },
            default: Some(Box::new(default)),
        });
        Some(value)
    }
}

/// Leaves alone what may run twice, since a second `pop` finds nothing.
impl Transformer for Lookups<'_> {
    fn visit_stmt(&self, stmt: &mut Stmt) {
        if !matches!(
            stmt,
            Stmt::For(_) | Stmt::While(_) | Stmt::FunctionDef(_) | Stmt::ClassDef(_)
        ) {
            transformer::walk_stmt(self, stmt);
        }
    }

    fn visit_expr(&self, expr: &mut Expr) {
        match expr {
            Expr::Call(call) if let Some(value) = self.replacement(call) => *expr = value,
            Expr::Lambda(_)
            | Expr::Generator(_)
            | Expr::ListComp(_)
            | Expr::SetComp(_)
            | Expr::DictComp(_) => {}
            _ => transformer::walk_expr(self, expr),
        }
    }
}

/// Whether it does not matter that this is skipped when the argument is given.
fn is_inert(node: &Expr) -> bool {
    match node {
        Expr::Attribute(member) => is_inert(&member.value),
        Expr::UnaryOp(signed) => signed.operand.is_literal_expr(),
        _ => node.is_literal_expr() || node.is_name_expr(),
    }
}

/// Whether `None` stands for an argument that was not given, and so cannot be passed.
pub fn none_means_absent(parameter: ast::AnyParameterRef) -> bool {
    parameter
        .default()
        .is_some_and(|it| it.is_none_literal_expr() && it.range().is_empty())
}
