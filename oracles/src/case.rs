//! What is tested.

use irsmith_ir::{Call, Module};
use irsmith_passes::PatternSet;
use irsmith_targets::Input;

/// A module, with all else that belongs to this one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The input.
    pub module: Module,
    /// What the module is exercised with.
    pub stimulus: Stimulus,
    /// The text to give an external tool in place of the printed module: a user's own file.
    pub text: Option<String>,
}

/// What a module is exercised with.
#[derive(Clone, Debug)]
pub enum Stimulus {
    /// The calls whose results must be kept. With none, only crashes and the like count.
    Calls(Vec<Call>),
    /// The patterns to convert it with.
    Patterns(Box<PatternSet>),
}

impl Case {
    /// A module and the calls to try on it.
    pub fn new(module: Module, calls: Vec<Call>) -> Self {
        Self { module, stimulus: Stimulus::Calls(calls), text: None }
    }

    /// `original` with another module.
    pub fn like(original: &Self, module: Module) -> Self {
        Self { module, stimulus: original.stimulus.clone(), text: None }
    }

    /// A module and a pattern set.
    pub fn conversion(module: Module, patterns: PatternSet) -> Self {
        Self { module, stimulus: Stimulus::Patterns(Box::new(patterns)), text: None }
    }

    /// Its calls, of which a conversion has none.
    pub fn calls(&self) -> &[Call] {
        self.stimulus.calls()
    }

    /// Its pattern set, if it is a conversion.
    pub fn patterns(&self) -> Option<&PatternSet> {
        match &self.stimulus {
            Stimulus::Calls(_) => None,
            Stimulus::Patterns(patterns) => Some(patterns),
        }
    }

    /// What a target is given.
    pub fn input(&self) -> Input<'_> {
        Input { module: &self.module, text: self.text.as_deref() }
    }
}

impl Stimulus {
    /// The calls, of which a conversion has none.
    pub fn calls(&self) -> &[Call] {
        match self {
            Self::Calls(calls) => calls,
            Self::Patterns(_) => &[],
        }
    }

    /// The calls, to edit.
    pub fn calls_mut(&mut self) -> &mut [Call] {
        match self {
            Self::Calls(calls) => calls,
            Self::Patterns(_) => &mut [],
        }
    }
}
