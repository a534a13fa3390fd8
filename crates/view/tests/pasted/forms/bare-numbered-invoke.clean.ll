define void @snippet(i32 %0, i32 %1) personality ptr @__gxx_personality_v0 {
  %3 = icmp eq i32 %1, %0
  br i1 %3, label %4, label %6

4:                                                ; preds = %2
  %5 = invoke i32 @g(i32 %1)
          to label %6 unwind label %8

6:                                                ; preds = %4, %2
  %7 = phi i32 [ 0, %2 ], [ %5, %4 ]
  switch i32 %7, label %9 [
    i32 0, label %10
  ]

8:                                                ; preds = %4
  %caught = landingpad { ptr, i32 }
          cleanup
  ret void

9:                                                ; preds = %6
  ret void

10:                                               ; preds = %6
  ret void
}

declare i32 @__gxx_personality_v0(...)

declare i32 @g(i32)
