//! What a pass may do at each row. An operator with a name keeps a variable of that name.

use std::ops::Range;

use crate::derive::term::Binary::{self, *};
use crate::derive::term::{Term, Unary};

/// What stands for an error, or for a value too large to be of use.
pub const UNUSABLE: i64 = 1 << 44;

pub struct Operator {
    pub name: &'static str,
    pub cost: u32,
    pub takes: Takes,
    /// The variable's value before the first row.
    pub initial: i64,
    /// The result, which is also the variable's new value.
    pub term: fn(&Operands<Term>) -> Term,
    /// The same for every row of every example.
    pub run: Run,
}

/// Takes the rows of each example and the operands' values, and fills in the results.
type Run = fn(&Operator, &[Range<usize>], [&[i64]; 2], &mut [i64]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Number,
    Condition,
    /// Two numbers, in either order.
    Either,
    Numbers,
    /// A condition, then a number.
    Guarded,
}

pub struct Operands<N> {
    pub first: N,
    pub second: N,
    /// The variable after the row before, and after the one before that.
    pub last: N,
    pub earlier: N,
    pub place: N,
}

/// Lets one definition give both an operator's values and its code.
trait Number: Clone + From<i64> {
    fn op(&self, operator: Binary, right: &Self) -> Self;
    fn of(&self, operator: Unary) -> Self;
    fn pick(&self, yes: &Self, no: &Self) -> Self;

    fn by(&self, operator: Binary, constant: i64) -> Self {
        self.op(operator, &constant.into())
    }
}

impl Number for i64 {
    #[inline(always)]
    fn op(&self, operator: Binary, right: &Self) -> Self {
        operator.apply(*self, *right).unwrap_or(UNUSABLE)
    }

    #[inline(always)]
    fn of(&self, operator: Unary) -> Self {
        operator.apply(*self).unwrap_or(UNUSABLE)
    }

    #[inline(always)]
    fn pick(&self, yes: &Self, no: &Self) -> Self {
        if *self != 0 { *yes } else { *no }
    }
}

impl Number for Term {
    fn op(&self, operator: Binary, right: &Self) -> Self {
        self.clone().with(operator, right)
    }

    fn of(&self, operator: Unary) -> Self {
        self.clone().unary(operator)
    }

    fn pick(&self, yes: &Self, no: &Self) -> Self {
        self.clone().choose(yes, no)
    }
}

#[inline(always)]
fn drive(
    operator: &Operator,
    examples: &[Range<usize>],
    [first, second]: [&[i64]; 2],
    results: &mut [i64],
    step: impl Fn(&Operands<i64>) -> i64,
) {
    for rows in examples {
        let (mut last, mut earlier) = (operator.initial, operator.initial);
        for (row, place) in rows.clone().zip(0..) {
            let now = step(&Operands {
                first: first[row],
                second: second[row],
                last,
                earlier,
                place,
            });
            results[row] = if operator.is_delayed() { last } else { now };
            (earlier, last) = (last, now);
        }
    }
}

macro_rules! operators {
    ($($name:literal $initial:literal, $takes:ident, $cost:literal, |$it:ident| $body:expr;)*) => {
        &[$({
            #[inline(always)]
            fn step<N: Number>($it: &Operands<N>) -> N {
                $body
            }
            Operator {
                name: $name,
                cost: $cost,
                takes: Takes::$takes,
                initial: $initial,
                term: step::<Term>,
                run: |operator, examples, operands, results| drive(operator, examples, operands, results, step::<i64>),
            }
        }),*]
    };
}

// The variable's name and first value, the operands, the cost, and the result.
pub static OPERATORS: &[Operator] = operators! {
    "" 0, Either, 1, |it| it.first.op(Add, &it.second);
    "" 0, Numbers, 1, |it| it.first.op(Sub, &it.second);
    "" 0, Either, 1, |it| it.first.op(Mul, &it.second);
    "" 0, Either, 1, |it| it.first.op(Max, &it.second);
    "" 0, Either, 1, |it| it.first.op(Min, &it.second);
    "" 0, Either, 1, |it| it.first.op(Eq, &it.second);
    "" 0, Either, 1, |it| it.first.op(Ne, &it.second);
    "" 0, Numbers, 1, |it| it.first.op(Gt, &it.second);
    "" 0, Numbers, 1, |it| it.first.op(Ge, &it.second);
    "" 0, Numbers, 1, |it| it.first.op(Rem, &it.second);
    "" 0, Numbers, 1, |it| it.first.op(Div, &it.second);
    "" 0, Numbers, 2, |it| it.first.op(CeilDiv, &it.second);
    "" 0, Either, 2, |it| it.first.op(Xor, &it.second);
    "" 0, Either, 3, |it| it.first.op(Gcd, &it.second);
    "" 0, Guarded, 1, |it| it.first.pick(&it.second, &0.into());
    "" 0, Number, 1, |it| it.first.of(Unary::Abs);
    "" 0, Number, 1, |it| it.first.op(Mul, &it.first);
    "" 0, Number, 2, |it| it.first.of(Unary::BitLength);
    "" 0, Number, 2, |it| it.first.of(Unary::BitCount);
    "" 0, Number, 2, |it| it.first.of(Unary::LowestBit);
    "" 0, Number, 1, |it| it.first.by(Max, 0);
    "" 0, Number, 1, |it| it.first.by(Rem, 2).by(Eq, 1);
    "" 0, Number, 1, |it| it.first.by(Rem, 2).by(Eq, 0);
    "" 0, Number, 2, |it| it.first.of(Unary::Pairs);
    "" 0, Condition, 1, |it| it.first.pick(&1.into(), &(-1).into());
    "previous" 0, Number, 1, |it| it.first.clone();
    "prefix" 0, Number, 1, |it| it.last.op(Add, &it.first);
    "before" 0, Number, 1, |it| it.last.op(Add, &it.first);
    "so_far" 0, Condition, 1, |it| it.last.op(Add, &it.first);
    "ways" 0, Guarded, 1, |it| it.first.pick(&it.last.op(Add, &it.second), &it.last);
    "high" 0, Number, 1, |it| it.place.by(Eq, 0).pick(&it.first, &it.last.op(Max, &it.first));
    "low" 0, Number, 1, |it| it.place.by(Eq, 0).pick(&it.first, &it.last.op(Min, &it.first));
    "run" 0, Number, 1, |it| it.last.by(Max, 0).op(Add, &it.first);
    "level" 0, Number, 1, |it| it.last.op(Add, &it.first).by(Max, 0);
    "run" 0, Condition, 1, |it| it.first.pick(&it.last.by(Add, 1), &1.into());
    "run" 0, Condition, 1, |it| it.first.pick(&it.last.by(Add, 1), &0.into());
    "weighted" 0, Number, 2, |it| it.last.by(Mul, 2).op(Add, &it.first);
    "weighted" 0, Numbers, 2, |it| it.last.op(Mul, &it.second).op(Add, &it.first);
    "lead" 0, Number, 2, |it| it.first.op(Sub, &it.last);
    "prefix_xor" 0, Number, 2, |it| it.last.op(Xor, &it.first);
    "divisor" 0, Number, 3, |it| it.last.op(Gcd, &it.first);
    "most" 0, Number, 2, |it| it.last.op(Max, &it.earlier.op(Add, &it.first));
    "least" 0, Number, 2, |it| it.last.op(Min, &it.earlier).op(Add, &it.first);
    "most" 0, Numbers, 2, |it| it.last.op(Add, &it.first).op(Max, &it.second);
    "least" 0, Numbers, 2, |it| it.last.op(Add, &it.first).op(Min, &it.second);
    "run" 0, Guarded, 2, |it| it.first.pick(&it.last.op(Add, &it.second), &it.second);
    "taken" 0, Numbers, 2, |it| it.last.op(Lt, &it.second).pick(&it.last.op(Add, &it.first), &it.last);
    "taken" 0, Numbers, 2, |it| it.last.op(Le, &it.second).pick(&it.last.op(Add, &it.first), &it.last);
    "reach" 1, Numbers, 2, |it| it.last.op(Ge, &it.second).pick(&it.last.op(Add, &it.first), &it.last);
};

impl Operator {
    /// Whether its result is what its variable held before the row.
    pub fn is_delayed(&self) -> bool {
        matches!(self.name, "previous" | "before")
    }

    /// Whether its variable grows so fast that it has to be kept as a remainder.
    pub fn multiplies(&self) -> bool {
        self.name == "weighted"
    }

    pub fn is_unary(&self) -> bool {
        matches!(self.takes, Takes::Number | Takes::Condition)
    }

    pub fn gives_condition(&self) -> bool {
        let [first, second, last, earlier, place] = [0, 1, 2, 3, 4].map(Term::input);
        (self.term)(&Operands {
            first,
            second,
            last,
            earlier,
            place,
        })
        .is_condition()
    }
}
