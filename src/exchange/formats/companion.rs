//! The JSON that the Competitive Companion browser extension posts for each problem.

use serde::Deserialize;

use super::quantity;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::package::{Package, PackageTest};
use crate::exchange::tree::names::slug;
use crate::judge::FileName;
use crate::spec::Origin;

/// Parts of a URL that say nothing about which problem it is.
const COMMON_WORDS: &str = "problem problems problemset contest contests task tasks challenge \
    challenges showproblem view show index p en ru statement description practice competition";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<CompanionTest>,
    input: Option<StreamSetting>,
    output: Option<StreamSetting>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct CompanionTest {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamSetting {
    r#type: String,
    file_name: Option<FileName>,
}

/// The problems of one click: a contest comes as `size` messages with one `id`.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// What people call a problem: its contest or its site, and its letter or number there.
pub struct ShortName {
    pub contest: String,
    pub letter: String,
}

pub fn read(json: &[u8]) -> Result<(Package, Option<Batch>, ShortName)> {
    let mut message: Message = serde_json::from_slice(json).map_err(|error| {
        Diagnostic::error(format!(
            "the request is not a problem from Competitive Companion: {error}"
        ))
    })?;
    message.url = own_address(&message).unwrap_or(message.url);
    let judge = message.group.split(" - ").next().unwrap_or_default().trim();
    let code = problem_code(&message.url).unwrap_or_else(|| slug(&message.name));
    let site = site_name(judge, &message.url);
    let short = short_name(&message, &site);
    let filled = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    let mut package = Package {
        id: format!("{site}-{code}"),
        title: filled(&message.name),
        source: Origin {
            judge: filled(judge),
            id: None,
            url: filled(&message.url),
        },
        ..Package::default()
    };
    if let Some(time) = message.time_limit.filter(|time| *time > 0.0) {
        package.limits.time = quantity(&time.to_string(), "ms", "timeLimit")?;
    }
    if let Some(memory) = message.memory_limit.filter(|memory| *memory > 0.0) {
        package.limits.memory = quantity(&memory.to_string(), "MiB", "memoryLimit")?;
    }
    if (message.input.as_ref()).is_some_and(|input| input.r#type == "regex") {
        // The entrant downloads the input and uploads the output, so no program need name either.
        package.omit("the names of the files to download and upload: standard streams stand in");
    } else {
        package.judging.input_file = file_name(message.input);
        package.judging.output_file = file_name(message.output);
    }
    if message.interactive == Some(true) {
        package
            .omit("the samples: the problem is interactive, so it needs an `[output] interactor`");
    } else {
        let sample = |(index, test): (usize, &CompanionTest)| {
            PackageTest::sample(index + 1, &plain(&test.input), &plain(&test.output))
        };
        package.tests = message.tests.iter().enumerate().map(sample).collect();
    }
    Ok((package, message.batch, short))
}

/// A page of all of a Codeforces contest's problems sends its own address with each of them.
fn own_address(message: &Message) -> Option<String> {
    let page = message.url.split(['?', '#']).next()?;
    let contest = page.strip_suffix("/problems")?;
    let letter = letter(&message.name).filter(|_| message.group.starts_with("Codeforces"))?;
    Some(format!("{contest}/problem/{letter}"))
}

/// As in "C2. Title" and "Ex - Title".
fn letter(name: &str) -> Option<&str> {
    let is_letter = |it: &&str| it.len() <= 3 && it.starts_with(|c: char| c.is_ascii_uppercase());
    let labels = [". ", " - "].map(|end| Some(name.split_once(end)?.0));
    let is_short = |it: &&str| it.len() <= 2 || it[1..].bytes().all(|c| c.is_ascii_digit());
    labels
        .into_iter()
        .flatten()
        .filter(is_letter)
        .find(is_short)
}

fn short_name(message: &Message, site: &str) -> ShortName {
    let parts = url_parts(&message.url);
    let (contest, own) = match &parts[..] {
        [.., contest, own] => (
            &**contest,
            own.strip_prefix(&format!("{contest}-"))
                .unwrap_or(own)
                .to_owned(),
        ),
        [own] => (site, own.clone()),
        [] => (site, slug(&message.name)),
    };
    let letter = letter(&message.name).filter(|_| parts.len() > 1).map(slug);
    let or = |name: String, usual: &str| {
        if name.is_empty() {
            usual.to_owned()
        } else {
            name
        }
    };
    ShortName {
        contest: or(contest.to_owned(), "contest"),
        letter: or(letter.unwrap_or(own), "problem"),
    }
}

/// Pages keep their columns aligned with no-break spaces.
fn plain(text: &str) -> String {
    text.replace('\u{a0}', " ")
        .replace(['\u{200b}', '\u{feff}'], "")
}

fn file_name(stream: Option<StreamSetting>) -> Option<FileName> {
    stream.filter(|it| it.r#type == "file")?.file_name
}

/// The judge's name, where it is short and spelt in ASCII; or else the telling part of its host.
fn site_name(judge: &str, url: &str) -> String {
    let host = without_scheme(url)
        .split(['/', ':'])
        .next()
        .unwrap_or_default();
    let mut labels = host.rsplit('.').skip(1);
    let label = labels.find(|label| !["com", "edu", "org", "ac", "co", "net"].contains(label));
    let is_usable = judge.is_ascii() && judge.split_whitespace().count() == 1;
    slug(label.filter(|_| !is_usable).unwrap_or(judge))
}

/// The parts of a URL that say which problem it is.
fn url_parts(url: &str) -> Vec<String> {
    let (_, path) = without_scheme(url).split_once('/').unwrap_or_default();
    let mut parts: Vec<String> = Vec::new();
    // An escaped part is a title, and too long for an id.
    for part in path
        .split(['/', '?', '&', '#'])
        .filter(|part| !part.contains('%'))
    {
        let part = match part.split_once('=') {
            Some((key, _)) if ["lang", "locale", "tab", "page"].contains(&key) => continue,
            Some((_, value)) => slug(value),
            None => slug(part.split('.').next().unwrap_or(part)),
        };
        if !part.is_empty() && !COMMON_WORDS.split(' ').any(|word| word == part) {
            parts.push(part);
        }
    }
    parts
}

/// What the URL calls the problem, such as `1343c` or `abc300-a`.
fn problem_code(url: &str) -> Option<String> {
    let mut parts: Vec<String> = Vec::new();
    for part in url_parts(url) {
        // AtCoder's tasks repeat their contest.
        parts.pop_if(|last| part == *last || part.starts_with(&format!("{last}-")));
        parts.push(part);
    }
    Some(match &parts[..] {
        [] => return None,
        [.., contest, index]
            if contest.parse::<u32>().is_ok()
                && index.starts_with(char::is_alphabetic)
                && index.len() <= 2 =>
        {
            format!("{contest}{index}")
        }
        [.., contest, problem] => format!("{contest}-{problem}"),
        [only] => only.clone(),
    })
}

fn without_scheme(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest)
}
