; LIT: --lens cycles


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
