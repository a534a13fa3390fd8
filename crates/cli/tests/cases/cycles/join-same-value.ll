; Both sides of the divergent branch give %enabled one value. Like LLVM, irlens is cautious.
; SAME: opt -disable-output -passes=print<uniformity> == opt-22 -disable-output -passes=print<uniformity>
; expect: divergent @same_on_both %enabled
; expect: valid
; expect: divergent @same_on_both %path

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @same_on_both(ptr addrspace(1) %out, i32 %mode) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %off = icmp eq i32 %mode, 0
  br i1 %off, label %meet, label %fork

fork:
  %low = icmp ult i32 %lane, 8
  br i1 %low, label %extra, label %meet

extra:
  store i32 0, ptr addrspace(1) %out, align 4
  br label %meet

meet:
  %enabled = phi i32 [ 0, %entry ], [ 1, %fork ], [ 1, %extra ]
  %path = phi i32 [ 0, %entry ], [ 1, %fork ], [ 2, %extra ]
  %sum = add i32 %enabled, %path
  store i32 %sum, ptr addrspace(1) %out, align 4
  ret void
}
