//! Narrows a format's bounds, as `--set` does.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::expr::{Env, FormatExpr, FormatNode, Lowering};
use super::limits::MAX_EXPRESSION_BYTES;
use super::model::{CasesEnding, Field, Grammar, Kind};
use super::plan::fields_of;
use super::{Format, notation};
use crate::diagnostic::{Diagnostic, Result, Snippet, nearest};
use crate::interval::Interval;
use crate::lang::{Type, Value};

const FORMS: &str = "write NAME=LO..HI or NAME=VALUE, as in n=1..10";

/// `NAME=LO..HI` or `NAME=VALUE`: of numbers, a string's length, a word, or the count of `cases`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Setting {
    name: String,
    value: String,
}

impl Setting {
    pub(super) fn exactly(name: &str, value: i128) -> Self {
        Self {
            name: name.to_owned(),
            value: value.to_string(),
        }
    }

    pub(super) fn within(name: &str, least: i64, most: i64) -> Self {
        Self {
            name: name.to_owned(),
            value: format!("{least}..{most}"),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    fn error(&self, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("cannot set `{self}`: {message}"))
    }

    /// The two ends, each a constant of one of the `allowed` types.
    fn ends(&self, allowed: &[Type]) -> Result<[FormatNode; 2]> {
        let (lo, hi) = self
            .value
            .split_once("..")
            .unwrap_or((&self.value, &self.value));
        let constant = |text: &str| {
            let source = Snippet::standalone("--set", text.trim());
            let lowering = Lowering {
                source: &source,
                offset: 0,
                scope: &[],
            };
            match lowering.lower(&lowering.parse(source.text().len())?)? {
                (
                    FormatExpr {
                        node: node @ (FormatNode::Int(_) | FormatNode::Literal(_)),
                        ..
                    },
                    ty,
                ) if allowed.contains(&ty) => Ok(node),
                _ => Err(self
                    .error(format_args!("`{text}` is not a constant `{}`", allowed[0]))
                    .hint(FORMS)),
            }
        };
        Ok([constant(lo)?, constant(hi)?])
    }

    fn integers(&self) -> Result<Interval> {
        let respelt = |error: Diagnostic| match notation::respellings(&self.value).next() {
            Some((_, plain)) => error.hint(notation::hint(&plain)),
            None => error,
        };
        let [lo, hi] = self
            .ends(&[Type::Int])
            .map_err(respelt)?
            .map(|end| end.constant().unwrap_or(0));
        Ok(Interval::new(lo, hi))
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text
            .split_once('=')
            .map(|(name, value)| (name.trim(), value.trim()))
        {
            Some((name, value))
                if !name.is_empty() && (1..=MAX_EXPRESSION_BYTES).contains(&value.len()) =>
            {
                Ok(Self {
                    name: name.to_owned(),
                    value: value.to_owned(),
                })
            }
            _ => Err(FORMS.to_owned()),
        }
    }
}

impl TryFrom<String> for Setting {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Setting> for String {
    fn from(setting: Setting) -> Self {
        setting.to_string()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

impl Format {
    /// The format whose inputs are those of this one that also meet the settings.
    pub fn narrowed(&self, settings: &[Setting]) -> Result<Self> {
        if settings.is_empty() {
            return Ok(self.clone());
        }
        let mut grammar = self.grammar().clone();
        for setting in settings {
            match grammar
                .names
                .iter()
                .position(|known| known.0 == setting.name)
            {
                Some(slot) => self.narrow_name(&mut grammar, slot, setting)?,
                None if setting.name == "cases" => narrow_cases(&mut grammar, setting)?,
                None => return Err(unknown_name(&grammar, setting)),
            }
        }
        Ok(Self::new(grammar))
    }

    /// As [`Self::narrowed`], with a further `require` on each case; and what was added, in the
    /// words of [`Self::constraints`].
    pub fn part(
        &self,
        settings: &[Setting],
        condition: Option<&Snippet>,
    ) -> Result<(Self, Vec<String>)> {
        let mut required = self.clone();
        if let Some(condition) = condition {
            required = Self::parse(&self.grammar().source.followed_by("\nrequire ", condition))?;
            if required.grammar().fields.len() != self.grammar().fields.len() {
                return Err(Diagnostic::error("this adds a field to the input")
                    .at(condition.place(0..condition.text().len()))
                    .hint("write only a condition, as in \"k <= 2\""));
            }
        }
        let narrowed = required.narrowed(settings)?;
        let bounds = settings
            .iter()
            .map(|it| self.describe_bounds(&it.name, &it.value));
        let conditions = required
            .constraints()
            .into_iter()
            .skip(self.constraints().len());
        Ok((narrowed, bounds.chain(conditions).collect()))
    }

    fn narrow_name(&self, grammar: &mut Grammar, slot: usize, setting: &Setting) -> Result<()> {
        let mut is_possible = false;
        for id in fields_of(self.grammar(), slot) {
            is_possible |= narrow_field(
                &mut grammar.fields[id],
                self.plan().fields[id].range,
                setting,
            )?;
        }
        match fields_of(grammar, slot).next().filter(|_| !is_possible) {
            None => Ok(()),
            Some(id) => Err((setting.error("the format allows no such value"))
                .at(grammar.place(&grammar.fields[id].range))
                .hint("a setting can only narrow the bounds; of a string it sets the length")),
        }
    }
}

/// Says whether any of the field's `widest` range is left.
fn narrow_field(field: &mut Field, widest: Interval, setting: &Setting) -> Result<bool> {
    let wanted = match &mut field.kind {
        Kind::Word(words) => match words.iter().position(|word| *word == setting.value) {
            Some(at) => Interval::point(at as i128),
            None => Interval::new(1, 0),
        },
        Kind::Real { .. } => return narrow_real(field, setting),
        Kind::Large(range) => {
            let wanted = setting.integers()?;
            // An end that is left open is as far as a word goes.
            if wanted.lo > i64::MIN.into() {
                range.lo = range.lo.clone().max(wanted.lo.into());
            }
            if wanted.hi < i64::MAX.into() {
                range.hi = range.hi.clone().min(wanted.hi.into());
            }
            let [lo, hi] = [&range.lo, &range.hi].map(super::large::measure);
            if range.lo <= range.hi {
                Interval::new(lo, hi)
            } else {
                Interval::new(1, 0)
            }
        }
        Kind::Int { bounded } => {
            *bounded = true;
            setting.integers()?
        }
        Kind::Token(_) | Kind::Text(..) => setting.integers()?,
    };
    let bounds = &mut field.bounds;
    bounds.lo.node = bounds.lo.node.clone().max(FormatNode::Int(wanted.lo));
    bounds.hi.node = bounds.hi.node.clone().min(FormatNode::Int(wanted.hi));
    Ok(!wanted.meet(widest).is_empty())
}

fn narrow_real(field: &mut Field, setting: &Setting) -> Result<bool> {
    let nothing: Env = Env::new(Vec::new());
    let real = |node: &FormatNode| match node {
        FormatNode::Int(_) | FormatNode::Literal(_) => {
            nothing.real(node).map_err(|fault| setting.error(fault))
        }
        _ => Err(setting
            .error("the bounds of this real depend on other names")
            .hint("set those instead")),
    };
    let ([lo, hi], bounds) = (setting.ends(&[Type::Float, Type::Int])?, &mut field.bounds);
    let (lo, hi) = (
        real(&lo)?.max(real(&bounds.lo.node)?),
        real(&hi)?.min(real(&bounds.hi.node)?),
    );
    (bounds.lo.node, bounds.hi.node) = (
        FormatNode::Literal(Value::Float(lo)),
        FormatNode::Literal(Value::Float(hi)),
    );
    Ok(lo <= hi)
}

fn narrow_cases(grammar: &mut Grammar, setting: &Setting) -> Result<()> {
    let stated = |(least, most)| Interval::new(least as i128, most as i128);
    let allowed = grammar.cases.count.map_or(Interval::NATURAL, stated);
    let counts = allowed.meet(setting.integers()?);
    if counts.is_empty() || counts.hi == 0 {
        let error = setting.error("the format allows no such number of cases");
        return Err(match grammar.cases.ending {
            CasesEnding::Single => error.hint("its inputs hold one case"),
            _ => error
                .at(grammar.place(&grammar.cases.range))
                .hint("a setting can only narrow the bounds"),
        });
    }
    grammar.cases.count = Some((counts.lo as usize, counts.hi as usize));
    Ok(())
}

fn unknown_name(grammar: &Grammar, setting: &Setting) -> Diagnostic {
    let names: Vec<&str> = grammar
        .names
        .iter()
        .map(|known| known.0.as_str())
        .chain(["cases"])
        .collect();
    let hint =
        match nearest(&setting.name, names.iter().copied()).filter(|_| setting.name.len() > 1) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the names are `{}`", names.join("`, `")),
        };
    setting
        .error(format_args!("the format has no `{}`", setting.name))
        .hint(hint)
}
