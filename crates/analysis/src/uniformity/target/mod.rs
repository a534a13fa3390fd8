//! What each GPU target says of arguments and instructions, as its `TargetTransformInfo` does.

mod amdgpu;
mod registers;
mod wave;

use irlens_ir::target::Triple;
use irlens_ir::{ArgId, AttrKind, CallingConv, Context, Function, InstId, Op, TypeId, Value};

use self::wave::Wave;
use super::{Mode, Oversight, Source};
use crate::ranges::Tracker;

/// The address spaces that both targets give to generic pointers and to a thread's own memory.
const FLAT: u32 = 0;
const PRIVATE: u32 = 5;

/// A target whose threads run in waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gpu {
    /// `amdgcn`
    Amdgpu,
    /// `nvptx` and `nvptx64`
    Nvptx,
}

impl Gpu {
    /// The GPU that the module's triple names.
    pub fn of(context: &Context) -> Option<Self> {
        match Triple::new(&String::from_utf8_lossy(&context.triple)).arch() {
            "amdgcn" => Some(Self::Amdgpu),
            "nvptx" | "nvptx64" => Some(Self::Nvptx),
            _ => None,
        }
    }
}

/// How an instruction's uniformity follows from its operands'.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Behaviour {
    #[default]
    FollowsOperands,
    Source(Source),
    Uniform,
    /// It follows all operands but this one.
    Ignores(Value),
}

impl Behaviour {
    fn source_if(is_source: bool, source: Source) -> Self {
        if is_source { Self::Source(source) } else { Self::FollowsOperands }
    }
}

/// A target's view of one function.
pub(super) struct Target<'a> {
    context: &'a Context,
    function: &'a Function,
    mode: Mode,
    tracker: Tracker<'a>,
    /// `None` on NVPTX.
    wave: Option<Wave>,
}

impl<'a> Target<'a> {
    /// `None` if a single thread runs the function, so that nothing diverges.
    pub fn new(gpu: Gpu, context: &'a Context, function: &'a Function, mode: Mode) -> Option<Self> {
        let wave = (gpu == Gpu::Amdgpu).then(|| Wave::of(context, function));
        let is_single = wave.is_some_and(|wave| wave.has_one_thread);
        let tracker = Tracker::new(context, function);
        (!is_single).then_some(Self { context, function, mode, tracker, wave })
    }

    pub fn is_argument_divergent(&self, arg: ArgId) -> bool {
        let prototype = self.function.prototype(self.context);
        match self.wave {
            Some(_) => !amdgpu::is_scalar_argument(self.context, prototype, arg),
            None => prototype.convention != CallingConv::PTX_KERNEL,
        }
    }

    pub fn behaviour(&self, inst: InstId) -> Behaviour {
        let call = self.function.call_site(self.context, inst);
        let is_no_source = call.and_then(|it| it.function_attr(AttrKind::NoDivergenceSource));
        match self.own_behaviour(inst) {
            _ if is_no_source.is_some() && self.mode.has(Oversight::CallOperands) => {
                Behaviour::Uniform
            }
            Behaviour::Source(_) if is_no_source.is_some() => Behaviour::FollowsOperands,
            own => own,
        }
    }

    fn own_behaviour(&self, inst: InstId) -> Behaviour {
        match (self.function[inst].op, self.wave) {
            (Op::Load(_), _) => {
                let space = self.address_space(self.function.operand(inst, 0));
                Behaviour::source_if(matches!(space, Some(FLAT | PRIVATE)), Source::PrivateLoad)
            }
            (Op::AtomicRmw(..) | Op::CmpXchg(..), _) => Behaviour::Source(Source::Atomic),
            (_, Some(wave)) => self.amdgpu_behaviour(wave, inst),
            (Op::Call(_), None) => match self.function.intrinsic(self.context, inst) {
                Some(_) => Behaviour::Source(Source::Intrinsic),
                None => Behaviour::Source(Source::Call),
            },
            (Op::Invoke(_), None) => {
                let has_result = self.function[inst].ty != TypeId::VOID;
                Behaviour::source_if(
                    has_result && !self.mode.has(Oversight::TerminatorResult),
                    Source::Call,
                )
            }
            (Op::Store(access), None) => {
                Behaviour::source_if(access.atomic.is_some(), Source::Atomic)
            }
            (Op::Fence(_), None) => Behaviour::Source(Source::Atomic),
            (_, None) => Behaviour::FollowsOperands,
        }
    }

    fn address_space(&self, pointer: Value) -> Option<u32> {
        let types = &self.context.types;
        types.address_space(types.scalar(self.function.type_of(self.context, pointer)))
    }
}
