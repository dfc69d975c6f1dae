//! Declares each variable in the innermost block that will do, at its first assignment if possible.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::rename;
use super::liveness::{live_at_exit, liveness, owns};
use crate::diagnostic::Result;
use crate::lang::draft::{Body, Draft};
use crate::lang::ir::analysis::Liveness;
use crate::lang::ir::{Block, Location, Scope, Stmt, StmtKind, VarId, each_stmt};

/// The way to a statement: its index, then for each level the block's index and the statement's.
type Path = Vec<usize>;

/// The first and last statements that touch a variable; the first in the block that holds them all.
struct UseSpan {
    first: Path,
    last: Path,
}

pub fn declare(draft: &mut Draft) -> Result<()> {
    check_setup(draft)?;
    let captured: BTreeSet<_> = draft
        .context
        .summaries
        .iter()
        .flat_map(|it| it.outer.touched())
        .collect();
    captured
        .iter()
        .for_each(|&var| draft.variable_mut(var).captured = true);
    // `setup` must see the case as it was, so it goes first.
    for body in draft.bodies() {
        let mut placement = Placement::new(draft, body);
        placement.plan(draft.block(body), &mut Path::new());
        let Placement {
            declarations,
            merged,
            unbound,
            unmentioned,
            ..
        } = placement;
        let mut block = std::mem::take(draft.block_mut(body));
        insert(draft, &mut block, &mut Path::new(), &declarations);
        rename(&mut block, &|var| merged.get(&var).copied().unwrap_or(var));
        let at = block
            .first()
            .map_or_else(Location::default, |stmt| Location { file: 0, ..stmt.at });
        block.splice(
            ..0,
            unmentioned
                .iter()
                .map(|&var| Stmt::new(StmtKind::Let(var, None), at)),
        );
        unbound
            .iter()
            .chain(&unmentioned)
            .for_each(|&var| draft.variable_mut(var).may_be_unbound = true);
        *draft.block_mut(body) = block;
    }
    Ok(())
}

fn check_setup(draft: &Draft) -> Result<()> {
    let mut early = None;
    each_stmt(&draft.program.setup, &mut |stmt| {
        let var = draft
            .context
            .of_head(stmt)
            .touched()
            .find(|&var| draft[var].scope == Scope::Case);
        early = early.or(var.map(|var| (var, stmt.at)));
    });
    let Some((var, at)) = early else {
        return Ok(());
    };
    let what = if draft.is_memo(var) {
        "rules that read the input".to_owned()
    } else {
        draft.describe(var)
    };
    Err(draft
        .error(at, format!("this needs {what} before any case is read"))
        .hint("move it from `setup` to `code`"))
}

struct Placement<'a> {
    draft: &'a Draft,
    liveness: Liveness,
    extents: BTreeMap<VarId, UseSpan>,
    /// The variables to declare before or in each statement.
    declarations: BTreeMap<Path, Vec<VarId>>,
    unbound: Vec<VarId>,
    /// Those that only a later part assigns.
    unmentioned: Vec<VarId>,
    /// The variables in scope that a later one of the same name may take over.
    visible: Vec<VarId>,
    merged: BTreeMap<VarId, VarId>,
}

impl<'a> Placement<'a> {
    fn new(draft: &'a Draft, body: Body) -> Self {
        let program = &draft.program;
        let mut given = match body {
            Body::Function(function) => program[function].params.clone(),
            Body::Case if program.reading.is_none() => program.inputs.clone(),
            _ => Vec::new(),
        };
        let mut placement = Self {
            draft,
            liveness: liveness(draft, body),
            extents: BTreeMap::new(),
            declarations: BTreeMap::new(),
            unbound: Vec::new(),
            unmentioned: Vec::new(),
            visible: given.clone(),
            merged: BTreeMap::new(),
        };
        let block = draft.block(body);
        placement.measure(block, &mut Path::new());
        given.push(program.case_number);
        each_stmt(block, &mut |stmt| given.extend(stmt.declared()));
        let live_at_exit = live_at_exit(draft, body);
        let is_undeclared = |var: &VarId| owns(draft, body, *var) && !given.contains(var);
        placement.unmentioned = live_at_exit
            .iter()
            .copied()
            .filter(|var| is_undeclared(var) && !placement.extents.contains_key(var))
            .collect();
        for (&var, extent) in placement
            .extents
            .iter()
            .filter(|(var, _)| is_undeclared(var))
        {
            let is_unbound = |path: &[usize]| {
                placement
                    .liveness
                    .before(stmt_at(block, path))
                    .contains(&var)
            };
            let mut path = &extent.first[..];
            if is_unbound(path)
                || draft[var].captured
                || live_at_exit.contains(&var)
                || program.inputs.contains(&var)
            {
                path = &path[..1];
            }
            placement.unbound.extend(is_unbound(path).then_some(var));
            placement
                .declarations
                .entry(path.to_vec())
                .or_default()
                .push(var);
        }
        placement
    }

    fn measure(&mut self, block: &[Stmt], path: &mut Path) {
        for (index, stmt) in block.iter().enumerate() {
            path.push(index);
            for var in self.draft.context.of_head(stmt).touched() {
                let extent = self.extents.entry(var).or_insert_with(|| UseSpan {
                    first: path.clone(),
                    last: Path::new(),
                });
                let common = extent
                    .first
                    .iter()
                    .zip(&*path)
                    .take_while(|(a, b)| a == b)
                    .count();
                extent.first.truncate(common | 1);
                extent.last.clone_from(path);
            }
            for (index, inner) in stmt.blocks().into_iter().enumerate() {
                path.push(index);
                self.measure(inner, path);
                path.pop();
            }
            path.pop();
        }
    }

    /// Lets a variable be an earlier one of its name that is no longer needed, as the user wrote it.
    fn plan(&mut self, block: &[Stmt], path: &mut Path) {
        let outer = self.visible.len();
        for (index, stmt) in block.iter().enumerate() {
            path.push(index);
            let mut declared = self.declarations.remove(path).unwrap_or_default();
            declared.retain(|&var| {
                let earlier = self
                    .visible
                    .iter()
                    .rev()
                    .copied()
                    .find(|&old| self.can_take_over(var, old, stmt, path));
                self.merged.extend(earlier.map(|old| (var, old)));
                earlier.is_none()
            });
            self.visible.extend(&declared);
            self.declarations.insert(path.clone(), declared);
            for (index, inner) in stmt.blocks().into_iter().enumerate() {
                path.push(index);
                self.plan(inner, path);
                path.pop();
            }
            path.pop();
        }
        self.visible.truncate(outer);
    }

    fn can_take_over(&self, new: VarId, old: VarId, stmt: &Stmt, path: &Path) -> bool {
        let is_free = |var: VarId| {
            let variable = &self.draft[var];
            !(variable.borrowed
                || variable.captured
                || self.draft.is_temporary(var)
                || self.unbound.contains(&var))
        };
        let repeats_head = !stmt.blocks().is_empty() && !matches!(stmt.kind, StmtKind::If { .. });
        let is_over = |var: &VarId| {
            let ends = self
                .extents
                .get(var)
                .is_none_or(|it| it.last < *path || (it.last == *path && !repeats_head));
            ends && !self.liveness.after(stmt).contains(var)
        };
        let sharers = || {
            self.merged
                .iter()
                .filter(|(_, into)| **into == old)
                .map(|(var, _)| var)
        };
        (self.draft[new].name == self.draft[old].name && self.draft[new].ty == self.draft[old].ty)
            && is_free(new)
            && is_free(old)
            && !self.draft.program.inputs.contains(&new)
            && !self.is_live_at_exit(new)
            && sharers().chain([&old]).all(is_over)
    }

    fn is_live_at_exit(&self, var: VarId) -> bool {
        self.draft[var].scope == Scope::Setup
            && live_at_exit(self.draft, Body::Setup).contains(&var)
    }
}

fn stmt_at<'b>(block: &'b [Stmt], path: &[usize]) -> &'b Stmt {
    path[1..].chunks(2).fold(&block[path[0]], |stmt, step| {
        &stmt.blocks()[step[0]][step[1]]
    })
}

fn insert(
    draft: &Draft,
    block: &mut Block,
    path: &mut Path,
    declarations: &BTreeMap<Path, Vec<VarId>>,
) {
    for (index, mut stmt) in std::mem::take(block).into_iter().enumerate() {
        path.push(index);
        for (index, inner) in stmt.blocks_mut().into_iter().enumerate() {
            path.push(index);
            insert(draft, inner, path, declarations);
            path.pop();
        }
        for &var in &declarations[path] {
            match stmt.as_binding().filter(|(bound, value)| {
                *bound == var && !draft.context.of_expr(value).touches(var)
            }) {
                Some((_, value)) => stmt.kind = StmtKind::Let(var, Some(value.clone())),
                None => block.push(Stmt::new(StmtKind::Let(var, None), stmt.at)),
            }
        }
        block.push(stmt);
        path.pop();
    }
}
