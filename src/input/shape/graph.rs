//! Whether a list of edges is a tree, connected, reachable or free of cycles.

use super::{ShapeError, ShapeKind};
use crate::input::model::int_of;
use crate::lang::Value;

pub struct Graph {
    count: i128,
    first: i64,
    /// With vertices from 0.
    edges: Vec<(usize, usize)>,
}

impl Graph {
    pub fn new(count: i128, first: i64, columns: &[&[Value]]) -> Result<Self, String> {
        let vertex = |value: &Value| {
            let from_zero = i128::from(int_of(value)) - i128::from(first);
            (0..count)
                .contains(&from_zero)
                .then_some(from_zero as usize)
                .ok_or_else(|| format!("{value} is not among the {count} vertices from {first}"))
        };
        let edges = (columns[0].iter().zip(columns[1]))
            .map(|(from, to)| Ok((vertex(from)?, vertex(to)?)))
            .collect::<Result<_, String>>()?;
        Ok(Self {
            count,
            first,
            edges,
        })
    }

    pub fn flaw(self, kind: ShapeKind) -> ShapeError {
        let (count, edges) = (self.count, self.edges.len() as i128);
        match kind {
            ShapeKind::Dag => self
                .has_cycle()
                .then(|| "the edges form a cycle".to_owned()),
            _ if edges < count - 1 || (kind == ShapeKind::Tree && edges != count - 1) => {
                Some(format!(
                    "{count} vertices need {} edges, and there are {edges}",
                    count - 1
                ))
            }
            _ => self.unreached(kind == ShapeKind::Reachable).map(|vertex| {
                let first = i128::from(self.first);
                format!(
                    "no path leads from vertex {first} to vertex {}",
                    first + vertex as i128
                )
            }),
        }
    }

    fn unreached(&self, directed: bool) -> Option<usize> {
        let count = usize::try_from(self.count)
            .ok()
            .filter(|&count| count > 0)?;
        if !directed {
            return self.first_apart(count);
        }
        let successors = Successors::new(count, self.edges.iter().copied());
        let (mut seen, mut pending) = (vec![false; count], vec![0]);
        while let Some(vertex) = pending.pop() {
            if !std::mem::replace(&mut seen[vertex], true) {
                pending.extend(successors.of(vertex));
            }
        }
        seen.iter().position(|&seen| !seen)
    }

    /// By union-find, whose one small array stays in the processor's cache where a search's do not.
    /// A set's root is its least vertex, so any root but 0 is not joined to it.
    fn first_apart(&self, count: usize) -> Option<usize> {
        // There are no more vertices than edges and one, and the limit on values bounds those.
        let mut parents = Vec::from_iter(0..count as u32);
        for &(a, b) in &self.edges {
            let (a, b) = (root(&mut parents, a), root(&mut parents, b));
            parents[a.max(b)] = a.min(b) as u32;
        }
        (1..count).find(|&vertex| parents[vertex] as usize == vertex)
    }

    fn has_cycle(mut self) -> bool {
        // The vertices may be far more than the edges, so number only those in use.
        let mut used: Vec<usize> = self.edges.iter().flat_map(|&(a, b)| [a, b]).collect();
        used.sort_unstable();
        used.dedup();
        let mut waiting = vec![0usize; used.len()];
        for edge in &mut self.edges {
            let number = |vertex| used.partition_point(|&other| other < vertex);
            *edge = (number(edge.0), number(edge.1));
            waiting[edge.1] += 1;
        }
        let successors = Successors::new(used.len(), self.edges.into_iter());
        let mut free: Vec<usize> = (0..used.len()).filter(|&at| waiting[at] == 0).collect();
        while let Some(vertex) = free.pop() {
            for next in successors.of(vertex) {
                waiting[next] -= 1;
                free.extend((waiting[next] == 0).then_some(next));
            }
        }
        waiting.iter().any(|&edges| edges > 0)
    }
}

fn root(parents: &mut [u32], mut vertex: usize) -> usize {
    while parents[vertex] as usize != vertex {
        parents[vertex] = parents[parents[vertex] as usize];
        vertex = parents[vertex] as usize;
    }
    vertex
}

/// Each vertex's edges, as a linked list in one array.
struct Successors {
    last: Vec<Option<usize>>,
    links: Vec<(usize, Option<usize>)>,
}

impl Successors {
    fn new(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut last = vec![None; count];
        let links = (edges.enumerate()).map(|(at, (from, to))| (to, last[from].replace(at)));
        Self {
            links: links.collect(),
            last,
        }
    }

    fn of(&self, vertex: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.last[vertex], |&at| self.links[at].1).map(|at| self.links[at].0)
    }
}
