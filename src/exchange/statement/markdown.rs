//! Writes Markdown, and turns it into TeX and HTML. Raw HTML in it comes out as text.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

const OPTIONS: Options = Options::ENABLE_MATH.union(Options::ENABLE_TABLES);

/// TeX gives up on lists that nest deeper.
const MAX_TEX_LIST_DEPTH: usize = 4;

pub fn push_escaped(markdown: &mut String, next: char) {
    if "\\`*_[<$#&".contains(next) {
        markdown.push('\\');
    }
    markdown.push(next);
}

pub fn fenced(language: &str, code: &str) -> String {
    let longest = code
        .split(|next| next != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_matches('\n'))
}

/// Without blanks at the ends of lines, or runs of blank lines.
pub fn tidy(markdown: &str) -> String {
    let mut tidied = String::new();
    for line in markdown.trim().lines().map(str::trim_end) {
        if !line.is_empty() || !tidied.ends_with("\n\n") {
            tidied.extend([line, "\n"]);
        }
    }
    tidied
}

/// Without what a reader of the page never sees: HTML comments, and link definitions that nothing
/// uses, such as `[//]: # (a note)`. In code, both are text and stay.
pub fn without_comments(markdown: &str) -> String {
    let mut parser = Parser::new_ext(markdown, OPTIONS).into_offset_iter();
    let (mut hidden, mut shown, mut depth) = (Vec::new(), Vec::new(), 0);
    while let Some((event, range)) = parser.next() {
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = &event {
            let used = parser.reference_definitions().get(id);
            shown.extend(used.map(|definition| definition.span.clone()));
        }
        if let Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) = event {
            let mut rest = range.clone();
            while let Some(start) = markdown[rest.clone()]
                .find("<!--")
                .map(|at| rest.start + at)
            {
                // Markdown ends a block of HTML at a blank line, even inside a comment.
                let end = markdown[start + 2..]
                    .find("-->")
                    .map_or(markdown.len(), |at| start + 2 + at + 3);
                hidden.push(start..end);
                rest.start = end.min(rest.end);
            }
        }
        depth += usize::from(matches!(event, Event::Start(_)));
        depth -= usize::from(matches!(event, Event::End(_)));
        if depth == 0 {
            // An indented block of code begins after its indentation.
            shown.push(markdown[..range.start].trim_end_matches([' ', '\t']).len()..range.end);
        }
    }
    // Between the blocks there are only definitions.
    let mut is_kept = Vec::from_iter(markdown.bytes().map(|byte| byte == b'\n'));
    for (ranges, keeps) in [(shown, true), (hidden, false)] {
        ranges
            .into_iter()
            .for_each(|range| is_kept[range].fill(keeps));
    }
    markdown
        .char_indices()
        .filter(|&(at, _)| is_kept[at])
        .map(|(_, c)| c)
        .collect()
}

/// Where each image comes from.
pub fn image_links(markdown: &str) -> Vec<String> {
    let link = |event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    };
    events(markdown).filter_map(link).collect()
}

pub fn relinked(markdown: &str, from: &str, to: &str) -> String {
    // A blank comes before a link's title.
    let replace =
        |text: String, end| text.replace(&format!("]({from}{end}"), &format!("]({to}{end}"));
    [')', ' '].into_iter().fold(markdown.to_owned(), replace)
}

/// Formulas keep their dollars, which is how judges' pages find them.
pub fn to_html(markdown: &str) -> String {
    let events = events(markdown).map(|event| match event {
        Event::InlineMath(formula) => Event::Text(format!("${formula}$").into()),
        Event::DisplayMath(formula) => Event::Text(format!("$${formula}$$").into()),
        other => other,
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

/// `has_image` says whether a link leads to a file that goes with the statement.
pub fn to_tex(markdown: &str, has_image: impl Fn(&str) -> bool) -> String {
    let mut tex = String::new();
    let (mut is_code, mut lists) = (false, 0);
    for event in events(markdown) {
        match &event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_code = !is_code,
            Event::Start(Tag::List(_)) => lists += 1,
            _ => {}
        }
        let is_too_deep = lists > MAX_TEX_LIST_DEPTH;
        lists -= usize::from(matches!(event, Event::End(TagEnd::List(_))));
        tex += &match event {
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) if is_too_deep => continue,
            Event::Start(Tag::Image { dest_url, .. }) if has_image(&dest_url) => {
                format!("\\includegraphics[width=0.6\\textwidth]{{{dest_url}}}\n\n")
            }
            Event::Start(tag) => opening(&tag),
            Event::End(tag) => closing(tag).to_owned(),
            Event::Text(code) if is_code => code.replace("\\end{verbatim}", "\\end {verbatim}"),
            Event::Text(text) => escape_tex(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escape_tex(&code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            _ => "\n".to_owned(),
        };
    }
    // A table's last cell has no column after it.
    tidy(&tex.replace(" & \\\\\n", " \\\\\n"))
}

pub fn escape_tex(text: &str) -> String {
    let escape = |next: char| match next {
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{next}"),
        '[' | ']' => format!("{{{next}}}"),
        _ if next.is_control() => " ".to_owned(),
        _ => next.to_string(),
    };
    text.chars().map(escape).collect()
}

fn opening(tag: &Tag) -> String {
    let fixed = match tag {
        Tag::Heading { level, .. } if *level <= HeadingLevel::H2 => "\\section*{",
        Tag::Heading { .. } => "\\subsection*{",
        Tag::CodeBlock(_) => "\\begin{verbatim}\n",
        Tag::List(None) => "\n\\begin{itemize}\n",
        Tag::List(Some(_)) => "\n\\begin{enumerate}\n",
        Tag::Item => "\\item ",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::Table(columns) => {
            return format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()));
        }
        _ => "",
    };
    fixed.to_owned()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::Table => "\\end{tabular}\n\n",
        TagEnd::TableHead => "\\\\\n\\hline\n",
        TagEnd::TableRow => "\\\\\n",
        TagEnd::TableCell => " & ",
        _ => "",
    }
}

fn events(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    let parser = Parser::new_ext(markdown, OPTIONS);
    parser.map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    })
}
