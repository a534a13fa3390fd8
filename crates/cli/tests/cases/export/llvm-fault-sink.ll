; RUN: export --format lit --lens sink --block join --scope reduced
; LIT: --lens sink --block join
; LIT: --lens sink --block join --scope reduced

; Here %error is in the second candidate.
; LLVM 22 asks only the first, builds the phi
; and aborts in its verifier. Nothing may sink.

declare void @mark(i32)

define void @f(i1 %c, ptr %plain, ptr swifterror %error) {
entry:
  call void @mark(i32 0) nomerge
  br i1 %c, label %left, label %right
left:
  call void @mark(i32 1) nomerge
  store ptr null, ptr %error, align 8
  br label %join
right:
  call void @mark(i32 2) nomerge
  store ptr null, ptr %plain, align 8
  br label %join
join:
  call void @mark(i32 3) nomerge
  ret void
}
