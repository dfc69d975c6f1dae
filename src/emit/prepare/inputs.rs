//! What the input's format says of the program's variables.

use std::collections::{BTreeMap, BTreeSet};

use super::usage::resized_after_reading;
use super::{Usage, own_writes};
use crate::emit::idioms::args_of;
use crate::input::Format;
use crate::lang::ir::{
    Builtin, Expr, Program, StmtKind, VarId, each_expr, each_expr_mut, each_stmt,
};

/// The names that only some branches read, and that are zero or empty in the others.
pub fn optional_inputs(program: &Program) -> BTreeSet<VarId> {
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

/// `zip(u, v, w)` needs no `min` of the lengths where the format gives its lists the same one.
pub fn use_known_lengths(program: &mut Program, format: &Format) {
    let usage = Usage::refresh(program);
    let mut unknown = resized_after_reading(program, &usage);
    unknown.extend(optional_inputs(program));
    let inputs = program.inputs.iter().zip(format.details());
    let lengths = inputs.filter_map(|(var, name)| Some((*var, name.length_name?)));
    let lengths: BTreeMap<VarId, usize> =
        lengths.filter(|(var, _)| !unknown.contains(var)).collect();
    let reading = program.reading.take();
    for body in program.bodies_mut() {
        each_expr_mut(body, &mut |expr| {
            while let Some(args) =
                args_of(expr, Builtin::Min).filter(|_| length_name(expr, &lengths).is_some())
            {
                *expr = args[0].clone();
            }
        });
    }
    program.reading = reading;
}

fn length_name(expr: &Expr, lengths: &BTreeMap<VarId, usize>) -> Option<usize> {
    if let Some(args) = args_of(expr, Builtin::Min) {
        return length_name(&args[0], lengths)
            .filter(|name| Some(*name) == length_name(&args[1], lengths));
    }
    lengths
        .get(&args_of(expr, Builtin::Len)?[0].as_var()?)
        .copied()
}
