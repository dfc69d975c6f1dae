//! Draws a diagnostic as rustc does.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Place, Severity};

impl Diagnostic {
    /// With colour codes, for a stream that strips them off a terminal.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let parts = &*self.0;
        let level = match parts.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&parts.message));
        let beside_primary = |other: &Place| {
            self.place()
                .is_some_and(|place| Arc::ptr_eq(&place.file, &other.file))
        };
        let (near, far): (Vec<_>, Vec<_>) =
            (parts.related.iter()).partition(|(place, _)| beside_primary(place));
        let context = |(place, label): &(Place, String)| {
            (AnnotationKind::Context.span(drawable(place))).label(label.clone())
        };
        if let Some(place) = &parts.place {
            let primary = AnnotationKind::Primary.span(drawable(place));
            let source = source_of(place).annotation(primary);
            group = group.element(source.annotations(near.into_iter().map(context)));
        }
        for related in far {
            group = group.element(source_of(&related.0).annotation(context(related)));
        }
        for note in &parts.notes {
            group = group.element(Level::NOTE.message(without_controls(note)));
        }
        if let Some(hint) = &parts.hint {
            group = group.element(Level::HELP.message(without_controls(hint)));
        }
        let others = parts
            .others
            .iter()
            .map(|other| format!("\n\n{}", other.render(renderer)));
        renderer.render(&[group]) + &others.collect::<String>()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

fn source_of<T: Clone>(place: &Place) -> Snippet<'_, T> {
    Snippet::source(&place.file.text).path(&place.file.name)
}

/// The renderer panics on a range outside the text or inside a character.
fn drawable(place: &Place) -> Range<usize> {
    let (text, range) = (&place.file.text, place.span.range());
    let start = text.floor_char_boundary(range.start);
    start..text.ceil_char_boundary(range.end).max(start)
}

/// Notes quote users' text, whose escape codes must not reach the terminal.
fn without_controls(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.trim_end().chars() {
        if c.is_control() && c != '\n' && c != '\t' {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
