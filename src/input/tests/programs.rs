//! The Python that a format gives, run by CPython, agrees with our own reader.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use super::{for_each_format, format, short_inputs, text_of};
use crate::input::{Format, Layout};
use crate::lang::{Repeat, Value};

/// Runs a validator on each text, and prints the exit codes.
const VALIDATE: &str = r#"
import io, json, sys
job = json.load(sys.stdin)
for source in job["sources"]:
    program = compile(source, "validator.py", "exec")
    for text in job["texts"]:
        sys.stdin, sys.stderr = io.TextIOWrapper(io.BytesIO(text.encode())), io.StringIO()
        try:
            exec(program, {})
        except SystemExit as exit:
            print(exit.code)
        finally:
            sys.stderr = sys.__stderr__
"#;

/// Supplies the functions that emitted programs have, and compares what a reader reads with them.
const READ: &str = r#"
import json, re, sys, textwrap
job = json.load(sys.stdin)
def take(pattern):
    global at
    found = re.compile(pattern).match(text, at)
    at = found.end()
    return found.group(found.lastindex or 0)
read_int = lambda: int(take(r"\s*([-+]?\d+)"))
read_float = lambda: float(take(r"\s*([-+.\deE]+)"))
read_token = lambda: take(r"\s*(\S*)")
read_until = lambda stop: take(rf"\s*([^\s{re.escape(stop)}]*)")
skip = lambda count: take(r"\s*" + "." * count)
read_line = lambda: take(r"(.*)\n?")
start_line = lambda: at and text[at - 1] != "\n" and read_line()
at_end = lambda: at == len(text)
at_eof = lambda: take(r"\s*") is not None and at_end()
at_eol = lambda: take(r" *") is not None and (at_end() or text[at] == "\n")
exec("def read_case():\n" + textwrap.indent(job["code"] + f"return [{job['names']}]", "    "))
for text, expected in job["inputs"]:
    at, cases = 0, []
    count = {"Once": lambda: 1, "Counted": read_int, "UntilEnd": lambda: -1}[job["repeat"]]()
    while len(cases) != count and (case := read_case()) is not None:
        cases.append(case)
    assert cases == eval(expected), (job["code"], text, cases, expected)
    print("same")
"#;

fn python(script: &str, job: &serde_json::Value) -> Vec<String> {
    let mut command = Command::new("python3");
    command
        .args(["-S", "-c", script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(job.to_string().as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}

/// The text with one byte dropped, changed or added.
fn damaged(text: &str, seed: u8) -> String {
    let hash = *blake3::hash(&[text.as_bytes(), &[seed]].concat()).as_bytes();
    let at = usize::from(u16::from_le_bytes([hash[0], hash[1]])) % (text.len() + 1);
    let new = ["", "", " ", "\n", "0", "1", "2", "9", "-", "a"][usize::from(hash[2]) % 10];
    let end = (at + usize::from(hash[3] > 85)).min(text.len());
    [&text[..at], new, &text[end..]].concat()
}

fn sound_and_damaged_texts(format: &Format) -> Vec<String> {
    let sound = short_inputs(format, 10)
        .into_iter()
        .map(|input| text_of(format, &input))
        .filter(|text| text.len() < 2000);
    sound
        .flat_map(|text| {
            (0..9)
                .map(|seed| damaged(&text, seed))
                .chain([text.clone()])
                .collect::<Vec<_>>()
        })
        .collect()
}

#[test]
fn the_python_validator_agrees_with_ours() {
    const LAYOUTS: [Layout; 2] = [Layout::Strict, Layout::Lenient];
    for_each_format(|format| {
        let texts = sound_and_damaged_texts(format);
        let sources = LAYOUTS.map(|layout| format.python_validator(layout));
        let codes = python(VALIDATE, &json!({ "sources": sources, "texts": texts }));
        assert_eq!(codes.len(), 2 * texts.len());
        let runs = LAYOUTS
            .into_iter()
            .flat_map(|layout| texts.iter().map(move |text| (layout, text)));
        for ((layout, text), code) in runs.zip(codes) {
            let ours = format.read(text.as_bytes(), "input", layout);
            assert_eq!(
                code,
                if ours.is_ok() { "42" } else { "43" },
                "{layout:?} {text:?} {:?}",
                ours.err().map(|error| error.to_string())
            );
        }
    });
}

#[test]
fn the_reader_code_reads_what_we_read_from_any_valid_input() {
    for_each_format(|format| {
        let valid = sound_and_damaged_texts(format)
            .into_iter()
            .filter_map(|text| {
                let cases = format
                    .read(text.as_bytes(), "input", Layout::Lenient)
                    .ok()?
                    .cases;
                Some((
                    text,
                    Value::List(cases.into_iter().map(Value::List).collect()).to_string(),
                ))
            });
        let (inputs, reader) = (valid.collect::<Vec<_>>(), format.reader());
        let names: Vec<_> = format.names().into_iter().map(|(name, _)| name).collect();
        let job = json!({ "code": reader.code, "repeat": format!("{:?}", reader.repeat), "names": names.join(", "), "inputs": inputs });
        assert!(!inputs.is_empty() && python(READ, &job).len() == inputs.len());
    });
}

#[test]
fn the_reader_code_is_what_a_person_would_write() {
    let reader = format(
        "cases until \"0\"; n: 1..2e5; a[n]: 1..9; p[i in 2..n]: 1..i - 1
         repeat 2 * n { kind: 1..2, if kind == 1 { s: str(1..9, \"ab\") } }",
    )
    .reader();
    let code = "\
if at_eof():
    return
n = read_int()
if n == 0:
    return
a = [read_int() for _ in range(n)]
p = [read_int() for _ in range(n - 1)]
kind = [0] * (2 * n)
s = [\"\"] * (2 * n)
for i in range(2 * n):
    kind[i] = read_int()
    if kind[i] == 1:
        s[i] = read_token()
";
    assert_eq!((reader.repeat, &*reader.code), (Repeat::UntilEnd, code));
}
