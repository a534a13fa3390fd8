; Only unwind edges may enter %pad, so its
; landingpad must stay at the top.
; Click between two instructions in the graph
; to see whether the block may be split there.

declare void @may_throw()
declare void @use(i32)
declare i32 @personality(...)

define void @f(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %left, label %right
left:
  invoke void @may_throw() to label %done unwind label %pad
right:
  invoke void @may_throw() to label %done unwind label %pad
pad:
  %who = phi i32 [ 1, %left ], [ 2, %right ]
  %exn = landingpad { ptr, i32 } cleanup
  call void @use(i32 %who)
  resume { ptr, i32 } %exn
done:
  %from = phi i32 [ 3, %left ], [ 4, %right ]
  call void @use(i32 %from)
  ret void
}
