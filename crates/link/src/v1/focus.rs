//! What the sender was looking at. Every name is spelt out here, so that the protocol's are free to change.

use std::ops::Not;

use irlens_protocol::share::Focus;
use irlens_protocol::split::Mutation;
use irlens_protocol::{Folds, Lens, Options, Place, View, cycles};
use serde::{Deserialize, Serialize};

const LENSES: [(&str, Lens); 5] = [
    ("pads", Lens::Pads),
    ("split", Lens::Split),
    ("sink", Lens::Sink),
    ("cycles", Lens::Cycles),
    ("ranges", Lens::Ranges),
];
const TARGETS: [(&str, cycles::Target); 2] =
    [("amdgcn", cycles::Target::Amdgcn), ("nvptx", cycles::Target::Nvptx)];

/// A lens, target or kind of place that is unknown reads as none.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lens: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    select: Option<(String, Vec<u32>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    divergent: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    predecessors: Option<(String, Vec<String>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mutation: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Not::not")]
    unsigned: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    folded: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    hide_exceptions: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    around: Option<String>,
}

impl From<&Focus> for Keys {
    fn from(focus: &Focus) -> Keys {
        let View { lens, selection, options, .. } = &focus.view;
        Keys {
            function: focus.function.clone(),
            version: focus.version,
            unsigned: options.ranges.unsigned,
            folded: focus.folds.cycles.clone(),
            hide_exceptions: focus.folds.exceptions,
            around: focus.folds.around.clone(),
            lens: name_of(&LENSES, *lens),
            select: selection.map(spell),
            target: options.cycles.target.and_then(|target| name_of(&TARGETS, target)),
            divergent: options.cycles.marked.clone(),
            predecessors: options.split.ticked.clone(),
            mutation: options.split.mutation.map(|mutation| (mutation.seed, mutation.steps)),
        }
    }
}

impl From<Keys> for Focus {
    fn from(keys: Keys) -> Focus {
        let mut options = Options::default();
        options.cycles.target = named(&TARGETS, keys.target);
        options.cycles.marked = keys.divergent;
        options.split.ticked = keys.predecessors;
        options.split.mutation = keys.mutation.map(|(seed, steps)| Mutation { seed, steps });
        options.ranges.unsigned = keys.unsigned;
        let view = View {
            lens: named(&LENSES, keys.lens).unwrap_or_default(),
            selection: keys.select.and_then(|(kind, numbers)| place(&kind, &numbers)),
            options,
        };
        let folds =
            Folds { cycles: keys.folded, exceptions: keys.hide_exceptions, around: keys.around };
        Focus { function: keys.function, version: keys.version, view, folds }
    }
}

fn name_of<T: PartialEq>(table: &[(&str, T)], wanted: T) -> Option<String> {
    table.iter().find(|(_, value)| *value == wanted).map(|&(name, _)| name.to_owned())
}

fn named<T: Copy>(table: &[(&str, T)], wanted: Option<String>) -> Option<T> {
    table.iter().find(|&&(name, _)| Some(name) == wanted.as_deref()).map(|&(_, value)| value)
}

fn spell(place: Place) -> (String, Vec<u32>) {
    let (kind, numbers) = match place {
        Place::Argument { index } => ("argument", vec![index]),
        Place::Block { block } => ("block", vec![block]),
        Place::Instruction { block, index } => ("instruction", vec![block, index]),
        Place::Gap { block, index } => ("gap", vec![block, index]),
        Place::Edge { block, successor } => ("edge", vec![block, successor]),
        Place::Cycle { block } => ("cycle", vec![block]),
    };
    (kind.to_owned(), numbers)
}

fn place(kind: &str, numbers: &[u32]) -> Option<Place> {
    Some(match (kind, numbers) {
        ("argument", &[index]) => Place::Argument { index },
        ("block", &[block]) => Place::Block { block },
        ("instruction", &[block, index]) => Place::Instruction { block, index },
        ("gap", &[block, index]) => Place::Gap { block, index },
        ("edge", &[block, successor]) => Place::Edge { block, successor },
        ("cycle", &[block]) => Place::Cycle { block },
        _ => return None,
    })
}
