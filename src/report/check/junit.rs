//! `check` as a JUnit report, with a test case for each problem.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{ReportRow, Summary};
use crate::check::State;
use crate::diagnostic::{Diagnostic, Result};

pub fn junit(summary: &Summary) -> Result<String> {
    let mut suite = TestSuite::new("problems");
    suite.add_test_cases(summary.problems.iter().map(test_case));
    let mut report = Report::new("ojgen check");
    report.add_test_suite(suite);
    report
        .to_string()
        .map_err(|error| Diagnostic::error(format!("cannot write the JUnit report: {error}")))
}

fn test_case(ReportRow { report, failures }: &ReportRow) -> TestCase {
    let mut status = match report.state {
        State::Passed => TestCaseStatus::success(),
        State::Waiting => TestCaseStatus::skipped(),
        State::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        State::Broken => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if let Some(headline) = failures.first().and_then(|failure| failure.lines().next()) {
        status
            .set_message(headline)
            .set_description(failures.join("\n"));
    }
    let mut case = TestCase::new(&report.id, status);
    case.set_classname("ojgen");
    case.set_system_out(format!(
        "{} golden, {} compared, {} skipped",
        report.golden, report.compared, report.skipped
    ));
    if !report.warnings.is_empty() {
        case.set_system_err(report.warnings.join("\n"));
    }
    case
}
