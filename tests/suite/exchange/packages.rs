//! Packages as they really come: whole contests, leftovers, and each judge's own conventions.

use std::os::unix::fs::symlink;

use super::programs::{PRODUCT, SUM};
use super::{Files, contents, names, package, spec, verdict, zipped};
use crate::support::Folder;

const KATTIS: Files = &[
    ("problem.yaml", "name: T\n"),
    (".timelimit", "1\n"),
    ("data/secret/1.in", "2 3\n"),
    ("data/secret/1.ans", "5\n"),
    ("submissions/accepted/a.py", SUM),
];
const BY_TOKENS: &str = "import sys\nsys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)\n";

fn imported(files: Files) -> Folder {
    let folder = package(files);
    folder.ojgen(&["import", "package", "--id", "p"]).exits(0);
    folder
}

fn write_all(folder: &Folder, below: &str, files: Files) {
    for (name, content) in files {
        folder.write(&format!("{below}/{name}"), content);
    }
}

#[test]
fn a_refused_problem_does_not_stop_its_contest() {
    let folder = Folder::new();
    for id in ["good", "leftover", "twice", "linked", "dangling"] {
        write_all(&folder, &format!("contest/{id}"), KATTIS);
    }
    let validators = [
        ("problem.yaml", "validation: custom"),
        ("output_validators/v/main.py3", BY_TOKENS),
        ("output_validators/v.ctd.template", "#"),
    ];
    write_all(&folder, "contest/leftover", &validators);
    folder
        .write("contest/twice/problem.yaml", "type: multi-pass")
        .write("contest/config.yaml", "theme: dark");
    folder
        .write("contest/common/2.txt", "0 0\n")
        .write("contest/linked/data/secret/2.ans", "0\n");
    symlink(
        "../../../common/2.txt",
        folder.path("contest/linked/data/secret/2.in"),
    )
    .unwrap();
    symlink(
        "../../../tools/gen.sh",
        folder.path("contest/linked/data/gen.sh"),
    )
    .unwrap();
    symlink("gone.in", folder.path("contest/dangling/data/secret/2.in")).unwrap();
    (folder.ojgen(&["import", "contest"]).exits(2))
        .says("refused: contest/twice is a multi-pass problem")
        .says("refused: the symbolic link \"data/secret/2.in\" in contest/dangling leads nowhere")
        .says("data/gen.sh, a link that leads out")
        .says("3 of 5 problems imported");
    assert_eq!(folder.read("golden/linked/2.in"), "0 0\n");
    assert!(!folder.path("golden/dangling").exists());
    folder
        .ojgen(&["check"])
        .exits(0)
        .says("3 of 3 problems passed");
}

#[test]
fn a_contest_may_be_a_zip_of_zips() {
    let folder = Folder::new();
    let usaco = zipped(&[
        ("I.1", "2 3\n"),
        ("O.1", "5\n"),
        ("I.10", "1 1\n"),
        ("O.10", "2\n"),
    ]);
    folder.write(
        "c.zip",
        zipped(&[
            ("a.zip", zipped(KATTIS)),
            ("b.zip", usaco),
            ("c.zip", b"PK".to_vec()),
        ]),
    );
    folder
        .ojgen(&["import", "c.zip"])
        .exits(2)
        .says("refused: cannot unpack c.zip/c.zip");
    assert_eq!(
        names(&folder, "golden"),
        "a/1.in a/1.out b/1.in b/1.out b/10.in b/10.out"
    );
    assert_eq!(folder.read("golden/b/10.out"), "2\n");
}

#[test]
fn a_killed_import_leaves_nothing() {
    let folder = Folder::new();
    let large = "1 ".repeat(2 << 20);
    for number in 0..30 {
        write_all(
            &folder,
            &format!("contest/p{number}"),
            &[
                ("problem.yaml", ""),
                ("data/secret/1.in", &large),
                ("data/secret/1.ans", "1\n"),
            ],
        );
    }
    let entries = || std::fs::read_dir(folder.root()).unwrap().count();
    let is_staging = || {
        walkdir::WalkDir::new(folder.root())
            .into_iter()
            .flatten()
            .any(|it| it.file_name() == "problem.toml")
    };
    let mut import = folder
        .command(&["import", "contest"])
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !is_staging() {
        assert!(import.try_wait().unwrap().is_none());
    }
    import.kill().unwrap();
    import.wait().unwrap();
    for _ in (0..1200).take_while(|_| entries() > 1) {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(entries(), 1);
}

#[test]
fn plain_folders_are_problems_unless_their_names_are_those_of_tests() {
    for (folders, golden) in [
        (["data/add", "data/mul"], "add/1.in mul/1.in"),
        (["1000", "1001"], "1000/1.in 1001/1.in"),
        (["day1/a/tests", "day2/b"], "day1/1.in day2/1.in"),
        (
            ["sample", "secret"],
            "package/sample-1.in package/secret-1.in",
        ),
        (
            ["Subtask 1", "Subtask 2"],
            "package/Subtask-1-1.in package/Subtask-2-1.in",
        ),
    ] {
        let folder = package(&[("c.cdf", "{}")]);
        for below in folders {
            write_all(
                &folder,
                &format!("package/{below}"),
                &[("1.in", below), ("1.ans", "5\n")],
            );
        }
        folder.ojgen(&["import", "package"]).exits(0);
        let inputs = contents(&folder, "golden")
            .into_keys()
            .filter(|it| it.ends_with(".in"));
        assert_eq!(Vec::from_iter(inputs).join(" "), golden);
    }
}

#[test]
fn inputs_find_their_outputs_under_every_convention() {
    for (input, output) in [
        ("game.in1", "game.ou1"),
        ("a.in.1b", "a.out.1b"),
        ("1.txt", "1.ans"),
        ("in/1.txt", "out/1.txt"),
        ("input/input1.txt", "output/output1.txt"),
        ("1.in.txt", "1.out.txt"),
    ] {
        let folder = imported(&[(input, "2 3\n"), (output, "5\n")]);
        assert_eq!(
            Vec::from_iter(contents(&folder, "golden").into_values()),
            ["2 3\n", "5\n"],
            "{input}"
        );
    }
    let folder = package(&[("1.in", "1\n"), ("1.out", "41\n"), ("1.ans", "42\n")]);
    folder
        .ojgen(&["import", "package"])
        .exits(2)
        .says("ambiguous");
}

#[test]
fn a_kattis_validator_accepts_only_with_42_and_the_main_solution_answers_new_inputs() {
    let validator = (
        "input_validators/v.py3",
        "import sys\nif len(input().split()) == 2: sys.exit(42)\n",
    );
    let folder = imported(&[KATTIS, &[validator, ("data/invalid_input/one.in", "1\n")]].concat());
    folder.write("golden/p/mine.in", "20 22\n");
    folder.ojgen(&["bless"]).exits(0);
    assert_eq!(folder.read("golden/p/mine.out"), "42\n");
    assert_eq!(folder.read("problems/p/invalid/one.in"), "1\n");
    folder.ojgen(&["check"]).exits(0);
    folder
        .ojgen_with_input(&["validate", "p", "-"], "1 2 3\n")
        .exits(1);
}

#[test]
fn kattis_submissions_keep_their_includes_and_their_promises() {
    let folder = package(
        &[
            KATTIS,
            &[
                ("include/python3/lib.py", "def add(a, b): return a + b\n"),
                (
                    "submissions/accepted/lib_user.py",
                    "'''\nprint the sum\n'''\nfrom lib import add\nprint(add(*map(int, input().split())))\n",
                ),
                (
                    "submissions/accepted/old.py",
                    "a, b = map(int, raw_input().split())\nprint a + b\n",
                ),
                (
                    "submissions/mixed/maybe.py",
                    "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\nprint(5)\n",
                ),
                (
                    "submissions/mixed/any.py",
                    "# @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\nprint(5)\n",
                ),
                ("submissions/wrong_answer/crash.py", "exit(1)\n"),
                (
                    "submissions/submissions.yaml",
                    "wrong_answer: {permitted: [AC, WA, RTE], required: [WA, RTE]}\n",
                ),
            ],
        ]
        .concat(),
    );
    (folder.ojgen(&["import", "package", "--id", "p"]).exits(0))
        .says("old.py: its language is not supported")
        .says("any.py: it promises no verdict");
    assert!(folder.path("problems/p/solutions/never_wa/maybe").exists());
    assert!(folder.path("problems/p/solutions/fail/crash").exists());
    folder.ojgen(&["check"]).exits(0).says("4/4");
}

#[test]
fn without_a_time_limit_every_command_takes_it_from_the_accepted_programs() {
    let busy =
        |seconds| format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(5)\n");
    let (accepted, slow) = (busy(2.2), busy(3.5));
    let files = [
        ("problem.yaml", "limits: {time_multiplier: 1.3}"),
        KATTIS[2],
        KATTIS[3],
        ("submissions/accepted/a.py", &*accepted),
        ("submissions/time_limit_exceeded/b.py", &*slow),
    ];
    let folder = imported(&files);
    folder.write("class/a/p.py", &accepted);
    // The usual 2 s would be too little for it.
    let report = folder.ojgen(&["grade", "class", "--json"]).exits(0).json();
    assert_eq!(report["entrants"][0]["total"], 100);
    (folder.ojgen(&["test", "class/a/p.py", "--problem", "p"])).exits(0);
    folder.ojgen(&["check"]).exits(0);
    folder
        .ojgen(&["export", "p", "--to", "hydro", "--out", "h"])
        .says("the time limit is 3s");
}

#[test]
fn where_scores_are_not_kept_any_points_pass() {
    let validator = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)\n";
    let files = [
        (
            "problem.yaml",
            "type: scoring\nvalidation: custom score\ngrading: {objective: min}\nlimits: {time_limit: 2}",
        ),
        KATTIS[2],
        KATTIS[3],
        ("output_validators/v/v.py", validator),
    ];
    let folder = imported(&files);
    folder.write("less.py", "print(1)");
    folder
        .ojgen(&["test", "less.py", "--problem", "p"])
        .exits(0);
}

#[test]
fn hydro_takes_the_verdict_from_the_message() {
    let interactor = "import sys\nprint('1 2', flush=True)\nprint('ok right' if input() == '3' else 'no', file=sys.stderr)\n";
    let checker = "import sys\nprint('points', int(open(sys.argv[2]).read() == '3\\n'), file=sys.stderr)\nexit(7)\n";
    for config in [
        "type: interactive\ninteractor: i.py",
        "checker_type: testlib\nchecker: c.py",
        "checker_type: testlib\nchecker: casewcmp",
    ] {
        let folder = imported(&[
            ("config.yaml", config),
            ("game.in1", "1 2\n"),
            ("game.ou1", "3\n"),
            ("i.py", interactor),
            ("c.py", checker),
        ]);
        folder.write("sum.py", SUM).write("product.py", PRODUCT);
        assert_eq!(
            [
                verdict(&folder, "p", "sum.py"),
                verdict(&folder, "p", "product.py")
            ],
            ["AC", "WA"],
            "{config}"
        );
    }
}

#[test]
fn a_library_checker_problem_is_judged_before_and_after_bless() {
    let info = "title = 'A + B'\ntimelimit = 2.0\n\
        [[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'large.cpp'\nnumber = 2\n\
        [[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\n[[solutions]]\nname = 'part.cpp'\nfunction = true\n[params]\nMOST = 1_000\n";
    let adding = |more| {
        format!(
            "#include \"io.h\"\n#include \"../params.h\"\nint main() {{ long a = get(), b = get(); printf(\"%ld\\n\", a + b + {more}); }}\n"
        )
    };
    let folder = package(&[
        (
            "common/io.h",
            "#pragma once\n#include <cstdio>\ninline long get(FILE* f = stdin) { long x = -1; return fscanf(f, \"%ld\", &x) == 1 ? x : -1; }\n",
        ),
        ("common/testlib.h", "#define REJECT 1\n"),
        ("math/sum/info.toml", info),
        (
            "math/sum/task.md",
            "## @{keyword.statement}\n\nUp to $@{param.MOST}$.\n",
        ),
        ("math/sum/gen/example_00.in", "2 3\n"),
        (
            "math/sum/gen/large.cpp",
            "#include \"io.h\"\n#include \"../params.h\"\nint main(int, char** v) { printf(\"%lld %s\\n\", MOST, v[1]); }\n",
        ),
        (
            "math/sum/verifier.cpp",
            "#include \"testlib.h\"\n#include \"params.h\"\n#include \"io.h\"\nint main() { return get() > MOST; }\n",
        ),
        (
            "math/sum/checker.cpp",
            "#include \"testlib.h\"\n#include \"io.h\"\nint main(int, char** v) { return get(fopen(v[2], \"r\")) == get(fopen(v[3], \"r\")) ? 0 : REJECT; }\n",
        ),
        ("math/sum/sol/correct.cpp", &adding("0")),
        ("math/sum/sol/wa.cpp", &adding("(a == MOST)")),
    ]);
    folder
        .ojgen(&["import", "package/math/sum"])
        .exits(0)
        .says("3 tests (1 sample), 2 solutions")
        .says("part.cpp: it is a function");
    folder.ojgen(&["check"]).exits(0);
    assert_eq!(
        verdict(&folder, "sum", "problems/sum/solutions/wa/wa.cpp"),
        "WA"
    );
    let handout = || folder.ojgen(&["site", "--handout", "--out", "h"]).exits(0);
    handout().says("sample-1 of sum is not shown");
    folder.ojgen(&["bless"]).exits(0);
    handout().never_says("is not shown");
    assert!(folder.read("h/pages/sum.html").contains("2 3\n"));
    let golden = contents(&folder, "golden/sum");
    assert_eq!(
        [
            &golden["sample-1.out"],
            &golden["large_01.in"],
            &golden["large_01.out"]
        ],
        ["5\n", "1000 1\n", "1001\n"]
    );
    folder.ojgen(&["check"]).exits(0);
    folder.ojgen(&["bless"]).exits(0);
    folder
        .ojgen(&["import", "package", "--id", "again"])
        .exits(0);
    assert_eq!(
        spec(&folder, "again")["tests"],
        spec(&folder, "sum")["tests"]
    );
}
