//! A statement's Markdown as HTML that runs nothing and fetches nothing.

use std::path::Path;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CowStr, Event, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;

use super::html::{Html, data_url};
use super::{formula, tools};
use crate::archive::STATEMENT_FILE;
use crate::diagnostic::Diagnostic;
use crate::exchange::statement_events;
use crate::files;

/// A larger picture is left out.
const MAX_PICTURE_BYTES: u64 = 8 << 20;
/// Pictures past this many bytes in one statement are left out.
const MAX_EMBEDDED_BYTES: usize = 64 << 20;

const PICTURE_TYPES: [(&str, &str); 8] = [
    ("bmp", "image/bmp"),
    ("gif", "image/gif"),
    ("jpeg", "image/jpeg"),
    ("jpg", "image/jpeg"),
    ("pdf", "image/svg+xml"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("webp", "image/webp"),
];

/// Pictures are taken from `folder`, and embedded. One that cannot be gets a warning.
pub fn render(markdown: &str, folder: &Path, warnings: &mut Vec<Diagnostic>) -> Html {
    let (mut events, mut embedded_bytes) = (Vec::new(), 0);
    // The address of the picture that is being turned into a link.
    let mut link: Option<CowStr> = None;
    let markup = |html: String| Event::InlineHtml(html.into());
    for event in statement_events(markdown) {
        let event = match event {
            Event::Start(Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            }) => match embed(&dest_url, folder, embedded_bytes) {
                Ok(address) => {
                    embedded_bytes += address.len();
                    let dest_url = address.into();
                    Event::Start(Tag::Image {
                        link_type,
                        dest_url,
                        title,
                        id,
                    })
                }
                // A link, so that opening a page fetches nothing.
                Err(reason) => {
                    let statement = files::shown(&folder.join(STATEMENT_FILE));
                    warnings.push(Diagnostic::warning(format!(
                        "the picture {dest_url:.200} of {statement} is only a link: {reason}"
                    )));
                    link = Some(dest_url.clone());
                    Event::Start(Tag::Link {
                        link_type,
                        dest_url,
                        title,
                        id,
                    })
                }
            },
            Event::End(TagEnd::Image) if link.is_some() => {
                let is_empty = matches!(events.last(), Some(Event::Start(Tag::Link { .. })));
                events.extend(link.take().filter(|_| is_empty).map(Event::Text));
                Event::End(TagEnd::Link)
            }
            Event::InlineMath(tex) => markup(formula::inline(&tex)),
            Event::DisplayMath(tex) => markup(formula::render(&tex, DisplayMode::Block)),
            other => other,
        };
        events.push(event);
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Html(html)
}

/// An address that holds the picture, or why there is none.
fn embed(url: &str, folder: &Path, embedded_bytes: usize) -> Result<String, &'static str> {
    if url.starts_with("data:image/") {
        return Ok(url.to_owned());
    }
    if url.contains("://") {
        return Err("pages fetch nothing from the web; save it in the problem's folder");
    }
    let decoded = percent_decode_str(url).decode_utf8_lossy();
    let path = [url, &decoded]
        .iter()
        .find_map(|name| folder.join(name).canonicalize().ok());
    let path = path
        .filter(|path| path.is_file())
        .ok_or("there is no such file")?;
    // The site is published, so a statement must not reach outside its problem.
    if !folder
        .canonicalize()
        .is_ok_and(|folder| path.starts_with(folder))
    {
        return Err("it lies outside the problem's folder");
    }
    if embedded_bytes > MAX_EMBEDDED_BYTES {
        return Err("the pictures before it take 64 MiB");
    }
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let kind = PICTURE_TYPES.iter().find(|(known, _)| extension == *known);
    let (kind, media_type) = kind.ok_or("it is no BMP, GIF, JPEG, PDF, PNG, SVG or WebP file")?;
    let bytes = files::read_bytes(&path, MAX_PICTURE_BYTES)
        .or(Err("it is over 8 MiB, or cannot be read"))?;
    Ok(data_url(
        media_type,
        &if *kind == "pdf" {
            tools::pdf_as_svg(&path)?
        } else {
            bytes
        },
    ))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn html(markdown: &str) -> String {
        render(markdown, Path::new("no-such-folder"), &mut Vec::new()).0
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

        let own = render("![$a\"b$](own.png)", &folder, &mut Vec::new()).0;
        assert_eq!(
            own,
            "<p><img src=\"data:image/png;base64,b3du\" alt=\"a&quot;b\" /></p>\n"
        );
        assert!(
            !render("![](../other.png) ![](link.png)", &folder, &mut Vec::new())
                .0
                .contains("<img")
        );
    }
}
