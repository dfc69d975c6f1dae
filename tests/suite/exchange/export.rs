//! What exports hold, list and refuse.

use std::process::Command;

use super::programs::{self, with_output_keys};
use super::{names, verdict};
use crate::support::{Folder, Ran, run};

fn export(folder: &Folder, id: &str, format: &str) -> Ran {
    folder.ojgen(&["export", id, "--to", format, "--out", "out"])
}

/// For a problem whose solution does not suit the test's settings.
fn export_unchecked(folder: &Folder, format: &str) -> Ran {
    folder.ojgen(&[
        "export",
        "sum",
        "--to",
        format,
        "--out",
        "out",
        "--no-check",
    ])
}

#[test]
fn a_kattis_package_has_every_required_part() {
    let folder = programs::with_checker();
    export(&folder, "split", "kattis").exits(0);
    assert_eq!(
        names(&folder, "out"),
        "data/sample/1.ans data/sample/1.in data/secret/large.ans \
         data/secret/large.in data/valid_output/test_group.yaml input_validators/format.py \
         output_validator/build output_validator/checker.cpp output_validator/run \
         problem.yaml statement/problem.en.tex submissions/accepted/halves.py \
         submissions/accepted/ojgen_cpp.cpp submissions/accepted/ojgen_rs.rs \
         submissions/submissions.yaml submissions/wrong_answer/zero.py"
    );
    assert!(
        folder
            .read("out/problem.yaml")
            .contains("  time_limit: 1.5\n  time_resolution: 1.5\n")
    );
}

#[test]
fn the_validator_is_strict_unless_a_test_is_not() {
    for (sample, padded) in [("2 3\n", 43), ("2 3 \n", 42)] {
        let folder = with_output_keys("");
        folder.write("golden/sum/sample-1.in", sample);
        export(&folder, "sum", "kattis-legacy").exits(0);
        for (input, code) in [
            ("9 0\n", 42),
            ("10 0\n", 43),
            ("1\n", 43),
            ("9  0\n", padded),
        ] {
            let validator = folder.path("out/input_validators/format.py");
            run(Command::new("python3").arg(validator), input.as_bytes()).exits(code);
        }
    }
}

#[test]
fn a_tolerance_becomes_flags_unless_an_integer_is_expected() {
    for (answer, key) in [
        (
            "5.0\n",
            "validator_flags: \"case_sensitive float_tolerance 1e-6\"",
        ),
        ("5\n", "validation: \"custom\""),
    ] {
        let folder = with_output_keys("tolerance = 1e-6");
        folder.write("golden/sum/sample-1.out", answer);
        export(&folder, "sum", "kattis-legacy").exits(0);
        assert!(folder.read("out/problem.yaml").contains(key));
    }
}

#[test]
fn what_a_format_cannot_say_is_listed() {
    let limits = "file = 'o.txt'\n[limits]\nmemory = '10000KiB'\nstack = '1MiB'\noutput = '1MiB'";
    let ran = export_unchecked(&with_output_keys(limits), "kattis").exits(0);
    ran.says("rounded up to 10MiB")
        .says("stack limit")
        .says("input and output files")
        .says("a statement");
    export_unchecked(&with_output_keys(limits), "hydro")
        .exits(0)
        .says("output limit");
    export(&programs::with_checker(), "split", "fps")
        .exits(0)
        .says("zero.py");
}

#[test]
fn a_checker_after_an_interactor_is_kept_or_the_export_is_refused() {
    let folder = with_output_keys("interactor = 'pass.py'\nchecker = 'ncmp'");
    let interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())\n";
    folder
        .write("problems/sum/pass.py", interactor)
        .write("product.py", programs::PRODUCT);
    export(&folder, "sum", "hydro")
        .exits(2)
        .says("checker after an interactor");
    export(&folder, "sum", "kattis").exits(0);
    folder.ojgen(&["import", "out"]).exits(0);
    assert_eq!(
        verdict(&folder, "out", "problems/sum/solutions/sum.py"),
        "AC"
    );
    assert_eq!(verdict(&folder, "out", "product.py"), "WA");
}

#[test]
fn a_failed_export_writes_nothing_and_overwrites_nothing() {
    let folder = with_output_keys("");
    folder.write("golden/sum/sample-1.out", "\u{1}\n");
    let before = names(&folder, "");
    export_unchecked(&folder, "fps")
        .exits(2)
        .says("bytes that XML cannot");
    assert_eq!(names(&folder, ""), before);
    folder.write("out/mine.txt", "");
    export_unchecked(&folder, "oj")
        .exits(2)
        .says("exists already");
    assert_eq!(names(&folder, "out"), "mine.txt");
    export(&Folder::with_spec("bare", ""), "bare", "oj")
        .exits(2)
        .says("ojgen bless bare");
}

#[test]
fn examples_to_refuse_and_a_validators_exit_code_are_kept() {
    let folder = with_output_keys("");
    folder.edit(
        "problems/sum/problem.toml",
        "[output]",
        "validator = 'v.py'\nvalidator_exit = 42\n[output]",
    );
    folder
        .write(
            "problems/sum/v.py",
            "raise SystemExit(0 if input() == '0 0' else 42)\n",
        )
        .write("problems/sum/invalid/zeros.in", "0 0\n")
        .write("problems/sum/solutions/never_wa/slow.py", programs::SUM);
    export(&folder, "sum", "kattis").exits(0);
    for (input, code) in [("1 1\n", 42), ("0 0\n", 43)] {
        let validator = folder.path("out/input_validators/custom/run");
        run(&mut Command::new(validator), input.as_bytes()).exits(code);
    }
    folder.ojgen(&["import", "out"]).exits(0);
    assert_eq!(folder.read("out/data/invalid_input/zeros.in"), "0 0\n");
    assert!(
        folder
            .path("problems/out/solutions/never_wa/slow.py")
            .exists()
    );
}
