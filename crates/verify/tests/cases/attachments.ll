!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"pair", !1, i64 0, !2, i64 4}

; CASE attachment-place
define void @f(ptr %p) {
  %v = load i8, ptr %p, !nonnull !{}
  ret void
}

; CASE attachment-place
define void @f(ptr %p) {
  %v = load i8, ptr %p, !fpmath !{float 1.0}
  ret void
}

; CASE attachment-place
define void @f(ptr %p) {
  %v = load i8, ptr %p, !callsite !{i64 1}
  ret void
}

; CASE attachment-place
define void @f(ptr %p) {
  call void %p(), !invariant.group !{}
  ret void
}

; CASE attachment-place
define void @f(ptr %p) {
  %v = load i8, ptr %p, !prof !{!"branch_weights", i32 1}
  ret void
}

; CASE attachment-place
define void @f() {
  %v = call i8 @llvm.smax.i8(i8 0, i8 1), !mmra !{!"a", !"b"}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load ptr, ptr %p, !nonnull !{i32 1}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load ptr, ptr %p, !align !{i64 3}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load ptr, ptr %p, !dereferenceable !{i32 4}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load float, ptr %p, !fpmath !{float -1.0}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load i8, ptr %p, !mmra !{!{!"a"}}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load i8, ptr %p, !annotation !{i32 1}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  %v = load i8, ptr %p, !llvm.access.group !{!{}}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  call void %p(), !callee_type !{!{i64 0, !"_ZTSFvE"}}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  call void %p(), !alloc_token !{!"int"}
  ret void
}

; CASE attachment-contents
define void @f(ptr %p) {
  store ptr %p, ptr %p, !captures !{!"all"}
  ret void
}

; CASE range-bounds
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 1}
  ret void
}

; CASE range-bounds
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{float 0.0, float 1.0}
  ret void
}

; CASE range-type
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i32 0, i32 1}
  ret void
}

; CASE range-type
define void @f(ptr %p) {
  %v = load i8, ptr %p, !noalias.addrspace !{i8 0, i8 1}
  ret void
}

; CASE range-empty
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 -1, i8 -1}
  ret void
}

; CASE range-order
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 4, i8 2, i8 6}
  ret void
}

; CASE range-order
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 4, i8 4, i8 6}
  ret void
}

; CASE range-order
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 4, i8 -6, i8 -4}
  ret void
}

; CASE range-order
define void @f(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 2, i8 4, i8 6, i8 8, i8 1}
  ret void
}

; CASE valid
define void @f(ptr %p) {
  %v = load <2 x i8>, ptr %p, !range !{i8 -6, i8 2, i8 4, i8 6, i8 8, i8 -7}
  ret void
}

; CASE alias-scope
define void @f(ptr %p) {
  %v = load i8, ptr %p, !noalias !{i32 1}
  ret void
}

; CASE alias-scope
define void @f(ptr %p) {
  %v = load i8, ptr %p, !alias.scope !{!{!"scope"}}
  ret void
}

; CASE alias-scope
define void @f(ptr %p) {
  %v = load i8, ptr %p, !alias.scope !{!{!"scope", !{}}}
  ret void
}

; CASE valid
define void @f(ptr %p) {
  %v = load i8, ptr %p, !alias.scope !{!{!"scope", !{!"domain"}}}
  ret void
}

; CASE call-stack
define void @f(ptr %p) {
  call void %p(), !callsite !{}
  ret void
}

; CASE memprof
define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, i32 0}}
  ret void
}

; CASE valid
define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, !"cold", !{i64 1, i64 2}}}
  ret void
}

; CASE branch-weights
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"branch_weights", i32 1}
a:
  ret void
}

; CASE branch-weights
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"branch_weights", i32 1, float 2.0}
a:
  ret void
}

; CASE valid
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"branch_weights", !"expected", i32 1, i32 2}
a:
  ret void
}

; CASE profile
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"weights", i32 1, i32 2}
a:
  ret void
}

; CASE profile
define void @f(i1 %c) {
  br i1 %c, label %a, label %a, !prof !{!"unknown", !""}
a:
  ret void
}

; CASE value-profile
define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 0, i64 9}
  ret void
}

; CASE value-profile
define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 3, i64 9, i64 1, i64 9}
  ret void
}

; CASE value-profile
define void @f(ptr %p) {
  %v = load i8, ptr %p, !prof !{!"VP", i32 0, i64 9, i64 1, i64 9}
  ret void
}

; CASE valid
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !2, i64 4, i64 1}
  ret void
}

; CASE tbaa-tag
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !2, i64 4, i64 2}
  ret void
}

; CASE tbaa-tag
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !2, null}
  ret void
}

; CASE tbaa-type
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !3, i64 0}
  ret void
}

; CASE tbaa-type
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!{!"unordered", !1, i64 4, !2, i64 0}, !2, i64 0}
  ret void
}

; CASE tbaa-path
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !2, i64 0}
  ret void
}

; CASE tbaa-path
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !2, i64 5}
  ret void
}

; CASE tbaa-path
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!3, !2, i32 4}
  ret void
}

; CASE tbaa-path
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!4, !2, i64 0}
  ret void
}
!4 = !{!"endless", !4, i64 0, !2, i64 4}

; CASE valid
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!5, !4, i64 4, i64 4}
  ret void
}
!4 = !{!0, i64 4, !"int"}
!5 = !{!0, i64 8, !"pair", !4, i64 0, i64 4, !4, i64 4, i64 4}

; CASE tbaa-tag
define void @f(ptr %p) {
  %v = load i8, ptr %p, !tbaa !{!4, !4, i64 0}
  ret void
}
!4 = !{!0, i64 4, !"int"}
