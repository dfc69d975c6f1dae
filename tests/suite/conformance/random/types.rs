//! The types of random programs, and patterns over them.

use std::collections::HashMap;
use std::fmt;

use super::Choices;

/// As in an annotation. A single capital stands for any type of a [class](Type::class).
///
/// Beside Python's own there are `frozen`, a tuple of ints of any length, and `iter[T]`, anything
/// that a loop can walk. Only an `iter`, a dict or a set is ever empty.
///
/// The topics add `maybe[T]`, which may be `None`; `number`, an int or a float; `distance`, an int
/// or infinity; and those that the grammar explains where it uses them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub name: String,
    pub parts: Vec<Type>,
}

pub type Bindings = HashMap<String, Type>;

const PRINTABLE: &[&str] = &["int", "int", "int", "str", "bool"];
const KEYS: &[&str] = &[
    "int",
    "int",
    "int",
    "str",
    "str",
    "tuple[int,int]",
    "tuple[str,int]",
    "frozen",
];
const IMMUTABLE: &[&str] = &[
    "int",
    "int",
    "int",
    "int",
    "str",
    "str",
    "bool",
    "float",
    "K",
    "tuple[I,P]",
];
const ANY: &[&str] = &[
    "I",
    "I",
    "I",
    "I",
    "I",
    "I",
    "I",
    "I",
    "list[int]",
    "list[int]",
    "list[I]",
    "list[T]",
    "dict[K,I]",
    "dict[K,T]",
    "set[K]",
    "deque[I]",
    "tuple[int,list[int]]",
];
const SHOWABLE: &[&str] = &["I", "float", "list[I]", "list[list[I]]", "dict[K,I]"];

type Admits = fn(&Type) -> bool;

impl Type {
    pub fn parse(text: &str) -> Self {
        Self::parse_start(text).0
    }

    fn parse_start(text: &str) -> (Self, &str) {
        let (name, mut rest) = text.split_at(text.find(['[', ',', ']']).unwrap_or(text.len()));
        let mut parts = Vec::new();
        if rest.starts_with('[') {
            while !rest.starts_with(']') {
                let (part, after) = Self::parse_start(&rest[1..]);
                parts.push(part);
                rest = after;
            }
            rest = &rest[1..];
        }
        let name = name.to_owned();
        (Self { name, parts }, rest)
    }

    /// For a capital: which types it admits, and which to draw for it.
    fn class(&self) -> Option<(Admits, &'static [&'static str])> {
        Some(match self.name.as_str() {
            "P" => (Self::is_printable, PRINTABLE),
            "K" => (Self::is_key, KEYS),
            "I" | "J" => (Self::is_immutable, IMMUTABLE),
            "S" => (Self::is_showable, SHOWABLE),
            "T" | "U" => (Self::is_value, ANY),
            _ => return None,
        })
    }

    pub fn is_printable(&self) -> bool {
        matches!(self.name.as_str(), "int" | "str" | "bool")
    }

    /// Whether `print` takes it whole, and shows neither an address nor the order of a set.
    fn is_showable(&self) -> bool {
        match self.name.as_str() {
            "list" | "tuple" | "dict" | "maybe" => self.parts.iter().all(Self::is_showable),
            "number" | "distance" => true,
            _ => self.is_immutable(),
        }
    }

    fn is_key(&self) -> bool {
        matches!(self.name.as_str(), "int" | "str" | "frozen" | "tuple")
            && self.parts.iter().all(Self::is_key)
    }

    pub fn is_immutable(&self) -> bool {
        let is_scalar = self.is_printable() || matches!(self.name.as_str(), "float" | "frozen");
        is_scalar || (self.name == "tuple" && self.parts.iter().all(Self::is_immutable))
    }

    fn is_value(&self) -> bool {
        !matches!(
            self.name.as_str(),
            "iter" | "defaultdict" | "Counter" | "function" | "cursor"
        )
    }

    /// Whether this pattern fits a type, given and adding to what its capitals stand for.
    pub fn matches(&self, ty: &Self, bindings: &mut Bindings) -> bool {
        if let Some((admits, _)) = self.class() {
            return admits(ty)
                && bindings
                    .entry(self.name.clone())
                    .or_insert_with(|| ty.clone())
                    == ty;
        }
        let mut parts = self.parts.iter().zip(&ty.parts);
        self.name == ty.name && parts.all(|(pattern, part)| pattern.matches(part, bindings))
    }

    /// The type that this pattern stands for, with its free capitals drawn at random.
    pub fn resolve(&self, bindings: &mut Bindings, choices: &mut Choices) -> Self {
        let Some((_, options)) = self.class() else {
            let parts = self
                .parts
                .iter()
                .map(|part| part.resolve(bindings, choices));
            let (name, parts) = (self.name.clone(), parts.collect());
            return Self { name, parts };
        };
        let ty = bindings.entry(self.name.clone()).or_insert_with(|| {
            let option = choices.pick(options);
            Self::draw(option, choices)
        });
        ty.clone()
    }

    pub fn draw(pattern: &str, choices: &mut Choices) -> Self {
        Self::parse(pattern).resolve(&mut Bindings::new(), choices)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.parts.iter().map(Self::to_string).collect();
        match (self.name.as_str(), parts.is_empty()) {
            ("frozen", _) => f.write_str("tuple[int, ...]"),
            ("maybe", _) => write!(f, "{} | None", parts[0]),
            ("number" | "distance", _) => f.write_str("int | float"),
            (name, true) => f.write_str(name),
            (name, false) => write!(f, "{name}[{}]", parts.join(", ")),
        }
    }
}
