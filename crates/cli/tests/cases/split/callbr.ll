; The edges of an `asm goto` may be split, unless `llvm.callbr.landingpad` awaits one. The edge that a
; killed thread takes may not.
; SAME: split -f goto -b entry --edge-to shared == probe split-edge goto entry shared
; SAME: split -f goto -b shared --preds entry == probe split-preds goto shared entry
; SAME: split -f kill -b entry --edge-to alive == probe split-edge kill entry alive
; FAIL: split -f kill -b entry --edge-to killed
; FAIL: split -f kill -b killed --preds entry
; FAIL: split -f kill -b killed --at 0
; REFUSE: probe split-edge kill entry killed
; REFUSE: probe split kill killed 0
; FAIL: split -f landing -b entry --edge-to landed
; FAIL: split -f landing -b landed --at 0
; FAIL: split -f landing -b landed --at 1 --back-edge
; REFUSE: probe split-edge landing entry landed
; REFUSE: probe split-fuzz landing landed 1
; SAME: split -f landing -b landed --at 1 == probe split landing landed 1

define i32 @goto() {
entry:
  %out = callbr i32 asm "", "=r,!i"() to label %next [label %shared]
next:
  br label %shared
shared:
  %result = phi i32 [ %out, %entry ], [ 0, %next ]
  ret i32 %result
}

define i32 @landing() {
entry:
  %out = callbr i32 asm "", "=r,!i"() to label %next [label %landed]
next:
  ret i32 %out
landed:
  %late = call i32 @llvm.callbr.landingpad.i32(i32 %out)
  ret i32 %late
}

define void @kill(i1 %live) {
entry:
  callbr void @llvm.amdgcn.kill(i1 %live) to label %alive [label %killed]
killed:
  unreachable
alive:
  ret void
}
