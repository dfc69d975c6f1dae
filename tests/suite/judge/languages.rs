//! Each language, as a file and as a folder.

use super::{Desk, SUM, Verdict, c_program};
use crate::support::run;

#[test]
fn cpp_is_a_current_standard_with_the_usual_macro_and_threads() {
    let desk = Desk::new();
    desk.write(
        "a.cc",
        "#include <cstdio>\n#include <pthread.h>\nconsteval int three() { return 2 + ONLINE_JUDGE; }\n\
         int main() { pthread_t t; pthread_create(&t, 0, [](void *p) { printf(\"%d\", three()); return p; }, 0); pthread_join(t, 0); }",
    );
    desk.ojgen(&["test", "a.cc"]).is("AC");
}

#[test]
fn rust_and_python_follow_edits_to_the_modules_beside_them() {
    let desk = Desk::new();
    desk.write(
        "my-a.b.rs",
        "mod helper; fn main() { println!(\"{}\", helper::ANSWER); }",
    );
    desk.write("a.py", "import os, helper\nprint(helper.ANSWER)\n");
    desk.write("helper.py", "from lib.inner import ANSWER\n");
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        desk.write("helper.rs", format!("pub const ANSWER: i32 = {value};"));
        desk.write("lib/inner.py", format!("ANSWER = {value}\n"));
        desk.ojgen(&["test", "my-a.b.rs"]).is(verdict);
        desk.ojgen(&["test", "a.py"]).is(verdict);
    }
}

#[test]
fn python_is_the_one_that_the_shell_would_run() {
    let desk = Desk::new();
    let version = "import sys, decimal; print(sys.version.split()[0], sys.prefix)";
    desk.case(
        "1",
        "",
        run(desk.start("python3").args(["-c", version]), b"").stdout,
    );
    desk.write("a.py", version);
    desk.ojgen(&["test", "a.py"]).is("AC");
}

#[test]
fn a_ready_made_executable_or_script_runs_as_it_is() {
    let desk = Desk::new();
    desk.write("a.c", c_program(SUM));
    run(desk.start("gcc").arg("a.c"), b"").exits(0);
    desk.ojgen(&["test", "a.out"]).is("AC");
    desk.ojgen(&["test", "a.out", "--sanitize"])
        .exits(2)
        .says("give its source file");
    desk.script("sum.sh", "read a b; expr $a + $b");
    desk.ojgen(&["test", "sum.sh"]).is("AC");
    desk.write("a.hs", "main = print 3");
    desk.ojgen(&["test", "a.hs"])
        .exits(2)
        .says("cannot tell the language of a.hs");
    desk.ojgen(&["test", "b.cpp"])
        .exits(2)
        .says("cannot read b.cpp");
}

#[test]
fn a_folder_is_one_program() {
    let desk = Desk::new();
    desk.write(
        "c/start.c",
        c_program("int answer(void); printf(\"%d\", answer());"),
    );
    desk.write(
        "python/__main__.py",
        "from other import answer\nprint(answer)\n",
    );
    desk.write("scripted/build", "#!/bin/sh\r\ngcc -o made source.c\r\n");
    desk.write(
        "scripted/run",
        "#!/bin/sh\nexec \"$(dirname \"$0\")/made\"\n",
    );
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        desk.write(
            "c/other.c",
            format!("int answer(void) {{ return {value}; }}"),
        );
        desk.write("python/other.py", format!("answer = {value}"));
        desk.write(
            "scripted/source.c",
            c_program(&format!("puts(\"{value}\");")),
        );
        for folder in ["c", "python", "scripted"] {
            desk.ojgen(&["test", folder]).is(verdict);
        }
    }
    desk.write("scripted/source.c", "oops");
    desk.ojgen(&["test", "scripted"]).is("CE");
}

#[test]
#[ignore = "needs Java"]
fn java_may_have_any_class_name_and_gets_its_allowance() {
    let desk = Desk::new();
    let judge = |body: &str, memory| {
        let class = "package contest; public class Sum { static int down(int n) { return n == 0 ? 3 : down(n - 1); }";
        desk.write(
            "a.java",
            format!("{class} public static void main(String[] args) {{ {body} }} }}"),
        );
        desk.ojgen(&[
            "test",
            "a.java",
            "--memory-limit",
            memory,
            "--time-limit",
            "10s",
        ])
    };
    judge("var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt());", "16MiB").is("AC");
    judge("System.out.println(down(1000000));", "256MiB").is("AC");
    judge("System.out.println(new long[1 << 24].length);", "32MiB").is("MLE");
    judge("throw new Error();", "32MiB").is("RE");
    judge("oops", "32MiB").is("CE");
}

#[test]
fn a_script_runs_however_it_was_saved() {
    let desk = Desk::new();
    let script = "#!/bin/sh\nread a b\necho $((a + b))\n";
    for text in [
        script.to_owned(),
        script.replace('\n', "\r\n"),
        format!("\u{feff}{script}"),
    ] {
        desk.write("plain.sh", &text);
        desk.script("runnable.sh", "");
        desk.write("runnable.sh", &text);
        for name in ["plain.sh", "runnable.sh"] {
            desk.ojgen(&["test", name]).is("AC");
        }
    }
}

/// Shift-JIS's 能 ends in the byte of a backslash, and GBK's 博文 is not UTF-8.
#[test]
fn a_legacy_encoding_that_matters_is_named() {
    let desk = Desk::new();
    let with = |text: &str, comment: &[u8]| {
        text.split("COMMENT")
            .map(str::as_bytes)
            .collect::<Vec<_>>()
            .join(comment)
    };
    let program = c_program("int sum = 1; // COMMENT\r\nsum += 2;\nprintf(\"%d\", sum);");
    desk.write("a.c", with(&program, b"\xb2\xa9\xce\xc4"));
    desk.ojgen(&["test", "a.c"]).is("AC");
    desk.write("a.c", with(&program, b"\x94\x5c"));
    desk.ojgen(&["test", "a.c"])
        .is("CE")
        .says("a.c:9")
        .says("0x5C");
    desk.write("k.h", with("// COMMENT\nputs(\"3\");\n", b"\x94\x5c"));
    desk.test("#include \"k.h\"", &[]).is("CE").says("k.h:1");
    desk.write(
        "a.rs",
        with("fn main() {}\n// COMMENT\n", b"\xb2\xa9\xce\xc4"),
    );
    desk.ojgen(&["test", "a.rs"])
        .is("CE")
        .says("line 2 of a.rs is not UTF-8");
}

#[test]
#[ignore = "needs Java"]
fn a_java_source_in_gbk_is_named() {
    let desk = Desk::new();
    desk.write("A.java", b"class A { // \xb2\xa9\xce\xc4\n public static void main(String[] args) { System.out.println(3); } }");
    let ran = desk.ojgen(&["test", "A.java"]);
    // Some releases of javac only warn.
    if ran.code != Some(0) {
        ran.is("CE").says("line 1 of A.java is not UTF-8");
    }
}
