//! The screen: a toolbar, the editor, graph and inspector side by side, and the steps below.

use irlens_protocol::{Lens, Severity};
use yew::prelude::*;

use crate::browser::{self, listener};
use crate::components::canvas::Canvas;
use crate::components::document::DocumentView;
use crate::components::examples_menu::ExamplesMenu;
use crate::components::function_picker::FunctionPicker;
use crate::components::icon::Icon;
use crate::components::problems::Problems;
use crate::components::steps::steps;
use crate::components::{count, tone_symbol};
use crate::session::{Event, Freshness, Session};

pub struct App {
    editor_parent: NodeRef,
    /// Starts once there is an element for its editor.
    session: Option<Session>,
}

impl Component for App {
    type Message = Event;
    type Properties = ();

    fn create(_: &Context<Self>) -> App {
        App { editor_parent: NodeRef::default(), session: None }
    }

    fn rendered(&mut self, context: &Context<Self>, first_render: bool) {
        if first_render && let Some(parent) = self.editor_parent.cast() {
            self.session = Some(Session::start(&parent, context.link().callback(|event| event)));
            browser::watch_drops(&listener(context.link().callback(Event::OpenedFile)));
            browser::watch_dividers();
        }
    }

    fn update(&mut self, _: &Context<Self>, event: Event) -> bool {
        self.session.as_mut().map(|session| session.handle(event)).is_some()
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let events = context.link().callback(|event| event);
        let part = |draw: fn(&Session, &Callback<Event>) -> Html| {
            self.session.as_ref().map(|session| draw(session, &events)).unwrap_or_default()
        };
        let is_escape =
            |event: KeyboardEvent| (event.key() == "Escape").then_some(Event::ClosedSheet);
        let onkeydown = context.link().batch_callback(is_escape);
        let busy = self.session.as_ref().is_none_or(Session::is_busy);
        html! {
            <>
                <header class="toolbar">{ part(toolbar) }</header>
                <main aria-busy={busy.to_string()} {onkeydown}>
                    <section class="source" aria-label="Source">
                        <div class="editor" ref={&self.editor_parent} />
                        { part(problems) }
                    </section>
                    <div class="divider" data-resizes="left" />
                    <section class="graph" aria-label="Graph">{ part(graph) }</section>
                    <div class="divider" data-resizes="right" />
                    <aside class="inspector" aria-label="Inspector">{ part(inspector) }</aside>
                </main>
                <footer>{ part(footer) }</footer>
                { part(notice) }
            </>
        }
    }
}

fn toolbar(session: &Session, events: &Callback<Event>) -> Html {
    let on_file = events.reform(Event::OpenedFile);
    let go = |label: &'static str, icon: Icon, step: Option<usize>| {
        let onclick = step.map(|step| events.reform(move |_| Event::WentToStep(step)));
        html! { <button type="button" disabled={step.is_none()} {onclick}>{ icon }{ label }</button> }
    };
    html! {
        <>
            <h1>{ Icon::Logo }{ "irlens" }</h1>
            <ExamplesMenu on_pick={events.reform(Event::OpenedExample)} />
            <button type="button" onclick={move |_| browser::pick_file(&listener(on_file.clone()))}>
                { Icon::Open }{ "Open" }
            </button>
            <FunctionPicker
                module={session.module.clone()}
                current={session.focus.function.clone()}
                on_pick={events.reform(Event::PickedFunction)}
            />
            <span class="spacer" />
            { go("Undo", Icon::Undo, session.history.previous()) }
            { go("Redo", Icon::Redo, session.history.next()) }
            { Icon::Theme.button("Switch between light and dark", Callback::from(|_| browser::toggle_theme())) }
        </>
    }
}

fn problems(session: &Session, events: &Callback<Event>) -> Html {
    html! { <Problems module={session.module.clone()} on_go={events.reform(Event::WentToOffset)} /> }
}

fn graph(session: &Session, events: &Callback<Event>) -> Html {
    let current = session.focus.view.lens;
    let tabs = Lens::ALL.map(|lens| {
        let (selected, onclick) = ((lens == current).to_string(), events.reform(move |_| Event::PickedLens(lens)));
        html! {
            <button type="button" role="tab" aria-selected={selected} title={lens.question()} {onclick}>
                { lens.name() }
            </button>
        }
    });
    let legend = &session.overlay.legend;
    let broken = session.freshness == Freshness::Broken;
    html! {
        <>
            <div class="tabs">
                <div role="tablist" aria-label="Lens">{ for tabs }</div>
                <span class="question">{ current.question() }</span>
            </div>
            <div class={classes!("stage", broken.then_some("stale"))}>
                if let Some(graph) = session.graph.clone() {
                    <Canvas
                        {graph}
                        overlay={session.overlay.clone()}
                        selection={session.focus.view.selection}
                        reveals={session.reveals}
                        on_select={events.reform(Event::Clicked)}
                    />
                    <ul class="legend">
                        for (tone, meaning) in legend { <li>{ tone_symbol(*tone) }{ meaning }</li> }
                    </ul>
                    if broken {
                        <p class="banner" role="status">{ why_no_graph(session) }{ " This is the last good graph." }</p>
                    }
                } else {
                    <p class="empty">{ if broken { why_no_graph(session) } else { "Reading…" } }</p>
                }
                if let Some(document) = session.sheet.clone() {
                    <div class="sheet" role="dialog" aria-label="Changes">
                        { Icon::Close.button("Close", events.reform(|_| Event::ClosedSheet)) }
                        <DocumentView {document} on_command={events.reform(Event::Commanded)} />
                    </div>
                }
            </div>
        </>
    }
}

fn why_no_graph(session: &Session) -> &'static str {
    if session.problem_count(Severity::Error) > 0 {
        "The text has errors."
    } else if session.module.functions.is_empty() {
        "The text defines no function."
    } else {
        "The function could not be drawn."
    }
}

fn inspector(session: &Session, events: &Callback<Event>) -> Html {
    html! {
        <div inert={session.freshness == Freshness::Broken}>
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
                <span>{ functions }</span>
                if warnings > 0 { <span class="ink warning">{ count(warnings, "warning") }</span> }
                <span class={classes!((errors > 0).then_some("ink bad"))}>{ count(errors, "error") }</span>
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
