; Each split keeps the phis right, with LLVM 22's names and order of entries.
; SAME: split -b entry --at 0 == probe split f entry 0
; SAME: split -b loop --at 1 == probe split f loop 1
; SAME: split -b loop --at 2 --back-edge == probe split-fuzz f loop 2
; SAME: split -b join --preds a,b == probe split-preds f join a b
; SAME: split -b join --preds loop,%entry,a,a == probe split-preds f join loop entry a a
; SAME: split -b entry --edge-to join == probe split-edge f entry join
; SAME: split -b entry --edge-to a == probe split-edge f entry a
; SAME: split -b b --edge-to join == probe split-edge f b join
; SAME: split -b loop --edge-to loop == probe split-edge f loop loop
; FAIL: split -b join --at 1
; REFUSE: probe split f join 1
; Near misses of that rule: just after the phis, and a dead block that only enters itself.
; SAME: split -b join --at 2 == probe split f join 2
; SAME: split -b dead --at 0 == probe split f dead 0

define i32 @f(i32 %x, i1 %c) {
entry:
  switch i32 %x, label %a [ i32 1, label %b  i32 2, label %join  i32 3, label %join  i32 4, label %loop ]
a:
  %only = phi i32 [ %x, %entry ]
  br label %join
b:
  br label %join
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %join, !llvm.loop !0
join:
  %differs = phi i32 [ %only, %a ], [ 2, %b ], [ 3, %entry ], [ 3, %entry ], [ %next, %loop ]
  %agrees = phi i32 [ 1, %a ], [ 1, %b ], [ %next, %loop ], [ 3, %entry ], [ 3, %entry ]
  ret i32 %differs
dead:
  %self = phi i32 [ 0, %dead ]
  br label %dead
}

!0 = distinct !{!0}
