; CASE linkage
@g = appending global i8 0

; CASE linkage
define ptr @resolve() {
  ret ptr null
}
@i = extern_weak ifunc void (), ptr @resolve

; CASE comdat-member
$c = comdat any
@g = external global i8, comdat($c)

; CASE dll-storage
@g = dllimport global i8 0

; CASE dll-storage
@g = hidden dllexport global i8 0

; CASE common-variable
@g = common global i8 1

; CASE variable-type
@g = external global <vscale x 1 x i8>

; CASE variable-type
@g = external global target("aarch64.svcount")

; CASE variable-type
%opaque = type opaque
@g = global { %opaque } poison

; CASE special-variable
@llvm.global_ctors = appending global [0 x { i32, ptr }] zeroinitializer

; CASE special-variable
@g = global i8 0
@llvm.used = global [1 x ptr] [ptr @g]

; CASE special-variable
@g = global i8 0
@llvm.used = appending global [2 x ptr] [ptr @g, ptr null]

; CASE special-variable-use
@llvm.used = appending global [1 x ptr] [ptr @g]
@g = global ptr @llvm.used

; CASE ptrauth-symbol
@g = global i8 0
@p = global ptr ptrauth (ptr @g, i32 0, i64 0, ptr null, ptr inttoptr (i64 1 to ptr))

; CASE global-reference
@g = global i8 0, !associated !{ptr @g}

; CASE global-reference
@g = global i8 0, !implicit.ref !{i32 1}

; CASE range-type
@g = external global i8, !absolute_symbol !{i32 0, i32 1}

; CASE valid
@g = external global i8, !absolute_symbol !{i64 -1, i64 -1}

; CASE attachment-place
declare !prof !{!"function_entry_count", i64 1} void @f()

; CASE attachment-repeated
define void @f() !kcfi_type !{i32 1} !kcfi_type !{i32 2} {
  ret void
}

; CASE attachment-contents
define void @f() !kcfi_type !{i64 1} {
  ret void
}

; CASE profile
define void @f() !prof !{!"branch_weights", i32 1} {
  ret void
}

; CASE alias-target
@g = external global i8
@a = alias i8, ptr getelementptr (i8, ptr @g, i64 1)

; CASE alias-target
@g = global i8 0
@w = weak alias i8, ptr @g
@a = alias i8, ptr @w

; CASE alias-target
@g = global i8 0
@a = available_externally alias i8, ptr @g

; CASE alias-target
@a = alias i8, ptr null

; CASE alias-cycle
@a = alias i8, ptr @b
@b = alias i8, ptr @a

; CASE ifunc-resolver
@g = global i8 0
@i = ifunc void (), ptr @g

; CASE ifunc-resolver
declare ptr @resolve()
@i = ifunc void (), ptr @resolve

; CASE valid
define ptr @resolve() {
  ret ptr null
}
@a = alias ptr (), ptr @resolve
@i = ifunc void (), ptr @a

; CASE module-flag
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"a"}

; CASE module-flag
!llvm.module.flags = !{!0}
!0 = !{i32 9, !"a", i32 0}

; CASE module-flag
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"Linker Options", i32 0}

; CASE module-flag-value
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"a", i32 -1}

; CASE module-flag-value
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"a", i32 1}

; CASE module-flag-value
!llvm.module.flags = !{!0}
!0 = !{i32 3, !"a", i32 1}

; CASE module-flag-value
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", !"4"}

; CASE module-flag-value
!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{!{null, null}}}

; CASE module-flag-repeated
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"a", i32 0}
!1 = !{i32 1, !"a", i32 1}

; CASE module-flag-requirement
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"a", i32 0}
!1 = !{i32 3, !"b", !{!"a", i32 1}}

; CASE valid
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"a", i32 0}
!1 = !{i32 3, !"b", !{!"a", i32 0}}

; CASE module-flag-requirement
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}

; CASE named-metadata
!llvm.ident = !{!0}
!0 = !{i32 1}

; CASE named-metadata
!llvm.errno.tbaa = !{}

; CASE tbaa-tag
!llvm.errno.tbaa = !{!0}
!0 = !{}

; CASE loop-metadata
!any = !{!0}
!0 = !{!"llvm.loop.estimated_trip_count", i64 1}
