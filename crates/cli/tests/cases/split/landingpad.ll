; Splitting a landing-pad block. Only unwind edges may enter %pad.
; Right, and what LLVM 22.1.8 does (`probe MODE FILE f ...`):
;   split-fuzz pad 2      %pad falls through to a new %BB; no back edge is added
;   split-fuzz done 1     an ordinary block gets `br i1 true, label %done, label %BB`
;                         and %from gains [ poison, %done ]
;   split-preds pad left  the pad is cloned into %pad.split and %pad.split.split-lp,
;                         and %lpad.phi replaces %exn
;   split-edge left pad   refused (a critical edge into a pad)
; `split pad 0`, `split pad 1` and `split done 0` are illegal. LLVM does not check:
; it splits, and the result fails verification (probe exits with 3).
; RUN: pads
; SAME: split -f f -b pad --at 2 == probe split f pad 2
; SAME: split -f f -b pad --at 2 --back-edge == probe split-fuzz f pad 2
; SAME: split -f f -b done --at 1 --back-edge == probe split-fuzz f done 1
; SAME: split -f f -b entry --at 0 --back-edge == probe split-fuzz f entry 0
; SAME: split -f f -b pad --preds left == probe split-preds f pad left
; SAME: split -f f -b pad --preds left,right == probe split-preds f pad left right
; SAME: split -f f -b left --edge-to done == probe split-edge f left done
; FAIL: split -f f -b left --edge-to pad
; FAIL: split -f f -b pad --at 0
; FAIL: split -f f -b pad --at 1
; FAIL: split -f f -b done --at 0
; REFUSE: probe split-edge f left pad
; REFUSE: probe split f pad 1
; REFUSE: probe split f done 0
; FAIL: split -f f -b pad --at 2 --back-edge --try-anyway
; FAIL: split -f f -b entry --at 0 --back-edge --try-anyway
; FAIL: split -f f -b left --edge-to pad --try-anyway

declare void @may_throw()
declare void @use(i32)
declare i32 @personality(...)

define void @f(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %left, label %right
left:
  invoke void @may_throw() to label %done unwind label %pad
right:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %who = phi i32 [ 1, %left ], [ 2, %right ]
  %exn = landingpad { ptr, i32 } cleanup
  call void @use(i32 %who)
  resume { ptr, i32 } %exn
done:
  %from = phi i32 [ 3, %left ], [ 4, %right ]
  call void @use(i32 %from)
  ret void
}
