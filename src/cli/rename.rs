//! `ojgen rename`.

use super::ExitStatus;
use crate::archive::Archive;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::shown;
use crate::report::terminal;

/// Give a problem another id, with its golden files and in the contests that list it
#[derive(clap::Args)]
#[command(after_help = "Example:
  ojgen rename codeforces-1343c alternating-subsequence")]
pub struct Args {
    /// The problem's id
    old: String,
    /// An id that no problem has
    new: String,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let renamed = Archive::find()?.rename(&args.old, &args.new)?;
    for (from, to) in &renamed.moved {
        terminal::print(&format!("moved {} to {}\n", shown(from), shown(to)))?;
    }
    for path in &renamed.edited {
        terminal::print(&format!("updated {}\n", shown(path)))?;
    }
    for path in &renamed.stale {
        let message = format!("{} still has a path through `{}`", shown(path), args.old);
        terminal::diagnose(
            &Diagnostic::warning(message).hint(format!("change it to `{}`", args.new)),
        );
    }
    Ok(ExitStatus::Fine)
}
