; Calls that are tied to the instruction after them, or to the entry block. Each refusal has a legal neighbour.
; FAIL: split -f tail -b entry --at 1
; REFUSE: probe split tail entry 1
; SAME: split -f tail -b entry --at 0 == probe split tail entry 0
; FAIL: split -f tail -b entry --at 2
; FAIL: split -f deoptimize -b entry --at 1
; REFUSE: probe split deoptimize entry 1
; SAME: split -f deoptimize -b entry --at 0 == probe split deoptimize entry 0
; FAIL: split -f chain -b entry --at 1
; REFUSE: probe split chain entry 1
; SAME: split -f chain -b entry --at 0 == probe split chain entry 0
; FAIL: split -f escape -b entry --at 1
; REFUSE: probe split escape entry 1
; SAME: split -f escape -b entry --at 2 == probe split escape entry 2
; SAME: split -f ordinary_tail -b entry --at 1 == probe split ordinary_tail entry 1

define ptr @tail() {
entry:
  %result = musttail call ptr @tail()
  %same = bitcast ptr %result to ptr
  ret ptr %same
}

define ptr @ordinary_tail() {
entry:
  %result = tail call ptr @tail()
  ret ptr %result
}

define i32 @deoptimize() {
entry:
  %result = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 %result
}

define amdgpu_cs_chain void @chain(ptr %next) {
entry:
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain(ptr %next, i32 -1, i32 inreg 0, i32 0, i32 0)
  unreachable
}

define void @escape() {
entry:
  %slot = alloca i32
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}
