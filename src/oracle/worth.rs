//! What each golden case is worth, for a checker that gives points in place of a share.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::{Tools, Validator, input_from_recipe};
use crate::archive::Problem;
use crate::archive::golden::{Content, GoldenCase, is_sample};
use crate::diagnostic::Result;
use crate::files;
use crate::judge::WorthOfInput;
use crate::spec::Scoresheet;

/// Few checkers need it, and it reads every input, so the work waits for the first call.
pub fn worth_of_input(problem: &Problem, tools: Tools) -> Option<WorthOfInput> {
    if problem.spec.subtasks.is_empty() {
        return None;
    }
    let (problem, toolchain, isolation) =
        (problem.clone(), tools.toolchain.clone(), tools.isolation);
    let known = LazyLock::new(move || {
        let toolchain = &toolchain;
        worths(
            &problem,
            Tools {
                toolchain,
                isolation,
            },
        )
    });
    Some(Arc::new(move |input| {
        // Where all that count are worth the same, so is any other input.
        let mut counting = known.values().filter(|worth| **worth > 0.0);
        let usual = || {
            counting
                .next()
                .filter(|first| counting.all(|it| it == *first))
        };
        known.get(&input).or_else(usual).copied()
    }))
}

/// A case that cannot be read is left out; the command that needs it says why.
fn worths(problem: &Problem, tools: Tools) -> HashMap<blake3::Hash, f64> {
    let mut sheet = Scoresheet::new(&problem.spec);
    let mut tests = Vec::new();
    for case in problem.golden_cases().unwrap_or_default() {
        if let Ok(input) = input_of(problem, tools, &case) {
            // A sample that belongs to no subtask earns nothing, whatever is printed.
            let loose = is_sample(&case.name).then_some(0.0);
            tests.push((sheet.add(&case.name, &input), blake3::hash(&input), loose));
        }
    }
    let mut worths = HashMap::new();
    for (test, input, loose) in tests {
        if let Some(worth) = sheet.worth(test).or(loose) {
            let most = worths.entry(input).or_insert(worth);
            *most = worth.max(*most);
        }
    }
    worths
}

fn input_of(problem: &Problem, tools: Tools, case: &GoldenCase) -> Result<Vec<u8>> {
    match &case.content {
        Content::Files { input, .. } => files::read_data(input),
        Content::Recipe(recipe) => {
            let validator = Validator::new(&problem.spec, tools)?;
            Ok(input_from_recipe(recipe, problem, tools.toolchain, &validator)?.text)
        }
    }
}
