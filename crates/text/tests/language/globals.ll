; Module properties, named types, comdats and every property of a global.
source_filename = "a \22quoted\22 name\\.c"
target triple = "x86_64-unknown-linux-gnu"

module asm "first\0Asecond"
module asm ""

%unused = type { i8 }
%outer = type { %inner, %"with space", %4 }
%inner = type <{ i8, [2 x %leaf] }>
%leaf = type {}
%"with space" = type { ptr addrspace(3), i32 (i8, ...)*, <2 x half> }
%4 = type { i1 }
%hidden = type opaque
%word = type i16

$unused = comdat largest
$own = comdat any
$"shared group" = comdat samesize

@own = linkonce_odr dso_local unnamed_addr constant %word 7, comdat, align 2
@3 = private global %outer zeroinitializer
@opaque = external dllimport global %hidden
@weak = extern_weak hidden global i8
@"plain" = internal dso_local thread_local global ptr addrspace(2) @7
@7 = weak_odr protected thread_local(initialexec) local_unnamed_addr addrspace(2) externally_initialized global i8 0, align 16, comdat($"shared group"), partition "p", section "s", !b !0, !type !1, !a !0
@sanitized = global i8 0, sanitize_address_dyninit, no_sanitize_address, code_model "large" #3
@common = common global i32 0 "key"="value"
@"9lives" = appending global [1 x ptr] [ptr @alias]

@alias = weak alias i8, getelementptr (i8, ptr @own, i64 1), partition "q"
@second = dso_local alias %word, ptr @own
@picked = ifunc void (), ptr @resolver

define internal ptr @resolver() comdat($own) {
  ret ptr null
}

declare !note !0 extern_weak cc 0 noalias ptr @declared(i32 %named, ptr, ...) unnamed_addr addrspace(1) align 4
declare cc77 void @numbered_convention()
declare cc 500 void @unnamed_convention()
declare riscv_vls_cc(256) void @vector_length()

define weak dllexport coldcc void @everything(i32 %2, i32) #3 section "text" align 8 gc "shadow-stack" prefix i32 1 prologue i8 2 personality ptr @resolver !note !0 {
  ret void
}

attributes #3 = { "b" "a"="1" }

!0 = !{}
!1 = !{i64 0, !"type"}
