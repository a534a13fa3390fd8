//! Diagnostics with excerpts of their source.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use irlens_protocol::{Diagnostic, Location, Severity};

use crate::terminal::printable;

/// Places this many lines apart get an excerpt each, so that the text between them is never scanned.
const FAR: u32 = 100;

pub fn render(diagnostics: &[Diagnostic], text: &[u8], file: &str) -> String {
    let (text, file) = (displayable(text), printable(file));
    let render =
        |diagnostic| Renderer::styled().render(&[group(diagnostic, &text, &file)]) + "\n\n";
    let mut rendered: String = diagnostics.iter().map(render).collect();
    rendered.pop();
    rendered
}

/// Hides stray bytes and the control characters that the renderer lets through, keeping every offset.
fn displayable(text: &[u8]) -> String {
    let chunks =
        text.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]]);
    chunks.collect::<String>().replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "??")
}

fn group<'a>(diagnostic: &'a Diagnostic, text: &'a str, file: &'a str) -> Group<'a> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let primary = diagnostic.location.iter().map(|location| (location, None));
    let related = diagnostic
        .related
        .iter()
        .map(|related| (&related.location, Some(related.message.as_str())));
    let places: Vec<_> = primary.chain(related).collect();
    let excerpts = places
        .chunk_by(|a, b| a.0.line.abs_diff(b.0.line) < FAR)
        .map(|near| excerpt(near, text).path(file));
    Group::with_title(level.primary_title(&diagnostic.message).id(&diagnostic.rule))
        .elements(excerpts)
        .elements(diagnostic.hint.as_ref().map(|hint| Level::HELP.message(printable(hint))))
}

/// The lines around `places`. The one without a label is the primary.
fn excerpt<'a>(
    places: &[(&Location, Option<&'a str>)],
    text: &'a str,
) -> Snippet<'a, Annotation<'a>> {
    let locations = || places.iter().map(|&(location, _)| location);
    let first = locations().min_by_key(|location| location.line).expect("a chunk is not empty");
    let start = first.bytes.start + 1 - first.column as usize;
    let end = text
        .ceil_char_boundary(locations().map(|location| location.bytes.end).fold(start, usize::max));
    let end = text[end..].find('\n').map_or(text.len(), |rest| end + rest);
    let annotations = places.iter().map(|&(Location { bytes, .. }, label)| {
        let span = text.floor_char_boundary(bytes.start) - start
            ..text.ceil_char_boundary(bytes.end) - start;
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(span).label(label)
    });
    Snippet::source(&text[start..end]).line_start(first.line as usize).annotations(annotations)
}
