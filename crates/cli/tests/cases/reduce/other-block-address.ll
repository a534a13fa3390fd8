; A function that stands alone cannot name another's block.
; ACCEPT: export --function jump --scope function --format ll | verify --strict

define void @target() {
  br label %inside
inside:
  ret void
}

define ptr @jump() {
  ret ptr getelementptr (i8, ptr blockaddress(@target, %inside), i64 1)
}
