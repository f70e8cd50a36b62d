//! `cargo xtask dist`: the release archive for this machine's platform.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::paths;

/// Each shell, and the name under which it looks for a command's completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "pushpeg.bash"),
    ("elvish", "pushpeg.elv"),
    ("fish", "pushpeg.fish"),
    ("powershell", "_pushpeg.ps1"),
    ("zsh", "_pushpeg"),
];

/// Files that are packed as they stand in the workspace.
const DOCUMENTS: [&str; 3] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"];

/// Builds the binary and writes the archive under `target/dist`.
pub fn run() -> Result<()> {
    let binary = build()?;
    let host = String::from_utf8(output("rustc", &["--print", "host-tuple"])?)?;
    let name = format!("pushpeg-{}-{}", env!("CARGO_PKG_VERSION"), host.trim());
    let folder = paths::target().join("dist");
    fs::create_dir_all(&folder)?;

    // Packed under another name first, so that a failure leaves no half archive to ship.
    let mut partial = tempfile::Builder::new().make_in(&folder, |path| File::create_new(path))?;
    pack(&binary, Path::new(&name), &mut partial)?;
    let path = folder.join(format!("{name}.tar.gz"));
    partial.persist(&path)?;
    println!("{}", path.display());
    Ok(())
}

/// Builds the release binary and returns its path.
fn build() -> Result<PathBuf> {
    let arguments = [
        "build",
        "--release",
        "--locked",
        "--package=cli",
        "--message-format=json-render-diagnostics",
    ];
    let messages = output(env!("CARGO"), &arguments)?;
    serde_json::Deserializer::from_slice(&messages)
        .into_iter::<serde_json::Value>()
        .map_while(Result::ok)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no binary")
}

/// Writes the compressed archive, with everything inside the folder `root`.
fn pack(binary: &Path, root: &Path, destination: impl Write) -> Result<()> {
    let mut archive = tar::Builder::new(GzEncoder::new(destination, Compression::best()));
    // The same sources give the same bytes: no owners or times of this machine.
    archive.mode(tar::HeaderMode::Deterministic);
    let binary_name = binary.file_name().context("the binary has no name")?;
    archive.append_path_with_name(binary, root.join(binary_name))?;
    for document in DOCUMENTS {
        archive
            .append_path_with_name(paths::workspace().join(document), root.join(document))
            .with_context(|| format!("cannot pack {document}"))?;
    }
    // The README links into the manual.
    append_folder(&mut archive, &paths::workspace().join("docs"), &root.join("docs"))?;

    let mut generate = |name: &str, arguments: &[&str]| -> Result<()> {
        let text = output(binary, arguments)?;
        ensure!(!text.is_empty(), "pushpeg printed nothing for {name}");
        let mut header = tar::Header::new_gnu();
        header.set_metadata_in_mode(&fs::metadata(binary)?, tar::HeaderMode::Deterministic);
        header.set_mode(0o644);
        header.set_size(text.len() as u64);
        Ok(archive.append_data(&mut header, root.join(name), text.as_slice())?)
    };
    generate("man/pushpeg.1", &["man"])?;
    for (shell, name) in COMPLETIONS {
        generate(&format!("completions/{name}"), &["completions", shell])?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

/// Adds the files under `folder` in name order, which `append_dir_all` does not promise.
fn append_folder(archive: &mut tar::Builder<impl Write>, folder: &Path, name: &Path) -> Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), name.join(entry.file_name()));
        if path.is_dir() {
            append_folder(archive, &path, &name)?;
        } else {
            archive.append_path_with_name(path, name)?;
        }
    }
    Ok(())
}

/// Runs `program` in the workspace and returns what it printed.
fn output(program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(paths::workspace()).stderr(Stdio::inherit());
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(output.stdout)
}
