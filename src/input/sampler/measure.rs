//! Draws one number, or the length of one string, so that what comes later can still be met.

use super::aim::Lengths;
use super::draw::{Draw, round_of};
use super::pattern::Distribution;
use crate::input::NameRole;
use crate::input::expr::{Env, Round};
use crate::input::model::{FieldId, Kind};
use crate::input::plan::PartialBounds;
use crate::input::walk::{Cause, WalkResult, fail};
use crate::interval::Interval;

/// How many ranges are examined in the search for a value that the conditions allow.
const SEARCH_STEPS: u32 = 400;

impl Draw<'_> {
    pub(super) fn measure(
        &mut self,
        id: FieldId,
        declared: Interval,
        env: &Env,
    ) -> WalkResult<i128> {
        let (field, plan) = (&self.grammar.fields[id], &self.plan.fields[id]);
        let round = round_of(field, env);
        let mut range = self.plan.tightened(id, declared, env);
        let is_summed = !plan.sum_floors.is_empty() || !plan.sum_ceilings.is_empty();
        if range.is_empty() {
            let blamed = plan.floors.iter().chain(&plan.ceilings).find(|demand| {
                let bound = env.int(&demand.holds).ok();
                [(range.lo, declared.lo), (range.hi, declared.hi)]
                    .iter()
                    .any(|end| bound == Some(end.0) && end.0 != end.1)
            });
            return fail(
                blamed.map_or(&field.range, |demand| &demand.range),
                Cause::False,
            );
        }
        range = plan.practical(field, range);
        if is_summed {
            range = self.share_of_sum(id, range, round, env)?;
        }
        let measure = match plan.guards.is_empty() {
            true => self.pick(id, range, round),
            false => self.guarded(id, range, round, self.partial().at_field(id, env))?,
        };
        self.fields[id].last = (round.at, measure);
        Ok(measure)
    }

    /// By the field's pattern, within the size.
    pub(super) fn pick(&mut self, id: FieldId, range: Interval, round: Round) -> i128 {
        let (field, plan, size) = (
            &self.grammar.fields[id],
            &self.plan.fields[id],
            self.aim.size,
        );
        if plan.is_length(field) {
            let reach = (self.strategy.as_mut())
                .map_or(size.lengths, |it| it.reach(id, range, size, &mut self.rng));
            return self.length(range, reach);
        }
        let window = self.window(id, range);
        let echo =
            (self.strategy.as_mut()).and_then(|it| it.echo(&self.fields[..id], &mut self.rng));
        echo.filter(|&echo| window.contains(echo))
            .unwrap_or_else(|| {
                let pattern = self.pattern(id);
                self.number(id, pattern, window, round)
            })
    }

    /// The values that the size allows.
    pub(super) fn window(&self, id: FieldId, range: Interval) -> Interval {
        let reach =
            i128::from(self.aim.size.values) << self.round_failures.saturating_sub(3).min(8);
        match self.grammar.fields[id].kind {
            Kind::Word(_) => range,
            Kind::Real { places } => range.around(0, reach * 10i128.pow(places.min(12))),
            _ if self.plan.fields[id].role != NameRole::Value => range,
            _ if self.plan.fields[id].uses.selects && range.width() <= 16 => range,
            _ => range.around(0, reach),
        }
    }

    pub(super) fn length(&mut self, range: Interval, reach: u64) -> i128 {
        let range = range.around(range.lo, reach.into());
        let pattern = match self.aim.lengths {
            Lengths::Most if self.round_failures == 0 => Distribution::High,
            Lengths::Nearly(sixteenths) => {
                let less = (range.width() * i128::from(sixteenths) / 16).max(1);
                let shorter = self.rng.within(range.around(range.hi, less));
                return self.rng.choose(&[range.hi, shorter]);
            }
            Lengths::Uniform => match &mut self.strategy {
                Some(strategy) => return strategy.length(range, &mut self.rng),
                None => Distribution::Uniform,
            },
            Lengths::Most | Lengths::Yielding => self.rng.choose(&[
                Distribution::High,
                Distribution::Uniform,
                Distribution::Magnitude,
                Distribution::Magnitude,
            ]),
        };
        pattern.pick(range, Round::default(), &mut self.rng)
    }

    /// The part of `range` that leaves the later items of the list a way to meet bounds on their sum.
    fn share_of_sum(
        &mut self,
        id: FieldId,
        range: Interval,
        round: Round,
        env: &Env,
    ) -> WalkResult<Interval> {
        let state = &mut self.fields[id];
        state.sum = match state.last {
            _ if round.at == 0 => 0,
            (at, measure) if at != round.at => state.sum + measure,
            _ => state.sum,
        };
        // Until this item has a measure, a second try must not add the one before it again.
        state.last = (round.at, 0);
        let (sum, later) = (state.sum, (round.count - round.at - 1) as i128);
        let (plan, partial) = (&self.plan.fields[id], self.partial().at_field(id, env));
        let mut share = range;
        for ceiling in &plan.sum_ceilings {
            let spare = partial.of(&ceiling.holds).hi - sum - (later + 1) * range.lo;
            let takes_all = (self.strategy.as_mut())
                .is_some_and(|it| it.takes_rest_of_sum(round.count, &mut self.rng));
            let taken = if takes_all {
                spare
            } else {
                spare.min(2 * spare / (later + 1) + 1)
            };
            share.hi = share.hi.min(range.lo + taken);
        }
        for floor in &plan.sum_floors {
            share.lo = share
                .lo
                .max(partial.of(&floor.holds).lo - sum - later * range.hi);
        }
        match plan.sum_floors.iter().chain(&plan.sum_ceilings).next() {
            Some(demand) if share.lo > range.hi || share.hi < range.lo => {
                fail(&demand.range, Cause::False)
            }
            _ => Ok(Interval::new(share.lo, share.hi.max(share.lo))),
        }
    }

    fn guarded(
        &mut self,
        id: FieldId,
        range: Interval,
        round: Round,
        partial: PartialBounds,
    ) -> WalkResult<i128> {
        let search = Bisection { id, partial };
        let plan = &self.plan.fields[id];
        let is_longest =
            self.aim.lengths == Lengths::Most && plan.is_length(&self.grammar.fields[id]);
        if !is_longest {
            let (first, step) = (self.pick(id, range, round), self.rng.choose(&[-1, 1]));
            let near = [first, first + step, first - step];
            if let Some(found) = near
                .into_iter()
                .find(|&value| range.contains(value) && search.allows(value))
            {
                return Ok(found);
            }
        }
        let Some(allowed) = search.narrowed(range) else {
            let pins = [(id, range)];
            let blamed = plan
                .guards
                .iter()
                .find(|guard| !partial.pinned(&pins).may_hold(&guard.holds));
            return fail(&blamed.unwrap_or(&plan.guards[0]).range, Cause::False);
        };
        let mut wanted = self.pick(id, allowed, round);
        if is_longest {
            wanted = search.even_length(Interval::new(allowed.lo, wanted));
        }
        Ok(search
            .end(Interval::new(allowed.lo, wanted), RangeEnd::High)
            .unwrap_or(allowed.lo))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RangeEnd {
    Low,
    High,
}

/// Looks for the values of one field that its guards allow, by halving.
struct Bisection<'a> {
    id: FieldId,
    partial: PartialBounds<'a>,
}

impl Bisection<'_> {
    fn may_allow(&self, range: Interval) -> bool {
        self.partial.pinned(&[(self.id, range)]).allows(self.id)
    }

    fn allows(&self, value: i128) -> bool {
        self.may_allow(Interval::point(value))
    }

    fn narrowed(&self, range: Interval) -> Option<Interval> {
        let lo = self.end(range, RangeEnd::Low)?;
        Some(Interval::new(
            lo,
            self.end(Interval::new(lo, range.hi), RangeEnd::High)
                .unwrap_or(lo),
        ))
    }

    /// The allowed value that is nearest to one end of the range.
    fn end(&self, range: Interval, end: RangeEnd) -> Option<i128> {
        let first = if end == RangeEnd::Low {
            range.lo
        } else {
            range.hi
        };
        if self.allows(first) {
            return Some(first);
        }
        let mut pending = vec![range];
        for _ in 0..SEARCH_STEPS {
            let part = pending.pop()?;
            if !self.may_allow(part) {
                continue;
            }
            if part.only().is_some() {
                return part.only();
            }
            let middle = part.lo + (part.width() - 1) / 2;
            let (low, high) = (
                Interval::new(part.lo, middle),
                Interval::new(middle + 1, part.hi),
            );
            pending.extend(if end == RangeEnd::Low {
                [high, low]
            } else {
                [low, high]
            });
        }
        None
    }

    /// The greatest length that lets later ones be as long, where it takes from them: 1000 under
    /// `n * m <= 1e6`.
    fn even_length(&self, range: Interval) -> i128 {
        let leaves = |length, others| {
            let mut partial = self.partial;
            partial.least_length = others;
            Bisection {
                id: self.id,
                partial,
            }
            .allows(length)
        };
        let (mut even, mut too_long) = (range.lo, range.hi + 1);
        if leaves(range.hi, range.hi) || !leaves(even, even) {
            return range.hi;
        }
        while too_long - even > 1 {
            let middle = (even + too_long) / 2;
            *(if leaves(middle, middle) {
                &mut even
            } else {
                &mut too_long
            }) = middle;
        }
        if leaves(range.hi, even) {
            range.hi
        } else {
            even
        }
    }
}
