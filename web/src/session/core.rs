//! The page's end of the line to the worker.

use irlens_protocol::Request;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;
use yew::Callback;

use super::Event;
use crate::browser::{Line, listener};

/// A running worker. Dropping it stops the worker.
pub struct Core(Line);

impl Core {
    /// Starts a worker. Requests are lost until [`Event::Ready`].
    pub fn start(events: &Callback<Event>) -> Core {
        let replies = events.reform(Event::Replied);
        let on_reply = Closure::<dyn Fn(Vec<u8>)>::new(move |message: Vec<u8>| {
            replies.emit(postcard::from_bytes(&message).expect("the worker sends only replies"));
        });
        Core(Line::new(
            &listener(events.reform(|()| Event::Ready)),
            on_reply.into_js_value().unchecked_ref(),
            &listener(events.reform(|in_download| Event::Crashed { in_download })),
        ))
    }

    pub fn send(&self, request: &Request) {
        let message = postcard::to_allocvec(request).expect("requests are plain data");
        self.0.send(&Uint8Array::from(&message[..]));
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.0.close();
    }
}
