//! Turns a lens's edit into a patch of the user's text.
//!
//! The patched text is read and verified before it is offered, so no action can leave invalid IR in the
//! editor, and a preview of a forbidden edit names the rule that the result really breaks.

use irlens_ir::FuncId;
use irlens_protocol::{
    Action, Diagnostic, Document, Outcome, Part, Severity, Step, TextEdit, Tone, text,
};
use irlens_text::patch;
use itertools::Itertools;

use crate::lens::{self, Draft};
use crate::locate::Locator;
use crate::{Options, Workbench, diff};

/// The step that `action` comes to, or with `preview` a document that shows its result.
pub fn outcome(workbench: &Workbench, function: FuncId, action: &Action, preview: bool) -> Outcome {
    let subject = workbench.subject(function);
    if let Action::Reduce(view, rule) = action {
        return crate::reduction::outcome(&subject, view, rule.as_deref());
    }
    let mut module = workbench.module().clone();
    let mut body = subject.function.clone();
    let edited = match lens::perform(
        &subject,
        Draft { context: &mut module.context, function: &mut body },
        action,
    ) {
        Ok(edited) => edited,
        Err(refusal) => return Outcome::Shown(refusal),
    };
    let text = workbench.repaired_text();
    let edits = patch::function(text, workbench.source(), &module, function, &body);
    let result = Workbench::load(patch::apply(text, &edits), &Options::default());
    let faults = new_errors(workbench, &result);

    if faults.is_empty() && !preview {
        let selection =
            edited.select.and_then(|value| subject.edited(&module.context, &body).place(value));
        let locator = Locator::default();
        let edit = |edit: patch::Edit| TextEdit {
            span: locator.utf16(text, edit.span),
            text: edit.replacement,
        };
        return Outcome::Step(Step {
            title: edited.title,
            repairs: written_in(workbench).into_iter().collect(),
            patch: edits.into_iter().map(edit).collect(),
            selection,
        });
    }

    let mut document = Document::default();
    document.title(text![if preview { "Preview: " } else { "Not done: " }, edited.title]);
    document.append(edited.explanation);
    for fault in faults.iter().unique_by(|fault| &fault.message) {
        document.verdict(
            Tone::Bad,
            Some(&fault.rule),
            format!("The result is invalid: {}.", fault.message),
        );
    }
    let [before, after] = [text, result.text()].map(String::from_utf8_lossy);
    document.push(Part::Diff(diff(&before, &after))).note("Your text is unchanged.");
    Outcome::Shown(document)
}

/// The edit that puts the repaired text in the place of the user's.
fn written_in(workbench: &Workbench) -> Option<TextEdit> {
    Some(replace_all(workbench, String::from_utf8_lossy(&workbench.repaired()?.text).into()))
}

/// The edit that puts `text` in the place of the user's.
pub(crate) fn replace_all(workbench: &Workbench, text: String) -> TextEdit {
    let whole = irlens_text::Span::new(0..workbench.text().len());
    TextEdit { span: workbench.pasted_location(whole).utf16, text }
}

/// The errors of `after` that cannot be put down to `before`, whose other functions may be broken.
fn new_errors<'a>(before: &Workbench, after: &'a Workbench) -> Vec<&'a Diagnostic> {
    // Forgiving reading words some errors in its own way.
    let strict = (before.diagnostics().iter().any(|diagnostic| diagnostic.rule == "cut"))
        .then(|| Workbench::load(before.repaired_text().to_vec(), &Options::default()));
    let old = strict.as_ref().unwrap_or(before).diagnostics();
    let mut old = old.iter().map(|diagnostic| &diagnostic.message).counts();
    let mut is_old =
        |message| old.get_mut(message).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let errors =
        after.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.filter(|diagnostic| !is_old(&diagnostic.message)).collect()
}
