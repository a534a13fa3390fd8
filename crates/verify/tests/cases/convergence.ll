declare void @g() convergent

; CASE valid
define void @f(i1 %c) convergent {
  %e = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %e) ]
  call void @g() [ "convergencectrl"(token %l) ]
  br i1 %c, label %loop, label %done
done:
  call void @g() [ "convergencectrl"(token %e) ]
  ret void
}

; CASE convergence-entry
define void @f() {
  %e = call token @llvm.experimental.convergence.entry()
  ret void
}

; CASE convergence-entry
define void @f() convergent {
  br label %next
next:
  %e = call token @llvm.experimental.convergence.entry()
  ret void
}

; CASE convergence-not-first
define void @f() convergent {
  %a = call token @llvm.experimental.convergence.anchor()
  %e = call token @llvm.experimental.convergence.entry()
  ret void
}

; CASE convergence-not-first
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  ret void
}

; CASE convergence-bundle
define void @f() {
  %l = call token @llvm.experimental.convergence.loop()
  ret void
}

; CASE convergence-bundle
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor() [ "convergencectrl"(token %a) ]
  ret void
}

; CASE convergence-token
define void @f() {
  call void @g() [ "convergencectrl"(token none) ]
  ret void
}

; CASE bundle-repeated
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %a), "convergencectrl"(token %a) ]
  ret void
}

; CASE convergence-mixed
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  call void @g()
  ret void
}

; CASE convergence-nesting
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  call void @g() [ "convergencectrl"(token %a) ]
  call void @g() [ "convergencectrl"(token %b) ]
  ret void
}

; CASE convergence-nesting
define void @f(i1 %c) {
  %a = call token @llvm.experimental.convergence.anchor()
  %b = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %then, label %join
then:
  call void @g() [ "convergencectrl"(token %a) ]
  br label %join
join:
  call void @g() [ "convergencectrl"(token %b) ]
  ret void
}

; CASE convergence-in-cycle
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  br label %loop
loop:
  call void @g() [ "convergencectrl"(token %a) ]
  br label %loop
}

; CASE convergence-heart
define void @f() {
  %a = call token @llvm.experimental.convergence.anchor()
  br label %head
head:
  br label %latch
latch:
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br label %head
}

; CASE convergence-heart
define void @f(i1 %c) {
  %a = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %x, label %y
x:
  %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %a) ]
  br label %y
y:
  br label %x
}
