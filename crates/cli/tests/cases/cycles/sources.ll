; Each kind of source of divergence, and of operation that is uniform whatever its operands.
; RUN: uniformity
; RUN: uniformity --target nvptx
; SAME: opt -disable-output -passes=print<uniformity> == opt-22 -disable-output -passes=print<uniformity>
; SAME: opt -disable-output -passes=print<uniformity> -mtriple=nvptx64 == opt-22 -disable-output -passes=print<uniformity> -mtriple=nvptx64

target triple = "amdgcn-amd-amdhsa"

declare i32 @unknown()
declare i32 @calm(i32) nodivergencesource
declare i32 @llvm.amdgcn.withdrawn(i32)

define void @callable(ptr addrspace(1) inreg %shared) {
  %global = load i32, ptr addrspace(1) %shared
  %flat = load i32, ptr null
  %turn = atomicrmw add ptr addrspace(1) %shared, i32 1 monotonic
  %called = call i32 @unknown()
  %promised = call i32 @calm(i32 1)
  %reserved = call i32 @llvm.amdgcn.withdrawn(i32 1)
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %called)
  %vector = call i32 asm "", "=v"()
  %scalar = call i32 asm "", "=s,v"(i32 %vector)
  ret void
}

define void @row(i32 %own) !reqd_work_group_size !0 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %wave = lshr i32 %x, 6
  %half = lshr i32 %x, 5
  ret void
}

!0 = !{i32 128, i32 1, i32 1}
