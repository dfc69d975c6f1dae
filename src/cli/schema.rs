//! `ojgen schema`.

use super::ExitStatus;
use crate::diagnostic::Result;
use crate::report::terminal;
use crate::spec;

/// Print the JSON Schema of problem.toml, with which editors complete and check it
#[derive(clap::Args)]
#[command(after_help = "Example:
  ojgen schema > problem.schema.json
Then start a spec with the line `#:schema ../../problem.schema.json`.")]
pub struct Args {}

pub fn run(_: Args) -> Result<ExitStatus> {
    terminal::print_json(&spec::schema())?;
    Ok(ExitStatus::Fine)
}
