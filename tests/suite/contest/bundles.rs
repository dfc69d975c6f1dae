//! `gen a.cpp` and `gen a.rs`. The compiler on the original files says what is right.

use std::process::Command;

use crate::support::{Folder, run};

fn output(folder: &Folder, compiler: &str, args: &[&str]) -> String {
    let built = run(
        Command::new(compiler)
            .args(args)
            .args(["-o", "built"])
            .current_dir(folder.root()),
        b"",
    );
    built.exits(0);
    run(&mut Command::new(folder.path("built")), b"")
        .exits(0)
        .stdout
}

/// Asserts that the bundle prints what the original does, with and without each macro.
fn bundled(files: &[(&str, &str)], macros: &[&str]) -> String {
    let (folder, alone) = (Folder::new(), Folder::new());
    folder.write("ojgen.toml", "[languages.cpp]\nflags = ['-I', 'library']");
    files
        .iter()
        .for_each(|(name, text)| _ = folder.write(name, text));
    let text = folder.ojgen(&["gen", "a.cpp"]).exits(0).stdout;
    alone.write("a.cpp", &text);
    for flag in macros.iter().chain(&["-DNOTHING"]) {
        let expected = output(&folder, "g++", &["a.cpp", "-Ilibrary", flag]);
        assert_eq!(
            output(&alone, "g++", &["a.cpp", flag]),
            expected,
            "{flag}\n{text}"
        );
    }
    text
}

#[test]
fn each_header_comes_once_and_text_that_looks_like_an_include_stays() {
    let decoys = "/*\n#include \"ds/b.h\"\n*/\n// joined \\\n#include \"ds/b.h\"\n\
        const char *raw = R\"x(\n#include \"ds/b.h\"\n)\")x\"; int big = 1'000; char quote = '\"'; const char *opens = \"/*\";\n";
    let main = format!(
        "#include <cstdio>\n{decoys}  #  include /* why */ <ds/a.h> // note\n#include \"library/ds/../ds/b.h\"\n#include <ds/all>\n\
         int main() {{ printf(\"%s %d\", raw, a() + b() + c); }}"
    );
    let files = [
        ("a.cpp", &*main),
        (
            "library/ds/a.h",
            "\u{feff}#pragma once\r\n#include \"b.h\"\r\nint a() { return b(); }",
        ),
        (
            "library/ds/b.h",
            "// b\n#ifndef B\n#define B\n#include <c.h>\nint b() { return 2; }\n#endif // B",
        ),
        (
            "library/c.h",
            "#if !defined(C)\n#define C\n#include <ds/b.h>\nint c = 4;\n#endif\n",
        ),
        ("library/ds/all", "#include <ds/a.h>\n#include <c.h>\n"),
    ];
    let text = bundled(&files, &[]);
    assert!(text.contains(decoys) && text.contains("// note"), "{text}");
    for once in ["int a()", "int b()", "int c ="] {
        assert_eq!(text.matches(once).count(), 1, "{text}");
    }
}

#[test]
fn a_bundle_means_the_same_under_any_macros() {
    let main = "#include <cstdio>\n#ifdef LOCAL\n#include \"once.h\"\n#include \"guard.h\"\n#elif 0\n#include \"absent.h\"\n#error don't\n\
        #else\n#include \"once.h\"\n#endif\n#include \"once.h\"\n#include \"guard.h\"\n\
        #ifdef SKIP\n#define OUTER\n#endif\n#include \"outer.h\"\n#include \"inner.h\"\n\
        #if __has_include(<extra.h>) && !__has_include(\"absent.h\")\n#include <extra.h>\n#else\nint extra = 0;\n#endif\n\
        int main() { int sum = once + guard + inner + extra;\n\
        #define X(n) sum += n;\n#include \"rows.h\"\n#undef X\n#define X(n) sum *= n;\n#include \"rows.h\"\n\
        #include \"again.h\"\n#undef AGAIN\n#include \"again.h\"\nprintf(\"%d\", sum); }";
    let files = [
        ("a.cpp", main),
        ("once.h", "#pragma once\nint once = 1;"),
        (
            "guard.h",
            "#ifndef GUARD\n#define GUARD\nint guard = 10;\n#endif",
        ),
        (
            "outer.h",
            "#ifndef OUTER\n#define OUTER\n#include \"inner.h\"\n#endif",
        ),
        ("inner.h", "#pragma once\nint inner = 100;"),
        ("library/extra.h", "int extra = 1000;"),
        ("rows.h", "X(2) X(3) // ends in \\\n"),
        ("again.h", "#ifndef AGAIN\n#define AGAIN\nsum += 7;\n#endif"),
    ];
    bundled(&files, &["-DLOCAL", "-DSKIP"]);
}

#[test]
fn what_cannot_stand_alone_is_not_printed() {
    let folder = Folder::new();
    let refused = |args: &[&str], code, words: &str| {
        assert_eq!(folder.ojgen(args).exits(code).says(words).stdout, "")
    };
    folder.write("h.h", "int x;").write(
        "a.cpp",
        "#define H \"h.h\"\n#include H\nint main() { return x; }",
    );
    refused(&["gen", "a.cpp"], 2, "not through a macro");
    folder.write("a.cpp", "#include \"h.h\"\nint main() { return y; }");
    refused(&["gen", "a.cpp"], 1, "a.cpp:2");
    refused(
        &["gen", "a.cpp", "--lang", "rust"],
        2,
        "only Python is translated",
    );
    folder.write("h.h", "#include \"h.h\"\n#include \"h.h\"");
    refused(&["gen", "a.cpp"], 2, "include one another");
    folder.write("h.h", "int y;");
    refused(&["gen", "a.cpp", "--out", ".", "--force"], 2, "itself");
    folder.write("a.py", "import helper").write("helper.py", "");
    refused(&["gen", "a.py", "--lang", "python"], 2, "helper.py");
    folder.write("a.py", "print(1)\n");
    assert_eq!(
        folder
            .ojgen(&["gen", "a.py", "--lang", "python"])
            .exits(0)
            .stdout,
        "print(1)\n"
    );
}

#[test]
fn rust_modules_are_found_where_rustc_finds_them() {
    let (folder, alone) = (Folder::new(), Folder::new());
    let main = "// é mod decoy;\nmod flat;\npub(crate) mod deep;\n#[path = \"../shared/x.rs\"]\n#[macro_use]\nmod r#far;\n\
        mod inline { pub mod leaf; #[path = \"named.rs\"] pub mod other; }\n#[cfg(test)] mod absent;\ninclude!(\"items.rs\");\n\
        fn main() { let n = 2 * include!(\"value.rs\");\n\
        println!(\"{:?} mod decoy;\", (flat::child::N, flat::side::N, deep::child::N, far::near::N, inline::leaf::N, inline::other::N, \
        item(), n, twice!(4), include_str!(\"text.txt\"), include_bytes!(\"text.txt\"))); }";
    folder
        .write("src/a.rs", main)
        .write("src/flat.rs", "//! Docs.\n#![allow(unused)]\npub mod child;\n#[path = \"side.rs\"] pub mod side; // last")
        .write("src/deep/mod.rs", "\u{feff}pub mod child;\r\n")
        .write("shared/x.rs", "pub mod near; macro_rules! twice { ($x:expr) => { 2 * $x } }")
        .write("src/items.rs", "fn item() -> i32 { 7 }")
        .write("src/value.rs", "3 + 1 // sum")
        .write("src/text.txt", "\"é\"\\\n");
    let leaves = "src/flat/child src/side src/deep/child shared/near src/inline/leaf src/inline/named src/decoy src/child src/flat/side";
    for (number, name) in leaves.split(' ').enumerate() {
        folder.write(
            &format!("{name}.rs"),
            format!("pub const N: i32 = {number};"),
        );
    }
    alone.write("a.rs", folder.ojgen(&["gen", "src/a.rs"]).exits(0).stdout);
    let expected = output(&folder, "rustc", &["--edition=2021", "src/a.rs"]);
    assert_eq!(
        output(&alone, "rustc", &["--edition=2021", "a.rs"]),
        expected
    );
    folder.write(
        "src/a.rs",
        "#[cfg_attr(unix, path = \"side.rs\")] mod decoy; fn main() {}",
    );
    folder.ojgen(&["gen", "src/a.rs"]).exits(2).says("cfg_attr");
}
