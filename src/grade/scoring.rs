//! Runs one submission on the tests that can still change its result, and scores it.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::record::{Record, Records};
use super::{Grade, SubtaskGrade};
use crate::archive::Problem;
use crate::archive::golden::{Content, Digest, GoldenCase};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::judge::{Credit, Judge, Judgement, Keep, Points, Verdict};
use crate::oracle::{JUNK, Test, Tools, golden_test};
use crate::spec::Scoresheet;
use crate::toolchain::{CompileError, Runnable, state_of};

/// Of a checker's or a compiler's words, this much is kept.
const MAX_MESSAGE_BYTES: usize = 1000;

/// How a problem is judged. It is quick to make, since it reads no large test into memory.
pub struct Rules {
    problem: Problem,
    judge: Judge,
    cases: Vec<GoldenCase>,
    /// Of each case's data.
    digests: Vec<String>,
    /// Of the tests' files, when they were read for that.
    states: Vec<(PathBuf, String)>,
    /// Changes with all that decides the outcome of a run, the program and the test aside.
    pub running: Digest,
    /// Changes with all that makes a grade of those outcomes.
    pub scoring: Digest,
}

/// The rules, with the tests at hand.
pub struct Jury<'a> {
    rules: &'a Rules,
    tests: &'a [Test],
    sheet: Scoresheet<'a>,
}

/// Of one run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// The verdict and its reason, unless it is accepted.
    failure: Option<(String, String)>,
    credit: Credit,
}

type Build<'a> = &'a mut dyn FnMut() -> Result<Result<Runnable, CompileError>>;

impl Rules {
    pub fn new(problem: Problem, tools: Tools, records: &Records) -> Result<Self> {
        let entry = &problem.entry;
        let (judge, cases) = (tools.judge_of(&problem)?, problem.golden_cases()?);
        if cases.is_empty() {
            return Err(Diagnostic::error(format!("{} has no tests", entry.id))
                .hint(format!("write them with `ojgen bless {}`", entry.id)));
        }
        let stored = cases.iter().flat_map(|case| match &case.content {
            Content::Files { input, expected } => [Some(input), expected.as_ref()],
            Content::Recipe(_) => [None; 2],
        });
        let states = Vec::from_iter(stored.flatten().map(|path| (path.clone(), state_of(path))));
        let of_file = |path: &Path| -> Result<String> {
            let mut hasher = blake3::Hasher::new();
            File::open(path)
                .and_then(|file| hasher.update_reader(file).map(drop))
                .or_cannot("read", path)?;
            Ok(hasher.finalize().to_string())
        };
        let spec_text = of_file(&entry.spec_path)?;
        let of_case = |case: &GoldenCase| -> Result<String> {
            let parts = match (&case.content, &case.record) {
                (Content::Files { input, expected }, _) => [
                    of_file(input)?,
                    expected
                        .as_deref()
                        .map(of_file)
                        .transpose()?
                        .unwrap_or_default(),
                ],
                (Content::Recipe(_), Some(record)) => {
                    [&record.input, &record.output].map(Digest::to_string)
                }
                // Until it is blessed, only making it tells what it is.
                (Content::Recipe(_), None) => {
                    let test = golden_test(&problem, tools, case)?;
                    [test.input.bytes()?, test.expected.bytes()?]
                        .map(|it| Digest::of(&it).to_string())
                }
            };
            Ok(Digest::of(parts.join(" ").as_bytes()).to_string())
        };
        let digests: Vec<String> = cases.par_iter().map(of_case).collect::<Result<_>>()?;
        let mut jury = Vec::new();
        for program in judge.programs() {
            jury.push(records.compiler_of(Path::new(&program.name)));
            for source in &program.sources {
                jury.extend([of_file(source)?, records.compiler_of(source)]);
            }
        }
        let names = Vec::from_iter(cases.iter().map(|case| &case.name));
        let digest = |parts: &dyn std::fmt::Debug| Digest::of(format!("{parts:?}").as_bytes());
        Ok(Self {
            running: digest(&(
                &entry.spec_path,
                problem.spec.limits,
                &problem.spec.output,
                jury,
            )),
            scoring: digest(&(spec_text, names, &digests)),
            problem,
            judge,
            cases,
            digests,
            states,
        })
    }

    pub fn points(&self) -> Points {
        Scoresheet::new(&self.problem.spec).score(&[]).out_of
    }

    pub fn tests(&self, tools: Tools) -> Result<Vec<Test>> {
        let open = |case| golden_test(&self.problem, tools, case);
        self.cases.par_iter().map(open).collect()
    }
}

impl<'a> Jury<'a> {
    pub fn new(rules: &'a Rules, tests: &'a [Test]) -> Result<Self> {
        let named = tests.iter().map(|test| (&*test.name, test.input.data()));
        let sheet = Scoresheet::of(&rules.problem.spec, named)?;
        sheet.require_tests()?;
        let jury = Self {
            rules,
            tests,
            sheet,
        };
        if jury.accepts_anything()? {
            let id = &rules.problem.entry.id;
            return Err(Diagnostic::error(format!(
                "the checker of {id} is broken: it accepts junk on every case"
            ))
            .hint(format!("fix it until `ojgen check {id}` passes")));
        }
        Ok(jury)
    }

    fn accepts_anything(&self) -> Result<bool> {
        let judge = &self.rules.judge;
        if judge.is_interactive() || judge.programs().next().is_none() {
            return Ok(false);
        }
        for test in self.tests {
            let ruling = judge.compare(test.input.data(), JUNK, test.expected.data())?;
            if !ruling.verdict.is_accepted() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `build` is called only if the record lacks something.
    pub fn grade(&self, record: &mut Record, build: Build) -> Result<Grade> {
        let (mut program, mut earned) = (None, Vec::new());
        let mut grade = Grade::default();
        // What a checker's points mean depends on the subtasks, which may have changed.
        let outcomes = &mut record.known.outcomes;
        outcomes.retain(|_, it| matches!(it.credit, Credit::Share(_)));
        for (number, test) in self.tests.iter().enumerate() {
            let counts = match self.rules.problem.spec.subtasks.is_empty() {
                true => earned.last() != Some(&Credit::NONE),
                false => grade.verdict.is_none() || self.sheet.can_count(number, &earned),
            };
            let digest = &self.rules.digests[number];
            let is_new = counts && !record.known.outcomes.contains_key(digest);
            if is_new && program.is_none() && record.known.compile_error.is_none() {
                program = built(record, build()?);
            }
            if let Some(program) = program.as_ref().filter(|_| is_new) {
                let (input, expected) = (test.input.data(), test.expected.data());
                let judgement = self
                    .rules
                    .judge
                    .judge(program, input, expected, Keep::Start)?;
                if judgement.verdict == Verdict::JudgeError {
                    return Ok(Grade {
                        case: Some(test.name.clone()),
                        ..Grade::unknown("JE", &shortened(&judgement.reason))
                    });
                }
                record
                    .known
                    .outcomes
                    .insert(digest.clone(), Outcome::of(&judgement));
            }
            let outcome = record.known.outcomes.get(digest).filter(|_| counts);
            earned.push(outcome.map_or(Credit::NONE, |it| it.credit));
            if let (None, Some((verdict, reason))) =
                (&grade.verdict, outcome.and_then(|it| it.failure.clone()))
            {
                (grade.verdict, grade.message, grade.case) =
                    (Some(verdict), Some(reason), Some(test.name.clone()));
            }
        }
        if let Some(words) = &record.known.compile_error {
            grade = Grade::unknown(&Verdict::CompileError.to_string(), words);
            earned.fill(Credit::NONE);
        }
        let score = self.sheet.score(&earned);
        let subtasks = score.subtasks.into_iter().map(|it| SubtaskGrade {
            name: it.name,
            points: it.points,
            score: it.score,
        });
        let grade = Grade {
            verdict: grade.verdict.or(Some(Verdict::Accepted.to_string())),
            score: Some(score.total),
            subtasks: subtasks.collect(),
            ..grade
        };
        if (self.rules.states.iter()).all(|(path, state)| state_of(path) == *state) {
            record.keep(self.rules, &grade);
        }
        Ok(grade)
    }
}

/// Notes in the record what the build depends on, and how it failed.
fn built(record: &mut Record, result: Result<Runnable, CompileError>) -> Option<Runnable> {
    match &result {
        Ok(program) => record.watch(program.sources.iter().chain(&program.watched)),
        Err(error) => {
            record.watch(error.mentioned.iter().chain(&error.watched));
            record.known.compile_error = Some(shortened(&error.output));
        }
    }
    result.ok()
}

impl Outcome {
    fn of(judgement: &Judgement) -> Self {
        let failure = || (judgement.verdict.to_string(), shortened(&judgement.reason));
        Self {
            failure: (!judgement.verdict.is_accepted()).then(failure),
            credit: judgement.earned(),
        }
    }
}

fn shortened(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_MESSAGE_BYTES)]
        .trim_end()
        .to_owned()
}
