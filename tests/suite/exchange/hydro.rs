//! Hydro exports, under Hydro's defaults.

use std::process::Command;

use serde_json::Value;

use super::names;
use super::programs::{self, SUM, with_output_keys};
use crate::support::{Folder, repository, run};

/// Prints what the server makes of a folder of test data, and its default languages.
const READ: &str = r"
require('@hydrooj/utils/lib/register');
global.Hydro = { lib: {} };
const { fs, yaml, normalizeSubtasks } = require('@hydrooj/utils/lib/utils');
const folder = process.argv[1], text = fs.readFileSync(`${folder}/config.yaml`, 'utf8');
const found = (name) => (fs.accessSync(`${folder}/${name}`), `${folder}/${name}`);
(async () => {
  const summary = await require('./package/src/lib/testdataConfig').parseConfig(text);
  const config = await require('@hydrooj/utils/lib/cases').default(yaml.load(text), (name) => name === 'wcmp' ? name : found(name));
  const subtasks = normalizeSubtasks(config.subtasks, found, config.time, config.memory);
  const settings = yaml.load(fs.readFileSync('package/setting.yaml', 'utf8')).langs.default;
  const languages = require('@hydrooj/utils/lib/lang').parseLang(yaml.dump(settings));
  console.log(JSON.stringify({ ...config, summary, subtasks, languages }));
})();
";

/// Exports a problem, and gives Hydro's reading of it.
pub fn as_read(folder: &Folder, id: &str) -> Value {
    folder
        .ojgen(&[
            "export",
            id,
            "--to",
            "hydro",
            "--out",
            "package",
            "--no-check",
        ])
        .exits(0)
        .never_says("can build");
    let mut node = Command::new("node");
    node.args(["-e", READ])
        .current_dir(repository("target/hydro"));
    run(
        node.arg(folder.path(&format!("package/{id}/testdata"))),
        b"",
    )
    .exits(0)
    .json()
}

/// Builds a file in `w/` by the language that Hydro's judge finds in its name, and gives the
/// command that runs it there.
fn build(folder: &Folder, read: &Value, path: &str) -> String {
    let mut endings = path.rmatch_indices('.').map(|(at, _)| &path[at + 1..]);
    let language = endings.find_map(|it| read["languages"].get(it)).unwrap();
    let command = |key: &str| {
        let command = language[key].as_str().unwrap();
        command
            .replace("/w/", "./")
            .replace("/usr/bin/rustc", "rustc")
    };
    let source = format!("w/{}", language["code_file"].as_str().unwrap());
    folder.write(&source, std::fs::read(path).unwrap());
    shell(folder, &command("compile"), "").exits(0);
    command("execute")
}

fn shell(folder: &Folder, command: &str, input: &str) -> crate::support::Ran {
    run(
        Command::new("sh")
            .args(["-c", command])
            .current_dir(folder.path("w")),
        input.as_bytes(),
    )
}

/// What the checker or the interactor says of each output on the first test.
pub fn rulings(folder: &Folder, read: &Value, outputs: &[&str]) -> Vec<String> {
    let program = read["interactor"].as_str().or(read["checker"].as_str());
    let (command, case) = (
        build(folder, read, program.unwrap()),
        &read["subtasks"][0]["cases"][0],
    );
    let ruling = |output: &&str| {
        folder.write("w/user_out", output);
        let line = format!("{command} {} user_out {}", case["input"], case["output"]);
        shell(folder, &line, output).stderr
    };
    outputs.iter().map(ruling).collect()
}

#[test]
#[ignore = "needs Node, and Hydro's packages in target/hydro"]
fn hydro_reads_the_tests_and_builds_the_programs() {
    let with = |keys: &str, file: &str, source: &str| {
        let folder = with_output_keys(keys);
        folder.write(&format!("problems/sum/{file}"), source);
        (folder, "sum", 1, "5", "4")
    };
    let modern = "#include <fstream>\n#include <string>\n\
        int main(int, char **v) { std::string s; std::ifstream(v[2]) >> s; return !s.starts_with(\"5\"); }\n";
    let in_c = "#include <stdio.h>\nint main(int c, char **v) { return fgetc(fopen(v[2], \"r\")) != '5'; }\n";
    for (folder, id, count, right, wrong) in [
        (programs::with_checker(), "split", 2, "2 3", "0 5"),
        (
            programs::with_interactor(),
            "guess",
            2,
            "3\n",
            "1\n1\n1\n1\n1\n1\n1\n",
        ),
        with("checker = 'c.cpp'", "c.cpp", modern),
        with("checker = 'c.c'", "c.c", in_c),
        with("tolerance = 1e-6", "unused", ""),
        with(
            "[checker]\ncode = 'assert output.int() == a + b'",
            "unused",
            "",
        ),
    ] {
        let read = as_read(&folder, id);
        assert_eq!(
            read["subtasks"][0]["cases"].as_array().unwrap().len(),
            count
        );
        let said = rulings(&folder, &read, &[right, wrong]);
        assert!(
            said[0].starts_with("ok ") && said[1].starts_with("wrong answer "),
            "{said:?}"
        );
        if id == "split" {
            assert_eq!(
                [&read["summary"]["timeMax"], &read["summary"]["memoryMax"]],
                [1500, 512]
            );
            let emitted = folder.path("package/split/submissions/accepted/ojgen_cpp.cc");
            let command = build(&folder, &read, emitted.to_str().unwrap());
            assert_eq!(shell(&folder, &command, "5\n").stdout, "1 4\n");
        }
    }
}

#[test]
fn what_hydro_would_break_is_listed_and_set_aside() {
    let folder = with_output_keys("checker = 'c.c'\n[limits]\nmemory = '1GiB'");
    folder
        .write(
            "problems/sum/c.c",
            "int main(void) { typeof(0) code = 0; return code; }\n",
        )
        .write("problems/sum/solutions/old.cpp", "int main() {}\n")
        .write(
            "problems/sum/solutions/new.cpp",
            "consteval int f() { return 0; }\nint main() {}\n",
        )
        .write("problems/sum/solutions/wa/w.py", SUM);
    folder
        .ojgen(&[
            "export",
            "sum",
            "--to",
            "hydro",
            "--out",
            "out",
            "--no-check",
        ])
        .exits(0)
        .says("a checker that Hydro can build: `gcc --std=c99")
        .says("`memoryMax`")
        .says("new.cc as a submission")
        .says("w.py as a submission");
    assert_eq!(
        names(&folder, "out/sum")
            .split(" testdata/")
            .next()
            .unwrap(),
        "not_submitted/submissions/accepted/new.cc not_submitted/submissions/wrong_answer/w.py \
         problem.md problem.yaml std/sum.py submissions/accepted/old.cc"
    );
    folder
        .ojgen(&["import", "out", "--id", "back"])
        .exits(0)
        .says("4 solutions");
    assert!(folder.path("problems/back/solutions/wa/w.py").exists());
}
