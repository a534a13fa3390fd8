; LLVM 22 splits the only edge into %taken. Its `indirectbr` then lists %taken.split, while the
; address still leads to %taken: the result verifies, and its behaviour is undefined.
; FAIL: split -b entry --edge-to taken
; ACCEPT: probe split-edge f entry taken
; No address leads to %never, so that edge is harmless.
; SAME: split -b entry --edge-to never == probe split-edge f entry never

define i32 @f() {
entry:
  indirectbr ptr blockaddress(@f, %taken), [label %taken, label %never]
taken:
  ret i32 1
never:
  ret i32 0
}
