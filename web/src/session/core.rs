//! The page's end of the line to the worker.

use irlens_protocol::{Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use super::Event;
use crate::browser::{from_js, to_js};

/// A running worker. Dropping it stops the worker.
pub struct Core {
    worker: Worker,
    _on_message: Closure<dyn Fn(MessageEvent)>,
    _on_error: Closure<dyn Fn()>,
}

impl Core {
    /// Starts a worker. Requests are lost until it has sent [`Reply::Ready`].
    pub fn start(events: &Callback<Event>) -> Result<Core, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("./worker.js", &options)?;
        let replies = events.reform(|reply: Reply| Event::Replied(reply));
        let on_message =
            Closure::new(move |event: MessageEvent| replies.emit(from_js(event.data())));
        let events = events.clone();
        let on_error = Closure::new(move || events.emit(Event::Crashed));
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Ok(Core { worker, _on_message: on_message, _on_error: on_error })
    }

    pub fn send(&self, request: &Request) {
        self.worker.post_message(&to_js(request)).expect("plain data can be cloned");
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
