//! The types of the IR.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    /// What a call gives when it gives nothing. No variable or item has this type.
    Unit,
    /// Python's `int`, until the widths are chosen; then one that fits 64 bits.
    Int,
    /// An int of any size. Only the choice of widths makes these.
    Big,
    /// An int of any size at some times, and a float at others.
    Number,
    Bool,
    Float,
    /// A `str` known to hold exactly one byte. Inputs and game positions never have this type.
    Char,
    Str,
    /// Also a tuple whose length is not fixed, so a list may be a key.
    List(Box<Type>),
    /// Two or more fields.
    Tuple(Vec<Type>),
    /// Keeps the order of insertion. Keys are made of `Int`, `Bool`, `Char`, `Str`, `Tuple`, `List`.
    Dict(Box<Type>, Box<Type>),
    /// Items are as a dict's keys. No program can observe their order.
    Set(Box<Type>),
    Deque(Box<Type>),
    /// Laid out and compared as a tuple. The first field says which other holds the value, and the
    /// rest hold their defaults. It is the number of that field, or 0 for `None`; a `Bool` will do
    /// if there is one other field.
    Union(Vec<Type>),
    /// An object's fields. Records are never compared.
    Record(Arc<Record>),
    /// A counted reference, or null. References to records compare by identity, and others by what
    /// they refer to.
    Ref(Box<Type>),
}

/// It may hold itself through a `Ref`, so it gets its fields once it exists.
pub struct Record {
    pub id: usize,
    pub name: String,
    fields: OnceLock<(Vec<String>, Vec<Type>)>,
}

impl Record {
    pub fn new(id: usize, name: &str) -> Arc<Self> {
        let (name, fields) = (name.to_owned(), OnceLock::new());
        Arc::new(Self { id, name, fields })
    }

    pub fn define(&self, fields: impl IntoIterator<Item = (String, Type)>) {
        self.fields.get_or_init(|| fields.into_iter().unzip());
    }

    pub fn names(&self) -> &[String] {
        self.fields.get().map_or(&[], |it| &it.0)
    }

    pub fn types(&self) -> &[Type] {
        self.fields.get().map_or(&[], |it| &it.1)
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl PartialOrd for Record {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Record {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(&other.id)
    }
}

impl Type {
    pub fn list(item: Type) -> Self {
        Self::List(Box::new(item))
    }

    /// Whether values are copied freely, in constant time, without `Copy` or `Move`.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Tuple(fields) | Self::Union(fields) => fields.iter().all(Self::is_plain),
            _ => self.is_scalar() || matches!(self, Self::Ref(_)),
        }
    }

    pub fn is_scalar(&self) -> bool {
        use Type::{Big, Bool, Char, Float, Int, Number, Unit};
        matches!(self, Unit | Int | Big | Number | Bool | Float | Char)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int | Self::Big)
    }

    /// Whether it is a number that the machine has no instructions for.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Big | Self::Number)
    }

    /// Whether it is a reference that compares by identity.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Ref(content) if matches!(**content, Self::Record(_)))
    }

    /// What it holds, if it is a union of that and `None`.
    pub fn optional(&self) -> Option<&Type> {
        match self {
            Self::Union(fields) if fields.len() == 2 => Some(&fields[1]),
            _ => None,
        }
    }

    pub fn fields(&self) -> &[Type] {
        match self {
            Self::Tuple(fields) | Self::Union(fields) => fields,
            Self::Record(record) => record.types(),
            _ => &[],
        }
    }

    /// The types directly within it.
    pub fn parts(&self) -> Vec<&Type> {
        match self {
            Self::List(item) | Self::Set(item) | Self::Deque(item) | Self::Ref(item) => vec![item],
            Self::Dict(key, value) => vec![key, value],
            _ => self.fields().iter().collect(),
        }
    }

    /// The same with each part replaced, given its position. A record stays as it is.
    pub fn map_parts(&self, mut new: impl FnMut(usize, &Type) -> Type) -> Self {
        let mut ty = self.clone();
        let parts: Vec<&mut Type> = match &mut ty {
            Self::List(item) | Self::Set(item) | Self::Deque(item) | Self::Ref(item) => vec![item],
            Self::Dict(key, value) => vec![key, value],
            Self::Tuple(fields) | Self::Union(fields) => fields.iter_mut().collect(),
            _ => Vec::new(),
        };
        for (at, part) in parts.into_iter().enumerate() {
            *part = new(at, part);
        }
        ty
    }

    /// With each reference replaced by what it refers to, short of the fields of records.
    pub fn without_references(&self) -> Self {
        match self {
            Self::Ref(content) => content.without_references(),
            _ => self.map_parts(|_, part| part.without_references()),
        }
    }

    /// What indexing gives, or for a set what it holds.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Self::Str => Some(&Self::Char),
            Self::List(item) | Self::Set(item) | Self::Deque(item) | Self::Dict(_, item) => {
                Some(item)
            }
            _ => None,
        }
    }
}

/// As Python's annotations spell it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit => f.write_str("None"),
            Self::Int | Self::Big => f.write_str("int"),
            Self::Number => f.write_str("int | float"),
            Self::Record(record) => f.write_str(&record.name),
            Self::Ref(content) => write!(f, "shared {content}"),
            Self::Union(fields) => {
                let members: Vec<_> = fields[1..].iter().map(Self::to_string).collect();
                write!(f, "union[{}]", members.join(", "))
            }
            Self::Bool => f.write_str("bool"),
            Self::Float => f.write_str("float"),
            Self::Char => f.write_str("char"),
            Self::Str => f.write_str("str"),
            Self::List(item) => write!(f, "list[{item}]"),
            Self::Tuple(fields) => {
                let fields: Vec<_> = fields.iter().map(Self::to_string).collect();
                write!(f, "tuple[{}]", fields.join(", "))
            }
            Self::Dict(key, value) => write!(f, "dict[{key}, {value}]"),
            Self::Set(item) => write!(f, "set[{item}]"),
            Self::Deque(item) => write!(f, "deque[{item}]"),
        }
    }
}
