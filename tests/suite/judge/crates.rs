//! Rust programs that use crates.

use super::{Desk, Verdict};

const PROGRAM: &str = "fn main() { println!(\"{}\", adder::add(1, 2)); }";

fn library(desk: &Desk, folder: &str) {
    let manifest = "[package]\nname = 'adder-rs'\nedition = '2021'\n[lib]\nname = 'adder'";
    desk.write(&format!("{folder}/Cargo.toml"), manifest)
        .write(
            &format!("{folder}/src/lib.rs"),
            "mod sum; pub use sum::add;",
        )
        .write(
            &format!("{folder}/src/sum.rs"),
            "pub fn add(a: i32, b: i32) -> i32 { a + b }",
        );
}

#[test]
fn a_cargo_project_gives_its_crates_its_library_and_its_edition() {
    let desk = Desk::new();
    library(&desk, "adder");
    let manifest =
        "[package]\nname = 'contest'\nedition = '2024'\n[dependencies]\nadder-rs.path = 'adder'";
    let program = "fn main() { if let Some(a) = Some(contest::ONE) && a > 0 { println!(\"{}\", adder::add(a, 2)); } }";
    desk.write("Cargo.toml", manifest)
        .write("src/lib.rs", "pub const ONE: i32 = 1;")
        .write("src/bin/a.rs", program);
    desk.ojgen(&["t"]).is("AC").says("src/bin/a.rs");
    desk.edit("adder/src/sum.rs", "a + b", "a * b");
    desk.ojgen(&["t"]).is("WA");
    desk.edit("src/lib.rs", "1;", "3 / 2 + 2;");
    desk.edit("adder/src/sum.rs", "a * b", "a + b - 2");
    desk.ojgen(&["t"]).is("AC");
    desk.ojgen(&["gen"])
        .exits(2)
        .says("a crate of your own is not pasted in");
    assert!(!desk.path("target").exists());
}

#[test]
fn crates_in_the_settings_are_built_once() {
    let desk = Desk::new();
    library(&desk, "library");
    desk.write("a.rs", PROGRAM);
    desk.ojgen(&["t"]).is("CE").says("`crates = {");
    desk.write(
        "ojgen.toml",
        "[languages.rust.crates]\nadder-rs = { path = 'library' }",
    );
    desk.ojgen(&["t"]).is("AC");
    let libraries = || {
        let files = walkdir::WalkDir::new(desk.root())
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let built = files.filter(|it| it.path().extension() == Some("rlib".as_ref()));
        Vec::from_iter(built.map(|it| it.metadata().unwrap().modified().unwrap()))
    };
    let before = libraries();
    desk.edit("a.rs", "1, 2", "2, 1");
    desk.ojgen(&["t"]).is("AC");
    assert!(!before.is_empty() && before == libraries());
    desk.edit("library/src/sum.rs", "a + b", "a +");
    desk.ojgen(&["t"])
        .exits(2)
        .says("cannot build the crates that a.rs uses");
}

#[test]
fn a_program_that_names_no_crate_ignores_the_project_around_it() {
    let desk = Desk::new();
    desk.write(
        "Cargo.toml",
        "[package]\nname = 'p'\n[dependencies]\nmissing.path = 'nowhere'",
    )
    .write(
        "a.rs",
        "use std::io; fn main() { io::stdin(); println!(\"3\"); }",
    );
    desk.ojgen(&["t"]).is("AC");
}

#[test]
fn a_build_script_runs_in_the_sandbox() {
    let desk = Desk::new();
    library(&desk, "library");
    let (answer, stray) = (desk.path("test/1.out"), desk.path("stray"));
    let script = format!(
        "fn main() {{ assert!(std::fs::read({answer:?}).is_err()); let _ = std::fs::write({stray:?}, \"\"); }}"
    );
    desk.write("library/build.rs", script)
        .write(
            "ojgen.toml",
            "[languages.rust.crates]\nadder-rs = { path = 'library' }",
        )
        .write("a.rs", PROGRAM);
    desk.ojgen(&["t"]).is("AC");
    assert!(!stray.exists());
}

#[test]
#[ignore = "needs crates.io"]
fn proconio_builds_and_is_left_to_the_judge() {
    let desk = Desk::new();
    desk.write(
        "ojgen.toml",
        "[languages.rust]\ncrates = { proconio = '0.5' }",
    )
    .write(
        "sum.rs",
        "pub fn read() -> i64 { proconio::input! { a: i64, b: i64 } a + b }",
    )
    .write(
        "a.rs",
        "mod sum; fn main() { println!(\"{}\", sum::read()); }",
    );
    desk.ojgen(&["t"]).is("AC");
    desk.ojgen(&["gen"])
        .exits(0)
        .says("mod sum {\npub fn read() -> i64 { proconio::input!");
}
