//! What a build cannot do in the sandbox. Each attempt is shown to succeed without it.

#![cfg(target_os = "linux")]

use std::net::TcpListener;

use super::{Desk, Verdict, as_each_user, c_program};
use crate::support::run;

#[test]
fn a_source_cannot_include_an_expected_output() {
    let desk = Desk::new();
    let printing = |include: &str| c_program(&format!("printf(\"%d\",\n{include}\n);"));
    std::os::unix::fs::symlink("test/1.out", desk.path("linked.h")).unwrap();
    desk.write("ojgen.toml", "languages.c.flags = ['-I.']\n[languages.own]\nextensions = ['own']\ncompile = ['gcc', '-xc', '{source}', '-o', '{output}']");
    for (name, source) in [
        ("a.c", printing("#include \"test/1.out\"")),
        ("b.c", printing("#define NAME <test/1.out>\n#include NAME")),
        ("c.c", printing("#include \"linked.h\"")),
        (
            "a.own",
            printing(&format!("#include {:?}", desk.path("test/1.out"))),
        ),
        (
            "a.rs",
            "fn main() { print!(include_str!(\"test/1.out\")); }".to_owned(),
        ),
    ] {
        desk.write(name, source);
        desk.ojgen(&["test", name, "--no-sandbox"]).is("AC");
        desk.ojgen(&["test", name]).is("CE").says("sandbox");
    }
}

#[test]
fn a_folder_does_not_bring_the_answers_along() {
    let desk = Desk::new();
    desk.write(
        "folder/main.py",
        "import os\nprint(open(os.path.dirname(__file__) + '/table').read())",
    );
    desk.write("folder/table", "3");
    desk.ojgen(&["test", "folder"]).is("AC");
    std::fs::remove_file(desk.path("folder/table")).unwrap();
    std::os::unix::fs::symlink("../test/1.out", desk.path("folder/table")).unwrap();
    desk.ojgen(&["test", "folder"]).is("RE");
}

#[test]
fn a_source_cannot_bake_in_the_users_secrets() {
    let desk = Desk::new();
    desk.write(".token", "3")
        .write("a.rs", "fn main() { print!(include_str!(\".token\")); }");
    desk.ojgen(&["test", "a.rs"]).is("CE").says("sandbox");
    desk.write("a.rs", "fn main() { print!(env!(\"TOKEN\")); }");
    run(desk.command(&["test", "a.rs"]).env("TOKEN", "3"), b"").is("CE");
    run(
        desk.command(&["test", "a.rs", "--no-sandbox"])
            .env("TOKEN", "3"),
        b"",
    )
    .is("AC");
}

#[test]
fn headers_and_modules_anywhere_else_keep_working() {
    as_each_user(|desk| {
        desk.write(
            "ojgen.toml",
            "languages.c.flags = ['-Ivendor', '-include', 'first.h']",
        )
        .write("first.h", "#define ZERO 0\n");
        desk.write("contest/a/beside.h", "#include \"../../library/all\"\n")
            .write("library/all", "#include \"../library/one.inc\"\n");
        desk.write("library/one.inc", "#define ONE 1\n")
            .write("vendor/deep/two.h", "#define TWO 2\n");
        desk.write("vendor/test/1.in", "")
            .write("vendor/test/1.out", "");
        let computed = "#define TEXT(path) #path\n#include TEXT(deep/two.h)";
        desk.write(
            "contest/a/a.c",
            c_program(&format!(
                "#include \"beside.h\"\n{computed}\nprintf(\"%d\", ZERO + ONE + TWO);"
            )),
        );
        desk.ojgen(&["test", "contest/a/a.c"]).is("AC");
    });
    let desk = Desk::new();
    desk.write("a/a.rs", "#[path = \"../lib/one.rs\"] mod one; mod outer { pub mod two; }\nfn main() { print!(\"{}\", one::N + outer::two::N); }");
    desk.write("lib/one.rs", "pub const N: u8 = include!(\"table.rs\");")
        .write("lib/table.rs", "1");
    desk.write(
        "a/outer/two.rs",
        "pub const N: u8 = include_str!(\"two.txt\").len() as u8;",
    )
    .write("a/outer/two.txt", "ab");
    desk.ojgen(&["test", "a/a.rs"]).is("AC");
}

#[test]
fn a_build_script_keeps_to_its_own_folder() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    as_each_user(|desk| {
        let judge = |command: &str, flags: &[&str]| {
            desk.write("p/build", format!("#!/bin/bash\nset -e\n{command}\nprintf '#!/bin/sh\\necho 3' > run\nchmod +x run\ntouch run\n./run"));
            desk.ojgen(&[&["test", "p"], flags].concat())
        };
        judge("true", &[]).is("AC");
        let [expected, outside] = ["test/1.out", "outside"].map(|name| desk.path(name));
        for command in [
            format!("cat {expected:?}"),
            format!("echo > {outside:?}"),
            format!("chmod 600 {expected:?}"),
            format!("ln -s {expected:?} link; touch -c link"),
            format!("echo > /dev/tcp/127.0.0.1/{port}"),
        ] {
            judge(&command, &[]).is("CE").says("sandbox");
            judge(&command, &["--no-sandbox"]).is("AC");
        }
        judge(&format!("ln -s {expected:?} ../manifest.json"), &[]).is("AC");
        assert_eq!(desk.read("test/1.out"), "3\n");
    });
}
