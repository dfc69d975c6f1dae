//! The archive as static pages, which work from a folder with no network.

mod formula;
mod highlight;
mod html;
mod index;
mod listings;
mod output;
mod review;
mod statement;
mod status;
mod task;
mod tools;

use rayon::prelude::*;

pub use index::StateCount;
pub use output::SiteWriter;
pub use status::CheckStatus;

use crate::archive::{Contest, Entry};
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::Templates;
use crate::files::shown;
use crate::process::Isolation;
use index::{Download, IndexPage, IndexRow};
use output::{BOOKLET, BOOKLET_PDF, SAMPLES};
use review::{Errors, Review};
use task::{Audience, Task};

pub struct Site {
    /// In order, each with its letter, which is empty outside a contest.
    problems: Vec<(String, Entry)>,
    is_contest: bool,
    /// Whether the browser that prints the booklet keeps its sandbox.
    isolation: Isolation,
    output: SiteWriter,
}

pub struct SiteSummary {
    pub states: Vec<StateCount>,
    /// The files beside the pages, as messages show them.
    pub downloads: Vec<String>,
    /// Why parts of some pages, or some files, are missing.
    pub remarks: Vec<Diagnostic>,
}

impl Site {
    pub fn of_archive(entries: Vec<Entry>, output: SiteWriter) -> Self {
        Self {
            problems: entries
                .into_iter()
                .map(|entry| (String::new(), entry))
                .collect(),
            is_contest: false,
            isolation: Isolation::Sandbox,
            output,
        }
    }

    pub fn of_contest(contest: Contest, isolation: Isolation, output: SiteWriter) -> Self {
        Self {
            problems: contest
                .problems
                .into_iter()
                .map(|it| (it.letter, it.entry))
                .collect(),
            is_contest: true,
            isolation,
            output,
        }
    }

    /// Writes a page for each problem, whatever state it is in, and then the index.
    pub fn write_in_full(
        &self,
        statuses: Vec<CheckStatus>,
        templates: &Templates,
    ) -> Result<SiteSummary> {
        let write_page = |((letter, entry), status): (&(String, Entry), CheckStatus)| {
            let mut errors = Errors::default();
            let problem = errors.note(entry.load());
            let (mut task, lacks) = match &problem {
                Some(problem) => Task::gather(problem, letter, Audience::Setters),
                None => (Task::bare(entry, letter), Vec::new()),
            };
            errors.0.extend(lacks);
            let printed = problem
                .as_ref()
                .filter(|_| self.is_contest && errors.0.is_empty());
            let printed =
                printed.map(|problem| Task::gather(problem, letter, Audience::Entrants).0);
            let review = Review::gather(entry, problem.as_ref(), status, templates, &mut errors);
            self.output.write_problem(&task, Some(&review))?;
            errors.0.append(&mut task.warnings);
            let row = IndexRow::new(&task, Some(review.labels));
            Ok((row, (printed, errors.0)))
        };
        let written = self.problems.par_iter().zip(statuses).map(write_page);
        let (rows, (tasks, remarks)): (Vec<_>, (Vec<_>, Vec<_>)) =
            written.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let (tasks, mut remarks) = (Option::<Vec<Task>>::from_iter(tasks), remarks.concat());
        if self.is_contest && tasks.is_none() {
            remarks.push(Diagnostic::warning(
                "no booklet was made, since a problem would lack a part",
            ));
        }
        self.finish(rows, tasks, remarks)
    }

    /// Writes only what entrants may see, and nothing unless all of that can be made.
    pub fn write_handout(&self) -> Result<SiteSummary> {
        let gather = |(letter, entry): &(String, Entry)| match entry.load() {
            Ok(problem) => Task::gather(&problem, letter, Audience::Entrants),
            Err(error) => (Task::default(), vec![error]),
        };
        let (mut tasks, errors): (Vec<_>, Vec<_>) = self.problems.par_iter().map(gather).unzip();
        Diagnostic::report_all(errors.concat()).map_err(|error| {
            error.note("no page was written, so the folder holds whatever it held before")
        })?;
        (tasks.par_iter()).try_for_each(|task| self.output.write_problem(task, None))?;
        let mut remarks = Vec::new();
        for task in &mut tasks {
            remarks.append(&mut task.warnings);
            if !task.has_statement() {
                remarks.push(
                    Diagnostic::warning(format!("{} has no statement", task.id))
                        .hint(format!("write problems/{}/statement.md", task.id)),
                );
            }
        }
        let rows = tasks.iter().map(|task| IndexRow::new(task, None)).collect();
        let mut summary = self.finish(rows, Some(tasks), remarks)?;
        summary.remarks.extend(self.output.foreign_files()?);
        Ok(summary)
    }

    /// With `tasks`, also their samples and a contest's booklet.
    fn finish(
        &self,
        rows: Vec<IndexRow>,
        tasks: Option<Vec<Task>>,
        mut remarks: Vec<Diagnostic>,
    ) -> Result<SiteSummary> {
        self.output.write_assets()?;
        let mut downloads = Vec::new();
        let mut offer = |name, file| downloads.push(Download { name, file });
        if let Some(tasks) = tasks {
            if tasks.iter().any(|task| !task.files.is_empty()) {
                self.output.write_samples(&tasks)?;
                offer("Samples", SAMPLES);
            }
            if self.is_contest {
                self.output
                    .write_booklet(&Vec::from_iter(tasks.into_iter().map(Task::for_paper)))?;
                offer("Booklet", BOOKLET);
                match tools::print_to_pdf(&self.output.path(BOOKLET), self.isolation) {
                    Ok(pdf) => {
                        self.output.write_pdf(pdf)?;
                        offer("PDF", BOOKLET_PDF);
                    }
                    Err(remark) => remarks.push(remark),
                }
            }
        }
        let index = IndexPage::new(rows, downloads);
        self.output.finish(&index)?;
        Ok(SiteSummary {
            states: index.states,
            downloads: index
                .downloads
                .iter()
                .map(|it| shown(&self.output.path(it.file)))
                .collect(),
            remarks,
        })
    }
}
