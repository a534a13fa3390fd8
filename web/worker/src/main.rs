//! Runs the core in a Web Worker, so that no input can stall or crash the page. The npm package
//! loads the same WebAssembly, and calls [`library`] instead.

mod library;

use irlens_view::Server;
use wasm_bindgen::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
}

/// Answers the page's requests, in the encoding of `postcard`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Core(Server);

#[wasm_bindgen]
impl Core {
    /// A core that has loaded the empty text.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Core {
        Core::default()
    }

    /// The reply to `message`.
    pub fn answer(&mut self, message: Vec<u8>) -> Vec<u8> {
        let request = postcard::from_bytes(&message).expect("the page sends only requests");
        drop(message);
        postcard::to_allocvec(&self.0.answer(request)).expect("replies are plain data")
    }
}

#[wasm_bindgen]
extern "C" {
    /// `web/browser/worker.ts` defines it.
    #[wasm_bindgen(js_name = linkSecondHalf)]
    fn link_second_half();
}

/// Called by the stubs that `cargo xtask build` leaves where it cuts the worker in two.
#[wasm_bindgen]
pub fn fetch_second_half() {
    link_second_half();
}
