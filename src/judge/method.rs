//! How an output is judged: by a comparison of ours, or by the problem's checker.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::compare::Comparison;
use super::jury::{Jury, JuryFiles, JuryRole};
use super::{Checker, Judgement, JuryProgram, OutputRules, Stock, Verdict, stock};
use crate::diagnostic::{Diagnostic, Result, nearest};
use crate::files::shown;
use crate::process::{Runner, uninterrupted};
use crate::toolchain::Toolchain;

pub enum JudgingMethod {
    /// With no comparison, the order of the integers is free.
    Builtin {
        comparison: Option<Comparison>,
        stock: Option<Stock>,
    },
    Checker(Jury),
}

impl JudgingMethod {
    pub fn new(toolchain: &Toolchain, rules: &OutputRules) -> Result<Self> {
        Ok(match &rules.checker {
            None => Self::Builtin {
                comparison: Some(Comparison::of(rules)),
                stock: None,
            },
            Some(Checker::Stock(stock)) => Self::Builtin {
                comparison: stock.comparison(&rules.args)?,
                stock: Some(*stock),
            },
            Some(Checker::Program(JuryProgram::Path(path))) if !path.exists() => {
                return Err(no_such_checker(path));
            }
            Some(Checker::Program(program)) => {
                Self::Checker(Jury::new(JuryRole::Checker, toolchain, program, rules)?)
            }
        })
    }

    /// Takes in the output while the solution runs. A checker's turn comes later, in
    /// [`Self::conclude`], so for now it accepts.
    pub fn judge_output(
        &self,
        jury_files: &JuryFiles,
        output: &mut dyn Read,
    ) -> io::Result<Judgement> {
        let Self::Builtin { comparison, stock } = self else {
            io::copy(
                output,
                &mut uninterrupted(|| File::create(jury_files.output()))?,
            )?;
            return Ok(Judgement::accepted());
        };
        if let Some(stock) = stock
            && let Some(refusal) = stock.refuse_answer(&mut jury_files.expected.reader()?)?
        {
            return Ok(refusal);
        }
        let expected = &mut jury_files.expected.reader()?;
        let wrong = |reason| Judgement::failed(Verdict::WrongAnswer, reason);
        let rejection = match comparison {
            None => stock::compare_unordered(expected, output)?.map(wrong),
            Some(comparison) => comparison
                .first_difference(expected, output)?
                .map(|difference| {
                    let judgement = wrong(difference.describe());
                    Judgement {
                        hint: difference.advice(comparison),
                        difference: Some(difference),
                        ..judgement
                    }
                }),
        };
        Ok(rejection.unwrap_or_else(Judgement::accepted))
    }

    pub fn conclude(
        &self,
        runner: &Runner,
        jury_files: &JuryFiles,
        judged: Judgement,
    ) -> Result<Judgement> {
        match self {
            Self::Checker(checker) if judged.verdict.is_accepted() => {
                checker.check(runner, jury_files)
            }
            _ => Ok(judged),
        }
    }
}

fn no_such_checker(path: &Path) -> Diagnostic {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let hint = match nearest(&name, Stock::names()) {
        Some(stock) => format!("did you mean the stock checker `{stock}`?"),
        None => format!(
            "give a program's path, or one of {}",
            Vec::from_iter(Stock::names()).join(", ")
        ),
    };
    Diagnostic::error(format!("there is no checker {}", shown(path))).hint(hint)
}
