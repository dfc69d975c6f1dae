//! `ojgen.toml`.

use super::{Desk, SUM, Verdict, c_program};

#[test]
fn languages_can_be_added_with_or_without_a_compiler() {
    let desk = Desk::new();
    desk.write(
        "ojgen.toml",
        r#"format = 1
        [languages.shell]
        extensions = ["sh"]
        run = ["sh", "{source}"]
        [languages.old-c]
        extensions = [".k"]
        compile = ["gcc", "-x", "c", "{source}", "-o", "{output}"]"#,
    );
    desk.write("a.sh", "read a b; echo $((a + b))")
        .write("a.k", c_program(SUM));
    desk.ojgen(&["test", "a.sh"]).is("AC");
    desk.ojgen(&["test", "a.k"]).is("AC");
    desk.write("a.k", "oops");
    desk.ojgen(&["test", "a.k"]).is("CE");
    desk.ojgen(&["doctor"]).exits(0).says("old-c");
}

#[test]
fn the_nearest_file_above_holds_and_its_paths_start_from_it() {
    let desk = Desk::new();
    desk.write("ojgen.toml", "[languages.c]\nflags = [\"-Ilibrary\"]\n");
    desk.write("round/a.c", c_program("#include <answer.h>\n"));
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        desk.write("library/answer.h", format!("puts(\"{value}\");"));
        desk.ojgen(&["-C", "round", "test", "a.c", "--tests", "../test"])
            .is(verdict);
    }
}

#[test]
fn mistakes_are_shown_at_their_place() {
    let desk = Desk::new();
    for (text, place, advice) in [
        (
            "[languages.cpp]\nflag = []\n",
            "2:1",
            "did you mean `flags`?",
        ),
        ("[limit]\n", "1:2", "did you mean `limits`?"),
        ("[languages.pyton]\n", "1:12", "did you mean `python`?"),
        ("[limits]\ntime = 2\n", "2:8", "\"500ms\""),
        ("format = 2\nnew = 1\n", "1:10", "upgrade ojgen"),
        (
            "[languages.lua]\nrun = [\"lua\", \"{source}\"]\n",
            "1:12",
            "has no `extensions`",
        ),
        ("[languages.c]\nrun = []\n", "1:12", "an empty command"),
        (
            "[languages.c]\nrun = [\"tcc\"]\n",
            "1:12",
            "never uses its source file",
        ),
    ] {
        desk.write("ojgen.toml", text);
        desk.test(SUM, &[])
            .exits(2)
            .says(&format!("ojgen.toml:{place}"))
            .says(advice);
    }
}
