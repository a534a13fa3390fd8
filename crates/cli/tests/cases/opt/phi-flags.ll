; LLVM 22's parser loses the flags of a phi that has attachments. Only its stand-in does so too.
; SAME: opt -S == opt-22 -S
; RUN: print

define float @f(float %x) {
entry:
  br label %next

next:
  %plain = phi nnan float [ %x, %entry ]
  %attached = phi fast float [ %x, %entry ], !note !{}
  ret float %attached
}
