; A uniform and a divergent exit meet at a phi of constants. LLVM 22 sees it in one order only.
; RUN: uniformity
; DIFFER: opt -disable-output -passes=print<uniformity> != opt-22 -disable-output -passes=print<uniformity>
; expect: valid
; expect: divergent @search %found
; expect: uniform @search %i
; expect: divergent @search_swapped %found

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @search(ptr addrspace(1) %out, i32 %limit) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head

head:
  %i = phi i32 [ 0, %entry ], [ %i.next, %probe ]
  %spent = icmp uge i32 %i, %limit
  br i1 %spent, label %exit, label %probe

probe:
  %i.next = add i32 %i, 1
  %hit = icmp eq i32 %i, %lane
  br i1 %hit, label %exit, label %head

exit:
  %found = phi i32 [ 0, %head ], [ 1, %probe ]
  store i32 %found, ptr addrspace(1) %out, align 4
  ret void
}

define amdgpu_kernel void @search_swapped(ptr addrspace(1) %out, i32 %limit) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %head

head:
  %i = phi i32 [ 0, %entry ], [ %i.next, %count ]
  %hit = icmp eq i32 %i, %lane
  br i1 %hit, label %exit, label %count

count:
  %i.next = add i32 %i, 1
  %spent = icmp uge i32 %i.next, %limit
  br i1 %spent, label %exit, label %head

exit:
  %found = phi i32 [ 1, %head ], [ 0, %count ]
  store i32 %found, ptr addrspace(1) %out, align 4
  ret void
}
