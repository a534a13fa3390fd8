//! Descriptors that allocate, address and access memory.

use irlens_ir::{Access, Align, Atomic, Inst, Op, Ordering, RmwOp, Symbol, TypeId, Value};
use smallvec::smallvec;

use super::constants::Class;
use super::descriptors::Built;
use super::site::Site;

/// The address space that AMDGPU requires of an `alloca`, whatever the data layout says.
const AMDGPU_PRIVATE: u32 = 5;

pub(super) fn alloca(site: &mut Site) -> Built {
    let ty = stored_type(site);
    let context = &mut *site.context;
    let is_amdgpu = context.triple.starts_with(b"amdgcn") || context.triple.starts_with(b"r600");
    let space = if is_amdgpu { AMDGPU_PRIVATE } else { context.layout.alloca_address_space };
    let op = Op::Alloca(ty, context.layout.abi_align(&context.types, ty));
    let one = context.int(TypeId::I32, 1);
    Some((Inst::new(op, context.types.ptr(space)), smallvec![one.into()]))
}

pub(super) fn address(site: &mut Site) -> Built {
    let base = pointer(site)?;
    let op = Op::Gep(stored_type(site));
    let index = site.random.among(&[TypeId::I32, TypeId::I64]);
    Some((Inst::new(op, site.type_of(base)), smallvec![base, site.of_type(index)]))
}

pub(super) fn load(site: &mut Site) -> Built {
    let address = pointer(site)?;
    let ty = stored_type(site);
    Some((Inst::new(Op::Load(access(site)), ty), smallvec![address]))
}

pub(super) fn store(site: &mut Site) -> Built {
    let address = pointer(site)?;
    let (value, _) = site.source(Class::Any);
    Some((Inst::new(Op::Store(access(site)), TypeId::VOID), smallvec![value, address]))
}

pub(super) fn atomic(site: &mut Site) -> Built {
    let address = pointer(site)?;
    let ty = site.random.among(&[TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64]);
    let align = Align::from_bytes(site.context.types.primitive_bits(ty) / 8)?;
    let ordering = site.random.among(&[Ordering::Monotonic, Ordering::AcqRel, Ordering::SeqCst]);
    let atomic = Atomic { ordering, scope: Symbol::EMPTY };
    let mut operands = smallvec![address, site.of_type(ty)];
    if site.random.one_in(2) {
        let op = *site.random.pick_from(RmwOp::ALL.iter().filter(|op| !op.is_float()))?;
        return Some((Inst::new(Op::AtomicRmw(op, align, atomic), ty), operands));
    }
    operands.push(site.of_type(ty));
    let result = site.context.types.tuple(&[ty, TypeId::I1]);
    Some((Inst::new(Op::CmpXchg(align, atomic, Ordering::Monotonic), result), operands))
}

fn pointer(site: &mut Site) -> Option<Value> {
    site.find(|context, ty| context.types.is_ptr(ty))
}

fn stored_type(site: &mut Site) -> TypeId {
    let class =
        site.random.among(&[Class::Primitive, Class::Primitive, Class::Vector, Class::Aggregate]);
    site.stock_type(class)
}

fn access(site: &mut Site) -> Access {
    let align = Align::from_bytes(1 << site.random.below(4)).expect("a power of two");
    Access { align, atomic: None }
}
