//! The forms in which work leaves irlens: a link, a bug report, a lit test, and so on.

mod invocation;
mod lit;
mod markdown;
mod narrow;
mod report;

use irlens_ir::FuncId;
use irlens_link::{FILE_EXTENSION, Link};
use irlens_protocol::share::{Export, Focus, Format, Order, Scope};
use irlens_protocol::{LensView, Severity};

use self::invocation::Invocation;
pub(crate) use self::lit::llvm22_fails;
use crate::{Options, Subject, Workbench, folded_graph, lens};

/// Discord's limit on a message, which is the lowest of the common chats'.
const CHAT_LIMIT: usize = 2000;
/// Many web servers refuse a longer request line.
const REQUEST_LIMIT: usize = 8000;
/// GitHub's limit on the text of an issue.
const ISSUE_LIMIT: usize = 65_536;
/// How much of a function's name goes into a file's.
const STEM_LENGTH: usize = 40;

/// Why an export cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The text is too large for a link.
    #[error(transparent)]
    Link(#[from] irlens_link::Error),
    /// The export is of one function, and there is none without errors.
    #[error("this needs a function without errors")]
    NoFunction,
    /// The function is valid, but not all that it refers to.
    #[error("the function is not valid on its own: {0}")]
    Invalid(String),
    /// A reduction has nothing to keep.
    #[error("there is no verdict to keep; select something that has one")]
    NoVerdict,
}

/// `work` in the form that `order` asks for.
///
/// ```
/// use irlens_link::{Link, Step};
/// use irlens_protocol::share::{Format, Order, Scope};
///
/// let step = Step { title: "f.ll".to_owned(), text: b"define void @f() { ret void }".to_vec() };
/// let order = Order { format: Format::Lit, scope: Scope::All, base: String::new() };
/// let test = irlens_view::export(Link::new(vec![step], Default::default()), &order)?;
/// assert!(test.content.contains("; RUN: opt "));
/// # Ok::<(), irlens_view::ExportError>(())
/// ```
pub fn export(work: Link, order: &Order) -> Result<Export, ExportError> {
    let work = match order.scope {
        Scope::All => work,
        Scope::Function => narrow::isolate(&Case::of(&work))?.into_link("one function"),
        Scope::Reduced => narrow::reduce(&Case::of(&work))?.into_link("reduced"),
    };
    let (stem, mut notes) = (stem(&work.focus), Vec::new());
    let source = format!("{stem}.ll");
    let (content, extension, limit) = match order.format {
        Format::Link => {
            (work.to_url(&order.base)?, FILE_EXTENSION, Some((CHAT_LIMIT, "most chats")))
        }
        Format::Report => {
            let report = report::write(&work, &Case::of(&work), &source, &order.base);
            (report, "md", Some((ISSUE_LIMIT, "a GitHub issue")))
        }
        Format::Lit => (lit::write(&Case::of(&work), &mut notes)?, "ll", None),
        Format::Opt => {
            let invocation = Invocation::of(&Case::of(&work), &mut notes);
            (invocation.command(&source) + "\n", "sh", None)
        }
        Format::Godbolt => {
            let case = Case::of(&work);
            let url = Invocation::of(&case, &mut notes).compiler_explorer(&case.text_for_llvm());
            (url, "txt", Some((REQUEST_LIMIT, "many web servers")))
        }
        Format::Svg => {
            let case = Case::of(&work);
            let graph = folded_graph(&case.subject()?, &case.focus.folds);
            (irlens_draw::svg_file(&graph, &case.shown()?.overlay), "svg", None)
        }
        Format::Ll => (Case::of(&work).text_for_llvm(), "ll", None),
    };
    let exceeded = limit.filter(|&(limit, _)| content.len() > limit);
    let too_long_for = exceeded.map(|(_, place)| place.to_owned());
    Ok(Export { content, file_name: format!("{stem}.{extension}"), too_long_for, notes })
}

/// A loaded text, and what is being looked at in it.
struct Case {
    workbench: Workbench,
    focus: Focus,
}

impl Case {
    fn of(work: &Link) -> Case {
        let workbench =
            Workbench::forgive(work.text().to_vec(), &Options::default(), work.focus.version);
        Case { workbench, focus: work.focus.clone() }
    }

    /// A text that irlens made, which has to be valid and to define one function.
    fn of_function(text: Vec<u8>, focus: &Focus) -> Result<Case, ExportError> {
        let workbench = Workbench::load(text, &Options::default());
        let mut diagnostics = workbench.diagnostics().iter();
        if let Some(error) = diagnostics.find(|it| it.severity == Severity::Error) {
            return Err(ExportError::Invalid(error.message.clone()));
        }
        let focus = Focus { function: None, version: None, ..focus.clone() };
        let mut case = Case { workbench, focus };
        case.focus.function = Some(case.subject()?.function_name());
        Ok(case)
    }

    fn into_link(self, title: &str) -> Link {
        let step =
            irlens_link::Step { title: title.to_owned(), text: self.workbench.text().to_vec() };
        Link::new(vec![step], self.focus)
    }

    /// The function in focus, or else the first.
    fn function(&self) -> Result<FuncId, ExportError> {
        let function = match &self.focus.function {
            Some(name) => self.workbench.find_function(name),
            None => self.workbench.module().functions.keys().next(),
        };
        function
            .filter(|&function| self.workbench.is_valid(function))
            .ok_or(ExportError::NoFunction)
    }

    fn subject(&self) -> Result<Subject<'_>, ExportError> {
        Ok(self.workbench.subject(self.function()?))
    }

    fn shown(&self) -> Result<LensView, ExportError> {
        Ok(lens::show(&self.subject()?, &self.focus.view))
    }

    fn text_for_llvm(&self) -> String {
        String::from_utf8_lossy(self.workbench.repaired_text()).into_owned()
    }
}

fn stem(focus: &Focus) -> String {
    let name = focus.function.as_deref().unwrap_or_default();
    let safe = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_');
    let stem: String = safe.take(STEM_LENGTH).collect();
    if stem.is_empty() { "input".to_owned() } else { stem }
}
