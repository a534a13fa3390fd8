//! Rules of AMDGPU's intrinsics.

use irlens_ir::{AttrKind, CallingConv, Md, Op, TypeId, Value};

use super::call::Call;
use crate::error::Check;

const CHAINED: [CallingConv; 2] =
    [CallingConv::AMDGPU_CS_CHAIN, CallingConv::AMDGPU_CS_CHAIN_PRESERVE];
const SHADERS: [CallingConv; 6] = [
    CallingConv::AMDGPU_CS,
    CallingConv::AMDGPU_ES,
    CallingConv::AMDGPU_GS,
    CallingConv::AMDGPU_HS,
    CallingConv::AMDGPU_LS,
    CallingConv::AMDGPU_VS,
];

const CONVENTION: &str = "amdgpu-caller-convention";
const REGISTER: &str = "amdgpu-register-class";
const ADDRESS_SPACE: &str = "intrinsic-address-space";

/// `llvm.amdgcn.OPERATION`
pub(super) fn check(call: &Call, operation: &str) -> Check {
    match operation {
        "cs.chain" => chain(call),
        "init.exec.from.input" => {
            let holds = parameter_is_inreg(call, 0) == Some(true);
            call.require(0, holds, REGISTER, "be an `inreg` parameter of the caller")
        }
        "set.inactive.chain.arg" => {
            let holds = CHAINED.contains(&call.prototype().convention);
            call.demand(
                holds,
                CONVENTION,
                "be in an `amdgpu_cs_chain` or `amdgpu_cs_chain_preserve` function",
            )?;
            let holds =
                !call.arg_has(1, AttrKind::InReg) && parameter_is_inreg(call, 1) == Some(false);
            call.require(1, holds, REGISTER, "be a parameter of the caller, and `inreg` nowhere")
        }
        "call.whole.wave" => whole_wave(call),
        "s.prefetch.data" => {
            // Flat, global, constant, and those that AMDGPU gives no meaning.
            let holds =
                matches!(call.types().address_space(call.arg_type(0)), Some(0 | 1 | 4 | 10..));
            call.require(0, holds, ADDRESS_SPACE, "point to flat, global or constant memory")
        }
        "mfma.scale.f32.16x16x128.f8f6f4" | "mfma.scale.f32.32x32x64.f8f6f4" => {
            matrix_operands(call, [(0, 3), (1, 4)], 1)
        }
        "wmma.f32.16x16x128.f8f6f4"
        | "wmma.scale.f32.16x16x128.f8f6f4"
        | "wmma.scale16.f32.16x16x128.f8f6f4" => matrix_operands(call, [(1, 0), (3, 2)], 2),
        _ if operation.starts_with("cooperative.atomic.") => cooperative_atomic(call),
        _ => Ok(()),
    }
}

/// `None` unless argument `index` is a parameter of the caller.
fn parameter_is_inreg(call: &Call, index: usize) -> Option<bool> {
    let Value::Arg(parameter) = call.arg(index) else { return None };
    let attrs = call.context[call.prototype().attrs].param(parameter.index());
    Some(call.context.attributes.has(attrs, AttrKind::InReg))
}

fn chain(call: &Call) -> Check {
    let convention = call.prototype().convention;
    let holds = CHAINED.contains(&convention) || SHADERS.contains(&convention);
    call.demand(
        holds,
        CONVENTION,
        "be in a chain function, or in a shader other than a pixel shader",
    )?;
    call.require(
        2,
        call.arg_has(2, AttrKind::InReg),
        REGISTER,
        "be `inreg`, as it goes in scalar registers",
    )?;
    call.require(
        3,
        !call.arg_has(3, AttrKind::InReg),
        REGISTER,
        "not be `inreg`, as it goes in vector registers",
    )?;
    let ends = call.function.next_inst(call.inst).is_some_and(|next| {
        call.function[next].op == Op::Unreachable
            || call.intrinsic_of(next) == "llvm.amdgcn.unreachable"
    });
    call.demand(ends, "amdgpu-chain-returns", "be followed by `unreachable`")
}

/// The callee's first parameter is the mask of active lanes, in whose place the call has the callee.
fn whole_wave(call: &Call) -> Check {
    const RULE: &str = "amdgpu-whole-wave";
    let callee =
        call.pointee(call.arg(0)).and_then(|callee| Some((callee.value_type, callee.prototype()?)));
    let Some((ty, callee)) =
        callee.filter(|(_, it)| it.convention == CallingConv::AMDGPU_GFX_WHOLE_WAVE)
    else {
        return call.require(0, false, RULE, "be an `amdgpu_gfx_whole_wave` function");
    };
    let signature = call.types().signature(ty);
    let holds = !signature.variadic && signature.params.first() == Some(&TypeId::I1);
    call.require(0, holds, RULE, "take an `i1` first, and not be variadic")?;
    let holds = signature.params.len() == call.site.args.len();
    call.demand(
        holds,
        RULE,
        "pass one argument for each of the callee's parameters after the first",
    )?;
    signature.params.iter().enumerate().skip(1).try_for_each(|(index, &ty)| {
        let inreg =
            call.context.attributes.has(call.context[callee.attrs].param(index), AttrKind::InReg);
        let holds = call.arg_type(index) == ty && call.arg_has(index, AttrKind::InReg) == inreg;
        call.require(
            index,
            holds,
            RULE,
            "have the type of the callee's parameter, and be `inreg` if that is",
        )
    })
}

/// Each pair is an argument with a matrix and one with its format, whose elements have 8, 6 or 4
/// bits. A matrix takes `scale` registers for each bit, and may be given more.
fn matrix_operands(call: &Call, operands: [(usize, usize); 2], scale: u32) -> Check {
    const FORMAT_BITS: [u32; 5] = [8, 8, 6, 6, 4];
    call.at_most(&operands.map(|(_, format)| (format, FORMAT_BITS.len() as u64 - 1)))?;
    operands.into_iter().try_for_each(|(matrix, format)| {
        let needed = FORMAT_BITS[call.unsigned(format) as usize];
        let vector = call.types().vector(call.arg_type(matrix));
        let holds = vector.is_some_and(|vector| {
            let is_allowed = |&bits: &u32| bits >= needed && vector.len == bits * scale;
            !vector.scalable && vector.element == TypeId::I32 && FORMAT_BITS.iter().any(is_allowed)
        });
        call.require(
            matrix,
            holds,
            "amdgpu-matrix-format",
            "be a vector of as many `i32` as its format, or a wider one, needs",
        )
    })
}

fn cooperative_atomic(call: &Call) -> Check {
    let holds = matches!(call.types().address_space(call.arg_type(0)), Some(0 | 1));
    call.require(0, holds, ADDRESS_SPACE, "point to flat or global memory")?;
    let last = call.site.args.len() - 1;
    let holds = matches!(call.arg(last), Value::Node(scope)
        if matches!(call.context.metadata.node(scope).operands, [Md::String(_)]));
    call.require(last, holds, "intrinsic-metadata", "be a node that holds one string, the scope")
}
