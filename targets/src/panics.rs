//! Turns a panic in the code under test into a crash.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::Crash;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Crash>> = const { RefCell::new(None) };
}

/// Runs `test`. If it panics, nothing is printed.
pub fn catching_panics<T>(test: impl FnOnce() -> T) -> Result<T, Box<Crash>> {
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
            let message = format!("panicked at {place}: {message}");
            CAUGHT.set(Some(Crash::without_stack(message, place)));
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(test));
    CATCHING.set(outer);
    result.map_err(|_| {
        CAUGHT.take().unwrap_or_else(|| Crash::without_stack("panicked", "panicked")).into()
    })
}
