//! A statement's Markdown as HTML that runs nothing and fetches nothing.

use std::path::Path;

use pulldown_cmark::{CowStr, Event, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;

use super::formula;
use super::html::{Html, data_url};
use crate::exchange::statement_events;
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
    let mut renderer = StatementRenderer {
        folder,
        is_link: false,
        embedded_bytes: 0,
    };
    let events = statement_events(markdown).into_iter();
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.map(|event| renderer.rewrite(event)));
    Html(html)
}

struct StatementRenderer<'a> {
    folder: &'a Path,
    /// Whether the latest picture became a link.
    is_link: bool,
    embedded_bytes: usize,
}

impl StatementRenderer<'_> {
    fn rewrite<'e>(&mut self, event: Event<'e>) -> Event<'e> {
        let markup = |html: String| Event::InlineHtml(html.into());
        match event {
            // A picture that cannot be embedded becomes a link, so that opening a page fetches nothing.
            Event::Start(Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            }) => {
                let embedded = self.embed(&dest_url);
                self.is_link = embedded.is_none();
                Event::Start(match embedded {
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
                })
            }
            Event::End(TagEnd::Image) if self.is_link => Event::End(TagEnd::Link),
            Event::InlineMath(tex) => markup(formula::render(&tex, DisplayMode::Inline)),
            Event::DisplayMath(tex) => markup(formula::render(&tex, DisplayMode::Block)),
            other => other,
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
