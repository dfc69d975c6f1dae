//! Tests a formula where no search could go: at a huge position, it must call won just those from
//! which a move leads to one that it calls lost.

use super::{Objection, aim};
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::subject::{CaseInteger, Subject, integers_in};
use crate::derive::term::Term;
use crate::input::Case;
use crate::interp::{Budget, Machine};
use crate::lang::Value;
use crate::lang::ir::Builtin;

/// Positions with more moves than these steps list are passed over.
const POSITION: Budget = Budget {
    steps: 40_000,
    bytes: 16 << 20,
};

struct Induction<'a> {
    subject: &'a Subject,
    machine: Machine,
    /// The inputs that make up a position.
    inputs: &'a [usize],
    term: &'a Term,
    /// The answer that means a win for the player to move.
    winning: i64,
}

pub fn check(lab: &mut Lab, term: &Term) -> Result<(), Objection> {
    let Some(mut induction) = Induction::new(lab, term) else {
        return Ok(());
    };
    let mut allowance = StepLimits::new(lab.steps(1), 1);
    for base in lab.large_cases() {
        for case in aim::changes(lab.subject, term, &base, &mut lab.rng)
            .into_iter()
            .chain([base])
        {
            if !allowance.is_spent() && induction.holds(&case, &mut allowance) == Some(false) {
                let case = lab.subject.describe(&case);
                return Err(Objection::Doubt(format!(
                    "it contradicts itself between {case} and the moves from there"
                )));
            }
        }
    }
    Ok(())
}

impl<'a> Induction<'a> {
    /// Where the reference only asks who wins a position that is made of the input's integers.
    fn new(lab: &Lab<'a>, term: &'a Term) -> Option<Self> {
        let subject = lab.subject;
        let (game, question) = subject.game().zip(subject.reading.question.as_ref())?;
        let scalars = subject.scalars();
        let is_free = |input: &usize| scalars.contains(input) && !game.inputs_read.contains(input);
        let is_distinct = (1..question.inputs.len())
            .all(|at| !question.inputs[..at].contains(&question.inputs[at]));
        if question.search != Builtin::Wins
            || game.splits
            || !is_distinct
            || !question.inputs.iter().all(is_free)
        {
            return None;
        }
        let mut induction = Self {
            subject,
            machine: subject.machine().ok()?,
            inputs: &question.inputs,
            term,
            winning: 0,
        };
        let mut small = lab.reference.samples.iter().take(200);
        let won = small.find(|sample| {
            induction.searched(&sample.case, &induction.position(&sample.case)) == Some(true)
        })?;
        induction.winning = lab.answer_of(won)?;
        (lab.reference.outputs.len() == 2).then_some(induction)
    }

    fn position(&self, case: &Case) -> Value {
        match self.inputs {
            [only] => case[*only].clone(),
            inputs => Value::Tuple(inputs.iter().map(|&input| case[input].clone()).collect()),
        }
    }

    fn searched(&mut self, case: &Case, position: &Value) -> Option<bool> {
        self.machine.wins(case, position, POSITION).ok()
    }

    /// By the formula where the position is a valid input, and otherwise by a short search.
    fn is_won(
        &mut self,
        case: &Case,
        position: &Value,
        allowance: &mut StepLimits,
    ) -> Option<bool> {
        let fields = match position {
            Value::Tuple(fields) => &fields[..],
            whole => std::slice::from_ref(whole),
        };
        let mut next = case.clone();
        for (&input, value) in self.inputs.iter().zip(fields.iter().flat_map(integers_in)) {
            CaseInteger::whole(input).set(&mut next, value);
        }
        allowance.spend(200);
        if self.subject.format.accepts(&next) {
            return Some(self.term.on(&next)? == self.winning);
        }
        let found = self.searched(case, position);
        allowance.spend(self.machine.steps_used());
        found
    }

    fn holds(&mut self, case: &Case, allowance: &mut StepLimits) -> Option<bool> {
        let position = self.position(case);
        let moves = self.machine.moves(case, &position, POSITION);
        allowance.spend(self.machine.steps_used());
        let mut has_winning_move = false;
        for parts in moves.ok().filter(|moves| !moves.is_empty())? {
            has_winning_move = has_winning_move || !self.is_won(case, parts.first()?, allowance)?;
        }
        Some(has_winning_move == self.is_won(case, &position, allowance)?)
    }
}
