//! Rewrites ways of choosing among collections into the forms that can borrow: `z = a` and
//! `z = a if c else b`. A name that is bound twice, an item of a literal and a conditional
//! expression without a name must own a copy.

use super::lookups::as_conditional;
use crate::lang::Type;
use crate::lang::draft::{Body, Draft, VariableRole};
use crate::lang::ir::analysis::Counts;
use crate::lang::ir::{
    Block, Branch, CompareOp, Expr, ExprKind, Location, Pattern, Scope, Stmt, StmtKind, VarId,
    Variable, each_expr, each_expr_mut, each_stmt,
};
use crate::lang::passes::edit::{assignment, each_block_mut, rename_one, var_expr};

/// A longer display is walked as the list that it is.
const MAX_ITEMS: usize = 4;

pub fn make_borrowable(draft: &mut Draft) {
    let mut counts = Counts::of_program(&draft.program);
    draft.edit_bodies(|draft, owner, body| {
        let scope = match owner {
            Body::Function(function) => Scope::Local(function),
            Body::Setup => Scope::Setup,
            Body::Case => Scope::Case,
        };
        let mut is_top = true;
        each_block_mut(body, &mut |block| {
            let is_top = std::mem::take(&mut is_top);
            let mut at = 0;
            while at < block.len() {
                let mut pass = Rewriter {
                    draft,
                    counts: &counts,
                    block,
                    at,
                    is_top,
                    scope,
                };
                let rest = (pass.either_branch().or_else(|| pass.rebinding()))
                    .or_else(|| pass.either_order())
                    .or_else(|| pass.each_of_a_few())
                    .or_else(|| pass.lent_operands())
                    .or_else(|| pass.loose_fields());
                if let Some(rest) = rest {
                    counts.remove(&block[at..]);
                    counts.add(&rest);
                    block.splice(at.., rest);
                }
                at += 1;
            }
        });
    });
}

/// Whether the statements neither write a variable nor store its whole value anywhere.
pub fn only_reads(draft: &Draft, block: &[Stmt], var: VarId) -> bool {
    let mut is_stored = false;
    let mut note = |value: &Expr| is_stored |= value.as_var() == Some(var);
    each_stmt(block, &mut |stmt| {
        if let StmtKind::Assign { value, .. } | StmtKind::Return(Some(value)) = &stmt.kind {
            note(value);
        }
    });
    each_expr(block, &mut |expr| {
        let stores = |position| match expr.kind {
            ExprKind::Tuple(_) | ExprKind::Collection(_) | ExprKind::IfElse { .. } => true,
            ExprKind::Builtin(op, _) => op.stores(position),
            _ => false,
        };
        let operands = expr.children().into_iter().enumerate();
        operands
            .filter(|(position, _)| stores(*position))
            .for_each(|(_, operand)| note(operand));
    });
    !is_stored && !draft.context.of_block(block).writes(var)
}

fn conditional(condition: &Expr, then: &Expr, otherwise: &Expr) -> Expr {
    let (ty, at) = (then.ty.clone(), then.at);
    let [condition, then, otherwise] = [condition, then, otherwise].map(|it| Box::new(it.clone()));
    let kind = ExprKind::IfElse {
        condition,
        then,
        otherwise,
    };
    Expr::new(kind, ty, at)
}

fn int(value: usize, at: Location) -> Expr {
    let (kind, ty) = (ExprKind::Int(value as i64), Type::Int);
    Expr::new(kind, ty, at)
}

/// The condition and the two blocks of an `if` without an `elif`.
fn as_if(stmt: &Stmt) -> Option<(&Expr, &[Stmt], &[Stmt])> {
    let StmtKind::If {
        branches,
        otherwise,
    } = &stmt.kind
    else {
        return None;
    };
    let [Branch { condition, body }] = &branches[..] else {
        return None;
    };
    Some((condition, body, otherwise))
}

/// Each of its rewrites gives what replaces the statements from `at` on.
struct Rewriter<'a> {
    draft: &'a mut Draft,
    counts: &'a Counts,
    block: &'a [Stmt],
    at: usize,
    /// Whether the block is a whole body.
    is_top: bool,
    scope: Scope,
}

impl Rewriter<'_> {
    fn add(&mut self, name: &str, ty: &Type) -> Expr {
        let variable = Variable::new(name, ty.clone(), self.scope);
        let var = self.draft.add_variable(variable, VariableRole::Temporary);
        var_expr(var, &self.draft[var], self.block[self.at].at)
    }

    fn can_borrow(&self, value: &Expr) -> bool {
        !value.ty.is_plain()
            && value.root().is_some_and(|it| it != crate::lang::ir::HEAP)
            && self.draft.context.of_expr(value).is_pure()
    }

    fn is_unchanged(&self, place: &Expr, by: &[Stmt]) -> bool {
        let effects = self.draft.context.of_block(by);
        let places = place.root().map(|root| self.draft.context.places(root, 0));
        places
            .into_iter()
            .flatten()
            .all(|(var, _)| !effects.writes(var))
    }

    /// `if c: z = a` with `else: z = b`.
    fn either_branch(&mut self) -> Option<Block> {
        let (condition, [first], [second]) = as_if(&self.block[self.at])? else {
            return None;
        };
        let ((var, then), (same, otherwise)) = (first.as_binding()?, second.as_binding()?);
        let fits = var == same
            && self.counts.bindings(var) == 2
            && self.can_borrow(then)
            && self.can_borrow(otherwise);
        fits.then(|| {
            let target = var_expr(var, &self.draft[var], first.at);
            let chosen = assignment(target, conditional(condition, then, otherwise));
            [&[chosen], &self.block[self.at + 1..]].concat()
        })
    }

    /// `if c: a, b = b, a` or `if c: a = other`, where the names are only read afterwards.
    fn rebinding(&mut self) -> Option<Block> {
        let (condition, [only], []) = as_if(&self.block[self.at])? else {
            return None;
        };
        let changes = match &only.kind {
            StmtKind::Swap(a, b) => vec![(a, b), (b, a)],
            StmtKind::Assign { target, value } => vec![(target, value)],
            _ => return None,
        };
        let vars = changes
            .iter()
            .map(|(target, _)| target.as_var().filter(|_| !target.ty.is_plain()));
        let vars = vars.collect::<Option<Vec<_>>>()?;
        let rest = &self.block[self.at + 1..];
        let is_free = |&var: &VarId| self.is_bound_here(var) && only_reads(self.draft, rest, var);
        if !vars.iter().all(is_free) || !vars.iter().any(|&var| self.is_lent(var)) {
            return None;
        }
        let flag = self.add("replaced", &Type::Bool);
        let (mut rewritten, mut rest) = (
            vec![assignment(flag.clone(), condition.clone())],
            rest.to_vec(),
        );
        for ((old, value), var) in changes.into_iter().zip(vars) {
            let mut value = value.clone();
            if !self.can_borrow(&value) {
                value = self.built_if(&flag, value, &mut rewritten)?;
            }
            let new = self
                .draft
                .add_variable(self.draft[var].clone(), self.draft.roles[var.0]);
            let target = var_expr(new, &self.draft[new], old.at);
            rewritten.push(assignment(target, conditional(&flag, &value, old)));
            rename_one(&mut rest, var, new);
        }
        Some([rewritten, rest].concat())
    }

    /// A variable that holds a new value if the flag is set, and is empty otherwise.
    fn built_if(&mut self, flag: &Expr, value: Expr, to: &mut Block) -> Option<Expr> {
        let kind = match value.ty {
            Type::Tuple(_) | Type::Union(_) | Type::Record(_) => return None,
            Type::Str => ExprKind::Str(String::new()),
            _ => ExprKind::Collection(Vec::new()),
        };
        let built = self.add("replacement", &value.ty);
        to.push(assignment(
            built.clone(),
            Expr {
                kind,
                ..built.clone()
            },
        ));
        let (condition, body) = (flag.clone(), vec![assignment(built.clone(), value)]);
        let (branches, otherwise) = (vec![Branch { condition, body }], Block::new());
        let kind = StmtKind::If {
            branches,
            otherwise,
        };
        to.push(Stmt::new(kind, built.at));
        Some(built)
    }

    fn is_parameter(&self, var: VarId) -> bool {
        matches!(self.draft[var].scope, Scope::Local(function) if self.draft.program[function].params.contains(&var))
    }

    fn first_value(&self, var: VarId) -> Option<&Expr> {
        let mut bindings = self.block[..self.at].iter().filter_map(Stmt::as_binding);
        bindings
            .find(|(bound, _)| *bound == var)
            .map(|(_, value)| value)
    }

    /// Whether it is bound only once more, before the `if`, and is not seen outside this block.
    fn is_bound_here(&self, var: VarId) -> bool {
        let is_given = self.is_top && self.is_parameter(var);
        let start = self.block[..self.at]
            .iter()
            .position(|stmt| stmt.as_binding().is_some_and(|(bound, _)| bound == var));
        let Some(start) = start.or(is_given.then_some(0)) else {
            return false;
        };
        let own = &self.block[start..];
        self.counts.bindings(var) == 2
            && self.counts.mentions(var) == Counts::of(own).mentions(var) + usize::from(is_given)
            && !self.draft.context.of_block(own).changed(var)
    }

    /// Whether owning its first value would take a copy.
    fn is_lent(&self, var: VarId) -> bool {
        let later = &self.block[self.at..];
        self.first_value(var)
            .map_or(self.is_parameter(var), |value| {
                self.can_borrow(value) && self.is_unchanged(value, later)
            })
    }

    /// `x, y = (a, b) if c else (b, a)`.
    fn either_order(&mut self) -> Option<Block> {
        let (parts, value) = self.block[self.at].as_binding()?;
        let ExprKind::IfElse {
            condition,
            then,
            otherwise,
        } = &value.kind
        else {
            return None;
        };
        let (ExprKind::Tuple(first), ExprKind::Tuple(second)) = (&then.kind, &otherwise.kind)
        else {
            return None;
        };
        let (takes, rest) = self.block[self.at + 1..].split_at_checked(first.len())?;
        let taken = |(position, stmt): (usize, &Stmt)| {
            let (var, field) = stmt.as_binding()?;
            let is_next = matches!(&field.kind, ExprKind::Field(of, at) if of.as_var() == Some(parts) && *at == position);
            (is_next && self.counts.bindings(var) == 1 && only_reads(self.draft, rest, var))
                .then_some(var)
        };
        let vars = takes
            .iter()
            .enumerate()
            .map(taken)
            .collect::<Option<Vec<_>>>()?;
        let is_steady = |field| self.can_borrow(field) && self.is_unchanged(field, takes);
        if self.counts.mentions(parts) != vars.len() + 1
            || !first.iter().chain(second).all(is_steady)
        {
            return None;
        }
        let flag = self.add("in_order", &Type::Bool);
        let mut rewritten = vec![assignment(flag.clone(), (**condition).clone())];
        for (position, var) in vars.into_iter().enumerate() {
            let target = var_expr(var, &self.draft[var], takes[position].at);
            rewritten.push(assignment(
                target,
                conditional(&flag, &first[position], &second[position]),
            ));
        }
        Some([&rewritten, rest].concat())
    }

    /// A conditional that is looped over or passed to a function.
    fn lent_operands(&mut self) -> Option<Block> {
        let stmt = &self.block[self.at];
        let (is_walk, operands) = match stmt.kind {
            StmtKind::While { .. } | StmtKind::ForRange { .. } => return None,
            // An `elif` may never be reached.
            StmtKind::If { .. } => (false, 1),
            StmtKind::ForEach { .. } => (true, 1),
            _ => (false, usize::MAX),
        };
        let mut heads: Vec<_> = stmt.exprs().into_iter().take(operands).cloned().collect();
        let mut named = Block::new();
        for head in &mut heads {
            self.name_conditionals(head, is_walk, &mut named);
        }
        if named.is_empty() {
            return None;
        }
        let mut stmt = stmt.clone();
        for (old, new) in stmt.exprs_mut().into_iter().zip(heads) {
            *old = new;
        }
        Some([&named, &[stmt][..], &self.block[self.at + 1..]].concat())
    }

    fn name_conditionals(&mut self, expr: &mut Expr, is_lent: bool, to: &mut Block) {
        if is_lent
            && !expr.ty.is_plain()
            && as_conditional(self.draft, expr).is_some()
            && self.draft.context.of_expr(expr).is_pure()
        {
            let name = self.add("chosen", &expr.ty);
            return to.push(assignment(name.clone(), std::mem::replace(expr, name)));
        }
        let (is_call, surely_evaluated) = match expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) | ExprKind::IfElse { .. } => (false, 1),
            ExprKind::Call(..) => (true, usize::MAX),
            _ => (false, usize::MAX),
        };
        for operand in expr.children_mut().into_iter().take(surely_evaluated) {
            self.name_conditionals(operand, is_call, to);
        }
    }

    /// `pair = (key, row)`, where only the fields are used.
    fn loose_fields(&mut self) -> Option<Block> {
        let (tuple, value) = self.block[self.at].as_binding()?;
        let ExprKind::Tuple(fields) = &value.kind else {
            return None;
        };
        let is_lent = |field: &Expr| field.as_var().is_some() && !field.ty.is_plain();
        if !fields.iter().any(is_lent) || !fields.iter().all(|field| field.as_var().is_some()) {
            return None;
        }
        let position = |expr: &Expr| match &expr.kind {
            ExprKind::Field(of, position) if of.as_var() == Some(tuple) => Some(*position),
            _ => None,
        };
        let (rest, mut uses) = (&self.block[self.at + 1..], 0);
        each_expr(rest, &mut |expr| {
            uses += usize::from(position(expr).is_some())
        });
        if uses + 1 != self.counts.mentions(tuple)
            || self.draft.context.of_block(rest).writes(tuple)
            || !fields.iter().all(|field| self.is_unchanged(field, rest))
        {
            return None;
        }
        let mut rest = rest.to_vec();
        each_expr_mut(&mut rest, &mut |expr| {
            if let Some(position) = position(expr) {
                expr.kind = fields[position].kind.clone();
            }
        });
        Some(rest)
    }

    /// `for z in (x, y)`.
    fn each_of_a_few(&mut self) -> Option<Block> {
        let named = self.block[self.at]
            .as_binding()
            .filter(|&(var, _)| self.draft.is_temporary(var) && self.counts.mentions(var) == 2);
        let (looped, rest) = self.block[self.at + usize::from(named.is_some())..].split_first()?;
        let StmtKind::ForEach {
            counter: None,
            item: Pattern::Var(item),
            items,
            reversed: false,
            body,
        } = &looped.kind
        else {
            return None;
        };
        let display = named.map_or(Some(items), |(var, value)| {
            (items.as_var() == Some(var)).then_some(value)
        })?;
        let ExprKind::Collection(all) = &display.kind else {
            return None;
        };
        let is_steady = |item| self.can_borrow(item) && self.is_unchanged(item, body);
        if !(2..=MAX_ITEMS).contains(&all.len())
            || !all.iter().all(is_steady)
            || !only_reads(self.draft, body, *item)
        {
            return None;
        }
        let at = looped.at;
        let (mut rewritten, mut options) = (Block::new(), all.clone());
        for option in options
            .iter_mut()
            .filter(|option| option.as_var().is_none())
        {
            let name = self.add("option", &option.ty);
            rewritten.push(assignment(name.clone(), std::mem::replace(option, name)));
        }
        let turn = self.add("turn", &Type::Int);
        let last = options.pop()?;
        let chosen = options
            .iter()
            .enumerate()
            .rfold(last, |later, (position, option)| {
                let kind = ExprKind::Compare(
                    CompareOp::Eq,
                    Box::new(turn.clone()),
                    Box::new(int(position, at)),
                );
                conditional(&Expr::new(kind, Type::Bool, at), option, &later)
            });
        let binding = assignment(var_expr(*item, &self.draft[*item], at), chosen);
        let kind = StmtKind::ForRange {
            var: turn.as_var()?,
            start: int(0, at),
            stop: int(all.len(), at),
            step: int(1, at),
            body: [&[binding], &body[..]].concat(),
        };
        rewritten.push(Stmt::new(kind, at));
        Some([&rewritten, rest].concat())
    }
}
