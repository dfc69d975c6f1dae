//! Where CPython raises, or an int passes 64 bits under `integers = "64"`, the interpreter shows the
//! line and the values.

use super::backends::{cpython, difference, interpret};
use super::program::{Program, cases};

/// Code whose last line fails when `n` is 3, and what the error says.
const RAISING: &[(&str, &str)] = &[
    ("print(7 // (n - 3))", "division by zero in 7 // 0"),
    ("print(7 % (n - 3))", "division by zero in 7 % 0"),
    ("print(n * n % (n - 3))", "division by zero in 9 % 0"),
    ("print(f'{7 / (n - 3):.1f}')", "division by zero in 7 / 0"),
    (
        "print(f'{1.5 / (n - 3):.1f}')",
        "division by zero in 1.5 / 0",
    ),
    ("print(1 << 2 - n)", "negative shift count in 1 << -1"),
    ("print(pow(n, -1, 6))", "pow(3, -1, 6)"),
    (
        "a = [1, 2, 3]\nprint(a[n])",
        "index 3 is out of range for a length of 3",
    ),
    (
        "a = [1, 2]\na[-n] = 0",
        "index -3 is out of range for a length of 2",
    ),
    (
        "a = [(1, 2)]\nprint(a[n][0])",
        "index 3 is out of range for a length of 1",
    ),
    (
        "a = [[1], [2]]\nprint(a[1][n])",
        "index 3 is out of range for a length of 1",
    ),
    (
        "print('abc'[n])",
        "index 3 is out of range for a length of 3",
    ),
    (
        "d = {(1, 'a'): 2}\nprint(d[n, 'b'])",
        "the key (3, \"b\") is missing",
    ),
    ("d = {1: 2}\nd[n] += 1", "the key 3 is missing"),
    ("d = {1: 2}\ndel d[n]", "the key 3 is missing"),
    ("a = [0] * (n - 3)\nprint(a.pop())", "empty"),
    ("a = [0] * (n - 3)\nprint(max(a))", "empty"),
    ("print(*[1, 2][::n - 3])", "step"),
    ("for i in range(0, 9, n - 3): print(i)", "step"),
    ("print(int('1x' * n))", "int(\"1x1x1x\")"),
    ("import math\nprint(math.isqrt(-n))", "isqrt(-3)"),
    ("import math\nprint(f'{math.sqrt(-n):.1f}')", "sqrt(-3.0)"),
    (
        "if n > 3:\n    late = 1\nprint(late)",
        "`late` is read before it has a value",
    ),
    (
        "print('abc'.index('c'))\nprint('xyz'.index('w' * n))",
        "not found",
    ),
    ("print('abc'.rindex('a', n))", "not found"),
    ("a = [n, 5]\nassert sum(a) == n", "a = [3, 5]"),
];

/// Code that CPython runs, with ints of any size.
const OVERFLOWING: &[(&str, &str)] = &[
    ("print(n + 9223372036854775805)", "3 + 9223372036854775805"),
    (
        "print(-9223372036854775806 - n)",
        "-9223372036854775806 - 3",
    ),
    ("print(n * 2 ** 62)", "3 * 4611686018427387904"),
    (
        "print((n * 2 ** 62 + 1) % 7)",
        "reduce by the modulus sooner",
    ),
    ("print(n ** 40)", "3 ** 40"),
    ("print(n << 62)", "3 << 62"),
    (
        "print(abs(-9223372036854775805 - n))",
        "abs(-9223372036854775808)",
    ),
    (
        "print((-9223372036854775805 - n) // (2 - n))",
        "-9223372036854775808 // -1",
    ),
    (
        "print(sum([2 ** 62] * n))",
        "4611686018427387904 + 4611686018427387904",
    ),
    ("print(int(n * 1e19))", "int(3e19)"),
    ("import math\nprint(math.factorial(n * 7))", "overflow"),
    ("import math\nprint(math.comb(n * 30, 45))", "overflow"),
];

fn assert_each_is_an_error(table: &[(&str, &str)], cpython_raises: bool) {
    let program = |code: &str| Program {
        has_word_integers: !cpython_raises,
        ..Program::parse(code)
    };
    let programs: Vec<_> = table.iter().map(|(code, _)| program(code)).collect();
    let expected = cpython(programs.iter().map(|program| (program, cases(0))));
    for ((&(code, message), program), expected) in table.iter().zip(&programs).zip(expected) {
        assert_eq!(expected.error.is_some(), cpython_raises, "{code}");
        let ran = interpret(&program.archive(), &cases(0)).exits(1);
        ran.says(message).says(code.lines().last().unwrap());
    }
}

#[test]
fn what_cpython_raises_is_an_error() {
    assert_each_is_an_error(RAISING, true);
}

#[test]
fn overflow_is_an_error_with_64_bit_integers() {
    assert_each_is_an_error(OVERFLOWING, false);
}

#[test]
fn nothing_overflows_by_default() {
    for (code, _) in OVERFLOWING {
        let program = Program::parse(code);
        let expected = cpython([(&program, cases(0))]).remove(0).printed;
        let ran = interpret(&program.archive(), &cases(0));
        let difference = difference("the interpreter", &ran, &expected);
        assert_eq!(difference, None, "{code}");
    }
}
