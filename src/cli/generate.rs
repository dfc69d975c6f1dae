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

/// Beside the programs: the hashes of what was last written, which tell an edit from an old version.
const STAMP_FILE: &str = ".ojgen-written";

/// Write a problem's solution as standalone C++ and Rust
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen gen hdu-2147                        out/hdu-2147/main.cpp and main.rs
  ojgen gen hdu-2147 --lang cpp --stub > a.cpp")]
pub struct Args {
    /// The problem's id, or the path of its folder or spec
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
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let problem = Problem::open(&args.id)?;
    let root = &problem.entry.archive.root;
    let templates = Templates::load(root)?;
    let what = match (args.stub, args.reference) {
        (true, _) => What::Stub,
        (_, true) => What::Reference,
        _ => What::Solution,
    };
    let source = |language| emit::source(&problem, what, language, &templates);
    if let (Some(language), None) = (args.lang, &args.out) {
        terminal::print_data(source(language)?.as_bytes())?;
        return Ok(ExitStatus::Fine);
    }
    let folder = args
        .out
        .unwrap_or_else(|| root.join("out").join(&problem.entry.id));
    let wanted = Language::ALL
        .into_iter()
        .filter(|language| args.lang.is_none_or(|only| only == *language));
    let programs = wanted.map(|language| Ok((language.file_name(), source(language)?)));
    write_programs(&folder, &programs.collect::<Result<Vec<_>>>()?, args.force)?;
    Ok(ExitStatus::Fine)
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
