//! A call's operands by role, and its attributes together with its callee's.

use super::{Function, InstId, Use, Value};
use crate::intrinsics::Intrinsic;
use crate::{AttrKind, AttrList, Attribute, Call, Context, GlobalId, Op, Prototype, Symbol};

/// A `call`, `invoke` or `callbr`, for reading.
#[derive(Clone, Copy)]
pub struct CallSite<'a> {
    /// Its type, attributes, convention and tail marker.
    pub call: Call,
    /// What is called, which is the last operand.
    pub callee: Value,
    /// The arguments, which are the first operands.
    pub args: &'a [Use],
    /// The inputs of all bundles, which follow the arguments.
    pub bundle_inputs: &'a [Use],
    context: &'a Context,
}

impl Function {
    /// `inst` as a call site, if it is one.
    #[inline(always)]
    pub fn call_site<'a>(&'a self, context: &'a Context, inst: InstId) -> Option<CallSite<'a>> {
        self.site_of(context, inst, self[inst].op.call()?)
    }

    #[inline]
    fn site_of<'a>(
        &'a self,
        context: &'a Context,
        inst: InstId,
        call: Call,
    ) -> Option<CallSite<'a>> {
        let (callee, rest) = self.operand_slots(inst).split_last()?;
        let is_plain = matches!(self[inst].op, Op::Call(_));
        let data =
            if is_plain { rest } else { &rest[..rest.len() - self.successor_indices(inst).len()] };
        let inputs: usize = context[call.bundles].iter().map(|bundle| bundle.inputs as usize).sum();
        let (args, bundle_inputs) = data.split_at(data.len() - inputs);
        Some(CallSite { call, callee: callee.value, args, bundle_inputs, context })
    }

    /// The intrinsic that `inst` calls.
    #[inline]
    pub fn intrinsic(&self, context: &Context, inst: InstId) -> Option<Intrinsic> {
        self.call_site(context, inst)?.intrinsic()
    }
}

impl<'a> CallSite<'a> {
    /// The function that is called directly, with its own type.
    #[inline]
    pub fn function(self) -> Option<(GlobalId, &'a Prototype)> {
        let id = self.context[self.callee.as_const()?].as_global()?;
        let global = &self.context[id];
        Some((id, global.prototype().filter(|_| global.value_type == self.call.signature)?))
    }

    /// The intrinsic that is called.
    #[inline]
    pub fn intrinsic(self) -> Option<Intrinsic> {
        self.function()?.1.intrinsic
    }

    /// Each bundle's tag and inputs.
    pub fn bundles(self) -> impl Iterator<Item = (Symbol, &'a [Use])> {
        let mut rest = self.bundle_inputs;
        self.context[self.call.bundles].iter().map(move |bundle| {
            let inputs;
            (inputs, rest) = rest.split_at(bundle.inputs as usize);
            (bundle.tag, inputs)
        })
    }

    /// The inputs of the first bundle with this tag.
    pub fn bundle(self, tag: &str) -> Option<&'a [Use]> {
        let found = self.bundles().find(|&(name, _)| self.context[name] == *tag.as_bytes());
        found.map(|(_, inputs)| inputs)
    }

    /// A function attribute of the call, or else of its callee.
    pub fn function_attr(self, kind: AttrKind) -> Option<Attribute> {
        self.lists().find_map(|list| self.context.attributes.get(list.function, kind))
    }

    /// A result attribute of the call, or else of its callee.
    pub fn result_attr(self, kind: AttrKind) -> Option<Attribute> {
        self.lists().find_map(|list| self.context.attributes.get(list.result, kind))
    }

    /// An attribute of an argument, or else of the callee's parameter.
    #[inline]
    pub fn param_attr(self, index: usize, kind: AttrKind) -> Option<Attribute> {
        self.lists().find_map(|list| self.context.attributes.get(list.param(index), kind))
    }

    /// The argument that is marked `returned`.
    pub(crate) fn returned(self) -> Option<Value> {
        let is_returned = |&at: &usize| self.param_attr(at, AttrKind::Returned).is_some();
        Some(self.args[(0..self.args.len()).find(is_returned)?].value)
    }

    /// The argument that the result stands for: a `returned` one, or that of an intrinsic which
    /// only gives a pointer another identity.
    pub fn passed_through(self) -> Option<Value> {
        match self.intrinsic().map(Intrinsic::name) {
            Some(
                "llvm.launder.invariant.group"
                | "llvm.strip.invariant.group"
                | "llvm.threadlocal.address",
            ) => Some(self.args[0].value),
            _ => self.returned(),
        }
    }

    #[inline]
    fn lists(self) -> impl Iterator<Item = &'a AttrList> {
        let callee = self.function().map(|(_, prototype)| prototype.attrs);
        std::iter::once(self.call.attrs).chain(callee).map(|list| &self.context[list])
    }
}
