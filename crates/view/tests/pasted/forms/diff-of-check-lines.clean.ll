define i8 @neg(i8 %x) {
  %r = sub i8 0, %x
  ret i8 %r
}
