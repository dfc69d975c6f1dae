//! What a derivation ends with.

use serde::Serialize;

use super::attack::Objection;
use super::lab::{Extent, Lab};
use super::methods::{Candidate, CandidateBody};
use super::subject::integers_in;
use super::term::{SolutionText, Term};
use crate::spec::CONJECTURE_MARK;

const COMMENT_WIDTH: usize = 100;
/// A formula that is wrong on more than this share of the cases is not worth showing.
const MAX_SHARE_WRONG: f64 = 0.05;

pub enum Derivation {
    Found(DerivedSolution),
    NotFound {
        nearest: Option<Miss>,
        is_out_of_time: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Proved,
    Conjecture,
}

pub struct DerivedSolution {
    pub status: Status,
    /// What kind of thing it is, in a few words.
    pub description: String,
    /// The number of different cases on which it agrees with the reference.
    pub agreed: usize,
    /// How far every single case was compared.
    pub exhaustive: String,
    pub setup: String,
    /// Begins with a comment that gives the proof or the evidence.
    pub code: String,
}

/// A formula that was turned down.
#[derive(Serialize)]
pub struct Miss {
    pub setup: String,
    pub code: String,
    pub reason: String,
}

/// The best miss so far: one that was never refuted, or else the least often wrong.
#[derive(Default)]
pub(super) struct Nearest {
    pub miss: Option<Miss>,
    share_wrong: f64,
}

impl DerivedSolution {
    pub(super) fn new(lab: &Lab, candidate: Candidate, code: SolutionText) -> Self {
        let (agreed, exhaustive) = (lab.reference.samples.len(), exhaustive(lab));
        let (status, evidence) = match (candidate.proof, candidate.body) {
            (Some(proof), _) => (Status::Proved, format!("Proved: {proof}.")),
            _ if lab.is_exhaustive => (
                Status::Proved,
                format!("Proved: agrees with the reference on all {agreed} possible cases."),
            ),
            (None, CandidateBody::Reference) => (
                Status::Conjecture,
                "The reference itself, which kept within the limits on the largest inputs tried."
                    .to_owned(),
            ),
            (None, _) => (Status::Conjecture, evidence(lab, &exhaustive)),
        };
        Self {
            status,
            description: candidate.description,
            agreed,
            exhaustive,
            setup: code.setup,
            code: evidence.lines().map(comment).chain([code.code]).collect(),
        }
    }

    /// As it stands in a spec.
    pub fn toml(&self) -> String {
        let entry = |key: &str, text: &str| match text {
            "" => String::new(),
            _ if text.contains("'''")
                || text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) =>
            {
                format!("{key} = {}\n", toml_edit::Value::from(text))
            }
            _ => format!("{key} = '''\n{text}'''\n"),
        };
        format!(
            "[solution]\n{}{}",
            entry("setup", &self.setup),
            entry("code", &self.code)
        )
    }
}

/// Such as "every n from 1 to 40000".
fn exhaustive(lab: &Lab) -> String {
    let (subject, count) = (lab.subject, lab.reference.in_order);
    let (mut extents, mut ends) = (lab.reference.extents(), (i64::MAX, i64::MIN));
    extents.iter_mut().for_each(|extent| extent.reached = 0);
    for case in lab.reference.cases_in_order() {
        for extent in &mut extents {
            extent.reached = extent.reached.max(extent.in_case(&case));
        }
        for value in case.iter().flat_map(integers_in) {
            ends = (ends.0.min(value), ends.1.max(value));
        }
    }
    let reached = Vec::from_iter(
        extents
            .iter()
            .map(|it| format!("{} = {}", it.name, it.reached)),
    );
    match subject.only_integer() {
        _ if count == 0 => "no case".to_owned(),
        Some(input) => format!(
            "every {} from {} to {}",
            subject.names()[input].name,
            ends.0,
            ends.1
        ),
        None if lab.is_exhaustive || extents.is_empty() => format!("the {count} smallest cases"),
        None => format!(
            "the {count} smallest cases, as far as {}",
            reached.join(", ")
        ),
    }
}

/// Each input may have been at its largest only while the others were small, so both are told.
fn evidence(lab: &Lab, exhaustive: &str) -> String {
    let (samples, extents) = (&lab.reference.samples, lab.reference.extents());
    let held = format!(
        "{CONJECTURE_MARK} held on {} cases.\nCompared without a gap: {exhaustive}",
        samples.len()
    );
    let listed = |size: &dyn Fn(&Extent) -> i64| {
        let sizes = extents
            .iter()
            .map(|it| format!("{} = {}", it.name, size(it)));
        Vec::from_iter(sizes).join(", ")
    };
    let widest = samples.iter().max_by_key(|sample| {
        let mut sizes = Vec::from_iter(extents.iter().map(|it| it.in_case(&sample.case)));
        sizes.sort_unstable();
        sizes
    });
    match (&extents[..], widest) {
        ([], _) | (_, None) => format!("{held}."),
        ([only], _) => format!(
            "{held}.\nLargest sampled: {} = {}.",
            only.name, only.reached
        ),
        (_, Some(widest)) => format!(
            "{held}.\nLargest sampled, one at a time: {}.\nLargest sampled together: {}.",
            listed(&|extent| extent.reached),
            listed(&|extent| extent.in_case(&widest.case))
        ),
    }
}

fn comment(text: &str) -> String {
    let mut lines = vec!["#".to_owned()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}

impl Nearest {
    pub fn consider(&mut self, lab: &Lab, term: &Term, objection: &Objection) {
        let samples = &lab.reference.samples;
        let (share_wrong, reason) = match objection {
            Objection::Wrong { errors, smallest } => {
                let sample = &samples[*smallest];
                let (case, expected) = (
                    lab.subject.describe(&sample.case),
                    &lab.wording.cores(&lab.outputs())[sample.output],
                );
                let reason = format!(
                    "it is wrong on {errors} of {} cases, such as {case}, where the answer is {expected}",
                    samples.len()
                );
                (*errors as f64 / samples.len() as f64, reason)
            }
            Objection::Doubt(reason) | Objection::OutOfReach(reason) | Objection::Unfit(reason) => {
                (0.0, reason.clone())
            }
            Objection::Unfinished => (0.0, "time ran out while it was being tested".to_owned()),
        };
        if share_wrong <= MAX_SHARE_WRONG && (self.miss.is_none() || share_wrong < self.share_wrong)
        {
            let SolutionText { setup, code } = lab.code(term);
            *self = Self {
                miss: Some(Miss {
                    setup,
                    code,
                    reason,
                }),
                share_wrong,
            };
        }
    }
}
