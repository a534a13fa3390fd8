; nodivergencesource says that a call adds no divergence, not that it removes its operands'.
; LLVM 22 calls %same uniform.

target triple = "amdgcn-amd-amdhsa"

declare i32 @identity(i32) nodivergencesource

define amdgpu_kernel void @f(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %same = call i32 @identity(i32 %lane)
  ret void
}
