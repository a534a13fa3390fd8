//! Bindings to the TypeScript in `web/browser`, where each item is documented.

use irlens_protocol::Span;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use web_sys::js_sys::{Array, Function, Uint8Array};
use yew::Callback;

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    pub type Line;
    #[wasm_bindgen(constructor)]
    pub fn new(on_ready: &Function, on_reply: &Function, on_crash: &Function) -> Line;
    #[wasm_bindgen(method)]
    pub fn send(this: &Line, request: &Uint8Array);
    #[wasm_bindgen(method)]
    pub fn close(this: &Line);

    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: &Element,
        on_edit: &Function,
        on_cursor: &Function,
        on_hover: &Function,
    ) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, listener: &Function);
    #[wasm_bindgen(method)]
    pub fn snapshot(this: &Editor) -> Snapshot;
    #[wasm_bindgen(method, js_name = takeEdit)]
    pub fn take_edit(this: &Editor) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn retell(this: &Editor);
    #[wasm_bindgen(method, js_name = setFacts)]
    pub fn set_facts(this: &Editor, facts: JsValue);
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn restore(this: &Editor, snapshot: &Snapshot);
    #[wasm_bindgen(method)]
    pub fn patch(this: &Editor, edits: JsValue);
    #[wasm_bindgen(method, js_name = setDiagnostics)]
    pub fn set_diagnostics(this: &Editor, diagnostics: JsValue);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method, js_name = setSelected)]
    pub fn set_selected(this: &Editor, span: JsValue, gap: bool);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, offset: u32);
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, offset: u32);

    /// The editor's text at one moment.
    #[derive(Clone, PartialEq)]
    pub type Snapshot;
    #[wasm_bindgen(js_name = textOf)]
    pub fn text_of(content: &str) -> Snapshot;
    #[wasm_bindgen(method, getter)]
    pub fn length(this: &Snapshot) -> u32;
    #[wasm_bindgen(method, js_name = toString)]
    pub fn text(this: &Snapshot) -> String;
    #[wasm_bindgen(method, js_name = eq)]
    pub fn equals(this: &Snapshot, other: &Snapshot) -> bool;

    #[derive(Clone, PartialEq)]
    pub type Store;
    #[wasm_bindgen(constructor)]
    pub fn new(on_failure: &Function) -> Store;
    #[wasm_bindgen(method)]
    pub fn restore(this: &Store, listener: &Function);
    #[wasm_bindgen(method)]
    pub fn open(this: &Store, id: &str, listener: &Function);
    #[wasm_bindgen(method)]
    pub fn list(this: &Store, listener: &Function);
    #[wasm_bindgen(method)]
    pub fn forget(this: &Store, id: &str);
    #[wasm_bindgen(method)]
    pub fn save(this: &Store, texts: Vec<Snapshot>, label: JsValue);

    #[wasm_bindgen(js_name = watchLinks)]
    pub fn watch_links(listener: &Function);
    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> String;
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str, listener: &Function);
    pub fn download(name: &str, text: &str);

    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(listener: &Function);
    #[wasm_bindgen(js_name = watchDrops)]
    pub fn watch_drops(listener: &Function);
    #[wasm_bindgen(js_name = afterPaint)]
    pub fn after_paint(listener: &Function);
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    #[wasm_bindgen(js_name = watchDividers)]
    pub fn watch_dividers();
    #[wasm_bindgen(js_name = watchShortcuts)]
    pub fn watch_shortcuts();
    #[wasm_bindgen(js_name = watchSize)]
    pub fn watch_size(element: &Element, listener: &Function);
}

/// Where the user has put the editor's cursor.
#[derive(Clone, Copy, Deserialize)]
pub struct Cursor {
    pub offset: u32,
    pub line: Span,
}

/// A name that the user points at in the editor.
#[derive(Deserialize)]
pub struct Hover {
    pub name: String,
    pub offset: u32,
}

/// A symbol beside the line that holds `offset`.
#[derive(Serialize)]
pub struct GutterMark<'a> {
    pub offset: u32,
    pub tone: &'a str,
    pub symbol: &'a str,
    pub tooltip: Option<&'a str>,
}

/// What came of picking or dropping a file.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opened {
    File { name: String, text: String },
    Failure(String),
}

/// What the page's address brought.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Link(String),
    Failure(String),
}

/// What the store is told about a piece of work, beside its texts.
#[derive(Serialize)]
pub struct Label {
    pub title: String,
    pub untouched: bool,
    pub details: String,
}

/// A piece of work in the store's list.
#[derive(Deserialize)]
pub struct Kept {
    pub id: String,
    pub title: String,
    pub time: String,
    pub steps: usize,
}

/// A piece of work from the store.
#[derive(Deserialize)]
pub struct Saved {
    /// A [`Snapshot`] for each step.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub texts: Array,
    pub details: String,
}

/// A JavaScript function that passes its argument to `callback`.
pub fn listener<T: DeserializeOwned + 'static>(callback: Callback<T>) -> Function {
    let closure = Closure::<dyn Fn(JsValue)>::new(move |value| callback.emit(from_js(value)));
    closure.into_js_value().unchecked_into()
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("messages are plain data")
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).expect("the page's parts agree on their messages")
}
