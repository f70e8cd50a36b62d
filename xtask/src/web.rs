//! `cargo xtask web`: the site in `target/web` and the JavaScript package in `target/npm`.
//!
//! This builds the WebAssembly. `crates/web/scripts` bundles the TypeScript round it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::paths;

const TARGET: &str = "wasm32-unknown-unknown";
/// A version of which conda-forge has both the compiler and the target.
const CONDA_RUST: &str = "1.96.0";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Each module, which is also a feature of the `web` package, and its stack in bytes. The
/// solver gets the stack that a native main thread has.
const MODULES: [(&str, usize); 5] = [
    ("rules", 1 << 20),
    ("pictures", 1 << 20),
    ("vision", 1 << 20),
    ("files", 1 << 20),
    ("solver", 8 << 20),
];

/// What keeps the solver within its download budget, with a copy of the search for each width of
/// board. The `web` profile cannot say these.
const SOLVER_FLAGS: [&str; 4] = [
    // Level 2 would inline up to a cost of 225, and the link whatever is `#[inline]` up to 325.
    "-Cllvm-args=-inlinedefault-threshold=125",
    "-Cllvm-args=-inlinehint-threshold=40",
    "-Cllvm-args=-unroll-runtime=false",
    // This makes vectors of a bitboard's words. Otherwise only level 3 runs it.
    "-Cpasses=slp-vectorizer",
];

#[derive(clap::Args)]
pub struct Args {
    /// Then serve the site to this machine alone, until interrupted.
    #[arg(long)]
    serve: bool,
    /// The port to serve on.
    #[arg(long, default_value_t = 8080, requires = "serve")]
    port: u16,
}

/// Builds both, and serves the site if asked to.
pub fn run(args: &Args) -> Result<()> {
    let folder = paths::workspace().join("crates/web");
    let target = std::path::absolute(paths::target())?;
    install_packages(&folder)?;
    let compiler = Compiler::find(&target)?;
    for (name, stack) in MODULES {
        let module = compiler.build(name, stack)?;
        let mut bindgen = cargo("run", "bindgen");
        check(bindgen.arg("--").arg(module).arg(name).arg(folder.join("generated")))?;
    }

    let script = |name: &str| {
        let mut node = Command::new("node");
        node.current_dir(&folder).arg(Path::new("scripts").join(name));
        node
    };
    check(script("build.js").arg(&target).arg(env!("CARGO_PKG_VERSION")))?;
    if args.serve {
        check(script("serve.js").arg(target.join("web")).arg(args.port.to_string()))?;
    }
    Ok(())
}

/// Installs what `package-lock.json` names, unless that was done since it last changed.
fn install_packages(folder: &Path) -> Result<()> {
    let changed = |name| fs::metadata(folder.join(name)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        check(Command::new(NPM).current_dir(folder).args(["ci", "--ignore-scripts"]))
            .context("the site is built with Node.js 20.19 or later, and npm")?;
    }
    Ok(())
}

/// A `rustc` that has the WebAssembly target, and where its builds go.
struct Compiler {
    rustc: PathBuf,
    output: PathBuf,
}

impl Compiler {
    /// Adds the target with rustup, or else takes conda-forge's. A target's library fits only the
    /// compiler that built it, so that means conda-forge's compiler too.
    fn find(target: &Path) -> Result<Compiler> {
        let usual = Compiler { rustc: own_rustc(), output: target.into() };
        // Builds by two compilers would displace each other.
        let prefix = target.join("conda-rust");
        let conda = Compiler { rustc: prefix.join("bin/rustc"), output: prefix.join("target") };
        if usual.has_target() {
            return Ok(usual);
        }
        if !conda.has_target() {
            if check(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
                return Ok(usual);
            }
            eprintln!("rustup cannot add {TARGET}: using conda-forge's Rust.");
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--quiet", "--prefix"]).arg(&prefix);
            create.args(["--override-channels", "--channel", "conda-forge"]);
            create.arg(format!("rust={CONDA_RUST}"));
            check(create.arg(format!("rust-std-{TARGET}={CONDA_RUST}")))
                .with_context(|| format!("neither rustup nor micromamba could add {TARGET}"))?;
        }
        Ok(conda)
    }

    fn has_target(&self) -> bool {
        let arguments = ["--print", "target-libdir", "--target", TARGET];
        Command::new(&self.rustc).args(arguments).output().is_ok_and(|printed| {
            Path::new(String::from_utf8_lossy(&printed.stdout).trim()).is_dir()
        })
    }

    /// Builds one module and returns its path, which the next build overwrites.
    fn build(&self, feature: &str, stack: usize) -> Result<PathBuf> {
        let mut cargo = cargo("rustc", feature);
        cargo.args(["--lib", "--crate-type=cdylib", "--profile=web", "--target", TARGET]);
        cargo.env("RUSTC", &self.rustc).arg("--target-dir").arg(&self.output);
        if feature == "solver" {
            cargo.arg(format!("--config=target.{TARGET}.rustflags={SOLVER_FLAGS:?}"));
        }
        cargo.args(["--", &format!("-Clink-arg=-zstack-size={stack}")]);
        if feature == "vision" {
            // Loops are vectorised only at link time, and then not if this crate is built for size.
            cargo.arg("-Copt-level=3");
        }
        check(&mut cargo)?;
        Ok(self.output.join(TARGET).join("web/web.wasm"))
    }
}

/// The compiler that built this program. The `rustc` on the path may be rustup's proxy, which would
/// follow the `rust-toolchain.toml` of a dependency.
fn own_rustc() -> PathBuf {
    Path::new(env!("CARGO")).with_file_name("rustc")
}

/// A cargo command for the `web` package, with just one of its features.
fn cargo(command: &str, feature: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(paths::workspace()).args([command, "--locked", "--package=web"]);
    cargo.args(["--no-default-features", "--features", feature]).env("RUSTC", own_rustc());
    cargo
}

fn check(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed: {status}");
    Ok(())
}
