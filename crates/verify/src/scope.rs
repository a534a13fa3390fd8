//! What every rule is given: the context, a list for errors, and the means to name things.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use irlens_ir::print::{Numbering, Printer};
use irlens_ir::{
    ArgId, AttrKind, Attribute, BlockId, CallingConv, ConstId, Context, Function, GlobalId, InstId,
    MdKind, Module, Symbol, TypeId, Value,
};

use crate::error::{Check, Error, Place};

/// Longer names and types are cut short in a message.
const MAX_SHOWN_CHARS: usize = 120;

/// One run of the verifier. Whatever takes time in proportion to the module is made on first use.
pub(crate) struct Run<'a> {
    context: &'a Context,
    /// `None` when one body is verified apart from its module.
    module: Option<&'a Module>,
    errors: RefCell<Vec<Error>>,
    numbering: OnceCell<Numbering>,
    globals_by_name: OnceCell<HashMap<Symbol, GlobalId>>,
}

impl<'a> Run<'a> {
    pub fn new(context: &'a Context, module: Option<&'a Module>) -> Self {
        let (errors, numbering, globals_by_name) = Default::default();
        Self { context, module, errors, numbering, globals_by_name }
    }

    /// The scope inside `function`, or outside all bodies.
    pub fn scope<'s>(&'s self, function: Option<&'s Function>) -> Scope<'s> {
        Scope { context: self.context, function, run: self, printer: OnceCell::new() }
    }

    pub fn into_errors(self) -> Vec<Error> {
        self.errors.into_inner()
    }
}

/// The module, or one body of it, as rules see it.
pub(crate) struct Scope<'a> {
    pub context: &'a Context,
    pub function: Option<&'a Function>,
    run: &'a Run<'a>,
    printer: OnceCell<Printer<'a>>,
}

impl<'a> Scope<'a> {
    /// Keeps the error of a check, at `place` unless it names its own. Tells whether it passed.
    #[inline]
    pub fn note(&self, place: Place, check: Check) -> bool {
        check.map_err(|error| self.report(place, error)).is_ok()
    }

    /// Keeps an error, at `place` unless it names its own.
    #[cold]
    pub fn report(&self, place: Place, error: Box<Error>) {
        let error = if error.place == Place::Module { error.at(place) } else { error };
        self.run.errors.borrow_mut().push(*error);
    }

    /// How many errors there are so far.
    pub fn error_count(&self) -> usize {
        self.run.errors.borrow().len()
    }

    /// The body of `global`, if it is at hand.
    pub fn body_of(&self, global: GlobalId) -> Option<&'a Function> {
        let own = self.function.filter(|function| function.global == global);
        own.or_else(|| self.run.module?.body(global))
    }

    /// The global of this name.
    pub fn global_named(&self, name: Symbol) -> Option<GlobalId> {
        let named = self.context.live_globals().filter_map(|(id, global)| Some((global.name?, id)));
        self.run.globals_by_name.get_or_init(|| named.collect()).get(&name).copied()
    }

    pub fn printer(&self) -> &Printer<'a> {
        self.printer.get_or_init(|| {
            let number = || {
                self.run.module.map_or_else(|| Numbering::of_context(self.context), Numbering::of)
            };
            let printer = Printer::new(self.context, self.run.numbering.get_or_init(number));
            match self.function {
                Some(function) => printer.in_function(function),
                None => printer,
            }
        })
    }

    /// `thing` between backquotes, as a message names it.
    #[cold]
    pub fn show(&self, thing: impl Show) -> String {
        let text = thing.text(self);
        match text.char_indices().nth(MAX_SHOWN_CHARS) {
            Some((end, _)) => format!("`{}…`", &text[..end]),
            None => format!("`{text}`"),
        }
    }
}

/// Something that a message can name.
pub(crate) trait Show {
    fn text(self, scope: &Scope) -> String;
}

macro_rules! show {
    ($($ty:ty => |$this:ident, $scope:tt| $text:expr;)*) => {$(
        impl Show for $ty {
            fn text(self, $scope: &Scope) -> String {
                let $this = self;
                $text
            }
        }
    )*};
}

show! {
    Value => |value, scope| match (value, scope.function) {
        (Value::Inst(inst), Some(function)) if function[inst].ty == TypeId::VOID => {
            function[inst].op.name().to_owned()
        }
        _ => scope.printer().value(value),
    };
    InstId => |inst, scope| Value::Inst(inst).text(scope);
    ArgId => |arg, scope| scope.printer().value(arg);
    BlockId => |block, scope| scope.printer().value(block);
    ConstId => |constant, scope| scope.printer().value(constant);
    GlobalId => |global, scope| scope.printer().global(global);
    TypeId => |ty, scope| scope.printer().ty(ty);
    Attribute => |attribute, scope| scope.printer().attribute(attribute);
    AttrKind => |kind, _| kind.name().to_owned();
    MdKind => |kind, scope| format!("!{}", scope.context.metadata.kind_name(kind).escape_ascii());
    CallingConv => |convention, _| {
        convention.name().map_or_else(|| format!("cc {}", convention.0), str::to_owned)
    };
    Symbol => |symbol, scope| scope.context[symbol].text(scope);
    &[u8] => |bytes, _| bytes.escape_ascii().to_string();
    &str => |word, _| word.to_owned();
}
