//! Targets, type converters, and patterns that compete to legalize each op.

use arbitrary::Unstructured;
use irsmith_ir::Type;
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{Direction, Folding, Mode};
use irsmith_passes::script::{
    Accepts, Action, Edit, LegalityRule, Materializer, Pick, Regions, Results, Script, Stock,
    TypeRule, Values, When,
};

use super::scripts::{Actions, FINAL_OPS, RESULT_TYPES};
use super::{Flavour, SOURCE_OPS};
use crate::choices::Choices;

/// Ops that only patterns make, and that may need patterns themselves.
const INTERMEDIATE_OPS: [&str; 2] = ["t.m", "t.n"];

/// An op that no pattern is written for.
const DEAD_END: &str = "u.stuck";

pub(super) fn pattern_set(u: &mut Unstructured<'_>, flavour: Flavour) -> PatternSet {
    let mut set = PatternSet::default();
    set.config.mode = u.one_of(&[
        Mode::Partial,
        Mode::Partial,
        Mode::Partial,
        Mode::Full,
        Mode::Full,
        Mode::Analysis,
    ]);
    set.config.folding = u.one_of(&[Folding::First, Folding::First, Folding::Last, Folding::Never]);
    set.config.rollback = !u.chance(15);
    set.config.materialize = !u.chance(30);
    set.listener = u.chance(50);
    set.by_value = u.chance(25);
    let mut builder = Builder {
        actions: Actions::new(u),
        may_fail: set.config.rollback && !u.chance(25),
        converter_rate: u.one_of(&[100, 100, 70, 0]),
        declares_products: u.chance(50),
        u,
        set,
    };
    builder.type_rules(flavour);
    builder.materializers();
    builder.registered_ops(flavour);
    if flavour == Flavour::Abstract {
        builder.unregistered_ops();
    }
    builder.u.shuffle(&mut builder.set.scripts);
    builder.set
}

struct Builder<'a, 'b> {
    u: &'a mut Unstructured<'b>,
    set: PatternSet,
    actions: Actions,
    /// Whether there are patterns that need rollback.
    may_fail: bool,
    converter_rate: usize,
    declares_products: bool,
}

impl Builder<'_, '_> {
    fn type_rules(&mut self, flavour: Flavour) {
        for &from in flavour.types() {
            if !self.u.chance(60) {
                continue;
            }
            let to = match flavour {
                Flavour::Runnable => {
                    let half = Type::int(from.scalar().map_or(1, |it| it.width() / 2 + 1));
                    Some(if self.u.chance(50) { vec![half; 2] } else { vec![Type::I64] })
                }
                Flavour::Abstract if self.u.chance(3) => None,
                Flavour::Abstract => Some(self.u.one_of(RESULT_TYPES).to_vec()),
            };
            self.set.types.push(TypeRule { from, to });
        }
    }

    fn materializers(&mut self) {
        for direction in [Direction::Source, Direction::Target] {
            let picky = [
                Accepts::Never,
                Accepts::Inputs,
                Accepts::Only(Type::I32),
                Accepts::Only(Type::F16),
            ];
            let first = self.u.chance(30).then(|| self.u.one_of(&picky));
            let last = (!self.u.chance(8)).then_some(Accepts::Any);
            let callbacks = first.into_iter().chain(last);
            self.set
                .materializers
                .extend(callbacks.map(|accepts| Materializer { direction, accepts }));
        }
    }

    fn rule(&mut self, name: &str, when: When) {
        let may_recurse = SOURCE_OPS.contains(&name) || name == FINAL_OPS[1];
        let recursive = may_recurse && when != When::Illegal && self.u.chance(25);
        self.set.rules.push(LegalityRule { name: name.to_owned(), when, recursive });
    }

    fn add(&mut self, root: Option<&str>, actions: Vec<Action>) -> &mut Script {
        let declared =
            actions.iter().filter_map(Action::created_name).filter(|_| self.declares_products);
        let script = Script {
            root: root.map(str::to_owned),
            benefit: self.u.below(4) as u16,
            generates: declared.map(str::to_owned).collect(),
            converter: !self.u.chance(100 - self.converter_rate),
            recursion: 0,
            actions,
        };
        self.set.scripts.push_mut(script)
    }

    /// Adds a pattern that does anything and then gives up, or makes what cannot be legalized.
    fn add_failing(&mut self, root: &str, products: &[&str], ends_itself: bool) {
        let mut actions = self.actions.some(self.u, products, 3);
        // Other ops share an operand and its casts, so this is what an undo most easily gets wrong.
        if self.u.chance(15) {
            actions.insert(0, Action::ReplaceOperand(FINAL_OPS[0].to_owned(), Results::Converted));
        }
        if ends_itself || self.u.chance(50) {
            let ending = self.actions.ending(self.u, products);
            actions.extend(ending);
            actions.truncate(actions.len() - self.u.below(actions.len().min(2)));
            actions.push(Action::Fail);
        } else {
            actions.extend(self.actions.ending(self.u, &[DEAD_END]));
        }
        let hides_dead_end = !self.u.chance(10);
        let script = self.add(Some(root), actions);
        script.benefit += 3;
        script.generates.retain(|name| name != DEAD_END || !hides_dead_end);
    }

    fn registered_ops(&mut self, flavour: Flavour) {
        let runnable = flavour == Flavour::Runnable;
        for dialect in ["func", "arith", "cf", "ok"] {
            self.rule(dialect, When::Legal);
        }
        if self.u.chance(if runnable { 85 } else { 45 }) {
            self.set.stock.push(Stock::Functions);
            self.set.stock.extend(self.u.chance(60).then_some(Stock::Scf));
        }
        let lowers = self.u.chance(if runnable { 40 } else { 15 });
        self.set.stock.extend(lowers.then_some(Stock::ScfToCf));
        self.rule("scf", if lowers { When::Illegal } else { When::Legal });

        for name in ["arith.addi", "arith.muli", "arith.constant", "scf.if"] {
            if !self.u.chance(if runnable { 35 } else { 10 }) {
                continue;
            }
            self.rule(name, When::Marked);
            if self.may_fail && self.u.chance(50) {
                self.add_failing(name, &FINAL_OPS, true);
            }
            let mut actions = Vec::new();
            actions.extend(self.u.chance(15).then(|| Action::Split("cf.br".to_owned())));
            actions.extend(self.u.chance(25).then_some(Action::Modify(Pick::Root, Edit::Reverse)));
            actions.push(Action::Modify(Pick::Root, Edit::Mark));
            if self.u.chance(50) {
                let regions = self.u.one_of(&Regions::ALL[1..]);
                actions.push(Action::Rewrite(
                    Pick::Root,
                    None,
                    Values::Original,
                    Results::Same,
                    regions,
                ));
            }
            if !self.u.chance(10) {
                self.add(Some(name), actions);
            }
        }
    }

    fn unregistered_ops(&mut self) {
        if self.u.chance(30) {
            self.rule(FINAL_OPS[1], When::Legal);
        }
        if self.u.chance(25) {
            let (name, when) = (self.u.one_of(&["t", "*"]), self.u.one_of(When::ALL));
            self.rule(name, when);
        }
        if self.u.chance(50) {
            self.rule(DEAD_END, When::Illegal);
        }
        let names: Vec<_> = SOURCE_OPS.into_iter().chain(INTERMEDIATE_OPS).collect();
        for (at, name) in names.iter().enumerate() {
            // Products that come later in the list make chains; earlier ones make cycles.
            let onward = if self.may_fail && self.u.chance(12) { &names } else { &names[at + 1..] };
            let step = self.u.any_of(onward).filter(|_| self.u.chance(60));
            let products: Vec<_> = FINAL_OPS.into_iter().chain(step).chain(step).collect();
            self.unregistered_op(name, &products);
        }
        if self.u.chance(5) {
            let ending = self.actions.ending(self.u, &FINAL_OPS);
            self.add(None, ending);
        }
    }

    fn unregistered_op(&mut self, name: &str, products: &[&str]) {
        let when = if self.u.chance(45) { self.u.one_of(When::ALL) } else { When::Illegal };
        if !self.u.chance(15) {
            self.rule(name, when);
        }
        if when == When::Legal {
            return;
        }
        for _ in 0..if self.may_fail { self.u.one_of(&[0, 1, 0, 1, 2]) } else { 0 } {
            self.add_failing(name, products, false);
        }
        for _ in 0..self.u.one_of(&[1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 0]) {
            let mut actions = self.actions.some(self.u, products, 2);
            let recursion = match when {
                When::Marked | When::MarkedTwice if !self.u.chance(30) => {
                    actions.push(Action::Modify(Pick::Root, Edit::Mark));
                    u8::from(when == When::MarkedTwice && !self.u.chance(20))
                }
                When::Typed if !self.u.chance(40) => {
                    actions.push(Action::Rewrite(
                        Pick::Root,
                        None,
                        Values::Adaptor,
                        Results::Converted,
                        Regions::Inline,
                    ));
                    self.u.chance(20).into()
                }
                _ => {
                    actions.extend(self.actions.ending(self.u, products));
                    0
                }
            };
            self.add(Some(name), actions).recursion = recursion;
        }
    }
}
