//! `irlens cfg`

use irlens_protocol::{Graph, Lens, Overlay, View};
use irlens_view::lens;
use serde::Serialize;

use crate::choice::one_of;
use crate::input::Input;
use crate::output::{self, Output};

/// Draw a function's control-flow graph; by default that of the first one defined
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// What to write
    #[arg(long, value_enum, default_value = "svg", default_value_if("json", "true", "json"))]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Draw this lens over the graph
    #[arg(long, value_parser = one_of(&Lens::ALL, Lens::name))]
    lens: Option<Lens>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Dot,
    Json,
}

#[derive(Serialize)]
struct Drawing {
    #[serde(flatten)]
    graph: Graph,
    overlay: Overlay,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let workbench = args.input.load()?;
    let subject = workbench.subject(args.input.function(&workbench)?);
    let graph = irlens_view::graph(&subject);
    let shown = args.lens.map(|lens| lens::show(&subject, &View { lens, ..View::default() }));
    let overlay = shown.unwrap_or_default().overlay;
    args.output.bytes(&match args.format {
        Format::Svg => irlens_draw::svg_file(&graph, &overlay).into_bytes(),
        Format::Dot => irlens_view::dot(&graph, &overlay).into_bytes(),
        Format::Json => output::to_json(&Drawing { graph, overlay }),
    })
}
