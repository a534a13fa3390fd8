//! The graph's viewport: pan, zoom and fit.
//!
//! Panning changes one `transform`. The drawing covers somewhat more than is in sight, and is made again
//! only when the view leaves it or needs another level of detail.

use irlens_draw::{Detail, metrics};
use irlens_protocol::{Graph, Overlay, Place, Point, Rect};
use web_sys::Element;
use yew::prelude::*;

use super::drawing::{Drawing, place_of};
use super::icon::Icon;
use crate::browser::{listener, watch_size};
use crate::camera::Camera;
use crate::shared::Shared;

/// How far the drawing reaches beyond each side, in viewports.
const SLACK: f32 = 0.4;
/// A pointer that moves further than this while pressed is dragging, not clicking.
const CLICK_RADIUS: f32 = 4.0;
const ZOOM_STEP: f32 = 1.3;
const KEY_STEP: f32 = 80.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub graph: Shared<Graph>,
    pub overlay: Shared<Overlay>,
    pub selection: Option<Place>,
    /// When this changes, the selection is brought into view.
    pub reveals: u32,
    pub on_select: Callback<Option<Place>>,
}

pub enum Message {
    Resized((f32, f32)),
    Pressed(PointerEvent),
    Moved(PointerEvent),
    Released,
    Cancelled,
    Wheeled(WheelEvent),
    Keyed(KeyboardEvent),
    Zoomed(f32),
    Fitted,
}

struct Press {
    at: Point,
    on: Option<Place>,
    dragging: bool,
}

pub struct Canvas {
    root: NodeRef,
    camera: Camera,
    drawn: (Rect, Detail),
    press: Option<Press>,
}

impl Component for Canvas {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Canvas {
        let drawn = (Rect::default(), Detail::Shapes);
        Canvas { root: NodeRef::default(), camera: Camera::default(), drawn, press: None }
    }

    fn rendered(&mut self, context: &Context<Self>, first_render: bool) {
        if first_render && let Some(root) = self.root.cast::<Element>() {
            context.link().send_message(Message::Resized((
                root.client_width() as f32,
                root.client_height() as f32,
            )));
            watch_size(&root, &listener(context.link().callback(Message::Resized)));
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        let in_sight =
            || props.graph.nodes.iter().any(|node| node.rect.meets(self.camera.area(0.0)));
        if props.graph.function != old.graph.function || (props.graph != old.graph && !in_sight()) {
            self.camera.open(&props.graph);
        }
        if props.reveals != old.reveals {
            self.reveal_selection(props);
        }
        self.cull();
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, before) = (context.props(), self.camera);
        match message {
            Message::Resized(viewport) => {
                self.camera.viewport = viewport;
                if before.viewport.0 == 0.0 {
                    self.camera.open(&props.graph);
                    self.reveal_selection(props);
                }
            }
            Message::Pressed(event) => self.press(&event),
            Message::Moved(event) => self.drag(&event),
            Message::Released => {
                if let Some(Press { on, dragging: false, .. }) = self.press.take() {
                    props.on_select.emit(on);
                }
            }
            Message::Cancelled => self.press = None,
            Message::Wheeled(event) => self.wheel(&event),
            Message::Keyed(event) => self.key(&event, props),
            Message::Zoomed(factor) => self.camera.zoom(factor, Point::default()),
            Message::Fitted => self.camera.fit(&props.graph),
        }
        self.cull();
        self.camera != before
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, Props { graph, overlay, selection, .. }) = (context.link(), context.props());
        let (area, detail) = self.drawn;
        html! {
            <>
                <div
                    class="canvas"
                    ref={&self.root}
                    tabindex="0"
                    role="group"
                    aria-label={format!("Control-flow graph of {}", graph.function)}
                    onpointerdown={link.callback(Message::Pressed)}
                    onpointermove={link.callback(Message::Moved)}
                    onpointerup={link.callback(|_| Message::Released)}
                    onpointercancel={link.callback(|_| Message::Cancelled)}
                    onwheel={link.callback(Message::Wheeled)}
                    onkeydown={link.callback(Message::Keyed)}
                >
                    <svg class={classes!("cfg", (detail < Detail::Instructions).then_some("far"))}>
                        <g transform={self.camera.transform()}>
                            <Drawing graph={graph.clone()} overlay={overlay.clone()} selection={*selection} {area} {detail} />
                        </g>
                    </svg>
                </div>
                <div class="zoom">
                    { Icon::ZoomOut.button("Zoom out", link.callback(|_| Message::Zoomed(1.0 / ZOOM_STEP))) }
                    <span>{ format!("{}%", (self.camera.scale * 100.0).ceil()) }</span>
                    { Icon::ZoomIn.button("Zoom in", link.callback(|_| Message::Zoomed(ZOOM_STEP))) }
                    { Icon::Fit.button("Fit the graph", link.callback(|_| Message::Fitted)) }
                </div>
            </>
        }
    }
}

impl Canvas {
    fn cull(&mut self) {
        let (area, detail) = self.drawn;
        if !area.contains(self.camera.area(0.0)) || detail != self.camera.detail() {
            self.drawn = (self.camera.area(SLACK), self.camera.detail());
        }
    }

    fn reveal_selection(&mut self, props: &Props) {
        if let Some(bounds) = props.selection.and_then(|place| metrics::bounds(&props.graph, place))
        {
            self.camera.reveal(bounds);
        }
    }

    fn press(&mut self, event: &PointerEvent) {
        if event.button() == 0 && event.is_primary() {
            let on = place_of(&event.target_unchecked_into());
            self.press = Some(Press { at: position(event), on, dragging: false });
            // Without the capture, a drag merely ends at the viewport's edge.
            _ = self
                .root
                .cast::<Element>()
                .map(|root| root.set_pointer_capture(event.pointer_id()));
        }
    }

    fn drag(&mut self, event: &PointerEvent) {
        let Some(press) = self.press.as_mut().filter(|_| event.is_primary()) else { return };
        let at = position(event);
        let (dx, dy) = (at.x - press.at.x, at.y - press.at.y);
        if press.dragging || dx.hypot(dy) > CLICK_RADIUS {
            (press.at, press.dragging) = (at, true);
            self.camera.pan(dx, dy);
        }
    }

    /// The wheel scrolls. With Ctrl or Command it zooms, which is also how browsers report a pinch.
    fn wheel(&mut self, event: &WheelEvent) {
        const LARGEST_NOTCH: f32 = 30.0;
        event.prevent_default();
        let (dx, dy) = (event.delta_x() as f32, event.delta_y() as f32);
        if !(event.ctrl_key() || event.meta_key()) {
            self.camera.pan(-dx, -dy);
        } else if let Some(root) = self.root.cast::<Element>() {
            let (frame, at) = (root.get_bounding_client_rect(), position(event));
            let x = at.x - (frame.x() + frame.width() / 2.0) as f32;
            let y = at.y - (frame.y() + frame.height() / 2.0) as f32;
            self.camera
                .zoom(ZOOM_STEP.powf((-dy / LARGEST_NOTCH).clamp(-1.0, 1.0)), Point { x, y });
        }
    }

    fn key(&mut self, event: &KeyboardEvent, props: &Props) {
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => self.camera.pan(KEY_STEP, 0.0),
            "ArrowRight" => self.camera.pan(-KEY_STEP, 0.0),
            "ArrowUp" => self.camera.pan(0.0, KEY_STEP),
            "ArrowDown" => self.camera.pan(0.0, -KEY_STEP),
            "+" | "=" => self.camera.zoom(ZOOM_STEP, Point::default()),
            "-" => self.camera.zoom(1.0 / ZOOM_STEP, Point::default()),
            "0" => self.camera.fit(&props.graph),
            "Escape" => props.on_select.emit(None),
            _ => return,
        }
        event.prevent_default();
    }
}

fn position(event: &MouseEvent) -> Point {
    Point { x: event.client_x() as f32, y: event.client_y() as f32 }
}
