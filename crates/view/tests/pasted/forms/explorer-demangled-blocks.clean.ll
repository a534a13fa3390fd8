define i32 @"f(bool)"(i1 %c) {
entry:
  br i1 %c, label %"std::vector<int, std::allocator<int> >::~vector() (.exit)", label %"std::vector<int, std::allocator<int> >::~vector() (.exit5)"

"std::vector<int, std::allocator<int> >::~vector() (.exit)": ; preds = %entry
  br label %"std::vector<int, std::allocator<int> >::~vector() (.exit5)"

"std::vector<int, std::allocator<int> >::~vector() (.exit5)":
  %r = phi i32 [ 0, %entry ], [ 1, %"std::vector<int, std::allocator<int> >::~vector() (.exit)" ]
  ret i32 %r
}
