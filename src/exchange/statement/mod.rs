//! Statements: an archive keeps Markdown, and other formats want TeX or HTML.

mod constraints;
mod document;
mod foreign;
pub mod formula;
pub mod html;
mod library_checker;
pub mod markdown;
mod placeholders;
mod tags;
#[cfg(test)]
mod tests;
mod tex;
mod to_markdown;
mod to_tex;
mod tokens;

use std::collections::HashMap;

use base64::Engine;
pub use constraints::of_spec as constraints_of;
pub use library_checker::library_checker;
use percent_encoding::percent_decode_str;
pub use placeholders::Statement;

use super::package::Package;
use super::tree::{Blob, File, Tree, names};

/// In the order in which they are tried for TeX's names without one.
const IMAGE_EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "bmp", "pdf"];

/// Takes a TeX, HTML or Markdown statement and its images. `prepare` sees the text first.
///
/// A statement that cannot be read is listed, since the problem can be judged without it.
pub fn take(
    tree: &mut Tree,
    path: &str,
    package: &mut Package,
    prepare: impl Fn(String) -> String,
) {
    let text = match tree.take_text(path) {
        Ok(Some(text)) => text,
        Ok(None) => return,
        Err(error) => return package.omit(format!("the statement: {}", error.message())),
    };
    let markdown = match names::extension(path) {
        "tex" => {
            package.title = package
                .title
                .take()
                .or_else(|| tex::title(&prepare(text.clone())));
            let mut load = |name: &str| tree.take_text(&names::beside(path, name)).ok()?;
            let text = tex::with_includes(&text, &mut load);
            tex::to_markdown(&prepare(with_constants(&text, &prepare)))
        }
        "html" | "htm" => html::to_markdown(&prepare(text)),
        _ => prepare(text),
    };
    set(package, markdown, |link| {
        tree.take(&names::beside(path, link))
    });
}

/// Kattis's `\constant{name}` is the `{{name}}` that `prepare` fills in.
fn with_constants(tex: &str, prepare: impl Fn(String) -> String) -> String {
    let edits = tex
        .match_indices("\\constant{")
        .filter_map(|(at, opening)| {
            let (name, _) = tex[at + opening.len()..].split_once(['}', '\\'])?;
            let mark = format!("{{{{{name}}}}}");
            let value = Some(prepare(mark.clone())).filter(|value| *value != mark)?;
            Some((at..at + opening.len() + name.len() + 1, value))
        });
    markdown::edited(tex, edits)
}

/// Gives the package a statement from another judge, with the images that `find` has, and lists
/// what could not be converted.
pub fn set(package: &mut Package, markdown: String, find: impl FnMut(&str) -> Option<Blob>) {
    let markdown = foreign::adapted(&markdown);
    for loss in foreign::losses(&markdown) {
        package.omit(format!("in the statement, {loss}"));
    }
    attach(package, &markdown, find);
    let is_pdf = |image: &&File| names::extension(&image.name) == "pdf";
    for image in Vec::from_iter(
        package
            .images
            .iter()
            .filter(is_pdf)
            .map(|it| it.name.clone()),
    ) {
        package.omit(format!(
            "a web version of the image {image}: `ojgen site` makes one if pdftocairo is installed"
        ));
    }
}

/// Gives the package a statement as it is, with the images that `find` has. They get plain names.
pub fn attach(package: &mut Package, markdown: &str, mut find: impl FnMut(&str) -> Option<Blob>) {
    let (mut namer, mut renamed) = (names::Namer::default(), HashMap::new());
    let mut keep = |link: &str| {
        let Some((blob, path)) = embedded(link).or_else(|| look_for(link, &mut find)) else {
            package.omit(match link.starts_with("http") && link.contains("://") {
                true => {
                    format!("the image {link:.200}, which is on the web: only its address is kept")
                }
                false => format!("the image {link:.200}, which was not found"),
            });
            return None;
        };
        let stem = namer.name(names::stem(names::last(&path)), "image");
        let name = format!("{stem}.{}", names::extension(&path).to_ascii_lowercase());
        package.images.push(File::new(&name, blob));
        Some(name)
    };
    let markdown = markdown::with_image_links(markdown, |link| {
        (renamed.entry(link.to_owned()).or_insert_with(|| keep(link))).clone()
    });
    package.statement = Some(markdown).filter(|text| !text.trim().is_empty());
}

/// The image that a `data:` address holds, with a name for it.
fn embedded(link: &str) -> Option<(Blob, String)> {
    let (kind, encoded) = link.strip_prefix("data:image/")?.split_once(";base64,")?;
    let path =
        Some(format!("image.{}", kind.trim_end_matches("+xml"))).filter(|it| is_image(it))?;
    let encoded = percent_decode_str(encoded).filter(|it| !it.is_ascii_whitespace());
    let bytes = base64::engine::general_purpose::STANDARD.decode(Vec::from_iter(encoded));
    Some((bytes.ok()?.into(), path))
}

/// The file that a link means, with a name that has its extension.
fn look_for(link: &str, find: &mut impl FnMut(&str) -> Option<Blob>) -> Option<(Blob, String)> {
    let bare = link.split(['?', '#']).next().unwrap_or(link);
    let decoded = percent_decode_str(bare).decode_utf8_lossy();
    let completed = IMAGE_EXTENSIONS.iter().flat_map(|it| {
        [
            format!("{decoded}.{it}"),
            format!("{decoded}.{}", it.to_uppercase()),
        ]
    });
    let mut paths = [bare.to_owned(), decoded.to_string()]
        .into_iter()
        .chain(completed);
    let by_name = paths.find_map(|path| Some((is_image(&path).then(|| find(&path))??, path)));
    // FPS names an image by its whole address, whatever that ends in.
    by_name.or_else(|| {
        let blob = link.contains("://").then(|| find(link))??;
        let extension = kind_of(&blob.bytes().ok()?)?;
        Some((blob, format!("{}.{extension}", names::stem(bare))))
    })
}

fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    let starts: [(&[u8], _); 4] = [
        (b"\x89PNG", "png"),
        (b"\xff\xd8", "jpg"),
        (b"GIF8", "gif"),
        (b"BM", "bmp"),
    ];
    Some(starts.iter().find(|(start, _)| bytes.starts_with(start))?.1)
}

fn is_image(path: &str) -> bool {
    IMAGE_EXTENSIONS.contains(&&*names::extension(path).to_ascii_lowercase())
}
