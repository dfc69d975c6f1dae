//! Python's types: finer than the IR's, and ordered so that they can grow.

use std::fmt;

use super::Type;
use super::ir::analysis::effects::MAX_DEPTH;

/// The message and hint for a type that [`Ty::is_too_large`].
pub const TOO_LARGE: (&str, &str) = (
    "the type of this is too large, or grows without end",
    "a value cannot hold others of its own type: keep nodes in a list, by number",
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// Nothing is known yet.
    Unknown,
    /// A type variable. None is left in what inference answers.
    Var(usize),
    None,
    /// `None` at some times. Only a function's result may be, and a false value stands in for it.
    Optional(Box<Ty>),
    Int,
    Bool,
    /// Kept as an int. It cannot be printed, since `True` and `1` print differently.
    IntOrBool,
    Float,
    /// An int at some times and a float at others. Kept as a float, and limited to what both do alike.
    Number,
    Char,
    Str,
    List(Box<Ty>),
    /// A tuple whose length is not fixed.
    Row(Box<Ty>),
    Tuple(Vec<Ty>),
    Dict(Box<Ty>, Box<Ty>, Missing),
    Set(Box<Ty>),
    Deque(Box<Ty>),
    /// A range, a generator or the like. It is never kept: lowering turns it into a loop.
    Iterator(Box<Ty>),
}

/// What indexing a dict does about a missing key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Missing {
    /// An annotation does not say.
    Unstated,
    Error,
    /// Gives 0 and inserts nothing.
    Counter,
    /// Inserts what a factory, known by its number, gives.
    Factory(usize),
}

impl Ty {
    pub fn list(item: Ty) -> Self {
        Self::List(Box::new(item))
    }

    pub fn row(item: Ty) -> Self {
        Self::Row(Box::new(item))
    }

    pub fn set(item: Ty) -> Self {
        Self::Set(Box::new(item))
    }

    pub fn iterator(item: Ty) -> Self {
        Self::Iterator(Box::new(item))
    }

    pub fn dict(key: Ty, value: Ty, missing: Missing) -> Self {
        Self::Dict(Box::new(key), Box::new(value), missing)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int | Self::Bool | Self::IntOrBool)
    }

    pub fn is_real(&self) -> bool {
        matches!(self, Self::Float | Self::Number)
    }

    pub fn is_numeric(&self) -> bool {
        self.is_integer() || self.is_real()
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Char | Self::Str)
    }

    pub fn is_tuple(&self) -> bool {
        matches!(self, Self::Tuple(_) | Self::Row(_))
    }

    /// What it is when it is not `None`.
    pub fn present(&self) -> &Ty {
        match self {
            Self::Optional(ty) => ty,
            _ => self,
        }
    }

    /// The same, at any depth.
    pub fn without_none(&self) -> Ty {
        let mut ty = self.present().clone();
        ty.parts_mut()
            .into_iter()
            .for_each(|part| *part = part.without_none());
        ty
    }

    pub fn parts(&self) -> Vec<&Ty> {
        match self {
            Self::List(item) | Self::Row(item) | Self::Set(item) | Self::Deque(item) => vec![item],
            Self::Optional(item) | Self::Iterator(item) => vec![item],
            Self::Tuple(fields) => fields.iter().collect(),
            Self::Dict(key, value, _) => vec![key, value],
            _ => Vec::new(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Ty> {
        match self {
            Self::List(item) | Self::Row(item) | Self::Set(item) | Self::Deque(item) => vec![item],
            Self::Optional(item) | Self::Iterator(item) => vec![item],
            Self::Tuple(fields) => fields.iter_mut().collect(),
            Self::Dict(key, value, _) => vec![key, value],
            _ => Vec::new(),
        }
    }

    /// Whether it, or any type within it, passes the test.
    pub fn holds(&self, test: &impl Fn(&Ty) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.holds(test))
    }

    /// Whether a value, or anything in it, can be changed in place.
    pub fn is_mutable(&self) -> bool {
        self.holds(&|ty| {
            matches!(
                ty,
                Self::List(_) | Self::Dict(..) | Self::Set(_) | Self::Deque(_)
            )
        })
    }

    pub fn is_too_large(&self) -> bool {
        let (size, depth) = self.size_and_depth();
        size > 2 * MAX_DEPTH || depth > MAX_DEPTH / 2
    }

    fn size_and_depth(&self) -> (usize, usize) {
        let parts = self.parts().into_iter().map(Self::size_and_depth);
        parts.fold((1, 0), |all, part| (all.0 + part.0, all.1.max(part.1 + 1)))
    }

    /// What indexing gives, or what a set holds.
    pub fn item(&self) -> Option<&Ty> {
        match self {
            Self::Str => Some(&Self::Char),
            Self::Tuple(_) => None,
            _ => self.parts().pop(),
        }
    }

    /// The same kind of collection, with other items.
    pub fn with_item(&self, item: Ty) -> Self {
        let mut ty = self.clone();
        if let Some(old) = ty.parts_mut().pop() {
            *old = item;
        }
        ty
    }

    pub fn replace(&mut self, old: &Ty, new: &Ty) {
        if self == old {
            *self = new.clone();
        }
        for part in self.parts_mut() {
            part.replace(old, new);
        }
    }

    /// The least type that holds the values of both.
    pub fn join(&self, other: &Ty) -> Option<Ty> {
        self.join_with(other, &mut |_, _| None)
    }

    /// The same, where `grow` makes a type variable hold another type too.
    pub fn join_with(
        &self,
        other: &Ty,
        grow: &mut dyn FnMut(usize, &Ty) -> Option<()>,
    ) -> Option<Ty> {
        use Ty::*;
        let mut join = |a: &Ty, b: &Ty| a.join_with(b, grow);
        Some(match (self, other) {
            (a, b) if a == b => a.clone(),
            (Unknown, known) | (known, Unknown) => known.clone(),
            (&Var(var), other) | (other, &Var(var)) => grow(var, other).map(|()| Var(var))?,
            (None, ty) | (ty, None) => Optional(Box::new(ty.present().clone())),
            (a @ Optional(_), b) | (a, b @ Optional(_)) => {
                Optional(Box::new(join(a.present(), b.present())?))
            }
            (a, b) if a.is_integer() && b.is_integer() => IntOrBool,
            (a, b) if a.is_numeric() && b.is_numeric() => Number,
            (a, b) if a.is_text() && b.is_text() => Str,
            (List(a), List(b))
            | (Set(a), Set(b))
            | (Deque(a), Deque(b))
            | (Iterator(a), Iterator(b)) => self.with_item(join(a, b)?),
            (Tuple(a), Tuple(b)) if a.len() == b.len() => {
                let fields = a.iter().zip(b).map(|(a, b)| join(a, b));
                Tuple(fields.collect::<Option<_>>()?)
            }
            (a, b) if a.is_tuple() && b.is_tuple() => {
                let mut fields = a.parts().into_iter().chain(b.parts());
                Self::row(fields.try_fold(Unknown, |all, field| join(&all, field))?)
            }
            (Dict(a, x, first), Dict(b, y, second)) => {
                let missing = match (*first, *second) {
                    (Missing::Unstated, stated) | (stated, Missing::Unstated) => stated,
                    (first, second) => (first == second).then_some(first)?,
                };
                Self::dict(join(a, b)?, join(x, y)?, missing)
            }
            _ => return Option::None,
        })
    }

    /// The type in the IR. Nothing ever fills what stays unknown, so any type will do for it.
    pub fn erased(&self) -> Type {
        let inner = |ty: &Ty| Box::new(ty.erased());
        match self {
            Self::None => Type::Unit,
            Self::Optional(ty) => ty.erased(),
            Self::Unknown | Self::Var(_) | Self::Int | Self::IntOrBool => Type::Int,
            Self::Bool => Type::Bool,
            Self::Float | Self::Number => Type::Float,
            Self::Char => Type::Char,
            Self::Str => Type::Str,
            Self::List(item) | Self::Row(item) | Self::Iterator(item) => Type::List(inner(item)),
            Self::Tuple(fields) => Type::Tuple(fields.iter().map(Self::erased).collect()),
            Self::Dict(key, value, _) => Type::Dict(inner(key), inner(value)),
            Self::Set(item) => Type::Set(inner(item)),
            Self::Deque(item) => Type::Deque(inner(item)),
        }
    }
}

impl From<&Type> for Ty {
    fn from(ty: &Type) -> Self {
        match ty {
            Type::Unit => Self::None,
            Type::Int => Self::Int,
            Type::Bool => Self::Bool,
            Type::Float => Self::Float,
            Type::Char => Self::Char,
            Type::Str => Self::Str,
            Type::List(item) => Self::list(item.as_ref().into()),
            Type::Tuple(fields) => Self::Tuple(fields.iter().map(Self::from).collect()),
            Type::Dict(key, value) => {
                Self::dict(key.as_ref().into(), value.as_ref().into(), Missing::Error)
            }
            Type::Set(item) => Self::set(item.as_ref().into()),
            Type::Deque(item) => Self::Deque(Box::new(item.as_ref().into())),
        }
    }
}

/// As Python's annotations spell it. The alternate form tells a `char` from a `str`.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown | Self::Var(_) => "_",
            Self::Optional(ty) => return ty.fmt(f).and_then(|()| f.write_str(" | None")),
            Self::Iterator(_) => "Iterator",
            Self::None => "None",
            Self::Int => "int",
            Self::Bool => "bool",
            Self::IntOrBool => "int | bool",
            Self::Float => "float",
            Self::Number => "int | float",
            Self::Char if f.alternate() => "char",
            Self::Char | Self::Str => "str",
            Self::List(_) => "list",
            Self::Row(_) | Self::Tuple(_) => "tuple",
            Self::Dict(.., Missing::Counter) => "Counter",
            Self::Dict(.., Missing::Factory(_)) => "defaultdict",
            Self::Dict(..) => "dict",
            Self::Set(_) => "set",
            Self::Deque(_) => "deque",
        })?;
        for (at, part) in self.parts().into_iter().enumerate() {
            f.write_str(if at == 0 { "[" } else { ", " })?;
            part.fmt(f)?;
        }
        match self {
            Self::Row(_) => f.write_str(", ...]"),
            _ if self.parts().is_empty() => Ok(()),
            _ => f.write_str("]"),
        }
    }
}

/// The hint for two types that have no join.
pub fn one_type(first: &Ty, second: &Ty) -> &'static str {
    match (first, second) {
        (Ty::List(_), other) | (other, Ty::List(_)) if other.is_tuple() => {
            "convert with `tuple(...)` or `list(...)`"
        }
        (Ty::Iterator(_), _) | (_, Ty::Iterator(_)) => "to keep its items, wrap it in `list(...)`",
        _ => "each name and each collection has one type: convert the value, or use another name",
    }
}
