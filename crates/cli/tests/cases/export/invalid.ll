; RUN: export --format report
; FAIL: export --format lit
; FAIL: link --scope function
; ACCEPT: link

; A module that LLVM refuses is worth a link or a report too.
define i32 @f() {
  %x = add i32 %x, 1
  ret i32 %x
}
