; Each form of attribute, older spellings, and the merging of groups.
%pair = type { i32, i32 }

declare void @pointers(ptr nocapture readonly align(8) nonnull "tag"="x", ptr byval(%pair) alignstack(16), ptr dereferenceable_or_null(8) dereferenceable(4))
declare ptr @captures(ptr captures(address, ret: none), ptr captures(ret: address, provenance), ptr captures(address_is_null, read_provenance), ptr captures(provenance, read_provenance))
declare range(i8 200, 10) i8 @numbers(float nofpclass(snan qnan pinf), float nofpclass(1023), i1 range(i1 0, 1), ptr initializes((-4, 0), (8, 16)))

declare void @none() readnone
declare void @older() argmemonly readonly
declare void @either() inaccessiblemem_or_argmemonly
declare void @newer() memory(read, argmem : none, errnomem: write)
declare ptr @allocates(i64, i64) allocsize(0, 1) allockind("zeroed,alloc") vscale_range(2) uwtable(sync)
declare void @aligned() #7
declare void @merged() cold #1 "own" #2 #99

define void @calls() uwtable alignstack(8) {
  call void @none() #2
  call void @none() nounwind "key"="second"
  call void @none() #1
  ret void
}

attributes #1 = { "key"="first" alignstack=4 }
attributes #2 = { nounwind "key"="second" }
attributes #7 = { align=32 minsize }
