//! `ojgen listen`.

use std::collections::HashMap;

use super::ExitStatus;
use crate::archive::Archive;
use crate::diagnostic::Result;
use crate::exchange::{Listener, Received};
use crate::report::{self, terminal};

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Example:
  ojgen listen --once    then press the extension's button on a problem or a contest")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 27121)]
    port: u16,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let listener = Listener::start(Archive::find_or_start()?, args.port)?;
    terminal::status(format!(
        "listening on 127.0.0.1:{}; Ctrl-C stops",
        listener.port
    ));
    let mut arrived: HashMap<String, usize> = HashMap::new();
    for arrival in listener {
        let Ok(arrival) = arrival.inspect_err(terminal::diagnose) else {
            continue;
        };
        terminal::print(&match &arrival.problem {
            Received::New(problem) => report::exchange::imported(problem),
            Received::Known(entry) => {
                format!("{}: in the archive already, and left as it is\n", entry.id)
            }
        })?;
        let ends_its_batch = arrival.batch.is_none_or(|batch| {
            let count = arrived.entry(batch.id).or_default();
            *count += 1;
            *count >= batch.size
        });
        if args.once && ends_its_batch {
            break;
        }
    }
    Ok(ExitStatus::Fine)
}
