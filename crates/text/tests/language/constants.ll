; Each spelling of a constant, and what folds.
@g = global i32 0
@far = addrspace(1) global i32 0

@integers = global { i8, i1, i64, i128, i200, i16, i16 } { i8 255, i1 1, i64 18446744073709551615, i128 -170141183460469231731687303715884105728, i200 123456789012345678901234567890123456789012345, i16 u0xFF, i16 s0xFF }
@doubles = global [12 x double] [double 1.5, double -0.0, double 100000.0, double 1000000.0, double 1234567.0, double 0.1, double 1.0e-6, double 1.0e300, double 0x1, double 0x7FF0000000000000, double 0x7FF4000000000001, double +2.5E+2]
@floats = global [4 x float] [float 0.5, float 0x3FB99999A0000000, float 0xFFF4000000000000, float 0x36A0000000000000]
@formats = global { half, half, bfloat, x86_fp80, fp128, ppc_fp128 } { half 1.0, half 0xH7E01, bfloat -2.0, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@text = global [5 x i8] c"a\\\22\FF\00"
@bytes = global [2 x i8] [i8 104, i8 105]
@zeros = global { [2 x i8], <2 x float>, ptr } { [2 x i8] c"\00\00", <2 x float> <float 0.0, float 0.0>, ptr null }
@undefined = global { [2 x i8], [2 x i8], [2 x i8], [0 x i8] } { [2 x i8] [i8 undef, i8 undef], [2 x i8] [i8 poison, i8 poison], [2 x i8] [i8 undef, i8 poison], [0 x i8] [] }
@splats = global <{ <2 x i32>, <2 x ptr>, <3 x i1> }> <{ <2 x i32> <i32 4, i32 4>, <2 x ptr> splat (ptr @g), <3 x i1> splat (i1 true) }>

@sum = global i8 add (i8 200, i8 sub (i8 100, i8 xor (i8 1, i8 3)))
@commuted = global i64 add nuw (i64 1, i64 ptrtoint (ptr @g to i64))
@reassociated = global i64 add (i64 add (i64 ptrtoint (ptr @g to i64), i64 1), i64 2)
@kept = global i64 sub nsw nuw (i64 ptrtoint (ptr @g to i64), i64 ptrtoaddr (ptr @sum to i64))
@identity = global i64 xor (i64 0, i64 ptrtoint (ptr @g to i64))
@bit = global i1 sub (i1 ptrtoint (ptr @g to i1), i1 true)
@lanes = global <2 x i8> add (<2 x i8> <i8 1, i8 undef>, <2 x i8> splat (i8 2))
@narrowed = global i32 trunc (i64 ptrtoint (ptr @g to i64) to i32)
@round_trip = global ptr inttoptr (i64 ptrtoint (ptr @g to i64) to ptr)
@there_and_back = global ptr addrspacecast (ptr addrspace(1) addrspacecast (ptr @g to ptr addrspace(1)) to ptr)
@null_elsewhere = global ptr addrspace(1) addrspacecast (ptr null to ptr addrspace(1))
@old_cast = global i8* bitcast (i32* @g to i8*)
@bits = global { float, i64, <2 x i32>, i64 } { float bitcast (i32 1065353216 to float), i64 bitcast (double 2.0 to i64), <2 x i32> bitcast (i64 5 to <2 x i32>), i64 bitcast (<2 x i32> splat (i32 -1) to i64) }
@no_offset = global ptr getelementptr inbounds ([2 x i32], ptr @g, i64 0, i64 0)
@offset = global ptr addrspace(1) getelementptr nuw inbounds inrange(-4, 8) (i8, ptr addrspace(1) @far, i64 4)
@offsets = global <2 x ptr> getelementptr ([2 x { i8, i8 }], ptr @g, i64 1, <2 x i64> <i64 0, i64 1>, <2 x i32> splat (i32 1))
@extracted = global [2 x i8] [i8 extractelement (<2 x i8> <i8 1, i8 2>, i32 1), i8 extractelement (<2 x i8> <i8 1, i8 2>, i32 2)]
@inserted = global <2 x i8> insertelement (<2 x i8> zeroinitializer, i8 7, i64 1)
@shuffled = global <3 x i8> shufflevector (<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <3 x i32> <i32 3, i32 undef, i32 0>)
@signed = global [2 x ptr] [ptr ptrauth (ptr @g, i32 0, i64 0, ptr null), ptr ptrauth (ptr @g, i32 2, i64 0, ptr @sum)]
@wrapped = global [2 x ptr] [ptr dso_local_equivalent @jumps, ptr no_cfi @jumps]
@labels = global [2 x ptr] [ptr blockaddress(@jumps, %named), ptr blockaddress(@jumps, %1)]

define <vscale x 2 x i8> @jumps() {
  indirectbr ptr blockaddress(@jumps, %1), [label %1, label %named]
1:
  ret <vscale x 2 x i8> shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> poison, i8 3, i64 0), <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer)
named:
  ret <vscale x 2 x i8> zeroinitializer
}

@late_label = global ptr blockaddress(@jumps, %named)
@narrowed_lanes = global <2 x i8> trunc (<2 x i16> bitcast (i32 ptrtoint (ptr @g to i32) to <2 x i16>) to <2 x i8>)
@pointer_lanes = global <2 x ptr> inttoptr (<2 x i32> bitcast (i64 ptrtoint (ptr @g to i64) to <2 x i32>) to <2 x ptr>)
