; RUN: uniformity --value found
; DIFFER: opt -disable-output -passes=print<uniformity> != opt-22 -disable-output -passes=print<uniformity>
; expect: divergent @f %found
; expect: uniform @f %next
; A phi of constants where a uniform exit and a divergent exit meet.
; Right: %found and the store are divergent. Threads with %tid < %n leave from %body
; and see 1; the others leave from %head and see 0.
; LLVM 22.1.8: lists the cycle under CYCLES WITH DIVERGENT EXIT, yet calls both
; uniform (LLVM 19 also calls %found uniform). Fixed by llvm-project PR 216296.

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %next = add i32 %i, 1
  %hit = icmp eq i32 %i, %tid
  br i1 %hit, label %exit, label %head
exit:
  %found = phi i32 [ 0, %head ], [ 1, %body ]
  store i32 %found, ptr addrspace(1) %out, align 4
  ret void
}
