use super::*;
use crate::lang::ir::each_expr;
use crate::lang::ir::test_support::compiled;

/// With `n` in 1..100, and `a` of 1 to 5 items in -7..7.
fn analysed(code: &str) -> (Program, Ranges) {
    let program = compiled(code);
    let bounds = [((1, 100), None), ((-7, 7), Some((1, 5)))].map(|(integers, length)| InputBound {
        integers: Interval::between(integers),
        length: length.map(Interval::between),
        longest: None,
        longest_text: None,
    });
    let bounds = InputBounds {
        greatest_token: None,
        inputs: program.inputs.iter().copied().zip(bounds).collect(),
        most_cases: Some(9),
        is_imagined: false,
    };
    let ranges = Ranges::analyse(&program, &Usage::of(&program), &bounds);
    (program, ranges)
}

#[test]
fn printed_values_have_these_ranges() {
    for (code, expected) in [
        ("print(n * a[0] + case)", "-699..709"),
        ("print(len(a))", "1..5"),
        ("a.pop()\nprint(len(a))", "0..2147483648"),
        ("for i, x in enumerate(a):\n    print(i)", "0..4"),
        ("for i in range(n):\n    print(n - i)", "1..100"),
        ("for i in range(n - 3, n):\n    print(n - i)", "1..3"),
        ("if n + a[0] < 5:\n    print(n + 1)", "2..12"),
        ("if n > 100:\n    print(n + 1)", "never"),
        ("b = [0]\nb.append(n)\nprint(b[0])", "0..100"),
        ("def f(x):\n    return x % 10\nprint(f(-n))", "0..9"),
        ("k = n\nwhile k > 0:\n    k -= 1\nprint(k)", "0"),
    ] {
        let (program, ranges) = analysed(code);
        let mut found = String::new();
        each_stmt(&program.case, &mut |stmt| {
            if let StmtKind::Print(_) = stmt.kind {
                let range = ranges.integers(stmt.exprs()[0]);
                found = if range.is_empty() {
                    "never".to_owned()
                } else {
                    range.to_string()
                };
            }
        });
        assert_eq!(found, expected, "{code}");
    }
}

#[test]
fn a_difference_uses_the_facts_at_its_place() {
    let (program, ranges) = analysed("for i in range(n):\n    print(i < n)\nprint(n < 50)");
    let mut found = Vec::new();
    each_expr(&program.case, &mut |expr| {
        if let ExprKind::Compare(..) = expr.kind {
            found.push(ranges.difference(expr.id).to_string());
        }
    });
    assert_eq!(found, ["-100..-1", "-49..50"]);
}
