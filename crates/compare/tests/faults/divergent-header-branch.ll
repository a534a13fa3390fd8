; Each lane reaches %check in the iteration of its own number, and leaves if %n is 0.
; LLVM 22 finds no divergent exit, and calls %last uniform.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %stop = icmp eq i32 %n, 0
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %mine = icmp eq i32 %i, %lane
  br i1 %mine, label %check, label %latch
check:
  br i1 %stop, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  br label %head
exit:
  %last = add i32 %i, 1
  ret void
}
