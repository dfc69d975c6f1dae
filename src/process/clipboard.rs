//! Puts text on the clipboard. Under X11 and Wayland a process must hold it there, so a helper does.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::platform;
use crate::diagnostic::{Diagnostic, Result};

pub(super) const ROLE: &str = "--internal-clipboard";
const DONE: &str = "done";

pub fn copy_to_clipboard(text: &str) -> Result<()> {
    let hand_over = || {
        let mut helper = Command::new(platform::own_executable()?);
        helper.arg(ROLE).current_dir("/").process_group(0);
        helper
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut helper = helper.spawn()?;
        helper
            .stdin
            .take()
            .map_or(Ok(()), |mut it| it.write_all(text.as_bytes()))?;
        let reply = helper.stdout.take().map(io::BufReader::new);
        reply
            .and_then(|it| io::BufRead::lines(it).next())
            .transpose()
    };
    let why = match hand_over() {
        Ok(Some(reply)) if reply == DONE => return Ok(()),
        Ok(reply) => reply.unwrap_or_default(),
        Err(error) => error.to_string(),
    };
    Err(Diagnostic::error("cannot reach a clipboard").note(why).hint(
        "without a desktop, as over SSH, leave out `--copy` and redirect the output; in WSL, pipe it to `clip.exe`",
    ))
}

pub(super) fn serve() -> io::Result<()> {
    super::runner::forget_parent();
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let set = arboard::Clipboard::new().and_then(|mut it| it.set_text(&*text).map(|()| it));
    match set {
        Ok(mut clipboard) => {
            writeln!(io::stdout(), "{DONE}")?;
            platform::hold_clipboard(&mut clipboard, &text);
            Ok(())
        }
        Err(error) => writeln!(io::stdout(), "{error}"),
    }
}
