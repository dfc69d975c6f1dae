//! The languages that are emitted.

use crate::config::SourceLanguage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "rs")]
    Rust,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Cpp, Self::Rust];

    pub fn of(language: SourceLanguage) -> Option<Self> {
        match language {
            SourceLanguage::Cpp => Some(Self::Cpp),
            SourceLanguage::Rust => Some(Self::Rust),
            SourceLanguage::Python => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::Rust => "Rust",
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Cpp => "main.cpp",
            Self::Rust => "main.rs",
        }
    }
}
