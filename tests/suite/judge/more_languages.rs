//! The languages beyond C, C++, Rust, Python and Java, and PyPy.

use super::{Desk, Verdict};

/// A file's name, a right program, and what to replace in it to make it wrong, crash and not compile.
type Sample = (
    &'static str,
    &'static str,
    [(&'static str, &'static str); 3],
);

fn judge((name, right, [wrong, crash, broken]): Sample) {
    let desk = Desk::new();
    let verdict_with = |(old, new): (&str, &str)| {
        assert!(right.contains(old));
        desk.write(
            name,
            format!("\u{feff}{}", right.replace(old, new).replace('\n', "\r\n")),
        );
        desk.ojgen(&["test", "--time-limit", "10s"])
    };
    verdict_with(("", "")).is("AC");
    verdict_with(wrong).is("WA");
    verdict_with(crash).is("RE");
    verdict_with(broken).is("CE");
}

const MINUS: (&str, &str) = ("a + b", "a - b");
const UNCLOSED: (&str, &str) = ("a + b", "(a + b");

#[test]
#[ignore = "needs Go"]
fn go() {
    let right = "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n";
    judge((
        "a_test.go",
        right,
        [MINUS, ("a + b", "a / (b - 2)"), UNCLOSED],
    ));
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin() {
    let right = "fun main() {\nval (a, b) = readLine()!!.split(\" \").map { it.toInt() }\nprintln(a + b) }\n";
    judge(("a.kt", right, [MINUS, ("a + b", "a / (b - 2)"), UNCLOSED]));
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal() {
    let right = "var a, b: integer;\nbegin readln(a, b); writeln(a + b) end.\n";
    judge((
        "a.pas",
        right,
        [MINUS, ("a + b", "a div (b - 2)"), UNCLOSED],
    ));
}

#[test]
#[ignore = "needs Mono"]
fn c_sharp() {
    let right = "using System; using System.Numerics;\nclass P { static void Main() { var w = Console.ReadLine().Split();\n\
        BigInteger a = int.Parse(w[0]), b = int.Parse(w[1]); Console.WriteLine(a + b); } }\n";
    judge(("a.cs", right, [MINUS, ("a + b", "a / (b - 2)"), UNCLOSED]));
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_with_a_deep_stack() {
    let right = "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\n\
        const down = n => n ? down(n - 1) : 0;\nconsole.log(a + b + down(300000));\n";
    judge(("a.js", right, [MINUS, ("a + b", "a.x.y"), UNCLOSED]));
}

#[test]
#[ignore = "needs PyPy"]
fn pypy_gets_the_memory_that_it_needs_to_start() {
    let desk = Desk::new();
    desk.write("ojgen.toml", "[languages.python]\ntool = 'pypy3'")
        .write("a.py", "import __pypy__\nprint(3)");
    desk.ojgen(&["test", "--memory-limit", "16MiB"]).is("AC");
}
