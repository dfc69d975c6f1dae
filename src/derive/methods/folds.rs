//! Numbers that sum up a list or a string: xors, sums, extremes, counts and gaps.

use super::Method;
use crate::derive::lab::Lab;
use crate::derive::search::Ingredient;
use crate::derive::subject::Subject;
use crate::derive::term::{Binary, Combine, Fold, Order, Pick, Term, TermNode};

/// The letters of a string that are counted, and the constants that items are compared with.
const MAX_LETTERS: usize = 4;
const MAX_CONSTANTS: usize = 4;

pub struct Folds;

impl Method for Folds {
    fn name(&self) -> &'static str {
        "folds over lists"
    }

    fn ingredients(&self, lab: &mut Lab) -> Vec<Ingredient> {
        let subject = lab.subject;
        let mut all = Vec::new();
        for input in subject.lists().into_iter().chain(subject.strings()) {
            if subject.names()[input].length_name.is_none() {
                all.push(Ingredient::new(TermNode::Length(input), 1));
            }
            all.extend(
                [(0, 2), (-1, 2), (1, 3), (-2, 3)]
                    .map(|(place, cost)| Ingredient::new(TermNode::Element(input, place), cost)),
            );
        }
        for input in subject.lists() {
            all.extend(whole(input).map(|term| Ingredient::new(term, 2)));
            all.extend(
                alternating(subject, input)
                    .into_iter()
                    .chain(itemwise(subject, input)),
            );
            if lab.is_numeric() {
                all.extend(relative_counts(input));
            }
        }
        for input in subject.strings() {
            let letters = subject.names()[input].alphabet.iter().take(MAX_LETTERS);
            all.extend(letters.flat_map(|&letter| occurrences(input, letter.into())));
        }
        all
    }
}

fn whole(input: usize) -> [Term; 4] {
    [Combine::Max, Combine::Min, Combine::Sum, Combine::Xor]
        .map(|combine| Fold::new(input, combine).into())
}

/// Every other item, or every other gap between items, as in staircase games.
fn alternating(subject: &Subject, input: usize) -> Vec<Ingredient> {
    let least = subject.origin(input);
    let (item, empty_cells) = (Term::item(), Term::item() - 1);
    let views = [
        (Order::Given, &item, 3),
        (Order::Sorted, &item, 4),
        (Order::Gaps(0), &item, 4),
        (Order::Gaps(least), &item, 4),
        (Order::Gaps(least.saturating_sub(1)), &empty_cells, 4),
    ];
    let picks = [(false, 0), (false, 1), (true, 0), (true, 1)]
        .map(|(from_end, skip)| Pick::Alternate { from_end, skip });
    let mut all = Vec::new();
    for (order, of, cost) in views {
        for pick in picks.into_iter().chain([Pick::All]) {
            let fold = |combine| Fold {
                order,
                pick,
                of: of.clone(),
                ..Fold::new(input, combine)
            };
            all.extend([
                Ingredient::new(fold(Combine::Xor), cost),
                Ingredient::new(fold(Combine::Sum), cost + 1),
            ]);
        }
    }
    all
}

/// Folds of a function of each item, and counts of the items that meet a condition.
fn itemwise(subject: &Subject, input: usize) -> Vec<Ingredient> {
    let item = Term::item;
    let constants = subject
        .reading
        .constants
        .iter()
        .copied()
        .filter(|&constant| constant > 2)
        .take(MAX_CONSTANTS);
    let parameters = subject.scalars().into_iter().map(Term::input);
    let bounds: Vec<Term> = [2, 3]
        .into_iter()
        .chain(constants)
        .map(Term::from)
        .chain(parameters)
        .collect();
    let functions = bounds
        .iter()
        .flat_map(|by| [item() % by, item() % (by.clone() + 1), item() / by])
        .chain([item() - 1]);
    let mapped = functions.flat_map(|of| {
        [Combine::Xor, Combine::Sum].map(|combine| Fold {
            of: of.clone(),
            ..Fold::new(input, combine)
        })
    });
    let conditions = bounds
        .iter()
        .flat_map(|bound| [Binary::Eq, Binary::Ge].map(|operator| item().with(operator, bound)));
    let counts = conditions
        .chain([item().with(Binary::Lt, 0)])
        .map(|only| Fold::count(input, only));
    let folds = mapped
        .chain(counts)
        .chain([Fold::new(input, Combine::Gcd)])
        .map(|fold| Ingredient::new(fold, 5));
    [0, 1]
        .into_iter()
        .flat_map(|value| occurrences(input, value))
        .chain([Ingredient::new(
            Fold::count(input, (item() % 2).with(Binary::Eq, 1)),
            3,
        )])
        .chain(folds)
        .collect()
}

/// How often a value occurs, and the xor of its places, as in games of turning coins.
fn occurrences(input: usize, value: i64) -> [Ingredient; 2] {
    let only = Term::item().with(Binary::Eq, value);
    let places = Fold {
        only: Some(only.clone()),
        of: TermNode::Place.into(),
        ..Fold::new(input, Combine::Xor)
    };
    [
        Ingredient::new(Fold::count(input, only), 3),
        Ingredient::new(places, 4),
    ]
}

/// Counts of the items that stand in some relation to the whole list.
fn relative_counts(input: usize) -> Vec<Ingredient> {
    let item = Term::item;
    let relations = |whole: Term| {
        let combined =
            [Binary::Xor, Binary::Sub].map(|operator| whole.clone().with(operator, item()));
        let sides = combined.into_iter().chain([whole]);
        sides.flat_map(|side| {
            [Binary::Lt, Binary::Eq, Binary::Gt].map(|operator| side.clone().with(operator, item()))
        })
    };
    whole(input)
        .into_iter()
        .flat_map(relations)
        .map(|only| Ingredient::new(Fold::count(input, only), 5))
        .collect()
}
