//! Writes the playground's page: `landbridge-bundle MODULE.wasm PAGE.html`. `scripts/playground` runs it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use wasm_bindgen_cli_support::Bindgen;

/// The folders that hold scripts and styles, from this crate's own.
const SHARED: &str = "../../landbridge-view/web";
const OWN: &str = "../web";

const SHARED_SCRIPTS: &str =
    "dom.js unpack.js ground.js camera.js gestures.js colours.js draw-cells.js draw-graph.js draw-marks.js map.js";
const OWN_SCRIPTS: &str = "engine.js board.js history.js examples.js board-view.js brushes.js strokes.js answer.js \
                           challenge.js lesson.js importer.js address.js playground.js controls.js";

#[derive(Template)]
#[template(path = "playground.html")]
struct Page {
    styles: String,
    /// The script that wasm-bindgen writes to call the module.
    glue: String,
    /// Deflated, and in base 64.
    module: String,
    scripts: String,
}

fn main() -> Result<()> {
    let [module, output] = &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: landbridge-bundle MODULE.wasm PAGE.html");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut deflater = ZlibEncoder::new(Vec::new(), Compression::best());
    deflater.write_all(&bound.wasm_mut().emit_wasm())?;

    let page = Page {
        styles: joined(SHARED, "page.css")? + &joined(OWN, "playground.css dialogs.css")?,
        glue: bound.js().to_owned(),
        module: BASE64_STANDARD.encode(deflater.finish()?),
        scripts: joined(SHARED, SHARED_SCRIPTS)? + &joined(OWN, OWN_SCRIPTS)?,
    };
    let page = page.render()?;
    fs::write(output, &page).with_context(|| format!("cannot write {}", output.display()))?;
    println!("{}: {} bytes", output.display(), page.len());
    Ok(())
}

fn joined(folder: &str, names: &str) -> Result<String> {
    let paths = names.split_whitespace().map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(name));
    paths.map(|path| fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))).collect()
}
