//! Tells AMDGPU's scalar registers, which a wave shares, from its vector registers.

use irlens_ir::{ConstraintKind, Context, FloatKind, InlineAsm, Type, TypeId};

use super::wave::Wave;

/// Scalar registers with names of their own, by how those start.
const SPECIAL: [&str; 9] =
    ["vcc", "exec", "m0", "scc", "ttmp", "flat_scratch", "xnack_mask", "tba", "tma"];

const SCALAR_REGISTER_COUNT: u64 = 106;

/// Whether all outputs of `asm`, or else the chosen one, are in scalar registers.
pub(super) fn has_scalar_outputs(
    context: &Context,
    wave: Wave,
    asm: InlineAsm,
    chosen: Option<u32>,
) -> bool {
    let result = context.types.signature(asm.signature).result;
    let constraints = asm.parse_constraints(context).unwrap_or_default();
    let outputs = constraints.iter().filter(|it| it.kind == ConstraintKind::Output);
    let mut wanted = outputs.zip(0..).filter(|&(_, index)| chosen.is_none_or(|it| it == index));
    wanted.all(|(output, index)| {
        let member = context.types.struct_body(result).and_then(|it| it.fields.get(index as usize));
        let ty = member.copied().unwrap_or(result);
        match output.codes {
            [b's' | b'r', ..] => has_scalar_class(context, wave, ty),
            [b'{', name @ .., b'}'] => {
                str::from_utf8(name).is_ok_and(|it| is_scalar(context, it, ty))
            }
            _ => false,
        }
    })
}

/// Whether `name` is a scalar register, or a run of them, that holds a `ty`.
fn is_scalar(context: &Context, name: &str, ty: TypeId) -> bool {
    let number = |text: &str| text.parse().ok().filter(|&it: &u64| it < SCALAR_REGISTER_COUNT);
    let bits = bits(context, ty);
    if let Some(run) = name.strip_prefix("s[").and_then(|rest| rest.strip_suffix(']')) {
        let (first, last) = run.split_once(':').unwrap_or((run, run));
        let count = || number(last)?.checked_sub(number(first)?).map(|distance| distance + 1);
        return count().is_some_and(|count| 32 * count == bits);
    }
    match name.strip_prefix('s').and_then(number) {
        Some(_) => context.types.vector(ty).is_none() || bits == 32,
        None => SPECIAL.iter().any(|special| name.starts_with(special)),
    }
}

/// Whether some class of scalar registers is for values of `ty`.
fn has_scalar_class(context: &Context, wave: Wave, ty: TypeId) -> bool {
    let lane = context.types.scalar(ty);
    let lanes = context.types.shape(ty).map(|(len, _)| len);
    match (bits(context, lane), lanes) {
        (16, None) => {
            wave.has_16_bit_instructions || context[lane] != Type::Float(FloatKind::BFloat)
        }
        (32 | 64 | 128, None) => true,
        (16, Some(2 | 4 | 8 | 16 | 32)) => wave.has_16_bit_instructions,
        (32, Some(2..=12 | 16 | 32)) | (64, Some(2..=4 | 8 | 16)) => true,
        _ => false,
    }
}

fn bits(context: &Context, ty: TypeId) -> u64 {
    let types = &context.types;
    if types.is_sized(ty) { context.layout.size_in_bits(types, ty) } else { 0 }
}

/// Whether `llvm.read_register` of this name and type differs between threads. An `i1` is one
/// thread's bit of a mask.
pub(super) fn is_read_divergent(name: &[u8], ty: TypeId) -> bool {
    ty == TypeId::I1 || matches!(name, [b'v' | b'a', ..]) && !name.starts_with(b"vcc")
}
