//! Budgets, and what lasts from case to case. `tests/suite/conformance` checks what is printed.

use super::{Budget, Executable, Machine, Stop};
use crate::diagnostic::Snippet;
use crate::lang::ir::Program;
use crate::lang::{self, Play, Type, Unit, Value};

const AMPLE: Budget = Budget {
    steps: 100_000_000,
    bytes: 64 << 20,
};

const TAKE_UP_TO_K: &str = "\
def moves(pile: int):
    for take in range(1, min(k, pile) + 1):
        yield pile - take
";

/// Code that has the inputs `n` and `k`.
fn unit(setup: &str, code: &str) -> Unit {
    let inputs = ["n", "k"].map(|name| (name.to_owned(), Type::Int));
    Unit {
        setup: Some(Snippet::standalone("setup", setup)),
        ..Unit::new(inputs.into(), Snippet::standalone("code", code))
    }
}

fn game(rules: &str, play: Play, code: &str) -> Unit {
    Unit {
        rules: Some(Snippet::standalone("rules", rules)),
        play,
        ..unit("", code)
    }
}

fn compiled(unit: &Unit) -> Program {
    lang::compile(unit).unwrap_or_else(|refusal| panic!("{refusal}"))
}

fn machine(unit: &Unit) -> Machine {
    Machine::new(&Executable::new(&compiled(unit)).unwrap(), AMPLE).unwrap()
}

/// What a case prints, unless it is out of budget.
fn answer(machine: &mut Machine, inputs: [i64; 2], budget: Budget) -> Option<String> {
    let mut output = Vec::new();
    match machine.run_case(1, &inputs.map(Value::Int), budget, &mut output) {
        Ok(()) => Some(String::from_utf8(output).unwrap().trim_end().into()),
        Err(Stop::Error(error)) => panic!("{error}"),
        Err(Stop::OutOfBudget) => {
            assert_eq!(output, b"");
            None
        }
    }
}

fn steps(steps: u64) -> Budget {
    Budget { steps, ..AMPLE }
}

fn bytes(bytes: usize) -> Budget {
    Budget { bytes, ..AMPLE }
}

#[test]
fn a_case_needs_exactly_the_steps_that_it_used_before() {
    let code = "print('a')\nprint(len({(v * v % 97, str(v % 5)) for v in range(n)}))";
    let mut first = machine(&unit("", code));
    let printed = answer(&mut first, [500, 0], AMPLE);
    let (used, mut second) = (first.steps_used(), machine(&unit("", code)));
    assert_eq!(answer(&mut second, [500, 0], steps(used - 1)), None);
    assert_eq!(answer(&mut second, [500, 0], steps(used)), printed);
}

#[test]
fn bulk_work_is_paid_for_before_it_is_done() {
    let huge = [
        "print(len([0] * n))",
        "print(len([1, 2] * n))",
        "print(len('ab' * n))",
        "print(len([[0] * 1000 for _ in range(n)]))",
        "print(len(list(range(n))))",
        "print(f'{k:{n}}')",
        "a = [0] * 1000\nwhile n: a.sort()",
        "a = [0] * 100000\nwhile n: k += len(a[1:])",
        "s = 'ab'\nwhile n: s += s",
        "while n: print(k)",
    ];
    for code in huge {
        let mut machine = machine(&unit("", code));
        for n in [1 << 40, i64::MAX] {
            assert_eq!(
                answer(&mut machine, [n, 0], steps(1_000_000)),
                None,
                "{code}"
            );
        }
    }
}

#[test]
fn only_what_is_alive_counts_as_memory() {
    let garbage = "for i in range(n):\n    row = [i] * 100\n    k += row[-1]\nprint(k)";
    let kept = "rows = [[i] * 100 for i in range(n)]\nprint(sum(row[-1] for row in rows))";
    let (mut garbage, mut kept) = (machine(&unit("", garbage)), machine(&unit("", kept)));
    let budget = bytes(1 << 20);
    assert_eq!(
        answer(&mut garbage, [20_000, 0], budget).unwrap(),
        "199990000"
    );
    assert_eq!(answer(&mut kept, [20_000, 0], budget), None);
    assert_eq!(answer(&mut kept, [1000, 0], budget).unwrap(), "499500");
}

#[test]
fn collections_survive_the_collection_of_garbage() {
    let code = "\
from collections import deque
def walk(depth: int, mine: list[int]) -> int:
    return sum(mine) + (walk(depth - 1, [depth] * 2000) if depth else 0) - sum(mine) + depth
groups = {}
queue = deque()
for i in range(n):
    groups.setdefault(str(i % 50), []).append((i, [i] * 20))
    queue.appendleft(str(i) * 30)
print(walk(100, [0]), sum(row[-1] for v in groups.values() for _, row in v), queue[-2][0])";
    let printed = answer(&mut machine(&unit("", code)), [4000, 0], AMPLE);
    assert_eq!(printed.unwrap(), "5050 7998000 1");
}

#[test]
fn recursion_is_as_deep_as_memory_allows() {
    let code =
        "def depth(m: int) -> int:\n    return depth(m - 1) + 1 if m else 0\nprint(depth(n))";
    let mut machine = machine(&unit("", code));
    assert_eq!(
        answer(&mut machine, [1_000_000, 0], AMPLE).unwrap(),
        "1000000"
    );
    assert_eq!(answer(&mut machine, [1_000_000, 0], bytes(1 << 20)), None);
    assert_eq!(
        answer(&mut machine, [1000, 0], bytes(1 << 20)).unwrap(),
        "1000"
    );
}

#[test]
fn a_file_starts_with_what_setup_left() {
    let code = "seen.append(n)\nfor i in range(n): seen[0] += 1\nprint(*seen)";
    let mut machine = machine(&unit("seen = [0]\nprint('hello')", code));
    for _ in 0..2 {
        let mut output = Vec::new();
        machine.begin_file(&mut output);
        assert_eq!(output, b"hello\n");
        assert_eq!(answer(&mut machine, [1, 0], AMPLE).unwrap(), "1 1");
        assert_eq!(answer(&mut machine, [2, 0], AMPLE).unwrap(), "3 1 2");
        assert_eq!(answer(&mut machine, [1000, 0], steps(100)), None);
        assert_eq!(
            answer(&mut machine, [1, 0], AMPLE),
            None,
            "`seen` is half changed"
        );
    }
}

#[test]
fn a_cache_of_setup_outlasts_files_but_never_crowds_out_a_case() {
    let setup = "from functools import cache\n@cache\n\
        def total(m: int) -> int:\n    return m + total(m - 1) if m % 1000 else 0";
    let mut machine = machine(&unit(setup, "print(total(n))"));
    assert_eq!(answer(&mut machine, [999, 0], steps(500)), None);
    assert_eq!(answer(&mut machine, [999, 0], AMPLE).unwrap(), "499500");
    machine.begin_file(&mut Vec::new());
    assert_eq!(
        answer(&mut machine, [999, 0], steps(500)).unwrap(),
        "499500"
    );
    for start in (0..200_000).step_by(1000) {
        let printed = answer(&mut machine, [start + 999, 0], bytes(1 << 20));
        assert_eq!(printed, Some((999 * start + 499_500).to_string()));
    }
}

#[test]
fn a_game_is_remembered_for_each_value_that_its_rules_read() {
    let mut machine = machine(&game(TAKE_UP_TO_K, Play::Normal, "print(grundy(n))"));
    for budget in [AMPLE, steps(100)] {
        for k in [2, 5, 3] {
            let printed = answer(&mut machine, [1001, k], budget);
            assert_eq!(printed, Some((1001 % (k + 1)).to_string()));
        }
    }
}

#[test]
fn a_search_that_is_given_up_on_keeps_what_it_finished() {
    let nim = "def moves(pile: int):\n    for left in range(pile):\n        yield left";
    let searches = [
        (Play::Normal, "print(grundy(n))", "300"),
        (Play::Normal, "print(wins_sum([n, n]))", "False"),
        (Play::Misere, "print(wins_sum([n // 10, n // 10]))", "False"),
    ];
    for (play, code, expected) in searches {
        let mut machine = machine(&game(nim, play, code));
        let mut attempts = (0..100).map(|_| answer(&mut machine, [300, 0], steps(20_000)));
        assert_eq!(attempts.next(), Some(None));
        assert_eq!(attempts.flatten().next().unwrap(), expected);
    }
}

#[test]
fn a_long_game_needs_no_native_stack_and_an_endless_one_stops() {
    let mut long = machine(&game(TAKE_UP_TO_K, Play::Misere, "print(wins(n))"));
    assert_eq!(answer(&mut long, [300_001, 2], AMPLE).unwrap(), "False");
    let rules = "def moves(at: int):\n    yield at + 1";
    let mut endless = machine(&game(rules, Play::Normal, "print(wins(n))"));
    assert_eq!(answer(&mut endless, [0, 0], bytes(1 << 20)), None);
    assert!(endless.steps_used() < AMPLE.steps / 10);
}

#[test]
fn a_game_can_be_asked_about_directly() {
    let rules = "def moves(row: int):\n    for left in range(row - k + 1):\n        \
        yield split(left, row - k - left)";
    let mut machine = machine(&game(rules, Play::Normal, "print(n)"));
    let inputs = [0, 2].map(Value::Int);
    // Dawson's Kayles, the octal game 0.07.
    for (row, value) in (0..).zip([0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4]) {
        assert_eq!(
            machine.wins(&inputs, &Value::Int(row), AMPLE).unwrap(),
            value != 0
        );
        assert_eq!(
            machine.grundy(&inputs, &Value::Int(row), AMPLE).unwrap(),
            value
        );
    }
    let moves = machine.moves(&inputs, &Value::Int(3), AMPLE).unwrap();
    assert_eq!(moves, [[0, 1].map(Value::Int), [1, 0].map(Value::Int)]);
}

#[test]
fn the_ways_that_conditions_went_are_recorded() {
    let code = "if n > 5 and k > 5:\n    print(1)";
    let executable = Executable::recording_branches(&compiled(&unit("", code))).unwrap();
    let mut machine = Machine::new(&executable, AMPLE).unwrap();
    answer(&mut machine, [0, 9], AMPLE);
    answer(&mut machine, [9, 0], AMPLE);
    let branches = machine.take_branches();
    let ways = (branches.iter()).map(|way| {
        (
            &code[way.condition.at.span.range()],
            way.went_true,
            way.went_false,
        )
    });
    assert_eq!(
        ways.collect::<Vec<_>>(),
        [("n > 5", true, true), ("k > 5", false, true)]
    );
    assert_eq!(machine.take_branches(), []);
}

#[test]
fn an_expression_gives_its_value() {
    let names = [("words".to_owned(), Type::list(Type::Str))];
    let expression = Snippet::standalone("require", "(len(words), sorted(words))");
    let executable =
        Executable::new(&lang::compile_expression(&expression, &names).unwrap()).unwrap();
    let list = |words: [&str; 2]| Value::List(words.map(|word| Value::Str(word.into())).into());
    let value = executable
        .evaluate(&[list(["pear", "fig"])], AMPLE)
        .unwrap();
    assert_eq!(
        value,
        Value::Tuple(vec![Value::Int(2), list(["fig", "pear"])])
    );
}
