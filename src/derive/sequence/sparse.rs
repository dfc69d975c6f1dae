//! Two-valued sequences in which the rare places, or the ends of the runs, follow a recurrence.

use super::recurrence::{next_term, next_value, whole_coefficients};
use super::{ClosedForm, Sequence};
use crate::derive::term::{Helper, HelperAccess, Term};

/// The most members that a set may have up to the limit.
const MAX_MEMBERS: usize = 400;
/// The members that a recurrence must predict, beyond those that fix its coefficients.
const SPARE_MEMBERS: usize = 4;
const MAX_LAG: usize = 16;

/// From `members[first]` on, each member is these multiples of those before it, plus a constant.
struct Rule {
    first: usize,
    coefficients: Vec<i64>,
    constant: i64,
}

pub(super) fn find(sequence: &Sequence) -> Vec<ClosedForm> {
    [rare_places(sequence), run_ends(sequence)]
        .into_iter()
        .flatten()
        .collect()
}

fn rare_places(sequence: &Sequence) -> Option<ClosedForm> {
    let (rare, common) = sequence.two_values()?;
    let members: Vec<i64> = sequence
        .entries()
        .filter(|entry| entry.1 == rare)
        .map(|entry| entry.0)
        .collect();
    let (helper, horizon) = generated("SPECIAL", HelperAccess::Contains, &members, sequence.limit)?;
    let term = helper.of([Term::item()]).choose(rare, common);
    Some(ClosedForm {
        term,
        description: "a sparse set that follows a recurrence".into(),
        horizon,
    })
}

fn run_ends(sequence: &Sequence) -> Option<ClosedForm> {
    let (rare, common) = sequence.two_values()?;
    let changes = sequence
        .entries()
        .zip(&sequence.values[1..])
        .filter(|(entry, next)| entry.1 != **next);
    let ends: Vec<i64> = changes
        .map(|(entry, _)| entry.0)
        .chain(sequence.later_run_ends.iter().copied())
        .collect();
    let (helper, horizon) = generated("RUN_ENDS", HelperAccess::Rank, &ends, sequence.limit)?;
    let (first, second) = if sequence.values[0] == rare {
        (rare, common)
    } else {
        (common, rare)
    };
    let term = helper
        .of([Term::item()])
        .in_classes(2, vec![0])
        .choose(first, second);
    Some(ClosedForm {
        term,
        description: "runs whose ends follow a recurrence".into(),
        horizon,
    })
}

/// The set up to `limit`, and the last member that it had to be told.
fn generated(
    name: &'static str,
    access: HelperAccess,
    members: &[i64],
    limit: i64,
) -> Option<(Helper, i64)> {
    if members.len() > MAX_MEMBERS {
        return None;
    }
    let rule = rules(members)
        .into_iter()
        .min_by_key(|rule| rule.first + rule.parameters())?;
    let mut all = members[..rule.first].to_vec();
    // A member that would overflow is beyond every input, as is one above the limit.
    while let Some(next) =
        next_value(&all, &rule.coefficients, rule.constant).filter(|&next| next <= limit)
    {
        if all.len() == MAX_MEMBERS || Some(&next) <= all.last() {
            return None;
        }
        all.push(next);
    }
    let definition = format!(
        "$ = {:?}\nwhile len($) < {}:\n    $.append({})",
        &members[..rule.first],
        all.len(),
        next_term("$", &rule.coefficients, rule.constant)
    );
    let landmarks = all.clone();
    let evaluate = move |index: &[i64]| match (access, all.binary_search(&index[0])) {
        (HelperAccess::Contains, found) => Some(found.is_ok().into()),
        (_, Ok(below) | Err(below)) => Some(below as i64),
    };
    let helper = Helper {
        name,
        definition,
        access,
        landmarks,
        modulus: None,
        evaluate: Box::new(evaluate),
    };
    Some((helper, members[rule.first - 1]))
}

impl Rule {
    fn parameters(&self) -> usize {
        self.coefficients
            .iter()
            .chain([&self.constant])
            .filter(|factor| !matches!(factor, 0 | 1))
            .count()
    }

    /// The rule with these coefficients that gives the last member, if it gives enough others.
    fn settle(members: &[i64], coefficients: Vec<i64>) -> Option<Self> {
        let (last, before) = members.split_last()?;
        let constant = last.checked_sub(next_value(before, &coefficients, 0)?)?;
        let follows =
            |&at: &usize| next_value(&members[..at], &coefficients, constant) == Some(members[at]);
        let predicted = (coefficients.len()..members.len())
            .rev()
            .take_while(follows)
            .count();
        let rule = Self {
            first: members.len() - predicted,
            coefficients,
            constant,
        };
        (predicted >= rule.parameters() + SPARE_MEMBERS).then_some(rule)
    }
}

/// Few members are known, so rules with few parameters come before the general method.
fn rules(members: &[i64]) -> Vec<Rule> {
    let mut shapes = Vec::new();
    let back = |steps: usize| members[members.len() - 1 - steps];
    for lag in 1..=MAX_LAG.min(members.len().saturating_sub(SPARE_MEMBERS)) {
        let lagged = |factor: i64| [vec![0; lag - 1], vec![factor]].concat();
        shapes.push(lagged((back(0) - back(1)) / (back(lag) - back(lag + 1))));
        for (latest, factor) in [(1, 1), (2, -1), (2, 1), (1, 2), (3, -1), (4, -1)] {
            let mut shape = lagged(factor);
            shape[0] += latest;
            shapes.push(shape);
        }
    }
    shapes.extend(
        (0..members.len() / 2)
            .filter_map(|skipped| whole_coefficients(&members[skipped..], SPARE_MEMBERS)),
    );
    shapes
        .into_iter()
        .filter_map(|shape| Rule::settle(members, shape))
        .collect()
}
