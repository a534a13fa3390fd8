//! `irlens open`

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::input::Input;
use crate::output;
use crate::site::Site;
use crate::work::Sight;

/// Links lead here by default, and the browser keeps work apart by port.
const USUAL_PORT: u16 = 8080;

/// Serve the playground on this machine only, with a file loaded
#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.required(false).default_value(NO_FILE).hide_default_value(true)))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    sight: Sight,
    /// The port to listen on [default: 8080, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_browser: bool,
    /// Serve the playground that was built into this folder, instead of the bundled one
    #[arg(long, value_name = "FOLDER", env = "IRLENS_SITE")]
    site: Option<PathBuf>,
}

/// No file can have this name.
const NO_FILE: &str = "\0";

pub fn run(args: Args) -> Result<()> {
    let mut site = match &args.site {
        Some(folder) => Site::read(folder)?,
        None => Site::bundled()?,
    };
    let mut fragment = String::new();
    if args.input.source.file.as_os_str() != NO_FILE {
        // Every user of this machine can reach the port, so the file gets a name that none can guess.
        let secret = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        site.add(&secret, args.sight.work(&args.input)?.to_url("")?.into_bytes());
        fragment = format!("#open.{secret}");
    }

    let ports = args.port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
    let addresses: Vec<_> =
        ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
    let listener = TcpListener::bind(&addresses[..])
        .with_context(|| format!("cannot listen on {}", addresses[0]))?;
    let url = format!("http://{}/{fragment}", listener.local_addr()?);
    println!("{url}");
    if !args.no_browser
        && let Err(error) = open::that_detached(&url)
    {
        output::tell(&format!(
            "note: no browser could be started ({error}); open the address yourself\n"
        ));
    }
    output::tell("Serving the playground. Press Ctrl-C to stop.\n");
    site.serve(listener)
}
