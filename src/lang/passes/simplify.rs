//! Brings back the forms that a person would write: `+=`, unpacking, entries and tidy blank lines.

use super::edit::{each_block_mut, field_path, place_in_pattern};
use crate::lang::Type;
use crate::lang::draft::{Draft, is_seam};
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::{Block, Builtin, Expr, ExprKind, Pattern, Piece, Stmt, StmtKind, VarId};

pub fn simplify(draft: &mut Draft) {
    let counts = Counts::of_program(&draft.program);
    draft.edit_bodies(|draft, _, block| {
        each_block_mut(block, &mut |block| {
            block.retain(|stmt| !is_redundant(stmt));
            for stmt in block.iter_mut() {
                if let Some(shorter) = as_update(draft, stmt) {
                    stmt.kind = shorter;
                }
            }
            merge_entries(draft, block);
            merge_fields(draft, &counts, block);
            tidy_blanks(block);
        });
    });
}

/// `x = x`, which two names that became one leave behind.
fn is_redundant(stmt: &Stmt) -> bool {
    let StmtKind::Assign { target, value } = &stmt.kind else {
        return false;
    };
    target
        .as_var()
        .is_some_and(|var| [ExprKind::Var(var), ExprKind::Move(var)].contains(&value.kind))
}

fn as_update(draft: &Draft, stmt: &Stmt) -> Option<StmtKind> {
    let StmtKind::Assign { target, value } = &stmt.kind else {
        return None;
    };
    let touches_target = |expr: &Expr| {
        target
            .root()
            .is_none_or(|root| draft.context.of_expr(expr).touches(root))
    };
    match &value.kind {
        _ if !draft.context.of_expr(target).is_pure() => None,
        ExprKind::Binary(op, old, operand) if old.ty == value.ty => {
            let target = match &old.kind {
                _ if **old == *target => target.clone(),
                // `d[k] = d.get(k, 0) + 1`
                ExprKind::Builtin(Builtin::Get, args)
                    if target.children() == [&args[0], &args[1]]
                        && !touches_target(operand)
                        && !touches_target(&args[1])
                        && !touches_target(&args[2]) =>
                {
                    let [dict, key, default] = [0, 1, 2].map(|at| Box::new(args[at].clone()));
                    Expr {
                        kind: ExprKind::Entry { dict, key, default },
                        ..target.clone()
                    }
                }
                _ => return None,
            };
            Some(StmtKind::Update {
                target,
                op: *op,
                value: (**operand).clone(),
            })
        }
        ExprKind::Format(pieces) => {
            let [Piece::Value(old), rest @ ..] = &pieces[..] else {
                return None;
            };
            let is_append = old == target
                && !rest.is_empty()
                && !rest.iter().filter_map(Piece::expr).any(touches_target);
            is_append.then(|| StmtKind::Eval(appended(target, rest)))
        }
        _ => None,
    }
}

fn appended(text: &Expr, pieces: &[Piece]) -> Expr {
    let at = text.at;
    let (kind, ty) = match pieces {
        [Piece::Value(one)] if matches!(one.ty, Type::Char | Type::Str) => {
            (one.kind.clone(), one.ty.clone())
        }
        [Piece::Text(one)] if one.len() == 1 => (ExprKind::Char(one.as_bytes()[0]), Type::Char),
        [Piece::Text(one)] => (ExprKind::Str(one.clone()), Type::Str),
        _ => (ExprKind::Format(pieces.to_vec()), Type::Str),
    };
    let op = if ty == Type::Char {
        Builtin::Push
    } else {
        Builtin::Extend
    };
    Expr::new(
        ExprKind::Builtin(op, vec![text.clone(), Expr::new(kind, ty, at)]),
        Type::Unit,
        at,
    )
}

/// Joins "make sure that `d[k]` is there" with the statement after it, if that only writes `d[k]`.
fn merge_entries(draft: &Draft, block: &mut Block) {
    for at in (1..block.len()).rev() {
        let StmtKind::Eval(
            entry @ Expr {
                kind: ExprKind::Entry { dict, key, .. },
                ..
            },
        ) = &block[at - 1].kind
        else {
            continue;
        };
        let (entry, dict, key) = (entry.clone(), (**dict).clone(), (**key).clone());
        let Some(root) = dict.root() else { continue };
        let is_alone = Counts::of(&block[at..=at]).mentions(root) == 1;
        let mut merged = block[at].clone();
        let (place, others): (_, Vec<&Expr>) = match &mut merged.kind {
            StmtKind::Update { target, value, .. } => (target, vec![value]),
            StmtKind::Assign { target, value } if target.container().is_some() => {
                (target.children_mut().swap_remove(0), vec![value])
            }
            StmtKind::Eval(Expr {
                kind: ExprKind::Builtin(op, args),
                ..
            }) if op.mutates() => {
                let (first, rest) = args.split_at_mut(1);
                (&mut first[0], rest.iter().collect())
            }
            StmtKind::Eval(
                place @ Expr {
                    kind: ExprKind::Entry { .. },
                    ..
                },
            ) => (place, Vec::new()),
            _ => continue,
        };
        let is_apart = others.iter().all(|other| {
            let effects = draft.context.of_expr(other);
            effects.is_pure() && !effects.touches(root)
        });
        if is_alone && is_apart && replace_item(place, (&dict, &key), entry) {
            block[at] = merged;
            block.remove(at - 1);
        }
    }
}

fn replace_item(place: &mut Expr, (dict, key): (&Expr, &Expr), entry: Expr) -> bool {
    if matches!(&place.kind, ExprKind::Index(of, at) if **of == *dict && **at == *key) {
        *place = entry;
        return true;
    }
    place.container().is_some()
        && replace_item(place.children_mut().swap_remove(0), (dict, key), entry)
}

/// Turns `parts = f(); a = parts.0; b = parts.1` into `(a, b) = f()`.
fn merge_fields(draft: &Draft, counts: &Counts, block: &mut Block) {
    let mut at = 0;
    while at < block.len() {
        let Some((tuple, pattern, count)) = unpacked(draft, &block[at..]) else {
            at += 1;
            continue;
        };
        let (mut start, mut value) = (at, tuple.clone());
        if let Some(StmtKind::Let(var, Some(whole))) = block[..at].last().map(|stmt| &stmt.kind)
            && tuple.as_var() == Some(*var)
            && draft.is_temporary(*var)
            && counts.mentions(*var) == count + 1
            && (whole.ty.is_plain() || draft[*var].borrowed)
        {
            (start, value) = (at - 1, whole.clone());
        }
        let merged = Stmt::new(StmtKind::Unpack(pattern, value), block[at].at);
        block.splice(start..at + count, [merged]);
        at = start + 1;
    }
}

/// The variable whose plain fields the first few statements declare, their pattern and their number.
fn unpacked<'b>(draft: &Draft, statements: &'b [Stmt]) -> Option<(&'b Expr, Pattern, usize)> {
    let as_field = |stmt: &'b Stmt| -> Option<(VarId, &'b Expr, Vec<usize>)> {
        let StmtKind::Let(var, Some(value)) = &stmt.kind else {
            return None;
        };
        let (tuple, path) = field_path(value);
        (value.ty.is_plain()
            && !draft[*var].captured
            && !path.is_empty()
            && tuple.as_var().is_some())
        .then_some((*var, tuple, path))
    };
    let tuple = as_field(statements.first()?)?.1;
    let mut pattern = Pattern::Ignore;
    let fields = statements.iter().map_while(as_field);
    let count = fields
        .take_while(|(var, of, path)| {
            *of == tuple && place_in_pattern(&mut pattern, &tuple.ty, path, *var)
        })
        .count();
    (count > 1).then_some((tuple, pattern, count))
}

fn tidy_blanks(block: &mut Block) {
    let is_blank = |stmt: &Stmt| stmt.kind == StmtKind::Blank && !is_seam(stmt);
    let mut is_at_start = true;
    block.retain(|stmt| {
        let keep = !(is_blank(stmt) && is_at_start);
        is_at_start = stmt.kind == StmtKind::Blank;
        keep
    });
    block.pop_if(|last| is_blank(last));
}
