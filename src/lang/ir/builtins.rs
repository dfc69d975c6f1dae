//! The table of primitives: the operations that back ends supply. All else in Python's library is
//! lowered to these.

use super::primitive::Aliasing::*;
use super::primitive::Effect::*;
use super::primitive::NoResult::{Overflow, Undefined};
use super::primitive::RangeRule::*;
use super::primitive::{
    Effect, FloatFunction, IntegerFunction, Primitive, PrimitiveKind, PythonName, Signature,
    TypePattern,
};
use crate::interval::Interval;

/// The language's limit on a collection's length.
pub const MAX_LENGTH: i128 = 1 << 31;
/// No int that fits in memory has more bits.
const MAX_BITS: i128 = 1 << 40;

const FAILS: bool = true;
const TOTAL: bool = false;

/// A [`Primitive`], from its columns in order.
macro_rules! row {
    (
        $(($($param:ident),*) -> $result:ident)|+,
        $effect:expr, $stores:expr, $origin:expr, $may_fail:expr, $range:expr, $implementation:expr
    ) => {
        &Primitive {
            signatures: &[$(Signature {
                params: &[$(TypePattern::$param),*],
                result: TypePattern::$result,
            }),+],
            effect: $effect,
            stores: &$stores,
            origin: $origin,
            may_fail: $may_fail,
            range: $range,
            implementation: $implementation,
        }
    };
}

/// Defines the three enums and their rows. Each section fixes the columns that its rows share.
macro_rules! primitives {
    (
        integer { $($(#[$i_doc:meta])* $integer:ident $i_params:tt $i_fails:ident, $i_range:expr,
            { $($i_field:tt)* })* }
        float { $($(#[$f_doc:meta])* $float:ident $f_params:tt $f_python:expr, $c:literal,
            $rust:literal, exact: $is_exact:literal, $f_range:expr, $compute:expr;)* }
        custom { $($(#[$doc:meta])* $custom:ident $($params:tt -> $result:ident)|+,
            $($column:expr),+;)* }
        read { $($(#[$r_doc:meta])* $read:ident $r_params:tt -> $r_result:ident;)* }
        system { $($(#[$s_doc:meta])* $system:ident $s_params:tt -> $s_result:ident, $helper:literal;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $($(#[$i_doc])* $integer,)*
            $($(#[$doc])* $custom,)*
            Math(Math),
            /// Only in [`super::Reading`].
            Read(Read),
            /// Only in a whole program, which is never interpreted.
            System(System),
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Math { $($(#[$f_doc])* $float,)* }

        /// What a reader may call. "Blanks" include line ends unless it says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Read { $($(#[$r_doc])* $read,)* }

        /// What a whole program asks of its process.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum System { $($(#[$s_doc])* $system,)* }

        impl System {
            /// The template in `templates/cpp` and in `templates/rust`.
            pub fn helper(self) -> &'static str {
                match self { $(Self::$system => $helper,)* }
            }
        }

        /// The pattern for every row of the `integer` section, which keeps a `match` exhaustive.
        macro_rules! integer_function {
            () => { $($crate::lang::ir::Builtin::$integer)|* };
        }
        pub(crate) use integer_function;

        impl Builtin {
            pub const ALL: &[Self] = &[
                $(Self::$integer,)* $(Self::$custom,)*
                $(Self::Math(Math::$float),)* $(Self::Read(Read::$read),)*
                $(Self::System(System::$system),)*
            ];

            pub fn row(self) -> &'static Primitive {
                match self {
                    $(Self::$integer => const { row!(
                        $i_params -> Int, Pure, [], Fresh, $i_fails, Computed($i_range),
                        PrimitiveKind::Integer(IntegerFunction { $($i_field)* })
                    ) },)*
                    $(Self::Math(Math::$float) => const { row!(
                        $f_params -> Float, Pure, [], Fresh, FAILS, Unbounded,
                        PrimitiveKind::Float(FloatFunction {
                            python: $f_python, c: $c, rust: $rust, is_exact: $is_exact,
                            range: $f_range, compute: $compute,
                        })
                    ) },)*
                    $(Self::$custom => const { row!(
                        $($params -> $result)|+, $($column),+, PrimitiveKind::Custom
                    ) },)*
                    $(Self::System(System::$system) => const { row!(
                        $s_params -> $s_result, Io, [], Fresh, FAILS, Unbounded, PrimitiveKind::Custom
                    ) },)*
                    $(Self::Read(Read::$read) => const { row!(
                        $r_params -> $r_result, Io, [], Fresh, FAILS, Unbounded,
                        PrimitiveKind::Custom
                    ) },)*
                }
            }
        }
    };
}

primitives! {
    // Parameters, whether it may fail, the range of the result, and the `IntegerFunction`.
    integer {
        /// Never negative.
        Gcd(Int, Int) FAILS, |x| Interval::new(0, x[0].hull(x[1]).magnitude()), {
            python: PythonName::Math("gcd"),
            helper: "gcd",
            compute: |x| {
                let divisor = num_integer::gcd(x[0].unsigned_abs(), x[1].unsigned_abs());
                divisor.try_into().or(Err(Overflow))
            },
            steps: |x| bit_length(x[0]).max(bit_length(x[1])),
        }
        Isqrt(Int) FAILS, |x| square_root(x[0]), {
            python: PythonName::Math("isqrt"),
            helper: "isqrt",
            compute: |x| x[0].checked_isqrt().ok_or(Undefined("the argument is negative")),
            steps: |_| 0,
        }
        BitLength(Int) TOTAL, bits, {
            python: PythonName::Method("bit_length"),
            helper: "bit_length",
            compute: |x| Ok(bit_length(x[0]).into()),
            steps: |_| 0,
        }
        BitCount(Int) TOTAL, bits, {
            python: PythonName::Method("bit_count"),
            helper: "bit_count",
            compute: |x| Ok(x[0].unsigned_abs().count_ones().into()),
            steps: |_| 0,
        }
    }

    // Parameters, then the fields of the `FloatFunction`.
    float {
        Sqrt(Float) PythonName::Math("sqrt"), "sqrt", "sqrt", exact: true, square_root, |x, _| x.sqrt();
        Floor(Float) PythonName::Internal, "floor", "floor", exact: true, |x| x, |x, _| x.floor();
        Ceil(Float) PythonName::Internal, "ceil", "ceil", exact: true, |x| x, |x, _| x.ceil();
        /// On a tie, the even one. C++98 and Rust 1.70 lack it, so both use a helper.
        RoundEven(Float) PythonName::Internal, "nearbyint", "round_ties_even", exact: true, |x| x,
            |x, _| x.round_ties_even();
        Exp(Float) PythonName::Math("exp"), "exp", "exp", exact: false, |_| Interval::at_least(0), |x, _| x.exp();
        Log(Float) PythonName::Math("log"), "log", "ln", exact: false, small, |x, _| x.ln();
        Log2(Float) PythonName::Math("log2"), "log2", "log2", exact: false, small, |x, _| x.log2();
        Log10(Float) PythonName::Math("log10"), "log10", "log10", exact: false, small, |x, _| x.log10();
        Sin(Float) PythonName::Math("sin"), "sin", "sin", exact: false, small, |x, _| x.sin();
        Cos(Float) PythonName::Math("cos"), "cos", "cos", exact: false, small, |x, _| x.cos();
        Tan(Float) PythonName::Math("tan"), "tan", "tan", exact: false, |_| Interval::ANY, |x, _| x.tan();
        Asin(Float) PythonName::Math("asin"), "asin", "asin", exact: false, small, |x, _| x.asin();
        Acos(Float) PythonName::Math("acos"), "acos", "acos", exact: false, small, |x, _| x.acos();
        Atan(Float) PythonName::Math("atan"), "atan", "atan", exact: false, small, |x, _| x.atan();
        Atan2(Float, Float) PythonName::Math("atan2"), "atan2", "atan2", exact: false, small, f64::atan2;
        /// Rust writes it as `%`.
        Fmod(Float, Float) PythonName::Math("fmod"), "fmod", "rem", exact: true, |x| x.hull(Interval::point(0)), |x, y| x % y;
    }

    // Signatures, effect, stored arguments, origin, whether it may fail, and range rule.
    custom {
        BoolToInt (Bool) -> Int, Pure, [], Fresh, TOTAL, Computed(|_| Interval::new(0, 1));
        /// The nearest.
        IntToFloat (Int) -> Float, Pure, [], Fresh, TOTAL, Computed(|x| x[0]);
        /// Toward zero.
        FloatToInt (Float) -> Int, Pure, [], Fresh, FAILS, Computed(|x| x[0]);
        /// Between `Int`, `Big` and `Number`, or between `Number` and `Float`. An `Int` becomes
        /// the nearest that there is; only a `Number` that is an int becomes one.
        Convert (Any) -> Any, Pure, [], Fresh, TOTAL, Computed(|x| x[0]);
        IsFloat (Number) -> Bool, Pure, [], Fresh, TOTAL, Unbounded;
        /// Zero, false, empty or null, or a tuple, union or record of those.
        Default () -> Any, Pure, [], Fresh, TOTAL, Computed(|_| Interval::point(0));
        New (T) -> Ref, Pure, [0], Allocation, TOTAL, Inherited;
        IsNull (Ref) -> Bool, Pure, [], Fresh, TOTAL, Unbounded;
        /// Python's `is`. Its operands become references, if they are not.
        Same (T, T) -> Bool, Pure, [], Fresh, TOTAL, Unbounded;
        /// A number that no other living object has; as with `Same`, its operand becomes a reference.
        /// Only in a whole program.
        Address (T) -> Int, Pure, [], Fresh, TOTAL, Computed(|_| Interval::new(0, 1 << 60));
        CharToStr (Char) -> Str, Pure, [], Fresh, TOTAL, Unbounded;
        Ord (Char) -> Int, Pure, [], Fresh, TOTAL, Computed(|_| Interval::new(0, 127));
        /// An error outside 0..=127, unless the program has wide text.
        Chr (Int) -> Char, Pure, [], Fresh, FAILS, Unbounded;
        /// From code points to UTF-8, and back. Only emitted programs with wide text have these.
        Encode (Ints) -> Str, Pure, [], Fresh, FAILS, Unbounded;
        Decode (Str) -> Ints, Pure, [], Fresh, TOTAL, Computed(|x| x[0].hull(Interval::point(0)));
        /// Blanks, a sign, decimal digits, blanks; anything else is an error.
        ParseInt (Str) -> Int, Pure, [], Fresh, FAILS, Computed(parsed);
        /// Each word of it, as by `ParseInt`. Only in a whole program, and not with wide text.
        ParseInts (Str) -> Ints, Pure, [], Fresh, FAILS, Computed(position);
        ParseFloat (Str) -> Float, Pure, [], Fresh, FAILS, Unbounded;
        /// As C's `%.*e`, of a finite value, though the exponent may lack its `+` and its zeros.
        Scientific (Float, Int) -> Str, Pure, [], Fresh, TOTAL, Unbounded;

        Abs (Int) -> Int | (Float) -> Float | (Number) -> Number, Pure, [], Fresh, FAILS, Computed(|x| x[0].abs());
        /// Of any ordered type; the first on a tie.
        Min (T, T) -> T, Pure, [0, 1], Either, TOTAL, Computed(|x| x[0].least(x[1]));
        Max (T, T) -> T, Pure, [0, 1], Either, TOTAL, Computed(|x| x[0].greatest(x[1]));
        /// `a * b % m`, exact for any operands.
        MulMod (Int, Int, Int) -> Int, Pure, [], Fresh, FAILS, Computed(residue);
        /// Python's `pow`, where a negative exponent asks for the inverse.
        PowMod (Int, Int, Int) -> Int, Pure, [], Fresh, FAILS, Computed(residue);

        Len (Str) -> Int | (List) -> Int | (Deque) -> Int | (Set) -> Int | (Dict) -> Int,
            Pure, [], Fresh, TOTAL, Length;
        IsEmpty (Str) -> Bool | (List) -> Bool | (Deque) -> Bool | (Set) -> Bool | (Dict) -> Bool,
            Pure, [], Fresh, TOTAL, Unbounded;
        Contains (List, T) -> Bool | (Deque, T) -> Bool | (Set, T) -> Bool | (Dict, K) -> Bool
            | (Str, Char) -> Bool | (Str, Str) -> Bool, Pure, [], Fresh, TOTAL, Unbounded;
        /// The first match at or after a position that is not negative, or else -1.
        Find (Str, Str, Int) -> Int,
            Pure, [], Fresh, TOTAL, Computed(|_| Interval::new(-1, MAX_LENGTH));
        /// A copy of the value, or else the default, whose evaluation has no effect.
        Get (Dict, K, T) -> T, Pure, [2], ItemOrDefault, TOTAL, Inherited;
        /// Its range rule gets the items' range too.
        Sum (Ints) -> Int, Pure, [], Fresh, FAILS,
            Computed(|x| x[0].times(x[1]));
        /// A copy of the first least item.
        MinOf (List) -> T, Pure, [], Item, FAILS, Inherited;
        MaxOf (List) -> T, Pure, [], Item, FAILS, Inherited;
        /// By the very probes that Python's `bisect` makes.
        BisectLeft (List, T) -> Int, Pure, [], Fresh, TOTAL, Computed(position);
        BisectRight (List, T) -> Int, Pure, [], Fresh, TOTAL, Computed(position);
        /// Empty if the count is negative, as is `Repeat`.
        Filled (T, Int) -> List, Pure, [0], Filling, TOTAL, Inherited;
        Repeat (List, Int) -> List | (Str, Int) -> Str, Pure, [], Repetition, TOTAL, Inherited;
        /// Strings are joined by `Format` instead.
        Concat (List, List) -> List, Pure, [], Concatenation, TOTAL, Inherited;

        Push (List, T) -> Unit | (Deque, T) -> Unit | (Str, Char) -> Unit,
            Resizes, [1], Fresh, TOTAL, Unbounded;
        PushFront (Deque, T) -> Unit, Resizes, [1], Fresh, TOTAL, Unbounded;
        /// Appends a copy of the second.
        Extend (List, List) -> Unit | (Str, Str) -> Unit, Extends, [], Fresh, TOTAL, Unbounded;
        /// The index is clamped as Python does.
        Insert (List, Int, T) -> Unit, Resizes, [2], Fresh, TOTAL, Unbounded;
        Pop (List) -> T | (Deque) -> T, Resizes, [], Item, FAILS, Inherited;
        PopFront (Deque) -> T, Resizes, [], Item, FAILS, Inherited;
        /// An error where `Index` is.
        Remove (List, Int) -> T | (Dict, K) -> T, Resizes, [], Item, FAILS, Inherited;
        Add (Set, T) -> Unit, Resizes, [1], Fresh, TOTAL, Unbounded;
        /// The item need not be there.
        Discard (Set, T) -> Unit, Resizes, [], Fresh, TOTAL, Unbounded;
        Clear (List) -> Unit | (Deque) -> Unit | (Set) -> Unit | (Dict) -> Unit,
            Resizes, [], Fresh, TOTAL, Unbounded;
        Reverse (List) -> Unit | (Deque) -> Unit, Reorders, [], Fresh, TOTAL, Unbounded;
        Sort (List) -> Unit, Reorders, [], Fresh, TOTAL, Unbounded;
        /// Sorts the first list stably by the second, which has the same length.
        SortBy (List, Keys) -> Unit, Reorders, [], Fresh, TOTAL, Unbounded;
        /// The same with the greatest key first, and ties still in their old order.
        SortByDescending (List, Keys) -> Unit, Reorders, [], Fresh, TOTAL, Unbounded;
        /// The heap operations leave the list exactly as Python's `heapq` does.
        Heapify (List) -> Unit, Reorders, [], Fresh, TOTAL, Unbounded;
        HeapPush (List, T) -> Unit, Resizes, [1], Fresh, TOTAL, Unbounded;
        HeapPop (List) -> T, Resizes, [], Item, FAILS, Inherited;

        /// Of a position. The three searches occur only with [`super::Program::game`], and use
        /// the outer variables of its functions.
        Wins (T) -> Bool, Searches, [], Fresh, FAILS, Unbounded;
        /// Never with `stuck_wins`.
        WinsSum (List) -> Bool, Searches, [], Fresh, FAILS, Unbounded;
        /// Only in normal play without `stuck_wins`.
        Grundy (T) -> Int, Searches, [], Fresh, FAILS, Computed(|_| Interval::new(0, MAX_LENGTH));
    }

    read {
        /// `read_int`: skips blanks, takes a sign and digits, and leaves what follows.
        Int() -> Int;
        /// `read_float`: skips blanks, takes a decimal number, and leaves what follows.
        Float() -> Float;
        /// `read_token`: skips blanks, and takes all up to the next one.
        Token() -> Str;
        /// `read_until`: a token that also ends before this character.
        Until(Char) -> Str;
        /// `skip`: skips blanks, then that many bytes of punctuation.
        Skip(Int) -> Unit;
        /// `start_line`: if any of the current line has been taken, goes past its end.
        StartLine() -> Unit;
        /// `read_line`: takes the rest of this line, and gives it without its line end.
        Line() -> Str;
        /// `at_end`: whether no byte is left; skips nothing.
        AtEnd() -> Bool;
        /// `at_eof`: skips blanks, and says whether the file ends.
        AtEof() -> Bool;
        /// `at_eol`: skips blanks within the line, and says whether it or the file ends.
        AtEol() -> Bool;
    }

    // Signature and helper. What has been printed goes out before any read that may wait.
    system {
        /// With its line end; empty at the end of the input.
        NextLine() -> Str, "next_line";
        /// At most so many bytes, and only at the end none. It waits for no more than one.
        NextBytes(Int) -> Str, "next_bytes";
        /// Of a file; 0 for a pipe.
        InputSize() -> Int, "input_size";
        Flush() -> Unit, "flush_output";
        /// How many printed bytes have yet to go out.
        Unflushed() -> Int, "unflushed";
        /// Writes to the standard error.
        Warn(Str) -> Unit, "write_error";
        /// Flushes and ends the program, with this status. A `Fail` follows it.
        Exit(Int) -> Unit, "exit_with";
        /// In seconds, from any start.
        Clock() -> Float, "seconds";
        /// Says where the program is, in case it fails.
        Mark(Str) -> Unit, "mark";
        /// A generator's choice of some kind, between two bounds. Only the interpreter has it.
        Choose(Int, Int, Int) -> Int, "";
    }
}

/// Of the absolute value.
pub fn bit_length(value: i64) -> u32 {
    i64::BITS - value.unsigned_abs().leading_zeros()
}

fn residue(arguments: &[Interval]) -> Interval {
    Interval::ANY.floor_mod(arguments[2])
}

/// Rounded outward, so that it holds for floats too.
fn square_root(of: Interval) -> Interval {
    match of.fits_a_word() {
        true => Interval::new(of.lo.max(0).isqrt(), of.hi.max(0).isqrt() + 1),
        false => Interval::at_least(0),
    }
}

fn bits(arguments: &[Interval]) -> Interval {
    match arguments[0].fits_a_word() {
        true => Interval::new(0, (128 - arguments[0].magnitude().leading_zeros()).into()),
        false => Interval::new(0, MAX_BITS),
    }
}

/// Holds every logarithm and angle.
fn small(_: Interval) -> Interval {
    Interval::new(-1100, 1100)
}

fn parsed(arguments: &[Interval]) -> Interval {
    let most = Interval::point(10).power(arguments[0]);
    most.hull(most.negated())
}

fn position(arguments: &[Interval]) -> Interval {
    Interval::new(0, arguments[0].hi)
}

impl Builtin {
    pub fn effect(self) -> Effect {
        self.row().effect
    }

    /// Whether the first argument is changed in place.
    pub fn mutates(self) -> bool {
        match self.effect() {
            Reorders | Resizes | Extends => true,
            Pure | Io | Searches => false,
        }
    }

    pub fn stores(self, argument: usize) -> bool {
        self.row().stores.contains(&argument)
    }

    /// The argument that goes into the first, or whose items do.
    pub fn added_argument(self) -> Option<usize> {
        match self.effect() {
            Resizes => self.row().stores.first().copied(),
            Extends => Some(1),
            Pure | Reorders | Io | Searches => None,
        }
    }

    /// [`PythonName::Internal`] unless it is a plain function.
    pub fn python_name(self) -> PythonName {
        match &self.row().implementation {
            PrimitiveKind::Integer(function) => function.python,
            PrimitiveKind::Float(function) => function.python,
            PrimitiveKind::Custom => PythonName::Internal,
        }
    }
}
