; The slot of llvm.gcroot has to be an alloca, so nothing may sink.
; LLVM 22 gives the slots a phi, and aborts in the verifier. It does so for llvm.stackprotector too.

define void @f(i1 %c) gc "shadow-stack" {
entry:
  %first = alloca ptr
  %second = alloca ptr
  br i1 %c, label %left, label %right
left:
  call void @llvm.gcroot(ptr %first, ptr null)
  br label %join
right:
  call void @llvm.gcroot(ptr %second, ptr null)
  br label %join
join:
  ret void
}
