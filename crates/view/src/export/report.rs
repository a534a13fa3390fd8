//! A bug report in Markdown: the IR, how to run it through LLVM, and what irlens makes of it.

use irlens_link::{Link, RELEASE};
use irlens_protocol::{Document, Part, Severity, Text, Tone, text};

use super::invocation::Invocation;
use super::markdown::{fenced, prose, render};
use super::{Case, REQUEST_LIMIT};
use crate::diff;

/// `file` is what the reader is to save the IR as.
pub fn write(work: &Link, case: &Case, file: &str, base: &str) -> String {
    let mut notes = Vec::new();
    let invocation = Invocation::of(case, &mut notes);
    let source = case.text_for_llvm();
    let mut sections = vec![
        "## Reproducer".to_owned(),
        prose(&text!["Save this as ", Text::code(file), ":"]),
        fenced("llvm", &source),
        fenced("sh", &invocation.command(file)),
    ];
    sections.extend(notes.iter().map(prose));

    let links = [
        ("Open in irlens", work.to_url(base).ok()),
        ("Open in Compiler Explorer", Some(invocation.compiler_explorer(&source))),
    ];
    let links = links.into_iter().filter_map(|(label, url)| {
        let url = url.filter(|url| url.len() <= REQUEST_LIMIT)?;
        Some(format!("[{label}](<{}>)", url.replace('<', "%3C").replace('>', "%3E")))
    });
    sections.extend(Some(links.collect::<Vec<_>>().join(" · ")).filter(|line| !line.is_empty()));

    sections.extend(["## Analysis".to_owned(), render(&analysis(case))]);
    if work.steps.len() > 1 {
        sections.extend(["## Steps that led to this IR".to_owned(), render(&steps(work))]);
    }
    sections.push(format!("_Written by irlens {RELEASE}, which models LLVM 22._\n"));
    sections.join("\n\n")
}

fn analysis(case: &Case) -> Document {
    let mut document = Document::default();
    for diagnostic in case.workbench.diagnostics() {
        let tone = if diagnostic.severity == Severity::Error { Tone::Bad } else { Tone::Warning };
        let line = diagnostic.location.as_ref().map(|at| format!("Line {}: ", at.line));
        let sentence = text![line.unwrap_or_default(), diagnostic.message.as_str()];
        document.verdict(tone, Some(&diagnostic.rule), sentence);
    }
    match case.shown() {
        Ok(shown) => document.append(shown.inspector),
        Err(_) => document.paragraph("There is no function without errors to explain."),
    };
    document
}

fn steps(work: &Link) -> Document {
    let mut document = Document::default();
    for [before, after] in work.steps.array_windows() {
        let [old, new] = [before, after].map(|step| String::from_utf8_lossy(&step.text));
        document.title(Text::code(&after.title)).push(Part::Diff(diff(&old, &new)));
    }
    document
}
