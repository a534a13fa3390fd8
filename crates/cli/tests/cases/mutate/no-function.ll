; There is nothing to mutate in a module without a body.
; FAIL: mutate

declare void @f()
