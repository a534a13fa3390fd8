//! Diagnostics with excerpts of their source.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use irlens_protocol::{Diagnostic, Location, Severity};

use crate::terminal::printable;

/// Places this many lines apart get an excerpt each, so that the text between them is never scanned.
const FAR: u32 = 100;
/// Later diagnostics get no excerpt, which takes longer to draw than the fault took to find.
const MOST_EXCERPTS: usize = 200;
/// In bytes. A longer excerpt is left out.
const LONGEST_EXCERPT: usize = 100_000;

/// A place, and its label unless it is the primary one.
type Place<'a> = (&'a Location, Option<&'a str>);

pub fn render(diagnostics: &[Diagnostic], text: &[u8], file: &str) -> String {
    let file = printable(file);
    let render = |(index, diagnostic)| {
        let full = (index < MOST_EXCERPTS).then(|| with_excerpts(diagnostic, text, &file));
        full.flatten().unwrap_or_else(|| without_excerpts(diagnostic, &file)) + "\n\n"
    };
    let mut rendered: String = diagnostics.iter().enumerate().map(render).collect();
    rendered.pop();
    rendered
}

fn without_excerpts(diagnostic: &Diagnostic, file: &str) -> String {
    let Diagnostic { severity, rule, message, location, .. } = diagnostic;
    let level = if *severity == Severity::Error { "error" } else { "warning" };
    let place = location.iter().map(|at| format!("\n --> {file}:{}:{}", at.line, at.column));
    format!("{level}[{rule}]: {}{}", printable(message), place.collect::<String>())
}

fn with_excerpts(diagnostic: &Diagnostic, text: &[u8], file: &str) -> Option<String> {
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
        .map(|near| Some(excerpt(near, text)?.path(file)));
    let group = Group::with_title(level.primary_title(&diagnostic.message).id(&diagnostic.rule))
        .elements(excerpts.collect::<Option<Vec<_>>>()?)
        .elements(diagnostic.hint.as_ref().map(|hint| Level::HELP.message(printable(hint))));
    Some(Renderer::styled().render(&[group]))
}

/// The lines around `places`, unless they are too long.
fn excerpt<'a>(places: &[Place<'a>], text: &[u8]) -> Option<Snippet<'a, Annotation<'a>>> {
    let locations = || places.iter().map(|&(location, _)| location);
    let first = locations().min_by_key(|location| location.line)?;
    let start = first.bytes.start + 1 - first.column as usize;
    let end = locations().map(|location| location.bytes.end).fold(start, usize::max);
    let is_line_end = |&at: &usize| text.get(at).is_none_or(|&byte| byte == b'\n');
    let lines = displayable(&text[start..(end..start + LONGEST_EXCERPT).find(is_line_end)?]);
    let annotation = |&(Location { bytes, .. }, label): &Place<'a>| {
        let span = lines.floor_char_boundary(bytes.start - start)
            ..lines.ceil_char_boundary(bytes.end - start);
        let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        kind.span(span).label(label)
    };
    let annotations: Vec<_> = places.iter().map(annotation).collect();
    Some(Snippet::source(lines).line_start(first.line as usize).annotations(annotations))
}

/// Hides stray bytes and the control characters that the renderer lets through, keeping every offset.
fn displayable(text: &[u8]) -> String {
    let chunks =
        text.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]]);
    chunks.collect::<String>().replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "??")
}
