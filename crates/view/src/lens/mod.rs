//! The lenses. Each words one family of decisions as an overlay, a document and a `--json` report.

pub mod cycles;
pub mod pads;
pub mod ranges;
pub mod sink;
pub mod split;

use irlens_ir::{Context, Function, Value};
use irlens_protocol::{Action, Document, Lens, LensView, Mark, Tone, View};

use crate::Subject;

/// What the lens of `view` has to say about `subject` and the selection.
pub fn show(subject: &Subject, view: &View) -> LensView {
    let mut shown = explain(subject, view);
    crate::reduction::offer(view, &mut shown.inspector);
    subject.qualify_inspector(view.lens, &mut shown.inspector);
    shown
}

/// The same, without what all lenses offer alike.
pub(crate) fn explain(subject: &Subject, view: &View) -> LensView {
    match view.lens {
        Lens::Pads => pads::show(subject, view),
        Lens::Split => split::show(subject, view),
        Lens::Sink => sink::show(subject, view),
        Lens::Cycles => cycles::show(subject, view),
        Lens::Ranges => ranges::show(subject, view),
    }
}

/// The meanings of those tones that a mark has.
fn legend_in_use(meanings: [(Tone, &str); 4], marks: &[Mark]) -> Vec<(Tone, String)> {
    let in_use = meanings.into_iter().filter(|&(tone, _)| marks.iter().any(|it| it.tone == tone));
    in_use.map(|(tone, meaning)| (tone, meaning.to_owned())).collect()
}

/// A copy of a subject for an action to edit. Ids mean the same in both.
pub(crate) struct Draft<'a> {
    /// A copy of the subject's context.
    pub context: &'a mut Context,
    /// A copy of the subject's body.
    pub function: &'a mut Function,
}

/// What an action did to its [`Draft`].
pub(crate) struct Edited {
    /// The step's title, such as "split %lpad".
    pub title: String,
    /// The block or instruction of the draft to select afterwards.
    pub select: Option<Value>,
    /// What a preview says above its diff. Links in it are to the subject, not the draft.
    pub explanation: Document,
}

/// Carries out `action` on `draft`, or says why not.
pub(crate) fn perform(
    subject: &Subject,
    draft: Draft,
    action: &Action,
) -> Result<Edited, Document> {
    match action {
        Action::Split(action) => split::perform(subject, draft, action),
        Action::Sink(action) => sink::perform(subject, draft, action),
        Action::Reduce(..) => unreachable!("a reduction replaces the text, and edits no draft"),
    }
}
