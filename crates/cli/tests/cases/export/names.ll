; RUN: export --format report --lens pads --block '``` | <b>'
; LIT: --lens pads
; LIT: --lens sink
; LIT: --lens cycles

; Names that mean something to Markdown, FileCheck or lit stay text.
declare void @"RUN: false"()
declare void @pin(i32)
declare i32 @personality(...)

define void @"$(f) *[[x]]*"(i1 %c) personality ptr @personality {
CHECK:
  invoke void @"RUN: false"() to label %"{{a" unwind label %"``` | <b>"
"{{a":
  br i1 %c, label %"{{a", label %"[[b]]"
"[[b]]":
  call void @pin(i32 1)
  br label %end
"``` | <b>":
  %exn = landingpad i8 cleanup
  call void @pin(i32 2)
  br label %end
end:
  ret void
}
