//! Smaller pattern sets, for reducing a case.

use super::{Accepts, Action, PatternSet, Regions, Results, Script, Values, When};
use crate::conversion::Config;

/// Copies of `whole`, each without one item of a list in it.
fn without_each<W: Clone, T>(whole: &W, list: fn(&mut W) -> &mut Vec<T>) -> Vec<W> {
    let remove = |at| edited(whole, |whole| drop(list(whole).remove(at)));
    (0..list(&mut whole.clone()).len()).map(remove).collect()
}

fn edited<W: Clone>(whole: &W, edit: impl FnOnce(&mut W)) -> W {
    let mut copy = whole.clone();
    edit(&mut copy);
    copy
}

impl PatternSet {
    /// The sets that are one step simpler, the boldest steps first. No chain of them is endless.
    pub fn simplifications(&self) -> Vec<Self> {
        let defaults = Config::default();
        let mut sets = [
            without_each(self, |set| &mut set.scripts),
            without_each(self, |set| &mut set.stock),
            without_each(self, |set| &mut set.rules),
            without_each(self, |set| &mut set.types),
            without_each(self, |set| &mut set.materializers),
            vec![
                edited(self, |set| set.config.mode = defaults.mode),
                edited(self, |set| set.config.folding = defaults.folding),
                edited(self, |set| set.config.rollback = defaults.rollback),
                edited(self, |set| set.config.materialize = defaults.materialize),
                edited(self, |set| set.listener = false),
                edited(self, |set| set.by_value = false),
            ],
        ]
        .concat();
        for (at, script) in self.scripts.iter().enumerate() {
            let simpler = script.simplifications().into_iter();
            sets.extend(simpler.map(|script| edited(self, |set| set.scripts[at] = script)));
        }
        for at in 0..self.rules.len() {
            sets.push(edited(self, |set| set.rules[at].recursive = false));
            sets.push(edited(self, |set| set.rules[at].when = When::Legal));
        }
        for at in 0..self.materializers.len() {
            sets.push(edited(self, |set| set.materializers[at].accepts = Accepts::Any));
        }
        sets.retain(|set| set != self);
        sets
    }
}

impl Script {
    fn simplifications(&self) -> Vec<Self> {
        let mut scripts = without_each(self, |script| &mut script.actions);
        scripts.extend(without_each(self, |script| &mut script.generates));
        scripts.extend([
            edited(self, |script| script.benefit = 0),
            edited(self, |script| script.converter = false),
            edited(self, |script| script.recursion = 0),
        ]);
        for at in 0..self.actions.len() {
            for part in 0..3 {
                scripts.push(edited(self, |script| {
                    if let Action::Create(_, operands, results, regions)
                    | Action::Rewrite(_, _, operands, results, regions) = &mut script.actions[at]
                    {
                        match part {
                            0 => *operands = Values::None,
                            1 => *results = Results::Same,
                            _ => *regions = Regions::None,
                        }
                    }
                }));
            }
        }
        scripts
    }
}
