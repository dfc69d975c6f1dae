//! What the input's format says of the program's variables.

use std::collections::{BTreeMap, BTreeSet};

use crate::input::Name;
use crate::interval::Interval;

use crate::lang::ir::analysis::uses::own_writes;
use crate::lang::ir::analysis::{InputBound, InputBounds, Usage};
use crate::lang::ir::{
    Builtin, Expr, Program, StmtKind, VarId, each_expr, each_expr_mut, each_stmt,
};

use crate::input::Format;
use crate::lang::ir::any_type;
use crate::lang::{Repeat, Type};

/// The names that only some branches read, and that are zero or empty in the others.
fn optional_inputs(program: &Program) -> BTreeSet<VarId> {
    let mut optional = BTreeSet::new();
    let reading = program
        .reading
        .as_ref()
        .map_or(&[][..], |reading| &reading.body);
    each_stmt(reading, &mut |stmt| {
        let is_branching = matches!(stmt.kind, StmtKind::If { .. });
        for branch in stmt.blocks().into_iter().filter(|_| is_branching) {
            each_expr(branch, &mut |expr| {
                optional.extend(own_writes(program, expr))
            });
            each_stmt(branch, &mut |inner| {
                if let StmtKind::Assign { target, .. } = &inner.kind {
                    optional.extend(target.root());
                }
            });
        }
    });
    optional
}

/// What the format promises of each input.
pub fn bounds(program: &Program, promised: &[Name], most_cases: Option<i128>) -> InputBounds {
    let optional = optional_inputs(program);
    let bounds = program.inputs.iter().zip(promised).map(|(var, name)| {
        let mut integers = Interval::between(name.range);
        if optional.contains(var) {
            integers = integers.hull(Interval::point(0));
        }
        if crate::lang::ir::any_type(&name.ty, &|it| *it == crate::lang::Type::Big) {
            integers = Interval::ANY;
        }
        // Its strings are then lists of integers.
        if program.has_wide_text {
            integers = integers.hull(Interval::new(0, 127));
        }
        let bound = InputBound {
            integers,
            // A list has its stated length only once it has been read.
            length: None,
            longest: name.length.map(|it| it.1.into()),
            longest_text: Some(name.range.1.into()),
        };
        (*var, bound)
    });
    InputBounds {
        inputs: bounds.collect(),
        is_imagined: false,
        greatest_token: None,
        most_cases,
    }
}

/// The greatest number that a run of digits in a valid input can be.
pub fn greatest_token(format: &Format) -> Option<i128> {
    let (reader, count) = (format.reader(), format.case_count());
    let mut most = match reader.repeat {
        Repeat::Counted => count.stated.then_some(count.max as i128)?,
        _ => 0,
    };
    // The reader holds the values that end the input. It skips what else the format spells out.
    if reader.code.contains("skip(") {
        return None;
    }
    for digits in reader
        .code
        .split(|c: char| !c.is_ascii_digit())
        .filter(|it| !it.is_empty())
    {
        most = most.max(digits.parse().ok()?);
    }
    for name in format.details() {
        let holds = |ty: Type| any_type(&name.ty, &|it| *it == ty);
        if holds(Type::Float)
            || holds(Type::Big)
            || name.alphabet.iter().any(u8::is_ascii_digit)
            || holds(Type::Str) && name.alphabet.is_empty()
        {
            return None;
        }
        most = most.max(Interval::between(name.range).magnitude());
    }
    Some(most)
}

/// `zip(u, v, w)` needs no `min` of the lengths where the format gives its lists the same one.
pub fn use_known_lengths(program: &mut Program, promised: &[Name]) {
    let mut unknown = Usage::of(program).resized_after_reading(program);
    unknown.extend(optional_inputs(program));
    let inputs = program.inputs.iter().zip(promised);
    let lengths = inputs.filter_map(|(var, name)| Some((*var, name.length_name?)));
    let lengths: BTreeMap<VarId, usize> =
        lengths.filter(|(var, _)| !unknown.contains(var)).collect();
    let reading = program.reading.take();
    for body in program.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            while let Some(args) = expr
                .args_of(Builtin::Min)
                .filter(|_| length_name(expr, &lengths).is_some())
            {
                *expr = args[0].clone();
            }
        });
    }
    program.reading = reading;
}

fn length_name(expr: &Expr, lengths: &BTreeMap<VarId, usize>) -> Option<usize> {
    if let Some(args) = expr.args_of(Builtin::Min) {
        return length_name(&args[0], lengths)
            .filter(|name| Some(*name) == length_name(&args[1], lengths));
    }
    lengths
        .get(&expr.args_of(Builtin::Len)?[0].as_var()?)
        .copied()
}
