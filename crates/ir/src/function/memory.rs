//! Which instructions touch memory.

use super::{CallSite, Function, InstId};
use crate::{AttrKind, Attribute, Context, MemoryEffects, Op};

impl CallSite<'_> {
    /// What the call may do to memory. Bundles are taken to do anything.
    pub fn memory_effects(self) -> MemoryEffects {
        match self.function_attr(AttrKind::Memory) {
            Some(Attribute::Int(_, bits)) if self.bundle_inputs.is_empty() => MemoryEffects(bits),
            _ => MemoryEffects::ANY,
        }
    }
}

impl Function {
    /// Whether `inst` may read or write memory.
    pub fn touches_memory(&self, context: &Context, inst: InstId) -> bool {
        match self[inst].op {
            Op::Load(_) | Op::Store(_) | Op::Fence(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) => true,
            Op::VaArg | Op::CatchPad | Op::CatchRet => true,
            _ => (self.call_site(context, inst))
                .is_some_and(|site| site.memory_effects() != MemoryEffects::NONE),
        }
    }
}
