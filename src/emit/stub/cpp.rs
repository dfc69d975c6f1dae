//! Reading with `cin`.

use super::{block, branch};
use crate::input::outline::{Count, Part, Step, Token, Variable};

pub fn read(steps: &[Step], counters: &[String]) -> Vec<String> {
    let (i, j) = (&counters[0], &counters[1]);
    let step = |step: &Step| match step {
        Step::Line(parts) => line(parts, i),
        Step::Columns(rows, columns) => each(columns, rows, i),
        Step::Matrix(rows, variable, width) => {
            let (row, name) = (format!("vector<{}>", type_of(variable)), &variable.name);
            vec![
                format!(
                    "vector<{row} > {name}({}, {row}({}));",
                    rows.text, width.text
                ),
                counting(i, rows),
                format!("    {} cin >> {name}[{i}][{j}];", counting(j, width)),
            ]
        }
        Step::Loop(rows, body) => block(counting(i, rows), read(body, &counters[1..])),
        Step::Stop(condition) => vec![format!("if ({condition}) break;")],
    };
    steps.iter().flat_map(step).collect()
}

fn line(parts: &[Part], counter: &str) -> Vec<String> {
    let runs = parts.chunk_by(|a, b| matches!((a, b), (Part::Value(_), Part::Value(_))));
    let run = |run: &[Part]| match &run[0] {
        Part::Value(_) => {
            let variables = Vec::from_iter(run.iter().filter_map(Part::value).cloned());
            let mut lines = declarations(&variables, str::to_owned, "");
            lines.push(format!("{};", extraction(&variables, "")));
            lines
        }
        Part::Array(variable, length) => each(std::slice::from_ref(variable), length, counter),
        Part::Branch(arms) => {
            let arms = arms
                .iter()
                .map(|(test, parts)| (test.as_ref(), line(parts, counter)));
            branch(arms.collect(), |test| format!("if ({test})"))
        }
    };
    runs.flat_map(run).collect()
}

fn each(columns: &[Variable], count: &Count, counter: &str) -> Vec<String> {
    let mut lines = declarations(
        columns,
        |item| format!("vector<{item}>"),
        &format!("({})", count.text),
    );
    let row = extraction(columns, &format!("[{counter}]"));
    lines.push(format!("{} {row};", counting(counter, count)));
    lines
}

fn declarations(variables: &[Variable], whole: fn(&str) -> String, suffix: &str) -> Vec<String> {
    let declare = |alike: &[Variable]| {
        let names = Vec::from_iter(alike.iter().map(|it| it.name.clone() + suffix));
        format!("{} {};", whole(type_of(&alike[0])), names.join(", "))
    };
    variables
        .chunk_by(|a, b| a.token == b.token)
        .map(declare)
        .collect()
}

fn extraction(variables: &[Variable], suffix: &str) -> String {
    let targets = variables
        .iter()
        .map(|it| format!(" >> {}{suffix}", it.name));
    format!("cin{}", targets.collect::<String>())
}

fn counting(counter: &str, count: &Count) -> String {
    format!(
        "for (int {counter} = 0; {counter} < {}; {counter}++)",
        count.text
    )
}

fn type_of(variable: &Variable) -> &'static str {
    match variable.token {
        Token::Int => "ll",
        Token::Real => "double",
        Token::LargeInt | Token::Word => "string",
    }
}
