//! Files as editors, Windows and web pages leave them give the clean result, or name the cause.

use super::{SPEC, SPEC_PATH, archive, words};
use crate::support::Folder;

const SAMPLE_IN: &str = "golden/sum/sample-1.in";
const SAMPLE_OUT: &str = "golden/sum/sample-1.out";

fn ways_to_save(text: &str) -> [(&'static str, Vec<u8>); 8] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    [
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("a byte order mark", windows.clone().into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("trailing blanks", text.replace('\n', " \t\n").into()),
        ("blank lines around", format!("\n\n{text}\n\n").into()),
        ("no last newline", text.trim_end().into()),
    ]
}

/// Saves each of `files` in each way, and expects `observe` to see what it sees of the clean ones.
fn assert_same_however_saved(files: &[&str], observe: impl Fn(&Folder) -> String) {
    let with_config = || {
        let folder = archive();
        folder.write("ojgen.toml", "[languages.cpp]\nflags = [\"-O1\"]\n");
        folder
    };
    let clean = observe(&with_config());
    for way in 0..ways_to_save("").len() {
        let folder = with_config();
        for file in files {
            folder.write(file, &ways_to_save(&folder.read(file))[way].1);
        }
        assert_eq!(observe(&folder), clean, "with {}", ways_to_save("")[way].0);
    }
}

fn output(folder: &Folder, line: &str) -> String {
    folder
        .ojgen_with_input(&words(line), "2\n5 6\n")
        .exits(0)
        .stdout
}

#[test]
fn a_spec_means_the_same_to_every_command() {
    let lines = [
        "gen sum --lang cpp",
        "gen sum --lang rust",
        "run sum",
        "input sum --seed 3",
        "validate sum",
        "list --json",
    ];
    assert_same_however_saved(&[SPEC_PATH], |folder| {
        lines.map(|line| output(folder, line)).concat()
    });
}

#[test]
fn golden_files_and_settings_mean_the_same_to_check() {
    assert_same_however_saved(&[SAMPLE_IN, SAMPLE_OUT, "ojgen.toml"], |folder| {
        let report = folder.ojgen(&["check", "--json"]).exits(0).json();
        assert_eq!(report["problems"][0]["golden"], 1);
        // Stray blanks are real to a program that reads by lines, so they alone are pointed out.
        let warnings = report["problems"][0]["warnings"].as_array().unwrap().iter();
        let warnings = warnings.map(|it| it.to_string());
        warnings
            .filter(|it| !it.contains("strict layout"))
            .collect()
    });
}

#[test]
fn a_statement_reads_the_same_on_the_site() {
    assert_same_however_saved(&["problems/sum/statement.md"], |folder| {
        output(folder, "site --out site --no-check");
        // In Markdown, blanks at the end of a line break it.
        let page = folder.read("site/pages/sum.html").replace("<br />", "");
        page.split_whitespace().collect()
    });
}

#[test]
fn standard_input_is_decoded_like_a_file() {
    let folder = archive();
    for (way, input) in ways_to_save("2\n5 6\n") {
        let answer = folder
            .ojgen_with_input(&["run", "sum"], input)
            .exits(0)
            .stdout;
        assert_eq!(answer, "11\n", "with {way}");
    }
}

#[test]
fn a_character_from_a_web_page_is_named_with_its_line() {
    for (file, old, new, line, name) in [
        (SPEC_PATH, "title = ", "title\u{a0}= ", 1, "no-break space"),
        (SPEC_PATH, "\"Sum\"", "“Sum”", 1, "curly quote"),
        (SPEC_PATH, "n: 1", "n：1", 5, "full-width"),
        (SPEC_PATH, "-99", "−99", 6, "minus sign"),
        (
            SPEC_PATH,
            "    total +=",
            "\u{a0}\u{a0}total +=",
            16,
            "no-break space",
        ),
        (
            SPEC_PATH,
            "print(total)",
            "print（total）",
            17,
            "full-width",
        ),
        (SAMPLE_IN, "1 -2", "1\u{3000}-2", 2, "full-width space"),
        (SAMPLE_IN, "-2", "−2", 2, "minus sign"),
    ] {
        let folder = archive();
        folder.edit(file, old, new);
        let (command, code) = if file == SPEC_PATH {
            ("run", 2)
        } else {
            ("validate", 1)
        };
        let ran = folder.ojgen_with_input(&[command, "sum"], "1\n7\n");
        ran.exits(code).says(&format!("{file}:{line}:")).says(name);
    }
}

#[test]
fn gbk_is_named_by_every_command_that_reads_the_spec() {
    let folder = archive();
    let (before, after) = SPEC.split_once("Sum").unwrap();
    folder.write(
        SPEC_PATH,
        [before.as_bytes(), b"\xc7\xf3\xba\xcd", after.as_bytes()].concat(),
    );
    folder.write("a.py", "print(0)");
    for line in [
        "check",
        "bless",
        "list",
        "gen sum",
        "run sum",
        "input sum",
        "validate sum",
        "derive sum",
        "table sum",
        "test a.py --problem sum",
        "stress a.py --problem sum",
        "export sum --to oj --out package",
    ] {
        folder
            .ojgen(&words(line))
            .exits(2)
            .says("GBK")
            .says("problem.toml:1:10");
    }
}
