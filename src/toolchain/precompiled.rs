//! A precompiled `<bits/stdc++.h>`. It is made in the background, so no build waits for it.

use std::fs;
use std::path::PathBuf;

use super::tool::Tool;
use super::{Toolchain, cache};
use crate::process::Background;

const INCLUDE: &str = "#include<bits/stdc++.h>";
const COMPILED: &str = "bits/stdc++.h.gch";
const WRAPPER: &str = "all.hpp";
const UNFINISHED: &str = "unfinished.gch";

pub struct Header {
    pub folder: PathBuf,
    /// The compiler and the flags that it is valid for.
    command: Vec<String>,
}

impl Header {
    pub fn new(toolchain: &Toolchain, compiler: &Tool, command: &[String]) -> Option<Self> {
        let folder = toolchain
            .cache
            .header_folder(&cache::key(&(&compiler.identity, command)))?;
        let command = command.to_vec();
        Some(Self { folder, command })
    }

    /// GCC looks here for the compiled header, and goes on to the real one if none fits.
    pub fn flag(&self) -> String {
        format!("-I{}", self.folder.display())
    }

    /// Starts to make it, unless it is there. Builds work without it, so a failure is no error.
    pub fn prepare(&self) {
        if self.folder.join(COMPILED).exists() {
            return cache::mark_used(&self.folder);
        }
        let words = self.command.iter().map(String::as_str);
        let background = Background {
            folder: self.folder.clone(),
            product: UNFINISHED.into(),
            destination: COMPILED.into(),
            command: words
                .chain(["-x", "c++-header", WRAPPER, "-o", UNFINISHED])
                .map(Into::into)
                .collect(),
        };
        let wrapper = self.folder.join(WRAPPER);
        let is_written = fs::create_dir_all(self.folder.join("bits")).is_ok()
            && crate::files::write_atomically(&wrapper, format!("{INCLUDE}\n")).is_ok();
        if is_written {
            let _ = background.start();
        }
    }
}

/// Whether nothing but comments comes before the header. A macro or a pragma there could change
/// its meaning.
pub fn suits(mut source: &str) -> bool {
    loop {
        source = source.trim_start();
        let after_comment = match source.get(..2) {
            Some("//") => source.split_once('\n'),
            Some("/*") => source[2..].split_once("*/"),
            _ => break,
        };
        source = after_comment.map_or("", |(_, rest)| rest);
    }
    let first_line = source.lines().next().unwrap_or_default();
    first_line
        .replace([' ', '\t'], "")
        .replacen('"', "<", 1)
        .replacen('"', ">", 1)
        .starts_with(INCLUDE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_first() {
        assert!(suits("// a\n/* b\n*/ #include <bits/stdc++.h>\nint x;"));
        assert!(suits("#include \"bits/stdc++.h\""));
        assert!(!suits("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>"));
        assert!(!suits("/* #include <bits/stdc++.h>"));
    }
}
