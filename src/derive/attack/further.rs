//! Compiles the reference, to test a formula on cases that the interpreter cannot finish.

use std::cell::OnceCell;

use super::as_code::CandidateRunner;
use super::{Objection, aim};
use crate::derive::lab::Lab;
use crate::derive::term::{SolutionText, Term};
use crate::emit::{self, Language, Templates};
use crate::input::{Case, Input};
use crate::judge::{Data, Judge, Limits, OutputRules, Time, Verdict};
use crate::process::Isolation;
use crate::spec::{Role, Spec};
use crate::toolchain::{Profile, ProgramSource, Runnable, Toolchain};

/// The largest cases are scaled by these percentages in turn, until a run takes too long.
const GROWTH: [i64; 5] = [130, 170, 250, 400, 800];
const RUN_TIME: Time = Time::seconds(1);
const BASES: usize = 3;
/// The most values in a row, where they share one search.
const MAX_SWEEP: usize = 600;

/// The reference as a program, built when it is first needed.
pub struct Compiled<'a> {
    spec: &'a Spec,
    toolchain: &'a Toolchain,
    built: OnceCell<Option<(Runnable, Judge)>>,
}

impl<'a> Compiled<'a> {
    pub fn new(spec: &'a Spec, toolchain: &'a Toolchain) -> Self {
        Self {
            spec,
            toolchain,
            built: OnceCell::new(),
        }
    }

    /// Without a compiler there is less evidence, and the result says how much there is.
    fn build(&self) -> Option<(Runnable, Judge)> {
        let text = emit::source_of(
            self.spec,
            self.spec.code(Role::Reference)?,
            Language::Cpp,
            &Templates::built_in(),
        )
        .ok()?;
        let source = ProgramSource::Text {
            name: Language::Cpp.file_name(),
            text: &text,
        };
        let program = self
            .toolchain
            .build(source, Profile::OverflowChecked)
            .ok()?
            .ok()?;
        let limits = Limits {
            time: RUN_TIME,
            ..Limits::HELPER
        };
        Some((
            program,
            Judge::new(
                self.toolchain,
                limits,
                &OutputRules::default(),
                Isolation::Sandbox,
            )
            .ok()?,
        ))
    }

    fn answer(&self, input: &[u8]) -> Option<(Vec<u8>, bool)> {
        let (program, judge) = self.built.get_or_init(|| self.build()).as_ref()?;
        let run = judge.answer(program, Data::Bytes(input)).ok()?;
        let has_time_to_spare = 3 * run.cpu < RUN_TIME.0;
        (run.verdict == Verdict::Accepted).then_some((run.output, has_time_to_spare))
    }

    /// Adds the cases on which the formula's code agrees to what the lab knows.
    pub fn test(&self, lab: &mut Lab, term: &Term, code: &SolutionText) -> Result<(), Objection> {
        let (subject, mut runner) = (lab.subject, CandidateRunner::new(lab.subject, code)?);
        let mut largest: Vec<_> = lab.reference.samples.iter().collect();
        largest.sort_by_key(|sample| std::cmp::Reverse(sample.size));
        let bases: Vec<Case> = largest
            .iter()
            .take(BASES)
            .map(|sample| sample.case.clone())
            .collect();
        for percent in GROWTH {
            let cases: Vec<Case> = bases
                .iter()
                .flat_map(|base| scaled(lab, term, base, percent))
                .collect();
            let Some(file) = subject
                .format
                .pack(cases)
                .ok()
                .and_then(|files| files.into_iter().next())
            else {
                break;
            };
            let answer = lab
                .reference
                .may_go_on()
                .then(|| self.answer(&subject.format.write(&file)));
            let Some((expected, has_time_to_spare)) = answer.flatten() else {
                break;
            };
            let Input { cases } = file;
            if runner.file(&cases)? != expected {
                let size = cases
                    .iter()
                    .map(|case| subject.size(case))
                    .max()
                    .unwrap_or(0);
                return Err(Objection::Doubt(format!(
                    "the compiled reference refutes it on a case of size up to {size}"
                )));
            }
            for case in cases {
                let output = runner.case(lab.reference.case_number(), &case)?;
                lab.reference
                    .record(case, String::from_utf8_lossy(&output).into_owned());
            }
            if !has_time_to_spare {
                break;
            }
        }
        Ok(())
    }
}

/// A larger case, and some beside it.
fn scaled(lab: &mut Lab, term: &Term, base: &Case, percent: i64) -> Vec<Case> {
    let (subject, mut case) = (lab.subject, base.clone());
    let slots = subject.slots(base);
    for slot in &slots {
        let (least, most) = subject.range(slot.input);
        slot.set(
            &mut case,
            (slot.get(base).saturating_mul(percent) / 100)
                .max(least)
                .min(most),
        );
    }
    let Some(&widest) = slots
        .iter()
        .max_by_key(|slot| slot.get(&case))
        .filter(|_| subject.format.accepts(&case))
    else {
        return Vec::new();
    };
    let shares_search = subject
        .game()
        .is_some_and(|game| !game.inputs_read.contains(&widest.input));
    let below = (widest.get(base)..widest.get(&case))
        .rev()
        .take(if shares_search { MAX_SWEEP / BASES } else { 0 });
    let mut cases = vec![case.clone()];
    cases.extend(
        aim::changes(subject, term, &case, &mut lab.rng)
            .into_iter()
            .filter(|near| subject.size(near) <= subject.size(&case)),
    );
    cases.extend(below.filter_map(|value| subject.changed(&case, widest, value)));
    cases
}
