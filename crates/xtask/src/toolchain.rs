//! Finds the tools that build the playground, and installs the missing ones into `.tools/`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::{self, command, has, root, say};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
const TRUNK: &str = "0.21.14";
const ACTIONLINT: &str = "1.7.12";
const BINARYEN: &str = "121";

/// A Rust that can build for wasm, and the tools that go with it.
pub struct Toolchain {
    /// The folders that go before the user's `PATH`.
    folders: Vec<PathBuf>,
}

impl Toolchain {
    /// Uses the wasm target if it is installed, else conda-forge's Rust, else asks rustup for it.
    pub fn for_wasm() -> Result<Self> {
        let mut folders = Vec::new();
        if !has_wasm_target()? {
            if has("micromamba") {
                let packages = ["rust".to_owned(), format!("rust-std-{WASM_TARGET}")];
                let packages = packages.map(|package| format!("{package}={CONDA_RUST}"));
                folders.push(conda_install(&format!("rust-{CONDA_RUST}"), &packages)?);
            } else {
                say(format_args!("Adding the {WASM_TARGET} target with rustup"));
                shell::run(command("rustup").args(["target", "add", WASM_TARGET]))?;
            }
        }
        Ok(Self { folders })
    }

    /// As [`Self::for_wasm`], with Trunk and the `wasm-bindgen` that `Cargo.lock` asks for.
    pub fn for_site() -> Result<Self> {
        let mut toolchain = Self::for_wasm()?;
        // Trunk downloads `wasm-opt` by itself where binaryen is not on `PATH`.
        if has("micromamba") {
            let packages = [format!("trunk={TRUNK}"), format!("binaryen={BINARYEN}")];
            let name = format!("trunk-{TRUNK}-binaryen-{BINARYEN}");
            toolchain.folders.push(conda_install(&name, &packages)?);
        } else if !has("trunk") {
            toolchain.folders.push(cargo_install("trunk", "trunk", TRUNK)?);
        }
        let wanted = locked_wasm_bindgen()?;
        let installed = shell::read(command("wasm-bindgen").arg("--version"));
        if !installed.is_ok_and(|line| line.split(' ').nth(1) == Some(&wanted)) {
            toolchain.folders.push(cargo_install("wasm-bindgen-cli", "wasm-bindgen", &wanted)?);
        }
        Ok(toolchain)
    }

    /// A command that sees these tools. It builds in a folder of its own, since two versions of
    /// Rust in one folder would rebuild each other's work and wait for each other's lock.
    pub fn command(&self, program: &str) -> Result<Command> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths(self.folders.iter().cloned().chain(env::split_paths(&inherited)));
        let mut command = command(program);
        command.env("PATH", path?).env("CARGO_TARGET_DIR", target_folder());
        // `cargo run` names itself here, which would lead Trunk and Clippy back to the native Rust.
        command.env_remove("CARGO");
        Ok(command)
    }

    /// Cargo, building for wasm.
    pub fn cargo(&self) -> Result<Command> {
        let mut cargo = self.command("cargo")?;
        cargo.env("CARGO_BUILD_TARGET", WASM_TARGET);
        Ok(cargo)
    }
}

/// Where everything for wasm is built.
pub fn target_folder() -> PathBuf {
    root().join("target/wasm")
}

/// npm in `web/`, after installing the packages if the lock file is newer than they are.
pub fn npm() -> Result<Command> {
    let program =
        which::which("npm").context("the playground needs Node.js 20 or later, with npm")?;
    let web = root().join("web");
    let npm = || {
        let mut npm = command(&program);
        npm.current_dir(&web);
        npm
    };
    let modified = |file| fs::metadata(web.join(file)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        say("Installing the npm packages into web/node_modules");
        shell::run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    Ok(npm())
}

/// The linter of GitHub workflows: the one on `PATH`, or else conda-forge's.
pub fn actionlint() -> Result<PathBuf> {
    which::which("actionlint").or_else(|_| {
        let package = format!("actionlint={ACTIONLINT}");
        let folder = conda_install(&format!("actionlint-{ACTIONLINT}"), &[package]);
        Ok(folder.context("actionlint is not on PATH")?.join("actionlint"))
    })
}

fn has_wasm_target() -> Result<bool> {
    let args = ["--print", "target-libdir", "--target", WASM_TARGET];
    Ok(Path::new(&shell::read(command("rustc").args(args))?).is_dir())
}

fn locked_wasm_bindgen() -> Result<String> {
    let id = shell::read(command("cargo").args(["pkgid", "wasm-bindgen"]))?;
    let (_, version) = id.rsplit_once('@').context("`cargo pkgid` printed no version")?;
    Ok(version.to_owned())
}

fn conda_install(name: &str, packages: &[String]) -> Result<PathBuf> {
    install_once(name, |prefix| {
        say(format_args!("Installing {} from conda-forge into .tools/", packages.join(" and ")));
        let create = ["create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"];
        shell::run(command("micromamba").args(create).arg(prefix).args(packages))
    })
}

fn cargo_install(package: &str, binary: &str, version: &str) -> Result<PathBuf> {
    install_once(&format!("{binary}-{version}"), |prefix| {
        say(format_args!("Building {binary} {version} into .tools/, which takes a few minutes"));
        // An optimised build would take longer than it could ever save.
        let install = ["install", "--quiet", "--debug", "--locked", package, "--bin", binary];
        shell::run(
            command("cargo").args(install).args(["--version", version, "--root"]).arg(prefix),
        )
    })
}

/// Has `install` fill `.tools/NAME`, unless it once ran to its end. Returns the folder of programs.
fn install_once(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let tools = root().join(".tools");
    fs::create_dir_all(&tools)?;
    let lock = fs::File::create(tools.join(format!("{name}.lock")))?;
    lock.lock()?;
    let prefix = tools.join(name);
    let finished = prefix.join(".finished");
    if !finished.exists() {
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        install(&prefix)?;
        fs::write(finished, "")?;
    }
    Ok(prefix.join("bin"))
}
