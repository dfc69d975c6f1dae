//! Finds the outcome, or the Grundy value, of one position.

use super::memo::{LOST, OPEN, SearchState, UNKNOWN, WON};
use super::positions::Id;
use super::rules::{GameSearch, MovesFound};
use super::{END_OF_MOVE, Searches};
use crate::interp::{Outcome, Stop};

/// A position on the path from the one that was asked about.
#[derive(Clone, Copy)]
pub struct Visit {
    position: Id,
    /// Where its moves start among the search's moves.
    first: usize,
    /// The first of them that is not yet known.
    next: usize,
}

impl GameSearch<'_> {
    /// Stops at the first move that wins. Only for a game that never splits.
    pub fn outcome(&mut self, root: Id) -> Outcome<SearchState> {
        if self.searches().memo().facts(root).outcome == UNKNOWN {
            let outcome = self.search_outcome(root);
            self.abandon_path();
            outcome?;
        }
        Ok(self.searches().memo().facts(root).outcome)
    }

    fn search_outcome(&mut self, root: Id) -> Outcome {
        self.open_for_outcome(root)?;
        while !self.searches().path.is_empty() {
            match self.searches().next_undecided() {
                None => self.searches().close_with_outcome(LOST),
                Some((_, LOST)) => self.searches().close_with_outcome(WON),
                Some((child, _)) => self.open_for_outcome(child)?,
            }
        }
        Ok(())
    }

    fn open_for_outcome(&mut self, position: Id) -> Outcome {
        self.searches().enter(position);
        self.searches().memo().facts(position).outcome = OPEN;
        match self.add_undecided_moves(position)? {
            MovesFound::Moves => {}
            MovesFound::WinningMove => self.searches().close_with_outcome(WON),
            MovesFound::Repetition(start) => return Err(self.cycle_from(start)),
            MovesFound::NoMove => {
                let outcome = if self.stuck_wins(position)? {
                    WON
                } else {
                    LOST
                };
                self.searches().close_with_outcome(outcome);
            }
        }
        Ok(())
    }

    pub fn grundy(&mut self, root: Id) -> Outcome<SearchState> {
        if self.searches().memo().facts(root).grundy == UNKNOWN {
            let outcome = self.search_grundy(root);
            self.abandon_path();
            outcome?;
        }
        Ok(self.searches().memo().facts(root).grundy)
    }

    fn search_grundy(&mut self, root: Id) -> Outcome {
        self.open_for_grundy(root)?;
        while !self.searches().path.is_empty() {
            match self.searches().next_unvalued() {
                None => self.searches().close_with_grundy(),
                Some((start, OPEN)) => return Err(self.cycle_from(start)),
                Some((child, _)) => self.open_for_grundy(child)?,
            }
        }
        Ok(())
    }

    fn open_for_grundy(&mut self, position: Id) -> Outcome {
        self.searches().enter(position);
        self.searches().memo().facts(position).grundy = OPEN;
        self.add_moves(position)
    }

    fn cycle_from(&mut self, start: Id) -> Stop {
        let path = self.searches().path.iter().map(|visit| visit.position);
        let line: Vec<_> = path.skip_while(|&position| position != start).collect();
        self.cycle(&line, Self::shown)
    }

    /// Makes the positions that a stopped search left open unknown again.
    fn abandon_path(&mut self) {
        let searches = self.searches();
        while let Some(visit) = searches.path.pop() {
            let facts = searches.memo().facts(visit.position);
            for mark in [&mut facts.outcome, &mut facts.grundy] {
                if *mark == OPEN {
                    *mark = UNKNOWN;
                }
            }
        }
        searches.moves.clear();
    }
}

impl Searches {
    fn enter(&mut self, position: Id) {
        let first = self.moves.len();
        self.path.push(Visit {
            position,
            first,
            next: first,
        });
    }

    /// The next position that the last on the path can move to and that is not won.
    fn next_undecided(&mut self) -> Option<(Id, SearchState)> {
        let (visit, facts) = (self.path.last_mut()?, &self.memos.current.positions.facts);
        let outcome = |id: Id| facts[id as usize].outcome;
        let rest = &self.moves[visit.next..];
        visit.next += rest.iter().take_while(|&&id| outcome(id) == WON).count();
        self.moves.get(visit.next).map(|&id| (id, outcome(id)))
    }

    /// The next position that a move of the last on the path leaves and that has no value yet.
    fn next_unvalued(&mut self) -> Option<(Id, SearchState)> {
        let (visit, facts) = (self.path.last_mut()?, &self.memos.current.positions.facts);
        let grundy = |id: Id| facts[id as usize].grundy;
        let is_settled = |&&id: &&Id| id == END_OF_MOVE || grundy(id) < OPEN;
        visit.next += self.moves[visit.next..]
            .iter()
            .take_while(is_settled)
            .count();
        self.moves.get(visit.next).map(|&id| (id, grundy(id)))
    }

    fn close_with_outcome(&mut self, outcome: SearchState) {
        if let Some(visit) = self.path.pop() {
            self.moves.truncate(visit.first);
            self.memo().facts(visit.position).outcome = outcome;
        }
    }

    fn close_with_grundy(&mut self) {
        let Some(visit) = self.path.pop() else {
            return;
        };
        let (moves, facts) = (
            &self.moves[visit.first..],
            &self.memos.current.positions.facts,
        );
        self.taken.clear();
        self.taken.resize(moves.len(), false);
        let mut nim_sum = 0;
        for &id in moves {
            if id != END_OF_MOVE {
                nim_sum ^= facts[id as usize].grundy;
            } else if let Some(taken) = self.taken.get_mut(std::mem::take(&mut nim_sum) as usize) {
                *taken = true;
            }
        }
        let least_missing = self.taken.iter().take_while(|&&taken| taken).count();
        self.moves.truncate(visit.first);
        let facts = self.memo().facts(visit.position);
        facts.grundy = least_missing as SearchState;
        facts.outcome = if least_missing == 0 { LOST } else { WON };
    }
}
