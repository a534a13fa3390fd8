//! What the npm package calls. `web/library` documents it and gives it types.
//!
//! All of it belongs to [`Loaded`], by which name `cargo xtask build` leaves it out of the playground.

use irlens_link::{Link, Step};
use irlens_protocol::share::{Focus, Order};
use irlens_protocol::{Report, Severity, cycles};
use irlens_view::lens::cycles::{cycles_report, uniformity_report};
use irlens_view::lens::ranges::ranges_report;
use irlens_view::lens::{pads, sink};
use irlens_view::{Basis, Options, Subject, Workbench};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Loaded(Workbench);

#[wasm_bindgen]
impl Loaded {
    #[wasm_bindgen(constructor)]
    pub fn new(text: Vec<u8>, name: String, strict: bool, version: Option<u32>) -> Loaded {
        let options = Options { name, ..Options::default() };
        Loaded(match strict {
            true => Workbench::load(text, &options),
            false => Workbench::forgive(text, &options, version),
        })
    }

    #[wasm_bindgen(js_name = linkText)]
    pub fn link_text(url: &str) -> Result<String, JsError> {
        Ok(String::from_utf8_lossy(Link::from_url(url)?.text()).into_owned())
    }

    pub fn summary(&self) -> Result<JsValue, JsError> {
        to_json(&self.0.summary())
    }

    pub fn print(&self) -> Result<String, JsError> {
        Ok(String::from_utf8_lossy(&self.valid()?.module().to_bytes()).into_owned())
    }

    pub fn pads(&self) -> Result<JsValue, JsError> {
        self.report(Basis::Edges, pads::report)
    }

    pub fn sink(&self, edits: bool) -> Result<JsValue, JsError> {
        let explainer = sink::Explainer::new(edits);
        self.report(Basis::Everything, |subject| explainer.report(subject).0)
    }

    pub fn cycles(&self) -> Result<JsValue, JsError> {
        self.report(Basis::Edges, cycles_report)
    }

    pub fn uniformity(&self, options: JsValue) -> Result<JsValue, JsError> {
        let options: cycles::Options = from_value(options)?;
        self.report(Basis::Calls, |subject| uniformity_report(subject, &options))
    }

    pub fn ranges(&self) -> Result<JsValue, JsError> {
        self.report(Basis::Everything, ranges_report)
    }

    pub fn share(&self, title: String, focus: JsValue, order: JsValue) -> Result<JsValue, JsError> {
        let (focus, order): (Focus, Order) = (from_value(focus)?, from_value(order)?);
        let work = Link::new(vec![Step { title, text: self.0.text().to_vec() }], focus);
        to_json(&irlens_view::export(work, &order)?.content)
    }
}

impl Loaded {
    fn valid(&self) -> Result<&Workbench, JsError> {
        match self.0.diagnostics().iter().find(|it| it.severity == Severity::Error) {
            Some(error) => Err(JsError::new(&format!("the module is invalid: {}", error.message))),
            None => Ok(&self.0),
        }
    }

    fn report<T: Serialize>(
        &self,
        basis: Basis,
        report: impl Fn(&Subject) -> T,
    ) -> Result<JsValue, JsError> {
        let workbench = self.valid()?;
        let named = |function| {
            let subject = workbench.subject(function);
            subject.report(basis, report(&subject))
        };
        to_json(&Report { functions: workbench.module().functions.keys().map(named).collect() })
    }
}

fn to_json(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
