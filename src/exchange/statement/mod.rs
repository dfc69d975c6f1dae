//! Statements: an archive keeps Markdown, and other formats want TeX or HTML.

pub mod html;
mod library_checker;
pub mod markdown;
pub mod tex;

#[allow(unused_imports)]
pub use library_checker::library_checker;

use super::package::Package;
use super::tree::{Blob, File, Tree, names};

const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "pdf"];

/// Takes a TeX or Markdown statement and its images. `prepare` sees the text first.
///
/// A statement that cannot be read is listed, since the problem can be judged without it.
pub fn take(
    tree: &mut Tree,
    path: &str,
    package: &mut Package,
    prepare: impl Fn(String) -> String,
) {
    let text = match tree.take_text(path) {
        Ok(Some(text)) => prepare(text),
        Ok(None) => return,
        Err(error) => return package.omit(format!("the statement: {}", error.message())),
    };
    let markdown = match names::extension(path) {
        "tex" => {
            package.title = package.title.take().or_else(|| tex::title(&text));
            tex::to_markdown(&text)
        }
        _ => text,
    };
    set(package, markdown, |link| {
        tree.take(&names::beside(path, link))
    });
}

/// Gives the package a statement, with the images that `find` has. They get plain names.
pub fn set(
    package: &mut Package,
    mut markdown: String,
    mut find: impl FnMut(&str) -> Option<Blob>,
) {
    let mut links = markdown::image_links(&markdown);
    links.sort();
    links.dedup();
    let mut namer = names::Namer::default();
    for link in links {
        let with_extension = IMAGE_EXTENSIONS.map(|extension| format!("{link}.{extension}"));
        let mut paths = std::iter::once(link.clone()).chain(with_extension);
        let found = paths.find_map(|path| Some((is_image(&path).then(|| find(&path))??, path)));
        match found {
            Some((blob, path)) => {
                let stem = namer.name(names::stem(names::last(&path)), "image");
                let name = format!("{stem}.{}", names::extension(&path).to_ascii_lowercase());
                markdown = markdown::relinked(&markdown, &link, &name);
                package.images.push(File::new(&name, blob));
            }
            None if link.contains("://") || link.starts_with("data:") => {}
            None => package.omit(format!("the image {link}, which was not found")),
        }
    }
    package.statement = Some(markdown).filter(|text| !text.trim().is_empty());
}

fn is_image(path: &str) -> bool {
    IMAGE_EXTENSIONS.contains(&&*names::extension(path).to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tex_becomes_markdown() {
        let tex = "\\problemname{Sum} % a remark\nAdd \\emph{two} numbers, $a_1 +\n b$ --- ``50\\%''.\n\
            \\begin{Input}\n\\begin{itemize}\n    \\item one \\texttt{a\\_b}\n    \\item 2*3\n\
            \\end{itemize}\n\\end{Input}\n\\odd{x}";
        let markdown = "Add *two* numbers, $a_1 + b$ — “50%”.\n\n## Input\n\
            - one `a_b`\n- 2\\*3\n\n\\odd{x}\n";
        assert_eq!(tex::to_markdown(tex), markdown);
        assert_eq!(tex::title(tex).as_deref(), Some("Sum"));
    }

    #[test]
    fn html_becomes_markdown() {
        let html = "<p>\n\tIf a &lt; b &amp; <b>c</b> < 2*3, $x_1 &lt; 2$</p>\
            <script>alert(1)</script><pre>1 &lt; 2<br/>3</pre>[md]*ready*[/md]";
        let markdown =
            "If a \\< b \\& **c** \\< 2\\*3, $x_1 < 2$\n\n```\n1 < 2\n3\n```\n\n*ready*\n";
        assert_eq!(html::to_markdown(html), markdown);
    }

    #[test]
    fn a_bracket_in_a_comment_an_attribute_or_the_text_is_no_tag() {
        assert_eq!(html::to_markdown("<p>if a<b"), "if a\\<b\n");
        let html = "a<!-- print a > b --><img alt='x > y' SRC='p.png'>&le;<PRE>b</PRE>";
        assert_eq!(html::to_markdown(html), "a![](p.png)≤\n\n```\nb\n```\n");
    }

    #[test]
    fn exponents_and_tables_keep_their_meaning() {
        let html = "2<sup>n-1</sup> a<sub>i+1</sub><sup>2</sup><table border=1><tr><th>n</th><th>x</th></tr>\
            <tr><td><p>1</p></td><td>a|b</td></tr></table>end";
        let markdown =
            "2${}^{n-1}$ a${}_{i+1}{}^{2}$\n\n| n | x |\n|---|---|\n| 1 | a\\|b |\n\nend\n";
        assert_eq!(html::to_markdown(html), markdown);
    }

    #[test]
    fn text_stays_text_in_tex_and_html() {
        let markdown = "100% of a_b & \\\\input{x} <script> `{{#}}` $a_1$";
        let tex = "100\\% of a\\_b \\& \\textbackslash{}input\\{x\\} \\textless{}script\\textgreater{} \
            \\texttt{\\{\\{\\#\\}\\}} $a_1$\n";
        assert_eq!(markdown::to_tex(markdown, |_| false), tex);
        let html = "<p>100% of a_b &amp; \\input{x} &lt;script&gt; <code>{{#}}</code> $a_1$</p>\n";
        assert_eq!(markdown::to_html(markdown), html);
    }

    #[test]
    fn any_start_of_a_statement_converts() {
        let text =
            "é\\begin{é}\\t{é\\é}$é$\\[é\\]\\includegraphics[é]{é}<é><a é><img src=é><pre>é&é";
        for (end, _) in text.char_indices().skip(1) {
            assert!(tex::to_markdown(&text[..end]).starts_with('é'));
            assert!(html::to_markdown(&text[..end]).starts_with('é'));
        }
    }
}
