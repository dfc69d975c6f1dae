//! Reading with the template's `read!`, which parses the next word.

use super::{block, branch};
use crate::input::outline::{Count, Part, Step, Token, Variable};

pub fn read(steps: &[Step]) -> Vec<String> {
    let step = |step: &Step| match step {
        Step::Line(parts) => line(parts),
        Step::Columns(rows, columns) if let [only] = &columns[..] => vec![list(only, rows)],
        Step::Columns(rows, columns) => {
            let lists = columns
                .iter()
                .map(|it| format!("let mut {}: Vec<{}> = Vec::new();", it.name, type_of(it)));
            let pushes = columns
                .iter()
                .map(|it| format!("{}.push(read!());", it.name));
            lists
                .chain(block(
                    format!("for _ in 0..{}", rows.text),
                    pushes.collect(),
                ))
                .collect()
        }
        Step::Matrix(rows, variable, width) => {
            let value = collected(rows, &collected(width, "read!()"));
            vec![format!(
                "let {}: Vec<Vec<{}>> = {value};",
                variable.name,
                type_of(variable)
            )]
        }
        Step::Loop(rows, body) => block(format!("for _ in 0..{}", rows.text), read(body)),
        Step::Stop(condition) => block(format!("if {condition}"), vec!["break;".to_owned()]),
    };
    steps.iter().flat_map(step).collect()
}

fn line(parts: &[Part]) -> Vec<String> {
    let part = |part: &Part| match part {
        Part::Value(it) => vec![format!("let {}: {} = read!();", it.name, type_of(it))],
        Part::Array(it, length) => vec![list(it, length)],
        Part::Branch(arms) => {
            let arms = arms
                .iter()
                .map(|(test, parts)| (test.as_ref(), line(parts)));
            branch(arms.collect(), |test| format!("if {test}"))
        }
    };
    parts.iter().flat_map(part).collect()
}

fn list(variable: &Variable, length: &Count) -> String {
    let (name, item) = (&variable.name, type_of(variable));
    format!(
        "let {name}: Vec<{item}> = {};",
        collected(length, "read!()")
    )
}

fn collected(count: &Count, item: &str) -> String {
    format!("(0..{}).map(|_| {item}).collect()", count.text)
}

fn type_of(variable: &Variable) -> &'static str {
    match variable.token {
        Token::Int if variable.is_size => "usize",
        Token::Int => "i64",
        Token::Real => "f64",
        Token::LargeInt | Token::Word => "String",
    }
}
