//! Whether the first two columns of some rows are the edges of a graph, or of a tree.

use petgraph::unionfind::UnionFind;

use super::shape::FieldPosition;

/// What has held of the rows in every case so far.
#[derive(Clone, Copy, Debug)]
pub struct Edges {
    /// The number of vertices.
    pub order: FieldPosition,
    /// The least vertex, 0 or 1.
    pub first: i64,
    pub are_tree: bool,
}

/// The ways of seeing these pairs as edges, of those that are still `possible`. `integers` are the
/// values before the rows.
pub fn narrowed(
    possible: Option<Vec<Edges>>,
    pairs: &[[i64; 2]],
    integers: &[(FieldPosition, i64)],
) -> Vec<Edges> {
    let guesses = || {
        let orders = integers.iter().map(|it| it.0).filter(|it| it.column == 0);
        let guess = |order| {
            [1, 0].map(|first| Edges {
                order,
                first,
                are_tree: true,
            })
        };
        orders.flat_map(guess).collect()
    };
    let mut possible = possible.unwrap_or_else(guesses);
    possible.retain_mut(|edges| {
        let Some(&(_, order)) = integers.iter().find(|it| it.0 == edges.order) else {
            return false;
        };
        let is_vertex = |&vertex: &i64| vertex >= edges.first && vertex - edges.first < order;
        if !pairs.as_flattened().iter().all(is_vertex) {
            return false;
        }
        let mut parts = UnionFind::new(pairs.len() + 2);
        edges.are_tree &= pairs.len() as i64 + 1 == order
            && pairs
                .iter()
                .all(|&[u, v]| parts.union(u as usize, v as usize));
        true
    });
    possible
}
