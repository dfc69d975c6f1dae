//! `ojgen gen`.

use std::fs;
use std::path::{Path, PathBuf};

use super::ExitStatus;
use super::here::{self, Target};
use super::judging::{SandboxFlag, open_toolchain};
use super::translating::TranslationFlags;
use crate::archive::Problem;
use crate::archive::golden::Digest;
use crate::config::SourceLanguage;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{self, Language, Templates, Translation, What};
use crate::files::{self, shown, write_atomically};
use crate::process::copy_to_clipboard;
use crate::report::columns::counted;
use crate::report::{self, terminal};

/// Beside the programs: the hashes of what was last written, which tell an edit from an old version.
const STAMP_FILE: &str = ".ojgen-written";

/// Make one file to submit: of Python as C++ or Rust, of a program and its library, or of a problem's solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen gen a.py --lang cpp > submit.cpp
  ojgen gen a.cpp --copy                    with its local headers pasted in
  ojgen gen hdu-2147                        out/hdu-2147/main.cpp and main.rs
  ojgen gen hdu-2147 --lang cpp --stub > a.cpp")]
pub struct Args {
    /// A source file; or a problem's id, or the path of its folder or spec [default: the source here that was saved last]
    #[arg(value_name = "FILE|ID")]
    name: Option<String>,
    /// Only this language; without --out, the program is printed
    #[arg(long)]
    lang: Option<SourceLanguage>,
    /// The folder to write to [default: out/ID in the archive]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Put the program on the clipboard, in place of printing it
    #[arg(long)]
    copy: bool,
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
    sandbox: SandboxFlag,
    #[command(flatten)]
    translating: TranslationFlags,
    /// Keep the Python in a comment
    #[arg(long)]
    with_source: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let problem = match here::target(args.name.as_deref(), args.stub || args.reference)? {
        Target::Problem(problem) => problem,
        Target::File(path, problem) => {
            let python =
                Translation::of(&path, None).filter(|_| args.lang != Some(SourceLanguage::Python));
            let Some(file) = python else {
                return args.bundle(&path, problem.as_ref());
            };
            return args.translate(file, &here::templates(problem.as_ref())?, None);
        }
    };
    let root = &problem.entry.archive.root;
    let templates = Templates::load(root)?;
    let folder = Some(root.join("out").join(&problem.entry.id));
    let what = if args.reference {
        What::Reference
    } else {
        What::Solution
    };
    if let Some(file) = emit::translation(&problem.spec, what).filter(|_| !args.stub) {
        return args.translate(file, &templates, folder);
    }
    args.refuse_translation_flags("for `code`, write `integers = \"64\"` under `[solution]`")?;
    let source = |language| match args.stub {
        true => emit::stub(&problem, language, &templates),
        false => emit::source(&problem, what, emitted(language)?, &templates),
    };
    args.write(&source, folder)
}

fn emitted(language: SourceLanguage) -> Result<Language> {
    Language::of(language).ok_or_else(|| {
        Diagnostic::error("a problem's solution is not written as Python")
            .hint("`--lang python` goes with `--stub`, or with a Python file")
    })
}

impl Args {
    fn refuse_translation_flags(&self, hint: &str) -> Result<()> {
        match self.translating.are_given() || self.with_source {
            true => Err(Diagnostic::error(
                "`--int64`, `--unicode` and `--with-source` are for a Python file",
            )
            .hint(hint)),
            false => Ok(()),
        }
    }

    fn bundle(&self, path: &Path, problem: Option<&Problem>) -> Result<ExitStatus> {
        self.refuse_translation_flags(
            "they go with `--lang cpp` or `--lang rust`, which translate it",
        )?;
        let toolchain = open_toolchain(&here::config(problem)?, &self.sandbox)?;
        let wanted = self
            .lang
            .map(|it| Path::new("main").with_extension(it.extension()));
        if wanted.is_some_and(|it| toolchain.language_name(&it) != toolchain.language_name(path)) {
            return Err(Diagnostic::error(format!(
                "{} is not in that language, and only Python is translated",
                shown(path)
            ))
            .hint("leave out `--lang`"));
        }
        match toolchain.bundle(path)? {
            Ok(text) => {
                let name = path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                if let Some(own) = self
                    .out
                    .iter()
                    .flat_map(|it| it.join(&name).canonicalize())
                    .find(|it| path.canonicalize().is_ok_and(|own| own == *it))
                {
                    return Err(Diagnostic::error(format!(
                        "that would replace {} itself",
                        shown(&own)
                    ))
                    .hint("give `--out` another folder"));
                }
                self.deliver(&[(name, text)], self.out.as_deref())
            }
            Err(error) => {
                terminal::status(report::test::compile_error_text(&error).trim_end());
                Ok(ExitStatus::Wrong)
            }
        }
    }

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
        self.write(
            &|language| file.source(emitted(language)?, templates),
            folder,
        )
    }

    /// `folder` is where the programs go unless a flag says otherwise.
    fn write(
        &self,
        source: &dyn Fn(SourceLanguage) -> Result<String>,
        folder: Option<PathBuf>,
    ) -> Result<ExitStatus> {
        let (languages, folder) = match (self.lang, self.out.clone().or(folder)) {
            (Some(only), _) => (vec![only], self.out.clone()),
            (None, Some(folder)) if !self.copy => (
                vec![SourceLanguage::Cpp, SourceLanguage::Rust],
                Some(folder),
            ),
            _ => {
                return Err(Diagnostic::error("which language?").hint(
                    "`--lang cpp` or `--lang rust` gives one program, `--out DIR` writes both, and `--lang python` leaves a Python file as it is",
                ));
            }
        };
        let program = |it: SourceLanguage| Ok((format!("main.{}", it.extension()), source(it)?));
        let programs: Vec<_> = languages.into_iter().map(program).collect::<Result<_>>()?;
        self.deliver(&programs, folder.as_deref())
    }

    /// There is only one program, unless they just go to a folder.
    fn deliver(&self, programs: &[(String, String)], folder: Option<&Path>) -> Result<ExitStatus> {
        let (name, text) = &programs[0];
        match folder {
            Some(folder) => write_programs(folder, programs, self.force)?,
            None if !self.copy => terminal::print_data(text.as_bytes())?,
            None => {}
        }
        if self.copy {
            copy_to_clipboard(text)?;
            terminal::status(format!(
                "copied {name} to the clipboard: {}",
                counted(text.lines().count(), "line")
            ));
        }
        Ok(ExitStatus::Fine)
    }
}

fn write_programs(folder: &Path, programs: &[(String, String)], force: bool) -> Result<()> {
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
        stamps.retain(|line| !line.starts_with(&format!("{name} ")));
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
