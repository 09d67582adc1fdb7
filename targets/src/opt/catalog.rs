//! What a tool says about itself.

use crate::{Domain, Pass, PassOption};

/// Passes are indented by six spaces, their options by eight, and an option's values start with `=`.
pub(super) fn passes(help: &str) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    for line in help.lines().skip_while(|line| line.trim() != "Passes:") {
        let entry = line.trim_start();
        let (name, description) = entry.split_once(' ').unwrap_or((entry, ""));
        let options = passes.last_mut().map(|pass| &mut pass.options);
        match (line.len() - entry.len(), name.strip_prefix("--"), options) {
            (6, Some(name), _) => {
                let description = description.trim_start_matches([' ', '-']).to_owned();
                passes.push(Pass { name: name.to_owned(), description, options: Vec::new() });
            }
            (8, Some(name), Some(options)) => {
                let (name, placeholder) = name.split_once('=').unwrap_or((name, ""));
                let domain = match placeholder.trim_matches(['<', '>']) {
                    "" => Domain::Flag,
                    ty => Domain::Typed(ty.to_owned()),
                };
                options.push(PassOption { name: name.to_owned(), domain });
            }
            (2, Some(_), Some(_)) => break,
            (_, None, Some(options)) => {
                if let Some((option, value)) = options.last_mut().zip(name.strip_prefix('=')) {
                    match &mut option.domain {
                        Domain::Cases(cases) => cases.push(value.to_owned()),
                        other => *other = Domain::Cases(vec![value.to_owned()]),
                    }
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

/// What a tool says to `--version`.
#[derive(Default)]
pub(super) struct Version {
    /// The first line that speaks of one.
    pub line: String,
    /// LLVM's major and minor version. The minor one is 0 until a release branches off.
    pub llvm: Option<(u32, u32)>,
}

pub(super) fn version(text: &str) -> Version {
    let line = text.lines().find(|line| line.contains("version")).or(text.lines().next());
    let llvm = text.split_once("LLVM version ").and_then(|(_, rest)| {
        let mut numbers = rest.split('.').map(|number| number.parse().ok());
        numbers.next()?.zip(numbers.next()?)
    });
    Version { line: line.unwrap_or_default().trim().to_owned(), llvm }
}
