//! Tells AMDGPU's scalar registers, which a wave shares, from its vector registers.

use irlens_ir::{ConstraintKind, Context, InlineAsm, TypeId};

/// Scalar registers with names of their own, by how those start.
const SPECIAL: [&str; 9] =
    ["vcc", "exec", "m0", "scc", "ttmp", "flat_scratch", "xnack_mask", "tba", "tma"];

const SCALAR_REGISTER_COUNT: u32 = 106;

/// Whether all outputs of `asm`, or else the chosen one, are in scalar registers.
pub(super) fn has_scalar_outputs(context: &Context, asm: InlineAsm, chosen: Option<u32>) -> bool {
    let result = context.types.signature(asm.signature).result;
    let constraints = asm.parse_constraints(context).unwrap_or_default();
    let outputs = constraints.iter().filter(|it| it.kind == ConstraintKind::Output);
    let mut wanted = outputs.zip(0..).filter(|&(_, index)| chosen.is_none_or(|it| it == index));
    wanted.all(|(output, index)| {
        let member = context.types.struct_body(result).and_then(|it| it.fields.get(index as usize));
        match output.codes {
            [b's' | b'r', ..] => fits_scalar_registers(context, member.copied().unwrap_or(result)),
            [b'{', name @ .., b'}'] => str::from_utf8(name).is_ok_and(is_scalar),
            _ => false,
        }
    })
}

fn is_scalar(name: &str) -> bool {
    let number = name.strip_prefix('s').and_then(|rest| {
        rest.trim_start_matches('[').split([':', ']']).next()?.parse::<u32>().ok()
    });
    number.is_some_and(|number| number < SCALAR_REGISTER_COUNT)
        || SPECIAL.iter().any(|special| name.starts_with(special))
}

/// Whether some class of scalar registers has the size of `ty`.
fn fits_scalar_registers(context: &Context, ty: TypeId) -> bool {
    let types = &context.types;
    let lane = types.scalar(ty);
    if lane == TypeId::I8 {
        return false;
    }
    let bits = types.primitive_bits(ty);
    types.is_ptr(lane) || matches!(bits, 16 | 512 | 1024) || bits.is_multiple_of(32) && bits <= 384
}

/// Whether `llvm.read_register` of this name and type differs between threads. An `i1` is one
/// thread's bit of a mask.
pub(super) fn is_read_divergent(name: &[u8], ty: TypeId) -> bool {
    ty == TypeId::I1 || matches!(name, [b'v' | b'a', ..]) && !name.starts_with(b"vcc")
}
