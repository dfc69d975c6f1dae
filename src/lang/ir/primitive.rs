//! What a row of the table of [primitives](super::builtins) says.

use crate::interval::Interval;
use crate::lang::Type;

/// All that the compiler knows of one primitive. No column has a default.
pub struct Primitive {
    pub signatures: &'static [Signature],
    pub effect: Effect,
    /// The arguments that it takes for its own, rather than borrowing them.
    pub stores: &'static [usize],
    pub origin: Aliasing,
    /// Whether some arguments are an error.
    pub may_fail: bool,
    pub range: RangeRule,
    pub implementation: PrimitiveKind,
}

pub struct Signature {
    pub params: &'static [TypePattern],
    pub result: TypePattern,
}

/// `T` and `K` each stand for any one type throughout a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypePattern {
    Unit,
    Int,
    Bool,
    Float,
    Number,
    Char,
    Str,
    T,
    K,
    /// Of `T`, as are `Deque` and `Set`.
    List,
    Deque,
    Set,
    /// From `K` to `T`.
    Dict,
    /// A list of `K`.
    Keys,
    /// A list of `Int`.
    Ints,
    /// To a `T`.
    Ref,
    /// Whatever type the node has.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Pure,
    /// Moves the items of the first argument, which is a place.
    Reorders,
    /// Removes items from the first argument, or adds the one that it stores.
    Resizes,
    /// Adds the items of the second argument to the first.
    Extends,
    /// Reads, writes or exits.
    Io,
    /// Runs the game's rules.
    Searches,
}

/// What the result may alias, before ownership is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aliasing {
    /// It holds no part of any argument.
    Fresh,
    /// One of the first two arguments.
    Either,
    /// An item of the first argument.
    Item,
    /// An item of the first argument, or else the last argument.
    ItemOrDefault,
    /// A new list of the items of both arguments.
    Concatenation,
    /// A new list that holds the first argument many times.
    Filling,
    /// A new list that holds each item of the first argument many times.
    Repetition,
    /// The first argument, which moves to the heap.
    Allocation,
}

/// How the range analysis bounds the integers in the result.
#[derive(Clone, Copy)]
pub enum RangeRule {
    /// It is no number, or may be any.
    Unbounded,
    /// It is what the [`Aliasing`] passes on.
    Inherited,
    /// The length of the first argument.
    Length,
    /// A number, from the range of each argument, or of its length. Other types inherit.
    Computed(fn(&[Interval]) -> Interval),
}

pub enum PrimitiveKind {
    /// Lowering and each back end have code for it.
    Custom,
    Integer(IntegerFunction),
    Float(FloatFunction),
}

/// How a program names a plain function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PythonName {
    /// A member of `math`.
    Math(&'static str),
    /// A method of its first argument.
    Method(&'static str),
    /// It is only a step in lowering something else.
    Internal,
}

/// A function from `Int`s to an `Int`, which needs no code but its row and its helpers.
pub struct IntegerFunction {
    pub python: PythonName,
    /// The template in `templates/cpp` and in `templates/rust`.
    pub helper: &'static str,
    /// What the interpreter runs, and what that costs beyond a call.
    pub compute: fn(&[i64]) -> Result<i64, NoResult>,
    pub steps: fn(&[i64]) -> u32,
}

pub enum NoResult {
    Overflow,
    /// Says what is wrong with the arguments.
    Undefined(&'static str),
}

/// One of C's functions from `Float`s to a `Float`. A result that is not finite, of arguments
/// that are, is an error.
pub struct FloatFunction {
    pub python: PythonName,
    /// In `<cmath>`.
    pub c: &'static str,
    /// A method of `f64`.
    pub rust: &'static str,
    /// Whether every C library gives the same result.
    pub is_exact: bool,
    /// Holds the result, given the range of the first argument.
    pub range: fn(Interval) -> Interval,
    /// A function of one argument ignores the second.
    pub compute: fn(f64, f64) -> f64,
}

impl Signature {
    /// Whether a node of these types fits. A `Big` may stand for an `Int`.
    pub fn fits(&self, arguments: &[&Type], result: &Type) -> bool {
        let mut bound = Bindings::default();
        let mut pairs = self.params.iter().zip(arguments);
        self.params.len() == arguments.len()
            && pairs.all(|(&pattern, ty)| bound.unify(pattern, ty))
            && bound.unify(self.result, result)
    }
}

#[derive(Default)]
struct Bindings<'a> {
    item: Option<&'a Type>,
    key: Option<&'a Type>,
}

impl<'a> Bindings<'a> {
    fn unify(&mut self, pattern: TypePattern, ty: &'a Type) -> bool {
        use TypePattern::*;
        match (pattern, ty) {
            (T, _) => *self.item.get_or_insert(ty) == ty,
            (K, _) => *self.key.get_or_insert(ty) == ty,
            (List, Type::List(item))
            | (Deque, Type::Deque(item))
            | (Set, Type::Set(item))
            | (Ref, Type::Ref(item)) => self.unify(T, item),
            (Keys, Type::List(key)) => self.unify(K, key),
            (Dict, Type::Dict(key, value)) => self.unify(K, key) && self.unify(T, value),
            (Ints, Type::List(item)) => item.is_integer(),
            (Int, _) => ty.is_integer(),
            (Any, _) | (Unit, Type::Unit) | (Bool, Type::Bool) | (Float, Type::Float) => true,
            (Char, Type::Char) | (Str, Type::Str) | (Number, Type::Number) => true,
            _ => false,
        }
    }
}
