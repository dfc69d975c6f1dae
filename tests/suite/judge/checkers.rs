//! Checkers in each protocol, and the stock ones.

use super::{Desk, SUM, Verdict, as_each_user, c_program};

/// Leaves the sum of the input, the output and the answer in `sum`, `got` and `answer`.
fn reading(output: &str, answer: usize) -> String {
    format!(
        r#"int a, b, got = 0, answer;
        fscanf(fopen(argv[1], "r"), "%d %d", &a, &b); int sum = a + b;
        fscanf({output}, "%d", &got);
        fscanf(fopen(argv[{answer}], "r"), "%d", &answer);"#
    )
}

#[test]
fn each_protocol_passes_its_files_and_reads_its_exit_codes() {
    let feedback = r#"chdir(argv[3]); fputs("bad sign", fopen("judgemessage.txt", "w"));"#;
    let stderr = r#"fputs("bad sign", stderr);"#;
    as_each_user(|desk| {
        desk.case("1", "1 2\n", "30\n");
        for (protocol, read, say, accept, reject) in [
            (
                "testlib",
                reading(r#"fopen(argv[2], "r")"#, 3),
                stderr,
                0,
                1,
            ),
            ("kattis", reading("stdin", 2), feedback, 42, 43),
            ("hustoj", reading(r#"fopen(argv[3], "r")"#, 2), stderr, 0, 9),
        ] {
            let ruling =
                format!("if (got == sum && answer == 30) return {accept}; {say} return {reject};");
            desk.write("check.c", c_program(&format!("{read} {ruling}")));
            let flags = ["--checker", "check.c", "--protocol", protocol];
            desk.test(SUM, &flags).is("AC");
            desk.test("puts(\"-3\");", &flags)
                .is("WA")
                .says("the checker rejects it: bad sign");
            desk.test(&format!("{SUM} return 1;"), &flags).is("RE");
        }
    });
}

#[test]
fn a_checker_that_fails_is_the_judges_error() {
    as_each_user(|desk| {
        let with = |body, protocol| {
            desk.write("check.c", c_program(body));
            desk.test(SUM, &["--checker", "check.c", "--protocol", protocol])
        };
        with("abort();", "testlib")
            .is("JE")
            .says("the checker failed (killed by SIGABRT");
        with("fputs(\"FAIL bad answer\", stderr); return 3;", "testlib")
            .is("JE")
            .says("FAIL bad answer");
        with("return 42;", "testlib").is("JE").says("kattis");
        with("return 0;", "kattis").is("JE").says("42 accepts");
        with("return 7;", "testlib").is("WA").says("partial points");
        with("oops", "testlib")
            .exits(2)
            .says("check.c does not compile");
    });
}

#[test]
fn a_checker_that_hangs_is_the_judges_error() {
    as_each_user(|desk| {
        desk.write("check.c", c_program("pause();"));
        desk.test(SUM, &["--checker", "check.c"])
            .is("JE")
            .says("the checker failed (slept");
    });
}

#[test]
fn a_checker_that_its_runtime_ends_does_not_blame_the_solution() {
    let desk = Desk::new();
    desk.write(
        "check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n",
    );
    desk.test(SUM, &["--checker", "check.py"]).is("AC");
    desk.test("puts(\"4\");", &["--checker", "check.py"])
        .is("WA");
    desk.write("check.py", "print(undefined)\n");
    desk.test(SUM, &["--checker", "check.py"])
        .is("JE")
        .says("NameError");
    desk.write("check.rs", "fn main() { panic!() }");
    desk.test(SUM, &["--checker", "check.rs", "--protocol", "hustoj"])
        .is("JE");
}

#[test]
fn a_checker_gets_its_arguments_and_finds_the_header_beside_it() {
    let desk = Desk::new();
    desk.write(
        "problems/p/problem.toml",
        "[output]\nchecker = \"check.c\"\nargs = [\"two words\"]\n",
    );
    desk.write("problems/p/testlib.h", "#define WANTED \"two words\"\n");
    let checker = c_program("return argc == 5 && !strcmp(argv[4], WANTED) ? 0 : 3;");
    desk.write(
        "problems/p/check.c",
        format!("#include \"testlib.h\"\n{checker}"),
    );
    desk.test(SUM, &["--problem", "p", "--tests", "test"])
        .is("AC");
}

#[test]
fn stock_checkers_are_known_by_name() {
    let desk = Desk::new();
    for (name, expected, right, wrong) in [
        ("wcmp", "a b\n", "a\nb", "a B"),
        ("lcmp", "a b\nc\n", " a  b \nc", "a\nb c"),
        ("fcmp", "a b\n", "a b", "a b \n"),
        ("ncmp", "1 -2\n", "1\n-2", "01 -2"),
        ("uncmp", "1 2 2\n", "2 1 2", "1 1 2"),
        ("yesno", "YES\n", "yEs", "no"),
        ("nyesno", "YES NO\n", "yes\nno", "yes no no"),
        ("rcmp4", "1000\n", "1000.09", "1000.11"),
        ("rcmp6", "0.5 2\n", "0.5000009 2.000001", "0.5 nan"),
        ("rcmp9", "1\n", "1.0000000009", "1.000000002"),
        ("acmp", "1000\n", "1000.000001", "1000.00001"),
    ] {
        desk.compare(expected, right, &["--checker", name]).is("AC");
        desk.compare(expected, wrong, &["--checker", name]).is("WA");
    }
    desk.compare("maybe", "maybe", &["--checker", "yesno"])
        .is("JE")
        .says("needs YES or NO");
    desk.compare("1", "1", &["--checker", "rcmp7"])
        .exits(2)
        .says("did you mean the stock checker `rcmp");
}

#[test]
fn the_kattis_checker_takes_kattis_flags() {
    let desk = Desk::new();
    let judge = |args, expected, output| {
        desk.write(
            "problems/p/problem.toml",
            format!("[output]\nchecker = \"kattis\"\nargs = [{args}]\n"),
        );
        desk.compare(expected, output, &["--problem", "p", "--tests", "test"])
    };
    judge("", "Yes 1\n", "YES\n1").is("AC");
    judge("'case_sensitive'", "Yes\n", "YES\n").is("WA");
    judge("'space_change_sensitive'", "a b\n", "A b").is("WA");
    judge("'float_relative_tolerance', '0.01'", "200", "201").is("AC");
    judge("'float_absolute_tolerance', '0.01'", "200", "201").is("WA");
    judge("'float_tolerance'", "1", "1")
        .exits(2)
        .says("needs a number");
    judge("'sloppy'", "1", "1")
        .exits(2)
        .says("no flag `sloppy`");
}

#[test]
fn partial_points_are_never_a_pass_whatever_the_exit_code() {
    let desk = Desk::new();
    for (points, code) in [(0, 0), (3, 3), (0, 50), (42, 42)] {
        desk.write(
            "check.c",
            c_program(&format!(
                "fputs(\"partially correct ({points}) close\", stderr); return {code};"
            )),
        );
        for flag in ["--checker", "--interactor"] {
            desk.test("", &[flag, "check.c"])
                .is("WA")
                .says("only partial points");
        }
    }
    desk.write(
        "check.c",
        c_program("fputs(\"wrong answer 1st numbers differ\", stderr);"),
    );
    desk.test(SUM, &["--checker", "check.c"]).is("WA");
}

#[test]
fn testlibs_checkers_overlook_a_byte_order_mark_and_crlf() {
    let desk = Desk::new();
    for name in ["wcmp", "lcmp", "fcmp", "ncmp", "uncmp", "rcmp6", "acmp"] {
        for output in ["1 2\r\n3\r\n", "\u{feff}1 2\n3\n"] {
            desk.compare("1 2\n3\n", output, &["--checker", name])
                .is("AC");
        }
    }
    desk.compare("YES\n", "\u{feff}yes\r\n", &["--checker", "yesno"])
        .is("AC");
    // Kattis's own validator does not.
    desk.compare("1\n", "\u{feff}1\n", &["--checker", "kattis"])
        .is("WA")
        .says("byte order mark");
}

#[test]
fn an_interactors_file_is_not_left_unjudged() {
    let desk = Desk::new();
    desk.write(
        "ask.c",
        c_program("int said; scanf(\"%d\", &said); fprintf(fopen(argv[2], \"w\"), \"%d\", said);"),
    );
    let judge = |body, more: &[&str]| desk.test(body, &[&["--interactor", "ask.c"], more].concat());
    judge("puts(\"3\");", &[]).is("AC");
    judge("puts(\"4\");", &[])
        .is("JE")
        .says("no checker judges");
    judge("puts(\"4\");", &["--checker", "ncmp"]).is("WA");
    judge("puts(\"4\");", &["--checker", "none"]).is("AC");
    desk.test(SUM, &["--checker", "none"])
        .exits(2)
        .says("would accept any output");
}
