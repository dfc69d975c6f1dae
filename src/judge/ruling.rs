//! What the end of a checker or an interactor means under each protocol.

use super::{Credit, Protocol, credit};

/// What Lemon's checkers are told that a test is worth.
pub const LEMON_FULL_SCORE: u32 = 100;
pub const LEMON_SCORE_FILE: &str = "score";

/// Exit codes that may mean "wrong answer", and what shows that a runtime ended with them instead.
const CRASHES: [(i32, &str); 5] = [
    (1, "Traceback (most recent call last)"),
    (1, "Exception in thread \""),
    (2, ": Syntax error: "),
    (2, ": syntax error near unexpected token"),
    (101, " panicked at "),
];

pub enum Ruling {
    /// With the points of Kattis's `score.txt`, if there is one.
    Accepts(Option<Credit>),
    /// With this share of the points.
    Partial(f64),
    Rejects,
    /// The words follow "the checker".
    Fails(&'static str),
    /// The protocol gives this end no meaning.
    Unknown,
}

/// A program that exited by itself.
pub struct Exit<'a> {
    pub code: i32,
    pub stderr: &'a str,
    /// Reads a file that it left in its feedback folder.
    pub feedback: &'a dyn Fn(&str) -> Option<String>,
}

impl Exit<'_> {
    /// `full_points` is what a checker's points are out of, if the problem says so.
    pub fn ruling(&self, protocol: Protocol, full_points: Option<f64>) -> Ruling {
        let has_crashed =
            (CRASHES.iter()).any(|&(code, sign)| self.code == code && self.stderr.contains(sign));
        match protocol {
            _ if has_crashed => Ruling::Fails("crashed"),
            Protocol::Kattis => self.kattis(full_points),
            Protocol::Lemon => self.lemon(),
            // testlib adds these points to an exit code that differs between builds, and may be 0.
            _ if let Some(share) = credit::partially_correct(self.stderr) => Ruling::Partial(share),
            Protocol::Testlib => self.testlib(full_points),
            Protocol::Hydro => self.hydro(full_points),
            Protocol::Hustoj if self.code == 0 => Ruling::Accepts(None),
            Protocol::Hustoj => Ruling::Rejects,
        }
    }

    fn says(&self, words: &str) -> bool {
        self.stderr.lines().any(|line| line.starts_with(words))
    }

    fn says_wrong(&self) -> bool {
        self.says("wrong answer") || self.says("wrong output format")
    }

    fn testlib(&self, full_points: Option<f64>) -> Ruling {
        match (self.code, credit::points(self.stderr, full_points)) {
            (0, _) if self.says_wrong() => Ruling::Rejects,
            (7, Some(share)) if full_points.is_some() => by_share(share),
            (0, Some(share)) if share < 1.0 => Ruling::Partial(share),
            (0, _) => Ruling::Accepts(None),
            (7, share) => Ruling::Partial(share.unwrap_or(0.0)),
            (1 | 2 | 4 | 8, _) => Ruling::Rejects,
            (3, _) => Ruling::Fails("says that the judge's side is wrong"),
            _ => Ruling::Unknown,
        }
    }

    fn hydro(&self, full_points: Option<f64>) -> Ruling {
        match self.stderr.split_whitespace().next() {
            Some("ok") => Ruling::Accepts(None),
            Some("points") => {
                credit::points(self.stderr, full_points).map_or(Ruling::Rejects, by_share)
            }
            Some("FAIL") => Ruling::Fails("says that the judge's side is wrong"),
            None if self.code != 0 => Ruling::Unknown,
            _ => Ruling::Rejects,
        }
    }

    fn kattis(&self, full_points: Option<f64>) -> Ruling {
        let number = |name| (self.feedback)(name).map(|text| credit::number_in(&text));
        match (
            self.code,
            number("score_multiplier.txt"),
            number("score.txt"),
        ) {
            (43, ..) => Ruling::Rejects,
            (42, Some(Some(share @ ..=1.0)), None) => by_share(share),
            (42, None, Some(Some(given))) => {
                let credit = Credit::Points { given, full: given };
                match full_points {
                    Some(full) => by_share(credit.share_of(full)),
                    None => Ruling::Accepts(Some(credit)),
                }
            }
            (42, None, None) => Ruling::Accepts(None),
            (42, ..) => Ruling::Fails("wrote a score that cannot be one"),
            _ => Ruling::Unknown,
        }
    }

    fn lemon(&self) -> Ruling {
        match (self.feedback)(LEMON_SCORE_FILE).and_then(|text| credit::number_in(&text)) {
            _ if self.code != 0 => Ruling::Unknown,
            Some(score) => by_share(score / f64::from(LEMON_FULL_SCORE)),
            None => Ruling::Fails("wrote no score"),
        }
    }
}

fn by_share(share: f64) -> Ruling {
    match share {
        1.0.. => Ruling::Accepts(None),
        ..=0.0 => Ruling::Rejects,
        _ => Ruling::Partial(share),
    }
}
