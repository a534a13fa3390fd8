; LIT: --lens cycles

; LLVM 22 blames the exit from %b3 on the wrong cycle, and so takes the uniform %p7 for divergent.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f0(i32 %0) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %b1

b1:
  br label %b2

b2:
  %v2 = add i32 0, 50
  switch i32 %0, label %b7 [
    i32 0, label %b3
  ]

b3:
  switch i32 %lane, label %b5 [
    i32 1, label %b2
  ]

b5:
  br label %b5

b7:
  %p7 = phi i32 [ %v2, %b2 ]
  br label %b1
}

declare i32 @llvm.amdgcn.workitem.id.x()
