//! Finds the entrants and their files, and keeps each build to its own entrant's.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::archive::Entry;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{self, shown};
use crate::toolchain::{CompileError, Profile, ProgramSource, Runnable, Toolchain};

/// What systems and editors leave behind, beside hidden files and backups.
const CLUTTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
/// Such a file may be named after a problem, and is still no attempt at it.
const DATA_EXTENSIONS: [&str; 5] = ["in", "out", "ans", "h", "hpp"];
/// The folders of an archive that hold solutions or answers.
const SECRET_FOLDERS: [&str; 3] = ["problems", "golden", "out"];
const MOST_STRAYS_NAMED: usize = 5;

/// A problem that may have been set.
pub struct Listed {
    pub entry: Entry,
    pub letter: Option<String>,
}

pub struct Class {
    pub problems: Vec<Listed>,
    /// In natural order of names; there is at least one.
    pub entrants: Vec<Entrant>,
    /// Files beside the entrants' folders.
    strays: Vec<PathBuf>,
    /// The real paths below which a build may read only its own entrant's files.
    private: Vec<PathBuf>,
}

pub struct Entrant {
    pub name: String,
    pub folder: PathBuf,
    /// For each problem, the files that are named after it.
    files: Vec<Candidates>,
    strays: Vec<PathBuf>,
    fault: Option<String>,
}

#[derive(Clone, Default)]
struct Candidates {
    sources: Vec<PathBuf>,
    /// In no known language, or in the wrong folder.
    doubtful: Vec<PathBuf>,
}

impl Class {
    pub fn read(
        folder: &Path,
        mut problems: Vec<Listed>,
        keeps_all: bool,
        toolchain: &Toolchain,
    ) -> Result<Self> {
        let whole = fs::canonicalize(folder).or_cannot("read", folder)?;
        let mut children = Vec::new();
        for child in fs::read_dir(&whole).or_cannot("list", folder)? {
            children.push(child.or_cannot("list", folder)?.path());
        }
        children.retain(|path| !is_clutter(path));
        children.sort_by(|a, b| natord::compare(&name_of(a), &name_of(b)).then_with(|| a.cmp(b)));
        let (folders, mut strays): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|it| it.is_dir());
        strays.retain(|path| path.extension().is_none_or(|it| it != "csv"));

        // Later names replace earlier ones: an id as it is spelt comes before all else.
        let mut names = HashMap::new();
        let numbered = || problems.iter().zip(0..);
        names.extend(
            numbered().filter_map(|(it, at)| Some((it.letter.as_ref()?.to_lowercase(), at))),
        );
        names.extend(numbered().map(|(it, at)| (it.entry.id.to_lowercase(), at)));
        names.extend(numbered().map(|(it, at)| (it.entry.id.clone(), at)));
        let read = |folder| Entrant::read(folder, &names, problems.len(), toolchain);
        let mut entrants = Vec::from_iter(folders.into_iter().map(read));

        let is_tried = |at: usize| entrants.iter().any(|it| !it.files[at].sources.is_empty());
        let kept = Vec::from_iter((0..problems.len()).map(|at| keeps_all || is_tried(at)));
        if !(0..problems.len()).any(is_tried) {
            let example = problems.first().map_or("ID", |it| &it.entry.id);
            return Err(
                Diagnostic::error(format!("{} holds no submission", shown(folder))).hint(format!(
                    "give each entrant a folder, with files named after the problems: {}",
                    shown(&folder.join("NAME").join(format!("{example}.cpp")))
                )),
            );
        }
        let mut flags = kept.iter();
        problems.retain(|_| flags.next() == Some(&true));
        for entrant in &mut entrants {
            let mut flags = kept.iter();
            entrant.files.retain(|_| flags.next() == Some(&true));
        }
        let secret = SECRET_FOLDERS.map(|it| problems[0].entry.archive.root.join(it));
        let others = entrants
            .iter()
            .map(|it| &it.folder)
            .filter(|it| it.is_symlink());
        let private = secret
            .iter()
            .chain(others)
            .chain([&whole])
            .flat_map(fs::canonicalize)
            .collect();
        Ok(Self {
            problems,
            entrants,
            strays,
            private,
        })
    }

    /// Builds an entrant's file. One that is, or includes, another's or the archive's does not compile.
    pub fn build(
        &self,
        entrant: &Entrant,
        file: &Path,
        toolchain: &Toolchain,
    ) -> Result<Result<Runnable, CompileError>> {
        // Cargo would obey an entrant's manifest outside the sandbox.
        let mut own_folders = file
            .ancestors()
            .take_while(|it| it.starts_with(&entrant.folder));
        let has_manifest = own_folders.any(|it| it.join("Cargo.toml").exists());
        let built = match has_manifest && toolchain.language_name(file) == Some("rust") {
            true => {
                let (name, text) = (&shown(file), &files::read_text(file)?);
                toolchain.build(ProgramSource::Text { name, text }, Profile::Normal)?
            }
            false => toolchain.build(ProgramSource::Path(file), Profile::Normal)?,
        };
        let own = fs::canonicalize(&entrant.folder).or_cannot("read", &entrant.folder)?;
        let is_foreign = |path: &PathBuf| {
            !path.starts_with(&own) && self.private.iter().any(|it| path.starts_with(it))
        };
        Ok(built.and_then(|program| {
            let read = program.sources.iter().map(PathBuf::as_path).chain([file]);
            let foreign = read.flat_map(fs::canonicalize).find(is_foreign);
            match foreign {
                None => Ok(program),
                Some(path) => Err(CompileError {
                    name: program.name,
                    output: format!("it reads {}, which is not the entrant's own", shown(&path)),
                    hint: None,
                    mentioned: Vec::new(),
                    watched: [program.sources, program.watched].concat(),
                }),
            }
        }))
    }

    /// `is_used` tells the headers and the modules of a submission.
    pub fn stray_warnings(&self, is_used: impl Fn(&Path) -> bool) -> Vec<Diagnostic> {
        let warning = |paths: &Vec<PathBuf>, hint: &str| {
            let paths = Vec::from_iter(paths.iter().filter(|it| !is_used(it)).map(|it| shown(it)));
            let mut named = paths[..paths.len().min(MOST_STRAYS_NAMED)].join(", ");
            if paths.len() > MOST_STRAYS_NAMED {
                named += &format!(" and {} more", paths.len() - MOST_STRAYS_NAMED);
            }
            (!paths.is_empty())
                .then(|| Diagnostic::warning(format!("not graded: {named}")).hint(hint))
        };
        let own = (self.entrants.iter()).map(|it| {
            warning(
                &it.strays,
                "a submission is ENTRANT/ID.EXT or ENTRANT/ID/ID.EXT, with a problem's id",
            )
        });
        let loose = warning(
            &self.strays,
            "each entrant needs a folder; unpack archives first",
        );
        [loose].into_iter().chain(own).flatten().collect()
    }
}

impl Entrant {
    fn read(
        folder: PathBuf,
        names: &HashMap<String, usize>,
        count: usize,
        toolchain: &Toolchain,
    ) -> Self {
        let problem_of = |name: &std::ffi::OsStr| {
            let name = name.to_str()?;
            names
                .get(name)
                .or_else(|| names.get(&name.to_lowercase()))
                .copied()
        };
        let mut entrant = Self {
            name: name_of(&folder),
            files: vec![Candidates::default(); count],
            strays: Vec::new(),
            fault: None,
            folder,
        };
        let walk = WalkDir::new(&entrant.folder)
            .min_depth(1)
            .sort_by_file_name();
        for found in walk.into_iter().filter_entry(|it| !is_clutter(it.path())) {
            let (depth, path) = match found {
                Ok(found) if found.file_type().is_dir() => continue,
                Ok(found) => (found.depth(), found.into_path()),
                Err(error) => {
                    entrant.fault = Some(format!("cannot list the entrant's files: {error}"));
                    continue;
                }
            };
            let named = path.file_stem().and_then(problem_of);
            let above = path
                .parent()
                .and_then(Path::file_name)
                .filter(|_| depth == 2)
                .and_then(problem_of);
            let is_data = (path.extension()).is_some_and(|it| {
                DATA_EXTENSIONS
                    .iter()
                    .any(|data| it.eq_ignore_ascii_case(data))
            });
            // As in `sum.cpp.txt` and `sum/main.cpp`.
            let meant = named
                .or_else(|| {
                    Path::new(path.file_stem()?)
                        .file_stem()
                        .and_then(problem_of)
                })
                .or(above);
            match (named, meant) {
                (Some(at), _) if toolchain.knows(&path) && (depth == 1 || above == named) => {
                    entrant.files[at].sources.push(path);
                    continue;
                }
                (_, Some(at)) if !is_data => entrant.files[at].doubtful.push(path.clone()),
                _ => {}
            }
            entrant.strays.push(path);
        }
        entrant
    }

    /// The error says why it cannot be told what to judge.
    pub fn file_for(&self, problem: usize) -> Result<Option<&Path>, String> {
        let Candidates { sources, doubtful } = &self.files[problem];
        let all =
            |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|it| shown(it))).join(" and ");
        match (&sources[..], &self.fault) {
            (_, Some(fault)) => Err(fault.clone()),
            ([file], _) if file.is_file() => Ok(Some(file)),
            ([file], _) => Err(format!("{} is not a file", shown(file))),
            ([], _) if doubtful.is_empty() => Ok(None),
            ([], _) => Err(format!(
                "{} may be meant for it: check the name, the folder and the language",
                all(doubtful)
            )),
            _ => Err(format!(
                "{} are for the same problem: keep one",
                all(sources)
            )),
        }
    }
}

fn is_clutter(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('.') || name.ends_with('~') && !path.is_dir() || CLUTTER.contains(&&*name)
}

/// Bytes that are not UTF-8 are spelled out, so that two such names stay apart.
fn name_of(path: &Path) -> String {
    let chunks = path
        .file_name()
        .unwrap_or_default()
        .as_encoded_bytes()
        .utf8_chunks();
    chunks
        .map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii()))
        .collect()
}
