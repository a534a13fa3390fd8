//! The page's state, and how the user's actions change it.
//!
//! The editor's text is the only truth. Everything else is an answer about it, and is asked for again
//! (see [`exchange`]) when the text, the function or the view changes.

pub mod catalogue;
mod core;
mod event;
mod exchange;
mod folding;
pub mod history;
mod keeping;
mod opening;
mod recovery;
mod search;
mod selection;

use irlens_protocol::share::Focus;
use irlens_protocol::{Command, Document, Folds, Graph, ModuleView, Overlay, Request, View};
use web_sys::Element;
use yew::Callback;

use self::catalogue::Catalogue;
pub use self::core::Core;
pub use self::event::Event;
use self::exchange::{Exchange, Stage};
pub use self::folding::Fold;
use self::folding::Refolding;
use self::history::{History, Origin};
use self::opening::Opening;
use self::search::Search;
use crate::browser::{self, Cursor, Editor, Opened, Store, listener};
use crate::shared::Shared;

/// How the graph and inspector on screen relate to the editor's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Freshness {
    /// New answers are on their way.
    Outdated,
    /// The graph is of this text; the lens's answer is on its way.
    Drawn,
    Current,
    /// The text gives no graph, so the last one stays.
    Broken,
}

pub struct Session {
    editor: Editor,
    pub store: Store,
    exchange: Exchange,
    opening: Opening,
    /// Whether a lens has answered yet, and so the whole worker has been downloaded.
    has_lenses: bool,
    /// A cursor that has yet to be turned into a selection.
    cursor: Option<Cursor>,
    /// Whether the editor is to scroll to the selection once its span is known.
    scroll_editor: bool,
    refolding: Option<Refolding>,
    pub history: History,
    pub focus: Focus,
    pub freshness: Freshness,
    /// Whether an answer is missing because the worker crashed or was stopped.
    pub is_interrupted: bool,
    pub module: Shared<ModuleView>,
    pub catalogue: Shared<Catalogue>,
    pub search: Search,
    pub graph: Option<Shared<Graph>>,
    pub overlay: Shared<Overlay>,
    pub inspector: Shared<Document>,
    /// Grows whenever the graph is to bring the selection into view.
    pub reveals: u32,
    /// A preview or diff that covers the graph.
    pub sheet: Option<Shared<Document>>,
    /// The step whose diff the sheet shows.
    pub compared_step: Option<usize>,
    pub notice: Option<String>,
}

impl Session {
    /// Mounts the editor in `parent`, and starts the worker and the search for saved work.
    pub fn start(parent: &Element, events: Callback<Event>) -> Session {
        let on_edit = listener(events.reform(|replaces_all| Event::Typed { replaces_all }));
        let store = Store::new(&listener(events.reform(Event::Noticed)));
        browser::watch_links(&listener(events.reform(Event::Arrived)));
        Session {
            editor: Editor::new(
                parent,
                &on_edit,
                &listener(events.reform(Event::MovedCursor)),
                &listener(events.reform(Event::Hovered)),
            ),
            store,
            exchange: Exchange::start(events),
            opening: Opening::Drawing,
            has_lenses: false,
            cursor: None,
            scroll_editor: false,
            refolding: None,
            history: History::default(),
            focus: Focus::default(),
            freshness: Freshness::Outdated,
            is_interrupted: false,
            module: Shared::default(),
            catalogue: Shared::default(),
            search: Search::default(),
            graph: None,
            overlay: Shared::default(),
            inspector: Shared::default(),
            reveals: 0,
            sheet: None,
            compared_step: None,
            notice: None,
        }
    }

    pub fn handle(&mut self, event: Event) {
        let before = (self.focus.clone(), self.history.text());
        self.dispatch(event);
        self.history.remember(&self.focus);
        if before != (self.focus.clone(), self.history.text()) {
            self.save();
        }
        self.watch_opening();
        self.ask_next();
    }

    fn dispatch(&mut self, event: Event) {
        match event {
            Event::Arrived(arrival) => self.arrive(arrival),
            Event::Restored(saved) => self.restore(saved),
            Event::OpenedExample(example) => {
                self.open(
                    example.title,
                    example.text,
                    Focus { view: example.view(), ..Focus::default() },
                );
            }
            Event::OpenedFile(Opened::File { name, text }) if keeping::holds_link(&name) => {
                self.open_link(&text);
            }
            Event::OpenedFile(Opened::File { name, text }) => {
                let view = View { lens: self.focus.view.lens, ..View::default() };
                self.open(&name, &text, Focus { view, ..Focus::default() });
            }
            Event::OpenedFile(Opened::Failure(message)) => self.notice = Some(message),
            Event::Typed { replaces_all } => {
                self.history.typed(self.editor.snapshot(), replaces_all);
                self.text_changed();
                if replaces_all {
                    // The function stays chosen, since this may be a new build of the same source.
                    self.leave_function();
                    self.forget_answers();
                    (self.focus.version, self.scroll_editor) = (None, true);
                    self.open_pasted_link();
                }
            }
            Event::MovedCursor(cursor) => {
                self.cursor = Some(cursor);
                self.follow_cursor();
            }
            Event::Hovered(hover) => self.describe(hover),
            Event::OpenedPicker => self.catalogue.make_mut().want(),
            Event::WentToOffset(offset) => self.editor.go_to(offset),
            Event::PickedFunction(name) => {
                self.scroll_editor = true;
                self.switch_function(name);
            }
            Event::PickedVersion(version) => self.switch_version(version),
            Event::PickedLens(lens) => self.show(View { lens, ..self.focus.view.clone() }),
            Event::Clicked(selection) => {
                self.scroll_editor = selection.is_some();
                self.select(selection);
            }
            Event::Commanded(command) => self.obey(command),
            Event::Reduced(rule) => self.exchange.queue(Request::ReduceToError { rule }),
            Event::Folded(fold) => self.fold(fold),
            Event::Searched(query) => self.search_for(query),
            Event::SteppedMatch { backwards } => self.step_match(backwards),
            Event::WentToStep(index) => self.go_to_step(index),
            Event::AskedForDiff(index) => {
                let [before, after] =
                    [index - 1, index].map(|at| self.history.steps[at].text.text());
                self.compared_step = Some(index);
                self.exchange.queue(Request::Compare { before, after });
            }
            Event::AskedForVersionDiff => self.compare_versions(),
            Event::ClosedSheet => self.sheet = None,
            Event::Noticed(notice) => self.notice = notice,
            Event::Painted => self.load_editor(),
            Event::LoadedEditor(has_editor) => self.finish_opening(has_editor),
            Event::Ready => self.begin(),
            Event::Replied(reply) => self.receive(reply),
            Event::Crashed { in_download } => self.recover(in_download),
            Event::Cancelled => self.cancel(),
            Event::Retried => {
                (self.is_interrupted, self.notice) = (false, None);
                self.exchange.require(Stage::Load);
            }
        }
    }

    /// Opening is a step like any other, so the text that it replaces can be had back.
    fn open(&mut self, title: &str, text: &str, focus: Focus) {
        self.editor.open(text);
        self.history.push(title.to_owned(), Origin::Opened, self.editor.snapshot());
        self.forget_answers();
        self.jump(focus);
    }

    fn go_to_step(&mut self, index: usize) {
        let later = &self.history.steps[index.max(self.history.current)];
        if later.origin == Origin::Opened {
            self.forget_answers();
        }
        self.history.current = index;
        let step = &self.history.steps[index];
        self.editor.restore(&step.text);
        self.jump(step.focus.clone());
    }

    /// The last good graph is of no use beside another module.
    fn forget_answers(&mut self) {
        (self.module, self.graph, self.overlay, self.inspector) = Default::default();
    }

    /// Follows a change that the page made to the text.
    fn jump(&mut self, focus: Focus) {
        self.focus = focus;
        self.scroll_editor = true;
        self.text_changed();
    }

    fn text_changed(&mut self) {
        (self.cursor, self.sheet, self.is_interrupted) = (None, None, false);
        if self.freshness != Freshness::Broken {
            self.freshness = Freshness::Outdated;
        }
        self.exchange.require(Stage::Load);
    }

    fn switch_function(&mut self, name: String) {
        self.focus.function = Some(name);
        self.leave_function();
        self.freshness = Freshness::Outdated;
        self.exchange.require(Stage::Draw);
    }

    /// An open diff follows, so that one can page through what each pass did.
    fn switch_version(&mut self, version: u32) {
        let is_comparing = self.sheet.is_some();
        self.leave_function();
        self.jump(Focus { version: Some(version), ..self.focus.clone() });
        if is_comparing {
            self.compare_versions();
        }
    }

    fn compare_versions(&mut self) {
        self.compared_step = None;
        self.exchange.queue(Request::CompareVersions);
    }

    /// Forgets what names the blocks of the function that was on screen.
    fn leave_function(&mut self) {
        (self.focus.view.selection, self.sheet) = (None, None);
        self.focus.folds = Folds { exceptions: self.focus.folds.exceptions, ..Folds::default() };
    }

    fn obey(&mut self, command: Command) {
        let preview = matches!(command, Command::Preview(_));
        match command {
            Command::Select(place) => {
                let view = View { selection: Some(place), ..self.focus.view.clone() };
                self.obey(Command::Show(Box::new(view)));
            }
            Command::Show(view) => {
                self.scroll_editor = view.selection.is_some();
                self.reveals += 1;
                self.show(*view);
            }
            // A button from an answer about an older text may name other places by now.
            Command::Perform(action) | Command::Preview(action) => {
                if let (Freshness::Current, Some(function)) =
                    (self.freshness, self.focus.function.clone())
                {
                    self.compared_step = None;
                    self.exchange.queue(Request::Perform { function, action, preview });
                }
            }
        }
    }
}
