; Ranges from branch conditions, switch cases and a loop's back edge.
; Right, and what LLVM 22.1.8 does:
;   @branch   %x is [10,30) in %yes and [30,10) in %no; %double [20,59); %small true
;   @cases    %x is [0,3) in %low, [9,10) in %nine and [10,9) in %other
;   @counter  %i [0,100); %next [1,101) in %loop and [100,101) in %exit
; expect: range @branch %x %yes [10,30)
; expect: range @branch %x %no [30,10)
; expect: range @branch %double %yes [20,59)
; expect: cmp @branch %small true
; expect: range @cases %x %low [0,3)
; expect: range @cases %x %nine [9,10)
; expect: range @cases %x %other [10,9)
; expect: range @counter %i %loop [0,100)
; expect: range @counter %next %loop [1,101)
; expect: range @counter %next %exit [100,101)
; RUN: ranges
; RUN: ranges --value x --block yes
; RUN: ranges -f cases --value x --unsigned
; RUN: ranges --value next --block loop --edge-to exit --json
; RUN: ranges -f counter --json
; FAIL: ranges -f branch --value double --block no
; FAIL: ranges --value x --block yes --edge-to no

define i8 @branch(i8 %x) {
entry:
  %shifted = add i8 %x, -10
  %inside = icmp ult i8 %shifted, 20
  br i1 %inside, label %yes, label %no
yes:
  %double = shl i8 %x, 1
  %small = icmp ult i8 %x, 30
  ret i8 %double
no:
  ret i8 %x
}

define i8 @cases(i8 %x) {
entry:
  switch i8 %x, label %other [ i8 0, label %low
                               i8 2, label %low
                               i8 9, label %nine ]
low:
  ret i8 %x
nine:
  ret i8 %x
other:
  ret i8 %x
}

define i8 @counter() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 100
  br i1 %more, label %loop, label %exit
exit:
  ret i8 %next
}
