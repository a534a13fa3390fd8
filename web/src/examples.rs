//! Small modules that each make one point, with the view that shows it.

use irlens_protocol::{Lens, Place, View};

pub struct Example {
    pub title: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
    pub lens: Lens,
    selection: Place,
}

impl Example {
    pub fn view(&self) -> View {
        View { lens: self.lens, selection: Some(self.selection), ..View::default() }
    }
}

/// A first visit opens the first.
pub static EXAMPLES: [Example; 9] = [
    Example {
        title: "Landing pad",
        summary: "Why a block cannot be split above its landingpad",
        text: include_str!("../examples/landingpad.ll"),
        lens: Lens::Split,
        selection: Place::Gap { block: 3, index: 1 },
    },
    Example {
        title: "Funclets",
        summary: "What catchswitch, catchpad and cleanuppad forbid",
        text: include_str!("../examples/funclets.ll"),
        lens: Lens::Pads,
        selection: Place::Block { block: 2 },
    },
    Example {
        title: "Common tails",
        summary: "Two rows sink, and their flags are merged",
        text: include_str!("../examples/sinking.ll"),
        lens: Lens::Sink,
        selection: Place::Block { block: 3 },
    },
    Example {
        title: "swifterror in the first candidate",
        summary: "A store that must not sink",
        text: include_str!("../examples/swifterror-first.ll"),
        lens: Lens::Sink,
        selection: Place::Block { block: 3 },
    },
    Example {
        title: "swifterror in the second candidate",
        summary: "With the arms swapped, LLVM 22 sinks it and aborts",
        text: include_str!("../examples/swifterror-second.ll"),
        lens: Lens::Sink,
        selection: Place::Block { block: 3 },
    },
    Example {
        title: "Irreducible cycle",
        summary: "Two entries, chosen by a divergent branch",
        text: include_str!("../examples/irreducible.ll"),
        lens: Lens::Cycles,
        selection: Place::Cycle { block: 2 },
    },
    Example {
        title: "Divergent exit",
        summary: "Uniform inside a loop, divergent after it",
        text: include_str!("../examples/divergent-exit.ll"),
        lens: Lens::Cycles,
        selection: Place::Instruction { block: 2, index: 0 },
    },
    Example {
        title: "Ranges from branches",
        summary: "How a condition narrows a value",
        text: include_str!("../examples/ranges.ll"),
        lens: Lens::Ranges,
        selection: Place::Instruction { block: 1, index: 0 },
    },
    Example {
        title: "Missed bounds check",
        summary: "Always true, yet LLVM keeps it",
        text: include_str!("../examples/bounds-check.ll"),
        lens: Lens::Ranges,
        selection: Place::Instruction { block: 1, index: 1 },
    },
];
