//! Python generators, which are steered, and Python references, which are translated.

use super::{FORMAT, numbers, sums};
use crate::support::{Folder, Ran};

const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 200000)\nprint(n)\n\
    print(*[random.randint(-10**9, 10**9) for _ in range(n)])\n";
const BRUTE: &str = "input()\nprint(sum(map(int, input().split())))\n";

fn stress(folder: &Folder, generator: &str, flags: &[&str]) -> Ran {
    folder.write("gen.py", generator);
    if !folder.path("brute.py").exists() {
        folder.write("brute.py", BRUTE);
    }
    let fixed = [
        "stress",
        "a.cpp",
        "--against",
        "brute.py",
        "--generator",
        "gen.py",
        "--seed",
        "1",
        "--json",
    ];
    folder.ojgen(&[&fixed, flags].concat())
}

fn failing_input(folder: &Folder, generator: &str) -> Vec<i64> {
    numbers(
        &stress(folder, generator, &["--runs", "3000"])
            .exits(1)
            .json()["counterexample"]["input"],
    )
}

#[test]
fn a_generator_of_huge_random_lists_gives_small_repeated_values() {
    let folder = sums(&[(
        "sum += a[i];",
        "sum += a[i] + (i > 0 && a[i] == a[i - 1] && a[i] < 0);",
    )]);
    assert_eq!(failing_input(&folder, GENERATOR), [2, -1, -1]);
}

#[test]
fn it_reaches_its_bounds() {
    let folder = sums(&[(
        "printf",
        "if (n == 200000 && sum == n * 1000000000LL) return 1; printf",
    )]);
    let input = failing_input(&folder, GENERATOR);
    assert_eq!((input[0], input.len()), (200_000, 200_001));
}

#[test]
fn a_shrunk_input_keeps_what_the_generator_guarantees() {
    let folder = sums(&[("sum += a[i];", "sum += a[i] + (n > 2);")]);
    let ways = [
        "seen = set()\nwhile len(seen) < n:\n    seen.add(r.randrange(5, 10**9, 3))\nprint(*sorted(seen))",
        "print(*sorted(r.sample(range(5, 10**9, 3), n)))",
    ];
    for way in ways {
        let generator = format!(
            "import random\nr = random.Random()\nn = r.randint(1, 1000)\nprint(n)\n{way}\n"
        );
        let input = failing_input(&folder, &generator);
        let is_valid = input[1..].is_sorted_by(|a, b| a < b)
            && input[1..]
                .iter()
                .all(|it| it % 3 == 2 && (5..100).contains(it));
        assert!(
            input[0] == 3 && input.len() == 4 && is_valid,
            "{way}: {input:?}"
        );
    }
}

#[test]
fn a_generator_that_is_refused_runs_as_it_is() {
    let generator = GENERATOR.replace("200000", "eval('9')");
    let report = stress(&sums(&[]), &generator, &["--runs", "12"])
        .exits(0)
        .json();
    let warning = report["warnings"][0].as_str().unwrap();
    assert!(
        warning.contains("not steered: `eval` is not supported (gen.py:3)"),
        "{warning}"
    );
}

#[test]
fn a_faulty_python_generator_is_blamed() {
    let folder = sums(&[]);
    stress(&folder, "print(1)\nprint([5][1])\n", &[])
        .exits(2)
        .says("the generator gen.py failed");
    stress(&folder, "print(1)\nprint(5)\n", &["--runs", "20"])
        .exits(2)
        .says("the same input every time");
    stress(
        &folder,
        GENERATOR,
        &["--input", "n: 1..2e5; a[n]: 2 * 10**9..10**10"],
    )
    .exits(2)
    .says("made an invalid input");
}

#[test]
fn cpython_has_the_last_word_on_a_translated_reference() {
    // Each is translated for a judge, where there is no such variable; the sandbox sets it.
    let folder = sums(&[]);
    folder.write(
        "brute.py",
        format!("import os\nif 'HOME' not in os.environ:\n    print(7)\n{BRUTE}"),
    );
    let small = GENERATOR.replace("200000", "9");
    stress(&folder, &small, &["--runs", "9"])
        .exits(2)
        .says("translation of brute.py prints something else")
        .says("a bug in ojgen");
    stress(&folder, &small, &["--runs", "9", "--cpython"]).exits(0);

    folder.write(
        "brute.py",
        "def deep(n):\n    return deep(n - 1) if n else 7\nprint(deep(5000))\n",
    );
    stress(&folder, &small, &["--runs", "9"])
        .exits(2)
        .says("python3 cannot answer");
}

#[test]
fn a_checker_needs_no_reference_and_a_crash_no_answers() {
    let folder = sums(&[("sum += a[i];", "sum += a[i] > 0 ? a[i] : 0;")]);
    folder.write("check.py", "import sys\ngiven, found, answer = [open(it).read().split() for it in sys.argv[1:]]\nsys.exit(found != [str(sum(map(int, given[1:])))])\n");
    let stress = |flags: &[&str]| {
        folder.ojgen(
            &[
                &[
                    "stress", "a.cpp", "--input", FORMAT, "--json", "--runs", "300",
                ],
                flags,
            ]
            .concat(),
        )
    };
    assert_eq!(
        stress(&["--checker", "check.py"]).exits(1).json()["counterexample"]["input"],
        "1\n-1\n"
    );
    stress(&["--checker", "wcmp"])
        .exits(2)
        .says("nothing to compare");
    // With an empty answer, the first would accuse any program, and the second pass any.
    for test in [
        "found != answer",
        "int(found[0]) < int((answer + [-10**18])[0])",
    ] {
        folder.write("needy.py", format!("import sys\ngiven, found, answer = [open(it).read().split() for it in sys.argv[1:]]\nsys.exit({test})\n"));
        stress(&["--checker", "needy.py"])
            .exits(2)
            .says("reads the answer file");
    }
    stress(&["--no-answers"])
        .exits(0)
        .says("only RE, TLE and MLE");
    folder.edit("a.cpp", "printf", "if (n > 5) return 1; printf");
    let report = stress(&["--no-answers"]).exits(1).json();
    assert_eq!(
        (
            &report["verdict"],
            numbers(&report["counterexample"]["input"])[0]
        ),
        (&"RE".into(), 6)
    );
}

#[test]
fn a_generator_in_the_spec_is_steered_and_blessed_as_cpython_runs_it() {
    let code = "import random\nn = random.randint(1, 9)\nprint(n, *[random.randint(1, 10**9) for _ in range(n)])\n";
    let spec = format!(
        "[input]\nformat = 'n: 1..9, a[n]: 1..10**9'\n[generator]\ncode = '''\n{code}'''\n[reference]\ncode = 'print(len(a))'\n\
        [solution]\ncode = 'print(n)'\n[[tests]]\nname = 'seven'\nargs = [7]\n"
    );
    let folder = Folder::with_spec("p", &spec);
    folder.ojgen(&["bless"]).exits(0);
    folder.ojgen(&["check"]).exits(0);
    let mut python = std::process::Command::new("python3");
    let expected = crate::support::run(
        python.args(["-c", &format!("import random\nrandom.seed(7)\n{code}")]),
        b"",
    )
    .stdout;
    assert_eq!(folder.read("golden/p/seven.in"), expected);
    // Uniform values would never repeat.
    folder.edit(
        "problems/p/problem.toml",
        "print(n)'",
        "print(len(set(a)))'",
    );
    folder.ojgen(&["check"]).exits(1).says("2 1 1");
}
