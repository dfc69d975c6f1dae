//! Reads the text of an input into cases, and holds it to the format.

mod scanner;
mod text;
mod values;

use super::model::{CasesEnding, Grammar};
use super::walk::{Cause, Violation, Walk, WalkResult};
use super::{Format, Input, Layout};
use crate::diagnostic::{Diagnostic, Result};
use scanner::Scanner;
use text::Text;

impl Format {
    /// Reads and validates. The error has the place in the data, and the bound in the format.
    pub fn read(&self, bytes: &[u8], name: &str, layout: Layout) -> Result<Input> {
        self.scan(Scanner::new(self.grammar(), Text::new(bytes, name), layout))
    }

    /// Reads as an emitted program does, whatever the bounds and conditions say.
    pub fn read_unchecked(&self, bytes: &[u8], name: &str) -> Result<Input> {
        let mut scanner = Scanner::new(self.grammar(), Text::new(bytes, name), Layout::Lenient);
        scanner.checks_bounds = false;
        self.scan(scanner)
    }

    fn scan(&self, scanner: Scanner) -> Result<Input> {
        let grammar = self.grammar();
        let mut walk = Walk::new(grammar, scanner, vec![i128::MAX; grammar.totals.len()]);
        let mut input = Input::default();
        match read_cases(&mut walk, &mut input) {
            Ok(()) => Ok(input),
            Err(failure) => Err(explain(*failure, grammar, &walk.source.text)),
        }
    }
}

fn read_cases(walk: &mut Walk<Scanner>, input: &mut Input) -> WalkResult {
    let grammar = walk.grammar;
    let count = match grammar.cases.ending {
        CasesEnding::Single => Some(1),
        CasesEnding::Counted => Some(walk.source.case_count()?),
        CasesEnding::Eof | CasesEnding::Sentinel(_) => None,
    };
    let mut totals = vec![0i128; grammar.totals.len()];
    let stated = grammar.cases.count.filter(|_| walk.source.checks_bounds);
    let (least, most) = stated.unwrap_or((0, usize::MAX));
    while count.map_or_else(|| has_case(walk), |count| Ok(input.cases.len() < count))? {
        if input.cases.len() == most {
            return walk
                .source
                .unexpected(&format!("at most {most} cases"), &grammar.cases.range);
        }
        walk.source.case = Some(input.cases.len() + 1).filter(|_| count != Some(1));
        input.cases.push(walk.case()?);
        for (sum, term) in totals.iter_mut().zip(&walk.totals) {
            *sum = sum.saturating_add(*term);
        }
    }
    walk.source.case = None;
    if input.cases.len() < least {
        let message = format!(
            "expected at least {least} cases, found {}",
            input.cases.len()
        );
        return walk.source.refuse(message, &grammar.cases.range);
    }
    if let Some((total, sum)) = grammar
        .totals
        .iter()
        .zip(totals)
        .find(|(total, sum)| *sum > total.limit)
    {
        let message = format!(
            "`{}` does not hold: the total is {sum}",
            grammar.quote(&total.range)
        );
        return walk.source.refuse(message, &total.range);
    }
    match grammar.cases.ending {
        CasesEnding::Sentinel(_) => Ok(()),
        _ => walk.source.finish(),
    }
}

fn has_case(walk: &mut Walk<Scanner>) -> WalkResult<bool> {
    let grammar = walk.grammar;
    if walk.source.at_eof(&grammar.body)? {
        return Ok(false);
    }
    walk.clear();
    Ok(match &grammar.cases.ending {
        CasesEnding::Sentinel(sentinel) => !scanner::takes_sentinel(walk, sentinel, &grammar.body),
        _ => true,
    })
}

fn explain(failure: Violation, grammar: &Grammar, text: &Text) -> Diagnostic {
    let error = match failure.cause {
        Cause::Explained(error) => error,
        _ => text.error(text.last.clone(), failure.account(grammar)),
    };
    match failure.range.is_empty() {
        true => error,
        false => error.related(grammar.place(&failure.range), "the format asks this"),
    }
}
