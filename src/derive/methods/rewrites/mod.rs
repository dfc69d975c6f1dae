//! The reference with its slow loops replaced, where their text shows what they compute.

mod aggregates;
mod matrices;

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Candidate, CandidateBody, Method};
use crate::derive::lab::Lab;
use crate::derive::subject::Subject;
use crate::derive::term::{Printer, SolutionText};

pub struct Rewrites;

/// The reference's `code`, and the changes to it so far.
struct Rewriter<'a> {
    subject: &'a Subject,
    text: &'a str,
    /// Every statement and expression, outer ones first.
    statements: Vec<&'a Stmt>,
    expressions: Vec<&'a Expr>,
    printer: Printer<'a>,
    /// What runs before the reference's own first line.
    preamble: Vec<String>,
    edits: Vec<(TextRange, String)>,
}

impl Method for Rewrites {
    fn name(&self) -> &'static str {
        "slow loops to rewrite"
    }

    fn gives_formulas(&self) -> bool {
        false
    }

    fn candidates(&self, lab: &mut Lab) -> Vec<Candidate> {
        let text = lab.subject.unit.code.text();
        let Some(parsed) = ruff_python_parser::parse_module(text)
            .ok()
            .filter(|_| lab.effort == 1)
        else {
            return Vec::new();
        };
        let candidate = |is_vector: bool| {
            let mut rewriter = Rewriter::new(lab.subject, text, parsed.suite());
            matrices::rewrite(&mut rewriter, is_vector);
            aggregates::rewrite(&mut rewriter);
            rewriter.finish()
        };
        let mut codes = Vec::from_iter([false, true].into_iter().filter_map(candidate));
        codes.dedup();
        let candidate = |code| Candidate {
            body: CandidateBody::Rewritten(code),
            description: "the reference, with its slow loops rewritten".to_owned(),
            horizon: 0,
            proof: None,
        };
        codes.into_iter().map(candidate).collect()
    }
}

impl<'a> Visitor<'a> for Rewriter<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.statements.push(stmt);
        visitor::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.expressions.push(expr);
        visitor::walk_expr(self, expr);
    }
}

/// The name and the arguments of a plain call, such as `sum(…)`.
fn call_of(expr: &Expr) -> Option<(&str, &[Expr])> {
    let call = expr
        .as_call_expr()
        .filter(|call| call.arguments.keywords.is_empty())?;
    Some((name_of(&call.func)?, &call.arguments.args))
}

fn name_of(expr: &Expr) -> Option<&str> {
    Some(expr.as_name_expr()?.id.as_str())
}

impl<'a> Rewriter<'a> {
    fn new(subject: &'a Subject, text: &'a str, body: &'a [Stmt]) -> Self {
        let setup = subject.unit.setup.as_ref().map_or("", |setup| setup.text());
        let words = [text, setup]
            .into_iter()
            .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let inputs = subject.names().iter().map(|name| name.name.as_str());
        let taken = BTreeSet::from_iter(
            words
                .chain(inputs)
                .map(str::to_owned)
                .chain(subject.words_of_rules()),
        );
        let mut rewriter = Self {
            subject,
            text,
            statements: Vec::new(),
            expressions: Vec::new(),
            printer: Printer::new(&0.into(), &[], &[], &taken),
            preamble: Vec::new(),
            edits: Vec::new(),
        };
        rewriter.visit_body(body);
        rewriter
    }

    fn source(&self, node: &impl Ranged) -> &'a str {
        &self.text[node.range()]
    }

    fn within(&self, range: TextRange) -> impl Iterator<Item = &'a Expr> {
        self.expressions
            .iter()
            .copied()
            .filter(move |it| range.contains_range(it.range()))
    }

    /// The names within a range that are read, or else those that are assigned.
    fn names(&self, range: TextRange, are_read: bool) -> impl Iterator<Item = &'a str> {
        let names = self.within(range).filter_map(Expr::as_name_expr);
        names
            .filter(move |it| (it.ctx == ExprContext::Load) == are_read)
            .map(|it| it.id.as_str())
    }

    fn is_free(&self, range: TextRange) -> bool {
        self.edits
            .iter()
            .all(|edit| edit.0.intersect(range).is_none_or(|it| it.is_empty()))
    }

    fn finish(mut self) -> Option<SolutionText> {
        let mut code = self.text.trim_end().to_owned();
        self.edits
            .sort_by_key(|edit| std::cmp::Reverse(edit.0.start()));
        for (range, text) in &self.edits {
            code.replace_range(std::ops::Range::<usize>::from(*range), text);
        }
        self.preamble.push(code);
        let mut solution = self.printer.finish(self.preamble);
        if let Some(setup) = self
            .subject
            .unit
            .setup
            .as_ref()
            .filter(|it| !it.text().trim().is_empty())
        {
            solution.setup += &format!("\n{}\n", setup.text().trim_end());
        }
        (!self.edits.is_empty()).then_some(solution)
    }
}
