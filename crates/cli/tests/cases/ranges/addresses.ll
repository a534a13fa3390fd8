; Compares of constant addresses, and pointers that are not null by their definition.
; expect: cmp @f %label false
; expect: cmp @f %offsets true
; expect: cmp @f %weak unknown
; expect: cmp @f %loaded false
; expect: cmp @f %thawed false
; expect: cmp @f %wraps false

@table = global [8 x i32] zeroinitializer
@optional = extern_weak global i32

define void @f(ptr %p, i8 %x) {
entry:
  %label = icmp eq ptr blockaddress(@f, %next), null
  %offsets = icmp ne ptr getelementptr ([8 x i32], ptr @table, i64 0, i64 2), getelementptr (i8, ptr @table, i64 4)
  %weak = icmp eq ptr @optional, null
  %q = load ptr, ptr %p, !dereferenceable !{i64 4}
  %loaded = icmp eq ptr %q, null
  %frozen = freeze ptr %q
  %thawed = icmp eq ptr %frozen, null
  %pair = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 %x, i8 1)
  %flag = extractvalue { i8, i1 } %pair, 1
  %wraps = icmp ne i1 %flag, false
  br label %next
next:
  ret void
}
