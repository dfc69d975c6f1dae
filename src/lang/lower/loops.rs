//! Turns an iterable into a loop.
//!
//! A collection is walked directly if the body leaves it alone, and otherwise by index.

use ruff_python_ast as ast;

use super::iterable::{Iterable, Selections, View};
use super::order::is_cheap;
use super::{HEAP, Lowerer, Result, Ty, Typed, VariableRole};
use crate::lang::ir::analysis::effects::{ChangeKind, Effects, path};
use crate::lang::ir::{
    BinaryOp, Block, Builtin, CompareOp, Counter, Pattern, Stmt, StmtKind, VarId,
};

/// Lowers a loop's body, given the item.
pub type LoopBody<'b, 'a> = &'b mut dyn FnMut(&mut Lowerer<'a>, Typed) -> Result<()>;

impl<'a> Lowerer<'a> {
    /// `done` is a flag that the body sets before it breaks, to stop loops within loops.
    pub fn walk(
        &mut self,
        source: Iterable<'a>,
        done: Option<&Typed>,
        body: LoopBody<'_, 'a>,
    ) -> Result<()> {
        self.frame.repeats += 1;
        let walked = self.walk_any(source, done, body);
        self.frame.repeats -= 1;
        walked
    }

    fn walk_any(
        &mut self,
        source: Iterable<'a>,
        done: Option<&Typed>,
        body: LoopBody<'_, 'a>,
    ) -> Result<()> {
        match source {
            Iterable::Table(set) => self.walk_table(set, body),
            Iterable::Iterator(of) => {
                let body =
                    self.block(|this| this.advance_or_break(of).and_then(|item| body(this, item)))?;
                self.jump(StmtKind::While {
                    condition: self.boolean(true).expr,
                    body,
                })
            }
            Iterable::Range(bounds) => {
                let var = self.temporary("i", Ty::Int, VariableRole::Temporary);
                let body = self.block(|this| body(this, this.var(var)))?;
                self.count(var, bounds, body)
            }
            Iterable::Items(of) => self.walk_items(of, false, None, body),
            Iterable::Reversed(of) => self.walk_items(of, true, None, body),
            Iterable::View(dict, view) => self.walk_dict(dict, view, body),
            Iterable::Numbered(inner, start) => self.walk_numbered(*inner, start, done, body),
            Iterable::Zip(cursors) => self.walk_zipped(cursors, body),
            Iterable::Led(at, mut sources) => {
                let leader = sources.remove(at);
                let others = self.iterators(sources)?;
                self.walk(leader, done, &mut |this, item| {
                    let item = this.spill(item);
                    let mut items = others
                        .iter()
                        .map(|it| this.advance_or_break(it.clone()))
                        .collect::<Result<Vec<_>>>()?;
                    items.insert(at, item);
                    body(this, this.tuple(items))
                })
            }
            Iterable::Eager(inner, listing) => self.walk(*inner, done, &mut |this, item| {
                let round = this.block(|this| body(this, item))?;
                if !listing.is_pure() || this.context.of_block(&round).conflicts(&listing) {
                    let message =
                        "computing these items has effects, or reads what the loop changes";
                    return this.refuse(message, "make them a list first, or write the loop out");
                }
                this.frame.block.extend(round);
                Ok(())
            }),
            Iterable::Mapped(function, inner) => self.walk(*inner, done, &mut |this, item| {
                let mapped = this.apply(function, vec![item])?;
                body(this, mapped)
            }),
            Iterable::Filtered(function, inner) => self.walk(*inner, done, &mut |this, item| {
                let item = this.reusable(item);
                let keep = this.apply(function, vec![item.clone()])?;
                let keep = this.truth(keep)?;
                this.when(keep, |this| body(this, item))
            }),
            Iterable::Generated(first, clauses, result) => {
                self.walk_clauses(*first, clauses, done, &mut |this| {
                    let item = this.value(result)?;
                    body(this, item)
                })
            }
            Iterable::Selections(picks) => self.walk_selections(picks, body),
        }
    }

    pub fn walk_clauses(
        &mut self,
        first: Iterable<'a>,
        clauses: &'a [ast::Comprehension],
        done: Option<&Typed>,
        innermost: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.walk(first, done, &mut |this, item| {
            this.bind(&clauses[0].target, item)?;
            this.filtered(&clauses[0].ifs, &mut |this| {
                let Some(next) = clauses.get(1) else {
                    return innermost(this);
                };
                let source = this.walked(&next.iter)?;
                this.within(next, |this| {
                    this.walk_clauses(source, &clauses[1..], done, innermost)
                })?;
                done.map_or(Ok(()), |done| {
                    this.when(done.clone(), |this| this.jump(StmtKind::Break))
                })
            })
        })
    }

    fn filtered(
        &mut self,
        tests: &'a [ast::Expr],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let [test, rest @ ..] = tests else {
            return body(self);
        };
        let keep = self.condition(test)?;
        self.within(test, |this| {
            this.when(keep, |this| this.filtered(rest, body))
        })
    }

    fn count(&mut self, var: VarId, [start, stop, step]: [Typed; 3], body: Block) -> Result<()> {
        let effects = self.context.of_block(&body);
        let [stop, step] = [(stop, "stop"), (step, "step")].map(|(bound, name)| {
            let is_steady = is_cheap(&bound.expr) && !self.effects(&bound).conflicts(&effects);
            if is_steady {
                bound.expr
            } else {
                self.named(name, bound).expr
            }
        });
        self.jump(StmtKind::ForRange {
            var,
            start: start.expr,
            stop,
            step,
            body,
        })
    }

    fn walk_numbered(
        &mut self,
        inner: Iterable<'a>,
        start: Typed,
        done: Option<&Typed>,
        body: LoopBody<'_, 'a>,
    ) -> Result<()> {
        if let (Iterable::Items(of) | Iterable::Reversed(of), Some(start)) =
            (&inner, start.expr.as_int())
            && !matches!(of.ty, Ty::Set(_))
        {
            let var = self.temporary("i", Ty::Int, VariableRole::Temporary);
            let reversed = matches!(inner, Iterable::Reversed(_));
            let body: LoopBody<'_, 'a> =
                &mut |this, item| body(this, this.tuple(vec![this.var(var), item]));
            return self.walk_items(of.clone(), reversed, Some(Counter { var, start }), body);
        }
        let number = self.named("number", self.plus(start, -1));
        self.walk(inner, done, &mut |this, item| {
            this.store(number.clone(), this.plus(number.clone(), 1));
            body(this, this.tuple(vec![number.clone(), item]))
        })
    }

    /// A variable for the items of a collection.
    fn item_var(&mut self, name: &str, of: &Typed) -> VarId {
        let item = self.index(of.clone(), self.int(0));
        let var = self.temporary(name, item.ty, VariableRole::Temporary);
        self.note_alias(var, &item.expr);
        var
    }

    /// A fresh collection may hold shared ones, so it gets a name that the analysis can follow.
    fn walkable(&mut self, of: Typed) -> Typed {
        let holds_shared = of.ty.item().is_some_and(Ty::is_mutable);
        self.spill_unless(of.expr.is_place() || !holds_shared, of)
    }

    /// The kinds of change that `effects` may make to the collection itself, if it touches its
    /// variable at all.
    fn disturbance(&self, of: &Typed, effects: &Effects) -> Option<Vec<ChangeKind>> {
        if effects.suspends || effects.changed(HEAP) && self.context.is_exposed(&of.expr) {
            return Some(vec![ChangeKind::Reshape]);
        }
        let (root, depth) = path(&of.expr)?;
        let (places, reads) = (self.context.places(root, depth), self.effects(of).reads);
        let changes = effects.changes.iter();
        let direct = changes.filter(|it| places.contains(&(it.var, it.depth)));
        let kinds = direct.map(|change| change.kind).collect();
        let borrows = |var| {
            places.iter().any(|place| place.0 == var)
                || (reads.contains(&var) && !self.erased(&self.locals[var.0].ty).is_plain())
        };
        effects.written().any(borrows).then_some(kinds)
    }

    fn walk_items(
        &mut self,
        of: Typed,
        reversed: bool,
        counter: Option<Counter>,
        body: LoopBody<'_, 'a>,
    ) -> Result<()> {
        let mut of = self.walkable(of);
        let item = self.item_var("item", &of);
        let mut body = self.block(|this| body(this, this.var(item)))?;
        let effects = self.context.of_block(&body);
        match self.disturbance(&of, &effects) {
            None => {}
            Some(_) if matches!(of.ty, Ty::Set(_)) => {
                if effects.suspends || of.expr.as_var().is_some_and(|set| effects.changed(set)) {
                    self.needs_order(&of)?;
                }
                let set = self.steady(of, &effects);
                of = self.named("snapshot", self.copied(set.clone()));
                body.insert(0, self.same_size(set, of.clone()));
            }
            Some(_) => {
                let source = if reversed {
                    Iterable::Reversed
                } else {
                    Iterable::Items
                };
                return self.walk_by_index(vec![(source(of), item)], counter, body);
            }
        }
        self.jump(StmtKind::ForEach {
            counter,
            item: Pattern::Var(item),
            items: of.expr,
            reversed,
            body,
        })
    }

    /// A collection that the body of a loop can refer to in every round.
    fn steady(&mut self, of: Typed, body: &Effects) -> Typed {
        let of = self.reusable(of);
        self.hold(of, body)
    }

    fn same_size(&self, live: Typed, snapshot: Typed) -> Stmt {
        let same = self.relation(CompareOp::Eq, self.len(live), self.len(snapshot));
        let otherwise = "the collection changed size while it was walked".to_owned();
        Stmt::new(StmtKind::Assert(same.expr, otherwise), self.at())
    }

    fn walk_dict(&mut self, dict: Typed, view: View, body: LoopBody<'_, 'a>) -> Result<()> {
        let key_ty = dict.ty.parts()[0].clone();
        let dict = match view {
            View::Keys => dict,
            _ => self.walkable(dict),
        };
        let key = self.temporary("key", key_ty.clone(), VariableRole::Temporary);
        let value = self.item_var("value", &dict);
        let item = match view {
            View::Keys => self.var(key),
            View::Values => self.var(value),
            View::Items => self.tuple(vec![self.var(key), self.var(value)]),
        };
        let body = self.block(|this| body(this, item))?;
        let effects = self.context.of_block(&body);
        let pair = |view, key| {
            Pattern::Tuple(match view {
                View::Keys => vec![Pattern::Var(key), Pattern::Ignore],
                View::Values => vec![Pattern::Ignore, Pattern::Var(value)],
                View::Items => vec![Pattern::Var(key), Pattern::Var(value)],
            })
        };
        let each = |item, items: &Typed, body| StmtKind::ForEach {
            counter: None,
            item,
            items: items.expr.clone(),
            reversed: false,
            body,
        };
        let Some(kinds) = self.disturbance(&dict, &effects) else {
            return self.jump(each(pair(view, key), &dict, body));
        };
        let dict = self.steady(dict, &effects);
        let keys = self.named("keys", self.empty(Ty::list(key_ty.clone())));
        let listed = self.temporary("key", key_ty, VariableRole::Temporary);
        let listing = self.block(|this| this.push(keys.clone(), this.var(listed)))?;
        self.emit(each(pair(View::Keys, listed), &dict, listing));
        let check = self.same_size(dict.clone(), keys.clone());
        let (mut round, runs_to_its_end) = (vec![check.clone()], !body.iter().any(Stmt::breaks));
        if view == View::Keys && kinds.contains(&ChangeKind::Reshape) {
            let is_there = self.builtin(Builtin::Contains, [dict, self.var(key)], Ty::Bool);
            round.push(self.statement_of(StmtKind::Assert(
                is_there.expr,
                "the keys changed while they were walked".to_owned(),
            )));
        } else if view != View::Keys {
            round.push(self.assignment_of(self.var(value), self.index(dict, self.var(key))));
        }
        round.extend(body);
        self.emit(each(Pattern::Var(key), &keys, round));
        self.frame.block.extend(runs_to_its_end.then_some(check));
        Ok(())
    }

    fn walk_zipped(&mut self, sources: Vec<Iterable<'a>>, body: LoopBody<'_, 'a>) -> Result<()> {
        if sources.iter().any(|it| matches!(it, Iterable::Iterator(_))) {
            return self.walk_in_step(sources, body);
        }
        let mut cursors = Vec::new();
        for mut source in sources {
            let item = match &mut source {
                Iterable::Items(of) | Iterable::Reversed(of) => {
                    *of = self.walkable(of.clone());
                    self.item_var("item", of)
                }
                _ => self.temporary("item", Ty::Int, VariableRole::Temporary),
            };
            cursors.push((source, item));
        }
        let item = self.tuple(cursors.iter().map(|cursor| self.var(cursor.1)).collect());
        let body = self.block(|this| body(this, item))?;
        self.walk_by_index(cursors, None, body)
    }

    fn iterators(&mut self, sources: Vec<Iterable<'a>>) -> Result<Vec<Typed>> {
        let mut iterators = Vec::new();
        for source in sources {
            let iterator = match source {
                Iterable::Iterator(it) => it,
                Iterable::Range(bounds) => self.library("items_of_range", bounds.into())?,
                Iterable::Reversed(of) => self.library("items_backward", vec![of])?,
                other => {
                    let list = other
                        .as_list()
                        .cloned()
                        .map_or_else(|| self.collect(other, Ty::list(Ty::Unknown)), Ok)?;
                    self.library("items_of", vec![list])?
                }
            };
            iterators.push(iterator);
        }
        Ok(iterators)
    }

    /// Takes an item from each in turn, until one has none.
    fn walk_in_step(&mut self, sources: Vec<Iterable<'a>>, body: LoopBody<'_, 'a>) -> Result<()> {
        let iterators = self.iterators(sources)?;
        let body = self.block(|this| {
            let items = iterators
                .into_iter()
                .map(|it| this.advance_or_break(it))
                .collect::<Result<_>>()?;
            body(this, this.tuple(items))
        })?;
        self.jump(StmtKind::While {
            condition: self.boolean(true).expr,
            body,
        })
    }

    fn walk_by_index(
        &mut self,
        cursors: Vec<ZipPart<'a>>,
        counter: Option<Counter>,
        body: Block,
    ) -> Result<()> {
        let effects = self.context.of_block(&body);
        let position = self.temporary("i", Ty::Int, VariableRole::Temporary);
        let (mut limit, mut round, mut resized) = (None, Block::new(), false);
        for (source, item) in cursors {
            let (count, taken) =
                self.cursor(source, position, &effects, (&mut resized, &mut round))?;
            let least = |other| self.builtin(Builtin::Min, [other, count.clone()], Ty::Int);
            limit = limit.map(least).or(Some(count));
            round.push(self.assignment_of(self.var(item), taken));
        }
        let limit = limit.unwrap_or_else(|| self.int(0));
        let numbers = counter.map(|it| (it.var, it.start)).into_iter();
        for (var, offset) in numbers.chain(resized.then_some((position, 1))) {
            round.push(self.assignment_of(self.var(var), self.plus(self.var(position), offset)));
        }
        round.extend(body);
        if !resized {
            return self.count(position, [self.int(0), limit, self.int(1)], round);
        }
        "next".clone_into(&mut self.locals[position.0].name);
        self.store(self.var(position), self.int(0));
        let condition = self.relation(CompareOp::Lt, self.var(position), limit).expr;
        self.jump(StmtKind::While {
            condition,
            body: round,
        })
    }

    /// How many items a cursor has, and the one at `position`. It may add a check to each round.
    fn cursor(
        &mut self,
        source: Iterable<'a>,
        position: VarId,
        body: &Effects,
        (resized, round): (&mut bool, &mut Block),
    ) -> Result<(Typed, Typed)> {
        let reversed = matches!(source, Iterable::Reversed(_));
        match source {
            Iterable::Items(of) | Iterable::Reversed(of) => {
                let of = self.steady(of, body);
                let kinds = self.disturbance(&of, body).unwrap_or_default();
                let changes_size = kinds.contains(&ChangeKind::Reshape);
                let (mut size, mut index) = (self.len(of.clone()), self.var(position));
                if changes_size && (reversed || matches!(of.ty, Ty::Deque(_))) {
                    // Python would stop early on such a list, and fail on such a deque.
                    size = self.named("size", size);
                    let op = if matches!(of.ty, Ty::Deque(_)) {
                        CompareOp::Eq
                    } else {
                        CompareOp::Ge
                    };
                    let left = self.binary(BinaryOp::Sub, size.clone(), index.clone(), Ty::Int);
                    let is_there = self.relation(
                        op,
                        self.len(of.clone()),
                        if op == CompareOp::Eq {
                            size.clone()
                        } else {
                            left
                        },
                    );
                    round.extend(self.block(|this| match op {
                        CompareOp::Eq => this.jump(StmtKind::Assert(
                            is_there.expr,
                            "the deque changed while it was walked".to_owned(),
                        )),
                        _ => this.when(this.not(is_there), |this| this.jump(StmtKind::Break)),
                    })?);
                } else {
                    *resized |= changes_size;
                }
                if reversed {
                    index = self.binary(BinaryOp::Sub, self.plus(size.clone(), -1), index, Ty::Int);
                }
                Ok((size, self.index(of, index)))
            }
            Iterable::Range(bounds) => {
                let [start, stop, step] = bounds.map(|bound| self.steady(bound, body));
                let item = self.range_item(&start, &step, self.var(position));
                if (start.expr.as_int(), step.expr.as_int()) == (Some(0), Some(1)) {
                    return Ok((stop, item));
                }
                let count = self.range_len([start, stop, step])?;
                Ok((self.named("count", count), item))
            }
            _ => self.refuse("cannot walk this by index", "make it a list first"),
        }
    }

    fn walk_selections(&mut self, all: Selections, body: LoopBody<'_, 'a>) -> Result<()> {
        let unstarted = self.list_of(vec![self.int(-1)])?;
        let picks = self.named("picks", unstarted);
        let arguments = [vec![picks.clone()], all.arguments].concat();
        let condition = self.library(all.stepper, arguments)?.expr;
        let body = self.block(|this| {
            let pick = |(at, pool)| this.index(pool, this.index(picks.clone(), this.int(at)));
            let item = match all.count {
                Some(count) => this.library("picked", vec![all.pools[0].clone(), picks, count])?,
                None => this.tuple((0..).zip(all.pools).map(pick).collect()),
            };
            body(this, item)
        })?;
        self.jump(StmtKind::While { condition, body })
    }
}

/// One of the ranges or sequences that are walked together, and the variable for its item.
type ZipPart<'a> = (Iterable<'a>, VarId);
