target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.P = type { i32, i32 }

@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1

@al = alias i32 (ptr), ptr @f

; Function Attrs: uwtable
define i32 @f(ptr byval(%struct.P) align 8 %p) #0 personality ptr @__gxx_personality_v0 {
  %1 = alloca i32, align 4
  %2 = getelementptr inbounds %struct.P, ptr %p, i32 0, i32 1
  %3 = load volatile i32, ptr %2, align 4, !tbaa !0
  %4 = call i32 (ptr, ...) @printf(ptr @.str, i32 %3)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 null, ptr align 4 null, i64 4, i1 false)
  %ce.0 = mul i64 ptrtoint (ptr @f to i64), 2
  invoke void @g()
          to label %5 unwind label %7

5:                                                ; preds = %0
  %6 = phi i64 [ %ce.0, %0 ]
  %ce.1 = lshr exact i64 ptrtoint (ptr @g to i64), 3
  %ce.2 = trunc i64 %ce.1 to i32
  %ce.3 = add i32 %ce.2, 1
  ret i32 %ce.3

7:                                                ; preds = %0
  %8 = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %8
}

declare i32 @printf(ptr, ...)

declare i32 @__gxx_personality_v0(...)

declare void @g()

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

attributes #0 = { uwtable }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2}
!2 = !{!"omnipotent char", !3}
!3 = !{!"Simple C/C++ TBAA"}
