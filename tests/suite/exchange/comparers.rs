//! The checker that an export writes for a built-in comparison gives ojgen's own verdicts.

use std::process::Command;

use super::programs::with_output_keys;
use crate::support::run;

const ANSWER: &str = "Yes 2.50\n123456789012345678\n";

const OUTPUTS: [&str; 15] = [
    ANSWER,
    "Yes 2.50\n123456789012345678",
    "Yes 2.50 \r\n123456789012345678\n\n",
    "Yes  2.50\n123456789012345678\n",
    "Yes\n2.50 123456789012345678\n",
    "Yes 2.50\n\n123456789012345678\n",
    "Yes 2.50\n123456789012345678 \n",
    "yES 2.50\n123456789012345678\n",
    "Yes 2.51\n123456789012345678.0\n",
    "Yes 2.52\n123456789012345678\n",
    "Yes nan\n123456789012345678\n",
    "Yes 2.50\n123456789012345679\n",
    "Yes 2.50\n",
    "Yes 2.50\n123456789012345678\n0\n",
    "",
];

/// `accepted` lists the positions of the outputs that are right.
#[track_caller]
fn assert_accepts(keys: &str, answer: &str, outputs: &[&str], accepted: &[usize]) {
    let folder = with_output_keys(keys);
    folder.write("golden/sum/sample-1.out", answer);
    folder
        .ojgen(&["export", "sum", "--to", "oj", "--out", "out", "--no-check"])
        .exits(0);
    let flags = [
        "-std=c++98",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-o",
        "checker",
        "out/oj-checker.cpp",
    ];
    run(
        Command::new("g++").args(flags).current_dir(folder.root()),
        b"",
    )
    .exits(0);
    for (index, output) in outputs.iter().enumerate() {
        let code = i32::from(!accepted.contains(&index));
        folder
            .write("output", output)
            .write("print.py", format!("print(end={output:?})\n"));
        let mut checker = Command::new(folder.path("checker"));
        checker.args(["out/test/sample-1.in", "output", "out/test/sample-1.out"]);
        let theirs = run(checker.current_dir(folder.root()), b"").code;
        let ours = folder.ojgen(&["test", "print.py", "--problem", "sum"]).code;
        assert_eq!(
            (theirs, ours),
            (Some(code), Some(code)),
            "{keys} on {output:?}"
        );
    }
}

#[test]
fn white_space() {
    assert_accepts("compare = 'lines'", ANSWER, &OUTPUTS, &[0, 1, 2, 6]);
    assert_accepts("compare = 'exact'", ANSWER, &OUTPUTS, &[0]);
    assert_accepts("checker = 'lcmp'", ANSWER, &OUTPUTS, &[0, 1, 2, 3, 6]);
    assert_accepts("checker = 'fcmp'", ANSWER, &OUTPUTS, &[0, 1]);
}

#[test]
fn case_and_tolerance() {
    let keys = "ignore_case = true\nabsolute_tolerance = 0.01";
    assert_accepts(keys, ANSWER, &OUTPUTS, &[0, 1, 2, 3, 4, 5, 6, 7, 8]);
    let keys = "checker = 'kattis'\nargs = ['case_sensitive', 'float_relative_tolerance', '0.01']";
    assert_accepts(keys, ANSWER, &OUTPUTS, &[0, 1, 2, 3, 4, 5, 6, 8, 9, 11]);
}

#[test]
fn any_order() {
    assert_accepts(
        "checker = 'uncmp'",
        "1 2 2\n",
        &["2 1\n2", "1 1 2\n", "1 2\n"],
        &[0],
    );
}
