use irlens_ir::target::{DataLayout, LayoutFault};
use irlens_ir::{StructBody, Type, TypeId, Types};

#[test]
fn the_same_strings_are_refused_as_by_opt() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let strings = "e E ee e- m:l m:z s0:64 S0 S12 S128 Fi8 Fx8 Fn0 n8:16 n8:0 ni ni:0 ni:1:2 A A5 \
        G16777216 p:32:32 p:32 p:32:64:32 p:32:32:32:64 pu1:8:8 pe:8:8 px1:8:8 p1(a):8:8 p1():8:8 \
        p1(A):8:8 p1(a):8:8-p2(a):8:8 i8:16 i0:8 i1:8:8:8 i32:65536 f16:+16 v24:32 a:0 a0:0:64 a1:8 \
        a:0:0 z";
    for string in strings.split_whitespace() {
        let module = format!("target datalayout = \"{string}\"");
        let accepted = llvm.opt(&["-S"], &module).unwrap().into_stdout().is_ok();
        assert_eq!(DataLayout::parse(string.as_bytes()).is_ok(), accepted, "{string}");
    }
}

#[test]
fn an_error_points_at_its_part() {
    let error = DataLayout::parse(b"e-i32:24-n8").unwrap_err();
    assert_eq!((error.fault, error.range), (LayoutFault::Alignment, 2..8));
}

#[test]
fn fields_are_padded_unless_packed() {
    let (layout, mut types) = (DataLayout::parse(b"p:16:16-i64:64").unwrap(), Types::default());
    let fields = [TypeId::I8, TypeId::I64, TypeId::PTR, types.int(17)];
    for (packed, offsets, size) in [(false, [0, 8, 16, 20], 24), (true, [0, 1, 9, 11], 15)] {
        let body = StructBody { fields: fields[..].into(), packed };
        assert_eq!(layout.field_offsets(&types, &body).collect::<Vec<_>>(), offsets);
        let ty = types.intern(Type::Struct(body));
        assert_eq!(layout.alloc_size(&types, ty), size);
    }
}

/// Each level holds the one below twice, so a plain recursive walk would neither fit nor end.
#[test]
fn deeply_shared_structs_are_measured_once() {
    let (layout, mut types) = (DataLayout::default(), Types::default());
    let mut ty = TypeId::I16;
    for _ in 0..50_000 {
        let none = types.intern(Type::Array(ty, 0));
        let body = StructBody { fields: [ty, none][..].into(), packed: false };
        ty = types.declare_struct(None);
        let Type::Named(id) = types[ty] else { unreachable!("it was just declared") };
        types.define_struct(id, body);
    }
    assert_eq!((layout.alloc_size(&types, ty), layout.abi_align(&types, ty).bytes()), (2, 2));
}
