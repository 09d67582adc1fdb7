//! Reading users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use irsmith_ir::limits::MAX_FILE_SIZE;
use irsmith_ir::{Module, ParseOptions};
use irsmith_targets::Syntax;
use itertools::Itertools;

/// The name for standard input, in arguments.
pub(crate) const STDIN: &str = "-";
const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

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
    text_of(read_bytes(path)?, path)
}

/// The same for IR, which `tool` prints if it is bytecode.
pub(crate) fn read_ir(path: &Path, tool: Option<&dyn Syntax>) -> Result<String> {
    match (read_bytes(path)?, tool) {
        (bytes, Some(tool)) if bytes.starts_with(BYTECODE_MAGIC) => tool
            .convert(&bytes)?
            .map_err(|words| anyhow!("the tool rejects {}:\n{words}", path.display())),
        (bytes, _) => text_of(bytes, path),
    }
}

fn text_of(bytes: Vec<u8>, path: &Path) -> Result<String> {
    ensure!(
        !bytes.starts_with(BYTECODE_MAGIC),
        "cannot read {}: it is bytecode; name a tool that reads it with --opt",
        path.display()
    );
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        anyhow!(
            "cannot read {}: line {line} is not UTF-8 text; save the file as UTF-8",
            path.display()
        )
    })?;
    // MLIR's own parser stumbles over a byte-order mark.
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// `root` if it is a file, and else the files below it that are wanted, in order of path. Links
/// are followed, and what `lit` has left in its `Output` folders is not looked at.
pub(crate) fn files_below(root: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    if root == Path::new(STDIN) {
        return Ok(vec![root.to_owned()]);
    }
    let is_input = |entry: &walkdir::DirEntry| entry.depth() == 0 || entry.file_name() != "Output";
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_input)
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files
                .extend((entry.depth() == 0 || is_wanted(entry.path())).then(|| entry.into_path())),
            Err(error) if error.loop_ancestor().is_some() => {}
            // A link to nothing is named when it is read, if it is wanted at all.
            Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {
                files.extend(error.path().filter(|path| is_wanted(path)).map(Path::to_owned));
            }
            Err(error) => bail!(
                "cannot read {}: {}",
                error.path().unwrap_or(root).to_owned().display(),
                io::Error::from(error)
            ),
        }
    }
    Ok(files
        .into_iter()
        .unique_by(|path| path.canonicalize().unwrap_or_else(|_| path.clone()))
        .collect())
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
