declare i32 @g()

; CASE entry-has-predecessor
define void @f() {
entry:
  br label %entry
}

; CASE entry-address
@a = global ptr blockaddress(@f, %entry)
define void @f() {
entry:
  ret void
}

; CASE use-not-dominated
define i32 @f() {
  %a = add i32 %b, 1
  %b = add i32 1, 1
  ret i32 %a
}

; CASE use-not-dominated
define i32 @f(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %x = call i32 @g()
  br label %join
join:
  ret i32 %x
}

; CASE use-not-dominated
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %x = call i32 @g()
  br label %join
join:
  %p = phi i32 [ %x, %then ], [ %x, %entry ]
  ret i32 %p
}

; CASE use-of-itself
define i32 @f() {
  %a = add i32 %a, 1
  ret i32 %a
}

; CASE valid
; No path leads to an unreachable use, so every path passes through the definition.
define i32 @f() {
  ret i32 0
dead:
  %a = add i32 %a, %b
  %b = add i32 %a, 1
  ret i32 %b
}

; CASE use-not-dominated
define i32 @f() personality ptr null {
  %x = invoke i32 @g() to label %done unwind label %pad
pad:
  %e = landingpad i32 cleanup
  br label %done
done:
  ret i32 %x
}

; CASE valid
; The normal destination may be a loop's header.
define i32 @f() personality ptr null {
entry:
  %x = invoke i32 @g() to label %loop unwind label %pad
pad:
  %e = landingpad i32 cleanup
  ret i32 0
loop:
  %p = phi i32 [ %x, %entry ], [ %y, %loop ]
  %y = add i32 %x, %p
  br label %loop
}

; CASE use-not-dominated
define i32 @f() personality ptr null {
entry:
  %x = invoke i32 @g() to label %done unwind label %pad
pad:
  %p = phi i32 [ %x, %entry ]
  %e = landingpad i32 cleanup
  ret i32 %p
done:
  ret i32 0
}

; CASE valid
; Unlike an invoke's, the result of a callbr exists along every edge.
define i32 @f() {
  %x = callbr i32 asm "", "=r,!i"() to label %a [label %b]
a:
  ret i32 %x
b:
  ret i32 %x
}

; CASE phi-not-at-top
define void @f() {
entry:
  br label %next
next:
  %x = call i32 @g()
  %p = phi i32 [ 0, %entry ]
  ret void
}

; CASE phi-missing-entry
define void @f(i1 %c) {
entry:
  br i1 %c, label %next, label %next
next:
  %p = phi i32 [ 0, %entry ]
  ret void
}

; CASE phi-extra-entry
define void @f() {
entry:
  br label %next
next:
  %p = phi i32 [ 0, %entry ], [ 1, %next ]
  ret void
}

; CASE phi-conflicting-entries
define void @f(i1 %c) {
entry:
  br i1 %c, label %next, label %next
next:
  %p = phi i32 [ 0, %entry ], [ 1, %entry ]
  ret void
}

; CASE phi-of-token
define void @f() {
entry:
  br label %next
next:
  %p = phi token [ none, %entry ]
  ret void
}

; CASE switch-case-type
define void @f(i32 %x) {
  switch i32 %x, label %next [ i64 1, label %next ]
next:
  ret void
}

; CASE naked-parameter
define i32 @f(i32 %x) naked {
  ret i32 %x
}
