//! Runs the core in a Web Worker, so that no input can stall or crash the page. The npm package
//! loads the same WebAssembly, and calls [`library`] instead.

mod library;

use irlens_protocol::Reply;
use irlens_view::Server;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, js_sys};

fn main() {
    console_error_panic_hook::set_once();
}

/// Answers the page's requests from now on.
#[wasm_bindgen]
pub fn serve() {
    let mut server = Server::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let request =
            serde_wasm_bindgen::from_value(event.data()).expect("the page sends only requests");
        post(&server.answer(request));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post(&Reply::Ready);
}

fn post(reply: &Reply) {
    let message = serde_wasm_bindgen::to_value(reply).expect("replies are plain data");
    scope().post_message(&message).expect("plain data can be cloned");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
