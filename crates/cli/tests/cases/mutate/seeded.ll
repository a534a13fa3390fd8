; A seed's mutant is pinned here, so it is the same on every platform. Real LLVM accepts longer runs.
; RUN: mutate --seed 1 --steps 30
; RUN: mutate --seed 18446744073709551615 --steps 2 --json
; SAME: mutate --steps 0 == opt-22 -S
; DIFFER: mutate --seed 1 != mutate --seed 2
; ACCEPT: mutate --seed 1 --steps 3000 --quiet | opt-22 -disable-output

declare i32 @step(i32 signext)
declare i32 @personality(...)

define i32 @f(ptr %p, i32 %n, float %scale) personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %value = load i32, ptr %p
  %result = invoke i32 @step(i32 signext %value) to label %latch unwind label %pad
latch:
  %next = add nsw i32 %i, %result
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
pad:
  %exn = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exn
done:
  ret i32 %next
}
