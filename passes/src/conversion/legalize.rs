//! The search: visiting ops, trying folds and patterns, and backing out of dead ends.

use irsmith_ir::{Block, Entity, Fault, InsertPoint, Ir, Op, Region};
use rustc_hash::FxHashSet;

use super::{
    Conversion, ConversionError, Event, Folding, Legality, Misuse, Mode, Operands, Pattern,
    RewriteError, Rewriter, Rule, Signature, Target, order,
};
use crate::fold::{Folded, StandIn, constant_op, fold};

/// How many rules may be at work at once, each on the product of the one before.
const MAX_DEPTH: usize = 128;
/// Making this many ops and values costs as much as an attempt. A pattern that doubles its op would
/// otherwise use up all memory long before the budget.
const GROWTH_AN_ATTEMPT: usize = 32;

pub(super) fn convert<'r>(
    conversion: &'r Conversion<'_>,
    rewriter: Rewriter<'r>,
    root: Op,
) -> Result<Vec<Op>, ConversionError> {
    let start = rewriter.journal.checkpoint();
    let mut legalizer = Legalizer {
        target: &conversion.target,
        patterns: &conversion.patterns,
        ranked: order::rank(&rewriter, conversion),
        stack: Vec::new(),
        budget: rewriter.config.budget,
        rewriter,
    };
    let outcome = legalizer.legalize_all(root);
    let mut rewriter = legalizer.rewriter;
    let outcome = match outcome {
        Ok(mut left) if rewriter.config.mode != Mode::Analysis => {
            left.retain(|&op| !rewriter.is_erased(op));
            match rewriter.commit() {
                Ok(()) => return Ok(left),
                Err(error) => Err(error),
            }
        }
        outcome => outcome,
    };
    rewriter.journal.roll_back(start);
    outcome
}

/// The blocks of `region` depth-first from its entry, then those that cannot be reached.
pub(super) fn visiting_order(ir: &Ir, region: Region) -> Vec<Block> {
    let blocks = ir.blocks(region);
    if blocks.len() < 2 {
        return blocks.to_vec();
    }
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    seen.reserve(blocks.len());
    let mut pending: Vec<_> = blocks.iter().rev().copied().collect();
    while let Some(block) = pending.pop() {
        if seen.insert(block) {
            order.push(block);
            pending.extend(ir.last_op(block).iter().flat_map(|&op| ir.successors(op)).rev());
        }
    }
    order
}

struct Legalizer<'r, 'a> {
    target: &'r Target<'a>,
    patterns: &'r [Pattern<'a>],
    ranked: Vec<usize>,
    /// The rules whose products are being legalized.
    stack: Vec<Rule>,
    budget: usize,
    rewriter: Rewriter<'r>,
}

impl<'r> Legalizer<'r, '_> {
    /// `root` and the ops inside it, parents first and definitions before their uses.
    fn worklist(&self, root: Op) -> Vec<Op> {
        let ir = &*self.rewriter;
        let (mut worklist, mut pending) = (Vec::new(), vec![root]);
        while let Some(op) = pending.pop() {
            worklist.push(op);
            pending.extend(ir.next_op(op).filter(|_| op != root));
            if !ir.regions(op).is_empty() && !self.target.shields_contents(ir, op) {
                let first_child = pending.len();
                let blocks = ir.regions(op).iter().flat_map(|&region| visiting_order(ir, region));
                pending.extend(blocks.filter_map(|block| ir.first_op(block)));
                pending[first_child..].reverse();
            }
        }
        worklist
    }

    fn legalize_all(&mut self, root: Op) -> Result<Vec<Op>, ConversionError> {
        let mut left = Vec::new();
        for op in self.worklist(root) {
            if self.legalize(op)? {
                continue;
            }
            let fatal = match self.rewriter.config.mode {
                Mode::Partial if Fault::PartialIgnoresIllegal.is_on() => false,
                Mode::Partial => self.target.legality(&self.rewriter, op) == Legality::Illegal,
                Mode::Full => true,
                Mode::Analysis => false,
            };
            if fatal {
                let name = self.rewriter.op_name(op).to_owned();
                return Err(ConversionError::Illegal { op, name });
            }
            left.push(op);
        }
        Ok(left)
    }

    fn legalize(&mut self, op: Op) -> Result<bool, ConversionError> {
        if self.rewriter.is_erased(op) || self.rewriter.journal.shielded.get(op) {
            return Ok(true);
        }
        self.rewriter.notify(Event::Visit(op));
        if self.target.shields_contents(&self.rewriter, op) {
            self.rewriter.journal.shield_contents(op);
        }
        let folding = self.rewriter.config.folding;
        let legalized = self.target.legality(&self.rewriter, op) == Legality::Legal
            || (folding == Folding::First && self.try_fold(op)?)
            || self.try_patterns(op)?
            || (folding == Folding::Last && self.try_fold(op)?);
        self.rewriter.notify(Event::Visited { legalized });
        Ok(legalized)
    }

    fn try_fold(&mut self, op: Op) -> Result<bool, ConversionError> {
        let Some(folded) = fold(&self.rewriter, op) else { return Ok(false) };
        self.rewriter.converter = None;
        // Only a cycle in a graph region makes a fold break a rule, and then it does not apply.
        self.attempt(Rule::Fold, op, |rewriter| {
            apply_fold(rewriter, op, folded).map_err(|_| RewriteError::NoMatch)
        })
    }

    fn try_patterns(&mut self, op: Op) -> Result<bool, ConversionError> {
        for rank in 0..self.ranked.len() {
            let rule = Rule::Pattern(self.ranked[rank]);
            let pattern = &self.patterns[self.ranked[rank]];
            if pattern.root.is_some_and(|root| root != self.rewriter.kind(op)) {
                continue;
            }
            let recursion = self.stack.iter().filter(|&&outer| outer == rule).count();
            if recursion > 0 && !pattern.recursive && !Fault::NoRecursionGuard.is_on() {
                continue;
            }
            (self.rewriter.converter, self.rewriter.recursion) = (pattern.converter, recursion);
            if self.attempt(rule, op, |rewriter| apply_pattern(rewriter, op, pattern))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Applies a rule and legalizes what it made, or else undoes it.
    fn attempt(
        &mut self,
        rule: Rule,
        op: Op,
        apply: impl FnOnce(&mut Rewriter<'r>) -> Result<(), RewriteError>,
    ) -> Result<bool, ConversionError> {
        self.spend(1)?;
        if self.stack.len() == MAX_DEPTH {
            return Err(ConversionError::TooDeep);
        }
        let checkpoint = self.rewriter.journal.checkpoint();
        self.rewriter.notify(Event::Attempt(rule));
        let size = |ir: &Ir| ir.op_capacity() + ir.value_capacity();
        let size_before = size(&self.rewriter);
        let applied = apply(&mut self.rewriter);
        self.spend((size(&self.rewriter) - size_before) / GROWTH_AN_ATTEMPT)?;
        let touched = std::mem::take(&mut self.rewriter.touched);
        let mut kept = match applied {
            Ok(()) if !self.rewriter.is_erased(op) && !touched.modified.contains(&op) => {
                return Err(self.blame(rule, Misuse::RootUntouched));
            }
            Ok(()) => true,
            Err(RewriteError::NoMatch) => false,
            Err(RewriteError::Misuse(misuse)) => return Err(self.blame(rule, misuse)),
        };
        self.rewriter.notify(Event::Returned { matched: kept });

        self.stack.push(rule);
        for &product in touched.first.iter().chain(&touched.modified).chain(&touched.created) {
            kept = kept && self.legalize(product)?;
        }
        self.stack.pop();

        if !kept {
            if touched.calls > 0 && !self.rewriter.config.rollback {
                return Err(self.blame(rule, Misuse::NeedsRollback));
            }
            self.rewriter.journal.roll_back(checkpoint);
        }
        self.rewriter.notify(Event::Attempted { kept });
        Ok(kept)
    }

    fn spend(&mut self, attempts: usize) -> Result<(), ConversionError> {
        self.budget = self.budget.checked_sub(attempts).ok_or(ConversionError::OutOfBudget)?;
        Ok(())
    }

    fn blame(&self, rule: Rule, misuse: Misuse) -> ConversionError {
        let pattern = match rule {
            Rule::Pattern(at) => Some(self.patterns[at].name.clone()),
            Rule::Fold => None,
        };
        ConversionError::Misuse { misuse, pattern }
    }
}

fn apply_fold(rewriter: &mut Rewriter<'_>, op: Op, folded: Folded) -> Result<(), Misuse> {
    let stand_ins = match folded {
        Folded::InPlace(_) if Fault::InPlaceFoldLosesResults.is_on() => return rewriter.erase(op),
        Folded::InPlace(operands) => return rewriter.modify(op, |op| op.set_operands(&operands)),
        Folded::Results(stand_ins) => stand_ins,
    };
    let mut values = Vec::new();
    for (at, stand_in) in stand_ins.into_iter().enumerate() {
        values.push(match stand_in {
            StandIn::Value(value) => value,
            StandIn::Constant(attr) => {
                let ty = rewriter.type_of(rewriter.results(op)[at]);
                let new = constant_op(rewriter, op, attr, ty);
                let constant = rewriter.create(InsertPoint::Before(op), new)?;
                rewriter.results(constant)[0]
            }
        });
    }
    rewriter.replace(op, &values)
}

fn apply_pattern(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    pattern: &Pattern<'_>,
) -> Result<(), RewriteError> {
    let originals = rewriter.operands(op).to_vec();
    let groups = originals.into_iter().map(|operand| rewriter.remapped(operand));
    let operands = Operands(groups.collect::<Result<_, _>>()?);
    rewriter.notify(Event::Operands(&operands));
    (pattern.rewrite)(rewriter, op, &operands)?;
    if Fault::MovedBlocksUnconverted.is_on() { Ok(()) } else { convert_placed_blocks(rewriter) }
}

/// Converts the blocks that the pattern put into regions whose types were converted before.
fn convert_placed_blocks(rewriter: &mut Rewriter<'_>) -> Result<(), RewriteError> {
    for block in std::mem::take(&mut rewriter.touched.placed_blocks) {
        let home = rewriter.parent_region(block);
        let regions = &rewriter.journal.converted_regions;
        if let Some(&(_, converter)) = regions.iter().rfind(|(region, _)| Some(*region) == home)
            && !rewriter.journal.is_dead(Entity::Block(block))
        {
            let signature = Signature::converting(rewriter, block, converter, 0)
                .ok_or(RewriteError::NoMatch)?;
            rewriter.converter = Some(converter);
            rewriter.convert_signature(block, signature).map_err(|_| RewriteError::NoMatch)?;
        }
    }
    Ok(())
}
