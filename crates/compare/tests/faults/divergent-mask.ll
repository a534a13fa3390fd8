; The low six bits of %mask are zero, but its others are the lane's, so %masked differs within the
; second wave. LLVM 22 looks at the low bits alone, and calls it uniform.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i32 %n) !reqd_work_group_size !0 {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %lane, 6
  %masked = and i32 %lane, %mask
  ret void
}

!0 = !{i32 128, i32 1, i32 1}
