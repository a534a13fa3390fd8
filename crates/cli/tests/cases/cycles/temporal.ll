; RUN: uniformity
; RUN: uniformity --value twice
; RUN: uniformity --value next
; RUN: uniformity --json
; RUN: uniformity --target nvptx
; SAME: opt -disable-output -passes=print<uniformity> == opt-22 -disable-output -passes=print<uniformity>
; expect: uniform @f %next
; expect: divergent @f %twice
; Temporal divergence: threads leave the loop in different iterations.
; Right, and what LLVM 22.1.8 does: %i and %next are uniform; %more, the loop's
; branch, %twice and the store are divergent. The TEMPORAL DIVERGENCE LIST has one
; entry, %next used by %twice.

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
