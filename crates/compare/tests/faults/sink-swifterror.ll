; A swifterror value may only be loaded, stored to or passed on, so nothing may sink.
; LLVM 22 asks only %right's store, gives the two pointers a phi, and aborts in the verifier.

define void @f(i1 %c, ptr %plain, ptr swifterror %error) {
entry:
  br i1 %c, label %left, label %right
left:
  store ptr null, ptr %error
  br label %join
right:
  store ptr null, ptr %plain
  br label %join
join:
  ret void
}
