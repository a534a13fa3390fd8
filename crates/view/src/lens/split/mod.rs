//! The split lens: where a function may be split and why not, and the mutator.

mod inspector;
mod mutation;
mod overlay;
mod reasons;
mod request;

use irlens_protocol::split::{Action, SplitReport, Target};
use irlens_protocol::{Command, Document, LensView, Part, Tone, View, text};
use irlens_transform::split::{self, Legality, Refusal, Split};

use self::inspector::Inspector;
pub use self::mutation::{MOST_LISTED_STEPS, WordedStep, list_steps};
pub(super) use self::reasons::Reason;
pub use self::request::fuzzer_split;
use super::{Draft, Edited};
use crate::{Subject, count};

/// How many points and edges may not be split, for a list of functions. The points above phis are
/// too common to count.
pub(crate) fn findings(subject: &Subject) -> usize {
    let legality = Legality::new(subject.context, subject.function);
    let answers = subject.function.blocks().flat_map(|block| {
        legality.points(block).into_iter().map(|point| point.plain).chain(legality.edges(block))
    });
    answers.filter(|answer| !matches!(answer, Ok(()) | Err(Refusal::AmongPhis { .. }))).count()
}

pub(super) fn show(subject: &Subject, view: &View) -> LensView {
    let legality = &Legality::new(subject.context, subject.function);
    let answers = overlay::survey(subject, legality);
    let mut overlay = overlay::overlay(subject, &answers);
    let mut inspector =
        Inspector { subject, legality, view, document: Document::default(), marks: Vec::new() };
    if view.selection.and_then(|place| inspector::inspect(&mut inspector, place)).is_none() {
        if let Some(mutation) = view.options.split.mutation {
            return LensView { overlay, inspector: mutation::panel(subject, view, mutation) };
        }
        inspector.overview(&answers);
    }
    inspector.document.heading("Random edits").buttons([mutation::opener(view)]);
    overlay.marks.extend(inspector.marks);
    LensView { overlay, inspector: inspector.document }
}

pub(super) fn perform(
    subject: &Subject,
    draft: Draft,
    action: &Action,
) -> Result<Edited, Document> {
    let (target, is_forced) = match action {
        Action::Split(target) => (target, false),
        Action::Force(target) => (target, true),
        &Action::Mutate(mutation) => {
            let explanation = mutation::run(subject, draft.context, draft.function, mutation);
            let title = format!(
                "mutate: seed {}, {}",
                mutation.seed,
                count(mutation.steps as usize, "step")
            );
            return Ok(Edited { title, select: None, explanation });
        }
    };
    let Some(split) = request::resolve(subject, draft.context, target) else {
        return Err(Document {
            parts: vec![Part::Note("That place is no longer in the function.".into())],
        });
    };
    let mut explanation = Document::default();
    if let Some(refusal) = objection(subject, &split) {
        Reason::of(subject, refusal).state(Tone::Warning, &mut explanation);
    }
    let edit = if is_forced { split::force } else { split::apply };
    let new = edit(draft.context, draft.function, &split)
        .map_err(|refusal| refused(subject, &split, refusal))?;
    Ok(Edited { title: request::title(subject, &split), select: Some(new.into()), explanation })
}

/// Why `split` is refused, and what to do instead.
pub fn refused(subject: &Subject, split: &Split, refusal: Refusal) -> Document {
    let reason = Reason::of(subject, refusal);
    let mut document = Document::default();
    document.title(text!["Cannot split ", request::describe(subject, split)]);
    reason.compare(reason.state(Tone::Bad, &mut document));
    if let Some(nearest) = Legality::new(subject.context, subject.function).nearest(split) {
        let command = request::command_line("split", &request::arguments(subject, &nearest));
        document.paragraph(inspector::offer(subject, &nearest)).push(Part::Code(command));
    }
    document
}

/// Says why the legal `split` gets no back edge, if it is the fuzzer's and gets none.
pub fn caveat(subject: &Subject, split: &Split) -> Document {
    let mut document = Document::default();
    if let Some(reason) = objection(subject, split).map(|refusal| Reason::of(subject, refusal)) {
        document.verdict(
            Tone::Warning,
            Some(reason.rule),
            text!["No back edge is added. ", reason.sentence],
        );
    }
    document
}

/// All of the `--json` report on `split` that is known before it is made.
pub fn report(subject: &Subject, split: &Split) -> SplitReport {
    let legality = Legality::new(subject.context, subject.function);
    let nearest = legality.check(split).err().and_then(|_| legality.nearest(split));
    SplitReport {
        function: subject.function_name(),
        refusal: objection(subject, split).map(|refusal| Reason::of(subject, refusal).report()),
        nearest: nearest.map(|nearest| request::arguments(subject, &nearest)),
        ..SplitReport::default()
    }
}

/// The action that makes `split` whether or not it is legal.
pub fn forced(subject: &Subject, split: &Split) -> irlens_protocol::Action {
    command(Action::Force(request::target(subject, split)))
}

/// The rule that [`split::force`] would break: by the split itself, or by its back edge.
fn objection(subject: &Subject, split: &Split) -> Option<Refusal> {
    let legality = Legality::new(subject.context, subject.function);
    legality.check(split).err().or_else(|| match *split {
        Split::Fuzzer { before, .. } => legality.back_edge(subject.function.block_of(before)).err(),
        _ => None,
    })
}

fn command(action: Action) -> irlens_protocol::Action {
    irlens_protocol::Action::Split(action)
}

fn make(target: Target) -> Command {
    Command::Perform(command(Action::Split(target)))
}

fn preview(action: Action) -> Command {
    Command::Preview(command(action))
}

/// "Try it anyway".
pub(super) fn force(target: Target) -> Command {
    preview(Action::Force(target))
}
