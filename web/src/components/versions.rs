//! The bar above a text that has several versions, such as a pass log.

use irlens_protocol::{ModuleView, Text, Version};
use yew::prelude::*;

use super::capped::capped;
use super::menu::menu;
use super::prose::prose;
use crate::session::Event;
use crate::shared::Shared;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub module: Shared<ModuleView>,
    pub events: Callback<Event>,
}

#[component]
pub fn VersionBar(Props { module, events }: &Props) -> Html {
    let Some(versions) = &module.versions else { return html! {} };
    let (list, loaded) = (&versions.list, versions.loaded as usize);
    // Most passes change nothing, so the arrows pass over their dumps.
    let step = |label: &'static str, sign: &'static str, index: Option<usize>| {
        let onclick = index.map(|index| events.reform(move |_| Event::PickedVersion(index as u32)));
        html! { <button type="button" class="icon-button" title={label} aria-label={label} disabled={index.is_none()} {onclick}>{ sign }</button> }
    };
    let previous = (0..loaded).rfind(|&index| list[index].changed);
    let next = (loaded + 1..list.len()).find(|&index| list[index].changed);
    let (shared, picks) = (module.clone(), events.clone());
    let item = move |index| {
        shared
            .versions
            .iter()
            .map(|versions| item(&versions.list[index], index, index == loaded, &picks))
            .collect()
    };
    let label = html! { <span>{ format!("{}. {}", loaded + 1, list[loaded].title) }</span> };
    html! {
        <section class="version-bar" aria-label="Versions">
            <p>{ prose(&Text::from(&*versions.summary), &Callback::noop()) }</p>
            <div>
                { step("Previous change", "‹", previous) }
                { menu("versions", label, html! { <div class="items">{ capped(list.len(), item) }</div> }) }
                { step("Next change", "›", next) }
                <button type="button" onclick={events.reform(|_| Event::AskedForVersionDiff)}>{ "Diff" }</button>
            </div>
        </section>
    }
}

fn item(version: &Version, index: usize, is_loaded: bool, events: &Callback<Event>) -> Html {
    let onclick = events.reform(move |_| Event::PickedVersion(index as u32));
    html! {
        <button type="button" class="item" popovertarget="versions" autofocus={is_loaded} aria-current={is_loaded.to_string()} {onclick}>
            <span>{ format!("{}. {}", index + 1, version.title) }</span>
            <span class="tag">{ if version.changed { format!("line {}", version.line) } else { "no change".to_owned() } }</span>
        </button>
    }
}
