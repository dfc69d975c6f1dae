//! Runs the program on intervals, again and again, until what each shape holds is known.
//!
//! A shape's summary holds all that it ever does. Summaries first grow, and are widened if they keep
//! on. They then shrink again, to what is really stored and to what [`growth`](super::growth) allows.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::growth::{Frequencies, Store, Term};
use super::linear::PathFacts;
use super::{ANY_LENGTH, InputBounds, Ranges};
use crate::interval::Interval;
use crate::lang::Type;
use crate::lang::ir::analysis::{Shape, Usage};
use crate::lang::ir::{FunctionId, Program, VarId};

/// A summary is widened once it has grown in this many passes.
const EXACT_GROWTHS: u8 = 4;
/// After this many in a row, nothing is assumed of any value.
const MAX_GROWING_PASSES: usize = 200;
const MAX_SHRINKING_PASSES: usize = 8;
/// Each starts afresh on the summaries that have no bound yet.
const MAX_ATTEMPTS: usize = 3;

pub fn solve(program: &Program, usage: &Usage, bounds: &InputBounds, mut ranges: Ranges) -> Ranges {
    let count = ranges.shapes.count();
    ranges.summaries = vec![Interval::EMPTY; count];
    let is_length = |at| !ranges.shapes.ty(Shape(at)).is_scalar();
    let limits = (0..count).map(|at| {
        if is_length(at) {
            ANY_LENGTH
        } else {
            Interval::ANY
        }
    });
    let mut solver = Solver {
        program,
        usage,
        limits: limits.collect(),
        promised: promises(program, &ranges, bounds),
        frequencies: Frequencies::new(program, &ranges.shapes, bounds),
        ranges,
        here: PathFacts::default(),
        section: Section::Solving,
        growths: vec![0; count],
        grown: BTreeSet::new(),
        widened: BTreeSet::new(),
        stores: None,
        has_converged: false,
    };
    let mut open = Vec::new();
    for _ in 0..MAX_ATTEMPTS {
        for &Shape(at) in &open {
            (solver.ranges.summaries[at], solver.growths[at]) = (Interval::EMPTY, 0);
        }
        solver.grow_all();
        let was_open = solver.open();
        solver.shrink_all();
        solver.limits.clone_from(&solver.ranges.summaries);
        open = solver.open();
        if open.is_empty() || open == was_open {
            break;
        }
    }
    // One more pass records the differences, which the summaries do not depend on.
    solver.has_converged = true;
    solver.stores = Some(Vec::new());
    solver.pass();
    solver.ranges
}

/// What the format says of the shapes within the inputs.
fn promises(
    program: &Program,
    ranges: &Ranges,
    bounds: &InputBounds,
) -> FxHashMap<Shape, Interval> {
    let mut promised = FxHashMap::<Shape, Interval>::default();
    for var in &program.inputs {
        let (bound, mut is_outermost) = (bounds.inputs.get(var), true);
        for (shape, _) in ranges.shapes.within(ranges.shapes.variable(*var)) {
            let up_to = |most: Option<i128>| most.map_or(ANY_LENGTH, |it| Interval::new(0, it));
            let range = match ranges.shapes.ty(shape) {
                Type::Int => bound.map_or(Interval::INT, |it| it.integers),
                Type::Big => bound.map_or(Interval::ANY, |it| it.integers),
                Type::Str => up_to(bound.and_then(|it| it.longest_text)),
                Type::List(_) if std::mem::take(&mut is_outermost) => {
                    up_to(bound.and_then(|it| it.longest))
                }
                Type::List(_) => ANY_LENGTH,
                _ => Interval::ANY,
            };
            let known = promised.entry(shape).or_insert(range);
            *known = known.hull(range);
        }
    }
    promised
}

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    /// Whatever is stored in an input is within the format's bounds.
    Reading,
    /// But the values that end the input need not be.
    TestingForTheEnd,
    Solving,
}

pub struct Solver<'a> {
    pub program: &'a Program,
    pub usage: &'a Usage,

    /// What is proved of each shape already.
    limits: Vec<Interval>,
    promised: FxHashMap<Shape, Interval>,
    pub frequencies: Frequencies,
    /// The summaries, and what the latest pass found.
    pub ranges: Ranges,
    pub here: PathFacts,
    pub section: Section,
    growths: Vec<u8>,
    /// In this pass.
    grown: BTreeSet<Shape>,
    pub widened: BTreeSet<Shape>,
    /// While summaries shrink, all that this pass has stored.
    stores: Option<Vec<Store>>,
    pub has_converged: bool,
}

impl Solver<'_> {
    fn open(&self) -> Vec<Shape> {
        let shapes = (0..self.limits.len()).map(Shape);
        let integers = shapes.filter(|&it| self.ranges.shapes.ty(it).is_integer());
        integers
            .filter(|&it| !self.ranges.summary(it).fits_a_word())
            .collect()
    }

    fn grow_all(&mut self) {
        for _ in 0..MAX_GROWING_PASSES {
            self.pass();
            if std::mem::take(&mut self.grown).is_empty() {
                return;
            }
        }
        self.ranges.summaries.clone_from(&self.limits);
    }

    fn shrink_all(&mut self) {
        for _ in 0..MAX_SHRINKING_PASSES * usize::from(!self.widened.is_empty()) {
            self.stores = Some(Vec::new());
            self.pass();
            let stores = self.stores.take().unwrap_or_default();
            let mut new = vec![Interval::EMPTY; self.limits.len()];
            for store in &stores {
                new[store.shape.0] = new[store.shape.0].hull(store.range);
            }
            for (shape, cap) in self.frequencies.caps(&stores, &self.widened) {
                new[shape.0] = new[shape.0].restricted_to(cap);
            }
            (new.iter_mut().zip(&self.ranges.summaries))
                .for_each(|(new, old)| *new = new.restricted_to(*old));
            if std::mem::replace(&mut self.ranges.summaries, new) == self.ranges.summaries {
                return;
            }
        }
    }

    fn pass(&mut self) {
        let program = self.program;
        self.ranges.exprs.clear();
        self.enter(None, false);
        program
            .constants
            .iter()
            .for_each(|(_, value)| _ = self.eval(value));
        let cases = Interval::clamped(1, self.frequencies.cases);
        self.store_range(self.ranges.shapes.variable(program.case_number), cases);
        if program.reading.is_none() {
            self.promised
                .clone()
                .into_iter()
                .for_each(|(shape, range)| self.store_range(shape, range));
        }
        self.block(&program.setup);
        self.enter(None, true);
        self.section = Section::Reading;
        (program.reading.iter()).for_each(|reading| self.block(&reading.body));
        self.section = Section::Solving;
        self.block(&program.case);
        for (index, function) in program.functions.iter().enumerate().rev() {
            self.enter(Some(FunctionId(index)), true);
            self.block(&function.body);
        }
        // A value may come by one of these any number of times, but gains nothing by it.
        for at in 0..self.ranges.shapes.copies.len() {
            let (from, to) = self.ranges.shapes.copies[at];
            let range = self.ranges.summary(from);
            self.store(to, range, |this| this.read(from, range));
        }
    }

    fn enter(&mut self, function: Option<FunctionId>, is_in_case: bool) {
        self.here = PathFacts::default();
        self.frequencies.enter(self.program, function, is_in_case);
    }

    pub fn store_range(&mut self, shape: Shape, range: Interval) {
        self.store(shape, range, |_| Term::Within(range));
    }

    /// Adds to what a shape may hold, and gives what is added.
    pub fn store(
        &mut self,
        shape: Shape,
        range: Interval,
        term: impl FnOnce(&Self) -> Term,
    ) -> Interval {
        let promised = self
            .promised
            .get(&shape)
            .filter(|_| self.section == Section::Reading);
        // A row's length is better known from the loop that reads it than from no promise at all.
        let promised = promised.copied().filter(|it| *it != ANY_LENGTH);
        let range = promised
            .unwrap_or(range)
            .restricted_to(self.limits[shape.0]);
        let old = self.ranges.summary(shape);
        if self.stores.is_some() {
            let term = promised.map_or_else(|| term(self), Term::Within);
            let store = self.frequencies.store(shape, range, term);
            self.stores.get_or_insert_default().push(store);
        } else if !range.within(old) {
            let growths = &mut self.growths[shape.0];
            *growths = growths.saturating_add(self.grown.insert(shape).into());
            self.ranges.summaries[shape.0] = if *growths > EXACT_GROWTHS {
                self.widened.insert(shape);
                old.widen(range).restricted_to(self.limits[shape.0])
            } else {
                old.hull(range)
            };
        }
        range
    }

    /// Whether only the running body can change this integer.
    pub fn is_tracked(&self, var: VarId) -> bool {
        self.program[var].ty.is_integer() && !self.usage.written_by_function.contains(&var)
    }

    /// Notes a variable's new value, which its summary holds already.
    pub fn rebind(&mut self, var: VarId, range: Interval) {
        self.here.forget(var);
        if self.is_tracked(var) {
            let shape = self.ranges.shapes.variable(var);
            let promised = self
                .promised
                .get(&shape)
                .filter(|_| self.section == Section::Reading);
            let range = promised.copied().unwrap_or(range);
            self.here
                .values
                .insert(var, range.restricted_to(self.ranges.summary(shape)));
        }
    }
}
