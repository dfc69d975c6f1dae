//! Reading a line at a time, with `input().split()`.

use super::indented;
use crate::input::outline::{Count, Part, Step, Token, Variable};
use crate::input::{Format, PYTHON_SCANNER};

const WORDS: &str = "input().split()";
/// What a format's expressions may use with no import.
const FROM_MATH: [&str; 10] = [
    "ceil",
    "comb",
    "factorial",
    "floor",
    "gcd",
    "isqrt",
    "lcm",
    "perm",
    "prod",
    "sqrt",
];

pub fn read(steps: &[Step], counters: &[String], skips_blank_lines: bool) -> Vec<String> {
    let array = |variable: &Variable, length: &Count| match length.may_be_zero {
        false => listed(variable, WORDS),
        _ if skips_blank_lines => format!("{} if {} else []", listed(variable, WORDS), length.text),
        // A file may end without its last, empty line.
        _ => listed(variable, "sys.stdin.readline().split()"),
    };
    let step = |step: &Step| match step {
        Step::Line(parts) if let [Part::Array(variable, length)] = &parts[..] => {
            vec![format!("{} = {}", variable.name, array(variable, length))]
        }
        Step::Line(parts) => line(parts, ""),
        Step::Columns(rows, columns) if let [only] = &columns[..] => {
            vec![format!(
                "{} = [{} for _ in range({})]",
                only.name,
                whole_line(only),
                rows.text
            )]
        }
        Step::Columns(rows, columns) => {
            let count = if rows.text.contains(' ') {
                format!("({})", rows.text)
            } else {
                rows.text.clone()
            };
            let blank = |it: &Variable| {
                format!(
                    "[{}] * {count}",
                    if it.token == Token::Word { "\"\"" } else { "0" }
                )
            };
            let (names, blanks): (Vec<_>, Vec<_>) =
                columns.iter().map(|it| (&*it.name, blank(it))).unzip();
            let row = Vec::from_iter(columns.iter().cloned().map(Part::Value));
            let head = format!("for {} in range({})", counters[0], rows.text);
            let lists = format!("{} = {}", names.join(", "), blanks.join(", "));
            [
                vec![lists],
                block(head, line(&row, &format!("[{}]", counters[0]))),
            ]
            .concat()
        }
        Step::Matrix(rows, variable, width) => {
            vec![format!(
                "{} = [{} for _ in range({})]",
                variable.name,
                array(variable, width),
                rows.text
            )]
        }
        Step::Loop(rows, body) => block(
            format!("for _ in range({})", rows.text),
            read(body, counters, skips_blank_lines),
        ),
        Step::Stop(condition) => block(
            format!("if {}", spelled(condition)),
            vec!["break".to_owned()],
        ),
    };
    steps.iter().flat_map(step).collect()
}

/// The reading code of any format, and the helpers that it needs.
pub fn general(format: &Format) -> (Vec<String>, Vec<String>) {
    let reader = format.reader();
    let is_called = |name: &&str| reader.code.contains(&format!("{name}("));
    let methods = PYTHON_SCANNER
        .split("def ")
        .filter_map(|it| Some(it.split_once('(')?.0));
    let used = methods.filter(|it| *it == "read_int" || is_called(it));
    let bindings = used.map(|name| format!("{name} = scanner.{name}\n"));
    let imports = FROM_MATH
        .into_iter()
        .filter(is_called)
        .map(|name| format!("from math import {name}\n"));
    let math = reader
        .code
        .contains("math.")
        .then(|| "import math\n".to_owned());
    let helpers = vec![
        math.into_iter().chain(imports).collect::<String>() + PYTHON_SCANNER,
        format!(
            "scanner = Input(sys.stdin.read())\n{}",
            bindings.collect::<String>()
        ),
    ];
    (reader.code.lines().map(str::to_owned).collect(), helpers)
}

/// `suffix` follows the name of each single value.
fn line(parts: &[Part], suffix: &str) -> Vec<String> {
    let (last, before) = (&parts[parts.len() - 1], &parts[..parts.len() - 1]);
    let (star, last) = match last {
        Part::Value(only) if before.is_empty() => {
            return vec![format!("{}{suffix} = {}", only.name, whole_line(only))];
        }
        Part::Value(variable) => ("", variable),
        Part::Array(variable, _) => ("*", variable),
        Part::Branch(_) => return word_by_word(parts, suffix),
    };
    let alike = |part: &Part| {
        part.value()
            .filter(|it| parser(it) == parser(last))
            .map(|it| format!("{}{suffix}, ", it.name))
    };
    match before.iter().map(alike).collect::<Option<String>>() {
        Some(names) => vec![format!(
            "{names}{star}{}{suffix} = {}",
            last.name,
            mapped(last, WORDS)
        )],
        None => word_by_word(parts, suffix),
    }
}

fn word_by_word(parts: &[Part], suffix: &str) -> Vec<String> {
    [
        vec![format!("words = iter({WORDS})")],
        from_words(parts, suffix),
    ]
    .concat()
}

fn from_words(parts: &[Part], suffix: &str) -> Vec<String> {
    let next = |it: &Variable| {
        parser(it).map_or("next(words)".to_owned(), |parser| {
            format!("{parser}(next(words))")
        })
    };
    let part = |part: &Part| match part {
        Part::Value(it) => vec![format!("{}{suffix} = {}", it.name, next(it))],
        Part::Array(it, length) => vec![format!(
            "{} = [{} for _ in range({})]",
            it.name,
            next(it),
            length.text
        )],
        Part::Branch(arms) => (arms.iter().enumerate())
            .flat_map(|(at, (condition, parts))| {
                let head = match condition {
                    Some(condition) => format!(
                        "{} {}",
                        if at == 0 { "if" } else { "elif" },
                        spelled(condition)
                    ),
                    None => "else".to_owned(),
                };
                block(head, from_words(parts, suffix))
            })
            .collect(),
    };
    parts.iter().flat_map(part).collect()
}

fn parser(variable: &Variable) -> Option<&'static str> {
    match variable.token {
        Token::Int | Token::LargeInt => Some("int"),
        Token::Real => Some("float"),
        Token::Word => None,
    }
}

fn whole_line(variable: &Variable) -> String {
    parser(variable).map_or("input().strip()".to_owned(), |parser| {
        format!("{parser}(input())")
    })
}

fn mapped(variable: &Variable, words: &str) -> String {
    parser(variable).map_or(words.to_owned(), |parser| format!("map({parser}, {words})"))
}

fn listed(variable: &Variable, words: &str) -> String {
    parser(variable).map_or(words.to_owned(), |_| {
        format!("list({})", mapped(variable, words))
    })
}

fn spelled(condition: &str) -> String {
    condition.replace(" && ", " and ").replace(" || ", " or ")
}

fn block(head: String, mut body: Vec<String>) -> Vec<String> {
    if body.is_empty() {
        body.push("pass".to_owned());
    }
    [format!("{head}:")]
        .into_iter()
        .chain(indented(body))
        .collect()
}
