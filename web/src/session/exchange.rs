//! Keeps the answers up to date with one request in flight at a time.
//!
//! A change only notes the earliest [`Stage`] that is out of date. The request is made when the worker is
//! free, so keystrokes during a long load cost one more load in all, and a reply that a later change has
//! overtaken is dropped.

use irlens_protocol::{
    FunctionEntry, Graph, LensView, ModuleView, Outcome, Reply, Request, Severity,
};
use yew::Callback;

use super::core::Core;
use super::history::Origin;
use super::{Event, Freshness, Session};
use crate::browser::to_js;

/// The questions that bring the screen up to date. Each answer makes the next lower one due.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Show,
    Draw,
    Load,
}

/// What the worker is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Starting,
    Idle,
    Stage(Stage),
    Queued,
    /// Giving the text to a new worker. The page knows the answer.
    Reloading,
    /// No worker could be started.
    Failed,
}

pub struct Exchange {
    events: Callback<Event>,
    core: Option<Core>,
    work: Work,
    due: Option<Stage>,
    queued: Option<Request>,
    /// Whether the worker replaces one that had read the text.
    needs_reload: bool,
}

impl Exchange {
    pub fn start(events: Callback<Event>) -> Exchange {
        let core = Core::start(&events).inspect_err(|_| events.emit(Event::Crashed)).ok();
        Exchange {
            events,
            core,
            work: Work::Starting,
            due: None,
            queued: None,
            needs_reload: false,
        }
    }

    pub fn require(&mut self, stage: Stage) {
        self.due = self.due.max(Some(stage));
        if stage > Stage::Show {
            self.queued = None;
        }
    }

    pub fn queue(&mut self, request: Request) {
        self.queued = Some(request);
    }

    /// Whether the list of functions is that of the editor's text.
    pub fn has_loaded(&self) -> bool {
        self.due != Some(Stage::Load) && self.work != Work::Stage(Stage::Load)
    }
}

impl Session {
    /// Whether an answer is awaited.
    pub fn is_busy(&self) -> bool {
        !matches!(self.exchange.work, Work::Idle | Work::Failed) || self.history.steps.is_empty()
    }

    pub fn function(&self) -> Option<&FunctionEntry> {
        let name = self.focus.function.as_ref()?;
        self.module.functions.iter().find(|function| function.name == *name)
    }

    pub fn problem_count(&self, severity: Severity) -> usize {
        self.module.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub(super) fn ask_next(&mut self) {
        if self.exchange.work == Work::Idle
            && let Some((work, request)) = self.next_request()
            && let Some(core) = &self.exchange.core
        {
            self.exchange.work = work;
            core.send(&request);
        }
    }

    fn next_request(&mut self) -> Option<(Work, Request)> {
        let function =
            self.function().filter(|function| function.valid).map(|function| function.name.clone());
        let (stage, request) = match (self.exchange.due.take(), function) {
            (Some(Stage::Load), _) => (Stage::Load, self.load_request()),
            (Some(Stage::Draw), Some(function)) => (Stage::Draw, Request::Draw { function }),
            (Some(Stage::Show), Some(function)) if self.freshness != Freshness::Broken => {
                (Stage::Show, Request::Show { function, view: self.focus.view.clone() })
            }
            (due, _) => {
                if due.is_some() {
                    self.give_up();
                }
                return self.exchange.queued.take().map(|request| (Work::Queued, request));
            }
        };
        Some((Work::Stage(stage), request))
    }

    fn load_request(&self) -> Request {
        Request::Load { text: self.editor.snapshot().text() }
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        let work = std::mem::replace(&mut self.exchange.work, Work::Idle);
        let overtaken = self.exchange.due > Some(Stage::Show);
        match reply {
            Reply::Ready => self.reload(),
            Reply::Loaded(_)
                if work == Work::Reloading || self.exchange.due == Some(Stage::Load) => {}
            Reply::Loaded(module) => self.loaded(module),
            _ if overtaken => {}
            Reply::Drawn(graph) => self.drawn(graph),
            Reply::Shown(lens) => self.shown(lens),
            Reply::Performed(Outcome::Step(step)) => {
                self.editor.patch(to_js(&step.patch));
                self.history.push(step.title, Origin::Performed, self.editor.snapshot());
                let mut focus = self.focus.clone();
                focus.view.selection = step.selection;
                self.jump(focus);
            }
            Reply::Performed(Outcome::Shown(document)) | Reply::Compared(document) => {
                self.sheet = Some(document.into());
            }
            Reply::Unavailable(reason) => self.notice = Some(reason),
        }
    }

    /// Gives a worker that replaces a crashed one the text that its predecessor had.
    fn reload(&mut self) {
        if let Some(core) = &self.exchange.core
            && self.exchange.needs_reload
        {
            self.exchange.work = Work::Reloading;
            core.send(&self.load_request());
        }
    }

    fn loaded(&mut self, module: ModuleView) {
        self.editor.set_diagnostics(to_js(&module.diagnostics));
        self.module = module.into();
        // A function whose first line is being edited is missing for a moment, but is not gone.
        let may_return = self.graph.is_some() && self.problem_count(Severity::Error) > 0;
        // A compiler's output often starts with initialisers that have no control flow to look at.
        let functions = &self.module.functions;
        if self.function().is_none()
            && !may_return
            && let Some(first) =
                functions.iter().find(|function| function.blocks > 1).or(functions.first())
            && self.focus.function.replace(first.name.clone()).is_some()
        {
            self.focus.view.selection = None;
        }
        self.exchange.require(Stage::Draw);
        self.freshness = Freshness::Outdated;
        self.follow_cursor();
    }

    fn drawn(&mut self, graph: Graph) {
        if self.graph.as_ref().is_none_or(|old| old.function != graph.function) {
            (self.overlay, self.inspector) = Default::default();
        }
        let selection = &mut self.focus.view.selection;
        *selection = selection.filter(|&place| graph.span(place).is_some());
        self.reveals += u32::from(self.scroll_editor);
        self.graph = Some(graph.into());
        self.freshness = Freshness::Drawn;
        self.exchange.require(Stage::Show);
        self.follow_cursor();
        self.highlight_selection();
    }

    fn shown(&mut self, lens: LensView) {
        (self.overlay, self.inspector) = (lens.overlay.into(), lens.inspector.into());
        self.freshness = Freshness::Current;
        if let Some(graph) = &self.graph {
            self.mark_gutter(graph);
        }
    }

    /// Keeps the last graph on screen, but stops pointing into a text that it no longer describes.
    fn give_up(&mut self) {
        self.freshness = Freshness::Broken;
        self.editor.set_marks(to_js(&Vec::<()>::new()));
        self.editor.set_selected(to_js(&()), false);
    }

    /// Replaces a crashed worker. The request that crashed it is not repeated.
    pub(super) fn recover(&mut self) {
        let work = self.exchange.work;
        if work == Work::Starting {
            (self.exchange.core, self.exchange.work) = (None, Work::Failed);
            self.notice = Some(
                "The analysis could not be started. Reload the page; your text is saved."
                    .to_owned(),
            );
            return;
        }
        let load_crashed = matches!(work, Work::Stage(Stage::Load) | Work::Reloading);
        let due = self.exchange.due;
        self.exchange = Exchange {
            due,
            needs_reload: !load_crashed,
            ..Exchange::start(self.exchange.events.clone())
        };
        if load_crashed {
            self.module = Default::default();
        }
        match work {
            Work::Stage(Stage::Show) => (self.overlay, self.inspector) = Default::default(),
            Work::Stage(_) | Work::Reloading => self.give_up(),
            _ => {}
        }
        self.notice =
            Some("The analysis crashed and was restarted. Your text is unchanged.".to_owned());
    }
}
