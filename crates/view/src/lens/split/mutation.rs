//! The mutator's steps in words, and the panel that offers them.

use irlens_ir::{Context, Function};
use irlens_protocol::split::{Action, Mutation, StepReport};
use irlens_protocol::{Button, Command, Document, Part, Text, View, text};
use irlens_transform::mutate::{Change, Family, Mutator, Step};
use irlens_transform::split::Split;

use super::request::command_line;
use super::{command, preview};
use crate::{Subject, count};

/// The choices of length that the panel offers.
const LENGTHS: [u32; 3] = [1, 5, 30];
/// Each step is worded with the numbers that it leaves, which takes a walk over the function.
pub const MOST_LISTED_STEPS: usize = 1000;
/// How much of an instruction a step quotes.
const QUOTE_COLUMNS: usize = 100;

/// A step in words.
pub struct WordedStep {
    function: String,
    family: &'static str,
    sentence: Text,
}

impl WordedStep {
    /// Words `step`, given the function as that step left it.
    pub fn new(mutant: &Subject, step: &Step) -> WordedStep {
        let (family, sentence) = (family_name(step.family), sentence(mutant, step));
        WordedStep { function: mutant.function_name(), family, sentence }
    }

    /// The step for `--json`.
    pub fn report(&self) -> StepReport {
        let description = self.sentence.to_string();
        StepReport { function: self.function.clone(), kind: self.family.to_owned(), description }
    }
}

/// A numbered list of `steps`, which are the first of `total`.
pub fn list_steps(steps: &[WordedStep], total: usize, names_functions: bool) -> Document {
    let fact = |(step, number): (&WordedStep, u32)| {
        let function = names_functions.then(|| text![Text::code(&step.function), ": "]);
        (format!("{number}. {}", step.family), text![function.unwrap_or_default(), &step.sentence])
    };
    let mut document = Document::default();
    document.push(Part::Facts(steps.iter().zip(1..).map(fact).collect()));
    if total > steps.len() {
        document.note(format!("Not listed: {}.", count(total - steps.len(), "more step")));
    }
    document
}

/// Mutates a copy of `subject`, and lists the steps.
pub(super) fn run(
    subject: &Subject,
    context: &mut Context,
    func: &mut Function,
    mutation: Mutation,
) -> Document {
    let mut mutator = Mutator::new(mutation.seed.into());
    let step = |_| {
        let step = mutator.step(context, func);
        WordedStep::new(&subject.edited(context, func), &step)
    };
    let steps: Vec<_> = (0..mutation.steps).take(MOST_LISTED_STEPS).map(step).collect();
    list_steps(&steps, steps.len(), false)
}

/// The button that opens the panel.
pub(super) fn opener(view: &View) -> Button {
    let first = Mutation { seed: 1, steps: LENGTHS[1] };
    Button::new("Mutate…", show(view, Some(view.options.split.mutation.unwrap_or(first))))
}

/// What `mutation` would do, with the buttons to do it or to choose another.
pub(super) fn panel(subject: &Subject, view: &View, mutation: Mutation) -> Document {
    let Mutation { seed, steps } = mutation;
    let reseed = |label, seed| Button::new(label, show(view, Some(Mutation { seed, steps })));
    let length = |length: u32| Button {
        primary: length == steps,
        ..Button::new(
            count(length as usize, "step"),
            show(view, Some(Mutation { seed, steps: length })),
        )
    };
    let name = subject.function_name();
    let arguments =
        ["--function", &name[1..], "--seed", &seed.to_string(), "--steps", &steps.to_string()];
    let mut document = Document::default();
    document
        .title(text!["Mutate ", Text::code(&name), format!(" with seed {seed}")])
        .paragraph("Each step keeps the IR valid, and the same seed always gives the same steps.")
        .buttons([
            Button::primary("Mutate", Command::Perform(command(Action::Mutate(mutation)))),
            Button::new("Preview", preview(Action::Mutate(mutation))),
            Button::new("Close", show(view, None)),
        ])
        .buttons([
            reseed("Previous seed", seed.saturating_sub(1)),
            reseed("Next seed", seed.saturating_add(1)),
        ])
        .buttons(LENGTHS.map(length))
        .heading("What it would do")
        .append(run(subject, &mut subject.context.clone(), &mut subject.function.clone(), mutation))
        .note(Text::code(command_line("mutate", &arguments.map(str::to_owned))));
    document
}

fn show(view: &View, mutation: Option<Mutation>) -> Command {
    let mut view = View { selection: None, ..view.clone() };
    view.options.split.mutation = mutation;
    Command::Show(view.into())
}

fn family_name(family: Family) -> &'static str {
    match family {
        Family::Integer => "integer",
        Family::Float => "float",
        Family::Compare => "compare",
        Family::Cast => "cast",
        Family::Select => "select",
        Family::Memory => "memory",
        Family::Aggregate => "aggregate",
        Family::Vector => "vector",
        Family::Call => "call",
        Family::Delete => "delete",
        Family::Flags => "flags",
        Family::Operand => "operand",
        Family::Split => "split",
    }
}

/// It has no links, since the places of a mutant are not those of the text.
fn sentence(mutant: &Subject, step: &Step) -> Text {
    let name = |value: irlens_ir::Value| Text::code(mutant.name(value));
    let quote = |inst| Text::code(mutant.brief(inst, QUOTE_COLUMNS));
    let block = name(step.block.into());
    match step.change {
        Change::Inserted { inst, user } => {
            let used = user.map(|user| text![", for ", quote(user)]).unwrap_or_default();
            text!["Add ", quote(inst), " to ", block, used]
        }
        Change::Deleted { op, name: old, replacement } => {
            let old = old.map(|old| {
                text![" ", Text::code(format!("%{}", mutant.context[old].escape_ascii()))]
            });
            let instead = replacement.map(|value| text!["; its users take ", name(value)]);
            text![
                "Delete the ",
                Text::code(op.name()),
                old.unwrap_or_default(),
                " from ",
                block,
                instead.unwrap_or_default()
            ]
        }
        Change::Modified(inst) => text!["Make it ", quote(inst), " in ", block],
        Change::Rewired { inst, old } => {
            text!["Replace ", name(old), " in ", block, ", giving ", quote(inst)]
        }
        Change::Split { ref split, new } => {
            let what = match *split {
                Split::Before(inst) => text![block, " before ", quote(inst)],
                Split::Fuzzer { before, .. } => {
                    let loops = mutant.function.successors(step.block).len() > 1;
                    text![
                        block,
                        " before ",
                        quote(before),
                        if loops { " with a back edge" } else { "" }
                    ]
                }
                Split::Edge { to, .. } => text!["the edge from ", block, " to ", name(to.into())],
                Split::Predecessors { .. } => text!["some predecessors of ", block],
            };
            text!["Split ", what, ", adding ", name(new.into())]
        }
    }
}
