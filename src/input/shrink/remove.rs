//! Takes items, rows, columns or vertices out of a case, and renumbers what points at them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use crate::input::expr::FormatNode;
use crate::input::model::{Field, Grammar, Kind, Length, ListId, Slot, int_of, items_of};
use crate::input::plan::{FormatPlan, Group};
use crate::input::shape::ShapeKind;
use crate::input::tree::{at_depth_mut, at_path, at_path_mut, items_mut, paths};
use crate::input::{Case, Format, NameRole};
use crate::lang::Value;

/// Something that a case has several of, within the rounds that `path` names.
pub struct Axis {
    along: Along,
    path: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Along {
    /// Whatever this integer counts.
    Count(Slot),
    OpenList(ListId),
    Letters(Slot),
}

/// The case's axes, with at most `most` for each name.
pub fn axes(format: &Format, case: &Case, most: usize) -> Vec<Axis> {
    let (grammar, mut axes) = (format.grammar(), Vec::new());
    let mut add = |along, slot: Slot, depth| {
        axes.extend(
            paths(&case[slot], depth, most)
                .into_iter()
                .map(|path| Axis { along, path }),
        );
    };
    for (id, list) in grammar
        .lists
        .iter()
        .enumerate()
        .filter(|(_, list)| list.is_open())
    {
        add(Along::OpenList(id), list.slots[0], list.depth);
    }
    // Later counts first: queries and edges go before what they point at.
    for (field, plan) in grammar.fields.iter().zip(&format.plan().fields).rev() {
        if plan.role == NameRole::Length {
            add(Along::Count(field.slot), field.slot, field.lists.len());
        } else if field.kind.alphabet().is_some() && !field.bounds.is_exact() {
            add(Along::Letters(field.slot), field.slot, field.lists.len());
        }
    }
    axes
}

impl Axis {
    pub fn length(&self, format: &Format, case: &Case) -> usize {
        let slot = match self.along {
            Along::Count(slot) | Along::Letters(slot) => slot,
            Along::OpenList(id) => format.grammar().lists[id].slots[0],
        };
        match at_path(&case[slot], &self.path) {
            Some(&Value::Int(count)) => count.max(0) as usize,
            Some(Value::Str(text)) => text.len(),
            list => list.map_or(0, |list| items_of(list).len()),
        }
    }

    /// The result is close to valid, and is then repaired.
    pub fn remove(&self, format: &Format, case: &mut Case, gone: Range<usize>) {
        let slots = match self.along {
            Along::Count(count) => {
                let (grammar, plan, length) =
                    (format.grammar(), format.plan(), self.length(format, case));
                return Removal {
                    grammar,
                    plan,
                    case,
                    count,
                    path: &self.path,
                    length,
                    gone,
                }
                .apply();
            }
            Along::OpenList(id) => format.grammar().lists[id].slots.clone(),
            Along::Letters(slot) => vec![slot],
        };
        for slot in slots {
            at_path_mut(&mut case[slot], &self.path)
                .into_iter()
                .for_each(|whole| cut(whole, gone.clone()));
        }
    }
}

fn size(whole: &Value) -> usize {
    if let Value::Str(text) = whole {
        text.len()
    } else {
        items_of(whole).len()
    }
}

fn cut(whole: &mut Value, gone: Range<usize>) {
    let gone = gone.start.min(size(whole))..gone.end.min(size(whole));
    match whole {
        Value::Str(text) => drop(text.drain(gone)),
        Value::List(items) => drop(items.drain(gone)),
        _ => {}
    }
}

/// The removal of some of the things that one integer counts. They are numbered from 0 here.
struct Removal<'a> {
    grammar: &'a Grammar,
    plan: &'a FormatPlan,
    case: &'a mut Case,
    count: Slot,
    path: &'a [usize],
    length: usize,
    gone: Range<usize>,
}

impl Removal<'_> {
    fn apply(mut self) {
        let graphs: Vec<&Group> = (self.plan.groups.iter())
            .filter(|group| {
                group.has(ShapeKind::is_graph)
                    && group
                        .fields
                        .iter()
                        .all(|&id| self.points_here(&self.grammar.fields[id]))
            })
            .collect();
        let heirs = self.heirs(&graphs);
        let mut done = BTreeSet::new();
        for (id, field) in self.grammar.fields.iter().enumerate() {
            if field.lists.len() < self.path.len() || !done.insert(field.slot) {
                continue;
            }
            for (depth, list) in field.lists.iter().enumerate().skip(self.path.len()) {
                if self.plan.counts[*list].1.mentions(self.count)
                    && !self.is_edge_list(&graphs, *list)
                {
                    let is_indexed =
                        matches!(self.grammar.lists[*list].length, Length::Indexed { .. });
                    self.cut_level(field.slot, depth, is_indexed);
                }
            }
            if field.kind.alphabet().is_some()
                && field.bounds.is_exact()
                && field.bounds.hi.node.mentions(self.count)
            {
                self.cut_level(field.slot, field.lists.len(), false);
            }
            if self.is_permutation(id) {
                self.below(field.slot, field.lists.len() - 1)
                    .into_iter()
                    .for_each(rank);
            } else if self.points_here(field) {
                self.renumber(field, &heirs);
            }
        }
        for graph in graphs {
            self.drop_collapsed_edges(graph);
        }
        self.reduce(self.count, self.gone.len());
    }

    fn below(&mut self, slot: Slot, depth: usize) -> Vec<&mut Value> {
        let whole = at_path_mut(&mut self.case[slot], self.path);
        whole.map_or(Vec::new(), |whole| {
            at_depth_mut(whole, depth.saturating_sub(self.path.len()))
        })
    }

    fn reduce(&mut self, slot: Slot, by: usize) {
        if let Some(Value::Int(count)) = at_path_mut(&mut self.case[slot], self.path) {
            *count = count.saturating_sub(by as i64);
        }
    }

    fn lists_of(&self, graph: &Group) -> Vec<ListId> {
        graph
            .fields
            .iter()
            .filter_map(|&id| self.grammar.fields[id].lists.last().copied())
            .collect()
    }

    fn is_edge_list(&self, graphs: &[&Group], list: ListId) -> bool {
        graphs
            .iter()
            .any(|graph| self.lists_of(graph).contains(&list))
    }

    fn cut_level(&mut self, slot: Slot, depth: usize, is_indexed: bool) {
        let (length, gone) = (self.length.max(1), self.gone.clone());
        for whole in self.below(slot, depth) {
            // `p[i in 2..n]` has no item for the first thing, and `a[2 * n]` has two for each.
            let missing = if is_indexed {
                length.saturating_sub(size(whole))
            } else {
                0
            };
            let (each, start) = (
                (size(whole) / length).max(1),
                gone.start.saturating_sub(missing),
            );
            cut(whole, start * each..(start + gone.len()) * each);
        }
    }

    fn is_permutation(&self, id: usize) -> bool {
        let is_own = |group: &&Group| {
            group.fields == [id] && self.plan.counts[group.list].1.mentions(self.count)
        };
        self.plan.groups.iter().filter(is_own).any(|group| {
            group.has(|kind| kind == ShapeKind::Permutation)
                || (group.has(ShapeKind::forbids_repeats)
                    && self.points_here(&self.grammar.fields[id]))
        })
    }

    /// Whether the field's values are numbers of the things.
    fn points_here(&self, field: &Field) -> bool {
        matches!(field.kind, Kind::Int { .. })
            && (field.bounds.hi.node.mentions(self.count) || self.is_parent(field))
    }

    fn is_parent(&self, field: &Field) -> bool {
        field.bounds.hi.node.has(&mut |node| {
            matches!(*node, FormatNode::Index { list, .. } if self.plan.counts[list].1.mentions(self.count))
        })
    }

    /// The number that the field gives to the first thing.
    fn first_number(&self, field: &Field) -> i64 {
        let from_zero =
            self.plan.slot_ranges[field.slot].lo == 0 && field.bounds.hi.node.name().is_none();
        i64::from(!from_zero)
    }

    fn column(&self, field: &Field) -> Vec<i64> {
        let items = at_path(&self.case[field.slot], self.path).map_or(&[][..], items_of);
        items
            .iter()
            .map(|item| int_of(item).saturating_sub(self.first_number(field)))
            .collect()
    }

    /// For each vertex that goes, the nearest one that stays, which takes over its edges.
    fn heirs(&self, graphs: &[&Group]) -> BTreeMap<i64, i64> {
        let fields = &self.grammar.fields;
        let mut edges: Vec<(i64, i64)> = Vec::new();
        for graph in graphs {
            let [from, to] = [0, 1].map(|end| self.column(&fields[graph.fields[end]]));
            edges.extend(from.into_iter().zip(to));
        }
        for parents in fields
            .iter()
            .filter(|field| self.is_parent(field))
            .map(|field| self.column(field))
        {
            let first_child = self.length.saturating_sub(parents.len()) as i64;
            edges.extend(parents.into_iter().zip(first_child..));
        }
        let goes = |vertex: i64| usize::try_from(vertex).is_ok_and(|at| self.gone.contains(&at));
        let (mut onward, mut pending) = (BTreeMap::<i64, Vec<i64>>::new(), VecDeque::new());
        // Along the edges first, so that a vertex joins its parent and not a child.
        let backward: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
        let mut heirs = BTreeMap::new();
        for edges in [edges, backward] {
            for (from, to) in edges.into_iter().filter(|edge| goes(edge.1)) {
                match if goes(from) {
                    heirs.get(&from).copied()
                } else {
                    Some(from)
                } {
                    Some(heir) => pending.push_back((to, heir)),
                    None => onward.entry(from).or_default().push(to),
                }
            }
            while let Some((vertex, heir)) = pending.pop_front() {
                heirs.entry(vertex).or_insert(heir);
                pending.extend(
                    onward
                        .remove(&vertex)
                        .into_iter()
                        .flatten()
                        .map(|next| (next, heir)),
                );
            }
        }
        heirs
    }

    fn renumber(&mut self, field: &Field, heirs: &BTreeMap<i64, i64>) {
        let (first, start, end) = (
            self.first_number(field),
            self.gone.start as i64,
            self.gone.end as i64,
        );
        for value in self.below(field.slot, field.lists.len()) {
            let old = int_of(value).saturating_sub(first);
            let kept = heirs.get(&old).copied().unwrap_or(old);
            let new = match kept {
                _ if kept >= end => kept - (end - start),
                _ if kept >= start => (start - 1).max(0),
                _ => kept,
            };
            *value = Value::Int(new.saturating_add(first));
        }
    }

    fn drop_collapsed_edges(&mut self, graph: &Group) {
        let [from, to] = [0, 1].map(|end| self.column(&self.grammar.fields[graph.fields[end]]));
        let (is_simple, mut seen) = (
            graph.has(|kind| matches!(kind, ShapeKind::Simple | ShapeKind::Distinct)),
            BTreeSet::new(),
        );
        let stays =
            |(a, b): (i64, i64)| a != b && (!is_simple || seen.insert((a.min(b), a.max(b))));
        let stays: Vec<bool> = from.into_iter().zip(to).map(stays).collect();
        let lists: BTreeSet<ListId> = self.lists_of(graph).into_iter().collect();
        for &slot in lists
            .iter()
            .flat_map(|&list| &self.grammar.lists[list].slots)
        {
            if let Some(Value::List(items)) = at_path_mut(&mut self.case[slot], self.path) {
                let mut stays = stays.iter();
                items.retain(|_| stays.next() != Some(&false));
            }
        }
        if let Some(edges) = self.plan.counts[graph.list]
            .1
            .name()
            .filter(|name| name.slot != self.count)
        {
            self.reduce(edges.slot, stays.iter().filter(|&&stays| !stays).count());
        }
    }
}

/// Makes different integers consecutive, from the least of 1 and themselves, in the same order.
fn rank(list: &mut Value) {
    let mut sorted: Vec<i64> = items_of(list).iter().map(int_of).collect();
    sorted.sort_unstable();
    let first = sorted.first().map_or(1, |&least| least.min(1));
    for item in items_mut(list) {
        *item = Value::Int(first + sorted.partition_point(|&other| other < int_of(item)) as i64);
    }
}
