; CASE attribute-type
declare void @f(float zeroext)

; CASE attribute-type
declare void @f(<2 x ptr> nonnull)

; CASE valid
declare void @f(<2 x ptr> align 4)

; CASE attribute-type
declare void @f(i32 nofpclass(nan))

; CASE attribute-type
declare void @f(i32 range(i8 0, 4))

; CASE attribute-type
declare noundef void @f()

; CASE attribute-type
declare float @f(i32 returned)

; CASE valid
declare <4 x i16> @f(<2 x i32> returned)

; CASE attribute-pointee
%opaque = type opaque
declare void @f(ptr byval(%opaque))

; CASE attribute-pointee
declare void @f(ptr byref([4294967296 x i8]))

; CASE attribute-pointee
declare void @f(ptr byval(target("amdgcn.named.barrier", 0)))

; CASE attributes-incompatible
declare void @f(i8 zeroext signext)

; CASE attributes-incompatible
declare void @f(ptr byval(i8) inreg)

; CASE valid
declare void @f(ptr sret(i8) inreg)

; CASE attributes-incompatible
declare void @f(ptr writable readonly)

; CASE attributes-incompatible
declare void @f(ptr writable) memory(argmem: read)

; CASE attributes-incompatible
declare void @llvm.unknown(i32 immarg noundef)

; CASE attributes-incompatible
declare void @f() noinline alwaysinline

; CASE attributes-incompatible
declare void @f() noinline optnone minsize

; CASE valid
declare void @f() optsize minsize

; CASE attributes-incompatible
declare void @f() "aarch64_in_za" "aarch64_out_za"

; CASE attribute-repeated
declare void @f(ptr swiftself, ptr swiftself)

; CASE attribute-position
declare void @f(i8, i8, ptr sret(i8))

; CASE attribute-position
declare void @f(ptr inalloca(i8), i8)

; CASE attribute-only-on-intrinsics
declare void @f(i32 immarg)

; CASE attribute-only-on-calls
declare void @llvm.unknown(ptr elementtype(i8))

; CASE attribute-only-on-calls
declare void @f() "aarch64_zt0_undef"

; CASE attribute-needs-another
declare void @f() optnone

; CASE attribute-needs-another
declare void @f() jumptable

; CASE attribute-needs-another
declare void @f() "sign-return-address-key"="a_key"

; CASE sret-result
declare i8 @f(i8, ptr sret(i8))

; CASE allocsize
declare ptr @f(i32) allocsize(0, 1)

; CASE allocsize
declare ptr @f(ptr) allocsize(0)

; CASE allockind
declare void @f() allockind("alloc,free")

; CASE allockind
declare void @f() allockind("free,zeroed")

; CASE allockind
declare void @f() allockind("alloc,zeroed,uninitialized")

; CASE alloc-variant
declare void @f() "alloc-variant-zeroed"="zeroing"
declare void @zeroing() allockind("alloc")

; CASE valid
declare void @f() "alloc-variant-zeroed"="zeroing"
declare void @zeroing() allockind("alloc,zeroed")

; CASE vscale-range
declare void @f() vscale_range(3,4)

; CASE vscale-range
declare void @f() vscale_range(4,2)

; CASE valid
declare void @f() vscale_range(4,0)

; CASE attribute-value
declare void @f() "no-jump-tables"="yes"

; CASE attribute-value
declare void @f() "frame-pointer"="some"

; CASE attribute-value
declare void @f() "warn-stack-size"="-1"

; CASE attribute-value
declare void @f() "denormal-fp-math"="ieee,ieee,ieee"

; CASE attribute-value
declare void @f() "target-features"="+avx,sse"

; CASE attribute-value
declare void @f(ptr, ...) "modular-format"="printf,1,3,impl,name"

; CASE valid
declare void @f(ptr, ...) "modular-format"="printf,1,2,impl,name"

; CASE attribute-value
declare void @f(ptr) "modular-format"="printf,1,0,impl,name"

; CASE attribute-value
declare void @f(i32) "vector-function-abi-variant"="_ZGVnN4vv_f"

; CASE attribute-value
declare void @f(i1) "vector-function-abi-variant"="_ZGVsMxv_f"

; CASE valid
declare void @f(i32, ptr) "vector-function-abi-variant"="_ZGVsMxvl4a16_f(wide)"

; CASE convention-result
declare amdgpu_kernel i32 @f()

; CASE convention-parameter
declare amdgpu_ps void @f(ptr byval(i8))

; CASE valid
declare spir_kernel void @f(ptr byval(i8))

; CASE convention-parameter
declare x86_intrcc void @f(ptr)

; CASE convention-parameter
declare amdgpu_gfx_whole_wave void @f(i32)

; CASE convention-variadic
declare fastcc void @f(...)

; CASE intrinsic-only-type
declare void @f(token)

; CASE intrinsic-only-type
declare target("dx.RawBuffer", i8, 0, 0) @f()

; CASE intrinsic-defined
define void @llvm.mine() {
  ret void
}

; CASE declaration-personality
declare void @f() personality ptr null
