//! Learns which inputs are too expensive for the reference, so that little is spent on giving up.

use crate::lang::Value;

/// How large a case is, on two logarithmic scales. Brute force grows with either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub struct Weight {
    count_bits: u32,
    magnitude_bits: u32,
}

impl Weight {
    pub fn of_case(values: &[Value]) -> Self {
        let (mut count, mut magnitude) = (0, 0);
        measure(values, &mut count, &mut magnitude);
        Self {
            count_bits: bits(count),
            magnitude_bits: bits(magnitude),
        }
    }

    pub fn of_text(text: &[u8]) -> Self {
        let (mut count, mut magnitude) = (0, 0);
        for token in String::from_utf8_lossy(text).split_ascii_whitespace() {
            let number = token.parse::<i64>().ok().map(i64::unsigned_abs);
            count += number.map_or(token.len() as u64, |_| 1);
            magnitude = number.unwrap_or(0).max(magnitude);
        }
        Self {
            count_bits: bits(count),
            magnitude_bits: bits(magnitude),
        }
    }

    /// A few values, each of one digit.
    pub fn is_tiny(self) -> bool {
        self.count_bits <= 3 && self.magnitude_bits <= 3
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            count_bits: self.count_bits.max(other.count_bits),
            magnitude_bits: self.magnitude_bits.max(other.magnitude_bits),
        }
    }
}

fn bits(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

fn measure(values: &[Value], count: &mut u64, magnitude: &mut u64) {
    for value in values {
        match value {
            Value::List(items) | Value::Tuple(items) => measure(items, count, magnitude),
            Value::Str(text) => *count += text.len() as u64,
            Value::Int(number) => {
                *count += 1;
                *magnitude = number.unsigned_abs().max(*magnitude);
            }
            Value::Big(_) => (*count, *magnitude) = (*count + 1, u64::MAX),
            Value::Bool(_) | Value::Float(_) => *count += 1,
        }
    }
}

/// What the reference may spend, in any one unit.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// A cost too small to keep account of.
    pub trifle: u64,
    /// The most for one attempt.
    pub cap: u64,
    pub opening_credit: u64,
    /// What each file adds to the credit.
    pub income: u64,
}

pub struct Reach {
    allowance: Allowance,
    credit: u64,
    /// What the current file may spend beside the credit, whatever was learnt before.
    grant: u64,
    /// Only weights at which something cost more than a trifle.
    costs: Vec<Costs>,
    has_answered: bool,
    give_ups: u32,
}

struct Costs {
    weight: Weight,
    total: u64,
    attempts: u64,
}

/// Until it has answered something, a reference gets this many times the cap, this often.
const PATIENCE: (u64, u32) = (8, 1);

impl Reach {
    pub fn new(allowance: Allowance) -> Self {
        Self {
            allowance,
            credit: allowance.opening_credit,
            grant: 0,
            costs: Vec::new(),
            has_answered: false,
            give_ups: 0,
        }
    }

    /// A file that matters is tried in full until the reference first gives up on it, or has
    /// spent a few times the cap.
    pub fn begin_file(&mut self, matters: bool) {
        self.credit += self.allowance.income;
        self.grant = if matters { 3 * self.allowance.cap } else { 0 };
    }

    /// The most that any attempt gets.
    fn full_budget(&self) -> u64 {
        let (factor, times) = PATIENCE;
        let is_patient = !self.has_answered && self.give_ups < times;
        self.allowance.cap * if is_patient { factor } else { 1 }
    }

    /// The budget for an attempt, unless lighter cases have cost more than can be spared.
    pub fn budget(&self, weight: Weight) -> Option<u64> {
        if self.grant > 0 {
            return Some(self.full_budget());
        }
        let budget = self
            .full_budget()
            .min(self.credit)
            .max(self.allowance.trifle);
        let lighter = self
            .costs
            .iter()
            .filter(|costs| costs.weight.join(weight) == weight);
        let foreseen = lighter.map(|costs| costs.total / costs.attempts).max();
        foreseen.is_none_or(|cost| cost <= budget).then_some(budget)
    }

    pub fn answered(&mut self, weight: Weight, cost: u64) {
        if !self.has_answered {
            self.allowance.cap = self.allowance.cap.max(2 * cost);
        }
        self.has_answered = true;
        self.record(weight, cost, cost);
    }

    pub fn gave_up(&mut self, weight: Weight, budget: u64) {
        self.give_ups += 1;
        self.record(weight, budget, 2 * budget);
        self.grant = 0;
    }

    fn record(&mut self, weight: Weight, spent: u64, estimate: u64) {
        let purse = if self.grant > 0 {
            &mut self.grant
        } else {
            &mut self.credit
        };
        *purse = purse.saturating_sub(spent.saturating_sub(self.allowance.trifle));
        match self.costs.iter_mut().find(|costs| costs.weight == weight) {
            Some(costs) => {
                costs.total += estimate;
                costs.attempts += 1;
            }
            None if estimate > self.allowance.trifle => {
                self.costs.push(Costs {
                    weight,
                    total: estimate,
                    attempts: 1,
                });
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn giving_up_rules_out_heavier_cases_only() {
        let weight = |length, item| Weight::of_case(&[Value::List(vec![Value::Int(item); length])]);
        let mut reach = Reach::new(Allowance {
            trifle: 10,
            cap: 1000,
            opening_credit: 9000,
            income: 0,
        });
        reach.answered(weight(1, 1), 5);
        reach.gave_up(weight(20, 100), 1000);
        assert_eq!(reach.budget(weight(40, 100)), None);
        assert_eq!(reach.budget(weight(40, 3)), Some(1000));
        assert_eq!(reach.budget(weight(3, 1_000_000)), Some(1000));
    }
}
