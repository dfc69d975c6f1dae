//! `check --mutate`, and the cases that `bless` adds for it.

use crate::support::Folder;

const SPEC: &str = r#"
[input]
format = 'age: 0..100000'

[reference]
code = 'print(0 if age < 4711 else 5)'

[solution]
code = '''
price = 0
if age >= 4711:
    price = 5
print(price)
'''
"#;

#[test]
fn a_survivor_is_shown_and_bless_adds_the_case_that_kills_it() {
    let folder = Folder::with_spec("fare", SPEC);
    for (name, input, output) in [("sample-1", "3\n", "0\n"), ("sample-2", "90000\n", "5\n")] {
        folder.write(&format!("golden/fare/{name}.in"), input);
        folder.write(&format!("golden/fare/{name}.out"), output);
    }
    folder.ojgen(&["check"]).exits(0);
    let ran = folder.ojgen(&["check", "--mutate"]).exits(1);
    ran.says("line 11: survives, and is wrong")
        .says("+ if age > 4711:");

    folder.ojgen(&["bless"]).exits(0);
    let inputs = std::fs::read_dir(folder.path("golden/fare"))
        .unwrap()
        .flatten();
    let inputs: Vec<String> = inputs
        .map(|file| std::fs::read_to_string(file.path()).unwrap())
        .collect();
    assert!(inputs.contains(&"4711\n".to_owned()) && inputs.contains(&"4710\n".to_owned()));
    let report = folder
        .ojgen(&["check", "--mutate", "--json"])
        .exits(0)
        .json();
    let mutants = &report["problems"][0]["mutants"];
    assert!(mutants["total"].as_u64().unwrap() >= 4, "{mutants}");
    assert_eq!(mutants["survivors"], serde_json::json!([]));
}

#[test]
fn it_says_so_when_there_is_no_code_to_mutate() {
    for (solution, path) in [("solution.file = 'a.py'", "a.py"), ("", "solutions/a.py")] {
        let folder = Folder::with_spec(
            "p",
            &format!("input.format = 'n: 1..2'\nreference.code = 'print(n)'\n{solution}"),
        );
        folder.write(&format!("problems/p/{path}"), "print(input())");
        folder
            .ojgen(&["check", "--mutate"])
            .exits(0)
            .says("nothing was mutated");
    }
}
