; On an edge that fixes one operand, InstSimplify may fold an operator by what the other one is.
; expect: range @algebra %absorbed %one [1,2)
; expect: range @algebra %regrouped %one [0,1)
; expect: range @algebra %field %one [1,2)
; expect: range @sizes %by_attribute %one [0,1)
; expect: range @sizes %by_counter %one [0,1)
; expect: range @sizes %by_freeze %one [1,2)
; expect: range @sizes %by_low_zeros %one [1,2)
; It does not fold by bits alone, nor by a range that takes two instructions to see.
; expect: range @limits %by_bits %one full-set
; expect: range @limits %by_two %one full-set

define void @algebra(i8 %x, i8 %y) {
entry:
  %odd = or i8 %y, 1
  %absorbed = and i8 %x, %odd
  %even = and i8 %y, -2
  %regrouped = and i8 %x, %even
  %high = shl nuw i8 %y, 4
  %packed = or i8 %high, 1
  %field = and i8 %packed, %x
  switch i8 %x, label %other [ i8 1, label %one ]
one:
  call void (...) @use(i8 %absorbed, i8 %regrouped, i8 %field)
  ret void
other:
  ret void
}

define void @sizes(i8 %x, i8 range(i8 2, 50) %y, i8 noundef %z, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 5, %entry ], [ %next, %loop ]
  %next = add nuw i8 %i, 1
  br i1 %c, label %loop, label %done
done:
  %by_attribute = sdiv i8 %x, %y
  %by_counter = udiv i8 %x, %i
  %bit = and i8 %z, 1
  %frozen = freeze i8 %bit
  %by_freeze = udiv i8 %x, %frozen
  %eights = mul i8 %z, 8
  %by_low_zeros = shl i8 %x, %eights
  switch i8 %x, label %other [ i8 1, label %one ]
one:
  call void (...) @use(i8 %by_attribute, i8 %by_counter, i8 %by_freeze, i8 %by_low_zeros)
  ret void
other:
  ret void
}

define void @limits(i8 %x, i8 %y) {
entry:
  %even = mul i8 %y, 2
  %by_bits = and i8 %x, %even
  %large = or i8 %y, 64
  %flipped = xor i8 %large, 1
  %by_two = udiv i8 %x, %flipped
  switch i8 %x, label %other [ i8 1, label %one ]
one:
  call void (...) @use(i8 %by_bits, i8 %by_two)
  ret void
other:
  ret void
}

declare void @use(...)
