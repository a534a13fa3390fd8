define i32 @snippet(i32 %a, i32 %b, { i32, i1 } %agg, <4 x i32> %u, ptr %fp, i32 %path) {
entry:
  switch i32 %path, label %l [
    i32 0, label %m
    i32 1, label %n
  ]

start:                                            ; preds = %n, %m, %l
  %r = phi i32 [ %a, %l ], [ %b, %m ], [ 3, %n ]
  %v = extractvalue { i32, i1 } %agg, 0
  %w = shufflevector <4 x i32> %u, <4 x i32> poison, <4 x i32> zeroinitializer
  %z = call i32 %fp(i32 %r)
  %m2 = call i32 @llvm.smax.i32(i32 %z, i32 %v)
  ret i32 %m2

l:                                                ; preds = %entry
  br label %start

m:                                                ; preds = %entry
  br label %start

n:                                                ; preds = %entry
  br label %start
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
