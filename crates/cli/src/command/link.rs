//! `irlens link`

use anyhow::Result;
use irlens_link::Link;
use irlens_protocol::Document;
use irlens_protocol::share::{Focus, Format};
use serde::Serialize;

use super::export::Sharing;
use crate::{input, output};

/// Make a link that opens a file in the playground, or read one
#[derive(clap::Args)]
#[command(override_usage = "irlens link [OPTIONS] <FILE>\n       irlens link --decode <URL>")]
pub struct Args {
    /// Print the current text of a link, given in place of FILE or on standard input
    #[arg(long, conflicts_with_all = ["function", "lens", "block", "value"])]
    decode: bool,
    #[command(flatten)]
    sharing: Sharing,
}

#[derive(Serialize)]
struct Contents<'a> {
    release: &'a str,
    steps: Vec<Step<'a>>,
    focus: &'a Focus,
}

#[derive(Serialize)]
struct Step<'a> {
    title: &'a str,
    text: std::borrow::Cow<'a, str>,
}

pub fn run(Args { decode, sharing }: Args) -> Result<()> {
    if !decode {
        return sharing.write(Format::Link);
    }
    let argument = &sharing.input.source.file;
    let link = match argument == "-" {
        true => Link::from_url(&String::from_utf8_lossy(&input::read(argument)?))?,
        false => Link::from_url(&argument.to_string_lossy())?,
    };
    if let Some(notice) = link.release_notice() {
        output::remark(Document::default().note(notice));
    }
    if !sharing.json {
        return sharing.output.bytes(link.text());
    }
    let steps = link
        .steps
        .iter()
        .map(|it| Step { title: &it.title, text: String::from_utf8_lossy(&it.text) });
    let contents = Contents { release: &link.release, steps: steps.collect(), focus: &link.focus };
    sharing.output.bytes(&output::to_json(&contents))
}
