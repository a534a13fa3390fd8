; about: A dead block ends in an indirectbr whose edges are both critical.
; right: Edges out of an indirectbr cannot be split, so they stay as they are.
; llvm22: right - `opt-22 -S -passes=gvn` keeps the edges and folds %from to 2.
; expect: valid
; FAIL: split -b jump --edge-to shared
; FAIL: split -b shared --preds jump,direct
; REFUSE: probe split-edge computed_goto jump shared
; REFUSE: probe split-preds computed_goto shared jump direct
; SAME: split -b direct --edge-to shared == probe split-edge computed_goto direct shared

declare void @note(i32)

define i32 @computed_goto(ptr %dest, i1 %c) {
entry:
  br i1 false, label %jump, label %direct

jump:
  indirectbr ptr %dest, [label %shared, label %lone]

direct:
  br i1 %c, label %shared, label %lone

shared:
  %from = phi i32 [ 1, %jump ], [ 2, %direct ]
  call void @note(i32 %from)
  ret i32 %from

lone:
  ret i32 0
}
