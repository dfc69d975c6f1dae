//! Makes small wrong variants of `[solution]`, and looks for inputs that tell them apart.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::context::CheckContext;
use super::outcome::{MutationReport, ProblemReport, Survivor};
use crate::archive::golden::MAX_STORED_BYTES;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::interp::{Executable, Stop};
use crate::judge::{Data, Judgement};
use crate::lang;
use crate::oracle::{Interpreter, Question, Rejection, Solved, solve};
use crate::spec::{Code, Role, Spec};
use crate::stress::{InputSupply, shrink};

/// The fixed search ends at whichever of these comes first.
const MOST_INPUTS: u64 = 30_000;
const MOST_STEPS: u64 = 1_000_000_000;
/// What making one byte of input costs, in the interpreter's steps.
const STEPS_FOR_A_BYTE: u64 = 30;
/// What running a checker costs, likewise.
const CHECKER_STEPS: u64 = 500_000;
const SHRINK_TRIES: usize = 3000;
const ORIGINAL_STEPS: u64 = 2_000_000_000;
/// A mutant that takes this many times the original's steps, and this many more, has hung.
const PATIENCE: (u64, u64) = (4, 20_000_000);

struct CompiledMutant {
    change: Survivor,
    interpreter: Interpreter,
}

/// The mutants that no input has killed so far.
pub struct LiveMutants<'a> {
    context: &'a CheckContext<'a>,
    original: Interpreter,
    alive: Vec<CompiledMutant>,
    total: usize,
}

/// Adds to the report which mutants the golden cases let through.
pub fn assess(
    context: &CheckContext,
    supply: Option<&InputSupply>,
    golden: &[(Arc<Question>, Vec<u8>)],
    time: Option<Duration>,
    report: &mut ProblemReport,
) -> Result<()> {
    let Some(mut mutants_left) = LiveMutants::new(context)? else {
        let warning =
            Diagnostic::warning("nothing was mutated, since only `[solution] code` can be");
        report.warn(warning.hint("wrong programs in solutions/wa/ test the golden files too"));
        return Ok(());
    };
    let mut golden: Vec<_> = golden.iter().collect();
    golden.sort_by_key(|(question, _)| question.text.len());
    for (question, expected) in golden {
        mutants_left.cull(question, expected);
    }
    if let Some(supply) = supply {
        mutants_left.hunt(supply, time)?;
    }
    let survivors: Vec<Survivor> = mutants_left
        .alive
        .into_iter()
        .map(|mutant| mutant.change)
        .collect();
    let wrong = survivors
        .iter()
        .filter(|survivor| survivor.wrong_on.is_some())
        .count();
    if wrong > 0 {
        let message = format!(
            "the golden files let {wrong} of {} mutants through, though they are wrong",
            mutants_left.total
        );
        report.fail(Diagnostic::error(message).hint(format!(
            "`ojgen bless {}` adds cases that kill them",
            report.id
        )));
    }
    report.mutants = Some(MutationReport {
        total: mutants_left.total,
        survivors,
    });
    Ok(())
}

impl<'a> LiveMutants<'a> {
    /// `None` if the solution is no code. Variants that do not compile are not counted.
    pub fn new(context: &'a CheckContext<'a>) -> Result<Option<Self>> {
        let spec = &context.problem.spec;
        let Some(code) = spec.code(Role::Solution) else {
            return Ok(None);
        };
        let in_setup = code.setup.iter().flat_map(variants).map(|(change, setup)| {
            (
                change,
                Code {
                    setup: Some(setup),
                    ..code.clone()
                },
            )
        });
        let in_code = variants(&code.code).map(|(change, text)| {
            (
                change,
                Code {
                    code: text,
                    ..code.clone()
                },
            )
        });
        let alive: Vec<CompiledMutant> = (in_setup.chain(in_code))
            .filter_map(|(change, code)| {
                Some(CompiledMutant {
                    change,
                    interpreter: interpreter(spec, &code).ok()?,
                })
            })
            .collect();
        Ok(Some(Self {
            context,
            original: interpreter(spec, code)?,
            total: alive.len(),
            alive,
        }))
    }

    /// Drops the mutants that this golden case kills.
    pub fn cull(&mut self, question: &Question, expected: &[u8]) {
        if self.alive.is_empty() {
            return;
        }
        let Some(original) = self.solve_original(question) else {
            return;
        };
        let context = self.context;
        self.alive
            .retain_mut(|mutant| !mutant.dies(context, question, expected, original.steps).0);
    }

    /// Gives shrunk inputs that, between them, kill every mutant that the search told apart.
    pub fn hunt(
        &mut self,
        supply: &InputSupply,
        time: Option<Duration>,
    ) -> Result<Vec<Arc<Question>>> {
        let (start, mut steps) = (Instant::now(), 0);
        let most_inputs = if supply.plan().is_some() {
            MOST_INPUTS
        } else {
            MOST_INPUTS / 100
        };
        let mut killers = Vec::new();
        for number in 0.. {
            let is_over = time.map_or(number >= most_inputs || steps >= MOST_STEPS, |time| {
                start.elapsed() >= time
            });
            if is_over || self.alive.iter().all(|mutant| mutant.is_told_apart()) {
                break;
            }
            // The fixed search keeps to inputs that can be stored; the largest are blessed anyway.
            if time.is_none() && supply.largest(number).is_some() {
                continue;
            }
            let question = supply.question(number)?;
            steps += STEPS_FOR_A_BYTE * question.text.len() as u64;
            if time.is_none() && question.text.len() > MAX_STORED_BYTES {
                continue;
            }
            while let Some(victim) = self.first_victim(&question, &mut steps) {
                let killer = self.shrunk(&question, victim);
                self.mark(victim, &killer);
                while let Some(bystander) = self.first_victim(&killer, &mut steps) {
                    self.mark(bystander, &killer);
                }
                killers.push(killer);
            }
        }
        Ok(killers)
    }

    fn mark(&mut self, at: usize, killer: &Question) {
        self.alive[at].change.wrong_on = Some(String::from_utf8_lossy(&killer.text).into_owned());
    }

    fn solve_original(&mut self, question: &Question) -> Option<Solved> {
        solve(
            &mut self.original,
            &question.input.as_ref()?.cases,
            ORIGINAL_STEPS,
        )
        .ok()
    }

    fn first_victim(&mut self, question: &Question, steps: &mut u64) -> Option<usize> {
        let original = self.solve_original(question)?;
        *steps += original.steps;
        let context = self.context;
        self.alive.iter_mut().position(|mutant| {
            !mutant.is_told_apart() && {
                let (dies, spent) =
                    mutant.dies(context, question, &original.output, original.steps);
                *steps += spent;
                dies
            }
        })
    }

    /// Bounded by tries and not by time, so that `bless` finds the same case every time.
    fn shrunk(&mut self, question: &Arc<Question>, victim: usize) -> Arc<Question> {
        let context = self.context;
        let as_failure =
            |question: &Arc<Question>| Rejection::new(question, None, Judgement::default());
        let (mut tries, mut steps) = (0, 0);
        let never = Instant::now() + Duration::from_secs(3600);
        let smallest = shrink(
            as_failure(question),
            &context.validator,
            never,
            |candidate| {
                tries += 1;
                let original = (tries <= SHRINK_TRIES && steps < MOST_STEPS / 4)
                    .then(|| self.solve_original(candidate));
                Ok(original.flatten().and_then(|original| {
                    let (dies, spent) = self.alive[victim].dies(
                        context,
                        candidate,
                        &original.output,
                        original.steps,
                    );
                    steps += spent;
                    dies.then(|| as_failure(candidate))
                }))
            },
        );
        smallest.question
    }
}

impl CompiledMutant {
    fn is_told_apart(&self) -> bool {
        self.change.wrong_on.is_some()
    }

    /// Whether it crashes, hangs or gives a wrong answer, and the steps that this took.
    fn dies(
        &mut self,
        context: &CheckContext,
        question: &Question,
        expected: &[u8],
        original_steps: u64,
    ) -> (bool, u64) {
        let Some(input) = &question.input else {
            return (false, 0);
        };
        let steps = PATIENCE.0 * original_steps + PATIENCE.1;
        match solve(&mut self.interpreter, &input.cases, steps) {
            Ok(solved) if solved.output == expected => (false, solved.steps),
            Ok(solved) => {
                let judged = context.oracle.judge().compare(
                    question.data(),
                    &solved.output,
                    Data::Bytes(expected),
                );
                (
                    judged.is_ok_and(|judged| !judged.verdict.is_accepted()),
                    solved.steps + CHECKER_STEPS,
                )
            }
            Err(Stop::OutOfBudget) => (true, steps),
            Err(Stop::Error(_)) => (true, original_steps),
        }
    }
}

fn interpreter(spec: &Spec, code: &Code) -> Result<Interpreter> {
    Ok(Interpreter::new(&Executable::new(&lang::compile(
        &spec.unit(code)?,
    )?)?))
}

/// Each changed text, with its first changed line before and after.
fn variants(code: &Snippet) -> impl Iterator<Item = (Survivor, Snippet)> {
    lang::mutants(code).into_iter().map(move |mutant| {
        let at = mutant.range.start;
        let mut text = code.text().to_owned();
        text.replace_range(mutant.range, &mutant.replacement);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line_in = |text: &str| {
            text[line_start..]
                .lines()
                .next()
                .unwrap_or_default()
                .trim()
                .to_owned()
        };
        let before = &code.file().text[..code.span(at..at).start as usize];
        let change = Survivor {
            line: before.matches('\n').count() + 1,
            original: line_in(code.text()),
            changed: line_in(&text),
            wrong_on: None,
        };
        (change, Snippet::standalone("mutant", &text))
    })
}
