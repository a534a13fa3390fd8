; A function may be named as in its source, and a block alone finds its function.
; RUN: cycles -f area
; RUN: cycles -f Shape::area
; RUN: cycles -f 'scale(float)'
; FAIL: cycles -f scale
; FAIL: cycles -f rea
; RUN: pads
; SAME: split --block only --at 0 == split --function _Z5scalef --block only --at 0

define void @_ZNK5Shape4areaEv() {
  ret void
}

define void @_Z5scalei() {
  ret void
}

define void @_Z5scalef() {
only:
  ret void
}
