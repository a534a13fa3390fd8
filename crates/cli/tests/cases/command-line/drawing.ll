; Names stay text in each format.
; RUN: cfg --format dot
; ACCEPT: cfg --function tiny --format json
; ACCEPT: cfg --format svg --lens cycles

declare i32 @personality(...)

define void @f(i1 %c) personality ptr @personality {
"<b>&amp;\22":
  br label %loop
loop:
  br i1 %c, label %loop, label %call
call:
  invoke void @tiny() to label %done unwind label %pad
pad:
  %exn = landingpad i32 cleanup
  resume i32 %exn
done:
  ret void
}

define void @tiny() {
  ret void
}
