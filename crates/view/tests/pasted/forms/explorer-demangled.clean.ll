$"square(float)" = comdat any

$"vtable for Shape" = comdat any

@"vtable for Shape" = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @"typeinfo for Shape", ptr @"Shape::area(int) const"] }, comdat, align 8
@"typeinfo for Shape" = external global i8
@"Shape::area(int) const" = external global i8
@alloc_1 = external global i8
@0 = external global i8

define dso_local noundef i32 @"square(int)"(i32 noundef %num) {
entry:
  %p = call noalias noundef nonnull ptr @"operator new(unsigned long)"(i64 noundef 4)
  %s = call noundef i64 @"std::vector<int, std::allocator<int> >::size() const"(ptr noundef %p)
  %q = call float @"square(float)"(float 1.000000e+00)
  call void @"void foo<int>()"()
  store ptr getelementptr inbounds ({ [3 x ptr] }, ptr @"vtable for Shape", i32 0, i32 0, i32 2), ptr %p, align 8
  call void @"core::panicking::panic::h1234"(ptr @0, ptr @alloc_1)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  ret i32 %num
}

define linkonce_odr dso_local noundef float @"square(float)"(float noundef %x) comdat {
  ret float %x
}

declare ptr @"operator new(unsigned long)"(i64)

declare i64 @"std::vector<int, std::allocator<int> >::size() const"(ptr)

declare void @"void foo<int>()"()

declare void @"core::panicking::panic::h1234"(ptr, ptr)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!0 = !{!1}
!1 = !{!"scope 7", !2}
!2 = !{!"domain"}
