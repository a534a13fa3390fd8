//! The descriptor that calls a function of the module.

use irlens_ir::{
    AttrKind, AttrList, AttrSetId, Bundle, BundlesId, Call, CallingConv, Context, GlobalId, Inst,
    MdKind, Op, TypeId,
};

use super::descriptors::Built;
use super::freedom::{self, BINDING};
use super::site::{Operands, Site};

/// How many globals are drawn in search of a callee.
const DRAWS: usize = 8;
/// LLVM passes no argument that needs more alignment.
const MOST_ALIGNMENT: u64 = 1 << 14;

pub(super) fn call(site: &mut Site) -> Built {
    // A call that could be inlined needs a source position, and takes that of the site.
    let has_debug_info =
        site.context[site.func.global].attachments.iter().any(|it| it.kind == MdKind::DBG);
    if has_debug_info && site.func[site.inst].debug_loc.is_none() {
        return None;
    }
    let mut drawn = (0..DRAWS).filter_map(|_| site.random.pick(&site.context.global_order));
    let callee = drawn.find(|&global| is_callable(site.context, global))?;
    let global = &site.context[callee];
    let (signature, prototype) = (global.value_type, global.prototype()?);
    let convention = prototype.convention;
    // Attributes such as `byval` and `zeroext` are part of the calling convention.
    let attrs = AttrList { function: AttrSetId::EMPTY, ..site.context[prototype.attrs].clone() };
    let attrs = site.context.attributes.list(attrs);

    let types = site.context.types.signature(signature).clone();
    let mut operands: Operands = types.params.iter().map(|&ty| site.of_type(ty)).collect();
    let mut bundles = BundlesId::NONE;
    // A call in a funclet that did not name it would count as unreachable.
    if let Some(pad) = site.outline.funclet(site.func.block_of(site.inst)) {
        let tag = site.context.symbols.intern(b"funclet");
        bundles = site.context.bundles.intern(&[Bundle { tag, inputs: 1 }]);
        operands.push(pad.into());
    }
    operands.push(site.context.address_of(callee).into());
    let call = Call { signature, attrs, bundles, convention, tail: None };
    Some((Inst::new(Op::Call(call), types.result), operands))
}

/// Whether `global` is a function that may be called from anywhere, with any arguments.
fn is_callable(context: &Context, global: GlobalId) -> bool {
    let global = &context[global];
    let Some(prototype) = global.prototype() else { return false };
    let (attrs, signature) =
        (&context[prototype.attrs], context.types.signature(global.value_type));
    let is_passable = |&ty: &TypeId| {
        freedom::is_ordinary(context, ty)
            && context.layout.abi_align(&context.types, ty).bytes() <= MOST_ALIGNMENT
    };
    let is_bound = |&set: &AttrSetId| BINDING.iter().any(|&kind| context.attributes.has(set, kind));
    !context.name(global.name).starts_with(b"llvm.")
        && [CallingConv::C, CallingConv::FAST, CallingConv::COLD].contains(&prototype.convention)
        && !context.attributes.has(attrs.function, AttrKind::Convergent)
        && !attrs.params.iter().any(is_bound)
        && signature.params.iter().all(is_passable)
        && (signature.result == TypeId::VOID || is_passable(&signature.result))
}
