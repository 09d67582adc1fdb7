//! A small model of the driver's search: which rules it tries on an op, and in what order.

use std::cmp::Reverse;

use irsmith_ir::{Context, Kind};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{Folding, Legality, Pattern, Rule};

use super::broken;
use super::recording::Visit;
use super::rules::{Rules, Test};
use crate::Verdict;

/// What the driver knows of a pattern without running it.
pub(crate) struct Declaration {
    pub root: Option<Kind>,
    pub benefit: u16,
    pub generates: Vec<Kind>,
    pub recursive: bool,
    pub has_converter: bool,
}

/// The patterns of a set, and the order in which they are due.
pub(crate) struct Search<'a> {
    context: &'a Context,
    rules: &'a Rules<'a>,
    folding: Folding,
    pub patterns: Vec<Declaration>,
    pub order: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context, set: &PatternSet, rules: &'a Rules<'a>) -> Self {
        let converter = set.type_converter();
        let declare = |pattern: Pattern<'_>| Declaration {
            root: pattern.root,
            benefit: pattern.benefit,
            recursive: pattern.recursive,
            has_converter: pattern.converter.is_some(),
            generates: pattern.generates,
        };
        let patterns = set.conversion(context, &converter).patterns.into_iter().map(declare);
        let (patterns, folding) = (patterns.collect(), set.config.folding);
        let mut search = Self { context, rules, folding, patterns, order: Vec::new() };
        let all = 0..search.patterns.len();
        search.order = all.filter(|&at| search.is_viable(&search.patterns[at], &[])).collect();
        let mut order = search.order.clone();
        order.sort_by_cached_key(|&at| {
            (search.depth(&search.patterns[at], &[]), Reverse(search.patterns[at].benefit))
        });
        search.order = order;
        search
    }

    fn test(&self, kind: Kind) -> Option<Test> {
        self.rules.test(self.context.kind_name(kind))
    }

    /// Whether `pattern` is needed and can end in legal ops, without coming back to `path`.
    fn is_viable(&self, pattern: &Declaration, path: &[Kind]) -> bool {
        let can_end = |&kind: &Kind| {
            let ways = || self.patterns.iter().filter(|next| next.root == Some(kind));
            !matches!(self.test(kind), None | Some(Test::Fixed(false)))
                || !path.contains(&kind)
                    && ways().any(|next| self.is_viable(next, &[path, &[kind]].concat()))
        };
        pattern.root.is_none_or(|root| self.test(root) != Some(Test::Fixed(true)))
            && (self.patterns.iter().any(|it| it.root.is_none())
                || pattern.generates.iter().all(can_end))
    }

    /// The longest chain of patterns that `pattern` starts, if each product takes its shortest.
    pub fn depth(&self, pattern: &Declaration, path: &[Kind]) -> u32 {
        let shortest = |&kind: &Kind| {
            if path.contains(&kind) {
                return u32::MAX;
            }
            let ways = self.order.iter().map(|&at| &self.patterns[at]);
            let ways = ways.filter(|next| next.root == Some(kind));
            ways.map(|next| self.depth(next, &[path, &[kind]].concat())).min().unwrap_or(0)
        };
        let products = pattern.generates.iter().filter(|&&kind| Some(kind) != pattern.root);
        products.map(shortest).max().unwrap_or(0).saturating_add(1)
    }

    /// Checks a visit that was made while the rules in `stack` were at work.
    pub fn check(&self, visit: &Visit, stack: &mut Vec<Rule>) -> Verdict {
        let due = self.order.iter().filter(|&&at| {
            let pattern = &self.patterns[at];
            visit.legality != Legality::Legal
                && pattern.root.is_none_or(|root| root == visit.kind)
                && (pattern.recursive || !stack.contains(&Rule::Pattern(at)))
        });
        let mut due = due.map(|&at| Rule::Pattern(at)).collect::<Vec<_>>().into_iter();
        let kept = visit.attempts.iter().position(|attempt| attempt.kept == Some(true));
        for (at, attempt) in visit.attempts.iter().enumerate() {
            let is_due = match (attempt.rule, self.folding) {
                _ if kept.is_some_and(|kept| at > kept) || visit.legality == Legality::Legal => {
                    false
                }
                (Rule::Fold, Folding::First) => at == 0,
                (Rule::Fold, Folding::Last) => due.len() == 0,
                (rule, _) => due.next() == Some(rule),
            };
            if !is_due && stack.contains(&attempt.rule) {
                return broken("a pattern was applied to its own product");
            } else if !is_due {
                return broken("a pattern or fold was tried out of turn");
            }
            stack.push(attempt.rule);
            attempt.products.iter().try_for_each(|product| self.check(product, stack))?;
            stack.pop();
            let succeeded =
                attempt.matched && attempt.products.iter().all(|it| it.legalized == Some(true));
            if attempt.kept.is_some_and(|kept| kept != succeeded) {
                return broken(
                    "a pattern was kept although it failed, or undone although it did not",
                );
            }
        }
        match visit.legalized {
            Some(false) if due.len() > 0 => {
                broken("an op was given up before every pattern was tried")
            }
            Some(legalized)
                if legalized != (kept.is_some() || visit.legality == Legality::Legal) =>
            {
                broken("an op was taken for legal when it was not, or the reverse")
            }
            _ => Ok(()),
        }
    }
}
