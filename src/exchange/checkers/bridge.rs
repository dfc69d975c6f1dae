//! Makes a checker or an interactor one source file that another judge can call. It ends as testlib's
//! do, with `ok` or `wrong answer` first on standard error, which is what Hydro reads.

use memchr::memmem;

use super::call::{Argument, CallingConvention};
use super::credit::one_worth;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::Package;
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::judge::Protocol;

const C_BRIDGE: &str = include_str!("bridge.c");
const PYTHON_BRIDGE: &str = include_str!("bridge.py.in");
/// In the name of each bridge's function.
const MARK: &str = "ojgen_bridge";
/// Linux allows one argument 128 KiB.
const MAX_ARGUMENT_BYTES: usize = 128_000;

/// Whether an export has put a bridge before this source, which then no longer shows how to call it.
pub fn is_bridged(source: &str) -> bool {
    source.contains(MARK)
}

/// `role` is `checker` or `interactor`, and becomes the program's name. `caller` is the protocol of
/// the judge that will run it: testlib's, Hydro's or HUSTOJ's.
pub fn called_by(
    caller: Protocol,
    role: &str,
    program: &PackageProgram,
    package: &Package,
) -> Result<PackageProgram> {
    let judging = &package.judging;
    let (Some(language), Some(source)) = (program.language(), program.as_one_source()?) else {
        return Err(unbridgeable(role));
    };
    let source = source.data()?;
    let count = |word: &str| memmem::find_iter(&source, word).count();
    let speaks_as_called = match (judging.protocol, caller) {
        (Protocol::Hustoj, Protocol::Hustoj) => role == "checker",
        (Protocol::Hydro, Protocol::Hydro) => true,
        (Protocol::Testlib, Protocol::Testlib | Protocol::Hydro) => {
            count("registerTestlibCmd") + count("registerInteraction") > 0
        }
        _ => false,
    };
    let bridge = Bridge {
        outer: CallingConvention::new(caller, role == "interactor"),
        inner: CallingConvention::new(judging.protocol, role == "interactor"),
        args: &judging.args,
        worth: one_worth(package)?,
        depth: count(MARK),
        is_python: language == PackageLanguage::Python,
    };
    let source = match language {
        _ if speaks_as_called && judging.args.is_empty() => source,
        PackageLanguage::C | PackageLanguage::Cpp => [bridge.text().as_bytes(), &source].concat(),
        PackageLanguage::Python => {
            let lines = Vec::from_iter(source.split_inclusive(|&byte| byte == b'\n'));
            // The first two lines may state the encoding.
            let comments = lines.iter().take(2).take_while(|it| it.starts_with(b"#"));
            let (comments, code) = lines.split_at(comments.count());
            let (first, rest): (Vec<&[u8]>, _) = code
                .iter()
                .partition(|it| it.starts_with(b"from __future__"));
            let parts = [
                comments.concat(),
                first.concat(),
                bridge.text().into(),
                rest.concat(),
            ];
            parts.concat()
        }
        _ => return Err(unbridgeable(role)),
    };
    Ok(PackageProgram::single(
        &format!("{role}.{}", language.extension()),
        source,
    ))
}

/// A C++ program that becomes `python3` with this source, for judges that build only C and C++.
pub fn python_launcher(role: &str, source: &str) -> Result<String> {
    if source.len() > MAX_ARGUMENT_BYTES {
        return Err(Diagnostic::error(format!(
            "this format holds a Python {role} of at most {MAX_ARGUMENT_BYTES} bytes"
        ))
        .hint("write it in C++, or export to `hydro`"));
    }
    let lines = source.split_inclusive('\n');
    let lines = String::from_iter(lines.map(|line| format!("\n    {}", literal(line, false))));
    Ok(format!(
        "// Written by `ojgen export`: the {role} is this Python program.\n\
         #include <stdio.h>\n#include <unistd.h>\n#include <vector>\n\n\
         static const char SOURCE[] ={lines};\n\n\
         int main(int argc, char **argv) {{\n    \
         const char *command[] = {{\"python3\", \"-c\", SOURCE}};\n    \
         std::vector<const char *> arguments(command, command + 3);\n    \
         arguments.insert(arguments.end(), argv + 1, argv + argc + 1);\n    \
         execvp(command[0], (char **)&arguments[0]);\n    \
         perror(\"FAIL python3\");\n    return 3;\n}}\n"
    ))
}

struct Bridge<'a> {
    /// How the judge calls the bridge, and how the bridge calls the program.
    outer: CallingConvention,
    inner: CallingConvention,
    args: &'a [String],
    /// What the points in a `score.txt` are out of.
    worth: f64,
    /// Grows with each export, so that the names of two bridges in one file differ.
    depth: usize,
    is_python: bool,
}

impl Bridge<'_> {
    fn text(&self) -> String {
        let (inner, is_python) = (&self.inner, self.is_python);
        let own = inner.arguments.map(|argument| match argument {
            Argument::Feedback => "\"./\"".to_owned(),
            other => other.variable().to_owned(),
        });
        let further = self.args.iter().map(|arg| literal(arg, is_python));
        let arguments = Vec::from_iter(own.into_iter().chain(further));
        // The user's arguments go in last, so that nothing in them is taken for a blank to fill.
        (if is_python { PYTHON_BRIDGE } else { C_BRIDGE })
            .replace("@DEPTH@", &"_".repeat(self.depth))
            .replace(
                "@OUTPUT_AT@",
                &self.outer.position(Argument::Output).to_string(),
            )
            .replace(
                "@ANSWER_AT@",
                &self.outer.position(Argument::Answer).to_string(),
            )
            .replace(
                "@READS_OUTPUT@",
                &u8::from(inner.output_on_stdin).to_string(),
            )
            .replace("@PROTOCOL@", inner.name)
            .replace("@WORTH@", &format!("{:?}", self.worth))
            .replace("@ARGUMENTS@", &arguments.join(", "))
    }
}

/// Octal escapes mean the same in C and in Python.
fn literal(text: &str, is_python: bool) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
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
