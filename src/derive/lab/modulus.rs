//! The number that the reference reduces its answers by.

use super::{Lab, StepLimits, Wording};
use crate::derive::term::{Binary, Term, TermNode};

/// A smaller divisor is a part of the problem, and no guard against overflow.
const MIN_MODULUS: i64 = 1000;
const STAND_INS: [i64; 3] = [5, 7, 101];

#[derive(Clone, Copy)]
pub struct Modulus {
    pub value: i64,
    pub is_prime: bool,
}

impl Modulus {
    pub(super) fn of(lab: &Lab) -> Option<Self> {
        let answers = lab
            .reference
            .samples
            .iter()
            .filter_map(|it| lab.answer_of(it));
        let largest = answers.max().filter(|_| lab.is_numeric())?;
        let moduli = lab.subject.reading.moduli.iter().copied();
        moduli
            .filter(|&value| value >= MIN_MODULUS && largest < value)
            .map(|value| Self {
                value,
                is_prime: primal_check::miller_rabin(value as u64),
            })
            .find(|&it| reduces_answers(lab, it) || looks_uniform(lab, it.value))
    }

    /// Whether an answer is so small that the next ones cannot have wrapped around yet.
    pub fn is_far_above(self, answer: i64) -> bool {
        answer < self.value / 64
    }

    /// Whether a term's value is right only modulo this. Nothing if such a value is compared, divided
    /// or otherwise taken for a whole number, which holds only while it is too small to wrap around.
    pub fn holds_remainder(self, term: &Term) -> Option<bool> {
        let inner = |term: &Term| self.holds_remainder(term);
        match term.node() {
            TermNode::Routine(routine, _) if routine.is_reduced => Some(true),
            TermNode::Binary(Binary::Rem, of, by) if by.constant() == Some(self.value) => {
                inner(of).map(|_| true)
            }
            TermNode::Binary(Binary::Add | Binary::Sub | Binary::Mul, left, right) => {
                Some(inner(left)? | inner(right)?)
            }
            TermNode::If(condition, yes, no) if !inner(condition)? => {
                Some(inner(yes)? | inner(no)?)
            }
            TermNode::Named(_, term) => inner(term),
            TermNode::Interpreted(interpreted) => inner(&interpreted.term),
            _ => {
                let is_source = |part: &Term| match part.node() {
                    TermNode::Routine(routine, _) => routine.is_reduced,
                    TermNode::Binary(Binary::Rem, _, by) => by.constant() == Some(self.value),
                    _ => false,
                };
                (!term.parts().into_iter().any(is_source)).then_some(false)
            }
        }
    }

    /// `term % MOD`, with a word or a -1 for "impossible" left as it is.
    pub fn reduce(self, term: &Term) -> Term {
        match term.node() {
            TermNode::Int(value) if *value < self.value => term.clone(),
            TermNode::If(condition, yes, no) => {
                condition.clone().choose(self.reduce(yes), self.reduce(no))
            }
            TermNode::Interpreted(inner) => self.reduce(&inner.term),
            TermNode::Binary(Binary::Rem, _, by) if by.constant() == Some(self.value) => {
                term.clone()
            }
            TermNode::Routine(routine, _) if routine.is_reduced => term.clone(),
            TermNode::Use(helper, _) if helper.modulus == Some(self.value) => term.clone(),
            _ => term.clone() % self.value,
        }
    }
}

/// Whether the reference, with a small number in the place of this one, gives the same answers
/// modulo that. This shows what the number does even where no answer comes near it.
fn reduces_answers(lab: &Lab, modulus: Modulus) -> bool {
    let mut examples = lab.examples();
    // The first large answer may be followed by ones that have wrapped around.
    let exact = examples
        .iter()
        .take_while(|it| modulus.is_far_above(it.answer))
        .count();
    examples.truncate(exact);
    examples.retain(|it| it.answer >= 0 && !Wording::is_word(it.answer));
    let holds_for = |small: i64| {
        let some = examples.iter().copied().step_by(examples.len() / 200 + 1);
        lab.answers_with(
            (modulus.value, small),
            some,
            StepLimits::new(lab.steps(1), 1),
        )
        .is_some_and(|mut answers| answers.all(|(known, altered)| altered == Some(known % small)))
    };
    examples.iter().any(|it| it.answer >= STAND_INS[0]) && STAND_INS.into_iter().all(holds_for)
}

/// Whether answers have wrapped around many times. A reference that divides by inverses shows only this.
fn looks_uniform(lab: &Lab, modulus: i64) -> bool {
    let mut eighths = [false; 8];
    for example in lab.examples().iter().filter(|it| it.answer >= 0) {
        eighths[(i128::from(example.answer) * 8 / i128::from(modulus)) as usize] = true;
    }
    eighths.iter().filter(|&&is_hit| is_hit).count() >= 7
}
