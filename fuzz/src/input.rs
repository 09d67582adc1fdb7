//! Reading users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use irsmith_ir::limits::MAX_FILE_SIZE;
use irsmith_ir::{Module, ParseOptions};
use irsmith_targets::Syntax;

/// The name for standard input, in arguments.
pub(crate) const STDIN: &str = "-";

/// The bytes of a file, or of standard input.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let too_large = || anyhow!("it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20);
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if path == Path::new(STDIN) {
            Box::new(io::stdin())
        } else {
            let file = File::open(path)?;
            let size = file.metadata()?.len();
            ensure!(size <= MAX_FILE_SIZE as u64, too_large());
            bytes.reserve_exact(size as usize);
            Box::new(file)
        };
        source.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_FILE_SIZE, too_large());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The text of a file, or of standard input.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let mut text = String::from_utf8(read_bytes(path)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        let advice = "save the file as UTF-8, or print bytecode with mlir-opt";
        anyhow!("cannot read {}: line {line} is not UTF-8 text; {advice}", path.display())
    })?;
    // MLIR's own parser stumbles over a byte-order mark.
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// `root` if it is a file, and else the `.mlir` files below it, in order of path.
pub(crate) fn mlir_files(root: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let entry = entry.map_err(|error| {
            anyhow!("cannot read {}: {}", root.display(), io::Error::from(error))
        })?;
        if !entry.path().is_dir()
            && (entry.depth() == 0 || entry.path().extension().is_some_and(|it| it == "mlir"))
        {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

pub(crate) fn display_name(path: &Path) -> String {
    if path == Path::new(STDIN) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// IR that does not parse or verify. It displays with the source line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct InvalidIr(pub String);

/// Parses and verifies `text`. What we have no syntax for, `tool` turns into the generic form.
pub(crate) fn load(text: &str, name: &str, tool: Option<&dyn Syntax>) -> Result<Module> {
    let parsed =
        Module::parse_with(text, &ParseOptions::default().file(name).allow_unregistered(true));
    let error = match parsed.and_then(|module| module.verify().map(|()| module)) {
        Ok(module) => return Ok(module),
        Err(error) => error,
    };
    let Some(tool) = tool else {
        let hint = if error.needs_tool() {
            "\nPass --opt with an mlir-opt that knows this op, and it will convert the file."
        } else {
            ""
        };
        bail!(InvalidIr(format!("{}{hint}", error.render(text).trim_end())));
    };
    // The tool has the last word: it may be of a release whose syntax or rules differ from ours.
    match tool.convert(text.as_bytes())? {
        Ok(generic) => Ok(tool
            .read(&generic, &Default::default())
            .map_err(|error| InvalidIr(error.render(&generic)))?),
        Err(diagnostics) if error.needs_tool() => {
            bail!(InvalidIr(diagnostics.replace("<stdin>", name)))
        }
        Err(_) => bail!(InvalidIr(error.render(text))),
    }
}

/// The parts of a file between `// -----` lines, each with the number of its first line.
pub(crate) fn split(text: &str) -> Vec<(u32, String)> {
    let mut parts = vec![(1, String::new())];
    for (number, line) in (2..).zip(text.lines()) {
        match parts.last_mut() {
            Some((_, part)) if line.trim() != "// -----" => part.extend([line, "\n"]),
            _ => parts.push((number, String::new())),
        }
    }
    parts
}
