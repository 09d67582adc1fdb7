//! Writing files so that no reader sees a part of one.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Writes to a neighbour of `path` and renames that, so that no reader sees a part of the file.
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let write = || {
        // Renaming would put a plain file in the place of a link, a pipe or a device.
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, text)?);
        }
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
