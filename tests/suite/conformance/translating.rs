//! `gen`, `test`, `stress` and `check` on whole Python programs.

use crate::support::Folder;

const LANGUAGES: [&str; 2] = ["cpp", "rust"];

fn with_case(program: &str, input: &str, answer: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("a.py", program)
        .write("test/1.in", input)
        .write("test/1.out", answer);
    folder
}

#[test]
fn where_cpython_would_raise_the_line_is_named() {
    let program = "def pick(items, at):\n    return items[at]\n\nwhich, n = map(int, input().split())\nif which == 0:\n    pick([1, 2], n)\n\
        elif which == 1:\n    print({1: 2}[n])\nelif which == 2:\n    print(1 / (n - n))\nelif which == 3:\n    print(int('x' * n))\n\
        elif which == 4:\n    print([None, 1][n - n] + 1)\nelif which == 5:\n    input()\nelif which == 6:\n    late = 1\n\
        if which == 7:\n    assert late\nelif which == 8 and late:\n    pass\nclass Box:\n    pass\nbox = Box()\nif which == 6:\n    box.item = 0\n\
        if which == 9:\n    box.item += 1\ndel n\nwhile which == 10 and n < 0:\n    pass\nprint('done')\n";
    let faults = [
        (0, "a.py:2", "IndexError"),
        (1, "a.py:8", "KeyError"),
        (2, "a.py:10", "ZeroDivisionError"),
        (3, "a.py:12", "ValueError"),
        (4, "a.py:14", "cannot apply"),
        (5, "a.py:16", "EOFError"),
        (7, "a.py:20", "`late` has no value"),
        (8, "a.py:21", "`late` has no value"),
        (9, "a.py:29", "`item` has no value"),
        (10, "a.py:31", "`n` has no value"),
    ];
    let folder = with_case(program, "6 5\n", "done\n");
    for (which, ..) in faults {
        folder
            .write(&format!("test/f{which}.in"), format!("{which} 5\n"))
            .write(&format!("test/f{which}.out"), "done\n");
    }
    for language in LANGUAGES {
        let report = folder
            .ojgen(&["test", "a.py", "--as", language, "--json"])
            .exits(1)
            .json();
        let cases = report["cases"].as_array().unwrap();
        assert_eq!(cases[0]["verdict"], "AC");
        for (case, (_, place, cause)) in cases[1..].iter().zip(faults) {
            let message = case["message"].as_str().unwrap();
            assert!(
                case["verdict"] == "RE" && message.contains(place) && message.contains(cause),
                "{language}: {case}"
            );
        }
    }
}

#[test]
fn a_dialogue_needs_no_flush() {
    let program = "import sys\nlow, high = 1, 1000\nwhile low < high:\n    middle = (low + high) // 2\n    print('?', middle)\n    \
        if sys.stdin.buffer.readline().strip() == b'up':\n        low = middle + 1\n    else:\n        high = middle\nprint('!', low)\n";
    let folder = with_case(program, "617\n", "");
    folder.write("talk.py", "import sys\nsecret = int(open(sys.argv[1]).read())\nwhile True:\n    sign, guess = input().split()\n    \
        if sign == '!':\n        sys.exit(int(guess) != secret)\n    print('up' if secret > int(guess) else 'down', flush=True)\n");
    for language in LANGUAGES {
        folder
            .ojgen(&["test", "a.py", "--as", language, "--interactor", "talk.py"])
            .exits(0);
    }
}

#[test]
fn input_outside_ascii_stops_the_program_unless_it_is_expected() {
    let folder = with_case("s = input()\nprint(len(s), s[::-1])\n", "né\n", "2 én\n");
    for language in LANGUAGES {
        folder
            .ojgen(&["test", "a.py", "--as", language])
            .exits(1)
            .says("--unicode");
        folder
            .ojgen(&["test", "a.py", "--as", language, "--unicode"])
            .exits(0);
    }
}

#[test]
fn layers_of_a_stream_that_cpython_would_confuse_stop_the_program() {
    let reads = with_case(
        "import sys\ninput()\nprint(sys.stdin.buffer.readline())\n",
        "1\n2\n",
        "b''\n",
    );
    reads
        .ojgen(&["test", "a.py", "--as", "cpp"])
        .exits(1)
        .says("bytes are read after text");
    let writes = with_case("import os\nprint('a')\nos.write(1, b'b')\n", "", "ba\n");
    writes
        .ojgen(&["test", "a.py", "--as", "cpp"])
        .exits(1)
        .says("text is unflushed");
}

#[test]
fn stress_judges_the_translation() {
    let folder = with_case("n = int(input())\nprint([0, 1, 2, 3][n])\n", "", "");
    folder.write("brute.py", "print(input())\n");
    let found = folder.ojgen(&[
        "stress",
        "a.py",
        "--as",
        "cpp",
        "--against",
        "brute.py",
        "--input",
        "n: 0..50",
        "--seed",
        "1",
    ]);
    found.exits(1).says("a.py:2");
}

#[test]
fn what_is_not_supported_is_refused_by_name_where_it_is_used() {
    let uses = [
        (
            "import numpy as np\nprint(np.zeros(2))",
            "the module `numpy` is not supported",
        ),
        (
            "from re import findall\nprint(findall('a', 'a'))",
            "the module `re` is not supported",
        ),
        (
            "from decimal import Decimal\nprint(Decimal(1))",
            "fractions.Fraction",
        ),
        ("pass\nprint(eval('1'))", "`eval` is not supported"),
        (
            "# coding: latin-1\nprint(len('é'))",
            "names another encoding",
        ),
        (
            "pass\nfrom cmath import *",
            "the module `cmath` is not supported",
        ),
        (
            "import math\nprint(math.gamma(2))",
            "`math.gamma` is not supported",
        ),
        (
            "pass\nprint(open('in.txt').read())",
            "a file cannot be opened",
        ),
        (
            "try: print(1)\nexcept RecursionError: pass",
            "`RecursionError` cannot be caught",
        ),
    ];
    for (program, message) in uses {
        with_case(program, "", "")
            .ojgen(&["gen", "a.py", "--lang", "cpp"])
            .exits(2)
            .says(message)
            .says("a.py:2");
    }
}

#[test]
fn recursion_whose_limit_a_handler_would_catch_is_refused() {
    let program = |definition: &str, handler: &str| {
        let text = format!(
            "import sys\n{definition}\ntry: print(depth(int(input())))\n{handler}: print(-1)\n"
        );
        with_case(&text, "5000\n", "5000\n")
    };
    let direct = "def depth(n): return n and depth(n - 1) + 1";
    let mutual = "def depth(n): return n and down(n) + 1\ndef down(n): return depth(n - 1)";
    let as_value = "depth = lambda n: n and depth(n - 1) + 1";
    for (definition, handler) in [
        (direct, "except"),
        (direct, "except RuntimeError"),
        (mutual, "except Exception"),
        (as_value, "except"),
    ] {
        let folder = program(definition, handler);
        folder.ojgen(&["test", "a.py"]).exits(1).says("found `-1`");
        folder
            .ojgen(&["gen", "a.py", "--lang", "cpp"])
            .exits(2)
            .says("`RecursionError`")
            .says("a.py:");
    }
    let lifted = format!("sys.setrecursionlimit(10**6)\n{direct}");
    for (definition, handler) in [
        (&*lifted, "except"),
        (direct, "except EOFError"),
        ("def depth(n): return n", "except"),
    ] {
        program(definition, handler)
            .ojgen(&["test", "a.py", "--as", "cpp"])
            .exits(0);
    }
}

#[test]
fn gen_needs_no_other_program_and_keeps_the_authors_words() {
    let folder = with_case(
        "\u{feff}# ends in \\\r\n#\tsecond ??/\r\ntotal_cost = int(input()) * 2\r\nprint(total_cost)\r\n",
        "4\n",
        "8\n",
    );
    let mut alone = folder.command(&["gen", "a.py", "--out", "both", "--with-source", "--int64"]);
    crate::support::run(alone.env("PATH", ""), b"").exits(0);
    for file in ["both/main.cpp", "both/main.rs"] {
        let text = folder.read(file);
        assert!(
            text.contains("// print(total_cost)")
                && text.contains("    // ends in")
                && !text.contains("Int"),
            "{text}"
        );
        folder.ojgen(&["test", file]).exits(0);
    }
    folder.ojgen(&["gen", "a.py"]).exits(2).says("--lang cpp");
    folder
        .ojgen(&["test", "both/main.cpp", "--as", "cpp"])
        .exits(2)
        .says("not a Python file");
}

fn with_file_solution(program: &str) -> Folder {
    let spec = "[input]\nformat = 'n: 1..9; a[n]: 0..10**8'\n[reference]\ncode = 'print(sum(a) * max(a))'\n[solution]\nfile = 'main.py'\n";
    let folder = Folder::with_spec("p", spec);
    folder.write("problems/p/main.py", program);
    folder
}

#[test]
fn a_solution_file_is_emitted_and_checked_with_the_formats_bounds() {
    let folder = with_file_solution(
        "import sys\nn, *a = [int(x) for x in sys.stdin.read().split()]\nprint(sum(x * max(a) for x in a))\n",
    );
    let programs =
        folder.ojgen(&["check", "--json"]).exits(0).json()["problems"][0]["programs"].clone();
    let names = Vec::from_iter(
        programs
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["name"].as_str().unwrap().to_owned()),
    );
    assert_eq!(names, ["main.cpp", "main.rs", "main.py"]);

    folder.write(
        "problems/p/main.py",
        "input()\na = list(map(int, input().split()))\nprint(a[0] * a[-1])\n",
    );
    folder
        .ojgen(&["gen", "p", "--lang", "cpp"])
        .exits(0)
        .never_says("struct Int");
    // Digits that are put together may pass the bounds.
    folder.write(
        "problems/p/main.py",
        "input()\nprint(int(input().replace(' ', '')) + 1)\n",
    );
    folder
        .ojgen(&["gen", "p", "--lang", "cpp"])
        .exits(0)
        .says("struct Int");
}

#[test]
fn a_solution_file_that_is_refused_is_still_judged() {
    let folder = with_file_solution(
        "input()\na = eval(input().replace(' ', ',') + ',')\nprint(sum(a) * max(a))\n",
    );
    folder
        .ojgen(&["check"])
        .exits(0)
        .says("is judged only as Python: `eval` is not supported");
    folder.ojgen(&["gen", "p"]).exits(2).says("main.py:2");
}
