//! New arguments for a case that has an oddity. The ordinary variant of a bug often needs other
//! arguments than the odd one, and shrinking those does not lead there.

use arbitrary::Unstructured;
use irsmith_generators::{calls, entropy};
use irsmith_oracles::Case;

use super::Oddity;
use super::edit::Edit;

/// How many calls are drawn, and how many of the ordinary ones among them are tried.
const DRAWN: usize = 64;
const TRIED: usize = 12;

/// For a call with an extreme argument.
pub(super) fn edits(case: &Case) -> Vec<Edit> {
    match case.calls() {
        [call] if !Oddity::in_call(&case.module, call).is_empty() => {
            after(&Edit::new(|_| Some(())))
        }
        _ => Vec::new(),
    }
}

/// `edit`, followed by each of some changes to other arguments.
pub(super) fn after(edit: &Edit) -> Vec<Edit> {
    let with_call = |number| {
        let edit = edit.clone();
        Edit::new(move |case| edit.apply(case).and_then(|()| redraw(case, number)))
    };
    (0..TRIED).map(with_call).collect()
}

fn redraw(case: &mut Case, number: usize) -> Option<()> {
    let [call] = case.stimulus.calls_mut() else { return None };
    let drawn = calls(&mut Unstructured::new(&entropy(0, 0, 1 << 14)), &case.module, DRAWN);
    let is_fit = |it: &_| Oddity::in_call(&case.module, it).is_empty();
    *call = drawn.into_iter().filter(|it| it.entry == call.entry).filter(is_fit).nth(number)?;
    Some(())
}
