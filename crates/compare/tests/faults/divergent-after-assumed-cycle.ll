; %first is uniform within an iteration, but lanes leave in different ones.
; Since the cycle is assumed divergent, LLVM 22 does not look for uses after it, and calls %last uniform.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %lane, %n
  br i1 %low, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %next, %b ]
  br label %b
b:
  %j = phi i32 [ 0, %entry ], [ %i, %a ]
  %next = add i32 %j, 1
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %next)
  %more = icmp ult i32 %next, %lane
  br i1 %more, label %a, label %exit
exit:
  %last = add i32 %first, 1
  ret void
}
