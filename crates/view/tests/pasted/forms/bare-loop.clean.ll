%struct.S = type { i8, i8, [1 x float] }

define void @snippet(ptr %a, i64 %j, ptr %q, i64 %n) {
for.body.preheader:
  br label %for.body

for.body:                                         ; preds = %for.body, %for.body.preheader
  %iv = phi i64 [ %iv.next, %for.body ], [ 0, %for.body.preheader ]
  %p = getelementptr inbounds %struct.S, ptr %a, i64 %iv, i32 2, i64 %j
  %0 = load float, ptr %p, align 4
  call void @use(float noundef %0, ptr noundef nonnull align 8 dereferenceable(4) %q)
  %iv.next = add nuw nsw i64 %iv, 1
  %done = icmp eq i64 %iv.next, %n
  br i1 %done, label %exit, label %for.body

exit:                                             ; preds = %for.body
  ret void
}

declare void @use(float, ptr)
