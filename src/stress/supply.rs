//! Where inputs come from: the format, or a generator program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::plan::InputSchedule;
use super::steered::{self, SteeredSchedule};
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Largest, Layout, SHORTENINGS, SteeredGenerator};
use crate::oracle::{ATTEMPTS, Oracle, Question, STATE_CONDITIONS, Validator, generated_input};
use crate::spec::GeneratorSource;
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
    /// With the error that says why a Python one cannot be steered.
    Generator(Box<Runnable>, Option<Result<SteeredSchedule>>),
}

/// Whether a Python generator's choices are made for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steer {
    Yes,
    No,
}

impl<'a> InputSupply<'a> {
    /// A generator, where there is one, knows what the format cannot say, and so comes first.
    pub fn new(
        generator: Option<(&GeneratorSource, Runnable)>,
        steer: Steer,
        validator: &'a Validator,
        oracle: &'a Oracle<'a>,
        seed: u64,
    ) -> Result<Option<Self>> {
        let source = match (generator, validator.format()) {
            (Some((source, program)), _) => {
                let steered = source
                    .python()
                    .filter(|_| steer == Steer::Yes)
                    .map(|python| {
                        let (code, folder) = python?;
                        Ok(SteeredSchedule::new(
                            SteeredGenerator::new(code, folder, oracle.constants())?,
                            seed,
                        ))
                    });
                InputOrigin::Generator(Box::new(program), steered)
            }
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
            InputOrigin::Generator(..) => None,
        }
    }

    fn steered(&self) -> Option<&SteeredSchedule> {
        match &self.source {
            InputOrigin::Generator(_, steered) => steered.as_ref()?.as_ref().ok(),
            InputOrigin::Format(_) => None,
        }
    }

    /// How many inputs it takes a steered generator to get to its largest.
    pub fn steered_opening(&self) -> Option<u64> {
        self.steered().map(SteeredSchedule::opening_length)
    }

    pub fn generator(&self) -> Option<&Runnable> {
        match &self.source {
            InputOrigin::Format(_) => None,
            InputOrigin::Generator(program, _) => Some(program),
        }
    }

    pub fn generator_argument(&self, number: u64) -> String {
        (self.seed.wrapping_add(number) % GENERATOR_SEEDS).to_string()
    }

    pub fn generator_call(&self, number: u64) -> Option<String> {
        let argument = self.generator_argument(number);
        Some(format!("{} {argument}", self.generator()?.name))
    }

    /// Says so if the inputs fall short of what the problem allows.
    pub fn warning(&self) -> Option<Diagnostic> {
        match &self.source {
            InputOrigin::Generator(program, Some(Err(error))) => {
                let line = error
                    .place()
                    .map(|at| format!(" ({}:{})", at.file.name, at.line()));
                let (why, line) = (error.message(), line.unwrap_or_default());
                return Some(Diagnostic::warning(format!(
                    "{} runs as it is, and is not steered: {why}{line}",
                    program.name
                )));
            }
            InputOrigin::Generator(program, Some(Ok(steered)))
                if steered.generator.is_cut_short() =>
            {
                let most = steered.generator.full_size().lengths;
                let message = format!(
                    "{} takes too long at its greatest lengths, so they went up to about {most}",
                    program.name
                );
                return Some(Diagnostic::warning(message));
            }
            InputOrigin::Format(plan) if let Some(shortfall) = plan.format().shortfall() => {
                return Some(shortfall.warning.clone());
            }
            _ => {}
        }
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
        let attempts = self.steered().into_iter().flat_map(|steered| {
            (0..steered::ATTEMPTS).filter_map(move |attempt| steered.input(number, attempt))
        });
        for (text, trace) in attempts {
            if let Ok(question) = self.validator.examine(text, "an input", Layout::Lenient)? {
                return Ok(Arc::new(Question {
                    trace: Some(trace),
                    ..question
                }));
            }
        }
        self.unsteered_question(number)
    }

    /// The same, where a generator makes its own choices, as it does for a stored recipe.
    pub fn unsteered_question(&self, number: u64) -> Result<Arc<Question>> {
        let question = match &self.source {
            InputOrigin::Format(plan) => self.admitted(plan, number)?,
            InputOrigin::Generator(program, _) => {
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
