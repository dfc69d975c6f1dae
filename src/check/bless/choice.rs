//! Chooses the golden cases: the spec's named tests, and edge, random and largest inputs.

use std::collections::HashSet;
use std::sync::Arc;

use super::BlessError;
use crate::archive::golden::{Digest, MAX_STORED_BYTES, NewCase, StoredRecipe, taken_name};
use crate::check::SEED;
use crate::check::audit::Words;
use crate::check::context::CheckContext;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::{Coverage, Format, Input, SHORTENINGS};
use crate::oracle::{Answer, Effort, Question, Reply, Session, input_from_recipe};
use crate::spec::{Spec, Subtask};
use crate::stress::{InputSchedule, InputSupply};

/// Golden files are for people to read too.
const MOST_CASES_IN_A_FILE: usize = 60;
const MOST_RANDOM_BYTES: usize = 4 << 10;
const TINY_FILES: usize = 2;
const RANDOM_FILES: usize = 4;
const GENERATOR_FILES: u64 = 10;

/// Whether `bless` gives such names to cases of its own choosing.
pub fn is_automatic(name: &str, spec: &Spec) -> bool {
    let is_kind = |name: &str| match name.split_once('-') {
        Some(("edge" | "random" | "answer" | "mutant", number)) => number.parse::<u32>().is_ok(),
        other => matches!(other, Some(("max", _))),
    };
    let is_for = |subtask| {
        name.strip_prefix(&named_for(Some(subtask), ""))
            .is_some_and(is_kind)
    };
    is_kind(name) || spec.subtasks.iter().any(is_for)
}

/// The cases that are made for a subtask begin with its name.
fn named_for(subtask: Option<&Subtask>, name: &str) -> String {
    subtask.map_or(name.to_owned(), |subtask| {
        format!("{}-{name}", subtask.name)
    })
}

pub struct Choice<'a> {
    context: &'a CheckContext<'a>,
    session: Session<'a>,
    cases: Vec<NewCase>,
    /// Of the new cases and of those that people added.
    names: HashSet<String>,
    inputs: HashSet<Digest>,
    small: Vec<(Arc<Question>, Vec<u8>)>,
    words: Words,
    coverage: Option<Coverage>,
}

impl<'a> Choice<'a> {
    pub fn new(context: &'a CheckContext<'a>) -> Self {
        Self {
            context,
            session: context.oracle.session(),
            cases: Vec::new(),
            names: HashSet::new(),
            inputs: HashSet::new(),
            small: Vec::new(),
            words: Words::default(),
            coverage: context.validator.format().map(Format::coverage),
        }
    }

    pub fn into_cases(self) -> Vec<NewCase> {
        self.cases
    }

    pub fn small_cases(&self) -> &[(Arc<Question>, Vec<u8>)] {
        &self.small
    }

    pub fn note_existing(&mut self, name: &str, question: &Arc<Question>, output: &[u8]) {
        self.names.insert(name.to_lowercase());
        self.inputs
            .insert(Digest::of(question.text.trim_ascii_end()));
        self.words.add(output);
        if let (Some(coverage), Some(input)) = (&mut self.coverage, &question.input) {
            coverage.add(input);
        }
        if question.text.len() <= MAX_STORED_BYTES {
            self.small.push((Arc::clone(question), output.to_vec()));
        }
    }

    pub fn answer_added_input(
        &mut self,
        name: &str,
        question: Arc<Question>,
    ) -> Result<(), BlessError> {
        let answer = self
            .answer(name, &question)?
            .ok_or_else(|| out_of_reach(name))?;
        self.keep(name, &question, answer, None).added_by_hand = true;
        Ok(())
    }

    pub fn named_tests(&mut self) -> Result<(), BlessError> {
        let CheckContext {
            problem,
            tools,
            validator,
            ..
        } = self.context;
        for test in &problem.spec.tests {
            let recipe = StoredRecipe::of(test);
            let here = |error: Diagnostic| error.related(test.place.clone(), "for this test");
            if self.names.contains(&test.name.to_lowercase()) {
                return Err(taken_name(test).into());
            }
            let question = Arc::new(
                input_from_recipe(&recipe, problem, tools.toolchain, validator).map_err(here)?,
            );
            if !validator.admits(&question)? {
                let rejected =
                    Diagnostic::error(format!("the validator rejects the test {}", test.name));
                return Err(here(rejected)
                    .hint("try another `seed`, or make it with a `generator`")
                    .into());
            }
            let answer = self
                .answer(&test.name, &question)?
                .ok_or_else(|| here(out_of_reach(&test.name)))?;
            self.keep(&test.name, &question, answer, Some(recipe));
        }
        Ok(())
    }

    pub fn automatic_cases(&mut self, supply: &InputSupply) -> Result<(), BlessError> {
        let context = self.context;
        let narrowing =
            (context.problem.spec.subtasks.iter()).filter_map(|it| Some((it, it.format()?)));
        if let Some(plan) = supply.plan() {
            self.of_format(plan, None)?;
            for (subtask, format) in narrowing {
                let made =
                    InputSchedule::new(format, &context.oracle, SEED).map_err(BlessError::from);
                made.and_then(|plan| self.of_format(&plan, Some(subtask)))
                    .map_err(|error| match error {
                        BlessError::Broken(error) => error
                            .related(subtask.place.clone(), "for this subtask")
                            .into(),
                        wrong => wrong,
                    })?;
            }
            return Ok(());
        }
        for (subtask, _) in narrowing {
            self.picked_for(subtask, supply)?;
        }
        for (generator, number) in self
            .context
            .problem
            .spec
            .generator
            .iter()
            .cycle()
            .zip(0..GENERATOR_FILES)
        {
            let recipe = StoredRecipe::Generator {
                program: generator.name().to_owned(),
                args: vec![supply.generator_argument(number)],
            };
            self.add_numbered("random", supply.unsteered_question(number)?, Some(recipe))?;
        }
        Ok(())
    }

    /// Only a generator knows what a valid input is, so a subtask gets the largest of its inputs that belong.
    fn picked_for(&mut self, subtask: &Subtask, supply: &InputSupply) -> Result<(), BlessError> {
        let mut belonging = Vec::new();
        for number in self.context.numbers(supply) {
            let question = supply.question(number)?;
            if question.text.len() <= MAX_STORED_BYTES && subtask.holds("", &question.text) {
                belonging.push(question);
            }
        }
        belonging.sort_by_key(|question| question.text.len());
        let smallest = belonging.first().cloned();
        for question in smallest
            .into_iter()
            .chain(belonging.into_iter().rev().take(RANDOM_FILES))
        {
            self.add_numbered(&named_for(Some(subtask), "random"), question, None)?;
        }
        Ok(())
    }

    fn of_format(
        &mut self,
        plan: &InputSchedule,
        subtask: Option<&Subtask>,
    ) -> Result<(), BlessError> {
        self.largest(plan.format(), subtask)?;
        self.edges(plan.format(), subtask)?;
        self.random(plan, &named_for(subtask, "random"))
    }

    fn largest(&mut self, format: &Format, subtask: Option<&Subtask>) -> Result<(), BlessError> {
        // A golden case binds every solution, which a guess at the count of cases must not.
        for largest in format
            .largest(SEED)?
            .iter()
            .filter(|it| !it.count_is_guessed)
        {
            for by in 0..=SHORTENINGS {
                let (recipe, input) = largest.recipe.shortened(format, by)?;
                let question = Arc::new(Question::written(format, input));
                if self.context.validator.admits(&question)? {
                    let recipe = match subtask.map(|it| it.name.clone()) {
                        Some(name) => StoredRecipe::Subtask { name, recipe },
                        None => StoredRecipe::Sampler(recipe),
                    };
                    self.add(&named_for(subtask, &largest.name), question, Some(recipe))?;
                    break;
                }
            }
        }
        Ok(())
    }

    /// The tiniest cases, and the edge cases that reach a bound which nothing else does.
    fn edges(&mut self, format: &Format, subtask: Option<&Subtask>) -> Result<(), BlessError> {
        let stem = named_for(subtask, "edge");
        if subtask.is_some() {
            self.coverage = Some(format.coverage());
        }
        let in_a_file = format.case_count().max.min(MOST_CASES_IN_A_FILE);
        let tiny = format.pack(format.tiny_cases().take(in_a_file.max(TINY_FILES)))?;
        for input in tiny.into_iter().take(TINY_FILES) {
            self.add_written(&stem, format, input)?;
        }
        for input in format.pack(format.edge_cases()?)? {
            let Some(coverage) = &mut self.coverage else {
                break;
            };
            let before = coverage.unreached_bounds()?.len();
            coverage.add(&input);
            if input.cases.len() > 1 || coverage.unreached_bounds()?.len() < before {
                self.add_written(&stem, format, input)?;
            }
        }
        Ok(())
    }

    fn random(&mut self, plan: &InputSchedule, stem: &str) -> Result<(), BlessError> {
        let format = plan.format();
        let mut added = 0;
        for input in plan.showcase(MOST_CASES_IN_A_FILE) {
            let question = Arc::new(Question::written(format, input?));
            if question.text.len() <= MOST_RANDOM_BYTES {
                added += usize::from(self.add_numbered(stem, question, None)?);
            }
            if added == RANDOM_FILES {
                break;
            }
        }
        Ok(())
    }

    pub fn keep_for_its_answer(&mut self, question: &Arc<Question>, answer: Answer) {
        if self.words.add(&answer.output) {
            self.keep(&self.free_name("answer"), question, answer, None);
        }
    }

    fn add_written(
        &mut self,
        stem: &str,
        format: &Format,
        input: Input,
    ) -> Result<bool, BlessError> {
        self.add_numbered(stem, Arc::new(Question::written(format, input)), None)
    }

    pub fn add_numbered(
        &mut self,
        stem: &str,
        question: Arc<Question>,
        recipe: Option<StoredRecipe>,
    ) -> Result<bool, BlessError> {
        self.add(&self.free_name(stem), question, recipe)
    }

    /// Says whether it was added: it is not if it is there already, or if nothing answers it.
    fn add(
        &mut self,
        name: &str,
        question: Arc<Question>,
        recipe: Option<StoredRecipe>,
    ) -> Result<bool, BlessError> {
        let is_known = self.names.contains(&name.to_lowercase())
            || self
                .inputs
                .contains(&Digest::of(question.text.trim_ascii_end()));
        if is_known || !self.context.validator.admits(&question)? {
            return Ok(false);
        }
        let fits = |answer: &Answer| {
            recipe.is_some() || question.text.len().max(answer.output.len()) <= MAX_STORED_BYTES
        };
        let Some(answer) = self.answer(name, &question)?.filter(fits) else {
            return Ok(false);
        };
        self.keep(name, &question, answer, recipe);
        Ok(true)
    }

    fn answer(
        &mut self,
        name: &str,
        question: &Arc<Question>,
    ) -> Result<Option<Answer>, BlessError> {
        match self.session.vouch(question, Effort::Thorough)? {
            Reply::Answered(answer) => Ok(Some(answer)),
            Reply::OutOfReach => Ok(None),
            Reply::Faulty(fault) => Err(self
                .context
                .solution_failure(&format!("the new case {name}"), fault)
                .into()),
        }
    }

    fn keep(
        &mut self,
        name: &str,
        question: &Arc<Question>,
        answer: Answer,
        recipe: Option<StoredRecipe>,
    ) -> &mut NewCase {
        self.note_existing(name, question, &answer.output);
        self.cases.push_mut(NewCase {
            name: name.to_owned(),
            input: question.text.clone(),
            output: answer.output,
            answered_by: answer.by,
            is_unproved: self.context.problem.spec.is_conjecture(),
            added_by_hand: false,
            recipe,
        })
    }

    fn free_name(&self, stem: &str) -> String {
        let mut names = (1..=self.names.len() + 1).map(|number| format!("{stem}-{number}"));
        names
            .find(|name| !self.names.contains(&name.to_lowercase()))
            .unwrap_or_default()
    }
}

fn out_of_reach(name: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "the reference gives up on the case {name}, and there is no [solution]"
    ))
    .hint("make the case smaller, or add a [solution]")
}
