//! TeX formulas as MathML, which browsers draw by themselves.

use std::convert::Infallible;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Event};
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

use super::html::escape;
use crate::exchange::{formula_parts, site_formula};

/// A longer formula is shown as its source. This also bounds its depth.
const MAX_FORMULA_BYTES: usize = 16 << 10;

/// A longer inline formula may not fit a phone.
const SHORT_BYTES: usize = 24;

/// MathML never wraps, so a long formula becomes several, between which a line may end.
pub fn inline(tex: &str) -> String {
    if tex.len() <= SHORT_BYTES {
        return render(tex, DisplayMode::Inline);
    }
    let parts = formula_parts(tex).into_iter().map(|part| {
        let mathml = understood(&part, DisplayMode::Inline)?;
        Some(match part.len() {
            ..=SHORT_BYTES => mathml,
            _ => format!("<span class=\"wide\">{mathml}</span>"),
        })
    });
    let parts = Option::<Vec<String>>::from_iter(parts);
    parts.map_or_else(
        || render(tex, DisplayMode::Inline),
        |parts| parts.join("<wbr>"),
    )
}

/// The formula, or its source where that is not TeX that we know.
pub fn render(tex: &str, display_mode: DisplayMode) -> String {
    understood(tex, display_mode)
        .unwrap_or_else(|| format!("<code class=\"tex\">{}</code>", escape(tex)))
}

fn understood(tex: &str, display_mode: DisplayMode) -> Option<String> {
    // A panic in the renderer should cost one formula, not the site.
    std::panic::catch_unwind(|| to_mathml(tex, display_mode)).ok()?
}

fn to_mathml(tex: &str, display_mode: DisplayMode) -> Option<String> {
    if tex.len() > MAX_FORMULA_BYTES {
        return None;
    }
    let storage = Storage::new();
    // The renderer would quote an error, and print an operator's name, without escaping either.
    let tex = site_formula(tex);
    let events: Vec<Event> = Parser::new(&tex, &storage).collect::<Result<_, _>>().ok()?;
    if events.iter().any(holds_markup) {
        return None;
    }
    let config = RenderConfig {
        display_mode,
        ..RenderConfig::default()
    };
    // It would also print the backslash of `\text{a\_b}`.
    let texts = Vec::from_iter(events.iter().map(|event| match event {
        Event::Content(Content::Text(text)) => Some(unescaped(text)),
        _ => None,
    }));
    let events = events
        .into_iter()
        .zip(&texts)
        .map(|(event, text)| match text {
            Some(text) => Event::Content(Content::Text(text)),
            None => event,
        });
    let mut mathml = String::new();
    push_mathml(&mut mathml, events.map(Ok::<_, Infallible>), config).ok()?;
    Some(mathml.replace("<</", "&lt;</"))
}

fn unescaped(text: &str) -> String {
    let text = text.replace('~', " ").replace("\\,", " ");
    let plain = |text: String, sign| text.replace(&format!("\\{sign}"), &format!("{sign}"));
    "#$%&_{} ".chars().fold(text, plain)
}

fn holds_markup(event: &Event) -> bool {
    matches!(event, Event::Content(Content::Function(text) | Content::Number(text))
        if text.contains(['<', '&']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_becomes_mathml() {
        let mathml = render("a < 10^9", DisplayMode::Inline);
        assert!(
            mathml.contains("<mo>&lt;</mo><msup><mn>10</mn><mn>9</mn></msup>"),
            "{mathml}"
        );
    }

    #[test]
    fn what_other_typesetters_know_is_understood() {
        let mathml = render(r"a \mod 3 \in \Z, \text{5\% a\_b}", DisplayMode::Inline);
        assert!(
            mathml.contains("mod</") && mathml.contains(">5% a_b<"),
            "{mathml}"
        );
    }

    #[test]
    fn markup_in_a_formula_stays_text() {
        for tex in [
            r"\operatorname{<b>}",
            r"\unknown <b>",
            r"\text{<b>}",
            r"\mathrm{<b>}",
            "<b>",
        ] {
            let html = render(tex, DisplayMode::Inline);
            assert!(!html.contains("<b") && html.contains("&lt;"), "{html}");
        }
    }
}
