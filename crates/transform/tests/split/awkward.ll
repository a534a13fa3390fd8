; One function for each thing that a careless split or mutation would break.

declare void @work(i32 signext)
declare i32 @count(ptr)
declare void @barrier() convergent
declare void @throws(ptr swifterror)
declare void @takes(ptr inalloca(i32))
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

define i32 @landing_pads(i32 %x, ptr %p) personality ptr @personality {
entry:
  switch i32 %x, label %loop [ i32 1, label %done  i32 2, label %done ]
loop:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ], [ %i, %pad ]
  %n = invoke i32 @count(ptr %p) to label %latch unwind label %pad
latch:
  invoke void @work(i32 signext %n) to label %loop unwind label %pad
pad:
  %stage = phi i32 [ 1, %loop ], [ %n, %latch ]
  %exn = landingpad { ptr, i32 } cleanup
  %again = extractvalue { ptr, i32 } %exn, 1
  %retry = icmp eq i32 %again, %stage
  br i1 %retry, label %loop, label %done
dead:
  %self = phi i32 [ %next, %dead ]
  %next = add i32 %self, 1
  br label %dead
done:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ %i, %pad ]
  ret i32 %result
}

define void @token_pad() personality ptr @personality {
entry:
  invoke void @work(i32 signext 1) to label %next unwind label %pad
next:
  invoke void @work(i32 signext 2) to label %done unwind label %pad
pad:
  %t = landingpad token cleanup
  call void @work(i32 signext 3) [ "state"(token %t) ]
  unreachable
done:
  ret void
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work(i32 signext 1) to label %next unwind label %dispatch
next:
  invoke void @work(i32 signext 2) to label %done unwind label %cleanup
cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind label %dispatch
dispatch:
  %stage = phi i32 [ 1, %entry ], [ 2, %cleanup ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @work(i32 signext %stage) [ "funclet"(token %catch) ]
  catchret from %catch to label %done
done:
  ret void
}

define void @convergence(i1 %c) convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %loop, label %side
side:
  br label %loop
loop:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %heart) ]
  br i1 %c, label %loop, label %latch
latch:
  call void @barrier() [ "convergencectrl"(token %heart) ]
  br i1 %c, label %loop, label %once
once:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %inner) ]
  ret void
}

define ptr @endings(i1 %c, ptr %p) {
entry:
  br i1 %c, label %tail, label %deoptimize
tail:
  %result = musttail call ptr @endings(i1 %c, ptr %p)
  %same = bitcast ptr %result to ptr
  ret ptr %same
deoptimize:
  %value = call ptr (...) @llvm.experimental.deoptimize.p0() [ "deopt"(ptr %p) ]
  ret ptr %value
}

define i32 @jumps(ptr %address, i1 %c) {
entry:
  indirectbr ptr %address, [label %goto, label %shared]
goto:
  %out = callbr i32 asm "", "=r,i,!i,!i"(i32 4) to label %kill [label %shared, label %landed]
landed:
  %late = call i32 @llvm.callbr.landingpad.i32(i32 %out)
  ret i32 %late
kill:
  callbr void @llvm.amdgcn.kill(i1 %c) to label %shared [label %killed]
killed:
  unreachable
shared:
  %result = phi i32 [ 0, %entry ], [ %out, %goto ], [ 1, %kill ]
  ret i32 %result
}

define void @bound_pointers(ptr swifterror %error, ptr %p) gc "shadow-stack" {
entry:
  %own = alloca swifterror ptr
  %root = alloca ptr
  %frame = alloca { i32, i32 }
  %argument = alloca inalloca i32
  %cast = getelementptr i8, ptr %root, i32 0
  call void @llvm.gcroot(ptr %cast, ptr null)
  call void (...) @llvm.localescape(ptr %frame)
  call void @llvm.lifetime.start.p0(ptr %frame)
  %field = getelementptr { i32, i32 }, ptr %frame, i32 0, i32 1
  store ptr %p, ptr %own
  call void @throws(ptr swifterror %own)
  call void @throws(ptr swifterror %error)
  call void @takes(ptr inalloca(i32) %argument)
  ret void
}

define void @naked(i32 %unusable) naked {
  unreachable
}

define void @types(<vscale x 2 x i64> %scalable, i129 %wide, fp128 %quad, { [2 x half], ptr } %nested,
                   <2 x ptr addrspace(1)> %pointers, target("opaque") %handle, ptr %p) {
  %sum = fadd fp128 %quad, %quad
  ret void
}

define i32 @described(i32 %x) !dbg !3 {
entry:
  %double = add i32 %x, %x
    #dbg_value(i32 %double, !5, !DIExpression(), !4)
  br label %exit, !dbg !4
exit:
  %result = phi i32 [ %double, %entry ]
    #dbg_value(i32 %result, !5, !DIExpression(), !4)
  ret i32 %result, !dbg !4
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "described.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "described", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "x", scope: !3)
