//! What is compiled together: the input's names, a game's rules, `setup` and `code`.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Type;
use crate::diagnostic::Snippet;

#[derive(Clone, Debug)]
pub struct Unit {
    pub inputs: Vec<(String, Type)>,
    pub rules: Option<Snippet>,
    pub play: Play,
    pub integers: Integers,
    pub setup: Option<Snippet>,
    /// Empty for a stub, which only reads.
    pub code: Snippet,
    /// With a reader the program stands alone: it reads its own input and holds its own game
    /// search. Without one it is for the interpreter, which supplies both.
    pub reader: Option<Reader>,
    /// Present if `code` is a whole Python file, which does its own reading.
    pub script: Option<Script>,
}

impl Unit {
    /// Code alone, with no game, `setup` or reader.
    pub fn new(inputs: Vec<(String, Type)>, code: Snippet) -> Self {
        Self {
            inputs,
            rules: None,
            play: Play::Normal,
            integers: Integers::Exact,
            setup: None,
            code,
            reader: None,
            script: None,
        }
    }

    /// A whole Python file.
    pub fn of_script(code: Snippet, script: Script) -> Self {
        let reader = Reader {
            repeat: Repeat::Once,
            code: String::new(),
        };
        Self {
            reader: Some(reader),
            ..Self::of_interpreted_script(code, script)
        }
    }

    /// The same, for the interpreter.
    pub fn of_interpreted_script(code: Snippet, script: Script) -> Self {
        Self {
            script: Some(script),
            ..Self::new(Vec::new(), code)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// Where its own modules are.
    pub folder: PathBuf,
    /// It stops wherever CPython would raise an exception.
    pub is_checked: bool,
    /// Its input may hold more than ASCII.
    pub has_wide_text: bool,
    /// It is a generator, whose `random` makes ojgen's choices.
    pub is_steered: bool,
}

/// How large an int may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
pub enum Integers {
    /// Any size, as in Python.
    #[default]
    #[serde(rename = "exact")]
    Exact,
    /// The author vouches that 64 bits suffice; an overflow fails `check`.
    #[serde(rename = "64")]
    Word,
}

/// Who wins when the player to move has no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    /// A player with no move loses.
    #[default]
    Normal,
    /// A player with no move wins.
    #[serde(alias = "misère")]
    Misere,
}

/// How a standalone program reads its input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reader {
    pub repeat: Repeat,
    /// Code that reads one case and binds every input name, whose types are known, so `a = []`
    /// needs no annotation. A bare `return` says that there are no more cases. Other names that it
    /// binds are its own. It alone may call the functions of [`super::ir::Read`].
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Once,
    /// An integer comes first, then that many cases.
    Counted,
    /// Cases until the reader returns, as by `if at_eof(): return`.
    UntilEnd,
}

/// The pieces of a program; the user wrote those up to the rules. Modules are numbered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Code,
    Setup,
    /// A module beside the source.
    Imported(u8),
    Rules,
    Reader,
    /// Game search, for programs that stand alone.
    Search,
    /// The part of Python's library that is written in the language itself.
    Library,
    /// A module that is written in the language, and compiled as the user's code is.
    Provided(u8),
}

impl Part {
    /// Those that every program has.
    pub const FIXED: [Self; 6] = [
        Self::Code,
        Self::Setup,
        Self::Rules,
        Self::Reader,
        Self::Search,
        Self::Library,
    ];

    /// Its [`super::ir::Location::file`].
    pub fn file(self) -> u8 {
        match self {
            Self::Imported(module) | Self::Provided(module) => Self::FIXED.len() as u8 + module,
            _ => Self::FIXED.iter().take_while(|it| **it != self).count() as u8,
        }
    }

    /// Whether it stands for Python's own code, so that its faults are shown at its caller.
    pub fn is_python(self) -> bool {
        self >= Self::Library
    }

    pub fn is_provided(self) -> bool {
        matches!(self, Self::Provided(_))
    }
}
