//! Kattis's `build` and `run` scripts, around programs that speak another protocol.

use std::collections::HashMap;

use super::call::CallingConvention;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::tree::{File, names};
use crate::judge::Protocol;

const HEADING: &str = "#!/bin/sh\n# Written by `ojgen export`.\n";
const ARGUMENTS: &str = r#"input=$1 answer=$2 feedback=$3 output=$3/output.tmp
trap 'rm -f "$output"' EXIT
"#;

/// The files of a Kattis validator that runs these programs, each named by its role.
///
/// `args` are written into it, and those that it is given are ignored: BAPCtools adds flags of its
/// own, which testlib would take for the name of a report file.
pub fn wrapper(
    programs: &[(&str, &PackageProgram)],
    protocol: Protocol,
    args: &[String],
) -> Result<Vec<File>> {
    let mut build = format!("{HEADING}set -e\ncd \"$(dirname \"$0\")\"\n");
    let mut run = format!("{HEADING}here=$(dirname \"$0\")\n");
    match programs.first() {
        Some(("checker", _)) => run.extend([ARGUMENTS, "cat > \"$output\"\n"]),
        Some(("interactor", _)) => run.extend([ARGUMENTS, ": > \"$output\"\n"]),
        _ => {}
    }
    let is_flat = fit_side_by_side(programs);
    let mut files: Vec<File> = Vec::new();
    for &(role, program) in programs {
        let folder = if is_flat { "" } else { role };
        let (compile, command) = commands(role, folder, program)?;
        build += &compile;
        run += &match role {
            "validator" => {
                format!("{command}\ncase $? in\n    0|42) ;;\n    *) exit 43 ;;\nesac\n")
            }
            _ => step(&command, protocol, args, role == "interactor"),
        };
        for file in program.files_in(folder) {
            if files.iter().all(|placed| placed.name != file.name) {
                files.push(file);
            }
        }
    }
    files.extend([
        File::script("build", build),
        File::script("run", run + "exit 42\n"),
    ]);
    Ok(files)
}

/// Whether the programs can do without a folder each, which BAPCtools would refuse. Two programs
/// may well bring the same header.
fn fit_side_by_side(programs: &[(&str, &PackageProgram)]) -> bool {
    let mut seen = HashMap::new();
    let mut files = programs.iter().flat_map(|(_, program)| &program.files);
    let has_no_clash = |file: &File| {
        let bytes = file.blob.bytes().ok();
        *seen
            .entry(file.name.clone())
            .or_insert_with(|| bytes.clone())
            == bytes
    };
    files.all(has_no_clash) && programs.iter().all(|(_, program)| !program.has_scripts())
}

/// Lines that end the script unless the program accepts.
fn step(command: &str, protocol: Protocol, args: &[String], is_interactor: bool) -> String {
    let call = CallingConvention::new(protocol, is_interactor);
    let arguments = call
        .arguments
        .map(|argument| format!("\"${}\"", argument.variable()));
    let further = args.iter().map(|arg| shell_word(arg));
    let arguments: Vec<String> = arguments.into_iter().chain(further).collect();
    let streams = match (is_interactor, call.output_on_stdin) {
        (true, _) => "2>>",
        (false, true) => "< \"$output\" 2>>",
        (false, false) => "< /dev/null 2>>",
    };
    let quiet = if is_interactor { "" } else { " >&2" };
    let objection =
        |words| format!("grep -q '^{words}' \"$feedback/judgemessage.txt\" && exit 43\n");
    let partial = String::from_iter(call.objections.iter().map(objection));
    let rejects = match call.rejects {
        [] => "?|??".to_owned(),
        codes => Vec::from_iter(codes.iter().map(u8::to_string)).join("|"),
    };
    format!(
        "{command} {} {streams} \"$feedback/judgemessage.txt\"{quiet}\n\
         code=$?\n{partial}\
         case $code in\n    {}) ;;\n    {rejects}) exit 43 ;;\n    *) exit 1 ;;\nesac\n",
        arguments.join(" "),
        call.accepts,
    )
}

/// The line that builds the program in `folder`, and the command that runs it.
fn commands(role: &str, folder: &str, program: &PackageProgram) -> Result<(String, String)> {
    if program.has_scripts() {
        let build = format!("(cd {folder} && if [ -f build ]; then ./build; fi)\n");
        return Ok((build, format!("\"$here/{folder}/run\"")));
    }
    let quoted = |file: &&File| shell_word(&format!("./{}", names::join(folder, &file.name)));
    let sources: Vec<String> = program.sources().iter().map(quoted).collect();
    let (Some(language), Some(main)) = (program.language(), sources.first()) else {
        return Err(Diagnostic::error(format!(
            "the {role} is in no language that can be exported"
        ))
        .hint("write it in C, C++, Python 3, Rust or Java"));
    };
    let (all, binary) = (sources.join(" "), format!("\"$here/{role}.bin\""));
    Ok(match language {
        PackageLanguage::Cpp => (
            format!("c++ -O2 -std=gnu++20 -I ./{folder} -o {role}.bin {all}\n"),
            binary,
        ),
        PackageLanguage::C => (format!("cc -O2 -o {role}.bin {all} -lm\n"), binary),
        PackageLanguage::Rust => (
            format!("rustc -O --edition 2021 -o {role}.bin {main}\n"),
            binary,
        ),
        PackageLanguage::Python => (String::new(), format!("python3 \"$here\"/{main}")),
        PackageLanguage::Java => (String::new(), format!("java \"$here\"/{main}")),
    })
}

fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', "'\\''"))
}
