//! Follows the README and each page of the manual, word for word, in an empty folder.
//!
//! A fenced block whose language is followed by a path, as in "```cpp a.cpp", is saved there. In a
//! `console` block each `$ ` line is run, and the lines after it must stand in its output, in order.
//! Figures that vary are left out of the comparison, and `…` stands for anything. `listen` is sent a
//! contest, as by a click, and a line with `--copy` is run only where there is a desktop.

use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use rayon::prelude::*;
use serde_json::json;

use crate::exchange::listen::{FROM_EXTENSION, Server};
use crate::support::{Desktop, Folder, OJGEN, Ran, repository, run};

/// Lines with one of these hold times, sizes or counts that depend on the machine.
const MEASURED: [&str; 6] = [" ms", " s,", " s)", "iB", "compiled)", "compared"];

fn pages() -> Vec<String> {
    let files = std::fs::read_dir(repository("docs")).unwrap().flatten();
    let names = files.map(|file| format!("docs/{}", file.file_name().display()));
    names
        .filter(|name| name.ends_with(".md"))
        .chain(["README.md".to_owned()])
        .collect()
}

fn text_of(page: &str) -> String {
    std::fs::read_to_string(repository(page)).unwrap()
}

/// Each fenced block's info string and text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = text_of(page);
    let events: Vec<Event> = pulldown_cmark::TextMergeStream::new(Parser::new(&text)).collect();
    let block = |pair: &[Event]| match pair {
        [
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))),
            Event::Text(text),
        ] => Some((info.to_string(), text.to_string())),
        _ => None,
    };
    events.windows(2).filter_map(block).collect()
}

fn blurred(line: &str) -> String {
    let is_measured = MEASURED.iter().any(|sign| line.contains(sign));
    let words = line.split_whitespace().map(|word| match is_measured {
        true => word
            .replace(|c: char| c.is_ascii_digit() || ".,".contains(c), "")
            .trim_end_matches('s')
            .to_owned(),
        false => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn click(folder: &Folder, flags: &str) -> Ran {
    let mut server = Server::start(folder, &Vec::from_iter(flags.split_whitespace()));
    let problems = [
        ("A - Total", "a", "3\n10 20 30\n", "60\n"),
        ("B - Islands", "b", "5 3\n1 2\n2 3\n3 1\n", "3\n"),
    ];
    for (name, letter, input, output) in problems {
        let problem = json!({
            "name": name, "group": "AtCoder - ABC 999",
            "url": format!("https://atcoder.jp/contests/abc999/tasks/abc999_{letter}"),
            "tests": [{"input": input, "output": output}], "batch": {"id": "click", "size": 2},
        });
        server.post(FROM_EXTENSION, &problem);
    }
    server.end()
}

fn follow_page(page: &str, desktop: Option<&Desktop>) {
    let folder = Folder::new();
    let mut place = folder.root().to_owned();
    for (info, text) in blocks(page) {
        match info.split_once(' ') {
            Some((_, path)) => drop(folder.write(path, text)),
            None if info == "console" => follow(page, &folder, &mut place, desktop, &text),
            None => {}
        }
    }
}

fn follow(
    page: &str,
    folder: &Folder,
    place: &mut PathBuf,
    desktop: Option<&Desktop>,
    session: &str,
) {
    for step in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(to) = command.strip_prefix("cd ").filter(|to| !to.contains(' ')) {
            place.push(to);
            continue;
        } else if command.contains("--copy") && desktop.is_none() {
            continue;
        }
        let binaries = Path::new(OJGEN).parent().unwrap().display();
        let mut shell = Command::new("bash");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(&place);
        shell.envs(
            folder
                .command(&[])
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        shell.env(
            "PATH",
            format!("{binaries}:{}", std::env::var("PATH").unwrap()),
        );
        let ran = match (command.strip_prefix("ojgen listen"), desktop) {
            (Some(flags), _) => click(folder, flags),
            (None, Some(desktop)) => run(desktop.shows(&mut shell), b""),
            (None, None) => run(&mut shell, b""),
        };
        let context = format!("{page}: `{command}` printed:\n{}", ran.stdout);
        assert!(ran.code == Some(0) || !shown.trim().is_empty(), "{context}");
        assert!(
            ran.code <= Some(1) || shown.contains("error") || shown.contains("NJ:"),
            "{context}"
        );
        let mut printed = ran.stdout.lines().map(blurred);
        for line in shown.lines().map(blurred).filter(|line| !line.is_empty()) {
            let found = match line.split_once('…') {
                Some(("", _)) => true,
                Some((start, _)) => printed.any(|other| other.starts_with(start)),
                None => printed.any(|other| other == line),
            };
            assert!(found, "no line {line:?}; {context}");
        }
    }
}

#[test]
fn every_example_works_as_it_is_shown() {
    // One page a core: some examples search by the clock.
    (pages().par_iter().with_max_len(1)).for_each(|page| follow_page(page, None));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_contest_goes_from_the_click_to_the_clipboard() {
    follow_page("docs/solve-a-contest.md", Some(&Desktop::start()));
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for page in pages() {
        for event in Parser::new(&text_of(&page)) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let target = dest_url.split('#').next().unwrap();
                let is_local = !target.contains("://") && !target.is_empty();
                assert!(
                    !is_local || repository(&page).with_file_name(target).exists(),
                    "{page}: {target}"
                );
                if let Some((_, anchor)) =
                    dest_url.split_once('#').filter(|_| !target.contains("://"))
                {
                    let other = if is_local {
                        Path::new(&page).with_file_name(target)
                    } else {
                        page.clone().into()
                    };
                    let text = text_of(other.to_str().unwrap())
                        .to_lowercase()
                        .replace(|c: char| "'.,:`".contains(c), "");
                    let mut headings = text.lines().filter(|line| line.starts_with('#'));
                    assert!(headings.any(|it| it.trim_start_matches(['#', ' ']).replace(' ', "-") == anchor), "{page}: {dest_url}");
                }
            }
        }
    }
}

#[test]
fn every_command_has_an_example_and_every_flag_is_in_the_manual() {
    let folder = Folder::new();
    let manual = text_of("docs/commands.md");
    let overview = folder.ojgen(&["--help"]).exits(0).stdout;
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() > 15, "{overview}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = folder
            .ojgen(&[command, "--help"])
            .exits(0)
            .says("Example")
            .stdout;
        assert!(manual.contains(&format!("`{command}")), "{command}");
        let flags = help.lines().filter_map(|line| {
            line.trim_start()
                .strip_prefix("--")?
                .split([' ', '='])
                .next()
        });
        for flag in flags.filter(|flag| !flag.is_empty()) {
            assert!(manual.contains(&format!("--{flag}")), "{command} --{flag}");
        }
    }
}
