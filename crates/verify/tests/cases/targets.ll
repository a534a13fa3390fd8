; CASE alloca-address-space
target triple = "amdgcn-amd-amdhsa"
define void @f() {
  %a = alloca i32, addrspace(0)
  ret void
}

; CASE comdat-key
target triple = "x86_64-pc-windows-msvc"
$key = comdat any
@key = private global i8 0, comdat

; CASE valid
target triple = "x86_64-pc-windows-elf"
$key = comdat any
@key = private global i8 0, comdat
