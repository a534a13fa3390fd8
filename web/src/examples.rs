//! Small modules that each make one point, with the view that shows it.

use irlens_protocol::{Lens, Place, View};

pub struct Example {
    pub title: &'static str,
    pub summary: &'static str,
    /// What happens and what to try. Backticks enclose code.
    pub story: &'static str,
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
        story: "A fuzzer splits a block at random and loops back to its top. A landing pad allows \
            no cut above it and no branch back. Try it anyway to see what breaks, then click a \
            gap in `%done`.",
        text: include_str!("../examples/landingpad.ll"),
        lens: Lens::Split,
        selection: Place::Gap { block: 3, index: 1 },
    },
    Example {
        title: "Funclets",
        summary: "What catchswitch, catchpad and cleanuppad forbid",
        story: "Windows unwinds through pads that return tokens, and each kind forbids other \
            edits. Click `%handler` and `%cleanup` to compare them with `%dispatch`.",
        text: include_str!("../examples/funclets.ll"),
        lens: Lens::Pads,
        selection: Place::Block { block: 2 },
    },
    Example {
        title: "Common tails",
        summary: "Two rows sink, and their flags are merged",
        story: "Both arms end in a load and an add, so one copy of each will do. Sink them, and \
            click the step below to see which flags and metadata survive.",
        text: include_str!("../examples/sinking.ll"),
        lens: Lens::Sink,
        selection: Place::Block { block: 3 },
    },
    Example {
        title: "swifterror in the first candidate",
        summary: "A store that must not sink",
        story: "The two stores differ only in their address, but no phi may take a `swifterror` \
            value. LLVM notices, because it happens to ask the right arm.",
        text: include_str!("../examples/swifterror-first.ll"),
        lens: Lens::Sink,
        selection: Place::Block { block: 3 },
    },
    Example {
        title: "swifterror in the second candidate",
        summary: "With the arms swapped, LLVM 22 sinks it and aborts",
        story: "The same function with its arms swapped. LLVM 22 asks only the first candidate, \
            sinks the stores and aborts. Share it as a bug report or a lit test.",
        text: include_str!("../examples/swifterror-second.ll"),
        lens: Lens::Sink,
        selection: Place::Block { block: 3 },
    },
    Example {
        title: "Irreducible cycle",
        summary: "Two entries, chosen by a divergent branch",
        story: "Threads enter this cycle at different blocks, so LLVM assumes that all in it is \
            divergent. Click `%invariant`, then compare the other function.",
        text: include_str!("../examples/irreducible.ll"),
        lens: Lens::Cycles,
        selection: Place::Cycle { block: 2 },
    },
    Example {
        title: "Divergent exit",
        summary: "Uniform inside a loop, divergent after it",
        story: "Threads still in the loop agree on `%next`, but they leave it at different \
            times. Follow the chain from `%twice` back to the thread's id.",
        text: include_str!("../examples/divergent-exit.ll"),
        lens: Lens::Cycles,
        selection: Place::Instruction { block: 2, index: 0 },
    },
    Example {
        title: "Ranges from branches",
        summary: "How a condition narrows a value",
        story: "The branch tests `%shifted`, yet it narrows `%x` on both edges, and so all that \
            is computed from it. Click `%small` to see a compare decided.",
        text: include_str!("../examples/ranges.ll"),
        lens: Lens::Ranges,
        selection: Place::Instruction { block: 1, index: 0 },
    },
    Example {
        title: "Missed bounds check",
        summary: "Always true, yet LLVM keeps it",
        story: "If `%i` is below `%len / 6`, then `%i * 6` is below `%len`. Ranges cannot relate two \
            values, so LLVM keeps the check; irlens proves it from the guard.",
        text: include_str!("../examples/bounds-check.ll"),
        lens: Lens::Ranges,
        selection: Place::Instruction { block: 1, index: 1 },
    },
];
