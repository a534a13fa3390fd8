//! Answers the protocol's requests.

use irlens_ir::FuncId;
use irlens_protocol::{Diagnostic, Document, ModuleView, Part, Reply, Request, Severity, TextEdit};

use crate::{Options, Workbench, demangle, diff, folded_graph, graph, lens, outcome, survey};

/// In bytes. WebAssembly has 4 GB in all, and an action holds several copies of the module.
const LONGEST_TEXT: usize = 64_000_000;

/// Holds the text last loaded, and answers requests about it.
#[derive(Default)]
pub struct Server {
    /// As it was sent, which is what an edit's span counts in.
    text: String,
    workbench: Workbench,
}

impl Server {
    /// The reply to `request`.
    pub fn answer(&mut self, request: Request) -> Reply {
        self.try_answer(request).unwrap_or_else(Reply::Unavailable)
    }

    /// Reads and draws, which is all that the playground does before its first graph.
    fn try_answer(&mut self, request: Request) -> Result<Reply, String> {
        Ok(match request {
            Request::Load { text, version } => {
                self.text = text;
                self.load(version)
            }
            Request::Edit { edit, version } => {
                apply(&mut self.text, edit).ok_or("The edit does not fit the text.")?;
                self.load(version)
            }
            Request::Draw { function, folds } => {
                Reply::Drawn(folded_graph(&self.workbench.subject(self.valid(&function)?), &folds))
            }
            _ => irlens_ir::deferred(|| self.explain(request))?,
        })
    }

    fn explain(&self, request: Request) -> Result<Reply, String> {
        let (workbench, valid) = (&self.workbench, |name: &str| self.valid(name));
        Ok(match request {
            Request::Load { .. } | Request::Edit { .. } | Request::Draw { .. } => {
                unreachable!("`try_answer` answers these")
            }
            Request::Find { function, query } => {
                Reply::Found(graph::find(&workbench.subject(valid(&function)?), &query))
            }
            Request::Describe { function, name, offset, options } => {
                Reply::Described(match function.filter(|_| !name.starts_with('@')) {
                    Some(function) => {
                        let subject = workbench.subject(valid(&function)?);
                        survey::describe(&subject, &name, offset, &options)
                    }
                    None => Vec::from_iter(demangle::full(&name).map(|full| ("Name".into(), full))),
                })
            }
            Request::Demangle => {
                let functions = workbench.summary().functions.into_iter();
                Reply::Demangled(
                    functions.filter_map(|entry| demangle::names(entry.name)).collect(),
                )
            }
            Request::Survey { first } => Reply::Surveyed(survey::survey(workbench, first as usize)),
            Request::Show { function, view } => {
                Reply::Shown(lens::show(&workbench.subject(valid(&function)?), &view))
            }
            Request::Perform { function, action, preview } => {
                Reply::Performed(outcome(workbench, valid(&function)?, &action, preview))
            }
            Request::ReduceToError { rule } => {
                Reply::Performed(crate::reduction::outcome_for_error(workbench, rule))
            }
            Request::CompareVersions => Reply::Compared(workbench.version_changes()),
            Request::Export { work, order } => Reply::Exported(
                crate::export((*work).into(), &order).map_err(|error| error.to_string())?,
            ),
            Request::Compare { before, after } => Reply::Compared(comparison(&before, &after)),
        })
    }

    fn valid(&self, name: &str) -> Result<FuncId, String> {
        let function = self.workbench.find_function(name);
        let valid = function.filter(|&function| self.workbench.is_valid(function));
        valid.ok_or_else(|| format!("The text has no valid function {name}."))
    }

    fn load(&mut self, version: Option<u32>) -> Reply {
        // Two large modules need not be in memory at once.
        self.workbench = Workbench::default();
        if self.text.len() > LONGEST_TEXT {
            return Reply::Loaded(too_long());
        }
        self.workbench =
            Workbench::forgive(self.text.clone().into_bytes(), &Options::default(), version);
        Reply::Loaded(self.workbench.summary())
    }
}

fn too_long() -> ModuleView {
    let refusal = Diagnostic {
        severity: Severity::Error,
        rule: "limit".to_owned(),
        verifier: false,
        message: format!("the text is longer than {} MB", LONGEST_TEXT / 1_000_000),
        location: None,
        related: Vec::new(),
        hint: Some("the `irlens` command reads larger modules".to_owned()),
    };
    ModuleView { diagnostics: vec![refusal], ..ModuleView::default() }
}

/// Gives `None` if the edit's span is outside `text` or cuts a character.
fn apply(text: &mut String, edit: TextEdit) -> Option<()> {
    let start = bytes_in(text, edit.span.start)?;
    let length = bytes_in(&text[start..], edit.span.end.checked_sub(edit.span.start)?)?;
    if length == text.len() {
        *text = edit.text;
    } else {
        text.replace_range(start..start + length, &edit.text);
    }
    Some(())
}

/// The length in bytes of the first `units` UTF-16 code units of `text`.
fn bytes_in(text: &str, units: u32) -> Option<usize> {
    let (mut bytes, mut left) = (0, units as usize);
    while left > 0 {
        // No character has more units than bytes, so this stretch cannot overshoot by more than one.
        let end = text.ceil_char_boundary((bytes + left.min(4096)).min(text.len()));
        let stretch = Some(&text[bytes..end]).filter(|stretch| !stretch.is_empty())?;
        let units = if stretch.is_ascii() { stretch.len() } else { stretch.encode_utf16().count() };
        (bytes, left) = (end, left.checked_sub(units)?);
    }
    Some(bytes)
}

fn comparison(before: &str, after: &str) -> Document {
    let lines = diff(before, after);
    let mut document = Document::default();
    document.title("What this step changed");
    document.push(if lines.is_empty() {
        Part::Note("No line changed.".into())
    } else {
        Part::Diff(lines)
    });
    document
}
