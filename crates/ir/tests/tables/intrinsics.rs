use irlens_ir::intrinsics::{Intrinsic, Mismatch, Uniformity};
use irlens_ir::{
    Context, FloatKind, Global, GlobalKind, Module, Prototype, Signature, Type, TypeId, TypeList,
    Types, VectorType,
};

fn lookup(name: &str) -> Option<Intrinsic> {
    Intrinsic::lookup(name.as_bytes())
}

/// The base name and signature of every intrinsic.
fn table() -> impl Iterator<Item = (&'static str, &'static str)> {
    let tables =
        [include_str!("../../data/intrinsics.txt"), include_str!("../../data/cpu-intrinsics.txt")];
    tables.into_iter().flat_map(str::lines).map(|line| {
        let mut fields = line.split(' ');
        (fields.next().unwrap(), fields.next().unwrap())
    })
}

fn vector(types: &mut Types, element: TypeId) -> TypeId {
    types.intern(Type::Vector(VectorType { element, len: 840, scalable: false }))
}

/// A type of the class of each overload in `signature`.
fn overloads(types: &mut Types, signature: &str) -> TypeList {
    let double = types.intern(Type::Float(FloatKind::Double));
    let choose = |letter| match letter {
        'A' | 'I' | 'V' => Some(vector(types, TypeId::I64)),
        'F' => Some(vector(types, double)),
        'G' => Some(vector(types, TypeId::PTR)),
        'P' => Some(types.ptr(3)),
        _ => None,
    };
    signature.chars().filter_map(choose).collect()
}

fn declare(context: &mut Context, intrinsic: Intrinsic, overloads: &[TypeId]) {
    let ty = intrinsic.signature(&mut context.types, overloads).ok_or(intrinsic.name()).unwrap();
    assert_eq!(
        intrinsic.match_signature(&context.types, ty).as_deref(),
        Ok(overloads),
        "{intrinsic:?}"
    );
    let name = intrinsic.mangle(context, overloads).text;
    let attrs = intrinsic.attributes(context, ty);
    let prototype = Prototype { attrs, intrinsic: Some(intrinsic), ..Prototype::default() };
    let name = context.symbols.intern(&name);
    context.add_global(Global::new(Some(name), ty, GlobalKind::Function(prototype)));
}

/// `opt` gives a declaration attributes only if its type is right, and corrects its name.
#[test]
fn opt_restores_the_attributes_of_every_intrinsic() {
    let Some(llvm) = irlens_oracle::for_test() else { return };
    let mut module = Module::default();
    module.context.module_id = b"<stdin>".into();
    module.context.source_filename = b"all".into();
    // LLVM replaces these, though they are in its table.
    let replaced = ["llvm.dbg.", "llvm.arm.mve.vrintn", "llvm.x86.avx512.broadcastm"];
    for (name, signature) in
        table().filter(|(name, _)| !replaced.iter().any(|it| name.starts_with(it)))
    {
        let intrinsic = lookup(name).expect(name);
        assert_eq!(
            (intrinsic.name(), intrinsic.is_overloaded()),
            (name, signature.contains(char::is_uppercase))
        );
        let overloads = overloads(&mut module.context.types, signature);
        declare(&mut module.context, intrinsic, &overloads);
    }
    let print = |module: &Module| String::from_utf8(module.to_bytes()).unwrap();
    let ours = print(&module);
    for global in module.context.globals.values_mut() {
        global.prototype_mut().unwrap().attrs = Default::default();
    }
    let theirs = llvm.opt(&["-S"], &print(&module)).unwrap().into_stdout().unwrap();
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        assert_eq!(ours, theirs);
    }
    assert_eq!(ours.len(), theirs.len());
}

#[test]
fn the_longest_base_name_wins_and_only_overloads_take_a_suffix() {
    let name = |name| lookup(name).map(Intrinsic::name);
    assert_eq!(name("llvm.memcpy.p0.p0.i64"), Some("llvm.memcpy"));
    assert_eq!(name("llvm.memcpy.inline.p0.p0.i64"), Some("llvm.memcpy.inline"));
    for unknown in
        ["llvm.trap.i32", "llvm.memcpyx", "llvm.", "llvm.zzz", "llvm.a", "memcpy", "llvm.trap v"]
    {
        assert_eq!(name(unknown), None, "{unknown}");
    }
}

#[test]
fn a_mismatch_names_its_place() {
    let mut types = Types::default();
    let mut check = |result, params: &[TypeId], variadic| {
        let ty =
            types.intern(Type::Function(Signature { result, params: params.into(), variadic }));
        lookup("llvm.ctlz").unwrap().match_signature(&types, ty).unwrap_err()
    };
    let (int, flag) = (TypeId::I32, TypeId::I1);
    assert_eq!(check(TypeId::PTR, &[TypeId::PTR, flag], false), Mismatch::Result);
    assert_eq!(check(int, &[TypeId::I64, flag], false), Mismatch::Param(0));
    assert_eq!(check(int, &[int], false), Mismatch::ParamCount(2));
    assert_eq!(check(int, &[int, flag], true), Mismatch::Variadic(false));
}

#[test]
fn amdgpu_knows_its_sources_of_divergence() {
    let uniformity = |name| lookup(name).unwrap().amdgpu_uniformity();
    assert_eq!(uniformity("llvm.amdgcn.workitem.id.x"), Uniformity::Divergent);
    assert_eq!(uniformity("llvm.amdgcn.readfirstlane"), Uniformity::AlwaysUniform);
    assert_eq!(uniformity("llvm.umin"), Uniformity::FollowsOperands);
}

#[test]
fn every_listed_argument_comment_is_found() {
    for line in include_str!("../../data/argument-comments.txt").lines() {
        let [name, index, value, text] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let intrinsic = lookup(name).unwrap();
        assert!(intrinsic.has_argument_comments(), "{name}");
        assert_eq!(
            intrinsic.argument_comment(index.parse().unwrap(), value.parse().unwrap()),
            Some(text)
        );
    }
}
