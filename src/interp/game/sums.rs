//! Searches a misère sum whole, since no value of its parts decides it.
//!
//! A sum is the sorted ids of those of its parts that still have a move.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::{Interner, LOOKUP_STEPS, LOST, OPEN, SearchState, UNKNOWN, WON};
use super::positions::Id;
use super::rules::GameSearch;
use super::{END_OF_MOVE, each_move};
use crate::interp::{Outcome, Stop, Word};

/// What each part takes in a table.
const PART_BYTES: usize = 32;

pub struct SumMemo {
    known: Interner<SearchState>,
    is_alive: FxHashMap<Id, bool>,
    /// Where the distinct moves of each part stand in `moves`, less the dead parts they leave.
    moves_of: FxHashMap<Id, Range<usize>>,
    moves: Vec<Id>,
}

impl SumMemo {
    pub fn new(seed: u64) -> Self {
        Self {
            known: Interner::new(None, seed),
            is_alive: FxHashMap::default(),
            moves_of: FxHashMap::default(),
            moves: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let parts = self.is_alive.len() + self.moves_of.len();
        self.known.bytes() + parts * PART_BYTES + size_of_val(&self.moves[..])
    }

    fn mark(&mut self, sum: Id) -> &mut SearchState {
        &mut self.known.facts[sum as usize]
    }

    /// Writes the sum that a visit's next move leaves, if it has another.
    fn next_child(&self, visit: &mut SumVisit, child: &mut Vec<Word>) -> bool {
        let parts = self.known.runs.get(visit.sum);
        while visit.moves.is_empty() {
            // Equal parts have the same moves, so only the last of them is played.
            let rest = &parts[visit.parts_begun..];
            let Some(&part) = rest.first() else {
                return false;
            };
            visit.parts_begun += rest.iter().take_while(|&&other| other == part).count();
            visit.moves = self.moves_of[&(part as Id)].clone();
        }
        child.clear();
        child.extend(&parts[..visit.parts_begun - 1]);
        child.extend(&parts[visit.parts_begun..]);
        let left = visit.moves.by_ref().map(|at| self.moves[at]);
        for part in left.take_while(|&id| id != END_OF_MOVE).map(Word::from) {
            child.insert(child.partition_point(|&other| other < part), part);
        }
        true
    }
}

/// A sum on the path from the one that was asked about.
struct SumVisit {
    sum: Id,
    /// The last of these is the part that is being played.
    parts_begun: usize,
    /// That part's moves that are left to try.
    moves: Range<usize>,
}

impl SumVisit {
    fn new(sum: Id) -> Self {
        Self {
            sum,
            parts_begun: 0,
            moves: 0..0,
        }
    }
}

impl GameSearch<'_> {
    pub fn misere_sum(&mut self, parts: &[Id]) -> Outcome<SearchState> {
        let alive: Vec<_> = self.living(parts)?.into_iter().map(Word::from).collect();
        let root = self.sum_id(&alive)?;
        if *self.sums().mark(root) == UNKNOWN {
            let mut path = Vec::new();
            let outcome = self.search_sum(root, &mut path);
            for abandoned in path {
                *self.sums().mark(abandoned.sum) = UNKNOWN;
            }
            outcome?;
        }
        Ok(*self.sums().mark(root))
    }

    fn search_sum(&mut self, root: Id, path: &mut Vec<SumVisit>) -> Outcome {
        let mut child = Vec::new();
        let mut outcome = self.open_sum(root, path, &mut child)?;
        while let Some(visit) = path.last_mut() {
            if outcome != OPEN {
                *self.sums().mark(visit.sum) = outcome;
                path.pop();
                outcome = if outcome == LOST { WON } else { OPEN };
            } else if self.sums().next_child(visit, &mut child) {
                let id = self.sum_id(&child)?;
                outcome = match *self.sums().mark(id) {
                    LOST => WON,
                    WON => OPEN,
                    OPEN => return Err(self.cycle_of_sums(id, path)),
                    _ => self.open_sum(id, path, &mut child)?,
                };
            } else {
                outcome = LOST;
            }
        }
        Ok(())
    }

    /// Puts a sum on the path. It is won already if it is empty, or has a move known to win.
    fn open_sum(
        &mut self,
        sum: Id,
        path: &mut Vec<SumVisit>,
        child: &mut Vec<Word>,
    ) -> Outcome<SearchState> {
        path.push(SumVisit::new(sum));
        *self.sums().mark(sum) = OPEN;
        self.vm.heap.meter.has_room_for(size_of_val(&path[..]))?;
        let count = self.sums().known.runs.get(sum).len();
        for number in 0..count {
            let part = self.sums().known.runs.get(sum)[number];
            self.learn_moves(part as Id)?;
        }
        let (sums, meter) = (&self.vm.searches.memos.current.sums, &self.vm.heap.meter);
        let mut preview = SumVisit::new(sum);
        while sums.next_child(&mut preview, child) {
            meter.afford(2 * LOOKUP_STEPS + 2 * child.len())?;
            let known = sums.known.runs.find(child);
            if known.is_some_and(|id| sums.known.facts[id as usize] == LOST) {
                return Ok(WON);
            }
        }
        Ok(if count == 0 { WON } else { OPEN })
    }

    fn learn_moves(&mut self, part: Id) -> Outcome {
        if self.sums().moves_of.contains_key(&part) {
            return Ok(());
        }
        self.add_moves(part)?;
        let all = std::mem::take(&mut self.searches().moves);
        let (mut seen, mut distinct) = (FxHashSet::default(), Vec::new());
        for parts in each_move(&all) {
            if parts.contains(&part) {
                return Err(self.cycle(&[part], Self::shown));
            }
            let alive = self.living(parts)?;
            self.vm.heap.meter.afford(6 * LOOKUP_STEPS)?;
            if !seen.contains(&alive) {
                distinct.extend(alive.iter().chain(&[END_OF_MOVE]));
                seen.insert(alive);
            }
        }
        self.vm
            .heap
            .meter
            .hold(2 * PART_BYTES + size_of_val(&distinct[..]))?;
        let sums = self.sums();
        let first = sums.moves.len();
        sums.moves.append(&mut distinct);
        sums.moves_of.insert(part, first..sums.moves.len());
        Ok(())
    }

    /// Those of the parts that have a move, sorted.
    fn living(&mut self, parts: &[Id]) -> Outcome<Vec<Id>> {
        let mut alive = Vec::with_capacity(parts.len());
        for &part in parts {
            let is_alive = match self.sums().is_alive.get(&part) {
                Some(&known) => known,
                None => self.has_moves(part)?,
            };
            self.sums().is_alive.insert(part, is_alive);
            alive.extend(is_alive.then_some(part));
        }
        alive.sort_unstable();
        Ok(alive)
    }

    fn sums(&mut self) -> &mut SumMemo {
        &mut self.searches().memo().sums
    }

    fn sum_id(&mut self, parts: &[Word]) -> Outcome<Id> {
        let meter = &self.vm.heap.meter;
        meter.afford(LOOKUP_STEPS + parts.len())?;
        (self.vm.searches.memos.current.sums.known).id(parts, UNKNOWN, meter)
    }

    fn cycle_of_sums(&mut self, start: Id, path: &[SumVisit]) -> Stop {
        let sums = path.iter().map(|visit| visit.sum);
        let line: Vec<_> = sums.skip_while(|&sum| sum != start).collect();
        self.cycle(&line, |rules, sum| {
            let parts = rules.sums().known.runs.get(sum).to_vec();
            let shown: Vec<_> = parts.iter().map(|&part| rules.shown(part as Id)).collect();
            shown.join(" + ")
        })
    }
}
