//! The Cycles lens: the cycle forest, and what is divergent and why.

mod causes;
mod divergence;
mod forest;
mod inspector;
mod overlay;
mod values;

use irlens_analysis::CycleInfo;
use irlens_ir::Value;
use irlens_protocol::cycles::{Options, Target};
use irlens_protocol::{Button, Command, Document, LensView, Place, Text, Tone, View};

use self::divergence::{Divergence, own_target};
pub use self::forest::{cycles_document, cycles_report};
pub use self::values::{uniformity_document, uniformity_report};
use crate::Subject;

pub(super) fn show(subject: &Subject, view: &View) -> LensView {
    let cycles = CycleInfo::new(subject.function);
    let divergence = Divergence::new(subject, &cycles, &view.options.cycles);
    let lens = Lens { subject, view, divergence };
    let value = view.selection.and_then(|place| subject.value_at(place));
    let selected = match value {
        Some(value) => Some(lens.value(value)),
        None => view.selection.and_then(|place| lens.control_flow(place)),
    };
    LensView {
        overlay: lens.divergence.overlay(value),
        inspector: selected.unwrap_or_else(|| lens.overview()),
    }
}

/// What `irlens uniformity --value` prints: the verdict on one value, and its whole chain.
pub fn value_document(subject: &Subject, options: &Options, value: Value) -> Document {
    let cycles = CycleInfo::new(subject.function);
    let divergence = Divergence::new(subject, &cycles, options);
    let mut document = divergence.value_verdict(value);
    document.append(divergence.value_detail(value));
    document
}

/// The verdict on `value` in a phrase, for a tooltip. `None` if nothing could make it divergent.
pub fn uniformity_words(subject: &Subject, options: &Options, value: Value) -> Option<String> {
    let cycles = CycleInfo::new(subject.function);
    let divergence = Divergence::new(subject, &cycles, options);
    let words = match divergence.uniformity.cause(value) {
        Some(cause) => format!("divergent: {}", divergence.step(value, cause)),
        None => "uniform".to_owned(),
    };
    divergence.no_target_note().is_none().then_some(words)
}

/// Puts the buttons that change the options among the explanations.
struct Lens<'a, 's> {
    subject: &'a Subject<'s>,
    view: &'a View,
    divergence: Divergence<'a, 's>,
}

impl Lens<'_, '_> {
    fn overview(&self) -> Document {
        let divergence = &self.divergence;
        let mut document = Document::default();
        document.title(Text::code(self.subject.function_name()));
        document.verdict(Tone::Info, None, divergence.forest.census());
        if divergence.forest.cycles.iter().len() > 0 {
            document.push(divergence.forest.outline(|cycle| divergence.cycle_tone(cycle)));
        }
        document.heading("Uniformity").paragraph(divergence.census());
        document.buttons(self.targets().chain(self.clear_marks()));
        divergence.sources(&mut document);
        document.note(match divergence.no_target_note() {
            Some(_) => "Pick a target, or click a value and mark it as divergent.",
            None => "Click a value for its chain of causes, or a cycle's label for its exits.",
        });
        document
    }

    fn control_flow(&self, place: Place) -> Option<Document> {
        let (divergence, block) = (&self.divergence, self.subject.block_at(place)?);
        Some(match place {
            Place::Cycle { .. } => {
                divergence.cycle_document(divergence.forest.cycles.headed_by(block)?)
            }
            Place::Edge { .. } => divergence.edge_document(block, self.subject.edge_at(place)?.1),
            _ => divergence.block_document(block),
        })
    }

    fn value(&self, value: Value) -> Document {
        let mut document = self.divergence.value_verdict(value);
        let mut buttons = Vec::from_iter(self.toggle_mark(value));
        if self.divergence.target.is_none() {
            buttons.extend(self.targets());
        }
        if !buttons.is_empty() {
            document.buttons(buttons);
        }
        document.append(self.divergence.value_detail(value));
        document
    }

    fn targets(&self) -> impl Iterator<Item = Button> {
        let own = own_target(self.subject);
        let none = own.is_none().then_some(None);
        none.into_iter().chain(Target::ALL.map(Some)).map(move |target| {
            let choose = self.change(|options| options.target = target.filter(|_| target != own));
            let button = Button::new(target.map_or("No GPU", Target::name), choose);
            Button { primary: target == self.divergence.target, ..button }
        })
    }

    fn toggle_mark(&self, value: Value) -> Option<Button> {
        let divergence = &self.divergence;
        let name = || self.subject.name(value);
        if divergence.seeds.marked.contains(&value) {
            let unmark = self.change(|options| options.marked.retain(|marked| *marked != name()));
            return Some(Button::new("Unmark", unmark));
        }
        let is_value = value.as_inst().is_none_or(|inst| divergence.has_result(inst));
        (is_value && !divergence.uniformity.is_divergent(value)).then(|| {
            Button::new("Mark as divergent", self.change(|options| options.marked.push(name())))
        })
    }

    fn clear_marks(&self) -> Option<Button> {
        let has_marks = !self.divergence.seeds.marked.is_empty();
        has_marks.then(|| Button::new("Clear marks", self.change(|options| options.marked.clear())))
    }

    fn change(&self, edit: impl FnOnce(&mut Options)) -> Command {
        let mut view = Box::new(self.view.clone());
        edit(&mut view.options.cycles);
        Command::Show(view)
    }
}
