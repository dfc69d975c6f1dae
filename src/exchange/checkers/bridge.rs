//! Makes a checker or an interactor one source file that behaves as testlib's do, with `ok` or
//! `wrong answer` first on standard error, which is what Hydro reads.

use super::call::{Argument, CallingConvention};
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::Judging;
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::judge::Protocol;

const C_BRIDGE: &str = include_str!("bridge.c");
const PYTHON_BRIDGE: &str = include_str!("bridge.py.in");

/// `role` is `checker` or `interactor`, and becomes the program's name.
pub fn as_testlib(
    role: &str,
    program: &PackageProgram,
    judging: &Judging,
) -> Result<PackageProgram> {
    let (Some(language), Some(source)) = (program.language(), program.as_one_source()?) else {
        return Err(unbridgeable(role));
    };
    let call = CallingConvention::new(judging.protocol, role == "interactor");
    let uses_testlib = ["registerTestlibCmd", "registerInteraction"]
        .iter()
        .any(|name| source.contains(name));
    let source = match language {
        _ if uses_testlib && judging.protocol == Protocol::Testlib && judging.args.is_empty() => {
            source
        }
        PackageLanguage::C | PackageLanguage::Cpp => {
            filled(C_BRIDGE, &call, &judging.args, language) + &source
        }
        PackageLanguage::Python => {
            let lines = source.split_inclusive('\n');
            let (first, rest): (Vec<_>, Vec<_>) =
                lines.partition(|line| line.starts_with("from __future__"));
            first.concat() + &filled(PYTHON_BRIDGE, &call, &judging.args, language) + &rest.concat()
        }
        PackageLanguage::Rust | PackageLanguage::Java => return Err(unbridgeable(role)),
    };
    Ok(PackageProgram::single(
        &format!("{role}.{}", language.extension()),
        source,
    ))
}

fn filled(
    bridge: &str,
    call: &CallingConvention,
    args: &[String],
    language: PackageLanguage,
) -> String {
    let is_python = language == PackageLanguage::Python;
    let own = call.arguments.map(|argument| match argument {
        Argument::Feedback => "\"./\"".to_owned(),
        other => other.variable().to_owned(),
    });
    let arguments = own
        .into_iter()
        .chain(args.iter().map(|arg| literal(arg, is_python)));
    let rejections = call.rejects.iter().map(|code| format!("code == {code}"));
    let rejects = match call.rejects {
        [] => "code > 0".to_owned(),
        _ => Vec::from_iter(rejections).join(if is_python { " or " } else { " || " }),
    };
    // The user's arguments go in last, so that nothing in them is taken for a blank to fill.
    bridge
        .replace(
            "@READS_OUTPUT@",
            if call.output_on_stdin { "1" } else { "0" },
        )
        .replace("@ACCEPTS@", &call.accepts.to_string())
        .replace("@REJECTS@", &format!("({rejects})"))
        .replace("@ARGUMENTS@", &Vec::from_iter(arguments).join(", "))
}

/// Octal escapes mean the same in C and in Python.
fn literal(text: &str, is_python: bool) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '?' if !is_python => "\\?".to_owned(),
        _ if c.is_ascii_control() => format!("\\{:03o}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn unbridgeable(role: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "this format needs the {role} as one C, C++ or Python source file"
    ))
    .hint("rewrite it so, or export to `kattis`, which takes any program")
}
