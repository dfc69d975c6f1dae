//! How many problems `ojgen derive` solves, how fast, and whether any of its answers is wrong.
//!
//! ```text
//! cargo bench --bench derive -- [--seed S] [--games N] [--show] [--no-check] [WORD…]
//! ```
//!
//! The games of the archive lose their `[solution]`, and what is derived must pass `check`. Then
//! come the specs in `problems/`, where it is stress-tested against the known solution, and seeded
//! random games, judged by this program's own brute force. Words pick the problems whose group or name
//! holds one of them. Any wrong solution makes the exit code 1.

mod families;
#[path = "../support/mod.rs"]
pub mod support;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use tempfile::TempDir;
use walkdir::WalkDir;

use families::Game;

const TEN: &str =
    "hitwh-23 hdu-1907 hdu-2509 hdu-2897 hdu-2516 hdu-2147 hdu-3951 hdu-3389 hdu-1517 bnu-4353";
const FURTHER: &str = "hdu-1846 hdu-1847 hdu-1527 hdu-1850 hdu-1848 hdu-1536 hdu-3032 hdu-1525 poj-1704 \
    cf-1194d cses-1729 cses-1098 cses-1099 cses-2207 kayles";

/// The folders of `problems/`. No method may be changed for the sake of one that is held out.
const FOLDERS: [&str; 4] = ["games", "late", "tuning", "held-out"];

#[derive(Parser)]
struct Options {
    words: Vec<String>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of random games
    #[arg(long, default_value_t = 100)]
    games: usize,
    /// The time for each derivation
    #[arg(long, default_value = "30s")]
    time: String,
    /// Print what each derivation prints
    #[arg(long)]
    show: bool,
    /// Judge the archive's games on their golden files alone, with no compiler
    #[arg(long)]
    no_check: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Default)]
struct Tally {
    games: usize,
    found: usize,
    proved: usize,
    wrong: usize,
    seconds: Vec<f64>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let folder = TempDir::new().unwrap();
    let bench = Bench {
        options: &options,
        folder: folder.path(),
    };
    let mut tallies = Vec::new();
    for (group, ids) in [("ten", TEN), ("further", FURTHER)] {
        let mut tally = Tally::default();
        for id in ids.split_whitespace().filter(|id| options.picks(group, id)) {
            bench.copy_without_solution(id);
            bench.derive(id, id, &mut tally, || bench.passes_golden(id));
        }
        tallies.push((group, tally));
    }
    for group in FOLDERS {
        let mut tally = Tally::default();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/derive/problems")
            .join(group);
        for file in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
            let path = file.unwrap().into_path();
            let id = path.file_stem().unwrap().to_str().unwrap();
            if options.picks(group, id) {
                let spec = fs::read_to_string(&path).unwrap();
                bench.write_without_solution(id, &spec);
                bench.derive(id, id, &mut tally, || bench.agrees_with_solution(id, &spec));
            }
        }
        tallies.push((group, tally));
    }
    let mut tally = Tally::default();
    for number in 0..options.games {
        let (id, game) = (
            format!("game-{number:03}"),
            families::game(options.seed, number),
        );
        let name = format!("{id} {}", game.name);
        if options.picks("varied", &name) {
            bench.write(&format!("problems/{id}/problem.toml"), &game.spec);
            bench.derive(&id, &name, &mut tally, || {
                bench.agrees_with_brute_force(&id, game)
            });
        }
    }
    tallies.push(("varied", tally));
    summarise(&mut tallies);
    ExitCode::from(u8::from(tallies.iter().any(|(_, tally)| tally.wrong > 0)))
}

fn summarise(tallies: &mut [(&str, Tally)]) {
    println!("\ngroup    specs  found  proved  wrong  median s  longest s");
    for (
        group,
        Tally {
            games,
            found,
            proved,
            wrong,
            seconds,
        },
    ) in tallies
    {
        seconds.sort_by(f64::total_cmp);
        if let Some(longest) = seconds.last() {
            let median = seconds[seconds.len() / 2];
            println!(
                "{group:<8} {games:>5} {found:>6} {proved:>7} {wrong:>6} {median:>9.2} {longest:>10.2}"
            );
        }
    }
}

impl Options {
    fn picks(&self, group: &str, name: &str) -> bool {
        self.words.is_empty()
            || self
                .words
                .iter()
                .any(|word| word == group || name.contains(word))
    }
}

struct Bench<'a> {
    options: &'a Options,
    folder: &'a Path,
}

impl Bench<'_> {
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn copy_without_solution(&self, id: &str) {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let golden = WalkDir::new(root.join("golden").join(id))
            .into_iter()
            .flatten();
        for file in golden.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(root).unwrap().to_str().unwrap();
            self.write(name, fs::read(file.path()).unwrap());
        }
        let spec = root.join(format!("problems/{id}/problem.toml"));
        self.write_without_solution(id, &fs::read_to_string(spec).unwrap());
    }

    fn write_without_solution(&self, id: &str, spec: &str) {
        let mut spec: toml_edit::DocumentMut = spec.parse().unwrap();
        spec.remove("solution");
        spec.remove("tests");
        self.write(&format!("problems/{id}/problem.toml"), spec.to_string());
    }

    /// On the spec's named tests, and as C++ under `stress`, which also holds it to the limits.
    fn agrees_with_solution(&self, id: &str, spec: &str) -> bool {
        self.write("problems/known/problem.toml", spec);
        let ojgen = |arguments: &[&str]| support::ojgen(self.folder, arguments).output().unwrap();
        let spec: toml::Table = spec.parse().unwrap();
        let tests = spec.get("tests").and_then(toml::Value::as_array);
        let passes = |test: &toml::Value| {
            let settings = test["set"].as_table().unwrap().iter();
            let settings = settings.map(|(name, value)| {
                format!("--set={name}={}", value.to_string().trim_matches('"'))
            });
            let input = support::ojgen(self.folder, &["input", "known"])
                .args(settings)
                .output()
                .unwrap();
            assert!(input.status.success(), "{id}");
            let input = self.write("case.in", input.stdout);
            let known = support::ojgen(self.folder, &["run", "known"])
                .stdin(File::open(&input).unwrap())
                .output()
                .unwrap();
            self.answers(id, &input, &String::from_utf8_lossy(&known.stdout))
        };
        self.write("derived.cpp", ojgen(&["gen", id, "--lang", "cpp"]).stdout);
        let stress = ojgen(&[
            "stress",
            "derived.cpp",
            "--problem",
            "known",
            "--seed",
            "1",
            "--time",
            "3s",
        ]);
        if !stress.status.success() {
            println!(
                "{}{}",
                String::from_utf8_lossy(&stress.stdout),
                String::from_utf8_lossy(&stress.stderr)
            );
        }
        stress.status.success() && tests.into_iter().flatten().all(passes)
    }

    fn derive(&self, id: &str, name: &str, tally: &mut Tally, is_right: impl FnOnce() -> bool) {
        let (start, cpu_before) = (Instant::now(), cpu_seconds_of_children());
        let output = support::ojgen(
            self.folder,
            &["derive", id, "--write", "--time", &self.options.time],
        )
        .output()
        .unwrap();
        let (seconds, cpu) = (
            start.elapsed().as_secs_f64(),
            cpu_seconds_of_children() - cpu_before,
        );
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{name}:\n{stderr}"
        );
        let (is_found, is_proved) = (output.status.success(), stderr.contains("proved: "));
        let is_wrong = is_found && !is_right();
        let result = match (is_found, is_wrong, is_proved) {
            (false, ..) => "not found",
            (_, true, _) => "WRONG",
            (.., true) => "proved",
            _ => "conjecture",
        };
        println!("{result:<10} {seconds:>6.2} s {cpu:>6.2} s of CPU  {name}");
        if self.options.show || is_wrong {
            println!("{stdout}");
        }
        tally.games += 1;
        tally.found += usize::from(is_found && !is_wrong);
        tally.proved += usize::from(is_proved);
        tally.wrong += usize::from(is_wrong);
        tally.seconds.push(seconds);
    }

    fn passes_golden(&self, id: &str) -> bool {
        if !self.options.no_check {
            return support::ojgen(self.folder, &["check", id])
                .output()
                .unwrap()
                .status
                .success();
        }
        let files = WalkDir::new(self.folder.join("golden").join(id))
            .into_iter()
            .flatten();
        let mut inputs = files
            .map(|file| file.into_path())
            .filter(|path| path.extension().is_some_and(|kind| kind == "in"));
        inputs.all(|input| {
            self.answers(
                id,
                &input,
                &fs::read_to_string(input.with_extension("out")).unwrap(),
            )
        })
    }

    fn agrees_with_brute_force(&self, id: &str, game: Game) -> bool {
        let (mut input, mut expected) = (String::new(), String::new());
        for (case, is_won) in (game.judge)() {
            input += &format!("{case}\n");
            expected += if is_won { "first\n" } else { "second\n" };
        }
        self.answers(id, &self.write("cases.in", input), &expected)
    }

    fn answers(&self, id: &str, input: &Path, expected: &str) -> bool {
        let output = support::ojgen(self.folder, &["run", id])
            .stdin(File::open(input).unwrap())
            .output()
            .unwrap();
        output.status.success() && output.stdout == expected.as_bytes()
    }
}

/// From Linux's `/proc`, in ticks of a hundredth of a second; elsewhere not a number.
fn cpu_seconds_of_children() -> f64 {
    let Ok(status) = fs::read_to_string("/proc/self/stat") else {
        return f64::NAN;
    };
    let fields = status.rsplit(')').next().unwrap().split_whitespace();
    fields
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}
