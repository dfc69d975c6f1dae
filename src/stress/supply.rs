//! Where inputs come from: the format, or a generator program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::plan::InputSchedule;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Largest, SHORTENINGS};
use crate::oracle::{ATTEMPTS, Oracle, Question, STATE_CONDITIONS, Validator, generated_input};
use crate::toolchain::Runnable;

/// Generators commonly read their seed into an `int`.
const GENERATOR_SEEDS: u64 = 1 << 31;

pub struct InputSupply<'a> {
    source: InputOrigin<'a>,
    validator: &'a Validator,
    seed: u64,
    has_replaced_largest: AtomicBool,
    has_admitted_largest: AtomicBool,
}

enum InputOrigin<'a> {
    Format(Box<InputSchedule<'a>>),
    Generator(Runnable),
}

impl<'a> InputSupply<'a> {
    /// A generator, where there is one, knows what the format cannot say, and so comes first.
    pub fn new(
        generator: Option<Runnable>,
        validator: &'a Validator,
        oracle: &'a Oracle<'a>,
        seed: u64,
    ) -> Result<Option<Self>> {
        let source = match (generator, validator.format()) {
            (Some(program), _) => InputOrigin::Generator(program),
            (None, Some(format)) => {
                InputOrigin::Format(Box::new(InputSchedule::new(format, oracle, seed)?))
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Self {
            source,
            validator,
            seed,
            has_replaced_largest: AtomicBool::new(false),
            has_admitted_largest: AtomicBool::new(false),
        }))
    }

    pub fn validator(&self) -> &'a Validator {
        self.validator
    }

    pub fn plan(&self) -> Option<&InputSchedule<'a>> {
        match &self.source {
            InputOrigin::Format(plan) => Some(plan),
            InputOrigin::Generator(_) => None,
        }
    }

    pub fn generator(&self) -> Option<&Runnable> {
        match &self.source {
            InputOrigin::Format(_) => None,
            InputOrigin::Generator(program) => Some(program),
        }
    }

    pub fn generator_argument(&self, number: u64) -> String {
        (self.seed.wrapping_add(number) % GENERATOR_SEEDS).to_string()
    }

    pub fn generator_call(&self, number: u64) -> Option<String> {
        let argument = self.generator_argument(number);
        Some(format!("{} {argument}", self.generator()?.name))
    }

    /// Says so if the validator has let none of the largest inputs through.
    pub fn warning(&self) -> Option<Diagnostic> {
        let is_small =
            self.has_replaced_largest.load(Relaxed) && !self.has_admitted_largest.load(Relaxed);
        is_small.then(|| {
            Diagnostic::warning(
                "the validator rejects the largest inputs, so no program was timed on them",
            )
            .hint(STATE_CONDITIONS)
        })
    }

    pub fn largest(&self, number: u64) -> Option<&Largest> {
        self.plan()?.largest(number)
    }

    /// Whether the input has so many large cases that the real tests may well have fewer.
    pub fn may_exceed_real_tests(&self, number: u64) -> bool {
        self.largest(number)
            .is_some_and(|largest| largest.count_is_guessed)
    }

    /// The valid input with this number.
    pub fn question(&self, number: u64) -> Result<Arc<Question>> {
        let question = match &self.source {
            InputOrigin::Format(plan) => self.admitted(plan, number)?,
            InputOrigin::Generator(program) => {
                generated_input(program, &[&self.generator_argument(number)], self.validator)?
            }
        };
        Ok(Arc::new(question))
    }

    fn admitted(&self, plan: &InputSchedule, number: u64) -> Result<Question> {
        let draw = |attempt| plan.input(number, attempt);
        let (question, attempt) = self
            .validator
            .first_admitted(plan.format(), ATTEMPTS, draw)?;
        match plan.largest(number) {
            Some(_) if attempt <= SHORTENINGS => self.has_admitted_largest.store(true, Relaxed),
            Some(_) => self.has_replaced_largest.store(true, Relaxed),
            None => {}
        }
        Ok(question)
    }
}
