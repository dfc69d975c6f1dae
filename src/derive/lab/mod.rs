//! What the methods share: the reference, its answers so far, and the terms found so far.

pub mod explore;
mod extent;
mod modulus;
mod reference;
mod wording;

use std::time::Instant;

use rayon::prelude::*;

pub use extent::Extent;
pub use modulus::Modulus;
pub use reference::{BranchTaken, ReferenceRuns, Sample, StepLimits};
pub use wording::Wording;

use super::reading::with_constant_replaced;
use super::search::{Example, Field, Ingredient};
use super::sequence::Sequence;
use super::subject::{CaseInteger, Subject};
use super::term::{Interpreted, Printer, Routine, SolutionText, Term};
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Case, Size, Style};
use crate::interp::{Executable, Machine};
use crate::lang::{self, Unit, Value};
use crate::random::Rng;

/// The steps of one task at the least effort: a few hundredths of a second.
const TASK_STEPS: u64 = 25_000_000;
/// The survey's cases go up to this size.
const SURVEY_SIZE: u64 = 60;

pub struct Lab<'a> {
    pub subject: &'a Subject,
    pub reference: ReferenceRuns<'a>,
    pub wording: Wording,
    pub modulus: Option<Modulus>,
    pub ingredients: Vec<Ingredient>,
    pub rng: Rng,
    /// The smallest valid case.
    pub simplest: Case,
    /// What every allowance of steps is multiplied by.
    pub effort: u64,
    /// The effort at which the reference was last explored in full.
    pub explored: u64,
    /// Whether the reference has answered every valid case, and a case always has one answer.
    pub is_exhaustive: bool,
    /// Formulas are fitted on cases up to this size; larger ones are kept for testing them.
    pub fitted_size: i64,
    /// The size of the largest counterexample that a formula had to be shown.
    pub needed_size: i64,
}

/// Answers to pairs of integers: `cells[x][y]`, counted from each one's least value.
pub struct Grid {
    pub cells: Vec<Vec<i64>>,
}

impl<'a> Lab<'a> {
    /// Surveys the small cases.
    pub fn open(subject: &'a Subject, deadline: Instant) -> Result<Self> {
        let (mut reference, mut rng) = (ReferenceRuns::new(subject, deadline)?, Rng::stream(0, 0));
        let is_exhaustive = explore::smallest_first(&mut reference, 1500, TASK_STEPS / 2);
        explore::growing(&mut reference, &mut rng, SURVEY_SIZE, 60, TASK_STEPS);
        reference.check()?;
        let simplest = subject
            .format
            .tiny_cases()
            .next()
            .or_else(|| Some(reference.samples.first()?.case.clone()));
        let no_case = || {
            Diagnostic::error("the input format allows no case")
                .hint("try `ojgen input` on this problem")
        };
        let mut lab = Self {
            subject,
            modulus: None,
            wording: Wording::of(&Vec::from_iter(
                reference.outputs.iter().map(String::as_str),
            )),
            ingredients: Vec::new(),
            simplest: simplest.ok_or_else(no_case)?,
            effort: 1,
            explored: 0,
            is_exhaustive,
            fitted_size: (reference.reach() / 2).clamp(8, SURVEY_SIZE as i64),
            needed_size: 0,
            reference,
            rng,
        };
        lab.modulus = Modulus::of(&lab);
        Ok(lab)
    }

    /// The steps for this many tasks.
    pub fn steps(&self, tasks: u64) -> u64 {
        tasks * self.effort * TASK_STEPS
    }

    pub fn outputs(&self) -> Vec<&str> {
        self.reference.outputs.iter().map(String::as_str).collect()
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.wording, Wording::Number(_))
    }

    pub fn answer_of(&self, sample: &Sample) -> Option<i64> {
        self.wording
            .answer(sample.output, &self.reference.outputs[sample.output])
    }

    pub fn answer(&mut self, case: &Case, allowance: &mut StepLimits) -> Option<i64> {
        let output = self.reference.ask(case, allowance)?;
        self.wording.answer(output, &self.reference.outputs[output])
    }

    /// Each example's answer, and the one that the reference gives with another number in the place
    /// of a constant, for as long as the steps last.
    pub fn answers_with<'b>(
        &self,
        (constant, stand_in): (i64, i64),
        examples: impl Iterator<Item = Example<'b>>,
        mut allowance: StepLimits,
    ) -> Option<impl Iterator<Item = (i64, Option<i64>)>> {
        let subject = self.subject;
        let program = with_constant_replaced(&subject.program, constant, stand_in);
        let mut machine = subject.machine_for(&program)?;
        Some(examples.map_while(move |example| {
            let output = subject.run(&mut machine, &example.case.to_vec(), allowance.budget());
            allowance.spend(machine.steps_used());
            let altered = output.ok().and_then(|it| self.wording.answer(0, &it));
            (!allowance.is_spent()).then_some((example.answer, altered))
        }))
    }

    /// The cases to fit on, smallest first.
    pub fn examples(&self) -> Vec<Example<'_>> {
        self.examples_up_to(self.fitted_size)
    }

    pub fn examples_up_to(&self, size: i64) -> Vec<Example<'_>> {
        let mut samples: Vec<&Sample> = self
            .reference
            .samples
            .iter()
            .filter(|sample| sample.size <= size)
            .collect();
        samples.sort_by_key(|sample| sample.size);
        samples
            .iter()
            .filter_map(|sample| {
                Some(Example {
                    case: &sample.case,
                    answer: self.answer_of(sample)?,
                })
            })
            .collect()
    }

    /// The places of the known cases that a term gets wrong.
    pub fn errors(&self, term: &Term) -> Vec<usize> {
        let (wording, outputs, samples) = (
            &self.wording,
            &self.reference.outputs,
            &self.reference.samples,
        );
        let is_wrong = |&at: &usize| {
            let sample = &samples[at];
            let answer = wording.answer(sample.output, &outputs[sample.output]);
            answer.is_none() || term.on(&sample.case) != answer
        };
        (0..samples.len())
            .into_par_iter()
            .filter(is_wrong)
            .collect()
    }

    /// The same term, able to run its routines and to pass 64 bits.
    pub fn interpreted(&self, term: &Term) -> Term {
        let code = self.written(term, |printer, term| {
            vec![format!("print({})", printer.number(term))]
        });
        let unit = Unit {
            rules: None,
            ..self.subject.unit_of(&code)
        };
        Interpreted::wrap(term.clone(), unit)
    }

    /// What a routine's lines print for each case.
    pub fn printed_by(&self, routine: Routine, cases: &[&[Value]]) -> Option<Vec<String>> {
        let code = self.written(&routine.of_inputs(self.simplest.len()), |printer, term| {
            printer.expression(term);
            Vec::new()
        });
        let unit = Unit {
            rules: None,
            ..self.subject.unit_of(&code)
        };
        let budget = StepLimits::new(self.steps(8), 1).budget();
        let executable = Executable::new(&lang::compile(&unit).ok()?).ok()?;
        let mut machine = Machine::new(&executable, budget).ok()?;
        let printed = |case: &&[Value]| {
            let mut output = Vec::new();
            machine.run_case(1, case, budget, &mut output).ok()?;
            String::from_utf8(output).ok()
        };
        cases.iter().map(printed).collect()
    }

    /// The field in which answers can be compared with exact values.
    pub fn field(&self) -> Field {
        let prime = self.modulus.filter(|modulus| modulus.is_prime);
        prime.map_or(Field::LARGE, |modulus| Field(modulus.value))
    }

    /// A term as an answer: interpreted, and reduced by the modulus.
    pub fn completed(&self, term: &Term) -> Term {
        self.interpreted(&self.modulus.map_or(term.clone(), |it| it.reduce(term)))
    }

    /// Whether a term does nothing with a remainder that only a whole number allows.
    pub fn is_sound(&self, term: &Term) -> bool {
        self.modulus
            .is_none_or(|modulus| modulus.holds_remainder(term).is_some())
    }

    /// Whether a term, once completed, gives every known answer.
    pub fn fits(&self, term: &Term) -> bool {
        let term = self.completed(term);
        self.is_sound(&term)
            && self.reference.samples.iter().all(|sample| {
                let answer = self.answer_of(sample);
                answer.is_some() && term.on(&sample.case) == answer
            })
    }

    /// Cases of every magnitude up to the bounds of the values, in lists that are short.
    pub fn large_cases(&mut self) -> Vec<Case> {
        let subject = self.subject;
        let top = subject.generator.full_size().values;
        let magnitudes =
            std::iter::successors(Some(top), |&values| (values > 16).then_some(values / 3));
        let mut cases = Vec::new();
        for values in magnitudes.chain([top; 8]) {
            for (lengths, style) in [1, 3, 12, 100]
                .into_iter()
                .flat_map(|lengths| [(lengths, Style::Uniform), (lengths, Style::Varied)])
            {
                cases.extend(subject.generator.case(
                    self.rng.next(),
                    Size { lengths, values },
                    style,
                ));
            }
        }
        cases.extend(subject.format.edge_cases().unwrap_or_default());
        cases
    }

    /// The answers as one integer of `base` goes up from its least value.
    pub fn line(
        &mut self,
        base: &Case,
        input: usize,
        most: usize,
        allowance: &mut StepLimits,
    ) -> Sequence {
        let (subject, (start, limit)) = (self.subject, self.subject.range(input));
        let answer = |value| {
            self.answer(
                &subject.changed(base, CaseInteger::whole(input), value)?,
                allowance,
            )
        };
        Sequence::new(
            start,
            (start..=limit).take(most).map_while(answer).collect(),
            limit,
        )
    }

    /// The largest square, up to `most` a side, that is answered where a case is two integers.
    pub fn grid(&mut self, most: usize, steps: u64) -> Grid {
        let (subject, mut allowance) = (self.subject, StepLimits::new(steps, 8));
        let mut case = self.simplest.clone();
        let mut cell = |x: usize, y: usize| {
            for (input, offset) in [x, y].into_iter().enumerate() {
                CaseInteger::whole(input).set(
                    &mut case,
                    subject.range(input).0.checked_add(offset as i64)?,
                );
            }
            subject
                .format
                .accepts(&case)
                .then(|| self.answer(&case, &mut allowance))?
        };
        let mut cells: Vec<Vec<i64>> = Vec::new();
        for side in 0..most {
            let ends: Option<Vec<i64>> = (0..side).map(|x| cell(x, side)).collect();
            let row: Option<Vec<i64>> = (0..=side).map(|y| cell(side, y)).collect();
            let Some((ends, row)) = ends.zip(row) else {
                break;
            };
            cells
                .iter_mut()
                .zip(ends)
                .for_each(|(row, end)| row.push(end));
            cells.push(row);
        }
        Grid { cells }
    }

    /// The code that prints what a term gives.
    pub fn code(&self, term: &Term) -> SolutionText {
        self.written(term, |printer, term| {
            self.wording.print(printer, term, &self.outputs())
        })
    }

    fn written(
        &self,
        term: &Term,
        last_lines: impl FnOnce(&mut Printer, &Term) -> Vec<String>,
    ) -> SolutionText {
        let term = &term.simplified();
        let names: Vec<String> = self
            .subject
            .names()
            .iter()
            .map(|name| name.name.clone())
            .collect();
        let strings = self.subject.strings();
        let mut printer = Printer::new(term, &names, &strings, &self.subject.words_of_rules());
        printer.is_game = self.subject.game().is_some();
        printer.modulus = self.modulus.map(|modulus| modulus.value);
        let lines = last_lines(&mut printer, term);
        printer.finish(lines)
    }
}
