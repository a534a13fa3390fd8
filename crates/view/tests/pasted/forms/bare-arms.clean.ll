define i32 @snippet(ptr %p, i32 %x, i1 %path) {
entry:
  br i1 %path, label %if.then, label %if.else

if.then:                                          ; preds = %entry
  store i32 1, ptr %p, align 4
  br label %join

if.else:                                          ; preds = %entry
  store i32 2, ptr %p, align 4
  br label %join

join:                                             ; preds = %if.else, %if.then
  ret i32 %x
}
