//! The steps of a reduction, and the order in which they are tried.

use std::rc::Rc;

use irsmith_ir::{Module, Op};
use irsmith_oracles::{Case, Stimulus};

use super::{attributes, blocks, cleanup, functions, redraw, regions, types, unregistered, values};

/// One change to a case. It gives `None` where it does not apply.
#[derive(Clone)]
pub(super) struct Edit(Rc<Apply>);

type Apply = dyn Fn(&mut Case) -> Option<()>;

impl Edit {
    pub fn new(apply: impl Fn(&mut Case) -> Option<()> + 'static) -> Self {
        Self(Rc::new(apply))
    }

    /// An edit that is followed by the removal of all that it left unused.
    pub fn sweeping(apply: impl Fn(&mut Case) -> Option<()> + 'static) -> Self {
        Self::new(move |case| {
            let spared = cleanup::unused_ops(&case.module);
            apply(case)?;
            cleanup::sweep(case, &spared)
        })
    }

    pub fn apply(&self, case: &mut Case) -> Option<()> {
        self.0(case)
    }
}

/// The edits that can remove much at once.
pub(super) fn bold_edits(case: &Case) -> Vec<Edit> {
    [cleanup::edits(case), functions::entries(case), functions::results(case), values::runs(case)]
        .concat()
}

/// All the others, roughly in order of what they gain.
pub(super) fn fine_edits(case: &Case) -> Vec<Edit> {
    let lists = [
        pattern_edits,
        blocks::edits,
        regions::edits,
        values::erasures,
        unregistered::edits,
        functions::inlinings,
        functions::exposures,
        values::replacements,
        functions::parameters,
        types::edits,
        attributes::edits,
        values::inputs,
        redraw::edits,
    ];
    lists.into_iter().flat_map(|list: fn(&Case) -> Vec<Edit>| list(case)).collect()
}

fn pattern_edits(case: &Case) -> Vec<Edit> {
    let Some(current) = case.patterns() else { return Vec::new() };
    let base = Rc::new(current.to_string());
    let adopt = |simpler: irsmith_passes::PatternSet| {
        let base = base.clone();
        Edit::new(move |case| {
            // On another set it would undo the step that led there.
            (case.patterns()?.to_string() == *base)
                .then(|| case.stimulus = Stimulus::Patterns(Box::new(simpler.clone())))
        })
    };
    current.simplifications().into_iter().map(adopt).collect()
}

/// Every op but the module, last first: users go before what they use.
pub(super) fn ops_backwards(module: &Module) -> Vec<Op> {
    let mut ops: Vec<_> = module.walk(module.root()).skip(1).collect();
    ops.reverse();
    ops
}

/// `Some` unless `op` was erased by an earlier edit.
pub(super) fn alive(module: &Module, op: Op) -> Option<Op> {
    (!module.is_op_freed(op)).then_some(op)
}
