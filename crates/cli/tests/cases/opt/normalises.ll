; Reading fills in the data layout and alignments, and respells constants and flags.
; SAME: opt -S == opt-22 -S
; SAME: opt -S | opt -S == opt-22 -S | opt-22 -S
; expect: valid

target triple = "x86_64-unknown-linux-gnu"

@"plain" = global i8 255
@zeros = global [2 x i32] [i32 0, i32 0]

define i32 @f(ptr %p, i1 %c) {
entry:
  %v = load i32, ptr %p
  br i1 1, label %then, label %join
then:
  %w = add nsw nuw i32 %v, 4294967295
  br label %join
join:
  %r = phi i32 [ %v, %entry ], [ %w, %then ]
  ret i32 %r
}
