//! What is compiled together: the input's names, a game's rules, `setup` and `code`.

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
        }
    }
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

/// The pieces of a program. Each one's number is its [`super::ir::Location::file`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Code,
    Setup,
    Rules,
    Reader,
    /// Game search, for programs that stand alone.
    Search,
    /// The part of Python's library that is written in the language itself.
    Library,
}

impl Part {
    pub const ALL: [Self; 6] = [
        Self::Code,
        Self::Setup,
        Self::Rules,
        Self::Reader,
        Self::Search,
        Self::Library,
    ];
}
