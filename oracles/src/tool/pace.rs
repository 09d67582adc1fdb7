//! How much time the cases of a batch get.

use std::time::Duration;

/// How long to wait for a case, and whether to go on after one that ends the tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub(super) patience: Duration,
    /// Whether failures will be confirmed later, so that `patience` and other things may be guesses.
    pub(super) only_suspects: bool,
    pub(super) stops_at_death: bool,
    pub(super) bundle: usize,
}

impl Pace {
    /// For a campaign: a hang is only suspected.
    pub const SEARCH: Self =
        Self { only_suspects: true, ..Self::patient(Duration::from_millis(200)) };
    /// For a reducer's candidates: cases after the first crash or hang are not run.
    pub const REDUCE: Self =
        Self { patience: Duration::from_millis(60), stops_at_death: true, ..Self::SEARCH };
    /// For a case that is judged alone: it hangs if it takes five seconds of CPU.
    pub const CONFIRM: Self = Self::patient(Duration::from_secs(5));

    /// Gives each case `patience` of CPU time, or as long asleep.
    pub const fn patient(patience: Duration) -> Self {
        Self { patience, only_suspects: false, stops_at_death: false, bundle: 1 }
    }

    /// Lets up to `cases` small cases share one input of the tool, as nested modules. That is
    /// faster as long as few bundles hold a case on which the passes fail.
    #[must_use]
    pub const fn bundling(self, cases: usize) -> Self {
        Self { bundle: cases, ..self }
    }

    /// For a run that only serves the one under test, and must not be cut short with it.
    pub(crate) fn thorough(self) -> Self {
        Self {
            only_suspects: self.only_suspects,
            ..Self::patient(self.patience.max(Duration::from_secs(2)))
        }
    }
}
