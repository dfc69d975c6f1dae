//! `ojgen template`.

use super::ExitStatus;
use crate::archive::Archive;
use crate::diagnostic::{Diagnostic, Result, nearest};
use crate::emit::Templates;
use crate::files::{shown, write_atomically};
use crate::report::terminal;

/// Copy a built-in template into the archive, where it then replaces that one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen template              list them
  ojgen template stub.cpp     what `listen --lang cpp` starts from")]
pub struct Args {
    /// Such as main.cpp or cpp/floor_div
    name: Option<String>,
    /// Overwrite the archive's own
    #[arg(long, requires = "name")]
    force: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let names = Templates::built_in_names();
    let Some(name) = &args.name else {
        terminal::print(&(names.join("\n") + "\n"))?;
        return Ok(ExitStatus::Fine);
    };
    let name = name.trim_end_matches(".tera");
    let file = format!("{name}.tera");
    let text = Templates::built_in_text(&file).ok_or_else(|| {
        let hint = match nearest(name, names.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`ojgen template` lists them".to_owned(),
        };
        Diagnostic::error(format!("there is no built-in template `{name}`")).hint(hint)
    })?;
    let path = Archive::find_or_start()?.root.join("templates").join(file);
    if path.exists() && !args.force {
        return Err(
            Diagnostic::error(format!("{} exists already", shown(&path)))
                .hint("replace it with `--force`"),
        );
    }
    write_atomically(&path, text)?;
    terminal::print(&format!("wrote {}\n", shown(&path)))?;
    Ok(ExitStatus::Fine)
}
