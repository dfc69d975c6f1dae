//! Seeded random programs, run all four ways.
//!
//! `OJGEN_PROGRAMS` sets how many, and `OJGEN_SEED` the seed of the first; each has the next seed.
//!
//! ```text
//! OJGEN_PROGRAMS=5000 cargo test --test suite conformance::random -- --nocapture
//! ```

mod choices;
mod grammar;
mod outline;
mod types;
mod writer;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

pub use choices::Choices;
use outline::{packed, random_program};

use super::backends::{BACKENDS, cpython, difference, interpret};
use super::program::{Case, Program, cases};
use crate::support::Ran;

const DEFAULT_PROGRAMS: u64 = 80;

/// Compilers are slow to start, so this many programs share a spec.
const PROGRAMS_IN_A_SPEC: u64 = 80;

/// One random program, and what the interpreter did with it.
struct Trial {
    seed: u64,
    program: Program,
    /// The program as a spec of its own.
    alone: Program,
    interpreted: Ran,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let program = random_program(seed);
        let alone = packed([&program]);
        let interpreted = interpret(&alone.archive(), &cases(seed as usize));
        Self {
            seed,
            program,
            alone,
            interpreted,
        }
    }

    fn cases(&self) -> [Case; 3] {
        cases(self.seed as usize)
    }

    /// The first line of the interpreter's error, if it exited so.
    fn error(&self, code: i32) -> Option<&str> {
        let first = self.interpreted.stderr.lines().next();
        first.filter(|_| self.interpreted.code == Some(code))
    }
}

#[derive(Default)]
struct Tally {
    /// Run all four ways.
    compared: usize,
    /// By the message.
    refused: BTreeMap<String, Vec<u64>>,
    /// Both CPython and the interpreter stop with an error, or never end.
    raised: usize,
    differences: usize,
}

impl Tally {
    fn try_programs(&mut self, seeds: Range<u64>) {
        let mut trials: Vec<_> = seeds.clone().map(Trial::new).collect();
        trials.retain(|trial| self.is_accepted(trial));
        let expected = cpython(trials.iter().map(|trial| (&trial.alone, trial.cases())));
        let mut finished = Vec::new();
        for (trial, expected) in trials.iter().zip(expected) {
            match (expected.error, trial.error(1)) {
                (Some(_), Some(_)) => self.raised += 1,
                (Some(_), None) if trial.interpreted.stderr.contains("ran out of steps") => {
                    self.raised += 1
                }
                (Some(error), None) => {
                    self.note(trial, Some(format!("only CPython raises {error}")))
                }
                (None, _) => {
                    self.note(
                        trial,
                        difference("the interpreter", &trial.interpreted, &expected.printed),
                    );
                    finished.push((trial, expected.printed));
                }
            }
        }
        self.compared += finished.len();
        self.compare_emitted(&finished, &seeds);
    }

    fn is_accepted(&mut self, trial: &Trial) -> bool {
        let is_placed = trial.interpreted.stderr.contains("problem.toml:");
        if let Some(refusal) = trial.error(2).filter(|_| is_placed) {
            let kind = refusal.split('`').step_by(2).collect::<Vec<_>>().join("…");
            self.refused.entry(kind).or_default().push(trial.seed);
            return false;
        }
        true
    }

    fn compare_emitted(&mut self, finished: &[(&Trial, String)], seeds: &Range<u64>) {
        let archive = packed(finished.iter().map(|(trial, _)| &trial.program)).archive();
        for backend in BACKENDS {
            let built = backend.build(&archive);
            // What one program catches can get another refused, though each is accepted alone.
            if finished.len() > 1
                && built
                    .as_ref()
                    .is_err_and(|it| it.contains("is not emitted"))
            {
                let halves = finished.chunks(finished.len().div_ceil(2));
                return halves.for_each(|half| self.compare_emitted(half, seeds));
            }
            let built = built.map(Some).unwrap_or_else(|failure| {
                self.report(format!("seeds {seeds:?}: {failure}"));
                backend.rebuild_leniently(&archive)
            });
            let Some(binary) = built else { continue };
            for (trial, expected) in finished {
                let ran = binary.run(&trial.cases());
                self.note(trial, difference(backend.name, &ran, expected));
            }
        }
    }

    fn note(&mut self, trial: &Trial, difference: Option<String>) {
        if let Some(text) = difference {
            self.report(format!("seed {}: {text}", trial.seed));
        }
    }

    /// Prints at once, since a long run may be stopped early.
    fn report(&mut self, difference: String) {
        println!("{difference}");
        self.differences += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let refused: usize = self.refused.values().map(Vec::len).sum();
        write!(
            f,
            "{} compared, {refused} refused, {} raised; {} differences",
            self.compared, self.raised, self.differences
        )
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn random_programs_print_what_cpython_prints() {
    let (first, count) = (
        setting("OJGEN_SEED", 0),
        setting("OJGEN_PROGRAMS", DEFAULT_PROGRAMS),
    );
    if count == 1 {
        println!("{}", packed([&random_program(first)]).spec());
    }
    let (mut tally, end) = (Tally::default(), first + count);
    for start in (first..end).step_by(PROGRAMS_IN_A_SPEC as usize) {
        let seeds = start..end.min(start + PROGRAMS_IN_A_SPEC);
        tally.try_programs(seeds.clone());
        println!("seeds {first}..{}: {tally}", seeds.end);
    }
    for (refusal, seeds) in &tally.refused {
        let (count, example) = (seeds.len(), seeds[0]);
        println!("{count} refused, as seed {example} is: {refusal}");
    }
    let hint = "OJGEN_PROGRAMS=1 OJGEN_SEED=… shows a program";
    assert_eq!(tally.differences, 0, "{hint}");
    let is_telling = count < DEFAULT_PROGRAMS || 2 * tally.compared as u64 > count;
    assert!(is_telling, "too few programs were compared");
}
