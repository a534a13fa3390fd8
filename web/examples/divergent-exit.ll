; Threads leave the loop at different times.
; %next is uniform inside it, yet %twice,
; which uses it outside, is divergent.

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @f(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %tid
  br i1 %more, label %loop, label %exit
exit:
  %twice = shl i32 %next, 1
  store i32 %twice, ptr addrspace(1) %out, align 4
  ret void
}
