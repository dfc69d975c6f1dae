//! Python's types: finer than the IR's, and ordered so that they can grow.

use std::fmt;
use std::sync::Arc;

use super::Type;
use super::ids::{ClassId, DefId, Owner};
use super::ir::FunctionId;
use super::ir::analysis::effects::MAX_DEPTH;
use super::syntax::MAX_FIELDS;

/// The message and hint for a type that [`Ty::is_too_large`].
pub const TOO_LARGE: (&str, &str) = (
    "the type of this is too large, or grows without end",
    "a tuple cannot hold others of its own type: use a list or a class",
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// Nothing is known yet.
    Unknown,
    /// A type variable. None is left in what inference answers, except within `Recursive`.
    Var(usize),
    None,
    Int,
    Bool,
    /// Kept as an int. It cannot be printed, since `True` and `1` print differently.
    IntOrBool,
    Float,
    /// An int at some times and a float at others.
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
    /// A range, a generator expression or the like, where it is used up at once by a loop.
    Iterator(Box<Ty>),
    /// Two or more members, each of another [`Kind`], in order.
    Union(Vec<Ty>),
    /// With the name of its class.
    Object(ObjectId, Arc<str>),
    /// A call of this generator function, which has yet to run.
    Generator(FunctionId),
    Function(Callable),
    /// A method with its receiver.
    Bound(Box<Ty>, Arc<str>),
    /// What `except ... as` binds.
    Exception,
    /// A collection that may hold others of its own type. Its parts are left as type variables.
    Recursive(Box<Ty>),
    /// Only for lowering's own variables: one that it knows by its type in the IR alone.
    Erased(Type),
}

/// A class, for all its objects or for those made at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Callable {
    /// With the code that defines it, as for a class.
    Def(DefId, Owner),
    Class(ClassId, Owner),
    /// By its namespace and name.
    Provided(&'static str, &'static str),
}

/// What indexing a dict does about a missing key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Missing {
    Error,
    /// Gives 0 and inserts nothing.
    Counter,
    /// Inserts what a factory, known by its number, gives.
    Factory(usize),
}

/// Types of one kind join into a type of that kind, and others into a union.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    None,
    Number,
    Text,
    Tuple,
    List,
    Dict(Missing),
    Set,
    Deque,
    Object(ObjectId),
    Generator(FunctionId),
    Function(Callable),
    Bound(Box<Kind>, Arc<str>),
    Exception,
    Other,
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

    pub fn is_collection(&self) -> bool {
        matches!(
            self,
            Self::List(_) | Self::Dict(..) | Self::Set(_) | Self::Deque(_)
        )
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::None => Kind::None,
            Self::Int | Self::Bool | Self::IntOrBool | Self::Float | Self::Number => Kind::Number,
            Self::Char | Self::Str => Kind::Text,
            Self::Tuple(_) | Self::Row(_) => Kind::Tuple,
            Self::List(_) => Kind::List,
            Self::Dict(.., missing) => Kind::Dict(*missing),
            Self::Set(_) => Kind::Set,
            Self::Deque(_) => Kind::Deque,
            Self::Object(id, _) => Kind::Object(*id),
            Self::Generator(function) => Kind::Generator(*function),
            Self::Function(callable) => Kind::Function(*callable),
            Self::Bound(receiver, name) => Kind::Bound(Box::new(receiver.kind()), name.clone()),
            Self::Exception => Kind::Exception,
            Self::Recursive(collection) => collection.kind(),
            Self::Unknown | Self::Var(_) | Self::Iterator(_) | Self::Union(_) | Self::Erased(_) => {
                Kind::Other
            }
        }
    }

    /// Those of a union, or else the type itself.
    pub fn members(&self) -> &[Ty] {
        match self {
            Self::Union(members) => members,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn parts(&self) -> Vec<&Ty> {
        match self {
            Self::List(item) | Self::Row(item) | Self::Set(item) | Self::Deque(item) => vec![item],
            Self::Iterator(item) | Self::Bound(item, _) => vec![item],
            Self::Tuple(fields) | Self::Union(fields) => fields.iter().collect(),
            Self::Dict(key, value, _) => vec![key, value],
            _ => Vec::new(),
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Ty> {
        match self {
            Self::List(item) | Self::Row(item) | Self::Set(item) | Self::Deque(item) => vec![item],
            Self::Iterator(item) | Self::Bound(item, _) => vec![item],
            Self::Tuple(fields) | Self::Union(fields) => fields.iter_mut().collect(),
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
        self.holds(&|ty| match ty {
            Self::Erased(ty) => !ty.is_plain(),
            _ => ty.is_collection() || matches!(ty, Self::Object(..) | Self::Recursive(_)),
        })
    }

    pub fn is_too_large(&self) -> bool {
        let (size, depth) = self.size_and_depth();
        let is_wide = self.holds(&|ty| ty.members().len() >= MAX_FIELDS);
        size > 2 * MAX_DEPTH || depth > MAX_DEPTH / 2 || is_wide
    }

    fn size_and_depth(&self) -> (usize, usize) {
        let parts = self.parts().into_iter().map(Self::size_and_depth);
        parts.fold((1, 0), |all, part| (all.0 + part.0, all.1.max(part.1 + 1)))
    }

    /// What indexing gives, or what a set holds.
    pub fn item(&self) -> Option<&Ty> {
        match self {
            Self::Str => Some(&Self::Char),
            Self::Tuple(_) | Self::Union(_) | Self::Bound(..) => None,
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
    pub fn join(&self, other: &Ty) -> Ty {
        self.join_with(other, &mut |_, _| {})
    }

    /// The same, where `grow` makes a type variable hold another type too.
    pub fn join_with(&self, other: &Ty, grow: &mut dyn FnMut(usize, &Ty)) -> Ty {
        use Ty::*;
        let mut join = |a: &Ty, b: &Ty| a.join_with(b, grow);
        match (self, other) {
            (a, b) if a == b => a.clone(),
            (Unknown, known) | (known, Unknown) => known.clone(),
            (&Var(var), other) | (other, &Var(var)) => {
                grow(var, other);
                Var(var)
            }
            (a, b) if a.kind() != b.kind() || a.members().len() + b.members().len() > 2 => {
                let mut members = a.members().to_vec();
                for new in b.members() {
                    match members.binary_search_by_key(&new.kind(), Ty::kind) {
                        Ok(at) => members[at] = join(&members[at], new),
                        Err(at) => members.insert(at, new.clone()),
                    }
                }
                Union(members)
            }
            (recursive @ Recursive(_), _) | (_, recursive @ Recursive(_)) => recursive.clone(),
            (a, b) if a.is_integer() && b.is_integer() => IntOrBool,
            (a, _) if a.is_numeric() => Number,
            (a, _) if a.is_text() => Str,
            (a, b)
                if a.is_tuple()
                    && (a.parts().len() != b.parts().len() || a.item().or(b.item()).is_some()) =>
            {
                let fields = a.parts().into_iter().chain(b.parts());
                Self::row(fields.fold(Unknown, |all, field| join(&all, field)))
            }
            (a, b) => {
                let mut joined = a.clone();
                for (part, other) in joined.parts_mut().into_iter().zip(b.parts()) {
                    *part = join(part, other);
                }
                joined
            }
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
            Type::Number => Self::Number,
            Type::Char => Self::Char,
            Type::Str => Self::Str,
            Type::List(item) => Self::list(item.as_ref().into()),
            Type::Tuple(fields) => Self::Tuple(fields.iter().map(Self::from).collect()),
            Type::Dict(key, value) => {
                Self::dict(key.as_ref().into(), value.as_ref().into(), Missing::Error)
            }
            Type::Set(item) => Self::set(item.as_ref().into()),
            Type::Deque(item) => Self::Deque(Box::new(item.as_ref().into())),
            Type::Big | Type::Union(_) | Type::Record(_) | Type::Ref(_) => Self::Erased(ty.clone()),
        }
    }
}

/// As Python's annotations spell it. The alternate form tells a `char` from a `str`.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown | Self::Var(_) => "_",
            Self::Union(members) => {
                let (none, others) = members.split_at(usize::from(members[0] == Self::None));
                for (at, member) in others.iter().chain(none).enumerate() {
                    f.write_str(if at == 0 { "" } else { " | " })?;
                    member.fmt(f)?;
                }
                return Ok(());
            }
            Self::Recursive(collection) => return collection.fmt(f),
            Self::Erased(ty) => return ty.fmt(f),
            Self::Bound(..) => return f.write_str("method"),
            Self::Object(_, name) => name,
            Self::Generator(_) => "Generator",
            Self::Function(Callable::Class(..)) => "type",
            Self::Function(_) => "function",
            Self::Exception => "Exception",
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
