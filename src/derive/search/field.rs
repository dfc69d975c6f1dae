//! Linear algebra modulo a prime, which stands in for exact arithmetic on fractions.

use crate::derive::term::LARGE_PRIME;

/// The greatest common denominator that coefficients may have.
const MAX_DIVISOR: i64 = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field(pub i64);

/// `divisor * target = sum(factors[k] * columns[k])`, in whole numbers.
pub struct Combination {
    pub factors: Vec<i64>,
    pub divisor: i64,
}

/// Independent vectors in echelon form.
#[derive(Clone)]
pub struct Span {
    field: Field,
    rows: Vec<Row>,
    columns: usize,
}

#[derive(Clone)]
struct Row {
    pivot: usize,
    values: Vec<i64>,
    /// The multiples of the columns that make it up.
    recipe: Vec<i64>,
}

impl Field {
    /// So large that small numbers behave in it as they do among the integers.
    pub const LARGE: Self = Self(LARGE_PRIME);

    pub fn reduce(self, value: impl Into<i128>) -> i64 {
        value.into().rem_euclid(self.0.into()) as i64
    }

    pub fn product(self, left: i64, right: i64) -> i64 {
        self.reduce(i128::from(left) * i128::from(right))
    }

    pub fn power(self, base: i64, exponent: u64) -> i64 {
        (0..u64::BITS - exponent.leading_zeros())
            .rev()
            .fold(1, |so_far, bit| {
                let square = self.product(so_far, so_far);
                if exponent >> bit & 1 == 1 {
                    self.product(square, base)
                } else {
                    square
                }
            })
    }

    pub fn inverse(self, value: i64) -> i64 {
        self.power(value, self.0 as u64 - 2)
    }

    pub fn dot(self, left: &[i64], right: &[i64]) -> i64 {
        // Sixteen products of 61 bits by 61 still fit.
        left.chunks(16)
            .zip(right.chunks(16))
            .fold(0, |total, (left, right)| {
                let products = left
                    .iter()
                    .zip(right)
                    .map(|(&a, &b)| i128::from(a) * i128::from(b));
                self.reduce(products.fold(i128::from(total), i128::wrapping_add))
            })
    }

    /// The number nearest to zero that has this remainder.
    pub fn signed(self, value: i64) -> i64 {
        if value > self.0 / 2 {
            value - self.0
        } else {
            value
        }
    }

    /// The target as a combination of the earliest columns that give it, with no factor above `most`.
    pub fn combination(
        self,
        columns: &[impl AsRef<[i64]>],
        target: &[i64],
        most: i64,
    ) -> Option<Combination> {
        let mut span = Span::new(self);
        for column in columns {
            span.add(column.as_ref());
        }
        let (rest, recipe) = span.reduced(target);
        if rest.iter().any(|&value| value != 0) {
            return None;
        }
        (1..=MAX_DIVISOR.min(most)).find_map(|divisor| {
            let factors = recipe
                .iter()
                .map(|&factor| self.signed(self.product(factor, divisor)));
            let factors = Vec::from_iter(factors);
            (factors.iter().all(|factor| factor.abs() <= most))
                .then_some(Combination { factors, divisor })
        })
    }
}

impl Span {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            rows: Vec::new(),
            columns: 0,
        }
    }

    pub fn add(&mut self, column: &[i64]) {
        let field = self.field;
        let (values, taken) = self.reduced(column);
        self.columns += 1;
        if let Some(pivot) = values.iter().position(|&value| value != 0) {
            let scale = field.inverse(values[pivot]);
            let recipe = taken.iter().map(|&factor| field.product(-factor, scale));
            self.rows.push(Row {
                pivot,
                recipe: recipe.chain([scale]).collect(),
                values: values
                    .iter()
                    .map(|&value| field.product(value, scale))
                    .collect(),
            });
        }
    }

    /// What is left of a vector once multiples of the columns are taken away, and those multiples.
    pub fn reduced(&self, vector: &[i64]) -> (Vec<i64>, Vec<i64>) {
        let field = self.field;
        let mut rest = Vec::from_iter(vector.iter().map(|&value| field.reduce(value)));
        let mut taken = vec![0; self.columns];
        let add = |to: &mut [i64], factor: i64, of: &[i64]| {
            for (value, &other) in to.iter_mut().zip(of) {
                *value = field.reduce(i128::from(*value) + i128::from(factor) * i128::from(other));
            }
        };
        for row in &self.rows {
            let factor = rest[row.pivot];
            add(&mut rest, -factor, &row.values);
            add(&mut taken, factor, &row.recipe);
        }
        (rest, taken)
    }
}
