//! Tests for the tests: what the golden files miss or repeat, and inputs that prove little.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::archive::golden::{AnsweredBy, Content, Digest, GoldenCase};
use crate::archive::{Entry, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::shown;
use crate::input::{Coverage, Format, Layout};
use crate::oracle::{Answer, Question, Session};
use crate::spec::CONJECTURE_MARK;
use crate::stress::{InputSupply, same_input_warning, tokens};

/// Outputs with more words than this are text, and not a choice between answers.
const MOST_WORDS: usize = 8;
const SAMPLED_CASES_OF_A_FILE: usize = 8;
const SAMPLED_FILE_BYTES: usize = 32 << 10;
const STEPS_FOR_A_SAMPLE: u64 = 50_000;
const FEWEST_SAMPLES: usize = 30;
const NEARLY_ALL_PERCENT: usize = 99;

/// The words of some outputs, such as `WIN` or `-1`, while they are few.
#[derive(Default)]
pub struct Words(BTreeSet<Vec<u8>>);

impl Words {
    /// Says whether the output brought a new one.
    pub fn add(&mut self, output: &[u8]) -> bool {
        let before = self.0.len();
        for word in
            tokens(output).filter(|token| *token == b"-1" || !token.iter().any(u8::is_ascii_digit))
        {
            if !self.are_few() {
                break;
            }
            if !self.0.contains(word) {
                self.0.insert(word.to_vec());
            }
        }
        self.are_few() && self.0.len() > before
    }

    fn are_few(&self) -> bool {
        self.0.len() <= MOST_WORDS
    }
}

/// Counts the golden cases whose answers nothing but a conjecture vouches for.
pub fn conjecture_warning(entry: &Entry) -> Result<Option<Diagnostic>> {
    let records = entry.blessed_records()?;
    let (all, count) = (
        records.len(),
        records.values().filter(|it| it.conjecture).count(),
    );
    Ok((count > 0).then(|| {
        let message = format!("{count} of the {all} blessed answers of {} rest on a conjecture alone", entry.id);
        Diagnostic::warning(message).hint(format!(
            "once you have proved the [solution], remove its `# {CONJECTURE_MARK}` comment and bless again"
        ))
    }))
}

pub struct Audit {
    coverage: Option<Coverage>,
    golden_names: HashMap<Digest, String>,
    duplicates: Vec<(String, String)>,
    golden_words: Words,
    /// Whether anything but `[solution]` has answered a golden case.
    pub has_outside_answer: bool,
    format: Option<Format>,
    /// Why the first golden input that is not in the strict layout is not.
    untidy: Option<(String, Diagnostic)>,
    generated: HashSet<Digest>,
    generated_words: Words,
    sampled_answers: HashMap<Vec<u8>, usize>,
}

impl Audit {
    pub fn new(format: Option<&Format>) -> Self {
        Self {
            coverage: format.map(Format::coverage),
            golden_names: HashMap::new(),
            duplicates: Vec::new(),
            golden_words: Words::default(),
            has_outside_answer: false,
            format: format.cloned(),
            untidy: None,
            generated: HashSet::new(),
            generated_words: Words::default(),
            sampled_answers: HashMap::new(),
        }
    }

    pub fn add_golden(&mut self, case: &GoldenCase, question: &Question, output: &[u8]) {
        let (name, record) = (&case.name, case.record.as_ref());
        let is_stored = matches!(case.content, Content::Files { .. });
        self.has_outside_answer |=
            record.map_or(is_stored, |it| it.answered_by != AnsweredBy::Solution);
        if let (Some(coverage), Some(input)) = (&mut self.coverage, &question.input) {
            coverage.add(input);
        }
        if let (Some(format), None, Content::Files { input, .. }) =
            (&self.format, &self.untidy, &case.content)
        {
            let read = format.read(&question.text, &shown(input), Layout::Strict);
            self.untidy = read.err().map(|error| (shown(input), error));
        }
        self.golden_words.add(output);
        if let Some(twin) = self
            .golden_names
            .insert(Digest::of(question.text.trim_ascii_end()), name.to_owned())
        {
            self.duplicates.push((twin, name.to_owned()));
        }
    }

    /// Notes a generated input, and says whether it has yet to be tried.
    pub fn is_new(&mut self, question: &Question) -> bool {
        let digest = Digest::of(question.text.trim_ascii_end());
        let is_golden = self.golden_names.contains_key(&digest);
        self.generated.insert(digest) && !is_golden
    }

    pub fn has_golden(&self) -> bool {
        !self.golden_names.is_empty()
    }

    pub fn has_generated(&self) -> bool {
        !self.generated.is_empty()
    }

    pub fn add_generated(
        &mut self,
        question: &Question,
        answer: Option<&Answer>,
        session: &mut Session,
    ) {
        let Some(answer) = answer.filter(|answer| !answer.output.is_empty()) else {
            return;
        };
        self.generated_words.add(&answer.output);
        if question.text.len() > SAMPLED_FILE_BYTES {
            return;
        }
        // Each case is answered as the first of a file, so that `Case 2:` makes no answer differ.
        let answers: Vec<Vec<u8>> = match &question.input {
            Some(input) if input.cases.len() > 1 => {
                (input.cases.iter().take(SAMPLED_CASES_OF_A_FILE))
                    .filter_map(|case| Some(session.peek(case, STEPS_FOR_A_SAMPLE)?.0))
                    .collect()
            }
            _ => vec![answer.output.clone()],
        };
        for answer in answers {
            *self.sampled_answers.entry(answer).or_default() += 1;
        }
    }

    pub fn warnings(
        &self,
        problem: &Problem,
        supply: Option<&InputSupply>,
    ) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        let spec = &problem.spec;

        let can_bless = spec.reference.is_some() || spec.solution.is_some();
        if let Some(coverage) = self
            .coverage
            .as_ref()
            .filter(|_| can_bless && self.has_golden())
        {
            warnings.extend(coverage.unreached_bounds()?);
        }
        warnings.extend(self.missing_answers(&problem.entry.id));
        warnings.extend(self.monotony());
        warnings.extend(conjecture_warning(&problem.entry)?);
        warnings.extend(supply.and_then(InputSupply::warning));
        if can_bless && supply.is_none() {
            warnings
                .extend(spec.draft_notice(Diagnostic::warning, "only the golden cases were run"));
        }
        warnings.extend(self.untidy.iter().map(|(path, error)| {
            let warning = Diagnostic::warning(format!("{path} is not in the strict layout: {}", error.message()));
            let hint = format!("programs that read by lines may misread it; `ojgen validate {} --strict` shows all such inputs", problem.entry.id);
            (error.place().cloned().into_iter().fold(warning, Diagnostic::at)).hint(hint)
        }));
        warnings.extend(self.duplicates.iter().map(|(one, other)| {
            Diagnostic::warning(format!(
                "the golden cases {one} and {other} have the same input"
            ))
            .hint("remove one of them")
        }));
        warnings.extend(problem.entry.golden_strays()?.iter().map(|path| {
            Diagnostic::warning(format!("{} belongs to no golden case", shown(path)))
                .hint("a case is NAME.in with NAME.out")
        }));
        let generator = supply.and_then(InputSupply::generator);
        warnings.extend(
            generator
                .filter(|_| can_bless && self.generated.len() == 1)
                .map(|generator| same_input_warning(generator, "every time")),
        );
        Ok(warnings)
    }

    fn missing_answers(&self, id: &str) -> Vec<Diagnostic> {
        if !self.has_golden() || !self.generated_words.are_few() || !self.golden_words.are_few() {
            return Vec::new();
        }
        let missing = self.generated_words.0.difference(&self.golden_words.0);
        let warn = |word: &Vec<u8>| {
            Diagnostic::warning(format!(
                "no golden case gives the answer `{}`",
                String::from_utf8_lossy(word)
            ))
            .hint(format!("`ojgen bless {id}` adds one"))
        };
        missing.map(warn).collect()
    }

    fn monotony(&self) -> Option<Diagnostic> {
        let total: usize = self.sampled_answers.values().sum();
        let (answer, count) = self
            .sampled_answers
            .iter()
            .max_by_key(|(_, count)| **count)?;
        (total >= FEWEST_SAMPLES && count * 100 >= total * NEARLY_ALL_PERCENT).then(|| {
            let line: String = String::from_utf8_lossy(answer).lines().next().unwrap_or_default().chars().take(40).collect();
            Diagnostic::warning(format!("nearly all generated cases have the same answer, `{line}`"))
                .note(format!("{count} of {total} sampled cases do, so agreeing on them proves little"))
                .hint("add golden cases with other answers, or steer the inputs with `require` or a generator")
        })
    }
}
