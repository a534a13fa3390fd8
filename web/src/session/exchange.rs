//! Keeps the answers up to date with one request in flight at a time.
//!
//! A change only notes the earliest [`Stage`] that is out of date. The request is made when the worker is
//! free, so keystrokes during a long load cost one more load in all, and a reply that a later change has
//! overtaken is dropped.

use std::collections::VecDeque;
use std::mem::discriminant;

use irlens_protocol::{
    FunctionEntry, Graph, LensView, ModuleView, Outcome, Reply, Request, Severity,
};
use yew::Callback;

use super::core::Core;
use super::folding::{Refolding, stand_in};
use super::history::Origin;
use super::opening::Opening;
use super::{Event, Freshness, Session};
use crate::browser::{Hover, from_js, to_js};

/// The questions that bring the screen up to date. Each answer makes the next lower one due.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Show,
    Draw,
    Load,
}

/// What the worker is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Starting,
    Idle,
    Stage(Stage),
    Queued,
    /// Gathering what the function picker shows.
    Cataloguing,
    /// Giving the text to a new worker. The page knows the answer.
    Reloading,
    /// No worker could be started.
    Failed,
}

pub struct Exchange {
    pub events: Callback<Event>,
    core: Core,
    pub(super) work: Work,
    due: Option<Stage>,
    queued: VecDeque<Request>,
    /// Whether the worker replaces one that had read the text.
    needs_reload: bool,
}

impl Exchange {
    pub fn start(events: Callback<Event>) -> Exchange {
        Exchange {
            core: Core::start(&events),
            events,
            work: Work::Starting,
            due: None,
            queued: VecDeque::new(),
            needs_reload: false,
        }
    }

    pub fn require(&mut self, stage: Stage) {
        self.due = self.due.max(Some(stage));
        if stage > Stage::Show {
            // That one is about whichever version is loaded by then.
            self.queued.retain(|waiting| matches!(waiting, Request::CompareVersions));
        }
    }

    /// Asks `request` once the screen is up to date, in place of any of its kind that is waiting.
    pub fn queue(&mut self, request: Request) {
        self.queued.retain(|waiting| discriminant(waiting) != discriminant(&request));
        self.queued.push_back(request);
    }

    pub fn has_queued(&self, is_wanted: impl Fn(&Request) -> bool) -> bool {
        self.queued.iter().any(is_wanted)
    }

    pub(super) fn take_due(&mut self) -> Option<Stage> {
        self.due.take()
    }

    /// Replaces the worker. With `needs_reload`, the new one reads the text before all else.
    pub(super) fn restart(&mut self, needs_reload: bool) {
        *self = Exchange { due: self.due, needs_reload, ..Exchange::start(self.events.clone()) };
    }

    /// Whether the list of functions is that of the editor's text.
    pub fn has_loaded(&self) -> bool {
        self.due != Some(Stage::Load) && self.work != Work::Stage(Stage::Load)
    }
}

impl Session {
    /// Whether an answer is awaited.
    pub fn is_busy(&self) -> bool {
        !matches!(self.exchange.work, Work::Idle | Work::Failed)
            || !matches!(self.opening, Opening::Done { .. })
    }

    /// Whether nothing is known of the text yet, not even of an earlier state of it.
    pub fn is_unread(&self) -> bool {
        let is_blank = self.module.functions.is_empty() && self.module.diagnostics.is_empty();
        let is_awaited = !self.exchange.has_loaded() || self.history.steps.is_empty();
        is_blank && (is_awaited || self.is_interrupted)
    }

    pub fn function(&self) -> Option<&FunctionEntry> {
        let name = self.focus.function.as_ref()?;
        self.module.functions.iter().find(|function| function.name == *name)
    }

    pub(super) fn function_at(&self, offset: u32) -> Option<&FunctionEntry> {
        self.module.functions.iter().find(|function| function.span.touches(offset))
    }

    pub fn problem_count(&self, severity: Severity) -> usize {
        self.module.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    pub(super) fn ask_next(&mut self) {
        if self.exchange.work == Work::Idle
            && self.opening != Opening::Painting
            && let Some((work, request)) = self.next_request()
        {
            self.exchange.work = work;
            self.exchange.core.send(&request);
        }
    }

    fn next_request(&mut self) -> Option<(Work, Request)> {
        let function =
            self.function().filter(|function| function.valid).map(|function| function.name.clone());
        let (stage, request) = match (self.exchange.due.take(), function) {
            (Some(Stage::Load), _) => (Stage::Load, self.load_request()),
            (Some(Stage::Draw), Some(function)) => {
                (Stage::Draw, Request::Draw { function, folds: self.focus.folds.clone() })
            }
            (Some(Stage::Show), Some(function)) if self.freshness != Freshness::Broken => {
                (Stage::Show, Request::Show { function, view: self.focus.view.clone() })
            }
            (due, _) => {
                if due.is_some() {
                    self.give_up();
                }
                let queued =
                    self.exchange.queued.pop_front().map(|request| (Work::Queued, request));
                return queued
                    .or_else(|| Some((Work::Cataloguing, self.catalogue.next_request()?)));
            }
        };
        Some((Work::Stage(stage), request))
    }

    fn load_request(&self) -> Request {
        Request::Edit { edit: from_js(self.editor.take_edit()), version: self.focus.version }
    }

    pub(super) fn receive(&mut self, reply: Reply) {
        let work = std::mem::replace(&mut self.exchange.work, Work::Idle);
        let overtaken = self.exchange.due > Some(Stage::Show);
        match reply {
            Reply::Loaded(_)
                if work == Work::Reloading || self.exchange.due == Some(Stage::Load) => {}
            Reply::Loaded(module) => self.loaded(module),
            _ if overtaken => {}
            Reply::Drawn(graph) => self.drawn(graph),
            Reply::Found(matches) => self.found(matches),
            Reply::Described(facts) => {
                if !self.exchange.has_queued(|next| matches!(next, Request::Describe { .. })) {
                    self.editor.set_facts(to_js(&facts));
                }
            }
            Reply::Demangled(names) => self.catalogue.make_mut().name(names),
            Reply::Surveyed(batch) => self.catalogue.make_mut().count(batch),
            Reply::Shown(lens) => self.shown(lens),
            Reply::Performed(Outcome::Step(step)) => {
                if !step.repairs.is_empty() {
                    self.editor.patch(to_js(&step.repairs));
                    let title = "write in repairs".to_owned();
                    self.history.push(title, Origin::Performed, self.editor.snapshot());
                    self.history.remember(&self.focus);
                }
                self.editor.patch(to_js(&step.patch));
                self.history.push(step.title, Origin::Performed, self.editor.snapshot());
                let mut focus = self.focus.clone();
                focus.view.selection = step.selection;
                self.jump(focus);
            }
            Reply::Performed(Outcome::Shown(document)) | Reply::Compared(document) => {
                self.sheet = Some(document.into());
            }
            Reply::Exported(_) => {}
            Reply::Unavailable(reason) => self.notice = Some(reason),
        }
    }

    pub(super) fn describe(&mut self, Hover { name, offset }: Hover) {
        if !self.exchange.has_loaded() || self.is_interrupted {
            return self.editor.set_facts(to_js(&Vec::<()>::new()));
        }
        let function = self.function_at(offset).filter(|function| function.valid);
        let function = function.map(|function| function.name.clone());
        let options = Box::new(self.focus.view.options.clone());
        self.exchange.queue(Request::Describe { function, name, offset, options });
    }

    /// Gives a worker that replaces a crashed one the text that its predecessor had.
    pub(super) fn begin(&mut self) {
        self.exchange.work = Work::Idle;
        if self.exchange.needs_reload {
            self.exchange.work = Work::Reloading;
            self.exchange.core.send(&self.load_request());
        }
    }

    fn loaded(&mut self, module: ModuleView) {
        self.editor.set_diagnostics(to_js(&module.diagnostics));
        self.module = module.into();
        self.catalogue = self.catalogue.afresh().into();
        if self.module.functions.is_empty() && self.module.diagnostics.is_empty() {
            (self.graph, self.overlay, self.inspector, self.focus.function) = Default::default();
        }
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
            self.leave_function();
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
        let refolding = self.refolding.take();
        if refolding == Some(Refolding::AsAsked) {
            *selection = selection.and_then(|place| stand_in(&graph, place));
        } else if self.uncover_selection(&graph) {
            return;
        }
        self.reveals +=
            u32::from(self.scroll_editor || refolding == Some(Refolding::ToShowSelection));
        self.graph = Some(graph.into());
        self.freshness = Freshness::Drawn;
        self.exchange.require(Stage::Show);
        self.follow_cursor();
        self.highlight_selection();
        self.repeat_search();
    }

    fn shown(&mut self, lens: LensView) {
        (self.overlay, self.inspector) = (lens.overlay.into(), lens.inspector.into());
        (self.freshness, self.is_interrupted) = (Freshness::Current, false);
        self.has_lenses = true;
        if let Some(graph) = &self.graph {
            self.mark_gutter(graph);
        }
    }

    /// Keeps the last graph on screen, but stops pointing into a text that it no longer describes.
    pub(super) fn give_up(&mut self) {
        self.freshness = Freshness::Broken;
        self.editor.set_marks(to_js(&Vec::<()>::new()));
        self.editor.set_selected(to_js(&()), false);
    }
}
