//! A study's accepted forms, arranged so that one can be found for a value.

use arbitrary::Unstructured;
use irsmith_ir::{Call, Module};
use rustc_hash::FxHashMap;

use super::examples::is_carrier;
use super::form::Form;
use super::study::{Progress, Study};
use super::weave::weave;
use crate::choices::Choices;
use crate::mutate::{BoldChange, bold_mutant};
use crate::{Config, Guidance, program};

/// How often, in percent, a program may have forms that the user's lowering does not take.
const UNLOWERED_ODDS: usize = 15;
/// How often a program is woven into one of the modelled dialects.
const MIXED_ODDS: usize = 30;
/// How often a program gets a change that the tool has not been asked about.
const BOLD_ODDS: usize = 20;

/// What programs are made from.
pub struct Repertoire<'a> {
    all: Index<'a>,
    lowered: Index<'a>,
}

/// Some forms of one op.
#[derive(Clone)]
pub(super) struct Choice<'a> {
    pub op: &'a str,
    pub progress: &'a Progress,
    pub weight: f64,
    pub forms: Vec<&'a Form>,
}

pub(super) struct Index<'a> {
    pub study: &'a Study,
    pub ops: Vec<Choice<'a>>,
    /// By the type that they take, give, or give from nothing.
    pub consumers: FxHashMap<&'a str, Vec<Choice<'a>>>,
    pub producers: FxHashMap<&'a str, Vec<Choice<'a>>>,
    pub literals: FxHashMap<&'a str, Vec<Choice<'a>>>,
}

impl<'a> Index<'a> {
    fn new(study: &'a Study, accept: impl Fn(&Form) -> bool) -> Self {
        let [consumers, producers, literals] = Default::default();
        let mut index = Self { study, ops: Vec::new(), consumers, producers, literals };
        for (op, progress) in &study.ops {
            let weight = match progress.definition.map(|at| &study.definitions().ops[at]) {
                Some(definition) if definition.is_rewritten => 2.0,
                Some(_) => 1.0,
                None if is_carrier(op) => 0.3,
                None => 0.6,
            };
            let add = |choices: &mut Vec<Choice<'a>>, form| match choices.last_mut() {
                Some(last) if last.op == &**op => last.forms.push(form),
                _ => choices.push(Choice { op, progress, weight, forms: vec![form] }),
            };
            for form in progress.forms.iter().map(|form| &**form).filter(|form| accept(form)) {
                add(&mut index.ops, form);
                let by_output =
                    if form.literal.is_some() { &mut index.literals } else { &mut index.producers };
                form.outputs.iter().for_each(|ty| add(by_output.entry(ty).or_default(), form));
                form.inputs.iter().for_each(|ty| add(index.consumers.entry(ty).or_default(), form));
            }
        }
        index
    }

    /// How many ops take the least popular type of `form`.
    pub fn company(&self, form: &Form) -> usize {
        form.types().map(|ty| self.consumers.get(ty).map_or(0, Vec::len)).min().unwrap_or(0)
    }
}

impl<'a> Repertoire<'a> {
    /// All that `study` has learned so far.
    pub fn new(study: &'a Study) -> Self {
        Self {
            all: Index::new(study, |_| true),
            lowered: Index::new(study, |form| form.is_lowered),
        }
    }

    fn index(&self, u: &mut Unstructured) -> &Index<'a> {
        if self.lowered.ops.is_empty() || u.chance(UNLOWERED_ODDS) {
            &self.all
        } else {
            &self.lowered
        }
    }

    /// A module whose function `@f` has the learned ops, and returns what they compute.
    /// `None` if nothing has been learned.
    ///
    /// The calls are those of the modelled program that it grew from, if any. They lack the
    /// arguments that were added since.
    pub fn program(&self, u: &mut Unstructured, config: &Config) -> Option<(Module, Vec<Call>)> {
        let index = self.index(u);
        (0..4).find_map(|_| {
            let host = u.chance(MIXED_ODDS).then(|| {
                let ops = config.ops.map_or(u.one_of(&[4, 8, 14]), |ops| ops / 2 + 1);
                program(u, &Config { ops: Some(ops), ..config.clone() })
            });
            let (host, calls) = host.map(|it| (it.module, it.calls)).unzip();
            let module = weave(u, index, host, config.ops)?;
            let guidance = Guidance { focus: &[], study: index.study };
            let bold =
                u.chance(BOLD_ODDS).then(|| bold_mutant(u, &module, guidance, BoldChange::Any));
            Some((bold.flatten().unwrap_or(module), calls.unwrap_or_default()))
        })
    }

    /// `module` with a few learned ops added to one of its functions, if it has a suitable one.
    pub fn extended(&self, u: &mut Unstructured, module: &Module) -> Option<Module> {
        let (index, ops) = (self.index(u), 1 + u.below(3));
        weave(u, index, Some(module.clone()), Some(ops))
    }
}
