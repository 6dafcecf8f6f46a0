//! Writes the JavaScript and the types that bind a WebAssembly file: `halocline-bindgen FILE FOLDER`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, folder] = &words[..] else {
        return Err("usage: halocline-bindgen FILE FOLDER".into());
    };
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(file)
        .out_name("halocline_web")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?)
}
