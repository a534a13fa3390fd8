; Each lane leaves both cycles in the outer iteration of its own number. Since %after is in a cycle
; too, LLVM 22 takes the edge to leave only the inner one, and calls %last uniform.

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %again = icmp eq i32 %n, 0
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %mine = icmp eq i32 %i, %lane
  br label %inner
inner:
  br i1 %mine, label %after, label %latch
latch:
  br i1 %again, label %inner, label %outer
after:
  %last = add i32 %i, 1
  br label %after
}
