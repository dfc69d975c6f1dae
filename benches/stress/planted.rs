//! Hunts each planted bug in each way, and checks that correct programs are left alone.

use std::path::Path;
use std::time::Duration;

use crate::corpus::{self, Task};
use crate::{Options, run, uniform};

/// The numbers that a generator written for a brute force usually keeps to.
const SMALL: i64 = 10;

pub struct Find {
    pub verdict: String,
    pub seconds: f64,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
enum Hunter {
    /// `ojgen stress` with the problem's spec.
    Spec,
    /// `ojgen stress` with the bare format, and the correct twin for a reference.
    Against,
    Uniform,
    UniformSmall,
}

impl Hunter {
    fn name(self) -> &'static str {
        match self {
            Self::Spec => "stress --problem",
            Self::Against => "stress --against",
            Self::Uniform => "uniform, real bounds",
            Self::UniformSmall => "uniform, up to 10",
        }
    }

    fn hunt(self, task: &Task, program: &str, folder: &Path, options: &Options) -> Option<Find> {
        let twin = task.twin(folder);
        let by_stress = |args: &[&str]| {
            let report = run::stress(folder, args, options);
            let input = report.counterexample?.input;
            Some(Find {
                verdict: report.verdict,
                seconds: report.search_ms / 1000.0,
                bytes: input.len(),
            })
        };
        let by_uniform = |cap| {
            let search = uniform::Search {
                task,
                suspect: &run::compile(folder, program),
                twin: &run::compile(folder, &twin),
                cap,
            };
            search.run(
                Duration::from_secs(options.seconds),
                options.jobs,
                options.seed,
            )
        };
        let limit = || format!("--time-limit={}s", task.time_limit_seconds());
        match self {
            Self::Spec => by_stress(&[program, "--problem", &task.spec_path()]),
            Self::Against => by_stress(&[
                program,
                "--against",
                &twin,
                "--input",
                task.format(),
                &limit(),
            ]),
            Self::Uniform => by_uniform(i64::MAX),
            Self::UniformSmall => by_uniform(SMALL),
        }
    }
}

/// Whether `ojgen stress` found every bug that it was given.
pub fn hunt(options: &Options, with_stress: bool, with_uniform: bool) -> bool {
    let mut hunters = Vec::new();
    if with_stress {
        hunters.extend([Hunter::Spec, Hunter::Against]);
    }
    if with_uniform {
        hunters.extend([Hunter::Uniform, Hunter::UniformSmall]);
    }
    hunt_with(&hunters, options, Task::is_in_archive)
}

/// The same for the problems that need a generator, a checker, an interactor or aimed inputs.
pub fn hunt_special(options: &Options) -> bool {
    let with_generator = hunt_with(&[Hunter::Spec], options, Task::has_generator);
    hunt_with(&[Hunter::Spec], options, |it| {
        !it.is_in_archive() && !it.has_generator()
    }) && with_generator
}

fn hunt_with(hunters: &[Hunter], options: &Options, is_wanted: fn(&Task) -> bool) -> bool {
    println!("\nPlanted bugs: verdict, time to find, and size of the input reported");
    print_row(
        "program",
        hunters.iter().map(|hunter| hunter.name().to_owned()),
    );

    let folder = tempfile::tempdir().unwrap();
    let mut rows: Vec<Vec<Option<Find>>> = Vec::new();
    for task in corpus::tasks().into_iter().filter(is_wanted) {
        for bug in &task.bugs {
            let name = format!("{} {bug}", task.id);
            if !name.contains(&options.only) {
                continue;
            }
            let program = task.plant(bug, folder.path());
            let hunt = |hunter: &Hunter| hunter.hunt(&task, &program, folder.path(), options);
            let finds: Vec<_> = hunters.iter().map(hunt).collect();
            print_row(&name, finds.iter().map(|find| describe(find.as_ref())));
            rows.push(finds);
        }
    }
    let columns: Vec<Vec<&Find>> = (0..hunters.len())
        .map(|column| rows.iter().filter_map(|row| row[column].as_ref()).collect())
        .collect();
    print_row(
        "found",
        columns
            .iter()
            .map(|finds| format!("{} of {}", finds.len(), rows.len())),
    );
    print_row(
        "median of those",
        columns.iter().map(|finds| medians(finds)),
    );
    (hunters.iter().zip(&columns)).all(|(hunter, finds)| {
        matches!(hunter, Hunter::Uniform | Hunter::UniformSmall) || finds.len() == rows.len()
    })
}

/// Whether every correct program was accepted, by the spec's own reference and solution.
pub fn spare_twins(options: &Options) -> bool {
    println!("\nCorrect twins");
    let folder = tempfile::tempdir().unwrap();
    let mut accused = 0;
    for task in corpus::tasks()
        .iter()
        .filter(|task| task.id.contains(&options.only))
    {
        let args = [&task.twin(folder.path()), "--problem", &task.spec_path()];
        let run::Report {
            verdict,
            runs,
            cases,
            ..
        } = run::stress(folder.path(), &args, options);
        println!("{:<32}{verdict} after {runs} runs, {cases} cases", task.id);
        accused += usize::from(verdict != "AC");
    }
    println!("{:<32}{accused}", "accused");
    accused == 0
}

fn describe(find: Option<&Find>) -> String {
    find.map_or("missed".to_owned(), |find| {
        format!(
            "{:<3} {:>5.2} s {:>8} B",
            find.verdict, find.seconds, find.bytes
        )
    })
}

fn medians(finds: &[&Find]) -> String {
    let mut seconds: Vec<f64> = finds.iter().map(|find| find.seconds).collect();
    let mut bytes: Vec<usize> = finds.iter().map(|find| find.bytes).collect();
    seconds.sort_by(f64::total_cmp);
    bytes.sort_unstable();
    let middle = finds.len() / 2;
    let median = seconds.get(middle).map(|&seconds| Find {
        verdict: String::new(),
        seconds,
        bytes: bytes[middle],
    });
    describe(median.as_ref())
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    let cells: String = cells.map(|cell| format!("{cell:<26}")).collect();
    println!("{name:<32}{}", cells.trim_end());
}
