//! Assignments of every form.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::Ranged;

use super::coerce::displayed_items;
use super::order::{Staged, is_cheap};
use super::{Arg, Effects, Lowerer, Result, Ty, Typed};
use crate::lang::ir::analysis::effects::path;
use crate::lang::ir::{Block, CompareOp, StmtKind};
use crate::lang::syntax::several;

impl<'a> Lowerer<'a> {
    pub fn bind_name(&mut self, name: &impl Ranged, value: Typed) -> Result<()> {
        match self.named_variable(name) {
            Some(var) => self.assign(var, value),
            None => self.refuse("cannot assign to this", "use another name"),
        }
    }

    pub fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr) -> Result<()> {
        let value = match targets {
            [target] if self.swap(target, value)? => return Ok(()),
            [target] if several(target).is_some() => self.unpackable(value)?,
            _ => self.value(value)?,
        };
        let value = self.spill_unless(targets.len() == 1, value);
        (targets.iter()).try_for_each(|it| self.bind(it, value.clone()))
    }

    /// A value whose items are about to be taken.
    pub fn unpackable(&mut self, node: &'a Expr) -> Result<Typed> {
        if self.is_lazy(node) {
            self.listed(&Arg::Ast(node), Ty::Unknown)
        } else {
            self.value(node)
        }
    }

    /// Lowers `a, b = b, a` if that is what this is.
    fn swap(&mut self, target: &'a Expr, value: &'a Expr) -> Result<bool> {
        let values = several(value).filter(|_| value.is_tuple_expr());
        let (Some([a, b]), Some([c, d])) = (several(target), values) else {
            return Ok(false);
        };
        let alike = |a: &Expr, b: &Expr| ast::comparable::ComparableExpr::from(a) == b.into();
        if !alike(a, d) || !alike(b, c) || !(a.is_name_expr() || a.is_subscript_expr()) {
            return Ok(false);
        }
        let (before, [first, second]) = self.apart(|this| Ok([this.value(d)?, this.value(c)?]))?;
        let mut is_read = |target: &Expr, read: &Typed| {
            !target.is_name_expr() || self.named_variable(target) == read.expr.as_var()
        };
        let same_variables = is_read(a, &first) && is_read(b, &second);
        if !before.is_empty() || !same_variables || !self.can_swap(&first, &second) {
            return Ok(false);
        }
        self.emit(StmtKind::Swap(first.expr, second.expr));
        Ok(true)
    }

    fn can_swap(&self, first: &Typed, second: &Typed) -> bool {
        use crate::lang::Type::{Deque, List};
        let assignable = |place: &Typed| {
            let in_sequence = |of: &crate::lang::ir::Expr| matches!(of.ty, List(_) | Deque(_));
            place.expr.is_place()
                && place.expr.container().is_none_or(in_sequence)
                && self.effects(place).is_pure()
        };
        let (Some(a), Some(b)) = (first.expr.root(), second.expr.root()) else {
            return false;
        };
        let mut indexes = Effects::default();
        for mut place in [&first.expr, &second.expr] {
            while let Some(container) = place.container() {
                if let Some(index) = place.children().get(1) {
                    indexes.absorb(&self.context.of_expr(index));
                }
                place = container;
            }
        }
        let apart =
            !self.effects(first).reads.contains(&b) && !self.effects(second).reads.contains(&a);
        let whole = first.expr.as_var().is_some() && second.expr.as_var().is_some() && a != b;
        let list = first.expr.container().filter(|it| matches!(it.ty, List(_)));
        let siblings = list.is_some() && list == second.expr.container();
        first.ty == second.ty
            && a != super::HEAP
            && b != super::HEAP
            && (whole || siblings || !self.context.is_exposed(&first.expr))
            && assignable(first)
            && assignable(second)
            && (apart || whole || siblings)
            && !indexes.touches(a)
            && !indexes.touches(b)
    }

    pub fn bind(&mut self, target: &'a Expr, value: Typed) -> Result<()> {
        self.within(target, |this| match (target, several(target)) {
            (_, Some(targets)) => this.unpack(targets, value),
            (Expr::Name(name), _) => this.bind_name(name, value),
            _ if let Some(key) = this.types.variable(this.frame.owner, target) => {
                this.initialise(key)?;
                this.bind_name(target, value)
            }
            (Expr::Subscript(item), _) => this.bind_item(item, value),
            (Expr::Attribute(field), _) => {
                let (value, of) = this.then(value, |this| this.value(&field.value))?;
                let value =
                    this.spill_unless(!this.effects(&value).conflicts(&this.effects(&of)), value);
                this.set_attribute(of, &field.attr, value)
            }
            _ => this.refuse("cannot assign to this", "use a name, an item or a field"),
        })
    }

    fn unpack(&mut self, targets: &'a [Expr], value: Typed) -> Result<()> {
        let parts = match targets.iter().position(Expr::is_starred_expr) {
            Some(star) => self.parts_around(value, targets, star)?,
            None => self.parts(value, targets.len())?,
        };
        // All values are taken before any target is written.
        let mut written = Effects::default();
        let mut bindings = Block::new();
        for (target, part) in targets.iter().zip(parts) {
            let part = self.hold(part, &written);
            let target = target.as_starred_expr().map_or(target, |it| &it.value);
            let binding = self.block(|this| this.bind(target, part))?;
            written.absorb(&self.context.of_block(&binding));
            bindings.extend(binding);
        }
        self.frame.block.extend(bindings);
        Ok(())
    }

    /// What each target gets, where the one at `star` takes the rest.
    fn parts_around(
        &mut self,
        value: Typed,
        targets: &'a [Expr],
        star: usize,
    ) -> Result<Vec<Typed>> {
        let (value, after) = (self.without_none(value), targets.len() - star - 1);
        let kind = self.within(&targets[star], |this| Ok(this.inferred(Ty::list(Ty::Int))))?;
        if matches!(&value.ty, Ty::Tuple(fields) if fields.len() >= star + after) {
            let mut parts = self.fields(value);
            let rest = parts.drain(star..parts.len() - after).collect();
            parts.insert(star, self.collection(rest, kind)?);
            return Ok(parts);
        }
        let all = self
            .listed(&Arg::Ready(value), Ty::Unknown)
            .map(|it| self.reusable(it))?;
        let (before, after) = (star as i64, after as i64);
        let is_enough = self.relation(
            CompareOp::Ge,
            self.len(all.clone()),
            self.int(before + after),
        );
        self.check(
            is_enough,
            "ValueError",
            "there are too few values to unpack",
        );
        let rest = self.slice(
            all.clone(),
            [
                Some(self.int(before)),
                (after > 0).then(|| self.int(-after)),
                None,
            ],
        )?;
        let rest = self.with_items(rest, kind.parts()[0].clone())?;
        let item = |at| self.index(all.clone(), self.int(at));
        Ok((0..before)
            .map(item)
            .chain([rest])
            .chain((-after..0).map(item))
            .collect())
    }

    /// The fields or items of a value that must have this many.
    pub fn parts(&mut self, value: Typed, count: usize) -> Result<Vec<Typed>> {
        let value = self.narrowed(value, |it| *it != Ty::None && !it.is_numeric());
        match (&value.ty, displayed_items(&value)) {
            (Ty::Tuple(fields), _) if fields.len() == count => return Ok(self.fields(value)),
            (Ty::Tuple(fields), _) => {
                let message = format!("cannot unpack {} values into {count}", fields.len());
                return self.refuse(message, "use `_` for a value that is not needed");
            }
            (Ty::List(_) | Ty::Row(_), Some(items)) if items.len() == count => return Ok(items),
            (Ty::List(_) | Ty::Row(_) | Ty::Deque(_) | Ty::Str, _) => {}
            (Ty::Union(_), _) if count > 1 => {
                let as_tuple =
                    |this: &mut Self, member| this.parts(member, count).map(|it| this.tuple(it));
                return self
                    .cases(value, &mut { as_tuple })
                    .map(|it| self.fields(it));
            }
            _ => {
                return self
                    .listed(&Arg::Ready(value), Ty::Unknown)
                    .and_then(|it| self.parts(it, count));
            }
        }
        let (value, count) = (self.reusable(value), count as i64);
        let fits = self.relation(CompareOp::Eq, self.len(value.clone()), self.int(count));
        self.check(
            fits,
            "ValueError",
            &format!("expected {count} values to unpack"),
        );
        let item = |at| self.index(value.clone(), self.int(at));
        Ok((0..count).map(item).collect())
    }

    fn bind_item(&mut self, item: &'a ast::ExprSubscript, value: Typed) -> Result<()> {
        let of = self.apart(|this| this.value(&item.value))?;
        let is_disturbed = self.effects(&value).conflicts(&self.effects(&of.1));
        let mut operands = vec![(Block::new(), value), of];
        if let Expr::Slice(slice) = &*item.slice {
            return self.bind_slice(operands, slice);
        }
        operands.push(self.apart(|this| this.value(&item.slice))?);
        // The container is written last, so what the value does to it must be over by then.
        if is_disturbed {
            operands[0].1 = self.spill(operands[0].1.clone());
        }
        let mut values = self.sequence(operands)?;
        let (value, of, index) = (values.remove(0), values.remove(0), values.remove(0));
        self.set_item(of, index, value)
    }

    pub fn set_item(&mut self, of: Typed, index: Typed, value: Typed) -> Result<()> {
        let set = |this: &mut Self, of| {
            this.set_item_of(of, index.clone(), value.clone())
                .map(|()| this.nothing())
        };
        self.cases(of, &mut { set }).map(drop)
    }

    fn set_item_of(&mut self, of: Typed, index: Typed, value: Typed) -> Result<()> {
        if let Ty::Object(..) = of.ty {
            return self
                .dunder(of, "__setitem__", vec![index, value])
                .map(|it| _ = self.discard(it));
        }
        let of = self.changeable(of);
        let (of, index) = match &of.ty {
            Ty::List(_) | Ty::Deque(_) => (of, self.as_int(index)?),
            Ty::Dict(..) => self.admit_key(of, index)?,
            Ty::Str | Ty::Char => {
                let hint = "work on `list(text)`, then `\"\".join` it";
                return self.refuse("a str cannot be changed", hint);
            }
            Ty::Tuple(_) | Ty::Row(_) => {
                let hint = "use a list, or build a new tuple";
                return self.refuse("a tuple cannot be changed", hint);
            }
            _ => return self.mismatch(&of, "a list or a dict"),
        };
        let (of, value) = self.admit(of, value)?;
        let is_dict = matches!(of.ty, Ty::Dict(..));
        let value = self.spill_unless(is_dict || !self.must_test("IndexError"), value);
        let mut target = self.index(of, index);
        if !is_dict {
            target = self.guarded(target)?;
        }
        self.store(target, value);
        Ok(())
    }

    pub fn update(&mut self, update: &'a ast::StmtAugAssign) -> Result<()> {
        let (target, op, value) = (&*update.target, update.op, &*update.value);
        let ty = self.types.type_of_expr(self.frame.owner, target.range());
        let ty = self.types.unfolded(
            super::erase::present(&ty)
                .first()
                .filter(|_| super::erase::present(&ty).len() == 1)
                .unwrap_or(&ty),
        );
        let extends = matches!(
            (&ty, op),
            (Ty::List(_) | Ty::Deque(_), Operator::Add) | (Ty::Set(_), Operator::BitOr)
        );
        let item = match (target, ty, op) {
            (Expr::Subscript(item), ..) if item.slice.is_slice_expr() => {
                let hint = "assign to it: `a[i:j] = a[i:j] + b`";
                return self.refuse("a slice cannot be updated in place", hint);
            }
            _ if extends && self.extends_directly(target, value)? => return Ok(()),
            (Expr::Subscript(item), ..) => item,
            (Expr::Attribute(field), ..)
                if self.types.variable(self.frame.owner, target).is_none() =>
            {
                return self.update_attribute(field, op, value);
            }
            _ => {
                let (old, operand) = (
                    self.value(target)?,
                    self.apart(|this| this.operand(op, value))?,
                );
                let new = self.updated(old, op, operand)?;
                return new.map_or(Ok(()), |new| self.bind(target, new));
            }
        };
        let of = self.value(&item.value)?;
        let (of, index) = self.then(of, |this| this.value(&item.slice))?;
        let (of, index) = (self.reusable(of), self.reusable(index));
        let operand = self.apart(|this| this.operand(op, value))?;
        let mut later = self.context.of_block(&operand.0);
        later.absorb(&self.effects(&operand.1));
        let (of, index) = (self.hold(of, &later), self.hold(index, &later));
        let old = self.within(item, |this| {
            this.item(of.clone(), index.clone())
                .and_then(|it| this.guarded(it))
        })?;
        let Some(new) = self.updated(old, op, operand)? else {
            return Ok(());
        };
        let is_steady = is_cheap(&new.expr) || !self.effects(&new).conflicts(&self.effects(&of));
        let new = self.spill_unless(is_steady, new);
        self.within(item, |this| this.set_item(of, index, new))
    }

    /// Lowers `a += b` as `a.extend(b)`, unless `b` may put something else in the place of `a`.
    fn extends_directly(&mut self, target: &'a Expr, value: &'a Expr) -> Result<bool> {
        let (reading, old) =
            self.apart(|this| this.value(target).map(|it| this.without_none(it)))?;
        let extending = self.block(|this| this.extend(old.clone(), &Arg::Ast(value)));
        let has_effects =
            ast::helpers::any_over_expr(value, |it| it.is_call_expr() || it.is_named_expr());
        let is_steady = |it: &Block| !self.is_displaced(&old, &self.context.of_block(it));
        if has_effects && !extending.as_ref().is_ok_and(is_steady) {
            return Ok(false);
        }
        self.frame
            .block
            .extend(reading.into_iter().chain(extending?));
        Ok(true)
    }

    fn is_displaced(&self, place: &Typed, by: &Effects) -> bool {
        let place_reads = self.effects(place).reads;
        by.rebinds.iter().any(|it| place_reads.contains(it))
            || path(&place.expr).is_some_and(|(root, depth)| by.displaces(root, depth))
    }

    /// The right side of an update, which may be lazy.
    fn operand(&mut self, op: Operator, node: &'a Expr) -> Result<Typed> {
        match self.is_lazy(node) {
            true if op == Operator::Add => self.listed(&Arg::Ast(node), Ty::Unknown),
            true => self
                .iterable_of(node)
                .and_then(|it| self.collect(it, Ty::set(Ty::Unknown))),
            false => self.value(node),
        }
    }

    fn update_attribute(
        &mut self,
        field: &'a ast::ExprAttribute,
        op: Operator,
        value: &'a Expr,
    ) -> Result<()> {
        let of = self.value(&field.value).map(|it| self.reusable(it))?;
        let operand = self.apart(|this| this.operand(op, value))?;
        let mut later = self.context.of_block(&operand.0);
        later.absorb(&self.effects(&operand.1));
        let of = self.hold(of, &later);
        let old = self.within(field, |this| this.attribute(of.clone(), &field.attr))?;
        let Some(new) = self.updated(old, op, operand)? else {
            return Ok(());
        };
        let new = self.spill_unless(
            is_cheap(&new.expr) || !self.effects(&new).conflicts(&self.effects(&of)),
            new,
        );
        self.within(field, |this| this.set_attribute(of, &field.attr, new))
    }

    /// The new value, or nothing if the old one has been changed in place.
    fn updated(&mut self, old: Typed, op: Operator, operand: Staged) -> Result<Option<Typed>> {
        let mut later = self.context.of_block(&operand.0);
        later.absorb(&self.effects(&operand.1));
        // Python stores the old collection back, over whatever the right side has put there.
        let is_restored =
            old.ty.members().iter().any(Ty::is_collection) && self.is_displaced(&old, &later);
        let old = if is_restored {
            self.named("updated", old)
        } else {
            old
        };
        let restored = is_restored.then(|| old.clone());
        let (old, operand) = self.sequence_pair(old, operand)?;
        let (old, method) = (
            self.without_none(old),
            format!("__i{}__", crate::lang::syntax::operator_name(op)),
        );
        let done = match (&old.ty, op) {
            (ty, _) if self.types.has_method(ty, &method) => {
                return self.dunder(old, &method, vec![operand]).map(Some);
            }
            (Ty::Union(all), _)
                if all
                    .iter()
                    .any(|it| it.is_collection() || self.types.has_method(it, &method)) =>
            {
                return self.refuse(
                    format!("cannot update {} in place", old.ty),
                    "write out the assignment, or call a method",
                );
            }
            (ty, _) if let Some(function) = self.types.extension(ty, &method) => {
                self.call_callable(function, super::Call::ready(vec![old, operand]))
            }
            (ty @ Ty::Dict(..), _) => {
                return self.refuse(
                    format!("cannot update {ty} in place by `{op}`"),
                    "write out the assignment",
                );
            }
            (Ty::List(_) | Ty::Deque(_), Operator::Add) | (Ty::Set(_), Operator::BitOr) => {
                self.extend(old, &Arg::Ready(operand))
            }
            (Ty::List(_), Operator::Mult) => self.library("repeat_in_place", vec![old, operand]),
            (Ty::Set(_), Operator::Sub) => self.on_sets("difference_update", old, operand),
            (Ty::Set(_), Operator::BitAnd) => self.on_sets("intersection_update", old, operand),
            (Ty::Set(_), Operator::BitXor) => {
                self.on_sets("symmetric_difference_update", old, operand)
            }
            _ => {
                return self
                    .arithmetic(op, old, operand)
                    .and_then(|it| self.guarded(it))
                    .map(Some);
            }
        };
        self.discard(done?);
        Ok(restored)
    }
}
