//! Prints instructions.

use super::Writer;
use crate::{
    Access, Align, Atomic, CallSite, CallingConv, Flags, InstId, Op, Symbol, Tail, Type, TypeId,
    Use, Value,
};

/// What starts the second and later lines of an instruction.
const CONTINUATION: &str = "\n          ";

impl Writer<'_> {
    pub(super) fn inst(&mut self, id: InstId) {
        let function = self.function();
        let inst = &function[id];
        if inst.ty != TypeId::VOID {
            self.value(id.into());
            self.str(" = ");
        }
        if let Some(tail) = inst.op.call().and_then(|call| call.tail) {
            self.word(tail.name());
        }
        self.str(inst.op.name());
        if let Op::Load(Access { atomic: Some(_), .. })
        | Op::Store(Access { atomic: Some(_), .. }) = inst.op
        {
            self.str(" atomic");
        }
        if inst.flags != Flags::empty() {
            for word in inst.flags.words() {
                self.str(" ");
                self.str(word);
            }
        }
        let site = function.call_site(self.context, id);
        match site {
            Some(site) => self.call(id, site),
            None => self.operands(id),
        }
        if let Some(location) = inst.debug_loc {
            self.str(", !dbg ");
            self.node_reference(location);
        }
        self.attachments(", ", self.context.metadata.attachments(inst.attachments));
    }

    fn operands(&mut self, id: InstId) {
        let function = self.function();
        let (op, ty) = (function[id].op, function[id].ty);
        let slots = function.operand_slots(id);
        if !matches!(op, Op::Unreachable | Op::Fence(_)) {
            self.str(" ");
        }
        match op {
            Op::Ret if slots.is_empty() => self.str("void"),
            Op::Switch => self.switch(slots),
            Op::IndirectBr => {
                self.typed_value(slots[0].value);
                self.str(", ");
                self.bracketed(&slots[1..]);
            }
            Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } => self.funclet_exit(id),
            Op::CleanupPad | Op::CatchPad => {
                let (parent, args) = slots.split_last().expect("a pad has a parent");
                self.word("within");
                self.value(parent.value);
                self.str(" ");
                self.bracketed(args);
            }
            Op::LandingPad { cleanup } => self.landing_pad(ty, cleanup, slots),
            Op::Binary(_) => self.pair(slots),
            Op::ICmp(predicate) => {
                self.word(predicate.name());
                self.pair(slots);
            }
            Op::FCmp(predicate) => {
                self.word(predicate.name());
                self.pair(slots);
            }
            Op::Phi => {
                self.ty(ty);
                self.str(" ");
                self.joined(", ", function.incoming(id), |writer, (value, block)| {
                    writer.str("[ ");
                    writer.value(value);
                    writer.str(", ");
                    writer.value(block.into());
                    writer.str(" ]");
                });
            }
            Op::Alloca(allocated, align) => self.alloca(ty, allocated, align, slots[0].value),
            Op::Load(access) | Op::Store(access) => {
                if let Op::Load(_) = op {
                    self.ty(ty);
                    self.str(", ");
                }
                self.typed_slots(slots);
                access.atomic.into_iter().for_each(|atomic| self.atomic(atomic));
                self.align(access.align);
            }
            Op::Fence(atomic) => self.atomic(atomic),
            Op::CmpXchg(align, atomic, failure) => {
                self.typed_slots(slots);
                self.atomic(atomic);
                self.str(" ");
                self.str(failure.name());
                self.align(align);
            }
            Op::AtomicRmw(operation, align, atomic) => {
                self.word(operation.name());
                self.typed_slots(slots);
                self.atomic(atomic);
                self.align(align);
            }
            _ => self.simple_operands(op, ty, function.operands(id)),
        }
    }

    fn typed_slots(&mut self, slots: &[Use]) {
        self.typed_values(slots.iter().map(|slot| slot.value));
    }

    fn bracketed(&mut self, slots: &[Use]) {
        self.str("[");
        self.typed_slots(slots);
        self.str("]");
    }

    fn pair(&mut self, slots: &[Use]) {
        self.typed_value(slots[0].value);
        self.str(", ");
        self.value(slots[1].value);
    }

    fn align(&mut self, align: Align) {
        self.number_in(", align ", align.bytes(), "");
    }

    fn atomic(&mut self, Atomic { ordering, scope }: Atomic) {
        if scope != Symbol::EMPTY {
            self.str(" syncscope(");
            self.quoted(&self.context[scope]);
            self.str(")");
        }
        self.str(" ");
        self.str(ordering.name());
    }

    fn switch(&mut self, slots: &[Use]) {
        self.typed_slots(&slots[..2]);
        self.str(" [");
        for case in slots[2..].chunks(2) {
            self.str("\n    ");
            self.typed_slots(case);
        }
        self.str("\n  ]");
    }

    fn funclet_exit(&mut self, id: InstId) {
        let function = self.function();
        let (op, slots) = (function[id].op, function.operand_slots(id));
        self.word(if let Op::CatchSwitch { .. } = op { "within" } else { "from" });
        self.value(slots[0].value);
        if op == Op::CatchRet {
            self.str(" to ");
            return self.typed_value(slots[1].value);
        }
        if let Op::CatchSwitch { has_unwind } = op {
            self.str(" ");
            self.bracketed(&slots[1 + usize::from(has_unwind)..]);
        }
        self.str(" unwind ");
        match function.unwind_target(id) {
            Some(target) => self.typed_value(target.into()),
            None => self.str("to caller"),
        }
    }

    fn landing_pad(&mut self, ty: TypeId, cleanup: bool, clauses: &[Use]) {
        self.ty(ty);
        if cleanup {
            self.str(CONTINUATION);
            self.str("cleanup");
        }
        for clause in clauses {
            let is_filter = matches!(self.context[self.type_of(clause.value)], Type::Array(..));
            self.str(CONTINUATION);
            self.word(if is_filter { "filter" } else { "catch" });
            self.typed_value(clause.value);
        }
    }

    fn alloca(&mut self, pointer: TypeId, allocated: TypeId, align: Align, count: Value) {
        self.ty(allocated);
        let constant = count.as_const().and_then(|count| self.context[count].as_int());
        if !constant.is_some_and(|count| count.width() == 32 && count.to_u64() == Some(1)) {
            self.str(", ");
            self.typed_value(count);
        }
        self.align(align);
        if let Some(space @ 1..) = self.context.types.address_space(pointer) {
            self.number_in(", addrspace(", space, ")");
        }
    }

    /// A convention other than C's, with a space after it.
    pub(super) fn convention(&mut self, convention: CallingConv) {
        match (convention.name(), convention.riscv_vls_bits()) {
            _ if convention == CallingConv::C => {}
            // LLVM's spelling of these two ends in a space of its own.
            (Some(name @ ("avr_intrcc" | "avr_signalcc")), _) => {
                self.word(name);
                self.str(" ");
            }
            (Some(name), _) => self.word(name),
            (None, Some(bits)) => self.number_in("riscv_vls_cc(", bits, ") "),
            (None, None) => self.number_in("cc", convention.0, " "),
        }
    }

    /// Whether code in address space `space` has to say so.
    pub(super) fn shows_code_space(&self, space: u32) -> bool {
        space != 0 || self.context.layout.program_address_space != 0
    }

    fn call(&mut self, id: InstId, site: CallSite<'_>) {
        let (context, function) = (self.context, self.function());
        let (attrs, signature) =
            (&context[site.call.attrs], context.types.signature(site.call.signature));
        self.str(" ");
        self.convention(site.call.convention);
        self.attributes_before(attrs.result);
        let space = context.types.address_space(self.type_of(site.callee)).unwrap_or(0);
        if self.shows_code_space(space) && !matches!(function[id].op, Op::CallBr(..)) {
            self.number_in("addrspace(", space, ") ");
        }
        self.ty(if signature.variadic { site.call.signature } else { signature.result });
        self.str(" ");
        self.value(site.callee);
        self.str("(");
        let commented = site.intrinsic().filter(|intrinsic| intrinsic.has_argument_comments());
        self.joined(", ", site.args.iter().enumerate(), |writer, (index, arg)| {
            let number = |_| context[arg.value.as_const()?].as_int()?.to_u64();
            if let Some((intrinsic, number)) = commented.zip(commented.and_then(number))
                && let Some(comment) = intrinsic.argument_comment(index, number)
            {
                writer.display(format_args!("/* {comment} */ "));
            }
            writer.ty(writer.type_of(arg.value));
            writer.str(" ");
            writer.attributes_before(attrs.param(index));
            writer.value(arg.value);
        });
        if site.call.tail == Some(Tail::Must) {
            let caller = context.types.signature(context[function.global].value_type);
            self.ellipsis(caller.variadic, site.args.len());
        }
        self.str(")");
        self.group_reference(attrs.function);
        self.bundles(site);
        self.call_targets(id);
    }

    fn bundles(&mut self, site: CallSite<'_>) {
        if site.call.bundles == crate::BundlesId::NONE {
            return;
        }
        self.str(" [ ");
        self.joined(", ", site.bundles(), |writer, (tag, inputs)| {
            writer.quoted(&writer.context[tag]);
            writer.str("(");
            writer.typed_slots(inputs);
            writer.str(")");
        });
        self.str(" ]");
    }

    fn call_targets(&mut self, id: InstId) {
        let function = self.function();
        let Some(first) = function.successor_indices(id).next() else { return };
        let slots = function.operand_slots(id);
        let others = &slots[first + 1..slots.len() - 1];
        self.str(CONTINUATION);
        self.word("to");
        self.typed_value(slots[first].value);
        if let Op::Invoke(_) = function[id].op {
            self.str(" unwind ");
            self.typed_slots(others);
        } else {
            self.str(" ");
            self.bracketed(others);
        }
    }
}
