//! YAML maps that remember which keys were read, so that the rest can be listed.

use std::str::FromStr;

use serde_norway::{Mapping, Value};

use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::exchange::tree::Tree;
use crate::files::pasting_hint;

/// The parser takes quadratic time over brackets that nest.
const MAX_OPEN_BRACKETS: isize = 1000;
const HINT: &str = "it must be YAML, with a `key: value` on each line";

#[derive(Clone, Default)]
pub struct Map {
    /// The file, as messages name it.
    file: String,
    /// The keys that lead here, each with a dot after it.
    prefix: String,
    entries: Mapping,
}

impl Map {
    /// A file that is missing or empty has no keys.
    pub fn take_from(tree: &mut Tree, path: &str) -> Result<Self> {
        let text = tree.take_text(path)?.unwrap_or_default();
        Self::parse(&text, tree.shown(path))
    }

    pub fn parse(text: &str, file: String) -> Result<Self> {
        let unreadable = |fault: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot read {file}: {fault}"))
        };
        let refuse = |fault: &dyn std::fmt::Display| unreadable(fault).hint(HINT);
        let step = |byte| isize::from(b"[{".contains(&byte)) - isize::from(b"]}".contains(&byte));
        let mut depths = text.bytes().scan(0, |depth: &mut isize, byte| {
            *depth = (*depth + step(byte)).max(0);
            Some(*depth)
        });
        if depths.any(|depth| depth > MAX_OPEN_BRACKETS) {
            return Err(refuse(&format!(
                "brackets nest over {MAX_OPEN_BRACKETS} deep"
            )));
        }
        // With one, YAML reads a key and its value as a single text.
        let ends_key = |&(at, _): &(usize, &str)| {
            let key = text[..at]
                .rsplit('\n')
                .next()
                .unwrap_or_default()
                .trim_start_matches([' ', '-']);
            key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if let Some((at, _)) = text
            .match_indices(":\u{a0}")
            .take(MAX_OPEN_BRACKETS as usize)
            .find(ends_key)
        {
            let place = SourceFile::new(&file, text).place(at..at + 1);
            return Err(unreadable(&"a no-break space follows this colon")
                .at(place)
                .hint("type a plain blank there"));
        }
        let entries = match serde_norway::from_str(text) {
            Ok(Value::Mapping(entries)) => entries,
            Ok(Value::Null) => Mapping::new(),
            Ok(_) => return Err(refuse(&"it holds no keys")),
            Err(error) => {
                let at = text.floor_char_boundary(error.location().map_or(0, |at| at.index()));
                let (at, hint) = known_cause(text, at).unwrap_or((at, HINT.to_owned()));
                let place = SourceFile::new(&file, text).place(at..at);
                return Err(unreadable(&error).at(place).hint(hint));
            }
        };
        let prefix = String::new();
        Ok(Self {
            file,
            prefix,
            entries,
        })
    }

    pub fn value(&mut self, key: &str) -> Option<Value> {
        self.entries
            .shift_remove(key)
            .filter(|value| !value.is_null())
    }

    /// A scalar of any type, as text. Anything else stays unread.
    pub fn text(&mut self, key: &str) -> Option<String> {
        let text = scalar(self.entries.get(key)?)?;
        self.value(key);
        Some(text)
    }

    /// A quantity such as a time; `unit` goes after a bare number.
    pub fn quantity<T: FromStr<Err = String>>(
        &mut self,
        key: &str,
        unit: &str,
    ) -> Result<Option<T>> {
        let place = format!("`{}{key}` in {}", self.prefix, self.file);
        let text = self.text(key);
        text.map(|text| super::quantity(&text, unit, &place))
            .transpose()
    }

    pub fn number(&mut self, key: &str) -> Result<Option<f64>> {
        let wrong = Diagnostic::error(format!(
            "`{}{key}` in {} is no number",
            self.prefix, self.file
        ));
        let number = |text: String| {
            text.trim()
                .parse()
                .map_err(|_| wrong.hint("correct it in the package"))
        };
        self.text(key).map(number).transpose()
    }

    /// As [`Self::words`], where a word that is not among the `known` ones would change the judging unseen.
    pub fn choices(&mut self, key: &str, known: &str) -> Result<Vec<String>> {
        let words = self.words(key).unwrap_or_default();
        match words
            .iter()
            .find(|word| !known.split(' ').any(|it| it == *word))
        {
            Some(word) => Err(Diagnostic::error(format!(
                "`{}{key}` in {} has the unknown value {word:?}",
                self.prefix, self.file
            ))
            .hint(format!("the values are {}", known.replace(' ', ", ")))),
            None => Ok(words),
        }
    }

    pub fn choice(&mut self, key: &str, known: &str) -> Result<Option<String>> {
        Ok(self.choices(key, known)?.pop())
    }

    /// A list of scalars, or the words of one.
    pub fn words(&mut self, key: &str) -> Option<Vec<String>> {
        let words = match self.entries.get(key)? {
            Value::Sequence(items) => items.iter().map(scalar).collect::<Option<_>>()?,
            other => scalar(other)?
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
        };
        self.value(key);
        Some(words)
    }

    /// A map within this one; a list gives each of its maps.
    pub fn maps(&mut self, key: &str) -> Vec<Self> {
        let inner = |value: &Value| {
            Some(Self {
                file: self.file.clone(),
                prefix: format!("{}{key}.", self.prefix),
                entries: value.as_mapping()?.clone(),
            })
        };
        let maps: Option<Vec<Self>> = match self.entries.get(key) {
            Some(Value::Sequence(items)) => items.iter().map(inner).collect(),
            other => other.and_then(inner).map(|map| vec![map]),
        };
        if maps.is_some() {
            self.value(key);
        }
        maps.unwrap_or_default()
    }

    pub fn map(&mut self, key: &str) -> Self {
        self.maps(key).into_iter().next().unwrap_or_default()
    }

    pub fn keys(&self) -> Vec<String> {
        self.entries.keys().filter_map(scalar).collect()
    }

    /// The keys that have a value and were not read, each with its path.
    pub fn unread(&self) -> Vec<String> {
        let unread = self.entries.iter().filter(|(_, value)| !value.is_null());
        let keys = unread.filter_map(|(key, _)| scalar(key));
        keys.map(|key| format!("{}{key}", self.prefix)).collect()
    }
}

/// A phrase for the list of what is omitted, if there are any such keys.
pub fn unread_in(file: &str, mut keys: Vec<String>) -> Option<String> {
    keys.sort();
    keys.dedup();
    (!keys.is_empty()).then(|| format!("in {file}: {}", keys.join(", ")))
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// Where the line that is to blame starts, and a hint. The parser may notice a fault a line late.
fn known_cause(text: &str, noticed_at: usize) -> Option<(usize, String)> {
    let starts = text[..noticed_at]
        .rmatch_indices('\n')
        .map(|(at, _)| at + 1);
    starts.chain([0]).take(2).find_map(|start| {
        let line = text[start..].lines().next()?;
        let is_tabbed = line.trim_start_matches(' ').starts_with('\t');
        let tab_hint = is_tabbed.then(|| "YAML is indented with blanks, never tabs".to_owned());
        Some((start, tab_hint.or_else(|| pasting_hint(line))?))
    })
}
