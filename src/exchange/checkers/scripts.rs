//! Kattis's `build` and `run` scripts, around programs that speak another protocol.

use std::collections::HashMap;

use super::call::CallingConvention;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::tree::{File, names};
use crate::judge::Protocol;

const BUILD_HEADING: &str =
    "#!/bin/sh\n# Written by `ojgen export`.\nset -e\ncd \"$(dirname \"$0\")\"\n";
const RUN_HEADING: &str = "#!/bin/sh\n# Written by `ojgen export`.\nhere=$(dirname \"$0\")\n";
const FUNCTIONS: &str = include_str!("wrapper.sh.in");

/// The files of a Kattis validator that runs these programs, each named by its role.
///
/// `args` are written into it, and those that it is given are not passed on: BAPCtools adds flags of
/// its own, which testlib would take for the name of a report file. Unless it `is_scored`, partial
/// credit rejects.
pub fn wrapper(
    programs: &[(&str, &PackageProgram)],
    protocol: Protocol,
    args: &[String],
    is_scored: bool,
) -> Result<Vec<File>> {
    let (mut files, commands) = built(programs)?;
    let mut run = format!("{RUN_HEADING}{FUNCTIONS}");
    run += match programs.first() {
        Some(("checker", _)) => "cat > \"$output\"\n",
        _ => ": > \"$output\"\n",
    };
    for ((role, _), command) in programs.iter().zip(commands) {
        run += &step(&command, protocol, args, *role == "interactor");
    }
    run += if is_scored {
        "conclude scored\n"
    } else {
        "conclude unscored\n"
    };
    files.push(File::script("run", run));
    Ok(files)
}

/// The files of a Kattis input validator that runs one which accepts with `exit`, or else with 0 or 42.
pub fn validator(program: &PackageProgram, exit: Option<u8>) -> Result<Vec<File>> {
    let (mut files, commands) = built(&[("validator", program)])?;
    let (command, valid) = (
        &commands[0],
        exit.map_or("0|42".to_owned(), |it| it.to_string()),
    );
    let run = format!(
        "{RUN_HEADING}{command}\ncase $? in\n    {valid}) exit 42 ;;\n    *) exit 43 ;;\nesac\n"
    );
    files.push(File::script("run", run));
    Ok(files)
}

/// The programs' files with a `build` script, and the command that runs each.
fn built(programs: &[(&str, &PackageProgram)]) -> Result<(Vec<File>, Vec<String>)> {
    let mut build = BUILD_HEADING.to_owned();
    let is_flat = fit_side_by_side(programs);
    let (mut files, mut runs) = (Vec::<File>::new(), Vec::new());
    for &(role, program) in programs {
        let folder = if is_flat { "" } else { role };
        let (compile, command) = commands(role, folder, program)?;
        build += &compile;
        runs.push(command);
        for file in program.files_in(folder) {
            if files.iter().all(|placed| placed.name != file.name) {
                files.push(file);
            }
        }
    }
    files.push(File::script("build", build));
    Ok((files, runs))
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

/// Lines that end the script unless the program gives some credit.
fn step(command: &str, protocol: Protocol, args: &[String], is_interactor: bool) -> String {
    let call = CallingConvention::new(protocol, is_interactor);
    let arguments = call
        .arguments
        .map(|argument| format!("\"${}\"", argument.variable()));
    let further = args.iter().map(|arg| shell_word(arg));
    let arguments: Vec<String> = arguments.into_iter().chain(further).collect();
    let streams = match (is_interactor, call.output_on_stdin) {
        (true, _) => "",
        (false, true) => " < \"$output\" >> \"$feedback/judgemessage.txt\"",
        (false, false) => " < /dev/null >> \"$feedback/judgemessage.txt\"",
    };
    format!(
        "{command} {}{streams} 2> \"$said\"\nrule {} $?\n",
        arguments.join(" "),
        call.name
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
