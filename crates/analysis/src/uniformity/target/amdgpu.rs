//! AMDGPU's sources of divergence, and its operations that are uniform whatever their operands.

use irlens_ir::intrinsics::{Intrinsic, Uniformity};
use irlens_ir::{
    ArgId, AttrKind, BinaryOp, CallingConv, CastOp, Context, InstId, Op, Prototype, Value,
};

use super::wave::Wave;
use super::{Behaviour, FLAT, PRIVATE, Target, registers};
use crate::{Oversight, Source};

const SHADERS: [CallingConv; 10] = [
    CallingConv::AMDGPU_VS,
    CallingConv::AMDGPU_LS,
    CallingConv::AMDGPU_HS,
    CallingConv::AMDGPU_ES,
    CallingConv::AMDGPU_GS,
    CallingConv::AMDGPU_PS,
    CallingConv::AMDGPU_CS,
    CallingConv::AMDGPU_GFX,
    CallingConv::AMDGPU_CS_CHAIN,
    CallingConv::AMDGPU_CS_CHAIN_PRESERVE,
];

/// Whether the argument is passed in a scalar register.
pub(super) fn is_scalar_argument(context: &Context, prototype: &Prototype, arg: ArgId) -> bool {
    let has = |kind| context.attributes.has(context[prototype.attrs].param(arg.index()), kind);
    matches!(prototype.convention, CallingConv::AMDGPU_KERNEL | CallingConv::SPIR_KERNEL)
        || has(AttrKind::InReg)
        || has(AttrKind::ByVal) && SHADERS.contains(&prototype.convention)
}

impl Target<'_> {
    pub(super) fn amdgpu_behaviour(&self, wave: Wave, inst: InstId) -> Behaviour {
        let operand = |index| self.function.operand(inst, index);
        match self.function[inst].op {
            Op::Call(_) => match self.function.intrinsic(self.context, inst) {
                Some(intrinsic) => self.intrinsic(wave, inst, intrinsic),
                None => match self.has_scalar_outputs(inst, None) {
                    Some(true) => Behaviour::Uniform,
                    Some(false) => Behaviour::Source(Source::VectorRegister),
                    None => Behaviour::source_if(!self.calls_reserved_name(inst), Source::Call),
                },
            },
            Op::Invoke(_) => Behaviour::Source(Source::Call),
            Op::Cast(CastOp::AddrSpaceCast) => self.address_cast(wave, inst),
            Op::ExtractValue(path) if self.is_uniform_member(operand(0), &self.context[path]) => {
                Behaviour::Uniform
            }
            Op::Binary(op) if wave.has_aligned_x() => {
                self.wave_number(wave, op, operand(0), operand(1))
            }
            _ => Behaviour::FollowsOperands,
        }
    }

    fn intrinsic(&self, wave: Wave, call: InstId, intrinsic: Intrinsic) -> Behaviour {
        match intrinsic.name() {
            "llvm.amdgcn.workitem.id.y" => {
                Behaviour::source_if(!wave.shares_id(1), Source::Intrinsic)
            }
            "llvm.amdgcn.workitem.id.z" => {
                Behaviour::source_if(!wave.shares_id(2), Source::Intrinsic)
            }
            "llvm.amdgcn.addrspacecast.nonnull" => self.address_cast(wave, call),
            "llvm.read_register" => {
                let name = self.register_name(call).unwrap_or_default();
                let is_divergent = registers::is_read_divergent(name, self.function[call].ty);
                Behaviour::source_if(is_divergent, Source::VectorRegister)
            }
            _ => match intrinsic.amdgpu_uniformity() {
                Uniformity::Divergent => Behaviour::Source(Source::Intrinsic),
                Uniformity::AlwaysUniform => Behaviour::Uniform,
                Uniformity::FollowsOperands => Behaviour::FollowsOperands,
            },
        }
    }

    /// LLVM takes any callee named `llvm.…` as an intrinsic, even one that it no longer has.
    fn calls_reserved_name(&self, call: InstId) -> bool {
        let callee = self.function.call_site(self.context, call).and_then(|site| site.function());
        callee.is_some_and(|(id, _)| self.context.name(self.context[id].name).starts_with(b"llvm."))
    }

    fn register_name(&self, call: InstId) -> Option<&[u8]> {
        let Value::Node(node) = self.function.operand(call, 0) else { return None };
        self.context.md_string(*self.context.metadata.node(node).elements().first()?)
    }

    fn address_cast(&self, wave: Wave, cast: InstId) -> Behaviour {
        let spaces = [self.function.operand(cast, 0), cast.into()].map(|it| self.address_space(it));
        let is_divergent = wave.has_global_scratch && spaces == [Some(PRIVATE), Some(FLAT)];
        Behaviour::source_if(is_divergent, Source::PrivateAddress)
    }

    /// `None` unless `call` is a `call` of inline assembly.
    fn has_scalar_outputs(&self, call: InstId, chosen: Option<u32>) -> Option<bool> {
        let (Op::Call(_), Some(Value::Asm(asm))) =
            (self.function[call].op, self.function.operands(call).next_back())
        else {
            return None;
        };
        Some(registers::has_scalar_outputs(self.context, self.wave?, self.context[asm], chosen))
    }

    /// The saved mask of `llvm.amdgcn.if` or `else`, or a scalar output of inline assembly.
    fn is_uniform_member(&self, aggregate: Value, path: &[u32]) -> bool {
        let (Some(call), &[index]) = (aggregate.as_inst(), path) else { return false };
        match self.intrinsic_name(aggregate) {
            Some("llvm.amdgcn.if" | "llvm.amdgcn.else") => index == 1,
            _ => self.has_scalar_outputs(call, Some(index)) == Some(true),
        }
    }

    /// A shift or mask that drops the bits in which a wave's x ids differ.
    fn wave_number(&self, wave: Wave, op: BinaryOp, left: Value, right: Value) -> Behaviour {
        let is_id = |value| self.intrinsic_name(value) == Some("llvm.amdgcn.workitem.id.x");
        let lane_bits = wave.size.ilog2();
        let (id, mask) = if is_id(left) { (left, right) } else { (right, left) };
        match op {
            BinaryOp::LShr | BinaryOp::AShr
                if is_id(left) && self.int(right) >= Some(lane_bits.into()) =>
            {
                Behaviour::Uniform
            }
            BinaryOp::And
                if is_id(id) && self.tracker.bits(mask).possible.trailing_zeros() >= lane_bits =>
            {
                let is_fixed = mask.as_const().is_some() || self.mode.has(Oversight::DivergentMask);
                if is_fixed { Behaviour::Uniform } else { Behaviour::Ignores(id) }
            }
            _ => Behaviour::FollowsOperands,
        }
    }

    fn int(&self, value: Value) -> Option<u64> {
        self.context[value.as_const()?].as_int()?.to_u64()
    }

    fn intrinsic_name(&self, value: Value) -> Option<&'static str> {
        Some(self.function.intrinsic(self.context, value.as_inst()?)?.name())
    }
}
