%"struct.std::pair" = type { i8, i64 }
%struct.Key = type { i32, ptr }
%struct.Row = type { i8, { i8, i64 } }

@seen = external addrspace(3) global i64

define i64 @second(ptr %all, i64 %i) {
  %pair = call %"struct.std::pair" @make(%struct.Key { i32 1, ptr null })
  %low = extractvalue %"struct.std::pair" %pair, 1
  %at = getelementptr [4 x %struct.Row], ptr %all, i64 0, i64 %i, i32 1, i32 1
  store i64 %low, ptr %at, align 4
  %seen = load i64, ptr addrspace(3) @seen, align 4
  ret i64 %seen
}

declare %"struct.std::pair" @make(%struct.Key)
