; %own is each lane's number. LLVM 22 spreads a terminator's divergence only along its edges, and
; calls %sum uniform.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %own = callbr i32 asm "v_mov_b32 $0, $1", "=v,v"(i32 %lane) to label %next []
next:
  %sum = add i32 %own, 1
  ret void
}
