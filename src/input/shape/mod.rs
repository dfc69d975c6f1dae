//! The named shapes of `require`, and whether given values have them.

mod brackets;
mod convex;
mod graph;

use std::cmp::Ordering;
use std::ops::Range;

use super::expr::{Env, Fault, FormatExpr, NameRef};
use super::model::{int_of, items_of};
use crate::lang::Value;
pub use brackets::pairs_in;
use graph::Graph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Distinct,
    Permutation,
    Ascending,
    Descending,
    Increasing,
    Decreasing,
    Once,
    Tree,
    Connected,
    Reachable,
    Simple,
    Dag,
    Brackets,
    Convex,
}

/// Each shape's name, and a call that shows its arguments.
pub const SHAPES: [(ShapeKind, &str, &str); 14] = [
    (
        ShapeKind::Distinct,
        "distinct",
        "distinct(a)` or `distinct(x, y)",
    ),
    (
        ShapeKind::Permutation,
        "permutation",
        "permutation(a)` or `permutation(a, 0)",
    ),
    (ShapeKind::Ascending, "ascending", "ascending(a)"),
    (ShapeKind::Descending, "descending", "descending(a)"),
    (ShapeKind::Increasing, "increasing", "increasing(a)"),
    (ShapeKind::Decreasing, "decreasing", "decreasing(a)"),
    (ShapeKind::Once, "once", "once(grid, \"S\")"),
    (ShapeKind::Tree, "tree", "tree(n, u, v)"),
    (ShapeKind::Connected, "connected", "connected(n, u, v)"),
    (ShapeKind::Reachable, "reachable", "reachable(n, u, v)"),
    (ShapeKind::Simple, "simple", "simple(u, v)"),
    (ShapeKind::Dag, "dag", "dag(n, u, v)"),
    (ShapeKind::Brackets, "brackets", "brackets(s)"),
    (ShapeKind::Convex, "convex", "convex(x, y)"),
];

#[derive(Clone, Debug)]
pub struct Shape {
    pub kind: ShapeKind,
    /// The lists that have the shape, side by side.
    pub columns: Vec<NameRef>,
    pub vertices: Option<Vertices>,
    /// What `once` looks for.
    pub mark: Option<Mark>,
    /// The least item of a permutation.
    pub first: i64,
    /// What `brackets` balances.
    pub pairs: Vec<[u8; 2]>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Vertices {
    pub count: FormatExpr,
    pub first: i64,
}

#[derive(Clone, Debug)]
pub enum Mark {
    Letter(u8),
    Word(String),
}

impl ShapeKind {
    pub fn named(name: &str) -> Option<Self> {
        SHAPES
            .iter()
            .find(|shape| shape.1 == name)
            .map(|shape| shape.0)
    }

    pub fn name(self) -> &'static str {
        SHAPES[self as usize].1
    }

    pub fn usage(self) -> &'static str {
        SHAPES[self as usize].2
    }

    pub fn counts_vertices(self) -> bool {
        matches!(
            self,
            Self::Tree | Self::Connected | Self::Reachable | Self::Dag
        )
    }

    pub fn is_graph(self) -> bool {
        self.counts_vertices() || self == Self::Simple
    }

    pub fn spans(self) -> bool {
        matches!(self, Self::Tree | Self::Connected | Self::Reachable)
    }

    pub fn forbids_repeats(self) -> bool {
        matches!(
            self,
            Self::Distinct | Self::Permutation | Self::Increasing | Self::Decreasing
        )
    }

    /// How each item stands to the next, ties aside.
    pub fn order(self) -> Option<Ordering> {
        match self {
            Self::Ascending | Self::Increasing => Some(Ordering::Less),
            Self::Descending | Self::Decreasing => Some(Ordering::Greater),
            _ => None,
        }
    }
}

/// What is wrong, if anything.
type ShapeError = Option<String>;

impl Shape {
    /// Why the values do not have this shape, if they do not. Items are numbered from 1.
    pub fn flaw(&self, env: &Env) -> Result<ShapeError, Fault> {
        let whole = &env.values[self.columns[0].slot];
        if let Some(mark) = &self.mark {
            let times = mark.count_in(whole);
            return Ok((times != 1).then(|| format!("it appears {times} times")));
        } else if self.kind == ShapeKind::Brackets {
            return Ok(brackets::flaw(whole, &self.pairs));
        }
        let column = |name: &NameRef| items_of(&env.values[name.slot]);
        let columns: Vec<&[Value]> = self.columns.iter().map(column).collect();
        if columns.iter().any(|other| other.len() != columns[0].len()) {
            return Ok(Some("the lists differ in length".to_owned()));
        }
        if let Some(vertices) = &self.vertices {
            let graph = Graph::new(env.int(&vertices.count.node)?, vertices.first, &columns);
            return Ok(graph.map_or_else(Some, |graph| graph.flaw(self.kind)));
        }
        Ok(match (self.kind, self.kind.order()) {
            (kind, Some(order)) => disorder(columns[0], order, kind.forbids_repeats()),
            (ShapeKind::Permutation, _) => {
                stray(columns[0], self.first).or_else(|| repeated_row(&columns))
            }
            (ShapeKind::Convex, _) => convex::flaw(columns[0], columns[1]),
            (ShapeKind::Simple, _) => loop_or_double(columns[0], columns[1]),
            _ => repeated_row(&columns),
        })
    }
}

impl Mark {
    fn count_in(&self, value: &Value) -> usize {
        match (self, value) {
            (Self::Letter(letter), Value::Str(text)) => {
                text.bytes().filter(|b| b == letter).count()
            }
            (Self::Word(word), Value::Str(text)) => usize::from(word == text),
            _ => items_of(value).iter().map(|item| self.count_in(item)).sum(),
        }
    }
}

/// The order of two values of one field, none of which is NaN.
pub fn compare(a: &Value, b: &Value) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

fn disorder(items: &[Value], order: Ordering, strict: bool) -> ShapeError {
    let at = items.windows(2).position(|pair| {
        let found = compare(&pair[0], &pair[1]);
        found != order && (strict || found.is_ne())
    })?;
    Some(format!(
        "item {} is {}, and the next is {}",
        at + 1,
        items[at],
        items[at + 1]
    ))
}

fn stray(items: &[Value], first: i64) -> ShapeError {
    let last = first + items.len() as i64 - 1;
    let at = items
        .iter()
        .position(|item| !(first..=last).contains(&int_of(item)))?;
    Some(format!(
        "item {} is {}, outside {first}..{last}",
        at + 1,
        items[at]
    ))
}

/// Two positions whose keys are equal.
fn repeat_among<K>(
    keys: impl Iterator<Item = K>,
    order: impl Fn(&K, &K) -> Ordering,
) -> Option<(usize, usize)> {
    let mut rows: Vec<(K, usize)> = keys.zip(1..).collect();
    rows.sort_unstable_by(|a, b| order(&a.0, &b.0).then(a.1.cmp(&b.1)));
    let pair = rows
        .windows(2)
        .find(|pair| order(&pair[0].0, &pair[1].0).is_eq())?;
    Some((pair[0].1, pair[1].1))
}

fn repeated_row(columns: &[&[Value]]) -> ShapeError {
    let (first, second) = match columns {
        [items @ [Value::Int(_), ..]] => repeat_among(items.iter().map(int_of), Ord::cmp),
        _ => repeat_among(0..columns[0].len(), |&a, &b| {
            let mut orders = columns.iter().map(|column| compare(&column[a], &column[b]));
            orders
                .find(|order| order.is_ne())
                .unwrap_or(Ordering::Equal)
        }),
    }?;
    Some(format!("items {first} and {second} are the same"))
}

fn loop_or_double(from: &[Value], to: &[Value]) -> ShapeError {
    let edges = from.iter().map(int_of).zip(to.iter().map(int_of));
    if let Some(at) = edges.clone().position(|(a, b)| a == b) {
        return Some(format!("edge {} is a loop", at + 1));
    }
    let (first, second) = repeat_among(edges.map(|(a, b)| (a.min(b), a.max(b))), Ord::cmp)?;
    Some(format!("edges {first} and {second} join the same vertices"))
}
