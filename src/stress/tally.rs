//! What a stress test has covered so far.

use crate::archive::golden::AnsweredBy;
use crate::input::{Format, NameRole};
use crate::lang::{Type, Value};
use crate::oracle::{Answer, Question};

const NAMES_SHOWN: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Executions of the program under test, and the cases within them.
    pub runs: u64,
    pub cases: u64,
    /// Cases whose output was held to the reference's, or judged with no need of one.
    pub compared: u64,
    /// Cases whose output was held to `[solution]`'s.
    pub by_solution: u64,
    /// The largest sizes that were run, and that the reference answered.
    pub run_extent: SizeReached,
    pub compared_extent: SizeReached,
}

/// The greatest value of the names that say how large an input is, and the most bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SizeReached {
    pub names: Vec<(String, u64)>,
    pub bytes: usize,
}

impl Tally {
    /// Cases that were run only to see whether the program crashes or is slow.
    pub fn unanswered(&self) -> u64 {
        self.cases - self.compared - self.by_solution
    }

    /// Takes back the comparison of a file whose reference turns out not to be believed.
    pub fn set_aside(&mut self, question: &Question) {
        self.compared -= question.case_count() as u64;
    }

    pub fn add(
        &mut self,
        question: &Question,
        answer: Option<&Answer>,
        size_measure: &SizeMeasure,
    ) {
        let cases = question.case_count() as u64;
        self.runs += 1;
        self.cases += cases;
        size_measure.stretch(&mut self.run_extent, question);
        match answer {
            Some(Answer {
                by: AnsweredBy::Reference | AnsweredBy::Interactor | AnsweredBy::Checker,
                ..
            }) => {
                self.compared += cases;
                size_measure.stretch(&mut self.compared_extent, question);
            }
            Some(answer) => {
                self.compared += answer.compared as u64;
                self.by_solution += cases - answer.compared as u64;
            }
            None => {}
        }
    }
}

/// Which of a case's values measure its size: the lengths, or else its plain integers and strings.
pub struct SizeMeasure(Vec<(usize, String)>);

impl SizeMeasure {
    pub fn new(format: Option<&Format>) -> Self {
        let names = format.map_or(&[][..], Format::details);
        let has_lengths = names
            .iter()
            .any(|name| name.role == NameRole::Length && name.ty == Type::Int);
        let size_measures = names
            .iter()
            .enumerate()
            .filter_map(|(at, name)| match name.ty {
                Type::Int if name.role == NameRole::Length || !has_lengths => {
                    Some((at, name.name.clone()))
                }
                Type::Str if !has_lengths => Some((at, format!("len({})", name.name))),
                _ => None,
            });
        Self(size_measures.take(NAMES_SHOWN).collect())
    }

    fn stretch(&self, extent: &mut SizeReached, question: &Question) {
        extent.bytes = extent.bytes.max(question.text.len());
        if extent.names.is_empty() {
            extent.names = self.0.iter().map(|(_, name)| (name.clone(), 0)).collect();
        }
        for case in question.input.iter().flat_map(|input| &input.cases) {
            for ((at, _), (_, most)) in self.0.iter().zip(&mut extent.names) {
                *most = (*most).max(match &case[*at] {
                    Value::Int(number) => number.unsigned_abs(),
                    Value::Str(text) => text.len() as u64,
                    _ => 0,
                });
            }
        }
    }
}
