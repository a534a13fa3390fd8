//! The graph's viewport: pan, zoom, fit, and selection by pointer or keys.
//!
//! Panning changes one `transform`. The drawing covers somewhat more than is in sight, and is made again
//! only when the view leaves it or needs another level of detail.

use irlens_draw::{Detail, Target, metrics};
use irlens_protocol::{Command, Graph, Place, Point, Rect, Shape};
use web_sys::Element;
use yew::prelude::*;

use super::drawing::{Drawing, Picture, target_of};
use super::minimap::Minimap;
use crate::browser::{listener, watch_size};
use crate::camera::Camera;
use crate::components::icon::Icon;
use crate::gesture::Gesture;
use crate::session::{Event, Fold};
use crate::walk::{Direction, Walk};

/// How far the drawing reaches beyond each side, in viewports.
const SLACK: f32 = 0.2;
const ZOOM_STEP: f32 = 1.3;
const KEY_STEP: f32 = 80.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Picture,
    /// When this changes, the selection is brought into view.
    pub reveals: u32,
    pub events: Callback<Event>,
}

pub enum Message {
    Resized((f32, f32)),
    Pressed(PointerEvent),
    Moved(PointerEvent),
    Released(PointerEvent),
    Cancelled(PointerEvent),
    DoubleClicked(MouseEvent),
    Wheeled(WheelEvent),
    Keyed(KeyboardEvent),
    Zoomed(f32),
    Fitted,
    WentTo(Point),
}

#[derive(Default)]
pub struct Canvas {
    root: NodeRef,
    camera: Camera,
    drawn: Option<(Rect, Detail)>,
    gesture: Gesture,
    /// What the pointer went down on.
    pressed: Option<Target>,
}

impl Component for Canvas {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Canvas {
        Canvas::default()
    }

    fn rendered(&mut self, context: &Context<Self>, first_render: bool) {
        if first_render && let Some(root) = self.root.cast::<Element>() {
            let size = (root.client_width() as f32, root.client_height() as f32);
            context.link().send_message(Message::Resized(size));
            watch_size(&root, &listener(context.link().callback(Message::Resized)));
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (props, before) = (context.props(), &old.picture);
        let graph = &props.picture.graph;
        if *graph != before.graph {
            self.camera.follow(&before.graph, graph, before.selection.and_then(Place::block));
        }
        if props.reveals != old.reveals {
            self.reveal_selection(&props.picture);
        }
        self.cull();
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, before) = (context.props(), self.camera);
        match message {
            Message::Resized(viewport) => {
                self.camera.resize(viewport, &props.picture.graph);
                if before.viewport.0 == 0.0 {
                    self.camera.open(&props.picture.graph);
                    self.reveal_selection(&props.picture);
                }
            }
            Message::Pressed(event) => self.press(&event, &props.picture),
            Message::Moved(event) if self.gesture.is_pressed() => {
                self.gesture.drag(event.pointer_id(), self.offset(&event), &mut self.camera);
            }
            Message::Moved(_) => {}
            Message::Released(event) => {
                if self.gesture.release(event.pointer_id()) {
                    props.events.emit(click(self.pressed));
                }
            }
            Message::Cancelled(event) => _ = self.gesture.release(event.pointer_id()),
            Message::DoubleClicked(event) => match self.far_end(&props.picture.graph) {
                Some(block) => {
                    props.events.emit(Event::Commanded(Command::Select(Place::Block { block })))
                }
                None => self.camera.make_readable(self.offset(&event)),
            },
            Message::Wheeled(event) => self.wheel(&event),
            Message::Keyed(event) => self.key(&event, props),
            Message::Zoomed(factor) => self.camera.zoom_over(factor, &props.picture.graph),
            Message::Fitted => self.camera.fit(&props.picture.graph),
            Message::WentTo(point) => self.camera.centre = point,
        }
        if self.camera != before {
            self.camera.confine(&props.picture.graph);
        }
        self.cull();
        self.camera != before
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, picture) = (context.link(), &context.props().picture);
        let (in_sight, is_far) =
            (self.camera.area(0.0), self.camera.detail() < Detail::Instructions);
        html! {
            <>
                <div
                    class="canvas"
                    ref={&self.root}
                    tabindex="0"
                    role="application"
                    aria-keyshortcuts="G"
                    aria-label={format!("Control-flow graph of {}. The arrow keys move the selection.", picture.graph.function)}
                    onpointerdown={link.callback(Message::Pressed)}
                    onpointermove={link.callback(Message::Moved)}
                    onpointerup={link.callback(Message::Released)}
                    onpointercancel={link.callback(Message::Cancelled)}
                    ondblclick={link.callback(Message::DoubleClicked)}
                    onwheel={link.callback(Message::Wheeled)}
                    onkeydown={link.callback(Message::Keyed)}
                >
                    <svg class={classes!("cfg", is_far.then_some("far"))} aria-hidden="true">
                        <g transform={self.camera.transform()}>
                            if let Some((area, detail)) = self.drawn {
                                <Drawing picture={picture.clone()} {area} {detail} />
                            }
                        </g>
                    </svg>
                    <p class="spoken" aria-live="polite">{ spoken(picture) }</p>
                </div>
                if self.drawn.is_some() && !self.camera.shows_most_of(&picture.graph) {
                    <Minimap picture={picture.clone()} area={in_sight} on_go={link.callback(Message::WentTo)} />
                }
                <div class="zoom">
                    { Icon::ZoomOut.button("Zoom out", link.callback(|_| Message::Zoomed(1.0 / ZOOM_STEP))) }
                    <span>{ (self.camera.scale * 100.0).ceil() as u32 }{ "%" }</span>
                    { Icon::ZoomIn.button("Zoom in", link.callback(|_| Message::Zoomed(ZOOM_STEP))) }
                    { Icon::Fit.button("Fit the graph", link.callback(|_| Message::Fitted)) }
                </div>
            </>
        }
    }
}

impl Canvas {
    fn cull(&mut self) {
        let camera = self.camera;
        let covers = |(area, detail): (Rect, Detail)| {
            area.contains(camera.area(0.0)) && detail == camera.detail()
        };
        if camera.viewport.0 > 0.0 && !self.drawn.is_some_and(covers) {
            self.drawn = Some((camera.area(SLACK), camera.detail()));
        }
    }

    fn reveal_selection(&mut self, Picture { graph, selection, .. }: &Picture) {
        if let Some(bounds) = selection.and_then(|place| metrics::bounds(graph, place)) {
            self.camera.reveal(bounds);
        }
    }

    fn press(&mut self, event: &PointerEvent, picture: &Picture) {
        let Some(root) = self.root.cast::<Element>().filter(|_| event.button() == 0) else {
            return;
        };
        let offset = self.offset(event);
        // From afar, blocks are no elements of their own.
        let under = |point| {
            let (block, node) = picture.graph.boxes().find(|(_, node)| node.rect.holds(point))?;
            let is_block = node.shape == Shape::Block;
            Some(Target::Select(if is_block {
                Place::Block { block }
            } else {
                Place::Cycle { block }
            }))
        };
        self.pressed = target_of(&event.target_unchecked_into())
            .or_else(|| under(self.camera.point_at(offset)));
        self.gesture.press(event.pointer_id(), offset);
        // Without the capture, a drag merely ends at the viewport's edge.
        _ = root.set_pointer_capture(event.pointer_id());
    }

    /// If an edge was pressed, its target; or its source, if only that is out of sight.
    fn far_end(&self, graph: &Graph) -> Option<u32> {
        let Target::Select(place) = self.pressed? else { return None };
        let edge = graph.edge(place)?;
        let shows = |end: Option<&Point>| end.is_some_and(|&at| self.camera.area(0.0).holds(at));
        Some(if shows(edge.points.last()) && !shows(edge.points.first()) {
            edge.from
        } else {
            edge.to
        })
    }

    /// The wheel scrolls. With Ctrl or Command it zooms, which is also how browsers report a pinch.
    fn wheel(&mut self, event: &WheelEvent) {
        const LARGEST_NOTCH: f32 = 30.0;
        event.prevent_default();
        let (dx, dy) = (event.delta_x() as f32, event.delta_y() as f32);
        if event.ctrl_key() || event.meta_key() {
            let notches = (-dy / LARGEST_NOTCH).clamp(-1.0, 1.0);
            self.camera.zoom(ZOOM_STEP.powf(notches), self.offset(event));
        } else {
            self.camera.pan(-dx, -dy);
        }
    }

    fn key(&mut self, event: &KeyboardEvent, Props { picture, events, .. }: &Props) {
        let walk = |direction| {
            let walk = Walk { graph: &picture.graph, gaps: picture.overlay.selectable_gaps };
            if let Some(place) = walk.step(picture.selection, direction) {
                events.emit(Event::Commanded(Command::Select(place)));
            }
        };
        match (event.key().as_str(), event.shift_key()) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            ("ArrowLeft", true) => self.camera.pan(KEY_STEP, 0.0),
            ("ArrowRight", true) => self.camera.pan(-KEY_STEP, 0.0),
            ("ArrowUp", true) => self.camera.pan(0.0, KEY_STEP),
            ("ArrowDown", true) => self.camera.pan(0.0, -KEY_STEP),
            ("ArrowLeft", _) => walk(Direction::Left),
            ("ArrowRight", _) => walk(Direction::Right),
            ("ArrowUp", _) => walk(Direction::Up),
            ("ArrowDown", _) => walk(Direction::Down),
            ("PageUp", _) => walk(Direction::Earlier),
            ("PageDown", _) => walk(Direction::Later),
            ("+" | "=", _) => self.camera.zoom_over(ZOOM_STEP, &picture.graph),
            ("-", _) => self.camera.zoom_over(1.0 / ZOOM_STEP, &picture.graph),
            ("0", _) => self.camera.fit(&picture.graph),
            ("Escape", _) => events.emit(Event::Clicked(None)),
            _ => return,
        }
        event.prevent_default();
    }

    /// Where a pointer is, in screen pixels from the viewport's centre.
    fn offset(&self, event: &MouseEvent) -> Point {
        let Some(root) = self.root.cast::<Element>() else { return Point::default() };
        let frame = root.get_bounding_client_rect();
        Point {
            x: event.client_x() as f32 - (frame.x() + frame.width() / 2.0) as f32,
            y: event.client_y() as f32 - (frame.y() + frame.height() / 2.0) as f32,
        }
    }
}

fn click(target: Option<Target>) -> Event {
    match target {
        Some(Target::Fold(header)) => Event::Folded(Fold::Cycle { header }),
        Some(Target::Select(place)) => Event::Clicked(Some(place)),
        None => Event::Clicked(None),
    }
}

/// The selection in words, for a screen reader.
fn spoken(Picture { graph, selection, .. }: &Picture) -> Option<String> {
    let place = (*selection)?;
    let node = graph.nodes.get(place.block()? as usize)?;
    let line = |index: u32| node.lines.get(index as usize).map(|line| &line.text);
    Some(match place {
        Place::Instruction { index, .. } => line(index)?.clone(),
        Place::Gap { index, .. } => format!("Gap before {}", line(index)?),
        Place::Edge { .. } => {
            format!(
                "Edge from {} to {}",
                node.name,
                graph.nodes[graph.edge(place)?.to as usize].name
            )
        }
        Place::Cycle { .. } => format!("Cycle of {}", node.name),
        Place::Block { .. } | Place::Argument { .. } => format!("Block {}", node.name),
    })
}
