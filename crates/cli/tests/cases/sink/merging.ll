; What the surviving instruction keeps, and the limit of one new phi.
; Right, and what LLVM 22.1.8 does:
;   @flags_and_metadata  %mv and %m sink; the load has !range 0..20 and no !noundef,
;                        the add is `nsw` only and reads %b.sink
;   @attributes          `%m = call range(i32 0, 12) i32 @get(i32 %.sink)`, nounwind only
;   @two_phis            nothing sinks: both operands would need a phi
; expect: sunk @flags_and_metadata 2
; expect: sunk @attributes 1
; expect: sunk @two_phis 0
; RUN: sink
; RUN: sink --json
; SAME: opt -S -passes=sink-common == opt-22 -S -passes=simplifycfg<sink-common-insts;no-speculate-blocks;no-simplify-cond-branch> -simplifycfg-hoist-common=false

declare void @mark(i32)
declare i32 @get(i32)

define i32 @flags_and_metadata(i1 %c, ptr %p, i32 %a, i32 %b) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  %lv = load i32, ptr %p, align 4, !range !0
  %l = add nsw i32 %lv, %a
  br label %join
right:
  call void @mark(i32 2) nomerge
  %mv = load i32, ptr %p, align 4, !range !1, !noundef !2
  %m = add nuw nsw i32 %mv, %b
  br label %join
join:
  %r = phi i32 [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret i32 %r
}

define i32 @attributes(i1 %c) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  %l = call range(i32 0, 4) i32 @get(i32 noundef 1) nounwind cold
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = call range(i32 8, 12) i32 @get(i32 2) nounwind
  br label %join
join:
  %r = phi i32 [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret i32 %r
}

define i32 @two_phis(i1 %c, i32 %a, i32 %b) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  %l = add i32 %a, 1
  br label %join
right:
  call void @mark(i32 2) nomerge
  %m = add i32 %b, 2
  br label %join
join:
  %r = phi i32 [ %l, %left ], [ %m, %right ]
  call void @mark(i32 3) nomerge
  ret i32 %r
}

!0 = !{i32 0, i32 10}
!1 = !{i32 5, i32 20}
!2 = !{}
