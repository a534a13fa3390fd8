; A dereference proves a pointer non-null, but only from the end of its block on.
; Right, and what LLVM 22.1.8 does: in @loaded, %later_block is false and %same_block
; is unknown. The comparisons in the other two functions are unknown.
; expect: cmp @loaded %later_block false
; expect: cmp @loaded %same_block unknown
; expect: cmp @null_is_valid %later_block unknown
; expect: cmp @other_address_space %later_block unknown
; RUN: ranges
; RUN: ranges --value later_block

define i1 @loaded(ptr %p) {
entry:
  %v = load i8, ptr %p, align 1
  %same_block = icmp eq ptr %p, null
  br label %next
next:
  %later_block = icmp eq ptr %p, null
  ret i1 %later_block
}

define i1 @null_is_valid(ptr %p) null_pointer_is_valid {
entry:
  %v = load i8, ptr %p, align 1
  br label %next
next:
  %later_block = icmp eq ptr %p, null
  ret i1 %later_block
}

define i1 @other_address_space(ptr addrspace(1) %p) {
entry:
  %v = load i8, ptr addrspace(1) %p, align 1
  br label %next
next:
  %later_block = icmp eq ptr addrspace(1) %p, null
  ret i1 %later_block
}
