//! A weighted graph in which one vertex with many edges comes nearer again and again. That is slow
//! for SPFA, and for a Dijkstra that expands outdated entries.

use super::draw::Draw;
use super::rows::{RowRule, Rows};
use crate::input::model::ListId;
use crate::input::plan::PartialBounds;
use crate::input::shape::ShapeKind;
use crate::interval::Interval;
use crate::lang::Value;

impl Draw<'_> {
    /// A path from the first vertex, an edge from each of its vertices to a hub, and edges from there.
    pub(super) fn build_relaxing(&mut self, list: ListId, count: usize, partial: PartialBounds) {
        let own = self.grammar.lists[list].fields.clone();
        let is_edge = |&id: &usize| {
            self.plan.begins_weighted_edge(self.grammar, id)
                && self.grammar.fields[id].lists.last() == Some(&list)
        };
        let Some(first) = own.into_iter().find(is_edge) else {
            return;
        };
        (first..first + 3).for_each(|id| self.fields[id].column = None);
        let vertices = partial.room(first).hull(partial.room(first + 1));
        let weights = partial.room(first + 2).meet(Interval::new(1, 1 << 40));
        let (edges, others) = (count as i128, vertices.width() - 1);
        let spans = self
            .plan
            .groups
            .iter()
            .any(|it| it.list == list && it.has(ShapeKind::spans));
        let steps = (others / 2)
            .min(edges / 3)
            .min(weights.width() / (weights.lo + 1));
        let steps = if spans {
            steps.min(edges - others + 1)
        } else {
            steps
        };
        if steps < 2 {
            return;
        }
        let (hub, mut rows, mut costs) =
            (vertices.lo + steps, Rows::new(RowRule::Simple), Vec::new());
        let path = (vertices.lo..hub).flat_map(|at| {
            let inward = ([at, hub], weights.lo + (hub - 1 - at) * (weights.lo + 1));
            [inward, ([at, at + 1], weights.lo)]
        });
        let outward = (hub + 1..=vertices.hi)
            .rev()
            .map(|at| ([hub, at], weights.hi));
        for (edge, cost) in path.chain(outward) {
            if rows.len() < count && rows.add(&edge) {
                costs.push(cost);
            }
        }
        let beyond = [Interval::new(hub, vertices.hi); 2];
        if rows.fill(count, &beyond, |edge| edge[0] < edge[1], &mut self.rng) {
            costs.resize(count, weights.hi);
            let mut edges = Vec::from_iter(
                rows.measures
                    .chunks(2)
                    .zip(costs)
                    .map(|(ends, cost)| [ends[0], ends[1], cost]),
            );
            // In the path's own order, one sweep from the hub would settle it all.
            self.rng.shuffle(&mut edges);
            for at in 0..3 {
                self.fields[first + at].column =
                    Some(edges.iter().map(|it| Value::Int(it[at] as i64)).collect());
            }
        }
    }
}
