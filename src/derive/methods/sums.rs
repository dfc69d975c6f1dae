//! Sums of games: the Grundy function of one heap, and its xor over the heaps of the input.

use super::Method;
use super::scalars::remainders;
use crate::derive::lab::{Lab, StepLimits};
use crate::derive::search::{Breadth, Example, Fit, FormulaSearch, Ingredient};
use crate::derive::sequence::{ClosedForm, Sequence};
use crate::derive::term::{Binary, Combine, Fold, Helper, Term};
use crate::input::Case;
use crate::interp::Machine;
use crate::lang::{Play, Value};

/// The most Grundy values that are computed, for each unit of effort.
const MAX_HEAPS: u64 = 20_000;
/// Where the rules read the input: how many settings of it are tried, and how many heaps in each.
const SETTINGS: usize = 30;
const HEAPS_PER_SETTING: usize = 80;

pub struct Sums;

impl Method for Sums {
    fn name(&self) -> &'static str {
        "the Grundy values of one heap"
    }

    fn ingredients(&self, lab: &mut Lab) -> Vec<Ingredient> {
        let subject = lab.subject;
        let Some((game, mut machine)) = subject
            .heap_game()
            .and_then(|game| Some((game, subject.normal_play()?)))
        else {
            return Vec::new();
        };
        let is_heap = |input: &usize| !game.inputs_read.contains(input);
        let [lists, scalars] = [subject.lists(), subject.scalars()]
            .map(|inputs| Vec::from_iter(inputs.into_iter().filter(is_heap)));
        let ranges = lists
            .iter()
            .chain(&scalars)
            .map(|&input| subject.range(input));
        let Some(heaps) = ranges.reduce(|all, range| (all.0.min(range.0), all.1.max(range.1)))
        else {
            return Vec::new();
        };
        let functions = match &game.inputs_read[..] {
            [] => of_heap(lab, &mut machine, heaps),
            parameters => Vec::from_iter(of_heap_and_parameters(lab, &mut machine, parameters)),
        };
        let mut all = Vec::new();
        for ClosedForm { term, horizon, .. } in functions {
            // In misère play many games are Nim in disguise, which asks for the greatest value too.
            let fold = |input, combine| {
                Fold {
                    of: term.clone(),
                    ..Fold::new(input, combine)
                }
                .into()
            };
            let folds = lists
                .iter()
                .flat_map(|&input| [fold(input, Combine::Xor), fold(input, Combine::Max)]);
            let values = || {
                scalars
                    .iter()
                    .map(|&input| term.at("nimber", Term::input(input)))
            };
            let joined = [Binary::Xor, Binary::Max]
                .map(|operator| values().reduce(|all, value| all.with(operator, value)));
            all.extend(
                folds
                    .chain(joined.into_iter().flatten())
                    .map(|term| Ingredient {
                        term,
                        cost: 2,
                        horizon,
                    }),
            );
        }
        all
    }
}

/// The Grundy values of heaps from 0, or from 1 if the rules make no sense of 0.
fn grundy_values(
    machine: &mut Machine,
    case: &Case,
    most: usize,
    limit: i64,
    allowance: &mut StepLimits,
) -> Sequence {
    let mut grundy = |heap: i64| {
        let value = machine
            .grundy(case, &Value::Int(heap), allowance.budget())
            .ok();
        allowance.spend(machine.steps_used());
        value
    };
    let start = i64::from(grundy(0).is_none());
    Sequence::new(
        start,
        (start..=limit).take(most).map_while(grundy).collect(),
        limit,
    )
}

fn of_heap(lab: &Lab, machine: &mut Machine, (least, limit): (i64, i64)) -> Vec<ClosedForm> {
    let mut allowance = StepLimits::new(lab.steps(2), 4);
    let mut values = grundy_values(
        machine,
        &lab.simplest,
        (MAX_HEAPS * lab.effort) as usize,
        limit,
        &mut allowance,
    );
    // An empty heap is often an exception, which need not be stated if no input has one.
    let skipped = usize::from(values.start < least).min(values.values.len());
    let wanted = Sequence::new(
        values.start + skipped as i64,
        values.values[skipped..].to_vec(),
        limit,
    );
    let patterns: Vec<ClosedForm> = wanted.patterns().take(2).collect();
    if !patterns.is_empty() || !values.is_complete() || lab.subject.unit.play != Play::Normal {
        return patterns;
    }
    let heaps = if values.start == 0 {
        format!("{}", values.end())
    } else {
        format!("1, {}", values.end())
    };
    let definition = format!("$ = [grundy(heap) for heap in range({heaps})]");
    let table = Helper::computed_table("GRUNDY", definition, std::mem::take(&mut values.values));
    vec![ClosedForm {
        term: table.of([Term::item() - values.start]),
        description: String::new(),
        horizon: 0,
    }]
}

/// Searches for the Grundy value as a formula of the heap, which stands in as one more input.
fn of_heap_and_parameters(
    lab: &Lab,
    machine: &mut Machine,
    parameters: &[usize],
) -> Option<ClosedForm> {
    let heap = lab.simplest.len();
    let mut allowance = StepLimits::new(lab.steps(1), 16);
    let (mut settings, mut cases) = (Vec::new(), Vec::new());
    for example in lab.examples() {
        let setting: Vec<&Value> = parameters
            .iter()
            .map(|&input| &example.case[input])
            .collect();
        if settings.len() < SETTINGS && !settings.contains(&setting) {
            settings.push(setting);
            let values = grundy_values(
                machine,
                &example.case.to_vec(),
                HEAPS_PER_SETTING,
                i64::MAX,
                &mut allowance,
            );
            cases.extend(
                values
                    .entries()
                    .map(|(at, value)| ([example.case, &[Value::Int(at)]].concat(), value)),
            );
        }
    }
    let examples: Vec<Example> = cases
        .iter()
        .map(|(case, answer)| Example {
            case,
            answer: *answer,
        })
        .collect();
    let inputs = parameters
        .iter()
        .chain([&heap])
        .map(|&input| Ingredient::new(Term::input(input), 1));
    let ingredients: Vec<Ingredient> = inputs
        .chain(remainders(heap, parameters, &lab.subject.reading.constants))
        .collect();
    let search = FormulaSearch {
        ingredients: &ingredients,
        constants: &lab.subject.reading.constants,
        is_numeric: true,
        breadth: Breadth::NARROW,
    };
    // With one heap, the outcome is found as easily without its Grundy value.
    let is_sum =
        !lab.subject.lists().is_empty() || lab.subject.scalars().len() > parameters.len() + 1;
    match search.fit(&examples, || {
        is_sum && !examples.is_empty() && lab.reference.may_go_on()
    })? {
        Fit::Exact(term) => Some(ClosedForm {
            term: term.replace(&Term::input(heap), &Term::item()),
            description: String::new(),
            horizon: 0,
        }),
        Fit::Miss(_) => None,
    }
}
