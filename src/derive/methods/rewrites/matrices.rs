//! A loop that repeats one linear step modulo a number, as a power of that step's matrix.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Operator, Stmt, StmtFor};
use ruff_text_size::{Ranged, TextRange};

use super::{Rewriter, call_of, name_of};

/// What a step computes from the state, and whether it is linear in that.
struct Step<'a, 'b> {
    rewriter: &'b Rewriter<'a>,
    dependent: BTreeSet<&'a str>,
    moduli: BTreeSet<&'a str>,
}

/// The state is a few integers, or else one list.
pub fn rewrite(rewriter: &mut Rewriter, is_vector: bool) {
    for each in rewriter
        .statements
        .clone()
        .into_iter()
        .filter_map(Stmt::as_for_stmt)
    {
        if rewriter.is_free(each.range())
            && let Some(text) = as_power(rewriter, each, is_vector)
        {
            rewriter.edits.push((each.range(), text));
        }
    }
}

/// The variable at the root of a target, or those of a tuple.
fn assigned(target: &Expr) -> Vec<&str> {
    match target {
        Expr::Subscript(it) => assigned(&it.value),
        Expr::Tuple(it) => it.iter().flat_map(assigned).collect(),
        _ => Vec::from_iter(name_of(target)),
    }
}

fn as_power<'a>(rewriter: &mut Rewriter<'a>, each: &'a StmtFor, is_vector: bool) -> Option<String> {
    let body = TextRange::new(each.body.first()?.start(), each.body.last()?.end());
    let counter = name_of(&each.target).filter(|_| each.orelse.is_empty())?;
    let inner = Vec::from_iter(
        rewriter
            .statements
            .iter()
            .copied()
            .filter(|it| body.contains_range(it.range())),
    );
    let changed = BTreeSet::from_iter(inner.iter().flat_map(|stmt| match stmt {
        Stmt::Assign(it) => it.targets.iter().flat_map(assigned).collect(),
        Stmt::AugAssign(it) => assigned(&it.target),
        _ => Vec::new(),
    }));
    let inputs = rewriter.subject.names().iter().map(|it| it.name.as_str());
    let earlier = BTreeSet::from_iter(
        rewriter
            .names(TextRange::up_to(each.start()), false)
            .chain(inputs),
    );
    let state = Vec::from_iter(changed.iter().copied().filter(|it| earlier.contains(it)));
    let mut step = Step {
        rewriter,
        dependent: changed,
        moduli: BTreeSet::new(),
    };
    let is_linear = inner.iter().all(|stmt| step.allows(stmt));
    let [modulus] = Vec::from_iter(step.moduli)[..] else {
        return None;
    };
    let is_counted = call_of(&each.iter).is_some_and(|call| call.0 == "range")
        && !rewriter.names(body, true).any(|it| it == counter);
    if !is_linear || !is_counted || state.is_empty() || (is_vector && state.len() > 1) {
        return None;
    }
    let line_start = |at: usize| rewriter.text[..at].rfind('\n').map_or(0, |it| it + 1);
    let [outer, indent] =
        [each.start(), body.start()].map(|at| &rewriter.text[line_start(at.into())..at.into()]);
    let names = state.join(", ");
    let (target, value) = match is_vector {
        true => (names.clone(), names),
        false => (format!("[{names}]"), format!("[{names}]")),
    };
    let [function, given] = ["step", "state"].map(|name| rewriter.printer.fresh(name));
    let (repeated, count) = (
        rewriter.printer.library("repeated"),
        rewriter.source(&*each.iter),
    );
    let lines = [
        format!("def {function}({given}: list[int]) -> list[int]:"),
        format!("{indent}{target} = {given}[:]"),
        format!("{indent}{}", rewriter.source(&body)),
        format!("{indent}return {value}"),
        format!("{outer}{target} = {repeated}({function}, {value}, len({count}), {modulus})"),
    ];
    indent.trim().is_empty().then(|| lines.join("\n"))
}

impl<'a> Step<'a, '_> {
    fn is_fixed(&self, expr: &Expr) -> bool {
        let is_pure = |part: &Expr| {
            !part.is_call_expr()
                || call_of(part).is_some_and(|it| {
                    ["range", "len", "zip", "enumerate", "abs", "min", "max"].contains(&it.0)
                })
        };
        !self
            .rewriter
            .names(expr.range(), true)
            .any(|it| self.dependent.contains(it))
            && self.rewriter.within(expr.range()).all(is_pure)
    }

    fn allows(&mut self, stmt: &'a Stmt) -> bool {
        match stmt {
            Stmt::Assign(it) => it
                .targets
                .iter()
                .chain([&*it.value])
                .all(|it| self.is_linear(it)),
            Stmt::AugAssign(it) => self.is_operation_linear(&it.target, it.op, &it.value),
            Stmt::For(it) => self.is_fixed(&it.iter),
            Stmt::If(it) => it
                .elif_else_clauses
                .iter()
                .flat_map(|it| &it.test)
                .chain([&*it.test])
                .all(|it| self.is_fixed(it)),
            _ => false,
        }
    }

    fn is_linear(&mut self, expr: &'a Expr) -> bool {
        let (item, clauses) = match expr {
            Expr::Name(_) => return true,
            Expr::Subscript(it) => return self.is_fixed(&it.slice) && self.is_linear(&it.value),
            Expr::Tuple(it) => return it.iter().all(|it| self.is_linear(it)),
            Expr::List(it) => return it.iter().all(|it| self.is_linear(it)),
            _ if self.is_fixed(expr) => return true,
            Expr::BinOp(it) => return self.is_operation_linear(&it.left, it.op, &it.right),
            Expr::If(it) => {
                return self.is_fixed(&it.test)
                    && self.is_linear(&it.body)
                    && self.is_linear(&it.orelse);
            }
            Expr::ListComp(it) => (&it.elt, &it.generators[..]),
            Expr::Generator(it) => (&it.elt, &it.generators[..]),
            _ => {
                return matches!(call_of(expr), Some(("sum" | "list", [only])) if self.is_linear(only));
            }
        };
        clauses
            .iter()
            .flat_map(|it| it.ifs.iter().chain([&it.iter]))
            .all(|it| self.is_fixed(it))
            && self.is_linear(item)
    }

    fn is_operation_linear(&mut self, left: &'a Expr, operator: Operator, right: &'a Expr) -> bool {
        let is_fixed = |step: &Self, expr: &Expr| {
            step.is_fixed(expr) && !assigned(expr).iter().any(|it| step.dependent.contains(it))
        };
        let is_allowed = match operator {
            Operator::Add | Operator::Sub => true,
            Operator::Mult => is_fixed(self, left) || is_fixed(self, right),
            Operator::Mod => {
                self.moduli.insert(self.rewriter.source(right));
                is_fixed(self, right)
            }
            _ => false,
        };
        is_allowed && self.is_linear(left) && self.is_linear(right)
    }
}
