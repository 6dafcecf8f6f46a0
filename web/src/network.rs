//! The browser's WebSockets and random bytes, which the game's [`WebSocketNetwork`] is made of.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use halocline::platform::transport::{
    Browser, MAX_DATAGRAM_BYTES, RoomLink, WebSocket, WebSocketNetwork, WebSocketState,
};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::Outcome;

/// As many as a connection takes at once. Past that the oldest is dropped, as a network might.
const MAX_WAITING_MESSAGES: usize = 128;
/// Two seconds of a player's controls. A socket that is further behind is given no more.
const MAX_UNSENT_BYTES: u32 = 4 << 10;
/// The `readyState` of a socket that is open.
const OPEN: u16 = 1;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_random(bytes: &mut [u8]);

    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = href)]
    static PAGE_URL: js_sys::JsString;

    #[wasm_bindgen(js_name = WebSocket)]
    type JsSocket;
    #[wasm_bindgen(constructor, js_class = WebSocket, catch)]
    fn new(url: &str) -> Result<JsSocket, js_sys::Error>;
    #[wasm_bindgen(method, setter = binaryType)]
    fn set_binary_type(this: &JsSocket, kind: &str);
    #[wasm_bindgen(method, getter = readyState)]
    fn ready_state(this: &JsSocket) -> u16;
    #[wasm_bindgen(method, getter = bufferedAmount)]
    fn unsent_bytes(this: &JsSocket) -> u32;
    #[wasm_bindgen(method, js_name = addEventListener)]
    fn add_listener(this: &JsSocket, kind: &str, listener: &Listener);
    #[wasm_bindgen(method, js_name = removeEventListener)]
    fn remove_listener(this: &JsSocket, kind: &str, listener: &Listener);
    #[wasm_bindgen(method)]
    fn send(this: &JsSocket, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn close(this: &JsSocket);

    type SocketEvent;
    /// Of a `message` event.
    #[wasm_bindgen(method, getter)]
    fn data(this: &SocketEvent) -> JsValue;
    /// Of a `close` event.
    #[wasm_bindgen(method, getter)]
    fn code(this: &SocketEvent) -> u16;
}

type Listener = Closure<dyn FnMut(SocketEvent)>;

pub fn new() -> WebSocketNetwork {
    WebSocketNetwork::new(Box::new(ThisBrowser), PAGE_URL.with(|url| url.into()))
}

/// Where a link leads.
#[wasm_bindgen(getter_with_clone)]
pub struct Invitation {
    pub server: String,
    /// With none, it is for a quick match.
    pub room: Option<String>,
}

/// Reads a page's whole address. It gives nothing for one that is no link, and fails for a bad one.
#[wasm_bindgen]
pub fn parse_invitation(url: &str) -> Outcome<Option<Invitation>> {
    let link = RoomLink::parse(url).map_err(|cause| JsError::new(&cause))?;
    Ok(link.map(|RoomLink { server, room }| Invitation {
        server,
        room: room.map(|code| code.to_string()),
    }))
}

struct ThisBrowser;

impl Browser for ThisBrowser {
    fn open(&self, url: &str) -> Result<Box<dyn WebSocket>, String> {
        let socket = JsSocket::new(url).map_err(|error| String::from(error.message()))?;
        socket.set_binary_type("arraybuffer");
        let heard = Rc::new(Heard {
            state: Cell::new(WebSocketState::Opening),
            messages: RefCell::default(),
        });
        let listen = |kind, handle: fn(&Heard, &SocketEvent)| {
            let heard = heard.clone();
            let listener = Listener::new(move |event| handle(&heard, &event));
            socket.add_listener(kind, &listener);
            (kind, listener)
        };
        let listeners = [
            listen("open", |heard, _| heard.state.set(WebSocketState::Open)),
            listen("message", Heard::on_message),
            listen("close", Heard::on_close),
        ];
        Ok(Box::new(BrowserSocket {
            socket,
            heard,
            listeners,
        }))
    }

    fn entropy(&self) -> [u8; 32] {
        let mut bytes = [0; _];
        fill_random(&mut bytes);
        bytes
    }
}

/// What a socket's events have told.
struct Heard {
    state: Cell<WebSocketState>,
    messages: RefCell<VecDeque<Vec<u8>>>,
}

impl Heard {
    fn on_message(&self, event: &SocketEvent) {
        let buffer = event.data().dyn_into::<ArrayBuffer>().ok();
        if let Some(buffer) = buffer.filter(|it| it.byte_length() as usize <= MAX_DATAGRAM_BYTES) {
            let mut messages = self.messages.borrow_mut();
            if messages.len() == MAX_WAITING_MESSAGES {
                messages.pop_front();
            }
            messages.push_back(Uint8Array::new(&buffer).to_vec());
        }
    }

    fn on_close(&self, event: &SocketEvent) {
        self.state.update(|state| match state {
            WebSocketState::Open => WebSocketState::Closed(event.code()),
            _ => WebSocketState::Failed,
        });
    }
}

struct BrowserSocket {
    socket: JsSocket,
    heard: Rc<Heard>,
    listeners: [(&'static str, Listener); 3],
}

impl WebSocket for BrowserSocket {
    fn state(&self) -> WebSocketState {
        self.heard.state.get()
    }

    /// A socket starts to close before its event comes.
    fn send(&mut self, bytes: &[u8]) {
        if self.socket.ready_state() == OPEN && self.socket.unsent_bytes() < MAX_UNSENT_BYTES {
            self.socket.send(bytes);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let message = self.heard.messages.borrow_mut().pop_front()?;
        let length = message.len().min(buffer.len());
        buffer[..length].copy_from_slice(&message[..length]);
        Some(length)
    }
}

impl Drop for BrowserSocket {
    /// The browser first sends what it has been given, such as the game's goodbye.
    fn drop(&mut self) {
        for (kind, listener) in &self.listeners {
            self.socket.remove_listener(kind, listener);
        }
        self.socket.close();
    }
}
