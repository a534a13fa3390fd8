//! The screen: a toolbar, the editor, graph and inspector side by side, and the steps below.

use irlens_protocol::{Severity, count};
use yew::prelude::*;

use crate::browser::{self, listener};
use crate::components::document::DocumentView;
use crate::components::examples_menu::{ExamplesMenu, story};
use crate::components::function_picker::FunctionPicker;
use crate::components::graph::graph_pane;
use crate::components::help::Help;
use crate::components::icon::Icon;
use crate::components::problems::Problems;
use crate::components::recent_menu::RecentMenu;
use crate::components::repairs::Repairs;
use crate::components::share_menu::ShareMenu;
use crate::components::steps::steps;
use crate::components::versions::VersionBar;
use crate::session::{Event, Freshness, Session};

pub struct App {
    editor_parent: NodeRef,
    /// Starts once there is an element for its editor.
    session: Option<Session>,
    /// A component given the same callback again is not drawn again.
    events: Callback<Event>,
}

impl Component for App {
    type Message = Event;
    type Properties = ();

    fn create(context: &Context<Self>) -> App {
        let events = context.link().callback(|event| event);
        App { editor_parent: NodeRef::default(), session: None, events }
    }

    fn rendered(&mut self, context: &Context<Self>, first_render: bool) {
        if first_render && let Some(parent) = self.editor_parent.cast() {
            self.session = Some(Session::start(&parent, self.events.clone()));
            browser::watch_drops(&listener(context.link().callback(Event::OpenedFile)));
            browser::watch_dividers();
            browser::watch_shortcuts();
        }
    }

    fn update(&mut self, _: &Context<Self>, event: Event) -> bool {
        self.session.as_mut().map(|session| session.handle(event)).is_some()
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let part = |draw: fn(&Session, &Callback<Event>) -> Html| {
            self.session.as_ref().map(|session| draw(session, &self.events)).unwrap_or_default()
        };
        let busy = self.session.as_ref().is_none_or(Session::is_busy);
        html! {
            <>
                <header class="toolbar">{ part(toolbar) }</header>
                <main aria-busy={busy.to_string()}>
                    <section class="source" aria-label="Source">
                        { part(versions) }
                        { part(editor_stand_in) }
                        <div class="editor" aria-keyshortcuts="T" ref={&self.editor_parent} />
                        { part(problems) }
                    </section>
                    { divider("left", "Width of the text") }
                    <section class="graph" aria-label="Graph">{ part(graph_pane) }</section>
                    { divider("right", "Width of the inspector") }
                    <aside class="inspector" aria-label="Inspector" aria-keyshortcuts="I" tabindex="0">{ part(inspector) }</aside>
                    { pane_switch() }
                </main>
                <footer>{ part(footer) }</footer>
                { part(notice) }
            </>
        }
    }
}

fn divider(side: &'static str, label: &'static str) -> Html {
    html! { <div class="divider" data-resizes={side} role="separator" aria-orientation="vertical" aria-label={label} tabindex="0" /> }
}

/// A phone has room for one pane under the graph. The style sheet shows the one that is checked.
fn pane_switch() -> Html {
    html! {
        <div class="switch" role="radiogroup" aria-label="Lower pane">
            <label><input type="radio" name="pane" id="show-answer" checked=true />{ "Answer" }</label>
            <label><input type="radio" name="pane" id="show-text" />{ "Text" }</label>
        </div>
    }
}

fn toolbar(session: &Session, events: &Callback<Event>) -> Html {
    let on_file = events.reform(Event::OpenedFile);
    let go = |label: &'static str, icon: Icon, keys: &'static str, step: Option<usize>| {
        let onclick = step.map(|step| events.reform(move |_| Event::WentToStep(step)));
        html! { <button type="button" aria-keyshortcuts={keys} disabled={step.is_none()} {onclick}>{ icon }<span class="wide">{ label }</span></button> }
    };
    html! {
        <>
            <h1>{ Icon::Logo }<span class="wide">{ "irlens" }</span></h1>
            <ExamplesMenu on_pick={events.reform(Event::OpenedExample)} />
            <button type="button" onclick={move |_| browser::pick_file(&listener(on_file.clone()))}>
                { Icon::Open }<span class="wide">{ "Open" }</span>
            </button>
            <RecentMenu store={session.store.clone()} on_open={events.reform(Event::Restored)} />
            <FunctionPicker
                module={session.module.clone()}
                catalogue={session.catalogue.clone()}
                current={session.focus.function.clone()}
                is_unread={session.is_unread()}
                demangled={session.graph.as_ref().and_then(|graph| graph.demangled.clone())}
                {events}
            />
            <span class="spacer" />
            { go("Undo", Icon::Undo, "Control+Z", session.history.previous()) }
            { go("Redo", Icon::Redo, "Control+Y Control+Shift+Z", session.history.next()) }
            <ShareMenu steps={session.steps_taken()} focus={session.focus.clone()} />
            <Help />
            { Icon::Theme.button("Switch between light and dark", Callback::from(|_| browser::toggle_theme())) }
        </>
    }
}

fn editor_stand_in(session: &Session, _: &Callback<Event>) -> Html {
    html! { if let Some(words) = session.why_no_editor() { <p class="empty late" role="status">{ words }</p> } }
}

fn problems(session: &Session, events: &Callback<Event>) -> Html {
    let on_go = events.reform(Event::WentToOffset);
    html! {
        <>
            <Problems module={session.module.clone()} on_go={&on_go} on_reduce={events.reform(Event::Reduced)} />
            <Repairs module={session.module.clone()} {on_go} />
        </>
    }
}

fn versions(session: &Session, events: &Callback<Event>) -> Html {
    html! { <VersionBar module={session.module.clone()} {events} /> }
}

fn inspector(session: &Session, events: &Callback<Event>) -> Html {
    html! {
        <div inert={session.freshness == Freshness::Broken}>
            { for session.example().map(|example| story(example, &events.reform(Event::OpenedExample))) }
            <p class="question">{ session.focus.view.lens.question() }</p>
            <DocumentView document={session.inspector.clone()} on_command={events.reform(Event::Commanded)} />
        </div>
    }
}

fn footer(session: &Session, events: &Callback<Event>) -> Html {
    let functions = count(session.module.functions.len(), "function");
    let (errors, warnings) =
        (session.problem_count(Severity::Error), session.problem_count(Severity::Warning));
    html! {
        <>
            { steps(&session.history, events) }
            <p class="status" role="status">
                if !session.is_unread() { <span>{ functions }</span> }
                if !session.module.repairs.is_empty() { <span>{ count(session.module.repairs.len(), "repair") }</span> }
                if warnings > 0 { <span class="ink warning">{ count(warnings, "warning") }</span> }
                if !session.is_unread() { <span class={classes!((errors > 0).then_some("ink bad"))}>{ count(errors, "error") }</span> }
                <span class="basis">{ "checked against LLVM 22.1" }</span>
            </p>
        </>
    }
}

fn notice(session: &Session, events: &Callback<Event>) -> Html {
    html! {
        if let Some(notice) = &session.notice {
            <div class="notice" role="alert">
                { notice }{ Icon::Close.button("Dismiss", events.reform(|_| Event::Noticed(None))) }
            </div>
        }
    }
}
