//! Words for what two operations disagree on.

use irlens_ir::{Atomic, InstId, Symbol};
use irlens_protocol::{Text, text};
use irlens_transform::sink::{Aspect, AttrPosition};
use itertools::Itertools;

use super::scene::Scene;

/// "argument 2", for where an attribute stands.
pub(super) fn position(position: AttrPosition) -> String {
    match position {
        AttrPosition::Function => "the call".to_owned(),
        AttrPosition::Result => "the result".to_owned(),
        AttrPosition::Argument(index) => format!("argument {}", index + 1),
    }
}

impl Scene<'_, '_> {
    /// "The alignment differs: `align 4` in %left, but `align 8` in %right."
    pub(super) fn contrast(&self, insts: [InstId; 2], aspects: [Aspect; 2]) -> Text {
        let topic = match aspects[0] {
            Aspect::Opcode(_) => "The opcodes differ".into(),
            Aspect::Operator(_) => "The operations differ".into(),
            Aspect::Result(_) => "The result types differ".into(),
            Aspect::Operands(_) => "The numbers of operands differ".into(),
            Aspect::OperandType(index, _) => {
                format!("The types of {} differ", self.role(insts[0], index))
            }
            Aspect::SourceType(_) => "The indexed types differ".into(),
            Aspect::Align(_) => "The alignments differ".into(),
            Aspect::Flag(..) => "The kinds of access differ".into(),
            Aspect::Atomic(_) => "The atomic orderings differ".into(),
            Aspect::FailureOrdering(_) => "The orderings on failure differ".into(),
            Aspect::Mask(_) => "The shuffle masks differ".into(),
            Aspect::Indices(_) => "The indices differ".into(),
            Aspect::Tail(_) => "The tail-call markers differ".into(),
            Aspect::Convention(_) => "The calling conventions differ".into(),
            Aspect::Bundles(_) => "The operand bundles differ".into(),
            Aspect::Signature(_) => "The function types differ".into(),
            Aspect::Attribute(place, _) => {
                format!("An attribute of {} that merging may not drop differs", position(place))
            }
        };
        let side = |side: usize| {
            let aspect = match (self.spelling(aspects[side]), self.spelling(aspects[1 - side])) {
                (Some(spelling), _) => Text::code(spelling),
                (None, other) => text!["no ", Text::code(other.unwrap_or_default())],
            };
            text![aspect, " in ", self.home(insts[side])]
        };
        text![topic, ": ", side(0), ", but ", side(1), "."]
    }

    /// `aspect` as IR; `None` if it is the absence of something.
    pub(super) fn spelling(&self, aspect: Aspect) -> Option<String> {
        let (context, printer) = (self.context, self.subject.printer());
        let quoted = |symbol: Symbol| format!("\"{}\"", context[symbol].escape_ascii());
        Some(match aspect {
            Aspect::Opcode(word) | Aspect::Operator(word) => word.to_owned(),
            Aspect::Result(ty)
            | Aspect::OperandType(_, ty)
            | Aspect::SourceType(ty)
            | Aspect::Signature(ty) => printer.ty(ty),
            Aspect::Operands(count) => count.to_string(),
            Aspect::Align(align) => format!("align {}", align.bytes()),
            Aspect::Flag(flag, is_set) => is_set.then(|| flag.words().collect())?,
            Aspect::Atomic(atomic) => match atomic? {
                Atomic { ordering, scope: Symbol::EMPTY } => ordering.name().to_owned(),
                Atomic { ordering, scope } => {
                    format!("syncscope({}) {}", quoted(scope), ordering.name())
                }
            },
            Aspect::FailureOrdering(ordering) => ordering.name().to_owned(),
            Aspect::Mask(mask) => self.name(mask),
            Aspect::Indices(indices) => context[indices].iter().join(", "),
            Aspect::Tail(is_set) => is_set.then(|| "tail".to_owned())?,
            Aspect::Convention(convention) => {
                convention.name().map_or_else(|| format!("cc {}", convention.0), str::to_owned)
            }
            Aspect::Bundles(bundles) => {
                let bundles = Some(&context[bundles]).filter(|bundles| !bundles.is_empty())?;
                let inputs = |count| std::iter::repeat_n('_', count as usize).join(", ");
                bundles
                    .iter()
                    .map(|bundle| format!("{}({})", quoted(bundle.tag), inputs(bundle.inputs)))
                    .join(", ")
            }
            Aspect::Attribute(_, attribute) => printer.attribute(attribute?),
        })
    }
}
