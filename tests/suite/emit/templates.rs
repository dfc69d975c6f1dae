//! An archive's own templates.

use std::fs;

use walkdir::WalkDir;

use super::compilers::Built;
use super::{ID, problem};
use crate::support::{Folder, Ran, repository};

fn archive() -> Folder {
    problem("title = 'Halves'", "n: -9..9", "print(n // 2)")
}

fn generate(archive: &Folder, language: &str) -> Ran {
    archive.ojgen(&["gen", ID, "--lang", language])
}

#[test]
fn a_main_template_replaces_only_its_own_language() {
    let archive = archive();
    archive.write(
        "templates/main.cpp.tera",
        "\u{feff}// team {{ title | upper }}\r\n{{ read }}\r\n",
    );
    assert_eq!(
        generate(&archive, "cpp").exits(0).stdout,
        "// team HALVES\nll n = in.read_int();\n"
    );
    generate(&archive, "rust").exits(0).says("fn main()");
}

#[test]
fn a_helper_may_be_replaced_and_may_bring_others() {
    let archive = archive();
    archive.write("templates/cpp/answer.tera", "const int answer = 42;");
    archive.write(
        "templates/cpp/floor_div.tera",
        "{# needs: ll answer #}\nll floor_div(ll a, ll b) { return std::max(a, b) + answer; }",
    );
    let [cpp, rust] = Built::new(&archive, &[ID]).run("-3");
    assert_eq!([cpp.stdout, rust.stdout], ["44\n", "-2\n"]);
}

#[test]
fn a_replaced_helper_gets_the_imports_that_it_declares_or_inherits_or_names() {
    let imports = |language: &str, helper: &str| {
        let archive = problem("", "n: 1..9", "from math import isqrt\nprint(isqrt(n))");
        for main in ["main.cpp", "main.rs"] {
            archive.write(&format!("templates/{main}.tera"), "{{ imports | join }}");
        }
        archive.write(&format!("templates/{language}/isqrt.tera"), helper);
        generate(&archive, language).exits(0)
    };
    imports("cpp", "").says("<cmath>").never_says("<deque>");
    imports("cpp", "std::deque<int> d; // std::max\n// std::vector")
        .says("<cmath>")
        .says("<deque>")
        .never_says("<vector>");
    imports("cpp", "{# needs: ll #}\n{# imports: bitset #}")
        .says("#include <bitset>")
        .never_says("<cmath>");
    imports("rust", "type Queue = VecDeque<std::ops::Range<u8>>;")
        .says("use std::collections::VecDeque;")
        .never_says("ops");
    imports(
        "rust",
        "{# imports: collections::BTreeSet collections::BTreeMap iter #}",
    )
    .says("use std::collections::{BTreeMap, BTreeSet};")
    .says("use std::iter;");
}

#[test]
fn a_broken_template_is_shown_at_its_place() {
    for (name, text, place) in [
        (
            "main.cpp.tera",
            "//\n{% if %}",
            "templates/main.cpp.tera:2:",
        ),
        (
            "main.cpp.tera",
            "//\n\n {{ titel }}",
            "templates/main.cpp.tera:3:5",
        ),
        (
            "main.cpp.tera",
            "é {{ title | shout }}",
            "templates/main.cpp.tera:1:",
        ),
        (
            "cpp/floor_div.tera",
            "{# needs: ll nothing #}",
            "templates/cpp/floor_div.tera:1:14",
        ),
        ("main.ccp.tera", "", "did you mean `main.cpp.tera`?"),
        ("main.cpp", "", "name it main.cpp.tera"),
    ] {
        let archive = archive();
        archive.write(&format!("templates/{name}"), text);
        generate(&archive, "cpp").exits(2).says(place).says("help:");
    }
}

#[test]
fn the_manual_lists_every_template() {
    let manual = fs::read_to_string(repository("docs/templates.md")).unwrap();
    let files = WalkDir::new(repository("templates"))
        .into_iter()
        .map(Result::unwrap);
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let name = file.path().file_stem().unwrap().to_str().unwrap();
        let is_listed = [format!("`{name}`"), format!("`{name}.tera`")]
            .iter()
            .any(|it| manual.contains(it));
        assert!(
            is_listed,
            "docs/templates.md lacks {}",
            file.path().display()
        );
    }
}
