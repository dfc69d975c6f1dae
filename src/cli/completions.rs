//! `ojgen completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, ExitStatus};
use crate::diagnostic::Result;
use crate::report::terminal;

/// Print a script that completes ojgen's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(ojgen completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ojgen", &mut script);
    terminal::print_data(&script)?;
    Ok(ExitStatus::Fine)
}
