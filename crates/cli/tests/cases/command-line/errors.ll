; Every error is reported, with its place, the other places involved and a hint.
; FAIL: verify
; FAIL: verify --json

define i32 @f(i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %x = add i32 1, 2
  br label %b
b:
  ret i32 %x
}
define void @g() {
  %y = frob i32 1
  %z = add i32 %nope, 1
  ret void
}
