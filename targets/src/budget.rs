//! How much time the cases of a batch get.

use std::time::Duration;

use crate::process::Start;

/// How long to wait for a case, and whether to go on after one that ends the tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub(crate) timeout: Duration,
    /// Whether failures will be confirmed later, so that `timeout` and other things may be guesses.
    pub(crate) is_provisional: bool,
    pub(crate) stops_at_first_crash: bool,
    pub(crate) bundle: usize,
    pub(crate) start: Start,
}

impl Budget {
    /// For a campaign: a hang is only suspected.
    pub const SEARCH: Self =
        Self { is_provisional: true, ..Self::with_timeout(Duration::from_millis(200)) };
    /// For a reducer's candidates: cases after the first crash or hang are not run.
    pub const REDUCE: Self =
        Self { timeout: Duration::from_millis(60), stops_at_first_crash: true, ..Self::SEARCH };
    /// For a case that is judged alone: it hangs if it takes five seconds of CPU.
    pub const CONFIRM: Self = Self::with_timeout(Duration::from_secs(5));

    /// Gives each case `timeout` of CPU time, or as long asleep.
    pub const fn with_timeout(timeout: Duration) -> Self {
        Self {
            timeout,
            is_provisional: false,
            stops_at_first_crash: false,
            bundle: 1,
            start: Start::Forked,
        }
    }

    /// Lets up to `cases` cases share one input of the tool, as nested modules. That is
    /// faster as long as few bundles hold a case on which the passes fail.
    #[must_use]
    pub const fn bundling(self, cases: usize) -> Self {
        Self { bundle: cases, ..self }
    }

    /// Leaves the cases after the first crash or hang unrun.
    #[must_use]
    pub const fn stopping_at_first_crash(self) -> Self {
        Self { stops_at_first_crash: true, ..self }
    }

    /// Starts the tool as a shell would, and not as a fork that has the addresses of other runs.
    #[must_use]
    pub const fn starting_afresh(self) -> Self {
        Self { start: Start::Plain, ..self }
    }

    /// Whether a failure under this budget is only suspected, and has yet to be confirmed.
    pub const fn is_provisional(self) -> bool {
        self.is_provisional
    }

    /// Whether only the first case that fails is of any use.
    pub const fn is_reducing(self) -> bool {
        self.stops_at_first_crash
    }

    /// For a run that only serves the one under test, and must not be cut short with it.
    #[must_use]
    pub fn thorough(self) -> Self {
        Self {
            is_provisional: self.is_provisional,
            ..Self::with_timeout(self.timeout.max(Duration::from_secs(2)))
        }
    }
}
