//! Judges a conversation between a solution and an interactor.

use std::fs::File;
use std::io;

use super::jury::{Jury, JuryFiles, open_written};
use super::method::JudgingMethod;
use super::{Comparison, Judgement, OutputRules, Stock, Verdict, ending};
use crate::diagnostic::{IoContext, Result};
use crate::process::{Runner, ScratchFolder, StopReason, uninterrupted};
use crate::toolchain::Runnable;

const FLUSH: &str = "each side waits for the other: flush after every line (`endl`, `fflush(stdout)`, `flush=True`)";
const NAME_A_CHECKER: &str = "name the checker that judges that file; if the interactor decides alone, name the checker `none`";

/// `checker` judges the file that the interactor writes.
pub fn judge(
    runner: &Runner,
    interactor: &Jury,
    checker: Option<&JudgingMethod>,
    program: &Runnable,
    jury_files: &JuryFiles,
) -> Result<Judgement> {
    let output = jury_files.output();
    uninterrupted(|| File::create(&output)).or_cannot("create", &output)?;
    let job = program.job(
        &runner.empty_folder(ScratchFolder::Solution)?,
        jury_files.limits.bounds(),
    );
    let talk = runner.converse(
        job,
        interactor.job(jury_files)?,
        interactor.accepting_codes(),
    )?;

    let stop = talk.solution.stop;
    let has_waited = talk.interactor.stop == Some(StopReason::Dismissed);
    let ruling = interactor.ruling(talk.interactor, "", jury_files);
    let ended = Judgement {
        dialogue: Some(talk.dialogue),
        ..ending::judge(program, &jury_files.limits, talk.solution)
    };
    let is_rejected = !ruling.verdict.is_accepted();
    // Partial credit is for a solution that also ends well.
    let decides = ruling.credit.is_none() && talk.interactor_first;
    Ok(match stop {
        Some(StopReason::Dismissed) if !is_rejected => {
            let reason = "the interactor says `ok`, but ends with a code that rejects".to_owned();
            ended.with_ruling(Judgement::failed(Verdict::JudgeError, reason))
        }
        Some(StopReason::Dismissed) => ended.with_ruling(ruling),
        Some(StopReason::Idle) if has_waited => ended.hint(FLUSH),
        Some(_) => ended,
        // What the solution did after the interactor had given up on it does not count.
        None if is_rejected && (decides || ended.verdict.is_accepted()) => {
            ended.with_ruling(ruling)
        }
        None if !ended.verdict.is_accepted() => ended,
        None if ruling.credit.is_some() => ended.with_ruling(ruling),
        None => ended.with_ruling(check_written(runner, checker, jury_files)?),
    })
}

fn check_written(
    runner: &Runner,
    checker: Option<&JudgingMethod>,
    jury_files: &JuryFiles,
) -> Result<Judgement> {
    let Some(mut written) = open_written(&jury_files.output()) else {
        return Ok(Judgement::failed(
            Verdict::JudgeError,
            "the interactor removed its output file".to_owned(),
        ));
    };
    match checker {
        Some(JudgingMethod::Checker(checker)) => checker.check(runner, jury_files),
        Some(JudgingMethod::Builtin {
            stock: Some(Stock::NONE),
            ..
        }) => Ok(Judgement::accepted()),
        Some(builtin) => {
            (builtin.judge_output(jury_files, &mut written)).or_cannot("read", &jury_files.output())
        }
        None => unchecked(&mut written, jury_files).or_cannot("read", &jury_files.output()),
    }
}

/// An interactor that writes a file may be leaving the verdict to a checker, unless it has written
/// the very answer.
fn unchecked(written: &mut File, jury_files: &JuryFiles) -> io::Result<Judgement> {
    let tokens = Comparison::of(&OutputRules::default());
    if written.metadata()?.len() == 0
        || tokens
            .first_difference(&mut jury_files.expected.reader()?, written)?
            .is_none()
    {
        return Ok(Judgement::accepted());
    }
    let reason = "the interactor wrote an output file, which no checker judges".to_owned();
    Ok(Judgement::failed(Verdict::JudgeError, reason).hint(NAME_A_CHECKER))
}
