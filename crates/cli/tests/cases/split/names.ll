; Numbered blocks, quoted names and names that are taken; and requests that name nothing.
; SAME: split -b 1 --at 0 == probe split f 1 0
; SAME: split -b %1 --edge-to %3 == probe split-edge f 1 3
; SAME: split -b 3 --preds '"a, b",1' == probe split-preds f 3 'a, b' 1
; SAME: split -b 'a, b' --at 0 --back-edge == probe split-fuzz f 'a, b' 0
; RUN: split -b 3 --at 1 --json
; FAIL: split -b 3 --at 2
; FAIL: split -b nowhere --at 0
; FAIL: split -b 3 --edge-to 1
; FAIL: split -b 3 --preds 3

define i32 @f(i1 %0) {
  br i1 %0, label %"a, b", label %3
"a, b":
  %2 = zext i1 %0 to i32
  %BB = add i32 %2, 1
  br label %3
3:
  %4 = phi i32 [ 0, %1 ], [ %BB, %"a, b" ]
  ret i32 %4
}
