//! A broken rule, and where it is broken.

use std::fmt;

use irlens_ir::{ArgId, BlockId, ComdatId, GlobalId, InstId, NodeId, RecordId};

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// A stable name in kebab case, such as `use-not-dominated`.
    pub rule: &'static str,
    /// What is wrong, with names between backquotes and no full stop.
    pub message: String,
    /// Where it is wrong.
    pub place: Place,
    /// Other places that take part, each with a short label.
    pub related: Vec<(Place, &'static str)>,
    /// How it could be put right.
    pub hint: Option<&'static str>,
}

/// A part of a module. What is inside a body comes with its function's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The module as a whole.
    Module,
    /// A variable, alias or ifunc, or the head of a function.
    Global(GlobalId),
    /// A comdat.
    Comdat(ComdatId),
    /// A parameter of a function with a body.
    Arg(GlobalId, ArgId),
    /// A block.
    Block(GlobalId, BlockId),
    /// An instruction.
    Inst(GlobalId, InstId),
    /// An instruction's operand, by its index.
    Operand(GlobalId, InstId, usize),
    /// A debug record.
    Record(GlobalId, RecordId),
    /// A metadata node.
    Node(NodeId),
}

impl Error {
    /// Whether the fault lies in debug information, which [`crate::load`] drops for it. The
    /// names of these rules, and no others, begin with `debug-`.
    pub fn is_in_debug_info(&self) -> bool {
        self.rule.starts_with("debug-")
    }

    /// An error that has no place yet. Whoever runs the check gives it the place being checked.
    #[cold]
    pub(crate) fn new(rule: &'static str, message: fmt::Arguments) -> Box<Self> {
        let message = fmt::format(message);
        Box::new(Self { rule, message, place: Place::Module, related: Vec::new(), hint: None })
    }

    #[cold]
    pub(crate) fn at(mut self: Box<Self>, place: Place) -> Box<Self> {
        self.place = place;
        self
    }

    #[cold]
    pub(crate) fn related(mut self: Box<Self>, place: Place, label: &'static str) -> Box<Self> {
        self.related.push((place, label));
        self
    }

    #[cold]
    pub(crate) fn hint(mut self: Box<Self>, hint: &'static str) -> Box<Self> {
        self.hint = Some(hint);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.message, self.rule)
    }
}

impl std::error::Error for Error {}

/// The outcome of checking rules that build on each other: the first that is broken.
pub(crate) type Check<T = ()> = Result<T, Box<Error>>;

/// Makes an error from a scope, a rule and a sentence. Each `{}` takes something to
/// [`show`](crate::scope::Show); `{name}` formats a local as usual. After a `;` come calls of
/// `at`, `related` and `hint`.
macro_rules! fault {
    ($scope:expr, $rule:expr, $text:literal $(, $shown:expr)* $(,)?
        $(; $($method:ident($($arg:expr),*)),+ $(,)?)?) => {
        $crate::Error::new($rule, format_args!($text $(, $scope.show($shown))*))
            $($(.$method($($arg),*))+)?
    };
}

/// Returns a [`fault!`].
macro_rules! fail {
    ($($fault:tt)*) => { return Err(fault!($($fault)*)) };
}

/// Returns a [`fault!`] unless the condition holds. Nothing is formatted while it does.
macro_rules! ensure {
    ($scope:expr, $holds:expr, $($fault:tt)*) => {{
        let holds: bool = $holds;
        if !holds {
            fail!($scope, $($fault)*);
        }
    }};
}
