; about: Each arm ends the lifetime of a stack slot.
; right: Markers for different allocas stay in their arms; markers for the same alloca merge.
; llvm22: right - `opt-22 -S -passes='simplifycfg<sink-common-insts>'` sinks only in @one_slot.
; expect: valid
; expect: sunk @two_slots 0
; expect: sunk @one_slot 1
; RUN: sink
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark_left()
declare void @mark_right()
declare void @fill(ptr, ptr)
declare void @llvm.lifetime.start.p0(ptr captures(none))
declare void @llvm.lifetime.end.p0(ptr captures(none))

define void @two_slots(i1 %c) {
entry:
  %a = alloca [16 x i8], align 1
  %b = alloca [16 x i8], align 1
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %a, ptr %b)
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %join

right:
  call void @mark_right()
  call void @llvm.lifetime.end.p0(ptr %b)
  br label %join

join:
  ret void
}

define void @one_slot(i1 %c) {
entry:
  %a = alloca [16 x i8], align 1
  %b = alloca [16 x i8], align 1
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @fill(ptr %a, ptr %b)
  br i1 %c, label %left, label %right

left:
  call void @mark_left()
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %join

right:
  call void @mark_right()
  call void @llvm.lifetime.end.p0(ptr %a)
  br label %join

join:
  ret void
}
