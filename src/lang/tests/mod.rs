//! Text in, text out. What accepted programs print is tested against CPython in `tests/suite`.
//!
//! In a table, `===` starts an entry and `---` its expected outcome. `UPDATE_SNAPSHOTS=1` rewrites
//! the outcomes.

mod listing;

use std::fs;
use std::path::Path;

use super::infer::{Goal, Inference, Owner, VariableKey};
use super::ir::{Builtin, ExprKind, FunctionId, each_expr};
use super::library::{self, signatures};
use super::resolve::{Home, SymbolId};
use super::unit::Part;
use super::{Play, Type, Unit, compile, compile_expression, with_types};
use crate::diagnostic::{Diagnostic, Snippet};

fn inputs() -> Vec<(String, Type)> {
    let inputs = [
        ("n", Type::Int),
        ("a", Type::list(Type::Int)),
        ("s", Type::Str),
    ];
    inputs.map(|(name, ty)| (name.to_owned(), ty)).into()
}

/// Lines are `code`, unless one such as `[setup]` or `[misere rules]` says otherwise.
fn unit(text: &str) -> Unit {
    let mut sections = [None, None, Some(String::new())];
    let mut current = 2;
    for line in text.split_inclusive('\n') {
        match line.trim_end() {
            "[rules]" | "[misere rules]" => current = 0,
            "[setup]" => current = 1,
            "[code]" => current = 2,
            _ => sections[current].get_or_insert_default().push_str(line),
        }
    }
    let [rules, setup, code] =
        sections.map(|text| text.map(|text| Snippet::standalone("test", &text)));
    let play = if text.contains("[misere rules]") {
        Play::Misere
    } else {
        Play::Normal
    };
    Unit {
        rules,
        play,
        setup,
        ..Unit::new(inputs(), code.unwrap())
    }
}

/// The text that is pointed at, the message and the hint.
fn refusal(error: &Diagnostic) -> String {
    let place = error.place().expect("a refusal has a place");
    let rendered = error.to_string();
    let (_, hint) = rendered.split_once("help: ").expect("a refusal has a hint");
    let marked = place.file.text[place.span.range()]
        .lines()
        .next()
        .unwrap_or_default();
    format!(
        "at `{marked}`: {}\nhint: {}\n",
        error.message(),
        hint.trim_end()
    )
}

fn check_table(name: &str, outcome: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src/lang/tests")
        .join(name);
    let expected = fs::read_to_string(&path).unwrap();
    let entries = expected.split("=== ").skip(1).map(|entry| {
        let (given, _) = entry.split_once("---\n").unwrap();
        format!(
            "=== {given}---\n{}\n",
            outcome(given.split_once('\n').unwrap().1)
        )
    });
    let actual: String = entries.collect();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return fs::write(path, actual).unwrap();
    }
    for (actual, expected) in actual.split("=== ").zip(expected.split("=== ")) {
        assert!(
            actual == expected,
            "expected:\n{expected}\nbut got:\n{actual}"
        );
    }
}

#[test]
fn programs_lower_as_listed() {
    check_table("lowering.txt", |text| match compile(&unit(text)) {
        Ok(program) => listing::listing(&program),
        Err(error) => panic!("{error}"),
    });
}

/// The type of each variable that the test binds, then of each function's result.
fn inferred(types: Inference) -> String {
    let (names, mut lines) = (types.names, String::new());
    for (id, symbol) in names.symbols.iter().enumerate().skip(names.given.len()) {
        let owner = match symbol.home {
            Home::Top(part) if part > Part::Rules => continue,
            Home::Top(part) => Owner::Top(part),
            Home::Function(def) if names.defs[def.0].part > Part::Rules => continue,
            Home::Function(def) => match types.instances.iter().position(|it| it.key.def == def) {
                Some(first) => Owner::Function(FunctionId(first)),
                None => continue,
            },
        };
        let ty = types.type_of_variable(VariableKey::Named(owner, SymbolId(id)));
        lines += &format!("{}: {ty:#}\n", symbol.name);
    }
    for id in (0..types.instances.len()).map(FunctionId) {
        if types.part(Owner::Function(id)) <= Part::Rules {
            lines += &format!(
                "{}() -> {:#}\n",
                types.def(id).name,
                types.type_of_result(id)
            );
        }
    }
    lines
}

#[test]
fn types_are_inferred_as_listed() {
    check_table("inference.txt", |text| {
        let types = with_types(&unit(text), Goal::Program, |it| Ok(inferred(it)));
        types.unwrap_or_else(|error| refusal(&error))
    });
}

#[test]
fn every_implementation_that_a_signature_names_exists() {
    let defs = library::source().unwrap().body.iter();
    let defs = defs.filter_map(|it| Some(it.as_function_def_stmt()?.name.as_str()));
    for overload in signatures::all().filter(|it| it.is_function) {
        let exists = |name| defs.clone().any(|def| def == name);
        assert!(overload.definition.is_none_or(exists), "{}", overload.name);
    }
}

#[test]
fn refusals_have_their_place_and_hint() {
    check_table("refusals.txt", |text| match compile(&unit(text)) {
        Ok(_) => panic!("accepted:\n{text}"),
        Err(error) => refusal(&error),
    });
}

#[test]
fn picking_a_collection_copies_nothing() {
    let setting = "b = [n]\nd = {s: [n]}\ng = [[1], [2]]\ndef head(x):\n    return x[0]\n";
    let picks = [
        "z = d.get(s, [])\nprint(z)",
        "z = a if n else g[0] if s else []\nprint(z)",
        "if n:\n    z = a\nelse:\n    z = b\nprint(z)",
        "for x in d.get(s, []):\n    print(x)",
        "print(head(a if n else b))",
        "for z in (a, g[n]):\n    print(z[0])",
        "for entry in d.items():\n    print(entry[0], entry[1])",
        "x, y = (a, b) if n else (b, a)\nprint(x, y)",
        "x, y = g[0], g[1]\nif n:\n    x, y = y, x\nprint(x, y)",
        "def f(x, y):\n    if n:\n        x, y = y, x\n    return x[0] - y[0]\nprint(f(a, b))",
        "def f(x):\n    if n:\n        x = x[1:]\n    return x[0]\nprint(f(a))",
    ];
    for pick in picks {
        let program = compile(&unit(&format!("{setting}{pick}\nprint(a, b, g, len(d))"))).unwrap();
        for body in program.bodies() {
            each_expr(body, &mut |expr| {
                let copies = matches!(
                    expr.kind,
                    ExprKind::Copy(_) | ExprKind::Builtin(Builtin::Get, _)
                );
                assert!(!copies, "{}", listing::listing(&program));
            });
        }
    }
}

#[test]
fn oversized_code_is_refused() {
    let nested_calls = (0..4).fold("n".to_owned(), |inner, _| {
        format!("max({inner}{})", ", n".repeat(190))
    });
    let doubling: String = (0..40)
        .map(|i| format!("t{} = (t{i}, t{i})\n", i + 1))
        .collect();
    let texts = [
        (
            format!("x = {}1{}", "(".repeat(100_000), ")".repeat(100_000)),
            "nested",
        ),
        (format!("x = {}n", "-".repeat(100_000)), "tokens"),
        (format!("x = n{}", " + n".repeat(100_000)), "tokens"),
        (format!("x = n{}", " + n".repeat(300)), "nested"),
        (format!("x = n{}", "[0]".repeat(100_000)), "tokens"),
        (format!("x = {}0", "lambda p, q: ".repeat(50_000)), "tokens"),
        (format!("x = {nested_calls}"), "nested"),
        (format!("t0 = 1\n{doubling}"), "too large"),
        ("x = 1\n".repeat(6000), "statements"),
        ("#".repeat(2 << 20), "longer"),
    ];
    for (text, expected) in texts {
        let error = compile(&unit(&text)).expect_err(expected);
        assert!(error.message().contains(expected), "{}", error.message());
    }
}

#[test]
fn long_tables_and_call_chains_compile() {
    let table = format!("table = [{}]\nprint(table[n])", "7, ".repeat(20_000));
    let chain = (1..200).map(|i| format!("def f{i}(x):\n    return f{}(x) + 1\n", i - 1));
    let chain = format!(
        "def f0(x):\n    return x\n{}print(f199(n))",
        chain.collect::<String>()
    );
    assert_eq!(compile(&unit(&table)).unwrap().integers, [7]);
    assert_eq!(compile(&unit(&chain)).unwrap().functions.len(), 200);
}

/// Every entry of the tables, less one word at a time.
#[test]
fn damaged_programs_compile_or_are_refused_with_a_place() {
    let tables = [
        include_str!("inference.txt"),
        include_str!("lowering.txt"),
        include_str!("refusals.txt"),
    ];
    for entry in tables
        .into_iter()
        .flat_map(|table| table.split("=== ").skip(1))
    {
        let (given, _) = entry.split_once("---\n").unwrap();
        let (_, text) = given.split_once('\n').unwrap();
        let words: Vec<_> = text.split_inclusive([' ', '\n', '(', '[']).collect();
        for gone in 0..words.len() {
            let damaged = [&words[..gone], &words[gone + 1..]].concat().concat();
            if let Err(error) = compile(&unit(&damaged)) {
                refusal(&error);
            }
        }
    }
}

#[test]
fn an_expression_has_a_type_and_sees_math() {
    let result = |text| {
        compile_expression(&Snippet::standalone("test", text), &inputs()).map(|it| it.result)
    };
    assert_eq!(
        result(" all(gcd(x, n) == 1 for x in a)").unwrap(),
        Type::Bool
    );
    assert_eq!(result("math.isqrt(n) + pow(2, n)").unwrap(), Type::Int);
    assert_eq!(result("s[0]").unwrap(), Type::Str);
    assert!(result("n = 1").is_err());
}

#[test]
fn constants_and_the_inputs_that_rules_read_are_reported() {
    let text = "[rules]\ndef moves(p: int):\n    if p > 12:\n        yield p - len(s)\n[code]\nprint(grundy(n) % (10**9 + 7) - 3)";
    let program = compile(&unit(text)).unwrap();
    assert_eq!(program.integers, [3, 1_000_000_007]);
    assert_eq!(program.rule_integers, [12]);
    assert_eq!(program.game.unwrap().inputs_read, [2]);
}
