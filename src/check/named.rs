//! Holds `blessed.toml` to the spec's `[[tests]]`.

use super::ProblemReport;
use super::bless::is_automatic;
use super::context::CheckContext;
use crate::archive::golden::{Digest, StoredRecipe};
use crate::diagnostic::{Diagnostic, Result};
use crate::oracle::input_from_recipe;

/// Fails the report for each test that `bless` has yet to make, to make again or to remove.
pub fn hold(context: &CheckContext, report: &mut ProblemReport) -> Result<()> {
    let (problem, id) = (context.problem, &context.problem.entry.id);
    let stale =
        |message: String| Diagnostic::error(message).hint(format!("run `ojgen bless {id}`"));
    if problem.awaits_first_bless() {
        return Ok(());
    }
    let mut records = problem.entry.blessed_records()?;
    for test in &problem.spec.tests {
        let (name, recipe) = (&test.name, StoredRecipe::of(test));
        let Some(record) = records.remove(name).filter(|record| !record.added_by_hand) else {
            report.fail(
                stale(format!("the test {name} has not been blessed")).at(test.place.clone()),
            );
            continue;
        };
        // Whether a recipe still gives its input shows when its case is opened.
        if record.recipe.as_ref() == Some(&recipe) {
            continue;
        }
        let make = || -> Result<Digest> {
            let made = input_from_recipe(
                &recipe,
                problem,
                context.tools.toolchain,
                &context.validator,
            );
            Ok(Digest::of(
                &made
                    .map_err(|error| error.related(test.place.clone(), "for this test"))?
                    .text,
            ))
        };
        let now = make()?;
        if now != record.input && now != make()? {
            let message = format!("the generator of the test {name} gives another input each time");
            report.warn(
                Diagnostic::warning(message).hint("seed its random numbers with its arguments"),
            );
        } else if now != record.input {
            report.fail(
                stale(format!("the test {name} has changed since it was blessed"))
                    .at(test.place.clone()),
            );
        }
    }
    for (name, _) in records
        .iter()
        .filter(|(name, record)| !record.added_by_hand && !is_automatic(name, &problem.spec))
    {
        report.fail(stale(format!(
            "the test {name} is still blessed, but no longer in the spec"
        )));
    }
    Ok(())
}
