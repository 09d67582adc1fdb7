//! What to ask the tool next, and what its answers teach.

use std::sync::Arc;

use arbitrary::Unstructured;
use irsmith_ir::{Context, Module, Type};
use itertools::Itertools;

use super::examples::carriers;
use super::form::{self, Form};
use super::study::{Progress, Study};
use crate::choices::Choices;
use crate::definitions::{Draft, Drawer};
use crate::mutate::types::Substitution;
use crate::mutate::{BoldChange, bold_mutant, mend_signatures};
use crate::{Guidance, entropy};

const BYTES_A_QUESTION: usize = 2048;

/// A module with one op in it, for the tool to accept or reject.
#[derive(Clone, Debug)]
pub struct Question {
    pub(super) op: Arc<str>,
    pub(super) text: String,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Draft(Arc<Draft>),
    /// An accepted form with another value for an attribute.
    Value,
    Other,
}

/// What the tool made of a [`Question`].
#[derive(Debug)]
pub enum Answer {
    /// It is valid.
    Accepted {
        /// As the tool printed it, so that equal types are spelt alike.
        module: Box<Module>,
        /// Whether the user's lowering, if there is one, takes it to ops that we can run.
        is_lowered: bool,
    },
    /// With this error.
    Rejected(String),
    /// The tool crashed or hung.
    Crashed,
}

/// A question with its answer, for [`Study::learn`].
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(super) op: Arc<str>,
    pub(super) origin: Origin,
    pub(super) outcome: Outcome,
}

#[derive(Clone, Debug)]
pub(super) enum Outcome {
    Accepted(Arc<Form>),
    Rejected(String),
    Crashed,
}

impl Question {
    /// The module.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same with the result types that the tool's `error` says it should have, if it says so.
    pub fn corrected(&self, error: &str) -> Option<Self> {
        let (inferred, _) =
            error.split_once("inferred type(s) ")?.1.split_once(" are incompatible")?;
        let mut module = form::parse(&self.text, &Arc::default())?;
        let results = module.results(form::subject(&module)?).to_vec();
        for (result, ty) in results.into_iter().zip(inferred.split('\'').skip(1).step_by(2)) {
            let ty = module.parse_type(ty).ok()?;
            module.set_type(result, ty);
        }
        mend_signatures(&mut module);
        let text = form::print(&module);
        (text != self.text).then(|| Self { op: self.op.clone(), text, origin: Origin::Other })
    }

    /// What `answer` teaches.
    pub fn answered(self, answer: Answer) -> Lesson {
        let outcome = match answer {
            Answer::Accepted { module, is_lowered } => match Form::new(&module, is_lowered) {
                Some(form) if module.verify().is_ok() => Outcome::Accepted(Arc::new(form)),
                _ => Outcome::Rejected("irsmith cannot use it".to_owned()),
            },
            Answer::Rejected(error) => Outcome::Rejected(error),
            Answer::Crashed => Outcome::Crashed,
        };
        Lesson { op: self.op, origin: self.origin, outcome }
    }
}

impl Study {
    /// About `count` questions, which depend only on the study and on `seed`.
    ///
    /// Many are about the same few types, so that those come to have forms of every op that takes
    /// them, and programs can chain the ops.
    pub fn questions(&self, seed: u64, count: usize) -> Vec<Question> {
        let weights = self.ops.iter().map(|op| (op, self.need(op.1))).collect_vec();
        let (cx, bytes) = (Arc::default(), entropy(seed, u64::MAX, BYTES_A_QUESTION));
        let u = &mut Unstructured::new(&bytes);
        let homes = (0..(2 + count / (4 * self.ops.len() + 1)).min(12)).map(|_| self.home(u, &cx));
        let homes = homes.collect_vec();
        let mut questions = homes.iter().flat_map(|&home| carriers(self, &cx, home)).collect_vec();
        questions.extend((0..count as u64).filter_map(|number| {
            let bytes = entropy(seed, number, BYTES_A_QUESTION);
            let u = &mut Unstructured::new(&bytes);
            let (op, progress) = u.weighted(&weights)?;
            let (text, origin) =
                (0..3).find_map(|_| self.question(u, &cx, op, progress, &homes))?;
            Some(Question { op: op.clone(), text, origin })
        }));
        questions.into_iter().unique_by(|it| it.text.clone()).collect()
    }

    /// How much there is to gain by asking about an op.
    fn need(&self, progress: &Progress) -> f64 {
        let definition = progress.definition.map(|at| &self.definitions().ops[at]);
        let need = match (progress.forms.first(), definition) {
            (None, None) => 0.0,
            (None, Some(_)) => 2.5 / (1.0 + f64::from(progress.asked) / 400.0),
            (Some(form), _) if form.literal.is_some() => 3.0,
            (Some(_), None) => 0.5,
            (Some(_), Some(it)) => {
                if it.is_rewritten {
                    1.2
                } else {
                    0.8
                }
            }
        };
        // A crash costs as much as hundreds of answers.
        need / (1.0 + f64::from(progress.crashed).powi(2))
    }

    /// A type to ask about: by preference one of a dialect's own, and not a container.
    fn home(&self, u: &mut Unstructured, cx: &Context) -> Type {
        let seen = [(); 2].map(|()| self.any_type(u)).into_iter().flatten();
        let seen = seen.max_by_key(|ty| ty.starts_with('!')).filter(|_| !u.chance(10));
        let seen = seen.and_then(|ty| cx.parse_type(ty).ok());
        seen.unwrap_or_else(|| Drawer::new(u, cx, self).fresh_type())
    }

    fn question(
        &self,
        u: &mut Unstructured,
        cx: &Arc<Context>,
        op: &str,
        progress: &Progress,
        homes: &[Type],
    ) -> Option<(String, Origin)> {
        let is_missing = |&home: &Type| {
            let name = cx.type_to_string(home);
            !progress.forms.iter().any(|form| form.types().any(|ty| ty == name))
        };
        let home = [u.one_of(homes), u.one_of(homes)].into_iter().max_by_key(is_missing)?;
        let written = |draft: Option<Draft>| {
            Some((draft.as_ref()?.write(self.definitions())?, Origin::Draft(Arc::new(draft?))))
        };
        if progress.forms.is_empty() || u.chance(4) {
            let rarity = |it: &super::study::Complaint| 1.0 / f64::from(it.count);
            let complaints = progress.complaints.iter().map(|it| (it, rarity(it))).collect_vec();
            let near_miss = u.weighted(&complaints).filter(|_| u.chance(65));
            let mut drawer = Drawer::new(u, cx, self);
            let like = if drawer.u.chance(50) { home } else { drawer.fresh_type() };
            return written(match near_miss {
                Some(complaint) => drawer.redraft(&complaint.draft),
                None => drawer.draft(progress.definition?, like),
            });
        }
        let choice = u.below(20);
        if let Some(definition) = progress.definition.filter(|_| choice < 9) {
            let earlier =
                progress.drafts.get(u.below(progress.drafts.len())).filter(|_| choice < 3);
            let mut drawer = Drawer::new(u, cx, self);
            return written(match earlier {
                Some(draft) => drawer.redraft(draft),
                None => drawer.draft(definition, home),
            });
        }
        let at_home = |form: &&Arc<Form>| {
            homes.iter().any(|&it| form.types().contains(&*cx.type_to_string(it)))
        };
        let forms = [(); 3].map(|()| &progress.forms[u.below(progress.forms.len())]);
        let chosen = forms.into_iter().max_by_key(at_home)?;
        let (change, origin) = match choice % 10 {
            0..=2 => {
                let old = cx.parse_type(u.any_of(&chosen.types().collect_vec())?).ok()?;
                let old = if cx.shape(home).is_some() || u.chance(50) {
                    old
                } else {
                    cx.element_type(old)
                };
                (BoldChange::Types(Substitution::Type(old, home)), Origin::Other)
            }
            3..=6 => (BoldChange::Value, Origin::Value),
            _ => (BoldChange::Any, Origin::Other),
        };
        let guidance = Guidance { focus: &[op], study: self };
        let text = form::print(&bold_mutant(u, &form::parse(&chosen.text, cx)?, guidance, change)?);
        (text != chosen.text).then_some((text, origin))
    }
}
