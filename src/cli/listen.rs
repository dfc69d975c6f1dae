//! `ojgen listen`.

use std::collections::HashMap;

use super::ExitStatus;
use crate::archive::Archive;
use crate::config::{Config, SourceLanguage};
use crate::diagnostic::Result;
use crate::emit::{self, Templates};
use crate::exchange::{Arrival, Listener, Received};
use crate::files::{self, shown, write_atomically};
use crate::report::{self, terminal};

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Example:
  ojgen listen --lang cpp    then press the extension's button on a problem or a contest")]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 27121)]
    port: u16,
    /// Also make a short folder with a source file for each problem [default: `lang` under [listen] in ojgen.toml]
    #[arg(long)]
    lang: Option<SourceLanguage>,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let archive = Archive::find_or_start()?;
    let language = args.lang.or(Config::load(&archive.root)?.listen.lang);
    let listener = Listener::start(archive, args.port)?;
    let mut status = ExitStatus::Fine;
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
        match language.map(|language| start_source(&arrival, language)) {
            Some(Ok(line)) => terminal::print(&line)?,
            Some(Err(error)) => {
                terminal::diagnose(&error);
                status = ExitStatus::Unexamined;
            }
            None => {}
        }
        let ends_its_batch = arrival.batch.is_none_or(|batch| {
            let count = arrived.entry(batch.id).or_default();
            *count += 1;
            *count >= batch.size
        });
        if args.once && ends_its_batch {
            break;
        }
    }
    Ok(status)
}

/// Writes the user's `template.EXT`, or else a stub, unless a source is there. Says which it was.
fn start_source(arrival: &Arrival, language: SourceLanguage) -> Result<String> {
    let (entry, short) = (arrival.entry(), &arrival.short_name);
    let folder = entry.claim_folder(&short.contest, &short.letter)?;
    let source = folder.join("main").with_extension(language.extension());
    if source.symlink_metadata().is_ok() {
        return Ok(format!("  {} is left as it is\n", shown(&source)));
    }
    let root = &entry.archive.root;
    let template = root.join("template").with_extension(language.extension());
    let text = match template.exists() {
        true => files::read_bytes(&template, files::MAX_TEXT_BYTES)?,
        false => emit::stub(&entry.load()?, language, &Templates::load(root)?)?.into_bytes(),
    };
    write_atomically(&source, text)?;
    Ok(format!("  wrote {}\n", shown(&source)))
}
