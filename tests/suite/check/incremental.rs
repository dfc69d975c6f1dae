//! What makes `check` run a problem again.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{SPEC, archive};
use crate::support::{Folder, repository, run};

/// Whether the problem was cached, and how many programs were compiled, with a cache of its own.
fn check(folder: &Folder, flags: &[&str]) -> (bool, u64) {
    let mut command = folder.command(&[&["check", "--json"], flags].concat());
    let report = run(command.env("OJGEN_CACHE_DIR", folder.path(".cache")), b"")
        .exits(0)
        .json();
    (
        report["problems"][0]["cached"] == true,
        report["compilations"].as_u64().unwrap(),
    )
}

#[test]
fn only_what_changed_is_run_or_compiled_again() {
    let folder = archive();
    assert_eq!(check(&folder, &[]), (false, 2));
    assert_eq!(check(&folder, &[]), (true, 0));
    assert_eq!(check(&folder, &["--force"]), (false, 0));
    folder.write("problems/sum/statement.md", "Add the squares.");
    assert_eq!(check(&folder, &[]), (true, 0));

    folder.write("golden/sum/sample-1.out", "14 385");
    assert_eq!(check(&folder, &[]), (false, 0));
    folder.write(SPEC, folder.read(SPEC) + "# a comment");
    assert_eq!(check(&folder, &[]), (false, 0));
    let template = std::fs::read_to_string(repository("templates/main.cpp.tera")).unwrap();
    folder.write("templates/main.cpp.tera", format!("// Ours.\n{template}"));
    assert_eq!(check(&folder, &[]), (false, 1));
    folder.write("ojgen.toml", "[languages.cpp]\nflags = ['-O1']");
    assert_eq!(check(&folder, &[]), (false, 1));
}

#[test]
fn a_header_outside_the_problem_counts() {
    let folder = archive();
    let program = r#"#include <cstdio>
        #include "../../../library/squares.h"
        int main() { int t; long long n; for (scanf("%d", &t); t--; printf("%lld\n", squares(n))) scanf("%lld", &n); }"#;
    folder.write("problems/sum/solutions/a.cpp", program);
    folder.write(
        "library/squares.h",
        "long long squares(long long n) { return n * (n + 1) * (2 * n + 1) / 6; }",
    );
    folder.ojgen(&["check"]).exits(0);
    folder.ojgen(&["check"]).exits(0).says("cached");
    folder.edit("library/squares.h", "/ 6", "/ 5");
    folder
        .ojgen(&["check"])
        .exits(1)
        .says("solutions/a.cpp gets WA");
    folder.ojgen(&["check"]).exits(1).never_says("cached");
}

#[test]
fn watching_rechecks_what_was_saved() {
    let folder = archive();
    let mut watch = folder
        .command(&["check", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut rounds = BufReader::new(watch.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.contains(" passed"));
    let first = rounds.next();
    folder.write("golden/sum/sample-1.out", "14\n386\n");
    let second = rounds.next();
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert!(first.unwrap().contains("1 of 1"));
    assert!(second.unwrap().contains("0 of 1"));
}

#[test]
fn a_header_that_would_now_be_found_first_counts() {
    let folder = Folder::with_spec("p", "input.format = 'n: 1..3'\nreference.code = 'print(0)'");
    folder
        .write("ojgen.toml", "languages.c.flags = ['-Imine', '-Ilibrary']")
        .write("library/k.h", "#define K \"0\"\n");
    folder.write(
        "problems/p/solutions/a.c",
        "#include <stdio.h>\n#include <k.h>\nint main() { puts(K); }",
    );
    folder.ojgen(&["check"]).exits(0);
    folder.ojgen(&["check"]).exits(0).says("cached");
    folder.write("mine/k.h", "#define K \"1\"\n");
    folder.ojgen(&["check"]).exits(1).says("a.c gets WA");
}
