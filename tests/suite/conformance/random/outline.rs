//! Lays out a whole random program: its `setup`, its functions and its case.

use super::types::Type;
use super::writer::{Function, Variable, Writer, indented};
use crate::conformance::program::Program;

const IMPORTS: &str = "\
from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict, deque
from functools import cache
from heapq import heapify, heappop, heappush, nlargest, nsmallest
from itertools import accumulate, combinations, pairwise, permutations, product
from math import ceil, comb, factorial, floor, gcd, inf, isqrt, lcm, perm, prod, sqrt
";

const STARTING_TYPES: &[&str] = &[
    "int",
    "list[int]",
    "list[list[int]]",
    "str",
    "T",
    "T",
    "T",
    "dict[K,T]",
];
const RESULT_TYPES: &[&str] = &["int", "int", "int", "bool", "str", "list[int]", "T"];

/// A program that does something only in cases whose `which` is its seed.
pub fn random_program(seed: u64) -> Program {
    let writer = &mut Writer::new(seed, format!("_{seed}"));
    let count = writer.choices.below(4).saturating_sub(1);
    let setup = definitions(writer) + &declarations(writer, count);
    let lasting = writer.variables.clone();
    for input in ["n", "case"] {
        writer.declare(input, &Type::parse("int"), false);
    }
    let count = 2 + writer.choices.below(3);
    let start = declarations(writer, count);
    let is_enclosed = writer.choices.percent(30);
    let functions: String = (0..writer.choices.below(3))
        .map(|_| function(writer, &lasting, is_enclosed))
        .collect();
    writer.returns = Some(None);
    let count = 3 + writer.choices.below(5);
    let mut body = writer.statements(count) + &writer.show_variables(0);
    if writer.has_topic("exceptions") {
        let error = writer.name("e");
        let handler = format!("except Stop_N as {error}:\n    print(\"stopped\", {error}.code)");
        body = format!("try:\n{}\n{handler}", indented(&body));
    }
    let code = if is_enclosed {
        let (name, globals) = (writer.name("main"), sharing("global", &lasting));
        let body = indented(&format!("{globals}{start}{functions}{body}"));
        format!("def {name}():\n{body}\nif which == {seed}:\n    {name}()\n")
    } else {
        format!(
            "{functions}if which == {seed}:\n{}\n",
            indented(&(start + &body))
        )
    };
    let suffix = format!("_{seed}");
    Program {
        setup: setup.replace("_N", &suffix),
        code: code.replace("_N", &suffix),
        ..Program::default()
    }
}

/// The classes and functions that the program's topics need.
fn definitions(writer: &Writer) -> String {
    let sections = include_str!("definitions.py").split("# [").skip(1);
    sections
        .filter_map(|section| section.split_once("]\n"))
        .filter(|(topic, _)| writer.has_topic(topic))
        .map(|(_, text)| text)
        .collect()
}

/// One program that holds all of these.
pub fn packed<'a>(programs: impl IntoIterator<Item = &'a Program>) -> Program {
    let mut all = Program {
        setup: IMPORTS.into(),
        ..Program::default()
    };
    for program in programs {
        all.setup += &program.setup;
        all.code += &program.code;
    }
    all
}

/// Until the input's names are in scope these run for every program of a spec, and so cannot fail.
fn declarations(writer: &mut Writer, count: usize) -> String {
    let is_setup = writer.variables.is_empty();
    let lines = (0..count).map(|_| {
        let pattern = writer.pattern(STARTING_TYPES);
        let (name, ty) = (writer.name("g"), Type::draw(pattern, &mut writer.choices));
        let value = if is_setup {
            writer.literal(&ty)
        } else {
            writer.value(&ty)
        };
        writer.declare(&name, &ty, true);
        format!("{name} = {value}\n")
    });
    lines.collect()
}

fn function(writer: &mut Writer, lasting: &[Variable], is_enclosed: bool) -> String {
    let outer = writer.variables.clone();
    let is_cached = writer.choices.percent(15);
    let mut declared = String::new();
    for (number, variable) in writer.variables.iter_mut().enumerate() {
        variable.is_assignable &= writer.choices.percent(50);
        let keyword = if is_enclosed && number >= lasting.len() {
            "nonlocal"
        } else {
            "global"
        };
        declared += &sharing(keyword, std::slice::from_ref(variable));
    }
    let (mut signature, mut params) = signature(writer, is_cached);
    let callable = writer.functions.len();
    let mut result = signature.result.clone();
    writer.yields = !is_cached && writer.has_topic("generators") && writer.choices.percent(60);
    if writer.yields {
        (signature.result, result) = (Some(Type::parse("iter[int]")), None);
    }
    let ending = |writer: &mut Writer| result.as_ref().map_or(String::new(), |ty| writer.value(ty));
    if writer.choices.percent(30) {
        let depth = writer.name("depth");
        declared += &format!("if {depth} == 0:\n    return {}\n", ending(writer));
        params.insert(0, format!("{depth}: int"));
        signature.first_argument = Some(format!("{depth} - 1"));
        writer.functions.push(signature.clone());
        signature.first_argument = Some("2".into());
    }
    (writer.returns, writer.block_depth) = (Some(result.clone()), 1);
    let count = 1 + writer.choices.below(4);
    let statements = writer.statements(count);
    let last = if writer.yields {
        format!("yield {}", writer.value(&Type::parse("int")))
    } else {
        format!("return {}", ending(writer))
    };
    let body = format!("{declared}{statements}\n{last}");
    writer.yields = false;
    (writer.variables, writer.block_depth) = (outer, 0);
    writer.functions.truncate(callable);
    let decorator = if is_cached { "@cache\n" } else { "" };
    let header = format!("{decorator}def {}({})", signature.name, params.join(", "));
    writer.functions.push(signature);
    match result.filter(|_| writer.choices.percent(70)) {
        Some(ty) => format!("{header} -> {ty}:\n{}\n", indented(&body)),
        None => format!("{header}:\n{}\n", indented(&body)),
    }
}

/// Draws a function's types, and brings its parameters into scope.
fn signature(writer: &mut Writer, is_cached: bool) -> (Function, Vec<String>) {
    let (mut params, mut written) = (Vec::new(), Vec::new());
    for _ in 0..writer.choices.below(3) + usize::from(is_cached) {
        let pattern = if is_cached {
            "K"
        } else {
            writer.pattern(STARTING_TYPES)
        };
        let (name, ty) = (writer.name("p"), Type::draw(pattern, &mut writer.choices));
        writer.declare(&name, &ty, true);
        written.push(format!("{name}: {ty}"));
        params.push(ty);
    }
    let pattern = if is_cached {
        "I"
    } else {
        writer.pattern(RESULT_TYPES)
    };
    let has_result = is_cached || writer.choices.percent(85);
    let function = Function {
        name: writer.name("f"),
        first_argument: None,
        params,
        result: has_result.then(|| Type::draw(pattern, &mut writer.choices)),
    };
    (function, written)
}

/// The `global` or `nonlocal` lines that let these variables be assigned.
fn sharing(keyword: &str, variables: &[Variable]) -> String {
    let assignable = variables.iter().filter(|variable| variable.is_assignable);
    assignable
        .map(|variable| format!("{keyword} {}\n", variable.name))
        .collect()
}
