//! The middle pane: the lenses' tabs, the graph, and what floats over it.

mod canvas;
mod drawing;
mod minimap;
mod sheet;
mod tools;

use irlens_protocol::{Graph, Lens, Severity, Shape};
use yew::prelude::*;

use self::canvas::Canvas;
use self::drawing::Picture;
use self::sheet::Sheet;
use super::progress::Progress;
use super::tone_symbol;
use crate::session::{Event, Fold, Freshness, Session};

pub fn graph_pane(session: &Session, events: &Callback<Event>) -> Html {
    let is_broken = session.freshness == Freshness::Broken;
    html! {
        <>
            <div class="tabs">
                { tabs(session.focus.view.lens, events) }
                { tools::search(session, events) }
                { tools::fold_menu(session, events) }
                { tools::widen() }
            </div>
            <div class={classes!("stage", is_broken.then_some("stale"))}>
                { stage(session, events) }
                <div class="banners">
                    if let Some(task) = session.task() {
                        <Progress {task} on_cancel={session.can_cancel().then(|| events.reform(|_| Event::Cancelled))} />
                    }
                    { banner(session, events) }
                </div>
                if let Some(document) = session.sheet.clone() {
                    <Sheet {document} step={session.compared_step.filter(|&step| step != session.history.current)} {events} />
                }
            </div>
        </>
    }
}

fn tabs(current: Lens, events: &Callback<Event>) -> Html {
    let tab = |(lens, key): (Lens, u32)| {
        let (selected, onclick) =
            (lens == current, events.reform(move |_| Event::PickedLens(lens)));
        html! {
            <button type="button" role="tab" aria-selected={selected.to_string()} aria-keyshortcuts={key.to_string()} title={lens.question()} {onclick}>
                { lens.name() }
            </button>
        }
    };
    html! { <div role="tablist" aria-label="Lens">{ for Lens::ALL.into_iter().zip(1..).map(tab) }</div> }
}

fn stage(session: &Session, events: &Callback<Event>) -> Html {
    let Some(graph) = session.graph.clone() else {
        let is_settled = session.freshness == Freshness::Broken && !session.is_interrupted;
        return html! {
            if is_settled {
                <div class="empty">
                    <p>{ why_no_graph(session) }</p>
                    if session.module.diagnostics.is_empty() {
                        <p>{ "Paste what " }<code>{ "clang -S -emit-llvm" }</code>{ " or " }<code>{ "rustc --emit=llvm-ir" }</code>{ " writes." }</p>
                    }
                </div>
            }
        };
    };
    let (overlay, matches) = (session.overlay.clone(), session.search.matches.clone());
    let picture = Picture { graph, overlay, selection: session.focus.view.selection, matches };
    html! {
        <>
            <Canvas {picture} reveals={session.reveals} {events} />
            <ul class="legend">
                for (tone, meaning) in &session.overlay.legend { <li>{ tone_symbol(*tone) }{ meaning }</li> }
            </ul>
        </>
    }
}

/// Says how the graph falls short of the text, if it does.
fn banner(session: &Session, events: &Callback<Event>) -> Html {
    let button = |label: &str, event: fn() -> Event| {
        html! { <button type="button" class="link" onclick={events.reform(move |_| event())}>{ label }</button> }
    };
    let (class, content) = match &session.graph {
        _ if session.is_interrupted => (
            "warning",
            html! { <>{ "The analysis was stopped." }{ button("Try again", || Event::Retried) }</> },
        ),
        Some(_) if session.freshness == Freshness::Broken => {
            ("warning", html! { <>{ why_no_graph(session) }{ " This is the last good graph." }</> })
        }
        Some(graph) if open_blocks(graph) < graph.nodes.len() => {
            let words = format!("Showing {} of {} blocks.", open_blocks(graph), graph.nodes.len());
            ("", html! { <>{ words }{ button("Show all", || Event::Folded(Fold::Nothing)) }</> })
        }
        _ => return Html::default(),
    };
    html! { <p class={classes!("banner", class)} role="status">{ content }</p> }
}

fn open_blocks(graph: &Graph) -> usize {
    graph.nodes.iter().filter(|node| node.shape == Shape::Block).count()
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
