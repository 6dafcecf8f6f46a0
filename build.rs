//! Lists `romfs/` for the desktop program and the page to embed, and turns away a console build of those.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_FRONTEND").is_none() {
        return Ok(());
    }
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "horizon") {
        println!("cargo::error=this is the desktop player: for the 3DS, run `make 3dsx`");
        return Ok(());
    }
    #[cfg(feature = "window")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_windows_icon()?;
    }
    println!("cargo::rerun-if-changed=romfs");
    let mut entries = Vec::new();
    list(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("romfs"),
        "",
        &mut entries,
    )?;
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("romfs.rs"), format!("&[{}]", entries.concat()))
}

/// Gives halocline.exe its icon, and its name in the Task Manager.
#[cfg(feature = "window")]
fn add_windows_icon() -> io::Result<()> {
    const ICON: &str = "src/desktop/window/icon.ico";
    println!("cargo::rerun-if-changed={ICON}");
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("FileDescription", "Halocline")
        .set("ProductName", "Halocline")
        .compile()
}

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (
            entry.path(),
            format!("{prefix}{}", entry.file_name().display()),
        );
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else {
            entries.push(format!("({name:?}, include_bytes!({path:?})),"));
        }
    }
    Ok(())
}
