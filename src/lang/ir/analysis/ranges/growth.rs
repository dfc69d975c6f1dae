//! Bounds on counters and running sums.
//!
//! If all that is stored in a group of shapes is a bounded value, or one of the group's own plus a
//! bounded step, then no value can exceed the largest start by more than all the steps together.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::interval::{FAR, Interval};
use crate::lang::Repeat;
use crate::lang::ir::analysis::{Shape, Shapes};
use crate::lang::ir::{FunctionId, NodeId, Program, Scope, Stmt, VarId};

/// The language's limit on how often one statement runs. CPython would need hours for it.
const MAX_RUNS: i128 = 1 << 40;
/// The same for a program that stands for what it would print, however long that took.
const MAX_IMAGINED_RUNS: i128 = 1 << 62;
/// Among more shapes that feed one another, no bound is looked for.
const MAX_GROUP: usize = 200;

/// A value, in terms of what is stored.
pub enum Term {
    Within(Interval),
    Read(Shape),
    Shifted(Box<Term>, Interval),
    Either(Vec<Term>),
}

impl Term {
    /// Adds each shape that it reads, or else a bounded start, with the range that is added to it.
    fn flatten(&self, offset: Interval, into: &mut Vec<(Option<Shape>, Interval)>) {
        match self {
            Self::Within(range) => into.push((None, range.plus(offset))),
            Self::Read(shape) => into.push((Some(*shape), offset)),
            Self::Shifted(term, by) => term.flatten(offset.plus(*by), into),
            Self::Either(terms) => terms.iter().for_each(|term| term.flatten(offset, into)),
        }
    }
}

/// One of the spans of time that nest around a statement.
#[derive(Clone, Copy, PartialEq)]
enum Span {
    /// The whole of `setup`, or of one case.
    Episode,
    Call(FunctionId),
    Round(NodeId),
}

pub struct Store {
    pub shape: Shape,
    pub range: Interval,
    sources: Vec<(Option<Shape>, Interval)>,
    /// Outermost first, each with how often it comes in the one before.
    spans: Vec<(Span, i128)>,
}

/// For each shape, the number of the group of those that feed one another, and the spans that hold them all.
type Cycles<'a> = FxHashMap<Shape, (usize, &'a [Span])>;

/// How often each statement may run, and for how long each shape keeps its values.
pub struct Frequencies {
    pub cases: i128,
    /// Of any one statement.
    pub most_runs: i128,
    /// The spans that hold every variable with the shape in it.
    lifetimes: FxHashMap<Shape, Vec<Span>>,
    /// Of each function in one episode, as far as this pass has come.
    calls: Vec<i128>,
    /// Whether a case calls it.
    is_in_cases: Vec<bool>,
    spans: Vec<(Span, i128)>,
}

impl Frequencies {
    pub fn new(program: &Program, shapes: &Shapes, bounds: &super::InputBounds) -> Self {
        let most_runs = if bounds.is_imagined {
            MAX_IMAGINED_RUNS
        } else {
            MAX_RUNS
        };
        let is_once = program
            .reading
            .as_ref()
            .is_some_and(|it| it.repeat == Repeat::Once);
        let mut frequencies = Self {
            most_runs,
            cases: if is_once {
                1
            } else {
                bounds.most_cases.unwrap_or(most_runs).min(most_runs)
            },
            lifetimes: FxHashMap::default(),
            calls: Vec::new(),
            is_in_cases: Vec::new(),
            spans: Vec::new(),
        };
        let mut declared = FxHashMap::default();
        for (at, body) in program.bodies().enumerate() {
            let call = (at < program.functions.len()).then_some(Span::Call(FunctionId(at)));
            find_declarations(
                body,
                &mut [Span::Episode].into_iter().chain(call).collect(),
                &mut declared,
            );
        }
        for (var, variable) in (0..).map(VarId).zip(&program.variables) {
            let spans = match declared.remove(&var).unwrap_or(vec![Span::Episode]) {
                spans if spans.len() == 1 && variable.scope == Scope::Setup => Vec::new(),
                spans => spans,
            };
            frequencies.keep(shapes, shapes.variable(var), &spans);
        }
        for function in (0..program.functions.len()).map(FunctionId) {
            frequencies.keep(shapes, shapes.result(Some(function)), &[Span::Episode]);
        }
        frequencies
    }

    fn keep(&mut self, shapes: &Shapes, shape: Shape, spans: &[Span]) {
        for (part, _) in shapes.within(shape) {
            let known = self.lifetimes.entry(part).or_insert_with(|| spans.to_vec());
            known.truncate(known.iter().zip(spans).take_while(|(a, b)| a == b).count());
        }
    }

    /// `setup` comes first in each pass, and callers before their callees.
    pub fn enter(&mut self, program: &Program, function: Option<FunctionId>, is_in_case: bool) {
        let Some(function) = function else {
            if !is_in_case {
                let is_unknown = |recursive| recursive || program.game.is_some();
                let calls = program
                    .functions
                    .iter()
                    .map(|it| self.most_runs * i128::from(is_unknown(it.recursive)));
                self.calls = calls.collect();
                self.is_in_cases = self.calls.iter().map(|&it| it > 0).collect();
            }
            self.spans = vec![(Span::Episode, if is_in_case { self.cases } else { 1 })];
            return;
        };
        let episodes = if self.is_in_cases[function.0] {
            self.cases + 1
        } else {
            1
        };
        self.spans = vec![
            (Span::Episode, episodes),
            (Span::Call(function), self.calls[function.0]),
        ];
    }

    pub fn enter_loop(&mut self, stmt: &Stmt, rounds: i128) {
        self.spans
            .push((Span::Round(stmt.id), rounds.clamp(0, self.most_runs)));
    }

    pub fn leave_loop(&mut self) {
        self.spans.pop();
    }

    pub fn call(&mut self, function: FunctionId) {
        self.calls[function.0] =
            (self.calls[function.0] + self.runs(&self.spans[1..])).min(self.most_runs);
        self.is_in_cases[function.0] |= self.spans[0].1 > 1;
    }

    pub fn store(&self, shape: Shape, range: Interval, term: Term) -> Store {
        let mut sources = Vec::new();
        term.flatten(Interval::point(0), &mut sources);
        sources.retain(|it| !it.1.is_empty());
        Store {
            shape,
            range,
            sources,
            spans: self.spans.clone(),
        }
    }

    /// A range for each of the shapes, given all the stores of one pass.
    pub fn caps<'s>(
        &self,
        stores: &'s [Store],
        shapes: &BTreeSet<Shape>,
    ) -> Vec<(Shape, Interval)> {
        let mut into = FxHashMap::<Shape, Vec<&Store>>::default();
        for store in stores
            .iter()
            .filter(|it| !it.range.is_empty() && shapes.contains(&it.shape))
        {
            into.entry(store.shape).or_default().push(store);
        }
        let cycles = self.cycles(&into);
        let counted = |stores: &Vec<&'s Store>| {
            stores
                .iter()
                .map(|&it| (it, self.repeats(&cycles, it)))
                .collect()
        };
        let into = into
            .iter()
            .map(|(&shape, stores)| (shape, counted(stores)))
            .collect();
        // A store that has a bound of its own may count by that or by its sources.
        let most = |shape, end: fn(Interval) -> i128| {
            [true, false]
                .map(|trusts| self.cap(&into, shape, end, trusts))
                .into_iter()
                .fold(FAR, i128::min)
        };
        let cap = |&shape| {
            (
                shape,
                Interval::clamped(-most(shape, |it| -it.lo), most(shape, |it| it.hi)),
            )
        };
        shapes.iter().map(cap).collect()
    }

    /// `into` has each store with how often one value can come by it.
    fn cap(
        &self,
        into: &FxHashMap<Shape, Vec<(&Store, i128)>>,
        shape: Shape,
        end: fn(Interval) -> i128,
        trusts: bool,
    ) -> i128 {
        let (mut group, mut steps, mut start, mut next) = (vec![shape], Vec::new(), -FAR, 0);
        let mut seen = rustc_hash::FxHashSet::from_iter([shape]);
        while let Some(member) = group.get(next) {
            for &(store, repeats) in into.get(member).into_iter().flatten() {
                if trusts && end(store.range) < FAR {
                    start = start.max(end(store.range));
                    continue;
                }
                for &(source, offset) in &store.sources {
                    match source {
                        None => start = start.max(end(offset)),
                        Some(source) => group.extend(seen.insert(source).then_some(source)),
                    }
                }
                let reads = store.sources.iter().filter(|it| it.0.is_some());
                steps.extend(
                    reads
                        .map(|it| end(it.1))
                        .max()
                        .filter(|&it| it > 0)
                        .map(|it| it.saturating_mul(repeats)),
                );
            }
            next += 1;
            if group.len() > MAX_GROUP || start == FAR {
                return FAR;
            }
        }
        steps.into_iter().fold(start, i128::saturating_add)
    }

    /// How often one value can come by a store.
    fn repeats(&self, cycles: &Cycles, store: &Store) -> i128 {
        let (cycle, lifetime) = &cycles[&store.shape];
        let mut sources = store.sources.iter().filter_map(|it| cycles.get(&it.0?));
        if !sources.any(|it| it.0 == *cycle) {
            return 1;
        }
        let confined = lifetime
            .iter()
            .zip(&store.spans)
            .take_while(|(a, b)| **a == b.0)
            .count();
        self.runs(&store.spans[confined..])
    }

    fn cycles(&self, into: &FxHashMap<Shape, Vec<&Store>>) -> Cycles<'_> {
        let mut graph = petgraph::Graph::<Shape, ()>::new();
        let nodes: FxHashMap<_, _> = into.keys().map(|&it| (it, graph.add_node(it))).collect();
        for store in into.values().flatten() {
            for source in store.sources.iter().filter_map(|it| nodes.get(&it.0?)) {
                graph.add_edge(*source, nodes[&store.shape], ());
            }
        }
        let mut cycles = Cycles::default();
        for (number, members) in petgraph::algo::kosaraju_scc(&graph).iter().enumerate() {
            let lifetimes = members
                .iter()
                .map(|&it| self.lifetimes.get(&graph[it]).map_or(&[][..], |it| it));
            let common =
                lifetimes.reduce(|a, b| &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]);
            cycles.extend(
                members
                    .iter()
                    .map(|&it| (graph[it], (number, common.unwrap_or_default()))),
            );
        }
        cycles
    }

    fn runs(&self, spans: &[(Span, i128)]) -> i128 {
        spans
            .iter()
            .fold(1, |all, span| (all * span.1).min(self.most_runs))
    }
}

fn find_declarations(
    block: &[Stmt],
    spans: &mut Vec<Span>,
    found: &mut FxHashMap<VarId, Vec<Span>>,
) {
    for stmt in block {
        let depth = spans.len();
        spans.extend(stmt.is_loop().then_some(Span::Round(stmt.id)));
        found.extend(stmt.declared().into_iter().map(|var| (var, spans.clone())));
        stmt.blocks()
            .into_iter()
            .for_each(|inner| find_declarations(inner, spans, found));
        spans.truncate(depth);
    }
}
