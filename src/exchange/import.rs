//! Adds packages to an archive. Each is whole or absent, and they arrive together at the end.

use std::collections::HashSet;
use std::path::Path;

use super::package::Package;
use super::tree::names::{Namer, slug};
use super::tree::{File, MAX_PACKAGE_BYTES, Staging, Tree, is_occupied, write_file};
use super::{formats, infer, layout};
use crate::archive::{Archive, Entry, Expectation, SPEC_FILE};
use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::files::shown;
use crate::spec::Spec;

const MAX_CONTEST_BYTES: u64 = 32 << 30;

/// What became of one package.
pub struct Imported {
    pub entry: Entry,
    /// The name of the format.
    pub from: &'static str,
    pub tests: usize,
    pub samples: usize,
    pub solutions: usize,
    pub subtasks: usize,
    /// The input format that was inferred.
    pub draft: Option<String>,
    pub omitted: Vec<String>,
}

pub struct Refused {
    pub id: String,
    pub from: &'static str,
    pub why: Diagnostic,
}

pub struct Import {
    pub problems: Vec<Imported>,
    pub refused: Vec<Refused>,
    /// Files that belong to none of the problems.
    pub left_over: Vec<String>,
}

/// `id` replaces a lone problem's id, and goes before the ids of several. The refusal of a lone
/// problem is the error.
pub fn import(
    archive: &Archive,
    path: &Path,
    id: Option<&str>,
    progress: impl Fn(&str),
) -> Result<Import> {
    id.map(|id| archive.new_entry(id)).transpose()?;
    let contents = formats::read(Tree::open(path)?);
    let is_alone = contents.packages.len() == 1;
    let mut staging = Staging::near(&archive.root.join("problems"))?;
    let (mut namer, mut total) = (Namer::default(), 0);
    let mut import = Import {
        problems: Vec::new(),
        refused: Vec::new(),
        left_over: contents.left_over,
    };
    for (from, package) in contents.packages {
        let own = namer.name(&slug(&package.id), "problem");
        let id = match id {
            Some(id) if is_alone => id.to_owned(),
            Some(prefix) => format!("{prefix}-{own}"),
            None => own,
        };
        progress(&id);
        let staged = admit(&package, &mut total)
            .and_then(|()| free_entry(archive, &id))
            .and_then(|entry| staging.all_or_none(|staging| stage(package, from, entry, staging)));
        match staged {
            Ok(problem) => import.problems.push(problem),
            Err(why) if is_alone => return Err(why),
            Err(why) => import.refused.push(Refused { id, from, why }),
        }
    }
    staging.commit()?;
    Ok(import)
}

/// `total` counts the bytes of all the packages that were admitted.
fn admit(package: &Package, total: &mut u64) -> Result<()> {
    package.refusal.clone().map_or(Ok(()), Err)?;
    refuse_path_as_id(&package.id)?;
    let too_large = |whose: &str, limit: u64| {
        Diagnostic::error(format!(
            "the tests of {whose} come to over {} GiB",
            limit >> 30
        ))
        .hint("check that it does not list a file many times")
    };
    match package.size() {
        size if size > MAX_PACKAGE_BYTES => {
            return Err(too_large(&format!("{:?}", package.id), MAX_PACKAGE_BYTES));
        }
        size if *total + size > MAX_CONTEST_BYTES => {
            return Err(too_large("the contest", MAX_CONTEST_BYTES));
        }
        size => *total += size,
    }
    Ok(())
}

fn free_entry(archive: &Archive, id: &str) -> Result<Entry> {
    let entry = archive.new_entry(id)?;
    if is_taken(&entry) {
        return Err(
            Diagnostic::error(format!("the problem `{id}` exists already"))
                .note(format!(
                    "see {} and {}",
                    shown(&entry.folder),
                    shown(&entry.golden_folder())
                ))
                .hint("nothing is overwritten; choose another id with `--id`"),
        );
    }
    Ok(entry)
}

pub(super) fn is_taken(entry: &Entry) -> bool {
    is_occupied(&entry.folder) || is_occupied(&entry.golden_folder())
}

/// A package that calls itself `../x` is up to no good, though its id would be made harmless.
fn refuse_path_as_id(id: &str) -> Result<()> {
    if id.starts_with(['/', '\\']) || id.contains("../") || id.contains("..\\") {
        return Err(
            Diagnostic::error(format!("the package's id {id:?} is a path"))
                .hint("correct the id in the package"),
        );
    }
    Ok(())
}

/// Writes a problem's two folders out of sight, and makes sure that its spec loads.
pub(super) fn stage(
    mut package: Package,
    from: &'static str,
    entry: Entry,
    staging: &mut Staging,
) -> Result<Imported> {
    let stored = Vec::from_iter(
        package
            .tests
            .iter()
            .filter(|test| test.maker.is_none())
            .cloned(),
    );
    let draft = (package.judging.interactor.is_none())
        .then(|| infer::draft(&stored))
        .flatten();
    note_missing_headers(&mut package);
    package.main_solution = package
        .main_solution
        .or_else(|| likeliest_solution(&package));
    // The spec comes last, so that no problem is ever seen without its tests.
    let golden_files = layout::golden_files(&package);
    if !golden_files.is_empty() {
        let golden = staging.stand_in_for(&entry.golden_folder())?;
        for mut file in golden_files {
            file.blob = as_text(&file)?.into();
            write_file(&golden, &file)?;
        }
    }
    let folder = staging.stand_in_for(&entry.folder)?;
    for file in layout::problem_files(&package, SPEC_FILE, draft.as_deref())? {
        write_file(&folder, &file)?;
    }
    let text = crate::files::read_text(&folder.join(SPEC_FILE))?;
    Spec::parse(
        SourceFile::new(shown(&entry.spec_path), text),
        &folder,
        &entry.id,
    )
    .map_err(|error| {
        error.note("the problem was not imported: its package gives a spec that is not valid")
    })?;
    let mut listed = HashSet::new();
    package
        .omitted
        .retain(|omission| listed.insert(omission.clone()));
    Ok(Imported {
        entry,
        from,
        tests: package.tests.len(),
        samples: package.samples().count(),
        solutions: package.solutions.len(),
        subtasks: package.subtasks.len(),
        draft,
        omitted: package.omitted,
    })
}

/// Every command normalises a test's line ends, which would damage binary data.
fn as_text(test: &File) -> Result<Vec<u8>> {
    let text = test.blob.data()?;
    if text.contains(&0) && text != test.blob.bytes()? {
        return Err(Diagnostic::error(format!(
            "the test {} is binary, and ojgen judges only text",
            test.name
        ))
        .hint("if it is UTF-16, save it with a byte order mark, or as UTF-8"));
    }
    Ok(text)
}

/// The accepted program that is to answer new inputs: one in a compiled language if there is any.
fn likeliest_solution(package: &Package) -> Option<usize> {
    let solutions = package.solutions.iter().enumerate();
    let accepted = solutions.filter(|(_, it)| it.expectation == Expectation::Accepted);
    accepted
        .min_by_key(|(_, it)| it.program.language())
        .map(|(at, _)| at)
}

/// Hydro, HUSTOJ, Luogu and UOJ supply testlib themselves, so their packages lack it. A problem
/// can be judged without its validator, which is then only kept.
fn note_missing_headers(package: &mut Package) {
    let lacking = package
        .judging
        .programs()
        .filter(|(_, program)| program.lacks_header("testlib.h"));
    let note = |(role, _)| {
        format!("testlib.h, which the {role} includes and the package lacks: put a copy beside it")
    };
    let notes: Vec<String> = lacking.map(note).collect();
    package.omitted.extend(notes);
    if let Some(validator) = package.validator.take_if(|it| it.lacks_header("testlib.h")) {
        let validator = validator.renamed("validator");
        package.omit(format!("testlib.h, which the validator includes: put a copy beside it, and name {} as `[input] validator`", validator.entry_name()));
        package.files.extend(validator.placed_in(""));
    }
}
