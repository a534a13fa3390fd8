//! "Reduce to this": shrinks a module for as long as a lens says the same of the selection.
//!
//! The lens itself is the predicate, so this serves every verdict of every lens. Places and numbers
//! shift as the function shrinks, so an attachment marks the selected instruction meanwhile.

use irlens_ir::{FuncId, InstId, MdKind, Module};
use irlens_protocol::{
    Action, Button, Command, Document, Inline, Outcome, Part, Place, Step, Text, Tone, View,
};
use irlens_transform::reduce::{Property, isolate, reduce};

use crate::action::replace_all;
use crate::export::llvm22_fails;
use crate::{Options, Subject, Workbench, count, lens};

const MARK: &[u8] = b"irlens.selected";
/// The only function that [`isolate`] leaves.
const FUNCTION: FuncId = FuncId::at(0);
/// How many other edges or arguments may stand in for a selected one that has changed its number.
const STAND_INS: u32 = 8;

/// The smallest text found of which the lens of `view` gives the same verdict, and the selection
/// in it. The verdict is that of `rule`, or else the first. `None` if there is no such.
pub(crate) fn reduce_to_verdict(
    subject: &Subject,
    view: &View,
    rule: Option<&str>,
) -> Option<(String, Option<Place>)> {
    let finding = |subject: &Subject, view: &View| {
        Some((
            Claim::of(&lens::explain(subject, view).inspector, rule)?,
            llvm22_fails(subject, view),
        ))
    };
    let wanted = finding(subject, view)?;
    let whole = subject.workbench.module();
    let mut module = isolate(whole, whole.context[subject.function.global].prototype()?.body?);
    if let Some(place) = view.selection
        && let Some(block) = subject.block_at(place)
    {
        let inst = subject.inst_at(place).unwrap_or(subject.function.terminator(block));
        set_mark(&mut module, inst, true);
    }

    let mut selection = view.selection;
    let mut best = reduce(&module, |candidate| {
        let workbench = Workbench::load(candidate.text.clone(), &Options::default());
        if workbench.module().functions.is_empty() || !workbench.is_valid(FUNCTION) {
            return false;
        }
        let subject = workbench.subject(FUNCTION);
        let holds = |selection| {
            finding(&subject, &View { selection, ..view.clone() }).as_ref() == Some(&wanted)
        };
        let Some(place) = selection else { return holds(None) };
        let found = counterparts(&subject, place).into_iter().find(|&place| holds(Some(place)));
        selection = found.or(selection);
        found.is_some()
    })?;
    if let Some(inst) = marked(&best.module) {
        set_mark(&mut best.module, inst, false);
    }
    Some((String::from_utf8_lossy(best.module.to_bytes().trim_ascii_start()).into(), selection))
}

/// The step for [`Action::Reduce`].
pub(crate) fn outcome(subject: &Subject, view: &View, rule: Option<&str>) -> Outcome {
    step(subject.workbench, reduce_to_verdict(subject, view, rule))
}

/// The step to the smallest text found that still breaks the verifier's `rule`.
pub(crate) fn outcome_for_error(workbench: &Workbench, rule: String) -> Outcome {
    let property = Property::VerifierRule(rule);
    let best = reduce(workbench.module(), |candidate| property.holds(candidate, None));
    step(workbench, best.map(|best| (String::from_utf8_lossy(&best.text).into(), None)))
}

/// Puts the reduced text in place of the user's.
fn step(workbench: &Workbench, reduced: Option<(String, Option<Place>)>) -> Outcome {
    let Some((text, selection)) = reduced else {
        let mut document = Document::default();
        document.title("Not reduced").paragraph(
            "The verdict no longer holds once the text is printed as LLVM would print it.",
        );
        return Outcome::Shown(document);
    };
    Outcome::Step(Step {
        title: format!("reduce to {}", count(text.lines().count(), "line")),
        repairs: Vec::new(),
        patch: vec![replace_all(workbench, text)],
        selection,
    })
}

/// Adds the button to the first verdict on a selection, and to each later one that forbids something.
pub(crate) fn offer(view: &View, inspector: &mut Document) {
    let Some(first) = view.selection.and(position(inspector, None)) else { return };
    let parts = &mut inspector.parts;
    for at in (first..parts.len()).rev() {
        let rule = match &parts[at] {
            _ if at == first => None,
            Part::Verdict { tone: Tone::Bad | Tone::Warning, rule: Some(rule), .. }
                if rule != "guess" =>
            {
                Some(rule.clone())
            }
            _ => continue,
        };
        let action = Action::Reduce(Box::new(view.clone()), rule);
        let button = Button::new("Reduce to this", Command::Perform(action));
        let after = at + 1 + notes(&parts[at + 1..]).count();
        match parts.get_mut(after) {
            Some(Part::Buttons(buttons)) => buttons.push(button),
            _ => parts.insert(after, Part::Buttons(vec![button])),
        }
    }
}

/// What an inspector says, apart from the names in it.
#[derive(PartialEq)]
struct Claim {
    tone: Tone,
    rule: Option<String>,
    wording: String,
}

impl Claim {
    fn of(inspector: &Document, rule: Option<&str>) -> Option<Self> {
        let (position, is_first) = (position(inspector, rule)?, rule.is_none());
        let Part::Verdict { tone, rule, sentence } = &inspector.parts[position] else {
            return None;
        };
        // A row's sentence says more than its rule, such as that it is alignments that differ.
        let rows = inspector.parts.iter().flat_map(|part| match part {
            Part::Table(table) if is_first => &table.rows[..],
            _ => &[],
        });
        let mut rows = rows.filter_map(|row| Some((row, row.detail.as_ref()?)));
        let selected = rows.clone().find(|(row, _)| row.selected);
        if let Some((row, detail)) = selected.or_else(|| rows.find(|(row, _)| row.tone == *tone)) {
            return Some(Self { tone: row.tone, rule: None, wording: wording(detail) });
        }
        // Without a rule, the sentence is all that there is. A note qualifies it.
        let sentence = rule.is_none().then_some(sentence);
        let told = sentence.into_iter().chain(notes(&inspector.parts[position + 1..]));
        Some(Self { tone: *tone, rule: rule.clone(), wording: told.map(wording).collect() })
    }
}

/// Where the verdict of `wanted` is, or else the first.
fn position(inspector: &Document, wanted: Option<&str>) -> Option<usize> {
    inspector.parts.iter().position(|part| {
        matches!(part, Part::Verdict { rule, .. } if wanted.is_none() || rule.as_deref() == wanted)
    })
}

fn notes(parts: &[Part]) -> impl Iterator<Item = &Text> {
    parts.iter().map_while(|part| if let Part::Note(note) = part { Some(note) } else { None })
}

/// The words and keywords of `text`, without its names, counts and punctuation.
fn wording(text: &Text) -> String {
    let kept = |run: &Inline| match run {
        Inline::Words(words) => words.matches(char::is_alphabetic).collect(),
        Inline::Code(code) if !code.starts_with(['%', '@']) => code.clone(),
        Inline::Code(_) | Inline::Link(..) => String::new(),
    };
    text.0.iter().map(kept).collect()
}

/// The places of `subject` that may be what `place` was.
fn counterparts(subject: &Subject, place: Place) -> Vec<Place> {
    let numbers = |old: u32| std::iter::once(old).chain((0..old.min(STAND_INS)).rev());
    if let Place::Argument { index } = place {
        return numbers(index).map(|index| Place::Argument { index }).collect();
    }
    let Some(inst) = marked(subject.workbench.module()) else { return Vec::new() };
    let block = subject.position(subject.function.block_of(inst));
    match place {
        Place::Instruction { .. } => vec![subject.inst_place(inst)],
        Place::Gap { .. } => vec![subject.gap_place(inst)],
        Place::Edge { successor, .. } => {
            numbers(successor).map(|successor| Place::Edge { block, successor }).collect()
        }
        Place::Cycle { .. } => vec![Place::Cycle { block }],
        Place::Block { .. } | Place::Argument { .. } => vec![Place::Block { block }],
    }
}

fn marked(module: &Module) -> Option<InstId> {
    let (metadata, func) = (&module.context.metadata, &module.functions[FUNCTION]);
    let is_mark = |kind: MdKind| metadata.kind_name(kind) == MARK;
    func.all_insts().find(|&inst| {
        metadata.attachments(func[inst].attachments).iter().any(|it| is_mark(it.kind))
    })
}

fn set_mark(module: &mut Module, inst: InstId, is_set: bool) {
    let (metadata, inst) = (&mut module.context.metadata, &mut module.functions[FUNCTION][inst]);
    let (kind, node) = (metadata.kind(MARK), is_set.then(|| metadata.tuple(&[])));
    inst.attachments = metadata.attach(inst.attachments, kind, node);
}
