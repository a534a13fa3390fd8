//! Small questions about a function that several transforms ask.

use irlens_ir::{AttrKind, BlockId, Context, Flags, Function, InstId, Value};

/// The source of the only edge into `block`.
pub(crate) fn only_predecessor(func: &Function, block: BlockId) -> Option<BlockId> {
    let mut predecessors = func.predecessors(block);
    predecessors.next().filter(|_| predecessors.next().is_none())
}

/// The name of the intrinsic that `inst` calls; empty if it calls none.
pub(crate) fn intrinsic_name(context: &Context, func: &Function, inst: InstId) -> &'static str {
    func.intrinsic(context, inst).map_or("", |intrinsic| intrinsic.name())
}

/// Whether `value` is a `swifterror` slot or argument.
pub(crate) fn is_swift_error(context: &Context, func: &Function, value: Value) -> bool {
    match value {
        Value::Inst(inst) => func[inst].flags.contains(Flags::SWIFTERROR),
        Value::Arg(arg) => {
            let attrs = context[func.prototype(context).attrs].param(arg.index());
            context.attributes.has(attrs, AttrKind::SwiftError)
        }
        _ => false,
    }
}
