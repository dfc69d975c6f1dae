//! Java, with any name for the file and for the main class.

use std::path::{Path, PathBuf};

use super::{BuildRequest, BuiltInLanguage};
use crate::diagnostic::Result;
use crate::process::ByteSize;
use crate::toolchain::plan::{BuildPlan, BuildStep, ENTRY, MEMORY, STACK, words};
use crate::toolchain::sources::ProgramFile;
use crate::toolchain::tool::{LocationQuery, Tool};

pub const JAVA: BuiltInLanguage = BuiltInLanguage {
    name: "java",
    extensions: "java",
    tool: "javac",
    flags: "-encoding UTF-8",
    install: "install a JDK (`apt install default-jdk` or `brew install openjdk`)",
    question: Some(LocationQuery {
        args: &["-J-XshowSettings:properties", "-version"],
        paths: |answer| in_java_home(answer, "bin/javac"),
    }),
    extra_memory: ByteSize::mebibytes(128),
    plan,
};

pub const MACHINE_QUESTION: LocationQuery = LocationQuery {
    args: &["-XshowSettings:properties", "-version"],
    paths: |answer| in_java_home(answer, "bin/java"),
};

const MACHINE_FLAGS: &str =
    "-XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true";

fn in_java_home(properties: &str, tool: &str) -> Vec<PathBuf> {
    let home = (properties.lines()).find_map(|line| line.trim().strip_prefix("java.home = "));
    Vec::from_iter(home.map(|home| Path::new(home).join(tool)))
}

/// The machine and its flags, without what it is to run.
pub fn machine_command(machine: &Tool) -> Vec<String> {
    let flags = words(&format!("{MACHINE_FLAGS} -Xmx{MEMORY}k -Xss{STACK}k"));
    [vec![machine.word()], flags].concat()
}

fn plan(request: &BuildRequest) -> Result<BuildPlan> {
    let machine = Tool::at(&request.tool.path.with_file_name("java"));
    let mut plan = BuildPlan::default();
    let mut step = BuildStep::new(request.command());
    step.command.extend(words(&format!(
        "-J-XX:TieredStopAtLevel=1 -cp {ENTRY} -d {ENTRY}"
    )));
    for file in &request.own {
        // javac wants a public class in a file of its name.
        let name = (outline(&file.text()).public_class).map_or(file.name.clone(), |class| {
            Path::new(&file.name)
                .with_file_name(class + ".java")
                .display()
                .to_string()
        });
        step.command.push(plan.copy(&ProgramFile {
            name,
            ..(*file).clone()
        }));
    }
    let main = outline(&request.main_file("void main")?.text());
    let class = main
        .main_class
        .or(main.public_class)
        .unwrap_or_else(|| "Main".to_owned());
    plan.run = machine_command(&machine);
    plan.run.extend(words(&format!("-cp {ENTRY}")));
    plan.run.push(
        main.package
            .map_or(class.clone(), |package| format!("{package}.{class}")),
    );
    plan.steps.push(step);
    plan.tools.push(machine);
    Ok(plan)
}

#[derive(Debug, Default, PartialEq)]
struct Outline {
    package: Option<String>,
    public_class: Option<String>,
    main_class: Option<String>,
}

fn outline(source: &str) -> Outline {
    let code = without_comments_and_literals(source)
        .replace('{', " { ")
        .replace('}', " } ");
    let is_separator = |c: char| !(c.is_alphanumeric() || "_$.{}".contains(c));
    let tokens: Vec<&str> = code
        .split(is_separator)
        .filter(|token| !token.is_empty())
        .collect();
    let mut outline = Outline::default();
    let (mut depth, mut is_public, mut class) = (0, false, None);
    for pair in tokens.windows(2) {
        match (depth, pair[0], pair[1]) {
            (_, "{", _) => depth += 1,
            (_, "}", _) => depth -= 1,
            (0, "package", name) => outline.package = Some(name.to_owned()),
            (0, "public", _) => is_public = true,
            (0, "class" | "interface" | "enum" | "record", name) => {
                class = Some(name.to_owned());
                if std::mem::take(&mut is_public) {
                    outline.public_class = class.clone();
                }
            }
            (1, "void", "main")
                if outline.main_class.is_none() || class == outline.public_class =>
            {
                outline.main_class = class.clone();
            }
            _ => {}
        }
    }
    outline
}

fn without_comments_and_literals(mut rest: &str) -> String {
    const SPANS: [(&str, &str); 5] = [
        ("//", "\n"),
        ("/*", "*/"),
        ("\"\"\"", "\"\"\""),
        ("\"", "\""),
        ("'", "'"),
    ];
    let mut code = String::new();
    let mut closer: Option<&str> = None;
    while let Some(c) = rest.chars().next() {
        let mut step = c.len_utf8();
        match closer {
            Some(end) if rest.starts_with(end) => (closer, step) = (None, end.len()),
            Some(end) if c == '\\' && end.starts_with(['"', '\'']) => {
                step = rest.ceil_char_boundary(2)
            }
            Some(_) => {}
            None => match SPANS.iter().find(|(start, _)| rest.starts_with(start)) {
                Some((start, end)) => {
                    (closer, step) = (Some(*end), start.len());
                    code.push(' ');
                }
                None => code.push(c),
            },
        }
        rest = &rest[step..];
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_are_found_past_comments_and_literals() {
        let source = r#"package a.b; // public class No {
            class Helper { char c = '{'; String s = "\"{"; public static class Inner {} }
            public final class Solution { }
            class Start { /* } */ public static void main(String[] args) {} }"#;
        let expected = Outline {
            package: Some("a.b".into()),
            public_class: Some("Solution".into()),
            main_class: Some("Start".into()),
        };
        assert_eq!(outline(source), expected);
    }
}
