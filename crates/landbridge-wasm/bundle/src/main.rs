//! Writes the playground's page: `landbridge-bundle FOLDER PAGE.html`, where the folder holds the two modules.
//! `scripts/playground` runs it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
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
    unpacker: Module,
    /// Its bytes are packed.
    engine: Module,
    scripts: String,
}

struct Module {
    /// The script that wasm-bindgen writes to call it.
    glue: String,
    bytes: Vec<u8>,
}

impl Module {
    /// `global` is the name by which scripts call it.
    fn bind(path: &Path, global: &str) -> Result<Self> {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(path).no_modules(true)?.no_modules_global(global)?;
        let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
        Ok(Self { glue: bound.js().to_owned(), bytes: bound.wasm_mut().emit_wasm() })
    }

    fn packed(self) -> Result<Self> {
        let mut packer = LzmaWriter::new_use_header(Vec::new(), &LzmaOptions::with_preset(6), None)?;
        packer.write_all(&self.bytes)?;
        Ok(Self { bytes: packer.finish()?, ..self })
    }

    fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.bytes)
    }

    /// A sixteenth shorter than base 64. A `<` could end its element, so `~`, which Z85 lacks, stands for it.
    fn z85(&self) -> String {
        z85::encode(&self.bytes).replace('<', "~")
    }
}

fn main() -> Result<()> {
    let [folder, output] = &Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: landbridge-bundle FOLDER PAGE.html");
    };
    let page = Page {
        styles: joined(SHARED, "page.css")? + &joined(OWN, "playground.css dialogs.css")?,
        unpacker: Module::bind(&folder.join("landbridge_unpack.wasm"), "unpacker")?,
        engine: Module::bind(&folder.join("landbridge_wasm.wasm"), "landbridge")?.packed()?,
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
