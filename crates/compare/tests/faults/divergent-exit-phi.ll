; Lanes below %n leave from %body and see 1. The others leave from %head and see 0.
; LLVM 22 calls %found uniform.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %next = add i32 %i, 1
  %hit = icmp eq i32 %i, %lane
  br i1 %hit, label %exit, label %head
exit:
  %found = phi i32 [ 0, %head ], [ 1, %body ]
  ret void
}
