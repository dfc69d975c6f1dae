//! Drafts an `[input] format` from a problem's tests.
//!
//! The shape comes from the samples and a few small tests; the bounds are guessed from all tests.

mod bounds;
mod column;
mod cost;
mod edges;
mod matcher;
mod search;
mod shape;
mod write;

use matcher::{Matcher, Seen};

use super::package::PackageTest;
use crate::diagnostic::Snippet;
use crate::input::{Format, Layout};

/// The search looks at this many tests of at most this size.
const MAX_EXAMPLES: usize = 10;
const MAX_EXAMPLE_BYTES: u64 = 64 << 10;

struct SamplePair {
    input: String,
    output: String,
}

/// A format that reads every one of the tests, if one is found.
pub fn draft(tests: &[PackageTest]) -> Option<String> {
    let shape = search::cheapest(&examples(tests)?)?;
    let mut seen = Seen::new(&shape);
    for test in tests {
        let input = String::from_utf8(test.input.data().ok()?).ok()?;
        Matcher::new(&shape, &mut seen, &input).whole_file()?;
    }
    let text = write::format(&shape, &seen);
    let format = Format::parse(&Snippet::standalone("the draft", &text)).ok()?;
    let is_read = |test: &PackageTest| {
        let input = test.input.data();
        (input.and_then(|input| format.read(&input, &test.name, Layout::Lenient))).is_ok()
    };
    tests.iter().all(is_read).then_some(text)
}

fn examples(tests: &[PackageTest]) -> Option<Vec<SamplePair>> {
    let is_small =
        |test: &&PackageTest| test.input.size().max(test.answer.size()) <= MAX_EXAMPLE_BYTES;
    let mut small: Vec<&PackageTest> = tests.iter().filter(is_small).collect();
    // Large tests leave the least to coincidence.
    small.sort_by_key(|test| (!test.is_sample, std::cmp::Reverse(test.input.size())));
    let example = |test: &PackageTest| {
        Some(SamplePair {
            input: String::from_utf8(test.input.data().ok()?).ok()?,
            output: String::from_utf8_lossy(&test.answer.data().ok()?).into_owned(),
        })
    };
    let examples = small.into_iter().take(MAX_EXAMPLES).map(example);
    examples
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
}

#[cfg(test)]
mod tests;
