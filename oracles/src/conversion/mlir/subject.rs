//! A case as our driver ran it, and the cases that are derived from it.

use std::borrow::Cow;

use irsmith_ir::{Block, Dominance, Module};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{ConversionError, Legality, Mode};

use super::faults::{KNOWN_FAULTS, KnownFault};
use super::freedoms;
use super::request::Request;
use crate::conversion::recording::{Purpose, Recording};
use crate::conversion::{judge, variants};
use crate::{Counters, SkipReason, Verdict};

/// A case whose calls MLIR is bound to handle.
pub(super) struct Subject<'a> {
    pub module: Cow<'a, Module>,
    pub set: Cow<'a, PatternSet>,
    pub ours: Recording,
    /// Whether the case was given in the other rollback mode.
    pub is_switched: bool,
}

impl<'a> Subject<'a> {
    /// Runs our driver, and skips a case that breaks a precondition or leaves MLIR a choice.
    pub fn new(module: Cow<'a, Module>, set: Cow<'a, PatternSet>) -> Verdict<Self> {
        let ours = Recording::new(&module, &set, Purpose::Repeating);
        let is_legal = match ours.outcome {
            Ok(_) | Err(ConversionError::Materialization { .. }) => {
                judge::makes_valid_ir(&module, &set, &ours)?
            }
            Err(ConversionError::TooDeep | ConversionError::OutOfBudget) => {
                return Err(SkipReason::TooManyRewrites.into());
            }
            Err(ConversionError::Illegal { .. }) => true,
            Err(_) => false,
        };
        match if is_legal { freedoms::taken(&set, &ours) } else { Some(SkipReason::IllegalScript) }
        {
            Some(reason) => Err(reason.into()),
            None => Ok(Self { module, set, ours, is_switched: false }),
        }
    }

    /// The case in the other rollback mode, if it succeeds without undoing anything in both.
    pub fn in_other_mode(&self) -> Option<Subject<'_>> {
        let set = variants::in_other_mode(&self.set, &self.ours)?;
        let other = Subject::new(Cow::Borrowed(&self.module), Cow::Owned(set)).ok()?;
        other.ours.outcome.is_ok().then_some(Subject { is_switched: true, ..other })
    }

    /// Checks our own driver on the case, so that MLIR is not blamed for a fault of ours.
    pub fn check_ours(&self) -> Verdict {
        let run = Recording::new(&self.module, &self.set, Purpose::Judging);
        judge::judge(&self.module, &self.set, &run, &mut Counters::default()).map(drop)
    }

    /// What a failure's message starts with, if it takes the other rollback mode.
    pub fn mode_note(&self) -> &'static str {
        match (self.is_switched, self.set.config.rollback) {
            (false, _) => "",
            (true, true) => "only with rollback, ",
            (true, false) => "only without rollback, ",
        }
    }

    /// The case without its unreachable blocks, if the driver has work to do in one.
    pub fn without_unreachable_blocks(&self) -> Verdict<Option<Subject<'_>>> {
        let (module, mut dominance) = (&*self.module, Dominance::new());
        let blocks = module.walk(module.root()).flat_map(|op| module.child_blocks(op));
        let dead: Vec<Block> = blocks.filter(|&it| !dominance.is_reachable(module, it)).collect();
        let is_due =
            |legality| legality != Legality::Legal || self.set.config.mode == Mode::Analysis;
        let due = self.ours.visits.iter().filter(|visit| is_due(visit.legality));
        let mut holders = due.flat_map(|visit| module.ancestors(visit.op));
        if !holders.any(|op| module.parent_block(op).is_some_and(|it| dead.contains(&it))) {
            return Ok(None);
        }
        let mut pruned = module.clone();
        // Inner blocks come later in the list, and must go first.
        dead.into_iter().rev().for_each(|block| pruned.erase_block(block));
        if pruned.audit(pruned.root()).is_err() || pruned.verify().is_err() {
            return Err(SkipReason::NeedsUnreachableBlocks.into());
        }
        Subject::new(Cow::Owned(pruned.compacted()), Cow::Borrowed(&self.set)).map(Some)
    }

    /// The calls, changed so as to go around every known fault but the one that is `risked`.
    /// Returns the faults that needed a change too.
    pub fn request(
        &self,
        risked: Option<&KnownFault>,
    ) -> Verdict<(Request<'_>, Vec<&'static KnownFault>)> {
        let mut request =
            Request::new(&self.module, &self.set, &self.ours).ok_or(SkipReason::UnnamedConstant)?;
        let others =
            KNOWN_FAULTS.iter().filter(|fault| risked.is_none_or(|it| it.name != fault.name));
        let near = others.filter(|fault| fault.detour.is_some_and(|it| it(self, &mut request)));
        let near = near.collect();
        Ok((request, near))
    }
}
