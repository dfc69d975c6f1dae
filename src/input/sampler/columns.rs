//! Builds the lists that have a shape, whole, before their first item is asked for.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::aim::Flavour;
use super::draw::Draw;
use super::pattern::{Distribution, Successor};
use super::rows::{RowRule, Rows};
use crate::input::expr::{Env, FormatNode, Round};
use crate::input::model::{FieldId, Kind, Length, ListId};
use crate::input::plan::{Group, PartialBounds};
use crate::input::shape::{ShapeKind, compare};
use crate::input::walk::{Cause, WalkResult, fail};
use crate::interval::Interval;
use crate::lang::Value;

/// One group, at the beginning of its list.
pub struct Site<'a> {
    pub group: &'a Group,
    pub count: usize,
    pub partial: PartialBounds<'a>,
    /// The measures that each column may have in any round.
    pub ranges: Vec<Interval>,
    /// Whether those ranges are all that limits a row.
    pub is_free: bool,
}

impl Site<'_> {
    pub fn has(&self, shape: ShapeKind) -> bool {
        self.group.kinds.contains(&shape)
    }

    /// Whether a round may hold these measures.
    pub fn fits(&self, row: &[i128]) -> bool {
        if self.is_free {
            return self
                .ranges
                .iter()
                .zip(row)
                .all(|(range, &measure)| range.contains(measure));
        }
        let pins: Vec<_> = (self.group.fields.iter().zip(row))
            .map(|(&id, &measure)| (id, Interval::point(measure)))
            .collect();
        let partial = self.partial.pinned(&pins);
        (pins.iter().zip(&self.ranges)).all(|(&(id, pin), range)| {
            partial.room(id).meet(*range).contains(pin.lo) && partial.allows(id)
        })
    }

    pub fn no_room<T>(&self) -> WalkResult<T> {
        fail(
            &self.group.range,
            Cause::Flaw(format!(
                "the bounds leave no way to make {} such items",
                self.count
            )),
        )
    }
}

impl Draw<'_> {
    /// The lengths that a list with no count needs for its shapes.
    pub(super) fn counts_for_shapes(&self, id: ListId, env: &Env) -> Interval {
        let partial = self.partial().before_list(id, env);
        let mut counts = Interval::NATURAL;
        for group in self.plan.groups.iter().filter(|group| group.list == id) {
            if let Some(vertices) = group
                .vertices
                .as_ref()
                .filter(|_| group.has(ShapeKind::spans))
            {
                counts.lo = partial.of(&vertices.count.node).lo - 1;
                counts.hi = if group.has(|kind| kind == ShapeKind::Tree) {
                    counts.lo
                } else {
                    counts.hi
                };
            }
            if group.has(|kind| kind.forbids_repeats() || kind == ShapeKind::Simple)
                && self.is_numeric(group)
            {
                let widths = group
                    .fields
                    .iter()
                    .map(|&field| partial.room(field).width());
                counts.hi = counts.hi.min(widths.fold(1, i128::saturating_mul));
            }
        }
        counts
    }

    pub(super) fn build_columns(&mut self, id: ListId, count: usize, env: &Env) -> WalkResult {
        let groups = self.plan.groups.iter().filter(|group| group.list == id);
        for &field in groups.clone().flat_map(|group| &group.fields) {
            self.fields[field].column = None;
        }
        let partial = self.partial().before_list(id, env);
        if self.flavour == Some(Flavour::Relaxing) {
            self.build_relaxing(id, count, partial);
        }
        let mut groups: Vec<_> = groups
            .filter(|group| count > 0 && partial.may_hold(&group.given))
            .collect();
        // Edges are the hardest to meet by chance, and pairs are distinct if one of their parts is.
        groups.sort_by_key(|group| {
            (
                !group.has(ShapeKind::is_graph),
                !group.has(ShapeKind::forbids_repeats),
                group.fields.len(),
            )
        });
        for &group in &groups {
            if group
                .fields
                .iter()
                .all(|&field| self.fields[field].column.is_none())
            {
                let site = self.site(group, count, partial);
                let columns = self.columns(&site)?;
                for (&field, column) in group.fields.iter().zip(columns) {
                    self.fields[field].column = Some(column);
                }
            } else if let Some(order) = group.order() {
                let partners = groups
                    .iter()
                    .find(|other| other.fields.contains(&group.fields[0]));
                self.sort_rows(group.fields[0], order, &partners.unwrap_or(&group).fields);
            }
        }
        Ok(())
    }

    fn site<'s>(&self, group: &'s Group, count: usize, partial: PartialBounds<'s>) -> Site<'s> {
        let first = self.grammar.lists[group.list].fields.start;
        let is_free = group.fields.iter().all(|&id| {
            let plan = &self.plan.fields[id];
            plan.guards.is_empty()
                && !self.any_bound(id, |node| {
                    node.name().is_some_and(|name| name.ready > first)
                })
        });
        let range = |&id: &FieldId| {
            let room = self.plan.fields[id].practical(&self.grammar.fields[id], partial.room(id));
            let items = |first| Interval::between((first, first + count as i64 - 1));
            group.first.map_or(room, |first| room.meet(items(first)))
        };
        Site {
            group,
            count,
            partial,
            ranges: group.fields.iter().map(range).collect(),
            is_free,
        }
    }

    fn any_bound(&self, id: FieldId, mut test: impl FnMut(&FormatNode) -> bool) -> bool {
        let (bounds, plan) = (&self.grammar.fields[id].bounds, &self.plan.fields[id]);
        let demands = plan
            .floors
            .iter()
            .chain(&plan.ceilings)
            .map(|demand| &demand.holds);
        demands
            .chain([&bounds.lo.node, &bounds.hi.node])
            .any(|node| node.has(&mut test))
    }

    fn is_numeric(&self, group: &Group) -> bool {
        let kind = |&id: &FieldId| &self.grammar.fields[id].kind;
        group
            .fields
            .iter()
            .map(kind)
            .all(|kind| matches!(kind, Kind::Int { .. } | Kind::Real { .. }))
    }

    /// No columns at all leaves the shape to chance.
    fn columns(&mut self, site: &Site) -> WalkResult<Vec<Vec<Value>>> {
        let group = site.group;
        self.work += site.count as u64;
        let is_own_index = |node: &FormatNode| matches!(*node, FormatNode::Index { list, .. } if list == group.list);
        let follows_index = group
            .fields
            .iter()
            .any(|&id| self.any_bound(id, is_own_index));
        let measures = match group.fields.len() {
            _ if site.ranges.iter().any(|range| range.is_empty()) => return site.no_room(),
            _ if !self.is_numeric(group) => return self.string_columns(site),
            1 => self.sequence(site, follows_index)?,
            _ if follows_index => return Ok(Vec::new()),
            _ if site.has(ShapeKind::Convex) && site.count >= 3 => self.polygon(site)?,
            _ if group.has(ShapeKind::is_graph) => self.edges(site)?,
            _ => self.distinct(site)?,
        };
        let column = |(at, &id): (usize, &FieldId)| {
            let own = measures.iter().skip(at).step_by(group.fields.len());
            own.map(|&measure| self.grammar.fields[id].kind.value(measure))
                .collect()
        };
        Ok(group.fields.iter().enumerate().map(column).collect())
    }

    /// Different rows, from the least part of the ranges that suits the size and the pattern.
    fn distinct(&mut self, site: &Site) -> WalkResult<Vec<i128>> {
        let count = site.count as i128;
        let side = if site.ranges.len() == 1 {
            count
        } else {
            count.isqrt() + 1
        };
        let mut near = Vec::new();
        for (&id, &range) in site.group.fields.iter().zip(&site.ranges) {
            let window = self.window(id, range).hull(range.around(0, side - 1));
            near.push(match self.pattern(id) {
                Distribution::Uniform
                | Distribution::Ascending
                | Distribution::Descending
                | Distribution::Halves
                | Distribution::Alternating
                | Distribution::Successor(_)
                | Distribution::Colliding(_) => window,
                pattern => {
                    let centre = self.number(id, pattern, window, Round::default());
                    window.around(centre, side - 1)
                }
            });
        }
        let mut rows = Rows::new(RowRule::Distinct);
        let is_full = [&near, &site.ranges]
            .iter()
            .any(|ranges| rows.fill(site.count, ranges, |row| site.fits(row), &mut self.rng));
        if is_full {
            Ok(rows.measures)
        } else {
            site.no_room()
        }
    }

    fn sequence(&mut self, site: &Site, follows_index: bool) -> WalkResult<Vec<i128>> {
        let (id, count) = (site.group.fields[0], site.count);
        let is_strict = site.group.has(ShapeKind::forbids_repeats);
        let mut measures = if is_strict {
            self.distinct(site)?
        } else {
            self.free_sequence(site)
        };
        let liked = match self.pattern(id) {
            Distribution::Successor(form)
                if is_strict && !follows_index && site.group.order().is_none() =>
            {
                let form = if form == Successor::Pairs {
                    form
                } else {
                    Successor::Cycle
                };
                measures.sort_unstable();
                return Ok((0..count).map(|at| measures[form.of(at, count)]).collect());
            }
            Distribution::Ascending | Distribution::Counting(_) => Some(Ordering::Less),
            Distribution::Descending => Some(Ordering::Greater),
            _ => None,
        };
        let order = site.group.order().or(liked);
        if order.is_some() || follows_index {
            measures.sort_unstable();
        }
        if !follows_index {
            if order == Some(Ordering::Greater) {
                measures.reverse();
            }
            return Ok(measures);
        }
        let mut ranges = self.ranges_by_round(site);
        let falls = site
            .group
            .order()
            .map_or(ranges[0].hi > ranges[count - 1].hi, Ordering::is_gt);
        if falls {
            ranges.reverse();
        }
        if !fit_ascending(&mut measures, &ranges, is_strict) {
            return site.no_room();
        }
        for _ in 0..if order.is_none() { 2 * count } else { 0 } {
            let a = self.rng.below(count);
            let b = (a + self.rng.by_magnitude(Interval::new(0, count as i128)) as usize) % count;
            if ranges[a].contains(measures[b]) && ranges[b].contains(measures[a]) {
                measures.swap(a, b);
            }
        }
        if falls {
            measures.reverse();
        }
        Ok(measures)
    }

    fn free_sequence(&mut self, site: &Site) -> Vec<i128> {
        let (id, range, count) = (site.group.fields[0], site.ranges[0], site.count);
        let item = |at| {
            let liked = self.pick(
                id,
                range,
                Round {
                    at,
                    count,
                    index: 0,
                },
            );
            let others = std::iter::repeat_with(|| self.rng.by_magnitude(range)).take(64);
            std::iter::once(liked)
                .chain(others)
                .find(|&measure| site.fits(&[measure]))
                .unwrap_or(liked)
        };
        (0..count).map(item).collect()
    }

    fn ranges_by_round(&self, site: &Site) -> Vec<Interval> {
        let first = match &self.grammar.lists[site.group.list].length {
            Length::Indexed { bounds, .. } => site.partial.of(&bounds.lo.node).lo,
            _ => 0,
        };
        let range = |at: usize| {
            let mut partial = site.partial;
            partial.index = Some((site.group.list, first + at as i128));
            partial.room(site.group.fields[0]).meet(site.ranges[0])
        };
        (0..site.count).map(range).collect()
    }

    /// Rows that hold strings, drawn again while they repeat.
    fn string_columns(&mut self, site: &Site) -> WalkResult<Vec<Vec<Value>>> {
        let (group, count) = (site.group, site.count);
        let (mut rows, mut seen, mut misses) = (Vec::new(), FxHashSet::default(), 0usize);
        while rows.len() < count {
            let mut row = Vec::new();
            for (&id, &range) in group.fields.iter().zip(&site.ranges) {
                let measure = match misses {
                    0..4 => self.pick(
                        id,
                        range,
                        Round {
                            at: rows.len(),
                            count,
                            index: 0,
                        },
                    ),
                    _ => self.rng.within(range.around(0, (misses / 4) as i128)),
                };
                row.push(self.value(id, measure, rows.len(), misses > 0)?);
            }
            let key: Vec<String> = row.iter().map(Value::to_string).collect();
            if !group.has(ShapeKind::forbids_repeats) || seen.insert(key) {
                rows.push(row);
                misses = misses.min(3);
            } else if misses < 256 + 32 * count {
                misses += 1;
            } else {
                return site.no_room();
            }
            if self.is_overworked() {
                return fail(&group.range, Cause::TooLarge);
            }
        }
        if let Some(order) = group.order() {
            rows.sort_by(|a, b| ordered(&a[0], &b[0], order));
        }
        let column = |at: usize| {
            rows.iter_mut()
                .map(|row| std::mem::replace(&mut row[at], Value::Int(0)))
                .collect()
        };
        Ok((0..group.fields.len()).map(column).collect())
    }

    /// Puts the rows of `fields` in the order of one of them.
    fn sort_rows(&mut self, by: FieldId, order: Ordering, fields: &[FieldId]) {
        let Some(keys) = &self.fields[by].column else {
            return;
        };
        let mut rows: Vec<usize> = (0..keys.len()).collect();
        rows.sort_by(|&a, &b| ordered(&keys[a], &keys[b], order));
        for &id in fields {
            if let Some(column) = &mut self.fields[id].column {
                *column = rows.iter().map(|&row| column[row].clone()).collect();
            }
        }
    }

    /// Gives a round that failed one of the later rows, where their order is free.
    pub(super) fn exchange_row(&mut self, list: ListId, round: Round) {
        let groups = self.plan.groups.iter().filter(|group| group.list == list);
        let fields = &self.grammar.lists[list].fields;
        let is_movable = |group: &Group| {
            group.order().is_none() && group.fields.iter().all(|id| fields.contains(id))
        };
        if groups.clone().next().is_some() && groups.into_iter().all(is_movable) {
            let other = round.at + self.rng.below(round.count - round.at);
            let own = fields
                .clone()
                .filter(|&id| self.grammar.fields[id].lists.last() == Some(&list));
            for id in own {
                if let Some(column) = self.fields[id]
                    .column
                    .as_mut()
                    .filter(|column| other < column.len())
                {
                    column.swap(round.at, other);
                }
            }
        }
    }
}

fn ordered(a: &Value, b: &Value, order: Ordering) -> Ordering {
    if order.is_lt() {
        compare(a, b)
    } else {
        compare(b, a)
    }
}

/// Moves sorted measures into their own ranges, keeping their order, if that can be done.
fn fit_ascending(measures: &mut [i128], ranges: &[Interval], is_strict: bool) -> bool {
    let step = i128::from(is_strict);
    let mut most = Interval::ANY.hi;
    let mut ceilings: Vec<i128> = Vec::with_capacity(ranges.len());
    for range in ranges.iter().rev() {
        most = range.hi.min(most - step);
        ceilings.push(most);
    }
    let mut least = Interval::ANY.lo;
    measures
        .iter_mut()
        .zip(ranges)
        .zip(ceilings.into_iter().rev())
        .all(|((measure, range), most)| {
            least = (*measure).min(most).max(range.lo).max(least + step);
            *measure = least;
            least <= most
        })
}
