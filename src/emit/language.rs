//! The languages that are emitted.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "rs")]
    Rust,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Cpp, Self::Rust];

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
