//! What a tool says about itself.

/// An option of a pass, as `--help` lists it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolOption {
    /// Its name.
    pub name: String,
    /// The placeholder for its value, such as `uint`. Empty for a flag.
    pub placeholder: String,
    /// The values of an enumeration.
    pub values: Vec<String>,
}

/// A pass or registered pipeline, as `--help` lists it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolPass {
    /// Its name.
    pub name: String,
    /// What it does, in a line.
    pub description: String,
    /// Its options.
    pub options: Vec<ToolOption>,
}

/// Passes are indented by six spaces, their options by eight, and an option's values start with `=`.
pub(super) fn passes(help: &str) -> Vec<ToolPass> {
    let mut passes: Vec<ToolPass> = Vec::new();
    for line in help.lines().skip_while(|line| line.trim() != "Passes:") {
        let entry = line.trim_start();
        let (name, description) = entry.split_once(' ').unwrap_or((entry, ""));
        let options = passes.last_mut().map(|pass| &mut pass.options);
        match (line.len() - entry.len(), name.strip_prefix("--"), options) {
            (6, Some(name), _) => {
                let description = description.trim_start_matches([' ', '-']).to_owned();
                passes.push(ToolPass { name: name.to_owned(), description, options: Vec::new() });
            }
            (8, Some(name), Some(options)) => {
                let (name, placeholder) = name.split_once('=').unwrap_or((name, ""));
                let placeholder = placeholder.trim_matches(['<', '>']).to_owned();
                options.push(ToolOption { name: name.to_owned(), placeholder, values: Vec::new() });
            }
            (2, Some(_), Some(_)) => break,
            (_, None, Some(options)) => {
                if let Some((option, value)) = options.last_mut().zip(name.strip_prefix('=')) {
                    option.values.push(value.to_owned());
                }
            }
            _ => {}
        }
    }
    passes
}

/// Release 16 lists one dialect a line; later ones separate them by commas.
pub(super) fn dialects(listing: &str) -> Vec<String> {
    let names = listing.split_once("Dialects:").map_or("", |(_, names)| names);
    names
        .split([',', '\n'])
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The first line that speaks of a version, and LLVM's major version if it is that.
pub(super) fn version(text: &str) -> (String, Option<u32>) {
    let line = text
        .lines()
        .find(|line| line.contains("version"))
        .or(text.lines().next())
        .unwrap_or_default();
    let major =
        text.split_once("LLVM version ").and_then(|(_, rest)| rest.split('.').next()?.parse().ok());
    (line.trim().to_owned(), major)
}
