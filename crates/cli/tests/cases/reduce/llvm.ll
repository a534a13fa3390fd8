; LLVM 22 sinks the stores and aborts, for which nothing else here matters.
; SAME: opt-22 -S | reduce --keep crashes=sink == opt-22 -S | reduce --keep sink-rule=swifterror-operand
; ACCEPT: opt-22 -S | reduce --keep differs=sink | opt-22 -disable-output

declare void @note(i32)

define void @f(i1 %c, ptr %plain, ptr swifterror %error) {
entry:
  call void @note(i32 0)
  br i1 %c, label %left, label %right
left:
  store ptr null, ptr %error
  call void @note(i32 1)
  br label %join
right:
  store ptr null, ptr %plain
  call void @note(i32 2)
  br label %join
join:
  ret void
}
