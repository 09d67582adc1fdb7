//! What the probe is asked to do in one run. `cpp/protocol.h` reads it.

use std::ffi::OsString;

use itertools::Itertools;

use super::Way;

/// The environment variable that holds the settings.
const VARIABLE: &str = "IRSMITH_PROBE";

/// How closely the probe looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    /// It notes which patterns run, and touches nothing.
    #[default]
    Trace,
    /// It compares the IR before and after each pattern, and follows each op to its end.
    Watch,
    /// It shows that it fits the tool.
    SelfTest,
}

/// Which rollbacks are forced on the conversion driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    /// Each pattern that succeeds is undone at once, and run again.
    Single,
    /// That, and again after the patterns that its output needs have run.
    Deep,
    /// Each conversion is made to fail part of the way, and run again.
    Conversions,
}

/// What the probe is asked to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// How closely it looks. What follows `lists_order` needs [`Depth::Watch`].
    pub depth: Depth,
    /// Patterns and folders that are never tried.
    pub off: Vec<String>,
    /// Whether conversions run with `allowPatternRollback` off.
    pub forbids_rollback: bool,
    /// Whether each success is reported as it happens.
    pub lists_order: bool,
    /// Whether each success is reported with digests of the IR around it.
    pub lists_steps: bool,
    /// Whether any touch of an erased op is noticed. Otherwise it is only overwritten.
    pub protects_erased: bool,
    /// Chooses the order in which ops lie in memory.
    pub layout: u32,
    /// How many ops it may look at on top of its allowance for each attempt. Without credit it
    /// sees all of the IR only now and then, and else what is near the pattern's root.
    pub credit: u64,
    /// If there are any, the patterns that all credit goes to, and whose IR is printed.
    pub focus: Vec<String>,
    /// Patterns that run, but are neither reported nor undone.
    pub spared: Vec<String>,
    /// The rollbacks to force.
    pub force: Option<Force>,
    /// If there are any, the only patterns that are undone by force.
    pub force_only: Vec<String>,
    /// Whether each module inside the input gets a report of its own.
    pub is_bundled: bool,
}

impl Way {
    /// The variables with which a tool runs the probe under `settings`.
    pub fn environment(&self, settings: &Settings) -> Vec<(&'static str, OsString)> {
        let mut variables = vec![(VARIABLE, settings.encode(self).into())];
        if let Self::Preloaded(library) = self {
            // A sanitizer's library insists on coming first.
            let mut libraries = std::env::var_os("LD_PRELOAD").unwrap_or_default();
            libraries.extend([":".as_ref(), library.as_os_str()]);
            variables.push(("LD_PRELOAD", libraries));
        }
        variables
    }
}

impl Settings {
    fn encode(&self, way: &Way) -> String {
        let way = match way {
            Way::Linked => "way=linked",
            Way::Preloaded(_) => "way=preloaded",
        };
        let depth = match self.depth {
            Depth::Trace => "depth=trace",
            Depth::Watch => "depth=watch",
            Depth::SelfTest => "depth=self-test",
        };
        let force = self.force.map(|force| match force {
            Force::Single => "force=single",
            Force::Deep => "force=deep",
            Force::Conversions => "force=conversions",
        });
        let flags = [
            ("bundled", self.is_bundled),
            ("no-rollback", self.forbids_rollback),
            ("order", self.lists_order),
            ("steps", self.lists_steps),
            ("protect", self.protects_erased),
        ];
        let flags = flags.into_iter().filter_map(|(name, is_set)| is_set.then_some(name));
        let lists = [
            ("off", &self.off),
            ("focus", &self.focus),
            ("spare", &self.spared),
            ("only", &self.force_only),
        ];
        let lists = (lists.into_iter())
            .flat_map(|(key, names)| names.iter().map(move |name| format!("{key}={name}")));
        let numbers = [format!("layout={}", self.layout), format!("credit={}", self.credit)];
        let words = [way, depth].into_iter().chain(force).chain(flags).map(str::to_owned);
        words.chain(numbers).chain(lists).join("\n")
    }
}
