//! Every fault in a spec is shown at its line and column, with a hint.

use crate::support::Folder;

#[test]
fn faults_have_a_place_and_a_hint() {
    let format = "input.format = 'n: 1..9'\n";
    let code = |code: &str| format!("{format}solution.code = {code}");
    for (spec, place, words) in [
        ("title = 'a\n".to_owned(), "1:11", "TOML"),
        ("titel = 'a'".to_owned(), "1:1", "did you mean `title`?"),
        (
            "[limits]\n  tmie = '1s'".to_owned(),
            "2:3",
            "did you mean `time`?",
        ),
        ("[limits]\ntime = 2".to_owned(), "2:8", "500ms"),
        ("[limits]\nmemory = '256'".to_owned(), "2:10", "MiB"),
        ("[output]\ntolerance = -1".to_owned(), "2:13", "1e-6"),
        (
            "[output]\ncompare = 'line'".to_owned(),
            "2:11",
            "did you mean `lines`?",
        ),
        (
            "[output]\nchecker = 'wcpm'".to_owned(),
            "2:11",
            "stock checker `wcmp`",
        ),
        (
            "format = 2\nnovelty = true".to_owned(),
            "1:10",
            "format 2 is newer",
        ),
        ("format = 'n: 1..9'".to_owned(), "1:10", "under `[input]`"),
        ("title\u{a0}= 'a'".to_owned(), "1:", "no-break space"),
        (
            "[game]\nplay = 'misere'".to_owned(),
            "1:1",
            "missing key `rules`",
        ),
        (
            "[solution]\ncode = 'print(1)'".to_owned(),
            "1:1",
            "no `[input] format`",
        ),
        (
            "[solution]\nfile = 'gone.cpp'".to_owned(),
            "2:8",
            "problem's folder",
        ),
        (
            format!("{format}[[tests]]\nname = '../x'"),
            "3:8",
            "cannot name a file",
        ),
        (
            "[input]\nformat = '''\nn: 1..9\na[m]: 1..9\n'''".to_owned(),
            "4:3",
            "`m`",
        ),
        (code("'''\nx = n\nprint(x +)\n'''"), "4:10", "error"),
        (code(r#""x = \"\\t\"\nprint(nn)""#), "2:37", "`nn`"),
        (
            format!(
                "\u{feff}{}",
                code("'''\nx = n\nprint(y)\n'''").replace('\n', "\r\n")
            ),
            "4:7",
            "`y`",
        ),
        (code("'''\nwith n:\n    pass\n'''"), "3:1", "with"),
    ] {
        let ran = Folder::with_spec("p", &spec).ojgen(&["check"]).exits(2);
        ran.says(&format!("problems/p/problem.toml:{place}"))
            .says(words)
            .says("help: ");
    }
}

#[test]
fn the_schema_names_every_key_and_forbids_others() {
    let schema = Folder::new().ojgen(&["schema"]).exits(0).json();
    let keys: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
    for key in [
        "format",
        "title",
        "tags",
        "source",
        "limits",
        "input",
        "output",
        "game",
        "reference",
        "solution",
        "tests",
    ] {
        assert!(keys.contains(&&key.to_owned()), "{key}");
    }
    assert_eq!(schema["additionalProperties"], false);
}

#[test]
#[ignore = "needs the Python package jsonschema"]
fn the_schema_accepts_the_archive_and_rejects_a_typo() {
    let folder = Folder::new();
    folder.write("schema.json", folder.ojgen(&["schema"]).exits(0).stdout);
    let script = "import json, jsonschema, pathlib, sys, tomllib
validator = jsonschema.Draft7Validator(json.load(open('schema.json')))
for spec in pathlib.Path(sys.argv[1]).glob('*/problem.toml'):
    validator.validate(tomllib.loads(spec.read_text()))
    print(spec)
assert not validator.is_valid({'limits': {'tmie': '1s'}})
assert not validator.is_valid({'output': {'compare': 'line'}})";
    let mut python = std::process::Command::new("python3");
    python
        .args(["-c", script])
        .arg(crate::support::repository("problems"))
        .current_dir(folder.root());
    crate::support::run(&mut python, b"")
        .exits(0)
        .says("hdu-1907");
}
