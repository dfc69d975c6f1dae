//! Judges what a class has handed in: a folder for each entrant, with a source file for each problem.

mod class;
mod record;
mod scoring;

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use class::Listed;

use crate::archive::{Entry, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::shown;
use crate::judge::Points;
use crate::oracle::Tools;
use class::{Class, Entrant};
use record::{Record, Records};
use scoring::{Jury, Rules};

/// The verdict of a submission that could not be tried.
const NOT_JUDGED: &str = "NJ";

#[derive(Serialize)]
pub struct Gradebook {
    pub problems: Vec<Column>,
    pub entrants: Vec<Row>,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct Column {
    pub id: String,
    pub letter: Option<String>,
    /// `None` if its spec does not load.
    pub points: Option<Points>,
}

#[derive(Serialize)]
pub struct Row {
    pub name: String,
    /// Of the scores that are known.
    pub total: Points,
    pub complete: bool,
    pub problems: Vec<Cell>,
}

#[derive(Serialize)]
pub struct Cell {
    pub id: String,
    pub file: Option<String>,
    #[serde(flatten)]
    pub grade: Grade,
    /// Whether no program had to be built or run for it.
    pub cached: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Grade {
    /// That of the first failing case; `None` if nothing was handed in.
    pub verdict: Option<String>,
    /// `None` if it is not known, through no fault that is surely the entrant's.
    pub score: Option<Points>,
    pub case: Option<String>,
    pub message: Option<String>,
    pub subtasks: Vec<SubtaskGrade>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SubtaskGrade {
    name: String,
    points: Points,
    score: Points,
}

pub struct Options<'a> {
    /// Whether a problem for which nothing was handed in keeps its column.
    pub keeps_all: bool,
    pub force: bool,
    /// Gives a problem with its time limit worked out.
    pub load: &'a (dyn Fn(&Entry) -> Result<Problem> + Sync),
    /// Told how many submissions have been judged, and how many are to be.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// One entrant's files for one problem.
struct Submission<'a> {
    entrant: &'a Entrant,
    column: usize,
    /// What is known of it, from an earlier run or from this one.
    record: Option<Record>,
    /// `None` until it is settled.
    grade: Option<Grade>,
    has_run: bool,
}

pub fn grade(
    folder: &Path,
    listed: Vec<Listed>,
    tools: Tools,
    options: Options,
) -> Result<Gradebook> {
    let class = Class::read(folder, listed, options.keeps_all, tools.toolchain)?;
    let records = Records::new(tools);
    let open = |listed: &Listed| Rules::new((options.load)(&listed.entry)?, tools, &records);
    let rules: Vec<Result<Rules>> = class.problems.par_iter().map(open).collect();
    let places =
        (class.entrants.iter()).flat_map(|it| (0..rules.len()).map(move |column| (it, column)));
    let mut submissions: Vec<Submission> = Vec::from_iter(places)
        .into_par_iter()
        .map(|(entrant, column)| {
            Submission::recall(entrant, column, &rules[column], &records, options.force)
        })
        .collect();

    // Large tests take time to make, so only those of problems with something to judge are loaded.
    let load = |(column, rules): (usize, &'_ Result<Rules>)| {
        let is_needed = submissions
            .iter()
            .any(|it| it.column == column && it.grade.is_none());
        rules
            .as_ref()
            .ok()
            .filter(|_| is_needed)
            .map(|it| it.tests(tools))
    };
    let tests: Vec<_> = rules.par_iter().enumerate().map(load).collect();
    let juries: Vec<_> = (rules.par_iter().zip(&tests))
        .map(|(rules, tests)| {
            let (rules, tests) = (rules.as_ref().ok()?, tests.as_ref()?.as_ref());
            Some(
                tests
                    .map_err(Clone::clone)
                    .and_then(|tests| Jury::new(rules, tests)),
            )
        })
        .collect();

    let open = Vec::from_iter(submissions.iter_mut().filter(|it| it.grade.is_none()));
    let (done, count) = (AtomicUsize::new(0), open.len());
    (options.progress)(0, count);
    open.into_par_iter().with_max_len(1).for_each(|submission| {
        submission.grade = Some(match &juries[submission.column] {
            Some(Ok(jury)) => submission.judge(jury, &class, tools),
            Some(Err(error)) => Grade::unknown("JE", error.message()),
            None => Grade::default(),
        });
        (options.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, count);
    });
    // The builds of a large class may have pushed the first records out of the cache.
    (submissions.iter().flat_map(|it| &it.record)).for_each(Record::restore);

    let mut warnings = Vec::new();
    for ((listed, rules), jury) in class.problems.iter().zip(&rules).zip(&juries) {
        let fault = (rules.as_ref().err()).or(jury.as_ref().and_then(|it| it.as_ref().err()));
        let note = format!("nobody has a score on {}", listed.entry.id);
        warnings.extend(fault.map(|error| error.clone().note(note)));
    }
    let records = submissions.iter().flat_map(|it| &it.record);
    let used: HashSet<&Path> = records.flat_map(Record::watched).collect();
    warnings.extend(class.stray_warnings(|path| used.contains(path)));
    let column = |(listed, rules): (&Listed, &Result<Rules>)| Column {
        id: listed.entry.id.clone(),
        letter: listed.letter.clone(),
        points: rules.as_ref().ok().map(Rules::points),
    };
    Ok(Gradebook {
        problems: class.problems.iter().zip(&rules).map(column).collect(),
        entrants: (submissions.chunks(rules.len()))
            .map(|own| Row::of(own, &class))
            .collect(),
        warnings,
    })
}

impl<'a> Submission<'a> {
    /// Settles it if that takes no build.
    fn recall(
        entrant: &'a Entrant,
        column: usize,
        rules: &Result<Rules>,
        records: &Records,
        force: bool,
    ) -> Self {
        let mut record = None;
        let grade = match (entrant.file_for(column), rules) {
            (Err(why), _) => Some(Grade::unknown(NOT_JUDGED, &why)),
            (Ok(None), _) => Some(Grade {
                score: Some(Points::default()),
                ..Grade::default()
            }),
            (Ok(Some(_)), Err(error)) => Some(Grade::unknown("JE", error.message())),
            (Ok(Some(file)), Ok(rules)) => match records.open(file, rules, force) {
                Ok(opened) => record.insert(opened).grade(rules),
                Err(error) => Some(Grade::unknown(NOT_JUDGED, error.message())),
            },
        };
        Self {
            entrant,
            column,
            record,
            grade,
            has_run: false,
        }
    }

    fn judge(&mut self, jury: &Jury, class: &Class, tools: Tools) -> Grade {
        let Some(record) = &mut self.record else {
            return Grade::default();
        };
        let file = record.file.clone();
        let mut build = || {
            self.has_run = true;
            class.build(self.entrant, &file, tools.toolchain)
        };
        jury.grade(record, &mut build)
            .unwrap_or_else(|error| Grade::unknown(NOT_JUDGED, error.message()))
    }
}

impl Grade {
    fn unknown(verdict: &str, why: &str) -> Self {
        Self {
            verdict: Some(verdict.to_owned()),
            message: Some(why.to_owned()),
            ..Self::default()
        }
    }
}

impl Row {
    fn of(submissions: &[Submission], class: &Class) -> Self {
        let cell = |it: &Submission| Cell {
            id: class.problems[it.column].entry.id.clone(),
            file: it.entrant.file_for(it.column).ok().flatten().map(shown),
            cached: it.record.is_some()
                && !it.has_run
                && it.grade.iter().any(|it| it.score.is_some()),
            grade: it.grade.clone().unwrap_or_default(),
        };
        let problems = Vec::from_iter(submissions.iter().map(cell));
        let scores = problems.iter().map(|it| it.grade.score);
        Self {
            name: submissions[0].entrant.name.clone(),
            total: Points::of(scores.clone().flatten().map(Points::value).sum()),
            complete: scores.clone().all(|score| score.is_some()),
            problems,
        }
    }
}
