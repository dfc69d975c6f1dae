//! A statement's Markdown as HTML that runs nothing and fetches nothing.

use std::path::Path;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;

use super::formula;
use super::html::{Html, data_url, is_harmless_link};
use super::raw_html::TagFilter;
use crate::files;

/// A larger picture is left out.
const MAX_PICTURE_BYTES: u64 = 8 << 20;
/// Pictures past this many bytes in one statement are left out.
const MAX_EMBEDDED_BYTES: usize = 64 << 20;

const PICTURE_TYPES: [(&str, &str); 6] = [
    ("gif", "image/gif"),
    ("jpeg", "image/jpeg"),
    ("jpg", "image/jpeg"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("webp", "image/webp"),
];

/// Pictures are taken from `folder`, and embedded.
pub fn render(markdown: &str, folder: &Path) -> Html {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut rewriter = StatementRenderer {
        folder,
        tags: TagFilter::default(),
        block: String::new(),
        ends: Vec::new(),
        embedded_bytes: 0,
    };
    let markdown = crate::exchange::without_comments(markdown);
    let events = Parser::new_ext(&markdown, options).filter_map(|event| rewriter.rewrite(event));
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    Html(html + &rewriter.tags.finish())
}

struct StatementRenderer<'a> {
    folder: &'a Path,
    tags: TagFilter,
    /// The lines so far of a block of HTML, where a tag may span several.
    block: String,
    /// How each open link or picture ends; one that was reduced to its text does not.
    ends: Vec<Option<TagEnd>>,
    embedded_bytes: usize,
}

impl StatementRenderer<'_> {
    fn rewrite<'e>(&mut self, event: Event<'e>) -> Option<Event<'e>> {
        let markup = |html: String| Some(Event::InlineHtml(html.into()));
        // A picture's description is an attribute, which the writer escapes as it is.
        let is_description = self.ends.contains(&Some(TagEnd::Image));
        match event {
            Event::Start(tag @ (Tag::Link { .. } | Tag::Image { .. })) => {
                let kept = self.harmless(tag);
                self.ends.push(kept.as_ref().map(Tag::to_end));
                kept.map(Event::Start)
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.ends.pop()?.map(Event::End),
            Event::InlineMath(text) | Event::DisplayMath(text) | Event::InlineHtml(text)
                if is_description =>
            {
                Some(Event::Text(text))
            }
            Event::InlineMath(tex) => markup(formula::render(&tex, DisplayMode::Inline)),
            Event::DisplayMath(tex) => markup(formula::render(&tex, DisplayMode::Block)),
            Event::InlineHtml(html) => markup(self.tags.filter(&html)),
            Event::Html(line) => {
                self.block += &line;
                None
            }
            Event::End(TagEnd::HtmlBlock) => {
                markup(self.tags.filter(&std::mem::take(&mut self.block)))
            }
            other => Some(other),
        }
    }

    /// A picture that cannot be embedded becomes a link, so that opening a page fetches nothing.
    fn harmless<'e>(&mut self, mut tag: Tag<'e>) -> Option<Tag<'e>> {
        if let Tag::Image {
            link_type,
            dest_url,
            title,
            id,
        } = tag
        {
            tag = match self.embed(&dest_url) {
                Some(dest_url) => Tag::Image {
                    link_type,
                    dest_url,
                    title,
                    id,
                },
                None => Tag::Link {
                    link_type,
                    dest_url,
                    title,
                    id,
                },
            };
        }
        match &tag {
            Tag::Link { dest_url, .. } if !is_harmless_link(dest_url) => None,
            _ => Some(tag),
        }
    }

    fn embed(&mut self, url: &str) -> Option<CowStr<'static>> {
        if url.starts_with("data:image/") {
            return Some(url.to_owned().into());
        }
        // The site is published, so a statement must not reach outside its problem.
        let path = self
            .folder
            .join(url.replace("%20", " "))
            .canonicalize()
            .ok()?;
        let is_inside = path.starts_with(self.folder.canonicalize().ok()?);
        if !is_inside || !path.is_file() || self.embedded_bytes > MAX_EMBEDDED_BYTES {
            return None;
        }
        let extension = path.extension()?.to_ascii_lowercase();
        let (_, media_type) = PICTURE_TYPES
            .iter()
            .find(|(known, _)| extension == *known)?;
        let bytes = files::read_bytes(&path, MAX_PICTURE_BYTES).ok()?;
        self.embedded_bytes += bytes.len();
        Some(data_url(media_type, &bytes).into())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn html(markdown: &str) -> String {
        render(markdown, Path::new("no-such-folder")).0
    }

    #[test]
    fn links_that_would_run_code_are_reduced_to_their_text() {
        assert_eq!(html("[a](javascript:b())"), "<p>a</p>\n");
        assert_eq!(html("[a](java&#115;cript:b())"), "<p>a</p>\n");
        assert_eq!(html("![a](javascript:b())"), "<p>a</p>\n");
        assert_eq!(html("<javascript:b()>"), "<p>javascript:b()</p>\n");
    }

    #[test]
    fn a_picture_on_the_web_becomes_a_link() {
        let expected = "<p><a href=\"https://example.org/a.png\">plan</a></p>\n";
        assert_eq!(html("![plan](https://example.org/a.png)"), expected);
    }

    #[test]
    fn only_pictures_inside_the_problem_are_embedded() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("problem");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("own.png"), "own").unwrap();
        fs::write(root.path().join("other.png"), "other").unwrap();
        std::os::unix::fs::symlink("../other.png", folder.join("link.png")).unwrap();

        let own = render("![$a\"b$](own.png)", &folder).0;
        assert_eq!(
            own,
            "<p><img src=\"data:image/png;base64,b3du\" alt=\"a&quot;b\" /></p>\n"
        );
        assert!(
            !render("![](../other.png) ![](link.png)", &folder)
                .0
                .contains("<img")
        );
    }
}
