//! What an instruction does besides giving its result.

use irlens_ir::{AttrKind, Attribute, Flags, Inst, InstId, MemoryEffects, Op, Ordering};

use super::Body;
use super::speculation::is_speculatable;

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    pub(super) reads: bool,
    pub(super) writes: bool,
    /// Whether control may never reach the next instruction.
    pub(super) may_stop: bool,
}

impl Effects {
    pub(super) fn of(body: Body, inst: InstId) -> Self {
        let access = |reads, writes| Self { reads, writes, may_stop: false };
        if let Some(site) = body.func.call_site(body.context, inst) {
            let memory = match site.function_attr(AttrKind::Memory) {
                Some(Attribute::Int(_, bits)) if site.bundle_inputs.is_empty() => {
                    MemoryEffects(bits)
                }
                _ => MemoryEffects::ANY,
            };
            let lacks = |kind| site.function_attr(kind).is_none();
            let may_stop = lacks(AttrKind::NoUnwind) || lacks(AttrKind::WillReturn);
            return Self { may_stop, ..access(memory.reads(), memory.writes()) };
        }
        match body.func[inst].op {
            Op::Load(_) => access(true, is_ordered(&body.func[inst])),
            Op::Store(_) => access(is_ordered(&body.func[inst]), true),
            Op::Fence(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) | Op::VaArg => access(true, true),
            _ => Self::default(),
        }
    }

    pub(super) fn touches_memory(self) -> bool {
        self.reads || self.writes
    }

    /// Whether leaving the instruction out could be noticed, other than through its result.
    pub(super) fn is_observable(self) -> bool {
        self.writes || self.may_stop
    }
}

/// Whether a load or store is volatile, or atomic with an ordering.
pub(super) fn is_ordered(inst: &Inst) -> bool {
    let (Op::Load(access) | Op::Store(access)) = inst.op else { return false };
    inst.flags.contains(Flags::VOLATILE)
        || access.atomic.is_some_and(|atomic| atomic.ordering != Ordering::Unordered)
}

/// Whether two instructions that do not use each other may run in either order. Any two accesses
/// are taken to alias.
pub(super) fn are_independent(body: Body, a: InstId, b: InstId) -> bool {
    let disturbs = |one, other| {
        let effects = Effects::of(body, one);
        (effects.writes && Effects::of(body, other).touches_memory())
            || (effects.may_stop && !is_speculatable(body, other))
    };
    !disturbs(a, b) && !disturbs(b, a)
}
