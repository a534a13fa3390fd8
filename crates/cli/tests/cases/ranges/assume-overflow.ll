; Ranges from llvm.assume and from the flag of an overflow intrinsic.
; Right, and what LLVM 22.1.8 does:
;   @assumed  %x [0,16) in both blocks; %y [4,20); %big false; %bounded itself unknown
;   @checked  %x [0,56) in %good and [56,0) in %bad; %sum [-56,0); %fits true
; expect: range @assumed %x %entry [0,16)
; expect: range @assumed %x %next [0,16)
; expect: range @assumed %y %next [4,20)
; expect: cmp @assumed %big false
; expect: cmp @assumed %bounded unknown
; expect: range @checked %x %good [0,56)
; expect: range @checked %x %bad [56,0)
; expect: range @checked %sum %good [-56,0)
; expect: cmp @checked %fits true
; RUN: ranges

define i32 @assumed(i32 %x) {
entry:
  %bounded = icmp ult i32 %x, 16
  call void @llvm.assume(i1 %bounded)
  br label %next
next:
  %y = add i32 %x, 4
  %big = icmp ugt i32 %y, 19
  ret i32 %y
}

define i8 @checked(i8 %x) {
entry:
  %pair = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 200)
  %wrapped = extractvalue { i8, i1 } %pair, 1
  br i1 %wrapped, label %bad, label %good
good:
  %fits = icmp ult i8 %x, 56
  %sum = extractvalue { i8, i1 } %pair, 0
  ret i8 %sum
bad:
  ret i8 %x
}
