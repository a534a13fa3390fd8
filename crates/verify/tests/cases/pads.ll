declare void @g()
declare i32 @__CxxFrameHandler3(...)

; CASE valid
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32 catch ptr null filter [1 x ptr] [ptr @g]
  resume i32 %e
}

; CASE missing-personality
define void @f() {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32 cleanup
  ret void
}

; CASE landingpad-clauses
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32
  ret void
}

; CASE landingpad-clauses
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32 catch i32 1
  ret void
}

; CASE landingpad-clauses
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32 filter [1 x i32] [i32 1]
  ret void
}

; CASE exception-type
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32 cleanup
  resume i64 0
}

; CASE landingpad-edge
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %e = landingpad i32 cleanup
  br label %pad
}

; CASE pad-not-first unwind-to-non-pad
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  call void @g()
  %e = landingpad i32 cleanup
  ret void
}

; CASE pad-in-entry
define void @f() personality ptr null {
  %c = cleanuppad within none []
  ret void
}

; CASE funclet-unwinds-to-landingpad landingpad-edge
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %next
next:
  %e = landingpad i32 cleanup
  ret void
}

; CASE valid
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  catchret from %c to label %stop
}

; CASE pad-edge
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  br label %pad
}

; CASE catchpad-edge
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  br label %catch
}

; CASE catchpad-edge
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind label %catch
catch:
  %c = catchpad within %s []
  unreachable
}

; CASE catchswitch-handlers
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %stop] unwind to caller
unused:
  unreachable
}

; CASE pad-parent
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  unreachable
dead:
  %d = cleanuppad within %s []
  ret void
}

; CASE pad-return
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  cleanupret from %c unwind to caller
}

; CASE pad-return
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  catchret from %c to label %stop
}

; CASE pad-use
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  %t = freeze token %c
  ret void
}

; CASE pad-nesting-cycle
define void @f() personality ptr null {
  ret void
a:
  %a.pad = cleanuppad within %b.pad []
  unreachable
b:
  %b.pad = cleanuppad within %a.pad []
  ret void
}

; CASE unwind-within-pad unwind-cycle
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %pad
}

; CASE unwind-within-pad
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %inner
inner:
  %i = cleanuppad within %c []
  ret void
}

; CASE unwind-enters-two-pads
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  invoke void @g() to label %stop unwind label %inner
inner:
  %i = cleanuppad within %c []
  ret void
}

; CASE unwind-cycle
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  cleanupret from %c unwind label %other
other:
  %o = cleanuppad within none []
  cleanupret from %o unwind label %pad
}

; CASE funclet-exits-differ
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  invoke void @g() [ "funclet"(token %c) ] to label %done unwind label %other
done:
  cleanupret from %c unwind to caller
other:
  %o = cleanuppad within none []
  ret void
}

; CASE catch-exit-differs
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  invoke void @g() [ "funclet"(token %c) ] to label %stop unwind label %other
other:
  %o = cleanuppad within none []
  ret void
}

; CASE catch-exit-differs
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  invoke void @g() [ "funclet"(token %c) ] to label %stop unwind label %inner
inner:
  %i = cleanuppad within %c []
  cleanupret from %i unwind label %other
other:
  %o = cleanuppad within none []
  ret void
}

; CASE valid
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  invoke void @g() [ "funclet"(token %c) ] to label %stop unwind label %inner
inner:
  %i = cleanuppad within %c []
  cleanupret from %i unwind to caller
}

; CASE missing-funclet-bundle
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %c = cleanuppad within none []
  call void @llvm.objc.release(ptr null)
  ret void
}

; CASE valid
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @g() to label %stop unwind label %pad
stop:
  unreachable
pad:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s []
  catchret from %c to label %after
after:
  call void @llvm.objc.release(ptr null)
  ret void
}
