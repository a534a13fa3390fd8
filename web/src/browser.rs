//! Bindings to the TypeScript in `web/browser`, where each item is documented.

use irlens_protocol::Span;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use web_sys::js_sys::Function;
use yew::Callback;

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, on_edit: &Function, on_cursor: &Function) -> Editor;
    #[wasm_bindgen(method)]
    pub fn snapshot(this: &Editor) -> Snapshot;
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
    pub type Snapshot;
    #[wasm_bindgen(method, js_name = toString)]
    pub fn text(this: &Snapshot) -> String;
    #[wasm_bindgen(method, js_name = eq)]
    pub fn equals(this: &Snapshot, other: &Snapshot) -> bool;

    pub type Store;
    #[wasm_bindgen(constructor)]
    pub fn new(on_failure: &Function) -> Store;
    #[wasm_bindgen(method)]
    pub fn restore(this: &Store, listener: &Function);
    #[wasm_bindgen(method, js_name = saveText)]
    pub fn save_text(this: &Store, text: &Snapshot);
    #[wasm_bindgen(method, js_name = saveFocus)]
    pub fn save_focus(this: &Store, focus: &str);

    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(listener: &Function);
    #[wasm_bindgen(js_name = watchDrops)]
    pub fn watch_drops(listener: &Function);
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    #[wasm_bindgen(js_name = watchDividers)]
    pub fn watch_dividers();
    #[wasm_bindgen(js_name = watchSize)]
    pub fn watch_size(element: &Element, listener: &Function);
}

/// Where the user has put the editor's cursor.
#[derive(Clone, Copy, Deserialize)]
pub struct Cursor {
    pub offset: u32,
    pub line: Span,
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

/// The work of an earlier visit.
#[derive(Deserialize)]
pub struct Saved {
    pub text: String,
    pub focus: Option<String>,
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
