//! `ojgen new`.

use super::ExitStatus;
use crate::archive::{Archive, STATEMENT_FILE};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{shown, write_atomically};
use crate::report::terminal;

const SPEC: &str = include_str!("../../assets/starter/problem.toml");
const STATEMENT: &str = include_str!("../../assets/starter/statement.md");

/// Start a problem that already passes `check`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen new demo && ojgen check")]
pub struct Args {
    /// The name of its folder under problems/
    id: String,
    /// Replace the spec and the statement of an existing problem
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let entry = Archive::find_or_start()?.new_entry(&args.id)?;
    let statement = entry.folder.join(STATEMENT_FILE);
    if entry.spec_path.exists() && !args.force {
        return Err(
            Diagnostic::error(format!("{} exists already", shown(&entry.spec_path)))
                .hint("choose another id, or replace it with `--force`"),
        );
    }
    if args.force || !statement.exists() {
        write_atomically(&statement, STATEMENT)?;
    }
    write_atomically(&entry.spec_path, SPEC)?;
    terminal::print(&format!("created {}\n", shown(&entry.spec_path)))?;
    terminal::status(format!("edit it, then run `ojgen check {}`", entry.id));
    Ok(ExitStatus::Fine)
}
