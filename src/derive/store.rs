//! Puts a solution into its spec, and leaves the rest of the file as its author wrote it.

use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, DocumentMut, Item, Table};

use super::DerivedSolution;
use crate::diagnostic::{Diagnostic, Result};
use crate::files;

/// Adds `[solution]`, or replaces the one that is there.
pub fn store(spec_path: &Path, solution: &DerivedSolution) -> Result<()> {
    // The file is read again, since it may have been edited during the derivation.
    let bytes = files::read_bytes(spec_path, files::MAX_TEXT_BYTES)?;
    let has_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
    let text = files::decode_text(bytes, &files::shown(spec_path))?;
    let updated = with_solution(&text, &solution.toml()).map_err(|error| {
        Diagnostic::error(format!(
            "cannot update {}: {}",
            files::shown(spec_path),
            error.message()
        ))
        .hint("fix the file, then run the command again")
    })?;
    files::write_atomically(
        spec_path,
        if has_crlf {
            updated.replace('\n', "\r\n")
        } else {
            updated
        },
    )
}

fn with_solution(spec: &str, solution: &str) -> Result<String, toml_edit::TomlError> {
    let mut document: DocumentMut = spec.parse()?;
    let new: DocumentMut = solution.parse()?;
    match (document.get_mut("solution"), new["solution"].as_table()) {
        (Some(Item::Table(old)), Some(new)) if !old.is_dotted() => {
            replace_entries(old, new);
            Ok(document.to_string())
        }
        _ => Ok(format!(
            "{}\n\n{solution}",
            without_solution(spec)?.trim_end()
        )),
    }
}

fn replace_entries(old: &mut Table, new: &Table) {
    let above = |table: &Table, key: &str| {
        let prefix = table
            .key(key)
            .and_then(|key| key.leaf_decor().prefix()?.as_str());
        prefix.unwrap_or_default().to_owned()
    };
    let dropped = old.iter().filter(|(key, _)| !new.contains_key(key));
    let mut comments: String = dropped.map(|(key, _)| above(old, key)).collect();
    comments += &above(old, "code");
    old.retain(|key, _| new.contains_key(key));
    for (key, item) in new {
        let mut item = item.clone();
        if let Some((value, replaced)) = item
            .as_value_mut()
            .zip(old.get(key).and_then(Item::as_value))
        {
            *value.decor_mut() = replaced.decor().clone();
        }
        old[key] = item;
    }
    if let Some(mut code) = old.key_mut("code") {
        code.leaf_decor_mut().set_prefix(comments);
    }
    old.sort_values_by(|left, _, right, _| (left != "setup").cmp(&(right != "setup")));
}

/// Cuts an inline or dotted `solution` out of the text, which leaves the comments around it.
fn without_solution(spec: &str) -> Result<String, toml_edit::TomlError> {
    let document = Document::parse(spec)?;
    let mut values: Vec<Range<usize>> = match document.get("solution") {
        Some(Item::Table(dotted)) => dotted.iter().filter_map(|entry| entry.1.span()).collect(),
        inline => Vec::from_iter(inline.and_then(Item::span)),
    };
    values.sort_by_key(|value| std::cmp::Reverse(value.start));
    let mut text = spec.to_owned();
    for value in values {
        let line = spec[..value.start].rfind('\n').map_or(0, |end| end + 1);
        let rest = spec[value.end..].trim_start_matches([' ', '\t']);
        let rest = rest.strip_prefix('\n').unwrap_or(rest);
        text.replace_range(line..spec.len() - rest.len(), "");
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::with_solution;

    const NEW: &str = "[solution]\nsetup = '''\nA = 1\n'''\ncode = '''\nprint(A)\n'''\n";

    #[test]
    fn replaces_in_place_and_keeps_comments() {
        let spec = "# top\n\n# fast\n[solution] # here\n# why\ncode = 'old'\n\n[limits]\ntime  =  '1s' # short\n";
        let expected = "# top\n\n# fast\n[solution] # here\nsetup = '''\nA = 1\n'''\n# why\ncode = '''\nprint(A)\n'''\n\n[limits]\ntime  =  '1s' # short\n";
        assert_eq!(with_solution(spec, NEW).unwrap(), expected);
    }

    #[test]
    fn keeps_the_comments_around_an_inline_or_dotted_table() {
        for old in [
            "solution = { code = 'old' }",
            "solution.setup = ''\nsolution.code = '''\nold'''",
        ] {
            let updated = with_solution(&format!("# top\n{old} # beside\n[input]\n"), NEW).unwrap();
            assert_eq!(updated, format!("# top\n# beside\n[input]\n\n{NEW}"));
        }
    }

    #[test]
    fn keeps_the_comments_of_entries_that_go() {
        let spec = "[solution]\n# tables\nsetup = ''\ncode = 'old' # beside\n";
        let updated = with_solution(spec, "[solution]\ncode = 'new'\n").unwrap();
        assert_eq!(updated, "[solution]\n# tables\ncode = 'new' # beside\n");
    }

    #[test]
    fn replaces_inline_and_dotted_tables() {
        for old in ["solution = { file = 'a.cpp' }", "solution.code = 'old'"] {
            let updated = with_solution(&format!("title = 'T'\n{old}\n"), NEW).unwrap();
            assert_eq!(updated, format!("title = 'T'\n\n{NEW}"));
        }
    }
}
