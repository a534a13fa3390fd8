; Equal nodes merge, also through forward references; cycles, order and names stay as LLVM has them.
%only_here = type { i8 }

@g = global i8 0

declare i32 @llvm.read_register.i32(metadata)
declare void @llvm.experimental.noalias.scope.decl(metadata)

define void @f() {
  %sp = call i32 @llvm.read_register.i32(metadata !{!"sp"}), !late !3, !\31st !30
  ret void
}

!chains = !{!10, !20}
!cycles = !{!1, !2, !4, !5}
!with\20space = !{}
!chains = !{!7, !8}

!1 = !{!1}
!2 = !{!2}
!3 = !{i8 255, ptr @g, null, !"text\0A", %only_here { i8 1 }, !{!{}}, float 1.0}
!4 = !{!5}
!5 = !{!4}
!6 = !{!"unused"}
!7 = distinct !{}
!8 = distinct !{}
!10 = !{!11}
!11 = !{!12}
!20 = !{!21}
!21 = !{!22}
!12 = !{i32 1}
!22 = !{i32 1}
!30 = !{!21, !11}
