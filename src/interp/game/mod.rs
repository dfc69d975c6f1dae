//! Searches games from their rules, with stacks of its own in place of recursion.
//!
//! A search calls `moves` for each new position and [notes](Searches::note_move) what it yields.
//! Results are stored only when final, so a search that is given up on keeps what it finished.

mod memo;
mod positions;
mod rules;
mod single;
mod sums;

use memo::{Facts, Memo, Memos, WON};
use positions::Id;
use rules::{GameSearch, MoveRequest};

use super::bytecode::{Bytecode, GameEntry, GameQuery};
use super::heap::Heap;
use super::shape::WordLayout;
use super::vm::Vm;
use super::{Outcome, Word, faults};
use crate::lang::{Play, Type, Value};

/// In a list of moves, this follows the positions that each one leaves.
const END_OF_MOVE: Id = Id::MAX;

/// What a machine keeps for searching.
pub struct Searches {
    position: WordLayout,
    memos: Memos,
    /// Whether this case has searched, and so has chosen the memo that fits its input.
    has_searched: bool,
    /// How many questions this case has asked, and the last answer.
    pub asked: (u64, Word),
    request: MoveRequest,
    /// The moves of the positions on the search's path, the last one's at the end.
    moves: Vec<Id>,
    path: Vec<single::Visit>,
    /// Scratch space for flattening.
    flat: Vec<Word>,
    /// Scratch space for finding the least missing Grundy value.
    taken: Vec<bool>,
}

impl Searches {
    pub fn new(code: &Bytecode, seed: u64) -> Self {
        let position = match &code.game {
            Some(game) => game.position.clone(),
            None => WordLayout::of(&Type::Unit),
        };
        Self {
            memos: Memos::new(position.is_flat.then(|| position.width()), seed),
            position,
            has_searched: false,
            asked: (0, 0),
            request: MoveRequest::default(),
            moves: Vec::new(),
            path: Vec::new(),
            flat: Vec::new(),
            taken: Vec::new(),
        }
    }

    pub fn begin_case(&mut self) {
        self.asked = (0, 0);
        if std::mem::take(&mut self.has_searched) {
            self.memos.stay_within_bounds();
        }
    }

    fn memo(&mut self) -> &mut Memo {
        &mut self.memos.current
    }

    #[inline(always)]
    fn id(&mut self, heap: &Heap, position: &[Word]) -> Outcome<Id> {
        if let &[value] = position
            && let Some(id) = self.memos.current.positions.runs.find_directly(value)
        {
            return Ok(id);
        }
        self.id_by_hash(heap, position)
    }

    fn id_by_hash(&mut self, heap: &Heap, position: &[Word]) -> Outcome<Id> {
        let known = &mut self.memos.current.positions;
        if self.position.is_flat {
            return known.id(position, Facts::BLANK, &heap.meter);
        }
        self.flat.clear();
        heap.flatten(position, &self.position, &mut self.flat);
        known.id(&self.flat, Facts::BLANK, &heap.meter)
    }
}

impl Vm {
    /// Answers a question about the argument at `base`, from where on the stack is free.
    #[inline(never)]
    pub fn search(&mut self, code: &Bytecode, question: GameQuery, base: usize) -> Outcome<Word> {
        let game = code.game()?;
        let mut rules = self.begin_search(code, game, base)?;
        let has_grundy_values = game.play == Play::Normal && game.stuck_wins.is_none();
        let answer = match question {
            GameQuery::Grundy if has_grundy_values => {
                let position = rules.argument()?;
                rules.grundy(position)?
            }
            GameQuery::Grundy => return Err(faults::error("only normal play has Grundy values")),
            GameQuery::Wins => {
                let position = rules.argument()?;
                rules.wins(&[position])?.into()
            }
            GameQuery::WinsSum => {
                let parts = rules.list_argument()?;
                rules.wins(&parts)?.into()
            }
        };
        self.searches.asked = (self.searches.asked.0 + 1, answer.into());
        Ok(answer.into())
    }

    /// The moves from the position at `base`, each as the positions that it leaves.
    pub fn list_moves(&mut self, code: &Bytecode, base: usize) -> Outcome<Vec<Vec<Value>>> {
        let mut rules = self.begin_search(code, code.game()?, base)?;
        let position = rules.argument()?;
        rules.add_moves(position)?;
        let moves = std::mem::take(&mut rules.searches().moves);
        each_move(&moves)
            .map(|parts| parts.iter().map(|&part| rules.value(part)).collect())
            .collect()
    }

    fn begin_search<'a>(
        &'a mut self,
        code: &'a Bytecode,
        game: &'a GameEntry,
        base: usize,
    ) -> Outcome<GameSearch<'a>> {
        self.make_room_for_frame(base)?;
        let searches = &mut self.searches;
        searches.moves.clear();
        if !std::mem::replace(&mut searches.has_searched, true) {
            searches.flat.clear();
            for (register, shape) in &game.parameters {
                let value = &self.stack[usize::from(*register)..][..shape.width()];
                self.heap.flatten(value, shape, &mut searches.flat);
            }
            searches.memos.select(&searches.flat);
        }
        Ok(GameSearch {
            vm: self,
            code,
            game,
            base,
        })
    }
}

impl GameSearch<'_> {
    /// Whether the player to move wins these games side by side.
    fn wins(&mut self, parts: &[Id]) -> Outcome<bool> {
        match (parts, self.game.play) {
            (&[position], _) if !self.game.splits => Ok(self.outcome(position)? == WON),
            (_, Play::Misere) => Ok(self.misere_sum(parts)? == WON),
            (_, Play::Normal) => {
                let mut nim_sum = 0;
                for &part in parts {
                    nim_sum ^= self.grundy(part)?;
                }
                Ok(nim_sum != 0)
            }
        }
    }
}

/// The parts that each move of a list leaves.
fn each_move(moves: &[Id]) -> impl Iterator<Item = &[Id]> {
    (moves.split_inclusive(|&id| id == END_OF_MOVE)).map(|parts| &parts[..parts.len() - 1])
}
