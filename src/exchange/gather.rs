//! Makes a package of one of the archive's problems.

use std::path::Path;

use super::PackageWriter;
use super::package::{
    Judging, Package, PackageChecker, PackageSolution, PackageSubtask, PackageTest, PlainComparison,
};
use super::program::{self, PackageLanguage, PackageProgram};
use super::statement::{self, Statement, markdown};
use super::tree::{Blob, File, Tree, ended, names};
use crate::archive::{Expectation, INVALID_FOLDER, Problem, REJECTED_FOLDER, STATEMENT_FILE};
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{self, Templates};
use crate::files::shown;
use crate::input::{Format, Layout};
use crate::judge::{self, JuryProgram, OutputRules, Stock};
use crate::spec::{Implementation, Scoresheet, Spec};

pub fn package(
    problem: &Problem,
    tests: Vec<PackageTest>,
    writer: PackageWriter,
) -> Result<Package> {
    let mut spec = problem.spec.clone();
    let mut package = Package {
        id: problem.entry.id.clone(),
        title: Some(spec.heading.title.clone()),
        tags: spec.heading.tags.clone(),
        source: spec.heading.source.clone(),
        limits: spec.limits,
        judging: judging(&spec.output)?,
        validator: spec
            .validator
            .as_ref()
            .map(|named| load(&named.path))
            .transpose()?,
        validator_exit: spec.validator_exit,
        format_validator: spec
            .trusted_format()
            .map(|format| validator(format, &tests))
            .transpose()?,
        tests,
        ..Package::default()
    };
    add_subtasks(&spec, &mut package)?;
    for name in [INVALID_FOLDER, REJECTED_FOLDER] {
        let folder = problem.entry.folder.join(name);
        if folder.is_dir() {
            package.files.extend(
                Tree::open(&folder)?
                    .take_folder("")
                    .into_iter()
                    .map(|it| it.inside(name)),
            );
        }
    }
    if spec.limits.time_multiplier.is_some() {
        package.omit(format!(
            "`time_multiplier`: the time limit is {}",
            spec.limits.time
        ));
    }
    if spec.output.interactor.is_some() {
        package.dialogues = problem.entry.dialogues()?;
        if package.dialogues.is_empty() {
            let id = &problem.entry.id;
            package.omit(format!("samples, whose input is the interactor's secret: add a dialogue as golden/{id}/sample-1.interaction"));
        }
    }
    let names_files = spec.output.input_file.is_some() || spec.output.output_file.is_some();
    let loses_files = names_files && !(writer.can_name_files)(&package.judging);
    if loses_files {
        (spec.output.input_file, spec.output.output_file) = (None, None);
        (package.judging.input_file, package.judging.output_file) = (None, None);
        package.omit("the input and output files, and the solutions that open them: standard streams stand in");
    }
    add_emitted(
        &spec,
        &Templates::load(&problem.entry.archive.root)?,
        &mut package,
    )?;
    if !loses_files {
        add_hand_written(problem, &mut package)?;
    }
    add_statement(problem, &mut package)?;
    omit_sources(&spec, &mut package);
    Ok(package)
}

fn add_subtasks(spec: &Spec, package: &mut Package) -> Result<()> {
    let mut sheet = Scoresheet::new(spec);
    for test in package
        .tests
        .iter_mut()
        .filter(|_| !spec.subtasks.is_empty())
    {
        let number = sheet.add(&test.name, &test.input.data()?);
        test.subtasks = sheet.subtasks_of(number).collect();
    }
    package
        .subtasks
        .extend(spec.subtasks.iter().map(|it| PackageSubtask {
            name: it.name.clone(),
            points: it.points,
            scoring: it.scoring,
            needs: it.needs.clone(),
        }));
    sheet.require_tests()
}

fn judging(rules: &OutputRules) -> Result<Judging> {
    let ignores_points =
        rules.protocol == judge::Protocol::Kattis && rules.full_points == Some(0.0);
    if rules.protocol == judge::Protocol::Lemon || rules.full_points.is_some() && !ignores_points {
        return Err(Diagnostic::error(
            "no other judge would read this checker's points as ojgen does",
        )
        .hint(
            "write it for the protocol `testlib` with no `full_points`, or as `[checker] code`",
        ));
    }
    let checker = match &rules.checker {
        Some(judge::Checker::Stock(Stock::NONE)) => PackageChecker::default(),
        Some(judge::Checker::Stock(stock)) => PackageChecker::Stock(*stock),
        Some(judge::Checker::Program(program)) => PackageChecker::Program(jury(program)?),
        None => PackageChecker::Plain(PlainComparison {
            compare: rules.compare,
            ignore_case: rules.ignore_case,
            absolute_tolerance: rules.absolute_tolerance,
            relative_tolerance: rules.relative_tolerance,
        }),
    };
    Ok(Judging {
        checker,
        interactor: rules.interactor.as_ref().map(jury).transpose()?,
        protocol: rules.protocol,
        full_points: rules.full_points,
        args: rules.args.clone(),
        input_file: rules.input_file.clone(),
        output_file: rules.output_file.clone(),
    })
}

fn jury(program: &JuryProgram) -> Result<PackageProgram> {
    match program {
        JuryProgram::Path(path) => load(path),
        JuryProgram::Code(code) => Ok(PackageProgram::single(code.file_name(), code.program())),
    }
}

/// It checks the layout too, unless a test, such as a judge's own sample, would fail that.
fn validator(format: &Format, tests: &[PackageTest]) -> Result<String> {
    let mut layout = Layout::Strict;
    for test in tests {
        let (input, name) = (ended(test.input.data()?), format!("{}.in", test.name));
        if format.read(&input, &name, layout).is_err() {
            layout = Layout::Lenient;
            format.read(&input, &name, layout)?;
        }
    }
    Ok(format.python_validator(layout))
}

fn add_emitted(spec: &Spec, templates: &Templates, package: &mut Package) -> Result<()> {
    if let Some(Implementation::Code(code)) = &spec.solution {
        for language in emit::Language::ALL {
            let source = emit::source_of(spec, code, language, templates)?;
            // Kattis names a program without its extension, and wants each name once.
            let name = format!("ojgen_{}", names::extension(language.file_name()));
            let program = PackageProgram::single(language.file_name(), source).renamed(&name);
            package.solutions.push(PackageSolution {
                program,
                expectation: Expectation::Accepted,
            });
        }
    }
    Ok(())
}

fn add_hand_written(problem: &Problem, package: &mut Package) -> Result<()> {
    let listed = problem.hand_written()?;
    let mut programs = Vec::from_iter(
        listed
            .iter()
            .map(|one| (&one.name, &one.path, one.expectation)),
    );
    if let Some(Implementation::File(named)) = &problem.spec.solution
        && listed.iter().all(|one| one.path != named.path)
    {
        programs.insert(0, (&named.written, &named.path, Expectation::Accepted));
    }
    let mut namer = names::Namer::default();
    package
        .solutions
        .iter()
        .for_each(|emitted| namer.reserve(&emitted.program.name));
    for (name, path, expectation) in programs {
        let program = load(path)?;
        let own_name = namer.name(&program.name, "solution");
        package.add_solution(name, program.renamed(&own_name), expectation);
    }
    Ok(())
}

/// A folder as it is, or a file with its local headers pasted in.
fn load(path: &Path) -> Result<PackageProgram> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.is_dir() {
        return Ok(PackageProgram::folder(
            &name,
            Tree::open(path)?.take_folder(""),
        ));
    }
    let missing = || Diagnostic::error(format!("{} is not a file", shown(path)));
    let file = File::new(&name, Blob::on_disk(path.to_owned()).ok_or_else(missing)?);
    let source: Blob = match PackageLanguage::of(&file) {
        Some(PackageLanguage::C | PackageLanguage::Cpp) => {
            let find = |header: &str| Blob::on_disk(path.with_file_name("").join(header));
            program::with_headers_pasted(&file, &find)?
        }
        _ => file.blob.data()?.into(),
    };
    Ok(PackageProgram::single(&name, source))
}

fn add_statement(problem: &Problem, package: &mut Package) -> Result<()> {
    let folder = &problem.entry.folder;
    let Some(Statement { markdown: text, .. }) = Statement::load(problem)? else {
        package.omit(format!(
            "a statement: there is no {STATEMENT_FILE}, so the title stands in"
        ));
        package.statement = Some(markdown::escaped(package.title()) + "\n");
        return Ok(());
    };
    // Judges show the title themselves.
    let body = text
        .trim_start()
        .strip_prefix("# ")
        .and_then(|titled| titled.split_once('\n'));
    let body = body.map_or(&*text, |(_, body)| body.trim_start());
    statement::attach(package, body, |link| {
        Blob::on_disk(folder.join(names::inside(link)?))
    });
    Ok(())
}

/// What the tests and the programs were made from has no place in a judge's package.
fn omit_sources(spec: &Spec, package: &mut Package) {
    let parts = [
        ("generator", spec.generator.is_some()),
        ("[game]", spec.game.is_some()),
        ("[reference]", spec.reference.is_some()),
    ];
    let present = Vec::from_iter(
        parts
            .into_iter()
            .filter_map(|(name, is_there)| is_there.then_some(name)),
    );
    if !present.is_empty() {
        package.omit(format!("the spec's {}", present.join(", ")));
    }
}
