; TBAA tags, module flags and section names.
target triple = "arm64-apple-ios"

@categories = global i8 0, section "__DATA, __objc_catlist, regular, no_dead_strip"
@other = global i8 0, section "__DATA, __other"

define void @plain(ptr %p) {
  store i32 0, ptr %p, !tbaa !{!"int", !20}
  store i32 0, ptr %p, !tbaa !{!"constant", !20, i64 1}
  ret void
}

define void @decided() "sign-return-address"="none" "branch-target-enforcement"="false" "guarded-control-stack"="true" {
  ret void
}

declare void @outside()

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8, !9}
!0 = !{i32 7, !"PIC Level", i32 2}
!1 = !{i32 1, !"PIE Level", i32 2}
!2 = !{i32 1, !"branch-target-enforcement", i32 1}
!3 = !{i32 1, !"sign-return-address", i32 1}
!4 = !{i32 1, !"sign-return-address-all", i32 0}
!5 = !{i32 8, !"sign-return-address-with-bkey", i32 1}
!6 = !{i32 1, !"Objective-C Image Info Version", i32 0}
!7 = !{i32 1, !"Objective-C Image Info Section", !"__DATA, __objc_imageinfo, regular"}
!8 = !{i32 4, !"Objective-C Garbage Collection", i32 83953408}
!9 = !{i32 1, !"amdgpu_code_object_version", i32 500}
!20 = !{!"root"}
