//! Builds and serves the playground with Trunk.

use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;

use anyhow::{Context, Result};

use crate::halves;
use crate::shell::{self, root, say};
use crate::toolchain::{self, Toolchain};

/// How hard the playground's build is optimised.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Profile {
    /// Leaves the playground unoptimised: quick to build, but large and slow
    #[arg(long)]
    pub debug: bool,
}

pub fn build(profile: Profile) -> Result<()> {
    let mut trunk = trunk("build", profile)?;
    say("Building the playground");
    shell::run(trunk.args(["--public-url", "./"]))?;
    let (site, wasm) = (root().join("dist"), toolchain::target_folder());
    let profile = if profile.debug { "debug" } else { "site" };
    let linked = wasm.join(toolchain::WASM_TARGET).join(profile).join("irlens-worker.wasm");
    halves::cut(&site, &linked, &wasm)?;
    say("The site is in dist/");
    Ok(())
}

pub fn serve(profile: Profile, port: u16) -> Result<()> {
    // Trunk would only find out after the whole build.
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    let mut trunk = trunk("serve", profile)?;
    say(format_args!("Building the playground, then serving it at http://127.0.0.1:{port}/"));
    trunk.args(["--address", "127.0.0.1", "--disable-address-lookup", "--port", &port.to_string()]);
    // The served pages carry a reloading script, so they stay out of the site that gets published.
    shell::run(
        trunk.args(["--public-url", "/", "--dist"]).arg(toolchain::target_folder().join("served")),
    )
}

fn trunk(subcommand: &str, profile: Profile) -> Result<Command> {
    // Trunk's hooks run the npm packages.
    toolchain::npm()?;
    let mut trunk = Toolchain::for_site()?.command("trunk")?;
    trunk.args([subcommand, "--skip-version-check", &format!("--release={}", !profile.debug)]);
    // See web/worker/build.rs.
    trunk.env("IRLENS_RELOCATIONS", "1");
    // Trunk refuses the customary `NO_COLOR=1`: it wants `true` or `false`.
    if std::env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}
