//! `ojgen gen`.

use std::fs;
use std::path::{Path, PathBuf};

use super::ExitStatus;
use crate::archive::Problem;
use crate::archive::golden::Digest;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{self, Language, Templates, What};
use crate::files::{self, shown, write_atomically};
use crate::report::terminal;

use super::translating::TranslationFlags;
use crate::emit::Translation;

/// Beside the programs: the hashes of what was last written, which tell an edit from an old version.
const STAMP_FILE: &str = ".ojgen-written";

/// Write a Python program, or a problem's solution, as standalone C++ and Rust
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen gen a.py --lang cpp > submit.cpp
  ojgen gen hdu-2147                        out/hdu-2147/main.cpp and main.rs
  ojgen gen hdu-2147 --lang cpp --stub > a.cpp")]
pub struct Args {
    /// A Python file; or a problem's id, or the path of its folder or spec
    #[arg(value_name = "FILE|ID")]
    id: String,
    /// Only this language; without --out, the program is printed
    #[arg(long)]
    lang: Option<Language>,
    /// The folder to write to [default: out/ID in the archive]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The reference, in place of the solution
    #[arg(long, conflicts_with = "stub")]
    reference: bool,
    /// Only the code that reads the input, to fill in by hand
    #[arg(long)]
    stub: bool,
    /// Overwrite programs that have been edited
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    translating: TranslationFlags,
    /// Keep the Python in a comment
    #[arg(long)]
    with_source: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let what = match (args.stub, args.reference) {
        (true, _) => What::Stub,
        (_, true) => What::Reference,
        _ => What::Solution,
    };
    if let Some(file) = Translation::of(Path::new(&args.id), None) {
        if what != What::Solution {
            return Err(
                Diagnostic::error("`--stub` and `--reference` are for a problem")
                    .hint("give its id in place of the file"),
            );
        }
        return args.translate(file, &Templates::built_in(), None);
    }
    let problem = Problem::open(&args.id)?;
    let root = &problem.entry.archive.root;
    let (templates, folder) = (
        Templates::load(root)?,
        root.join("out").join(&problem.entry.id),
    );
    match emit::translation(&problem.spec, what) {
        Some(file) => args.translate(file, &templates, Some(folder)),
        None if args.translating.are_given() || args.with_source => Err(Diagnostic::error(
            "`--int64`, `--unicode` and `--with-source` are for a Python file",
        )
        .hint("for `code`, write `integers = \"64\"` under `[solution]`")),
        None => args.write(
            &|language| emit::source(&problem, what, language, &templates),
            Some(folder),
        ),
    }
}

impl Args {
    fn translate(
        &self,
        file: Translation,
        templates: &Templates,
        folder: Option<PathBuf>,
    ) -> Result<ExitStatus> {
        let file = Translation {
            with_source: self.with_source,
            ..self.translating.applied_to(file)
        };
        self.write(&|language| file.source(language, templates), folder)
    }

    /// `folder` is where the programs go unless a flag says otherwise.
    fn write(
        &self,
        source: &dyn Fn(Language) -> Result<String>,
        folder: Option<PathBuf>,
    ) -> Result<ExitStatus> {
        if let (Some(language), None) = (self.lang, &self.out) {
            terminal::print_data(source(language)?.as_bytes())?;
            return Ok(ExitStatus::Fine);
        }
        let folder = self.out.clone().or(folder).ok_or_else(|| {
            Diagnostic::error("which language?").hint(
                "`--lang cpp` or `--lang rust` prints the program, and `--out DIR` writes both",
            )
        })?;
        let wanted = Language::ALL
            .into_iter()
            .filter(|language| self.lang.is_none_or(|only| only == *language));
        let programs = wanted.map(|language| Ok((language.file_name(), source(language)?)));
        write_programs(&folder, &programs.collect::<Result<Vec<_>>>()?, self.force)?;
        Ok(ExitStatus::Fine)
    }
}

fn write_programs(folder: &Path, programs: &[(&str, String)], force: bool) -> Result<()> {
    let stamp = |name: &str, text: &[u8]| format!("{name} {}", Digest::of(text));
    let old_stamps = fs::read_to_string(folder.join(STAMP_FILE)).unwrap_or_default();
    let mut stamps: Vec<String> = old_stamps.lines().map(String::from).collect();
    for (name, text) in programs {
        let path = folder.join(name);
        if !force && path.exists() {
            let found = files::read_data(&path)?;
            if found != text.as_bytes() && !stamps.contains(&stamp(name, &found)) {
                return Err(
                    Diagnostic::error(format!("{} has been edited", shown(&path)))
                        .hint("write elsewhere with `--out DIR`, or overwrite it with `--force`"),
                );
            }
        }
        stamps.retain(|line| !line.starts_with(name));
        stamps.push(stamp(name, text.as_bytes()));
    }
    for (name, text) in programs {
        write_atomically(&folder.join(name), text)?;
    }
    write_atomically(&folder.join(STAMP_FILE), stamps.join("\n") + "\n")?;
    let written = programs
        .iter()
        .map(|(name, _)| format!("wrote {}\n", shown(&folder.join(name))));
    terminal::print(&written.collect::<String>())
}
