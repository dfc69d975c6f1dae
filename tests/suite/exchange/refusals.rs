//! Packages that must be refused, with nothing left behind.

use std::io::Cursor;
use std::os::unix::fs::symlink;

use zip::write::SimpleFileOptions;

use super::{Files, contents, names, package, zipped};
use crate::support::Folder;

const PAIR: Files = &[("1.in", "1\n"), ("1.out", "1\n")];

#[track_caller]
fn assert_refused(folder: &Folder, args: &[&str], message: &str) {
    let entries = || walkdir::WalkDir::new(folder.root()).into_iter().count();
    let before = (entries(), contents(folder, ""));
    folder
        .ojgen(&[&["import"], args].concat())
        .exits(2)
        .says(message);
    assert_eq!((entries(), contents(folder, "")), before);
}

#[test]
fn a_path_that_leaves_the_zip() {
    let folder = Folder::new();
    let absolute = folder.path("outside.in").display().to_string();
    for name in [
        "../outside.in",
        "a/../../outside.in",
        "..\\outside.in",
        "C:/outside.in",
        &absolute,
    ] {
        folder.write("p.zip", zipped(&[PAIR, &[(name, "1\n")]].concat()));
        assert_refused(&folder, &["p.zip"], "outside the package");
    }
}

#[test]
fn a_path_that_leaves_the_package_from_its_description() {
    let folder = package(&[(
        "config.yaml",
        "cases: [{input: ../own.txt, output: ../own.txt}]",
    )]);
    folder.write("own.txt", "private");
    assert_refused(&folder, &["package"], "outside the package");
}

#[test]
fn an_id_that_is_a_path() {
    assert_refused(
        &package(PAIR),
        &["package", "--id", "../x"],
        "cannot be a problem's id",
    );
    let folder = package(&[("problem.yaml", "title: X\npid: ../../x\n")]);
    assert_refused(&folder, &["package"], "is a path");
}

#[test]
fn links_are_followed_only_within_the_package() {
    let folder = package(PAIR);
    folder.write("own.txt", "private");
    let link = folder.path("package/2.in");
    let absolute = folder.path("own.txt").display().to_string();
    for (target, fault) in [
        ("../own.txt", "out of"),
        (&absolute, "out of"),
        ("2.in", "circle"),
        (".", "circle"),
    ] {
        symlink(target, &link).unwrap();
        assert_refused(&folder, &["package"], fault);
        std::fs::remove_file(&link).unwrap();
    }
    symlink("1.in", &link).unwrap();
    symlink("2.in", folder.path("package/2.out")).unwrap();
    folder.ojgen(&["import", "package"]).exits(0);
    assert_eq!(folder.read("golden/package/2.out"), "1\n");
}

#[test]
fn a_link_that_leaves_the_zip() {
    let mut zip = zip::ZipWriter::new_append(Cursor::new(zipped(PAIR))).unwrap();
    zip.add_symlink("2.in", "../own.txt", SimpleFileOptions::default())
        .unwrap();
    let folder = Folder::new();
    folder.write("p.zip", zip.finish().unwrap().into_inner());
    assert_refused(&folder, &["p.zip"], "symbolic link");
}

/// A zip whose directory says that each file unpacks to `size` bytes.
fn claiming(size: u32, files: Files) -> Vec<u8> {
    let mut zip = zipped(files);
    for entry in Vec::from_iter(memchr::memmem::find_iter(&zip, b"PK\x01\x02")) {
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_zip_bomb_whether_it_admits_its_size_or_not() {
    let folder = Folder::new();
    let much = "0".repeat(1 << 20);
    let files: Files = &[("1.in", &much), ("1.out", &much), ("2.in", &much)];
    folder.write("p.zip", claiming(1 << 30, files));
    assert_refused(&folder, &["p.zip"], "over 2 GiB unpacked");
    folder.write("p.zip", claiming(10, files));
    assert_refused(&folder, &["p.zip"], "cannot unpack 1.in");
}

#[test]
fn one_file_listed_without_end() {
    let config = format!("cases:\n{}", "- {input: 1.in, output: 1.in}\n".repeat(2000));
    let folder = package(&[("config.yaml", &config), ("1.in", &"0".repeat(1 << 20))]);
    assert_refused(&folder, &["package"], "over 2 GiB");
}

#[test]
fn descriptions_that_are_damaged_or_nest_without_end() {
    let laughs = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    for (name, text, message) in [
        (
            "problem.yaml",
            "name:\u{a0}X\nuuid: y\n".to_owned(),
            "a no-break space",
        ),
        (
            "problem.yaml",
            "limits:\n\tmemory: 9\n".to_owned(),
            "never tabs",
        ),
        (
            "problem.yaml",
            "```yaml\nname: X\n```\n".to_owned(),
            "pasted text",
        ),
        (
            "problem.yaml",
            "name: [oops\n".to_owned(),
            "problem.yaml:1:",
        ),
        (
            "problem.yaml",
            format!("name: {}", "[".repeat(100_000)),
            "nest",
        ),
        (
            "problem.yaml",
            format!("a0: &a0 x\n{}", String::from_iter(laughs)),
            "limit",
        ),
        (
            "problem.yaml",
            "limits: {memory: lots}".to_owned(),
            "`limits.memory`",
        ),
        (
            "problem.yaml",
            "problem_format_version: 2040-01".to_owned(),
            "unknown version",
        ),
        ("problem.yaml", "type: Scoring".to_owned(), "unknown value"),
        (
            "problem.yaml",
            "limits:\n  memory:\u{a0}9".to_owned(),
            "no-break space",
        ),
        (
            "config.yaml",
            "checker_type: Testlib".to_owned(),
            "unknown value",
        ),
        ("problem.conf", "n_tests = 3".to_owned(), "line 1"),
        (
            "config.yml",
            "7.in: {score: 5}".to_owned(),
            "no test of the package",
        ),
        ("problem.xml", "<a>".repeat(100_000), "nests"),
        (
            "set.xml",
            "<fps><item><title>cut".to_owned(),
            "ends too early",
        ),
        ("notes.txt", String::new(), "no package"),
    ] {
        assert_refused(&package(&[(name, &text)]), &["package"], message);
    }
    assert_refused(
        &package(&[("p.zip", "PK, and no more")]),
        &["package/p.zip"],
        "cannot unpack",
    );
}

#[test]
fn problems_that_would_be_judged_wrongly() {
    for (name, text) in [
        ("problem.yaml", "type: [multi-pass]"),
        ("config.yaml", "type: objective"),
    ] {
        assert_refused(&package(&[(name, text)]), &["package"], "cannot judge");
    }
}

#[test]
fn a_taken_id_refuses_only_its_problem() {
    let folder = package(&[
        ("a/problem.yaml", "title: A"),
        ("b/problem.yaml", "title: B"),
    ]);
    folder.write("golden/b/mine.in", "1\n");
    folder
        .ojgen(&["import", "package"])
        .exits(2)
        .says("refused: the problem `b` exists already");
    assert_eq!(names(&folder, "golden"), "b/mine.in");
    folder.ojgen(&["import", "package", "--id", "new"]).exits(0);
    assert_eq!(
        names(&folder, "problems"),
        "a/problem.toml new-a/problem.toml new-b/problem.toml"
    );
}

#[test]
fn a_binary_test_that_normalising_would_damage() {
    let folder = package(&[("1.in", "\0\r\n"), ("1.out", "1\n")]);
    assert_refused(&folder, &["package"], "is binary");
}

#[test]
fn a_zip_that_holds_one_path_twice() {
    let folder = Folder::new();
    folder.write("p.zip", zipped(&[PAIR, &[("./1.in", "2\n")]].concat()));
    assert_refused(&folder, &["p.zip"], "twice");
}

#[test]
fn a_polygon_checker_that_cannot_be_built() {
    let description = r#"<problem short-name="p"><judging><testset name="tests"><time-limit>1000</time-limit>
        <memory-limit>268435456</memory-limit><test-count>0</test-count></testset></judging>
        <assets><checker><source path="check.pas"/></checker></assets></problem>"#;
    let folder = package(&[("problem.xml", description), ("check.pas", "begin end.")]);
    assert_refused(
        &folder,
        &["package"],
        "check.pas is in a language that is not supported",
    );
}
