; RUN: export --format lit --lens sink --block join
; RUN: export --format opt --lens sink
; RUN: export --format ll --scope reduced --lens sink --block join
; LIT: --lens sink --block join
; LIT: --lens sink --scope reduced --block join
; LIT: --lens split
; LIT: --lens cycles
; LIT: --lens ranges
; ACCEPT: export --format ll --scope function | opt-22 -disable-output
; ACCEPT: link | link --decode | verify

; Unpinned, SimplifyCFG would merge %1 into the entry and %5 into %4; and it skips an `optnone` function.
define i32 @f(i8 %x, ptr %p) noinline optnone {
  br label %1
1:
  %2 = and i8 %x, 7
  %small = icmp ult i8 %2, 8
  %3 = icmp eq i8 %x, 3
  br i1 %3, label %4, label %7
4:
  br label %5
5:
  store volatile i1 %small, ptr %p
  %6 = call i32 @g(i32 1)
  br label %join
7:
  store i1 %small, ptr %p
  %8 = call i32 @g(i32 2)
  br label %join
join:
  %r = phi i32 [ %6, %5 ], [ %8, %7 ]
  ret i32 %r
}

define i32 @g(i32 %n) {
  ret i32 %n
}
