; Each built-in property, in a function that has more than it needs. `print` drops the summary,
; whose time varies.
; RUN: reduce --keep sink-rule=too-many-phis | print
; RUN: reduce --keep sinks | print
; RUN: reduce --keep irreducible | print
; RUN: reduce --keep divergent=4 | print
; RUN: reduce --keep missed-compare | print
; RUN: reduce --test grep --test-arg -q --test-arg urem | print
; FAIL: reduce --keep irreducible --function joins
; FAIL: reduce --keep sink-rule=gep-address
; FAIL: reduce --keep divergent=absent
; FAIL: reduce --test false
; REFUSE: reduce --keep sink-rule=misspelt
; REFUSE: reduce --test ./absent

target triple = "amdgcn-amd-amdhsa"

@table = internal constant [2 x ptr] [ptr @joins, ptr @tangle]
@other_name = alias void (i1, i1, ptr), ptr @tangle

declare void @note(i32)

define i32 @joins(i1 %c, i32 %a, i32 %b, ptr %p) nounwind {
entry:
  %old = load i32, ptr %p, !range !0
  br i1 %c, label %left, label %right
left:
  %l = xor i32 %old, 85
  call void @note(i32 %a)
  br label %join
right:
  %r = xor i32 %b, 51
  call void @note(i32 %b)
  br label %join
join:
  %v = phi i32 [ %l, %left ], [ %r, %right ]
  %rest = urem i32 %v, %a
  ret i32 %rest
}

define internal void @tangle(i1 %c, i1 %d, ptr %p) {
entry:
  br label %fork
fork:
  br i1 %c, label %one, label %two
one:
  store volatile i32 1, ptr %p
  br label %two
two:
  br i1 %d, label %one, label %done
done:
  ret void
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %1 = call i32 @llvm.amdgcn.workitem.id.x()
  %2 = icmp ult i32 %1, 7
  br i1 %2, label %then, label %3
then:
  store i32 0, ptr addrspace(1) %out
  br label %3
3:
  %4 = phi i32 [ 1, %then ], [ 2, %0 ]
  store i32 %4, ptr addrspace(1) %out
  ret void
}

define i1 @bounds(i16 %word) {
entry:
  %byte = trunc i16 %word to i8
  call void @note(i32 0)
  %guard = icmp eq i8 %byte, 42
  br i1 %guard, label %inside, label %outside
inside:
  %low = and i16 %word, 255
  %ok = icmp eq i16 %low, 42
  ret i1 %ok
outside:
  ret i1 false
}

!0 = !{i32 0, i32 10}
