; RUN: cycles --function divergent_entry
; RUN: uniformity
; SAME: opt -disable-output -passes=print<uniformity> == opt-22 -disable-output -passes=print<uniformity>
; expect: divergent @divergent_entry %invariant
; expect: uniform @uniform_entry %invariant
; An irreducible cycle; print<cycles> gives `entries(b a)`, so %b is the header.
; Right, and what LLVM 22.1.8 does:
;   @divergent_entry  the cycle is assumed divergent: every value in it is divergent,
;                     even %invariant; the unconditional branch is not
;   @uniform_entry    only %tid is divergent

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @divergent_entry(i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %pick = icmp eq i32 %tid, 0
  br i1 %pick, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j.next, %b ]
  %i.next = add i32 %i, 1
  %invariant = mul i32 %n, 3
  br label %b
b:
  %j = phi i32 [ 0, %entry ], [ %i.next, %a ]
  %j.next = add i32 %j, 2
  %more = icmp ult i32 %j.next, %n
  br i1 %more, label %a, label %exit
exit:
  ret void
}

define amdgpu_kernel void @uniform_entry(i32 %n) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %pick = icmp eq i32 %n, 0
  br i1 %pick, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j.next, %b ]
  %i.next = add i32 %i, 1
  %invariant = mul i32 %n, 3
  br label %b
b:
  %j = phi i32 [ 0, %entry ], [ %i.next, %a ]
  %j.next = add i32 %j, 2
  %more = icmp ult i32 %j.next, %n
  br i1 %more, label %a, label %exit
exit:
  ret void
}
