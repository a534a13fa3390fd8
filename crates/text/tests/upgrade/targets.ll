; Renamed and retyped intrinsics of Arm, RISC-V, WebAssembly and x86.
declare <4 x float> @llvm.aarch64.neon.addp.v4f32(<4 x float>, <4 x float>)
declare <4 x i32> @llvm.aarch64.neon.addp.v4i32(<4 x i32>, <4 x i32>)
declare void @llvm.arm.neon.vst1.v4i32(ptr, <4 x i32>, i32)
declare <4 x float> @llvm.x86.sse41.dpps(<4 x float>, <4 x float>, i32)
declare <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32>, <4 x i32>, <4 x i32>)
declare <8 x i16> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float>, <4 x float>)
declare <4 x float> @llvm.x86.xop.vfrcz.ss(<4 x float>, <4 x float>)
declare i64 @llvm.riscv.sm4ks.i64(i64, i64, i8)

define void @f(<4 x i32> %v, <4 x float> %w, <16 x i8> %bytes, i64 %x, ptr %p, <vscale x 4 x i32> %s) {
  %a = tail call <4 x i32> @llvm.arm.neon.vclz.v4i32(<4 x i32> %v)
  %b = tail call <4 x i32> @llvm.arm.neon.vqaddu.v4i32(<4 x i32> %a, <4 x i32> %v)
  %c = call <4 x float> @llvm.arm.neon.vrintz.v4f32(<4 x float> %w)
  %d = call <4 x float> @llvm.aarch64.neon.addp.v4f32(<4 x float> %c, <4 x float> %w)
  %e = call <4 x float> @llvm.aarch64.neon.bfmmla.v4f32.v16i8(<4 x float> %d, <16 x i8> %bytes, <16 x i8> %bytes)
  %f = call i64 @llvm.aarch64.rbit.i64(i64 %x)
  %g = call <vscale x 4 x i32> @llvm.aarch64.sve.rev.nxv4i32(<vscale x 4 x i32> %s)
  tail call void @llvm.arm.neon.vst1.v4i32(ptr %p, <4 x i32> %b, i32 1)
  %h = call <4 x float> @llvm.x86.sse41.dpps(<4 x float> %e, <4 x float> %w, i32 255)
  %i = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %v, <4 x i32> %b, <4 x i32> zeroinitializer)
  %j = call <8 x i16> @llvm.x86.avx512bf16.cvtne2ps2bf16.128(<4 x float> %h, <4 x float> %w)
  %k = call <4 x float> @llvm.x86.xop.vfrcz.ss(<4 x float> %w, <4 x float> %h)
  %l = call i64 @llvm.riscv.sm4ks.i64(i64 %f, i64 %x, i8 2)
  %m = call <4 x float> @llvm.wasm.fms.v4f32(<4 x float> %w, <4 x float> %w, <4 x float> %k)
  ret void
}
