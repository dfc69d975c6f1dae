//! Sums, counts and extremes over a stretch of an input, as look-ups in tables that are made once.

use ruff_python_ast::{Expr, ExprContext, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Rewriter, call_of, name_of};
use crate::lang::Type;

const PURE_FUNCTIONS: [&str; 5] = ["abs", "int", "max", "min", "ord"];

/// `function` over `items[start:stop]`, where `items` is a list that is as long as `input`.
struct Aggregate<'a> {
    function: &'a str,
    items: String,
    input: &'a str,
    start: Option<&'a str>,
    stop: Option<&'a str>,
    /// A range that leaves the list is an error or counts from the end, where a slice is cut.
    is_range: bool,
}

pub fn rewrite(rewriter: &mut Rewriter) {
    for stmt in rewriter.statements.clone() {
        if let Some((total, aggregate)) =
            of_loop(rewriter, stmt).filter(|_| rewriter.is_free(stmt.range()))
        {
            let text = format!("{total} += {}", looked_up(rewriter, &aggregate));
            rewriter.edits.push((stmt.range(), text));
        }
    }
    for expr in rewriter.expressions.clone() {
        if let Some(aggregate) = of_call(rewriter, expr).filter(|_| rewriter.is_free(expr.range()))
        {
            let text = looked_up(rewriter, &aggregate);
            rewriter.edits.push((expr.range(), text));
        }
    }
}

/// Whether a name is an input that nothing assigns, and that is only ever indexed, measured or walked.
fn is_fixed(rewriter: &Rewriter, name: &str) -> bool {
    let Some(input) = rewriter.subject.names().iter().find(|it| it.name == name) else {
        return false;
    };
    let is_it = |expr: &Expr| name_of(expr) == Some(name);
    let harmless = |expr: &&Expr| match (expr, call_of(expr)) {
        (Expr::Subscript(it), _) => usize::from(is_it(&it.value) && it.ctx == ExprContext::Load),
        (
            _,
            Some(("len" | "sum" | "min" | "max" | "zip" | "enumerate" | "sorted" | "set", given)),
        ) => given.iter().filter(|it| is_it(it)).count(),
        _ => 0,
    };
    let walks = rewriter
        .statements
        .iter()
        .filter_map(|it| it.as_for_stmt())
        .filter(|it| is_it(&it.iter));
    let uses = rewriter.expressions.iter().filter(|it| is_it(it));
    let is_assigned = uses
        .clone()
        .filter_map(|it| it.as_name_expr())
        .any(|it| it.ctx != ExprContext::Load);
    // A parameter of the same name would hide it.
    let is_hidden = rewriter
        .statements
        .iter()
        .filter_map(|it| it.as_function_def_stmt())
        .any(|it| it.parameters.includes(name))
        || rewriter
            .expressions
            .iter()
            .filter_map(|it| it.as_lambda_expr()?.parameters.as_ref())
            .any(|it| it.includes(name));
    let cannot_change = matches!(input.ty, Type::Int | Type::Str)
        || (input.ty == Type::list(Type::Int)
            && uses.count()
                == rewriter.expressions.iter().map(harmless).sum::<usize>() + walks.count());
    !is_assigned && !is_hidden && cannot_change
}

fn of_call<'a>(rewriter: &Rewriter<'a>, expr: &'a Expr) -> Option<Aggregate<'a>> {
    if let Some(call) = expr.as_call_expr()
        && let Some(method) = call
            .func
            .as_attribute_expr()
            .filter(|it| &it.attr == "count")
        && let [wanted] = &call.arguments.args[..]
    {
        let is_item = wanted.is_number_literal_expr()
            || wanted
                .as_string_literal_expr()
                .is_some_and(|it| it.value.len() == 1);
        let sliced = of_slice(rewriter, "sum", &method.value).filter(|_| is_item)?;
        let items = format!(
            "[int(item == {}) for item in {}]",
            rewriter.source(wanted),
            sliced.input
        );
        return Some(Aggregate { items, ..sliced });
    }
    let (function @ ("sum" | "min" | "max"), [argument]) = call_of(expr)? else {
        return None;
    };
    match argument
        .as_generator_expr()
        .map(|it| (&it.elt, &it.generators[..]))
    {
        Some((item, [clause])) => {
            let tests = Vec::from_iter(&clause.ifs);
            of_range(
                rewriter,
                function,
                [&clause.target, &clause.iter, item],
                &tests,
            )
        }
        _ => of_slice(rewriter, function, argument),
    }
}

fn of_slice<'a>(
    rewriter: &Rewriter<'a>,
    function: &'a str,
    expr: &'a Expr,
) -> Option<Aggregate<'a>> {
    let subscript = expr.as_subscript_expr()?;
    let slice = subscript
        .slice
        .as_slice_expr()
        .filter(|it| it.step.is_none())?;
    let input = name_of(&subscript.value).filter(|name| is_fixed(rewriter, name))?;
    let [start, stop] =
        [&slice.lower, &slice.upper].map(|end| Some(rewriter.source(end.as_deref()?)));
    Some(Aggregate {
        function,
        items: input.to_owned(),
        input,
        start,
        stop,
        is_range: false,
    })
}

/// `item for index in range(…) if tests`, where the item and the tests read only inputs at the index.
fn of_range<'a>(
    rewriter: &Rewriter<'a>,
    function: &'a str,
    [index, range, item]: [&'a Expr; 3],
    tests: &[&'a Expr],
) -> Option<Aggregate<'a>> {
    let (index, ("range", ends @ ([_] | [_, _]))) = (name_of(index)?, call_of(range)?) else {
        return None;
    };
    let parts = || {
        tests
            .iter()
            .chain([&item])
            .flat_map(|it| rewriter.within(it.range()))
    };
    let is_known =
        |name: &str| name == index || PURE_FUNCTIONS.contains(&name) || is_fixed(rewriter, name);
    let mut subscripts = parts().filter_map(Expr::as_subscript_expr);
    let input = name_of(
        &subscripts
            .find(|it| name_of(&it.slice) == Some(index))?
            .value,
    )?;
    if !parts().filter_map(name_of).all(is_known) || (function != "sum" && !tests.is_empty()) {
        return None;
    }
    let tests =
        Vec::from_iter(tests.iter().map(|it| format!("({})", rewriter.source(it)))).join(" and ");
    let only = if tests.is_empty() {
        tests
    } else {
        format!(" if {tests} else 0")
    };
    let item = rewriter.source(item);
    Some(Aggregate {
        function,
        items: format!(
            "[{}{only} for {index} in range(len({input}))]",
            if only.is_empty() {
                item.to_owned()
            } else {
                format!("({item})")
            }
        ),
        input,
        start: ends
            .first()
            .filter(|_| ends.len() == 2)
            .map(|it| rewriter.source(it)),
        stop: ends.last().map(|it| rewriter.source(it)),
        is_range: true,
    })
}

/// `for index in range(…): total += item`, perhaps under an `if`.
fn of_loop<'a>(rewriter: &Rewriter<'a>, stmt: &'a Stmt) -> Option<(&'a str, Aggregate<'a>)> {
    let each = stmt.as_for_stmt().filter(|it| it.orelse.is_empty())?;
    let (tests, body) = match &each.body[..] {
        [Stmt::If(it)] if it.elif_else_clauses.is_empty() => (vec![&*it.test], &it.body[..]),
        body => (Vec::new(), body),
    };
    let [Stmt::AugAssign(update)] = body else {
        return None;
    };
    // The index must not be wanted after its loop.
    let binds = |it: &&Stmt| {
        it.as_for_stmt()
            .is_some_and(|it| name_of(&it.target) == name_of(&each.target))
    };
    let loops = Vec::from_iter(
        rewriter
            .statements
            .iter()
            .copied()
            .filter(binds)
            .map(Ranged::range),
    );
    let is_outside = |range: TextRange| {
        range.start() >= stmt.end()
            && !loops
                .iter()
                .any(|it| it.start() >= stmt.end() && it.contains_range(range))
    };
    let is_wanted = rewriter
        .expressions
        .iter()
        .any(|it| name_of(it) == name_of(&each.target) && is_outside(it.range()));
    let total = name_of(&update.target).filter(|_| update.op == Operator::Add && !is_wanted)?;
    Some((
        total,
        of_range(
            rewriter,
            "sum",
            [&each.target, &each.iter, &update.value],
            &tests,
        )?,
    ))
}

fn looked_up(rewriter: &mut Rewriter, aggregate: &Aggregate) -> String {
    let Aggregate {
        function,
        items,
        input,
        ..
    } = aggregate;
    let sign = if *function == "min" { -1 } else { 1 };
    let (build, name, look_up) = match (*function, aggregate.start, aggregate.stop) {
        ("sum", ..) => ("prefix_sums", "sums", "sum_between"),
        (_, None, _) => ("running_extremes", "so_far", "extreme_before"),
        (_, _, None) => ("later_extremes", "from_here", "extreme_after"),
        _ => ("sparse_table", "extremes", "extreme_between"),
    };
    let signed = if *function == "sum" {
        String::new()
    } else {
        format!(", {sign}")
    };
    let value = format!(" = {}({items}{signed})", rewriter.printer.library(build));
    let table = match rewriter
        .preamble
        .iter()
        .find_map(|line| line.strip_suffix(&value))
    {
        Some(table) => table.to_owned(),
        None => {
            let table = rewriter.printer.fresh(name);
            rewriter.preamble.push(format!("{table}{value}"));
            table
        }
    };
    let length = format!("len({input})");
    let ends = rewriter.printer.library(if aggregate.is_range {
        "range_ends"
    } else {
        "slice_ends"
    });
    let ends = format!(
        "{ends}({length}, {}, {})",
        aggregate.start.unwrap_or("0"),
        aggregate.stop.unwrap_or(&length)
    );
    let negation = if sign < 0 { "-" } else { "" };
    let text = format!(
        "{negation}{}({table}, {ends})",
        rewriter.printer.library(look_up)
    );
    if sign < 0 { format!("({text})") } else { text }
}
