//! Mounts the elements that `irlens-draw` gives for part of a graph.

use irlens_draw::{Detail, Element, Scene};
use irlens_protocol::{Graph, Overlay, Place, Rect};
use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::shared::Shared;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub graph: Shared<Graph>,
    pub overlay: Shared<Overlay>,
    pub selection: Option<Place>,
    pub area: Rect,
    pub detail: Detail,
}

#[component]
pub fn Drawing(props: &Props) -> Html {
    let scene = Scene::new(&props.graph, &props.overlay)
        .selecting(props.selection)
        .culled(props.area, props.detail);
    html! { for layer in scene.layers() { <g>{ for layer.into_iter().map(mount) }</g> } }
}

/// The place that an event's target, or its nearest ancestor, stands for.
pub fn place_of(target: &web_sys::Element) -> Option<Place> {
    let place = target.closest("[data-place]").ok()??.get_attribute("data-place")?;
    serde_json::from_str(&place).ok()
}

fn mount(element: Element) -> Html {
    let mut tag = VTag::new(element.tag);
    for (name, value) in element.attributes {
        tag.add_attribute(name, value);
    }
    if let Some(place) = element.place {
        let place = serde_json::to_string(&place).expect("a place is plain data");
        // With keys, panning adds and removes a few elements instead of rewriting all of them.
        tag.key = Some(place.as_str().into());
        tag.add_attribute("data-place", place);
    }
    if !element.text.is_empty() {
        tag.add_child(element.text.into());
    }
    tag.add_children(element.children.into_iter().map(mount));
    tag.into()
}
