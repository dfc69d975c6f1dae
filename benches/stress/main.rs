//! How many bugs `ojgen stress` finds, how fast it runs, and whether its memory stays flat.

mod corpus;
mod endurance;
#[path = "../support/memory.rs"]
mod memory;
#[path = "../support/oj.rs"]
mod oj;
mod planted;
mod run;
#[path = "../support/mod.rs"]
mod support;
mod throughput;
mod uniform;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

/// Example: cargo bench --bench stress -- planted --only cses-1671
#[derive(Parser)]
struct Options {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Only the programs whose name holds this text
    #[arg(long, default_value = "")]
    only: String,
    /// How long each search and each race lasts
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// How long the memory part lasts
    #[arg(long, default_value_t = 600)]
    memory_seconds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Workers for every tool
    #[arg(short, long, default_value_t = std::thread::available_parallelism().map_or(1, usize::from))]
    jobs: usize,
    /// Cargo passes this
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Programs with one bug each, under `ojgen stress`
    Planted,
    /// The same programs, under a plain uniform generator
    Uniform,
    /// Bugs in stateful, constructive, interactive, geometric and hashing problems
    Special,
    /// Their correct twins, which must never be accused
    Twins,
    /// Runs and cases a second, beside `oj generate-input --hack`
    Throughput,
    /// Resident memory over a long run
    Memory,
}

/// Fails if a target is missed.
fn main() -> ExitCode {
    let options = Options::parse();
    let wants = |part| options.parts.is_empty() || options.parts.contains(&part);
    let is_named = |task: &corpus::Task| {
        task.bugs
            .iter()
            .any(|bug| format!("{} {bug}", task.id).contains(&options.only))
    };
    assert!(
        corpus::tasks().iter().any(is_named),
        "no program is named like {:?}",
        options.only
    );
    let mut all_met = true;
    if wants(Part::Planted) || wants(Part::Uniform) {
        all_met &= planted::hunt(&options, wants(Part::Planted), wants(Part::Uniform));
    }
    if wants(Part::Special) {
        all_met &= planted::hunt_special(&options);
    }
    if wants(Part::Twins) {
        all_met &= planted::spare_twins(&options);
    }
    if wants(Part::Throughput) {
        all_met &= throughput::race(&options);
    }
    if wants(Part::Memory) {
        all_met &= endurance::watch(&options);
    }
    ExitCode::from(u8::from(!all_met))
}
