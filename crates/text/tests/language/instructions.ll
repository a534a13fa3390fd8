; Every instruction, with each of its flags and optional parts.
target datalayout = "e-i64:64-A5"

declare i32 @personality(...)
declare void @work(i32)
declare float @measure(i32, ...)

define void @values(i32 %i, float %f, ptr %p, <2 x i32> %v, { i8, [2 x i16] } %s) {
  add nsw nuw i32 %i, 1
  %5 = sub nuw i32 %i, %1
  %"a b" = mul i32 %5, %i
  %d = udiv exact i32 %i, 2
  %e = ashr exact i32 %i, 2
  %o = or disjoint i32 %i, 2
  %r = srem i32 %i, 2
  %fast = fadd afn contract arcp nsz ninf nnan reassoc float %f, 1.0
  %some = frem ninf nnan float %f, %f
  %neg = fneg nsz float %f
  %t = trunc nsw nuw i32 %i to i8
  %z = zext nneg i32 %i to i64
  %u = uitofp nneg i32 %i to float
  %x = fpext fast float %f to double
  %addr = ptrtoaddr ptr %p to i64
  %c = icmp samesign ult <2 x i32> %v, zeroinitializer
  %k = fcmp nnan uno float %f, 0.0
  %pick = select nsz i1 %k, float %f, float %neg
  %frozen = freeze i32 %i
  %lane = extractelement <2 x i32> %v, i8 1
  %with = insertelement <2 x i32> %v, i32 %lane, i64 0
  %mixed = shufflevector <2 x i32> %v, <2 x i32> undef, <3 x i32> <i32 1, i32 undef, i32 2>
  %same = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> splat (i32 1)
  %member = extractvalue { i8, [2 x i16] } %s, 1, 0, !note !0
  %whole = insertvalue { i8, [2 x i16] } %s, i8 1, 0
  %field = getelementptr nuw nusw { i8, [2 x i16] }, ptr %p, i64 1, i32 1, <2 x i32> %v
  %next = va_arg ptr %p, i32
  ret void, !z !0, !annotation !{!"a"} /* a C comment */
}

define void @memory(ptr %p, i64 %n) {
  %one = alloca i64, addrspace("A")
  %many = alloca inalloca i8, i64 %n, align 16, addrspace(5)
  %plain = load i64, ptr %p
  %ordered = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store volatile <3 x i32> zeroinitializer, ptr %p
  store atomic i8 1, ptr %p unordered, align 1
  fence syncscope("singlethread") seq_cst
  %swapped = cmpxchg weak volatile ptr %p, i64 1, i64 2 acq_rel monotonic
  %old = atomicrmw volatile uinc_wrap ptr %p, i16 1 release, align 8
  %sum = atomicrmw fmaximum ptr %p, <2 x half> zeroinitializer monotonic
  unreachable
}

define float @calls(i32 %i, ...) {
  notail call fastcc void @work(i32 signext 1) nounwind [ "deopt"(i32 %i, i8 2), "empty"() ]
  %a = tail call fast nofpclass(nan) float (i32, ...) @measure(i32 1, ptr null)
  %b = call i32 asm sideeffect alignstack inteldialect unwind "mov $0, $1\0A", "=&r,r,~{memory}"(i32 %i)
  callbr void asm "", "!i"() to label %on [label %off]
on:
  %c = musttail call float (i32, ...) @measure(i32 %i, ...)
  ret float %c
off:
  ret float %a
}

define i32 @edges(i32 %i, i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %loop, label %"odd name"
"odd name":
  switch i32 %i, label %loop [ i32 1, label %loop
                               i32 -2, label %throws ]
loop:
  %n = phi i32 [ 0, %entry ], [ 1, %"odd name" ], [ 1, %"odd name" ], [ %later, %loop ]
  %later = add i32 %n, 1
  br i1 %c, label %loop, label %throws
throws:
  invoke void @work(i32 1) to label %a_label_that_is_longer_than_the_column_of_its_comment unwind label %pad
a_label_that_is_longer_than_the_column_of_its_comment:
  ret i32 0
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @work]
  resume { ptr, i32 } %caught
  ret i32 1
  uselistorder label %loop, { 1, 0, 3, 2 }
}

define void @funclets() personality ptr @personality {
  invoke void @work(i32 1) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %first, label %second] unwind label %cleanup
first:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
second:
  %other = catchpad within %switch []
  unreachable
cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller
done:
  ret void
}

uselistorder_bb @funclets, %done, { 1, 0 }

!0 = !{}
