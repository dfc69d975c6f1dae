//! The little of a statement's own HTML that is kept: formatting tags without attributes.

use crate::files::html::{Markup, escape, tokenize};

/// Statements copied from judges lean on these, and none of them loads or runs anything.
const PAIRED_TAGS: [&str; 18] = [
    "b", "code", "del", "em", "i", "kbd", "li", "ol", "p", "pre", "s", "strong", "sub", "sup",
    "tt", "u", "ul", "var",
];
/// Tags nested deeper are shown as text.
const MAX_OPEN_TAGS: usize = 64;

/// Whether a tag of this name is kept, where it has no attributes.
pub fn is_formatting(name: &str) -> bool {
    name == "br" || PAIRED_TAGS.contains(&name)
}

/// Filters the pieces of HTML of one statement, in order.
#[derive(Default)]
pub struct TagFilter {
    open: Vec<&'static str>,
}

impl TagFilter {
    /// Turns every tag that is not kept into text.
    pub fn filter(&mut self, html: &str) -> String {
        let kept = |token| match token {
            Markup::Text(text) => escape(&text),
            Markup::Open {
                name,
                attributes,
                written,
            } => (attributes.is_empty().then(|| self.open(&name)).flatten())
                .unwrap_or_else(|| escape(written)),
            Markup::Close { name, .. } if PAIRED_TAGS.contains(&&*name) => {
                let opened_at = self.open.iter().rposition(|&open| open == name);
                self.close_from(opened_at.unwrap_or(self.open.len()))
            }
            Markup::Close { written, .. } => escape(written),
        };
        tokenize(html).into_iter().map(kept).collect()
    }

    /// Closes what the statement left open, which would spill over the rest of the page.
    pub fn finish(mut self) -> String {
        self.close_from(0)
    }

    fn open(&mut self, name: &str) -> Option<String> {
        if name != "br" {
            let known = PAIRED_TAGS.into_iter().find(|&known| known == name);
            self.open
                .push(known.filter(|_| self.open.len() < MAX_OPEN_TAGS)?);
        }
        Some(format!("<{name}>"))
    }

    fn close_from(&mut self, depth: usize) -> String {
        let closed = self.open.drain(depth..).rev();
        closed.map(|name| format!("</{name}>")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filtered(pieces: &[&str]) -> String {
        let mut filter = TagFilter::default();
        let kept: String = pieces.iter().map(|piece| filter.filter(piece)).collect();
        kept + &filter.finish()
    }

    #[test]
    fn bare_formatting_is_kept_and_closed() {
        assert_eq!(
            filtered(&["10<SUP>9</sup><br />&nbsp;"]),
            "10<sup>9</sup><br>\u{a0}"
        );
        assert_eq!(
            filtered(&["<b><i>a", "</b></u><pre>b"]),
            "<b><i>a</i></b><pre>b</pre>"
        );
    }

    #[test]
    fn other_tags_and_any_attribute_become_text() {
        assert_eq!(
            filtered(&["<script>a</script>"]),
            "&lt;script&gt;a&lt;/script&gt;"
        );
        assert_eq!(
            filtered(&["<b onclick=a>", "<b hidden>"]),
            "&lt;b onclick=a&gt;&lt;b hidden&gt;"
        );
    }

    #[test]
    fn comments_are_dropped_across_lines() {
        assert_eq!(filtered(&["a<!-- <b> 2 > 1\nnote -->b"]), "ab");
    }
}
