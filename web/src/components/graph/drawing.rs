//! Mounts the elements that `irlens-draw` gives for part of a graph.

use irlens_draw::{Detail, Element, Layer, Scene, Target, Value};
use irlens_protocol::{Graph, Overlay, Place, Rect};
use yew::prelude::*;
use yew::virtual_dom::VTag;

use crate::shared::Shared;

/// What is drawn, apart from where the viewport is.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub graph: Shared<Graph>,
    pub overlay: Shared<Overlay>,
    pub selection: Option<Place>,
    pub matches: Shared<Vec<Place>>,
}

impl Picture {
    pub fn scene(&self) -> Scene<'_> {
        let (selection, matches) = (self.selection, &self.matches);
        Scene { selection, matches, is_interactive: true, ..Scene::new(&self.graph, &self.overlay) }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Picture,
    pub area: Rect,
    pub detail: Detail,
}

#[component]
pub fn Drawing(&Props { ref picture, area, detail }: &Props) -> Html {
    let mut layers: [Vec<Html>; Layer::Captions as usize + 1] = Default::default();
    for (layer, element) in (Scene { area, detail, ..picture.scene() }).elements() {
        // With keys, panning adds and removes a few elements instead of rewriting all of them.
        layers[layer as usize].push(match element.target.map(spell) {
            Some(key) => html! { <Mounted {key} {element} /> },
            None => html! { <Mounted {element} /> },
        });
    }
    html! { for layer in layers { <g>{ for layer }</g> } }
}

#[derive(PartialEq, Properties)]
struct MountedProps {
    element: Element,
}

/// Spares Yew the comparison of all that is inside an element that has not changed.
#[component]
fn Mounted(MountedProps { element }: &MountedProps) -> Html {
    mount(element)
}

pub fn mount(element: &Element) -> Html {
    let mut tag = VTag::new(element.tag);
    for (name, value) in &element.attributes {
        match value {
            Value::Pixels(pixels) => tag.add_attribute(name, pixels.to_string()),
            Value::Text(text) => tag.add_attribute(name, text.clone()),
        }
    }
    if let Some(target) = element.target {
        tag.add_attribute("data-target", spell(target));
    }
    if !element.text.is_empty() {
        tag.add_child(element.text.as_str().into());
    }
    if !element.children.is_empty() {
        tag.add_children(element.children.iter().map(mount));
    }
    tag.into()
}

/// What a click on `element`, or on its nearest ancestor with a target, does.
pub fn target_of(element: &web_sys::Element) -> Option<Target> {
    let spelled = element.closest("[data-target]").ok()??.get_attribute("data-target")?;
    let mut words = spelled.split(' ');
    let (kind, block, index) =
        (words.next()?, words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some(Target::Select(match kind {
        "block" => Place::Block { block },
        "instruction" => Place::Instruction { block, index },
        "gap" => Place::Gap { block, index },
        "edge" => Place::Edge { block, successor: index },
        "cycle" => Place::Cycle { block },
        "fold" => return Some(Target::Fold(block)),
        _ => Place::Argument { index },
    }))
}

fn spell(target: Target) -> String {
    let (kind, block, index) = match target {
        Target::Select(Place::Block { block }) => ("block", block, 0),
        Target::Select(Place::Instruction { block, index }) => ("instruction", block, index),
        Target::Select(Place::Gap { block, index }) => ("gap", block, index),
        Target::Select(Place::Edge { block, successor }) => ("edge", block, successor),
        Target::Select(Place::Cycle { block }) => ("cycle", block, 0),
        Target::Select(Place::Argument { index }) => ("argument", 0, index),
        Target::Fold(header) => ("fold", header, 0),
    };
    format!("{kind} {block} {index}")
}
