//! Tries a program with another judge's compiler flags, to tell what that judge cannot build.

use crate::exchange::program::PackageLanguage;
use crate::exchange::tree::Blob;
use crate::process::Isolation;
use crate::toolchain::{
    BuildSettings, LanguageSettings, Profile, ProgramSource, Settings, Toolchain,
};

#[derive(Clone, Copy)]
pub struct Compilers {
    pub isolation: Isolation,
}

impl Compilers {
    /// The first error that `command`, a compiler with its flags, finds in the source. Nothing is
    /// known, and so there is none, if this machine lacks the compiler or the judge brings a header.
    pub fn error(self, command: &str, language: PackageLanguage, source: &Blob) -> Option<String> {
        let words = |text: &str| Some(Vec::from_iter(text.split(' ').map(str::to_owned)));
        let (compiler, flags) = command.split_once(' ').unwrap_or((command, ""));
        let mut settings = LanguageSettings::default();
        let name = match language {
            PackageLanguage::Rust => {
                settings.flags = words(flags);
                "rust"
            }
            PackageLanguage::C | PackageLanguage::Cpp => {
                // Libraries must follow the source.
                let line = format!("{compiler} -o {{output}} {{source}} {flags}");
                settings.compile = words(line.trim_end());
                language.extension()
            }
            _ => return None,
        };
        let settings = Settings {
            folder: std::env::current_dir().ok()?,
            build: BuildSettings::default(),
            languages: vec![(name.to_owned(), settings)],
        };
        let source = ProgramSource::Text {
            name: &format!("foo.{}", language.extension()),
            text: &source.lossy_text().ok()?,
        };
        let toolchain = Toolchain::new(&settings, self.isolation).ok()?;
        let output = toolchain.build(source, Profile::Normal).ok()?.err()?.output;
        let is_error = |line: &&str| line.contains("error") || line.contains("undefined");
        let line = output
            .lines()
            .find(is_error)
            .unwrap_or("it does not compile");
        (!line.contains("testlib.h: No such file")).then(|| format!("`{command}` says: {line}"))
    }
}
