//! A preview or a diff, laid over the graph.

use irlens_protocol::Document;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::components::document::DocumentView;
use crate::components::icon::Icon;
use crate::session::Event;
use crate::shared::Shared;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    /// A step to offer going to.
    pub step: Option<usize>,
    pub events: Callback<Event>,
}

#[component]
pub fn Sheet(Props { document, step, events }: &Props) -> Html {
    let root = use_node_ref();
    // The focus comes here while the sheet is open, and then goes back.
    use_effect_with(root.clone(), |root| {
        let root = root.cast::<HtmlElement>();
        let opener = root.as_ref().and_then(|root| root.owner_document()?.active_element());
        _ = root.map(|root| root.focus());
        || {
            _ = opener
                .map(|opener| wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(opener).focus())
        }
    });
    html! {
        <div class="sheet" role="dialog" aria-label="Changes" tabindex="-1" ref={root}>
            <button type="button" class="icon-button" aria-label="Close" aria-keyshortcuts="Escape" onclick={events.reform(|_| Event::ClosedSheet)}>
                { Html::from(Icon::Close) }
            </button>
            <DocumentView document={document.clone()} on_command={events.reform(Event::Commanded)} />
            if let Some(step) = *step {
                <div class="buttons">
                    <button type="button" onclick={events.reform(move |_| Event::WentToStep(step))}>{ "Go to this step" }</button>
                </div>
            }
        </div>
    }
}
