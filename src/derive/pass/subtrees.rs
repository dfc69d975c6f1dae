//! Folds over subtrees: each vertex has one or two values, into which its children's are combined.

use std::sync::Arc;

use super::sieve::Sieve;
use super::view::{Frame, TreeColumns};
use crate::derive::term::{Binary, Routine, Term, TermNode};
use crate::lang::Value;

const NAMES: [&str; 2] = ["$first", "$second"];

/// One value of a vertex. In its terms the inputs are the child's two values, the weight of its
/// edge, and the vertex's own number from the input.
#[derive(Clone)]
struct State {
    initial: Term,
    operator: Binary,
    message: Term,
}

pub fn enumerate(frame: &Arc<Frame>, sieve: &mut Sieve) {
    let Some(tree) = &frame.view.tree else {
        return;
    };
    let [first, second, weight, own] = [0, 1, 2, 3].map(Term::input);
    let mut starts = vec![
        (Binary::Add, 0.into()),
        (Binary::Add, 1.into()),
        (Binary::Mul, 1.into()),
        (Binary::Max, 0.into()),
    ];
    starts.extend(
        tree.value
            .iter()
            .flat_map(|_| [Binary::Add, Binary::Max, Binary::Min].map(|it| (it, own.clone()))),
    );
    let states = |starts: &[(Binary, Term)], messages: &[Term]| {
        let with = |(operator, initial): &(Binary, Term)| {
            Vec::from_iter(messages.iter().map(|message| State {
                initial: initial.clone(),
                operator: *operator,
                message: message.clone(),
            }))
        };
        Vec::from_iter(starts.iter().flat_map(with))
    };
    let extreme = |operator| first.clone().with(operator, &second);
    let shared = [
        first.clone(),
        second.clone(),
        first.clone() + &second,
        extreme(Binary::Max),
        extreme(Binary::Min),
    ];
    let pairs = states(&starts, &shared);
    let mut lone = vec![
        first.clone(),
        first.clone() + 1,
        Term::from(1) - &first,
        first.clone() % 2,
        first.clone().with(Binary::Max, 0),
        first.clone().with(Binary::Max, 1),
    ];
    lone.extend(tree.weight.iter().flat_map(|_| {
        [
            first.clone() + &weight,
            first.clone().with(Binary::Min, &weight),
            (first.clone() + &weight).with(Binary::Max, 0),
        ]
    }));
    starts.push((Binary::Xor, 0.into()));
    sieve.make_room(2000);
    for state in states(&starts, &lone) {
        offer(frame, tree, &[state], std::slice::from_ref(&first), sieve);
    }
    let results = [&shared[..1], &shared[2..]].concat();
    for (state, other) in pairs
        .iter()
        .flat_map(|state| pairs.iter().map(move |other| (state, other)))
    {
        offer(
            frame,
            tree,
            &[state.clone(), other.clone()],
            &results,
            sieve,
        );
    }
}

fn offer(
    frame: &Arc<Frame>,
    tree: &TreeColumns,
    states: &[State],
    results: &[Term],
    sieve: &mut Sieve,
) -> Option<()> {
    let column = |column: Option<usize>, row: usize| {
        Value::Int(column.map_or(0, |it| frame.columns[it][row]))
    };
    let parents = &frame.columns[tree.parent];
    let mut rows = Vec::from_iter((0..parents.len()).map(|row| {
        [
            Value::Int(0),
            Value::Int(0),
            column(tree.weight, row),
            column(tree.value, row),
        ]
    }));
    for row in &mut rows {
        for (at, state) in states.iter().enumerate() {
            row[at] = Value::Int(state.initial.on(row)?);
        }
    }
    for example in &frame.examples {
        for row in example.clone().skip(1).rev() {
            let up = example.start + parents[row] as usize;
            for (at, state) in states.iter().enumerate() {
                let Value::Int(so_far) = rows[up][at] else {
                    return None;
                };
                rows[up][at] = Value::Int(
                    state
                        .operator
                        .apply(so_far, state.message.on(&rows[row])?)?,
                );
            }
        }
    }
    for result in results {
        let values: Vec<i64> = rows
            .iter()
            .map(|row| result.on(row))
            .collect::<Option<_>>()?;
        for reduction in [None, Some(Binary::Add), Some(Binary::Max)] {
            let reduce =
                |all: i64, &value: &i64| reduction.map_or(Some(all), |it| it.apply(all, value));
            let reduced = frame.examples.iter().map(|it| {
                values[it.start + 1..it.end]
                    .iter()
                    .try_fold(values[it.start], reduce)
            });
            sieve.offer(
                &reduced.collect::<Option<Vec<i64>>>()?,
                2 + 3 * states.len() as u32 + frame.view.cost,
                || {
                    let (frame, tree, states, result) =
                        (frame.clone(), tree.clone(), states.to_vec(), result.clone());
                    move || written(&frame, &tree, &states, &result, reduction)
                },
            );
        }
    }
    Some(())
}

fn written(
    frame: &Frame,
    tree: &TreeColumns,
    states: &[State],
    result: &Term,
    reduction: Option<Binary>,
) -> Term {
    let given = |column: Option<usize>| {
        column.map_or(String::new(), |it| frame.text(&frame.view.columns[it].term))
    };
    let names = |place: &str| {
        [
            format!("{}[{place}]", NAMES[0]),
            format!("{}[{place}]", NAMES[1]),
            given(tree.weight),
            given(tree.value),
        ]
    };
    let is_reduced =
        frame.modulus.is_some() && states.iter().any(|state| state.operator == Binary::Mul);
    let mut lines = frame.view.lines.clone();
    let mut body = String::from(
        "for $at in range(len($tree) - 1, 0, -1):\n    $vertex, $up, $edge = $tree[$at]",
    );
    for (state, name) in states.iter().zip(NAMES) {
        lines.push(match state.initial.constant() {
            Some(value) => format!("{name} = [{value}] * len($tree)"),
            None => format!(
                "{name} = [{} for $vertex, _, _ in $tree]",
                given(tree.value)
            ),
        });
        let mut next = Routine::expression(format!("{name}[$up]"))
            .of([])
            .with(state.operator, &state.message);
        if is_reduced {
            next = next % Routine::expression("@MOD").of([]);
        }
        body += &format!("\n    {name}[$up] = {}", next.template(&names("$at")));
    }
    let all = |function: &str| {
        format!(
            "{function}({} for $at in range(len($tree)))",
            result.template(&names("$at"))
        )
    };
    let value = match reduction {
        None => result.template(&names("0")),
        Some(Binary::Add) => all("sum"),
        Some(_) => all("max"),
    };
    lines.extend([body, format!("$result = {value}")]);
    let compares = |part: &&Term| {
        matches!(
            part.node(),
            TermNode::Binary(Binary::Min | Binary::Max | Binary::Rem, ..)
        )
    };
    let is_ring = reduction != Some(Binary::Max)
        && states
            .iter()
            .all(|it| matches!(it.operator, Binary::Add | Binary::Mul))
        && states
            .iter()
            .map(|it| &it.message)
            .chain([result])
            .all(|it| !it.parts().iter().any(compares));
    frame.term(
        Routine {
            lines,
            ..Routine::expression("$result")
        },
        (is_ring || !is_reduced).then_some(is_reduced),
    )
}
