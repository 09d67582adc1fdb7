//! Turns a panic in the code under test into a finding.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::{Failure, FailureKind, Verdict};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Runs `test`. If it panics, nothing is printed and the verdict is a crash.
pub fn catching_panics<T>(test: impl FnOnce() -> Verdict<T>) -> Verdict<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CATCHING.get() {
                return previous(info);
            }
            // Without the folders above the crate's, which differ from machine to machine.
            let place = info.location().map(|at| {
                let file = at.file().rsplit_once("/src/").map_or(at.file(), |(_, file)| file);
                format!("{file}:{}", at.line())
            });
            let (place, message) =
                (place.unwrap_or_default(), info.payload_as_str().unwrap_or_default());
            let failure =
                Failure::new(FailureKind::Crash, format!("panicked at {place}: {message}"));
            CAUGHT.set(Some(failure.with_signature(place)));
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(test));
    CATCHING.set(outer);
    result.unwrap_or_else(|_| {
        Err(CAUGHT.take().unwrap_or_else(|| Failure::new(FailureKind::Crash, "panicked")).into())
    })
}
