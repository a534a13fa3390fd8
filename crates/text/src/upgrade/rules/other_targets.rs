//! Outdated intrinsics of Arm, AArch64, RISC-V and x86.

use super::{Old, Rule, When, common, is_among, lanes};

pub(super) const ARM: &[Rule] = &[
    Rule::adapt("rbit*", "llvm.bitreverse", &[1]),
    Rule::adapt("thread.pointer", "llvm.thread.pointer", &[0]),
    Rule::adapt("neon.vclz.*", "llvm.ctlz", &[1]),
    Rule::adapt("neon.vcnt.*", "llvm.ctpop", &[1]),
    Rule::rename("neon.vqadds.*", "llvm.sadd.sat"),
    Rule::rename("neon.vqaddu.*", "llvm.uadd.sat"),
    Rule::rename("neon.vqsubs.*", "llvm.ssub.sat"),
    Rule::rename("neon.vqsubu.*", "llvm.usub.sat"),
    Rule::rename("neon.vrinta.*", "llvm.round"),
    Rule::rename("neon.vrintm.*", "llvm.floor"),
    Rule::rename("neon.vrintn.* mve.vrintn.v*", "llvm.roundeven"),
    Rule::rename("neon.vrintp.*", "llvm.ceil"),
    Rule::rename("neon.vrintx.*", "llvm.rint"),
    Rule::rename("neon.vrintz.*", "llvm.trunc"),
    Rule::adapt("neon.bfmmla.v4f32.v16i8", "llvm.arm.neon.bfmmla", &[]),
    Rule::adapt("neon.bfmlalb.v4f32.v16i8", "llvm.arm.neon.bfmlalb", &[]),
    Rule::adapt("neon.bfmlalt.v4f32.v16i8", "llvm.arm.neon.bfmlalt", &[]),
    Rule::expand("mve.vctp64", lanes::tail_predicate).when(When::Mistyped),
];

pub(super) const AARCH64: &[Rule] = &[
    Rule::adapt("rbit* neon.rbit*", "llvm.bitreverse", &[1]),
    Rule::adapt("thread.pointer", "llvm.thread.pointer", &[0]),
    Rule::rename("neon.frintn*", "llvm.roundeven"),
    Rule::rename("neon.addp*", "llvm.aarch64.neon.faddp").when(ON_FLOATS),
    Rule::rename("sve.addqv*", "llvm.aarch64.sve.faddqv").when(ON_FLOATS),
    Rule::rename("sve.rev.nxv*", "llvm.vector.reverse"),
    Rule::adapt("neon.bfmmla.v4f32.v16i8", "llvm.aarch64.neon.bfmmla", &[]),
    Rule::adapt("neon.bfmlalb.v4f32.v16i8", "llvm.aarch64.neon.bfmlalb", &[]),
    Rule::adapt("neon.bfmlalt.v4f32.v16i8", "llvm.aarch64.neon.bfmlalt", &[]),
    Rule::adapt("sve.bfdot.lane", "llvm.aarch64.sve.bfdot.lane.v2", &[]),
    Rule::adapt("sve.bfmlalb.lane", "llvm.aarch64.sve.bfmlalb.lane.v2", &[]),
    Rule::adapt("sve.bfmlalt.lane", "llvm.aarch64.sve.bfmlalt.lane.v2", &[]),
    Rule::tolerate("neon.bfcvt* sve.fcvt.bf16f32 sve.fcvtnt.bf16f32"),
    Rule::tolerate("sve.ld2.nxv* sve.ld3.nxv* sve.ld4.nxv*"),
    Rule::tolerate("sve.tuple.create* sve.tuple.get* sve.tuple.set*"),
];

const ON_FLOATS: When =
    When::Passes(|old, types| types.is_float(types.scalar(types.signature(old.ty).result)));

/// These were once overloaded on the register's width, or took an `i8`.
pub(super) const RISCV: &[Rule] = &[
    Rule::retype("aes32dsi aes32dsmi aes32esi aes32esmi", &[]),
    narrowed("sha256sig0*", "llvm.riscv.sha256sig0"),
    narrowed("sha256sig1*", "llvm.riscv.sha256sig1"),
    narrowed("sha256sum0*", "llvm.riscv.sha256sum0"),
    narrowed("sha256sum1*", "llvm.riscv.sha256sum1"),
    narrowed("sm3p0*", "llvm.riscv.sm3p0"),
    narrowed("sm3p1*", "llvm.riscv.sm3p1"),
    narrowed("sm4ed*", "llvm.riscv.sm4ed"),
    narrowed("sm4ks*", "llvm.riscv.sm4ks"),
];

const fn narrowed(names: &'static str, to: &'static str) -> Rule {
    Rule::adapt(names, to, &[]).when(When::Passes(|old, types| {
        old.instance.is_none() && types.parts(old.ty).any(|ty| types.int_bits(ty) != Some(32))
    }))
}

pub(super) const X86: &[Rule] = &[
    Rule::rename("seh.recoverfp", "llvm.eh.recoverfp"),
    Rule::unnamed(
        "ssse3.pabs.b.128 ssse3.pabs.w.128 ssse3.pabs.d.128 avx2.pabs.*",
        "llvm.abs",
        &[0],
    ),
    Rule::unnamed("sse2.pmaxs.w sse41.pmaxs* avx2.pmaxs*", "llvm.smax", &[0]),
    Rule::unnamed("sse2.pmaxu.b sse41.pmaxu* avx2.pmaxu*", "llvm.umax", &[0]),
    Rule::unnamed("sse2.pmins.w sse41.pmins* avx2.pmins*", "llvm.smin", &[0]),
    Rule::unnamed("sse2.pminu.b sse41.pminu* avx2.pminu*", "llvm.umin", &[0]),
    Rule::unnamed("sse2.padds.* avx2.padds.* avx512.padds.*", "llvm.sadd.sat", &[0]),
    Rule::unnamed("sse2.paddus.* avx2.paddus.*", "llvm.uadd.sat", &[0]),
    Rule::unnamed("sse2.psubs.* avx2.psubs.* avx512.psubs.*", "llvm.ssub.sat", &[0]),
    Rule::unnamed("sse2.psubus.* avx2.psubus.*", "llvm.usub.sat", &[0]),
    Rule::unnamed("sse.sqrt.p* sse2.sqrt.p* avx.sqrt.p*", "llvm.sqrt", &[0]),
    Rule::unnamed("fma.vfmadd.p*", "llvm.fma", &[0]),
    Rule::retype("sse41.insertps sse41.dppd sse41.dpps sse41.mpsadbw avx.dp.ps.256", &[]),
    Rule::retype("avx2.mpsadbw sse41.ptest* xop.vpermil2* avx512bf16.*", &[]),
    Rule::retype(
        "avx2.vpdpb* avx2.vpdpw* avx10.vpdpb* avx10.vpdpw* avx512.vpdpb* avx512.vpdpw*",
        &[],
    ),
    Rule::retype("xop.vfrcz.ss xop.vfrcz.sd", &[]).params(2).by(|rewriter| {
        let call = common::call_without(rewriter, 0)?;
        rewriter.succeed(call)
    }),
    Rule::expand("sse.add.ss sse.sub.ss sse.mul.ss sse.div.ss sse.sqrt.ss", lanes::first_lane),
    Rule::expand("sse2.add.sd sse2.sub.sd sse2.mul.sd sse2.div.sd sse2.sqrt.sd", lanes::first_lane),
    Rule::expand("sse2.pcmpeq.* sse2.pcmpgt.* avx2.pcmpeq.* avx2.pcmpgt.*", lanes::compare),
    Rule::expand("xop.vpcom*", lanes::compare_by_condition),
    Rule::expand("sse41.pmovsx* sse41.pmovzx* avx2.pmovsx* avx2.pmovzx*", lanes::extend),
    Rule::expand("vcvtph2ps.*", lanes::halves_to_floats),
    Rule::tolerate("rdtscp avx512.mask.cmp.p* addcarry.u* addcarryx.u* subborrow.u*"),
    Rule::tolerate("avx* fma* sse* xop.*").when(When::Passes(|old, _| is_retired_x86(old))),
];

/// Whether the name is unknown, and of an operation that x86 once had intrinsics for.
fn is_retired_x86(old: &Old<'_>) -> bool {
    const OPERATIONS: &str = "add and andn blend* broadcast* cmp compress conflict crc32 cvt* \
        dbpsadbw div expand fpclass insert* kand* knot kor* kunpck* kxnor kxor load* lzcnt max min \
        mov* mul or pabs pack* padd* palignr pand* pavg* pblend* pbroadcast* pcmp* perm* pmadd* \
        pmax* pmin* pmov* pmul* por pro* pshuf* psll* psra* psrl* psub* pternlog ptest* punpck* \
        pxor shuf sqrt store* sub ucmp unpck* valign vbroadcast* vcvtph2ps vextract* vfm* vfnm* \
        vinsert* vpcmov vpdp* vperm* vpmadd52* vprot* vpsh* xor";
    let mut words = old.name.split(|&byte| byte == b'.').skip(3);
    let operation = words.find(|word| !word.starts_with(b"mask"));
    old.intrinsic.is_none() && operation.is_some_and(|word| is_among(word, OPERATIONS))
}
