; Intrinsics of single targets.

; CASE valid
define amdgpu_cs_chain void @f(i32 inreg %scalar, i32 %vector) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %scalar, i32 0)
  call i32 @llvm.amdgcn.set.inactive.chain.arg(i32 0, i32 %vector)
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<6 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 4, i32 0, i32 0, i32 0, i32 0, i32 0)
  call void (ptr, i32, i8, i8, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i8 inreg 0, i8 0, i32 0)
  unreachable
}

; CASE valid
declare amdgpu_gfx_whole_wave i8 @wave(i1, i8 inreg)
define void @f() {
  call i8 (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @wave, i8 inreg 0)
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr null, i32 0, metadata !{!"agent"})
  ret void
}

; CASE amdgpu-caller-convention
define void @f() {
  call void (ptr, i32, i8, i8, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i8 inreg 0, i8 0, i32 0)
  unreachable
}

; CASE amdgpu-register-class
define amdgpu_cs void @f() {
  call void (ptr, i32, i8, i8, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i8 0, i8 0, i32 0)
  unreachable
}

; CASE amdgpu-chain-returns
define amdgpu_cs void @f() {
  call void (ptr, i32, i8, i8, i32, ...) @llvm.amdgcn.cs.chain(ptr null, i32 -1, i8 inreg 0, i8 0, i32 0)
  ret void
}

; CASE amdgpu-register-class
define void @f(i32 %vector) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %vector, i32 0)
  ret void
}

; CASE amdgpu-whole-wave
declare amdgpu_gfx_whole_wave i8 @wave(i1, i8 inreg)
define void @f() {
  call i8 (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @wave, i8 0)
  ret void
}

; CASE amdgpu-matrix-format
define void @f() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<4 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 2, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CASE intrinsic-immediate
define void @f() {
  call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> poison, <8 x i32> poison, <4 x float> poison, i32 5, i32 0, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CASE intrinsic-address-space
define void @f() {
  call void @llvm.amdgcn.s.prefetch.data(ptr addrspace(3) null, i32 1)
  ret void
}

; CASE intrinsic-metadata
define void @f() {
  call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B(ptr null, i32 0, metadata !{})
  ret void
}

; CASE intrinsic-immediate
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 28)
  ret void
}

; CASE intrinsic-immediate
define void @f() {
  call void @llvm.aarch64.prefetch(ptr null, i32 0, i32 0, i32 2, i32 0)
  ret void
}
