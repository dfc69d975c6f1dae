//! Plain data that goes into a program or comes out of it.

use std::fmt;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Value {
    Int(i64),
    /// An int beyond 64 bits.
    Big(Box<num_bigint::BigInt>),
    Bool(bool),
    Float(f64),
    Str(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
}

/// As a Python literal.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |items: &[Value]| {
            let items: Vec<_> = items.iter().map(Self::to_string).collect();
            items.join(", ")
        };
        match self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Big(value) => write!(f, "{value}"),
            Self::Bool(value) => f.write_str(if *value { "True" } else { "False" }),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Str(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(f, "[{}]", joined(items)),
            Self::Tuple(fields) => write!(f, "({})", joined(fields)),
        }
    }
}
