//! The whole graph in small, with the viewport on it. A click or drag moves the viewport.

use irlens_protocol::{Point, Rect};
use web_sys::Element;
use yew::prelude::*;

use super::drawing::{Picture, mount};

const LARGEST: (f32, f32) = (128.0, 168.0);
/// The map of a small graph need not cover much of it.
const LARGEST_SCALE: f32 = 0.08;
/// A graph too long to show in proportion is stretched to this thickness.
const THINNEST: f32 = 44.0;
/// The viewport is drawn at least this large, to stay in sight on a huge graph.
const SMALLEST_VIEW: f32 = 5.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Picture,
    /// The part of the graph in the viewport.
    pub area: Rect,
    pub on_go: Callback<Point>,
}

#[component]
pub fn Minimap(Props { picture, area, on_go }: &Props) -> Html {
    let whole = picture.graph.area();
    let scale = (LARGEST.0 / whole.width).min(LARGEST.1 / whole.height).min(LARGEST_SCALE);
    let [width, height] =
        [whole.width, whole.height].map(|side| (side * scale).max(THINNEST).round());
    let (across, down) = (width / whole.width, height / whole.height);

    let on_go = on_go.clone();
    let go = Callback::from(move |event: PointerEvent| {
        let map: Element = event.target_unchecked_into();
        if event.buttons() == 1 && map.set_pointer_capture(event.pointer_id()).is_ok() {
            let x = (event.offset_x() as f32).clamp(0.0, width) / across;
            on_go.emit(Point { x, y: (event.offset_y() as f32).clamp(0.0, height) / down });
        }
    });
    let view = Rect {
        x: area.x * across,
        y: area.y * down,
        width: (area.width * across).max(SMALLEST_VIEW),
        height: (area.height * down).max(SMALLEST_VIEW),
    };
    let pixels = |length: f32| (length as i32).to_string();
    html! {
        <div class="minimap" aria-hidden="true" onpointerdown={&go} onpointermove={&go}>
            <Silhouette picture={picture.clone()} {width} {height} />
            <svg class="view" width={pixels(width)} height={pixels(height)}>
                <rect x={pixels(view.x)} y={pixels(view.y)} width={pixels(view.width)} height={pixels(view.height)} />
            </svg>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SilhouetteProps {
    picture: Picture,
    width: f32,
    height: f32,
}

#[component]
fn Silhouette(SilhouetteProps { picture, width, height }: &SilhouetteProps) -> Html {
    let [width, height, right, bottom] =
        [*width, *height, picture.graph.width, picture.graph.height].map(|side| side as i32);
    let (width, height, view_box) =
        (width.to_string(), height.to_string(), format!("0 0 {right} {bottom}"));
    html! {
        <svg class="cfg far" {width} {height} viewBox={view_box} preserveAspectRatio="none">
            { for picture.scene().silhouette().map(|element| mount(&element)) }
        </svg>
    }
}
