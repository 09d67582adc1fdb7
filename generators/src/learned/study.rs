//! What the tool has said about the ops of some dialects.

use std::collections::BTreeMap;
use std::sync::Arc;

use arbitrary::Unstructured;
use irsmith_ir::{Context, Type};

use super::form::Form;
use super::questions::{Lesson, Origin, Outcome};
use crate::choices::Choices;
use crate::definitions::Draft;
use crate::mutate::text;
use crate::restrictions::has_implied_body;
use crate::{Definitions, Restrictions};

const MAX_FORMS: usize = 400;
/// How many forms of an op may have the same types. A constant has more, since its value is all.
const MAX_ALIKE: usize = 8;
const MAX_ALIKE_LITERALS: usize = 24;
const MAX_DRAFTS: usize = 16;
const MAX_COMPLAINTS: usize = 32;
const MAX_ATTRIBUTES: usize = 48;
const MAX_TYPES: usize = 300;

/// It is cheap to clone, so that a worker can have a copy that no other thread changes.
#[derive(Clone, Debug, Default)]
pub struct Study {
    definitions: Arc<Definitions>,
    restrictions: Arc<Restrictions>,
    pub(super) ops: BTreeMap<Arc<str>, Arc<Progress>>,
    /// The types of accepted forms and of tests, oldest first.
    pub(super) types: Vec<Arc<str>>,
}

/// What is known of one op.
#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    /// Its place among the definitions.
    pub definition: Option<usize>,
    pub forms: Vec<Arc<Form>>,
    /// Some drafts that were accepted.
    pub drafts: Vec<Arc<Draft>>,
    /// One rejected draft for each thing that the tool said. A verifier stops at its first
    /// complaint, so a rare one marks a draft that got further.
    pub complaints: Vec<Complaint>,
    pub attributes: Vec<Arc<(String, String)>>,
    pub asked: u32,
    pub crashed: u32,
    /// How often another value for an attribute was tried, and how often that was accepted.
    pub values_tried: u32,
    pub values_accepted: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Complaint {
    error: Arc<str>,
    gist: Arc<str>,
    pub count: u32,
    pub draft: Arc<Draft>,
}

/// Adds `item` to a list of at most `most`, in place of one that `salt` picks if that is full.
fn keep<T>(list: &mut Vec<T>, most: usize, item: T, salt: u32) {
    match list.len() < most {
        true => list.push(item),
        // The older half stays: it has what was learned first, and what the tests showed.
        false => list[most / 2 + salt as usize % (most / 2)] = item,
    }
}

/// A diagnostic without its types and values, but with the positions of operands.
fn gist(message: &str) -> String {
    let outside_quotes: String = message.split('\'').step_by(2).collect();
    let mut previous = "";
    let is_kept = |&word: &_| {
        let is_position = std::mem::replace(&mut previous, word) == "#";
        is_position || str::chars(word).all(char::is_alphabetic)
    };
    text::words(&outside_quotes).into_iter().filter(is_kept).take(24).collect()
}

impl Study {
    /// A study that has yet to ask anything, of the defined ops that `is_wanted` takes.
    pub fn new(
        definitions: Arc<Definitions>,
        restrictions: Arc<Restrictions>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let mut ops = BTreeMap::new();
        for (at, op) in definitions.ops.iter().enumerate() {
            let is_barred = op.has_regions() && has_implied_body(&op.name);
            if is_wanted(&op.name) && !is_barred && !restrictions.leaves_out(&op.name) {
                let progress = Progress { definition: Some(at), ..Progress::default() };
                ops.insert(op.name.as_str().into(), Arc::new(progress));
            }
        }
        Self { definitions, restrictions, ops, types: Vec::new() }
    }

    /// Each accepted op that makes a value from nothing and is lowered, in generic form.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        let forms = self.ops.values().flat_map(|progress| &progress.forms);
        forms.filter(|form| form.is_lowered).filter_map(|form| form.literal.as_deref())
    }

    /// What it draws on.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// What it keeps away from.
    pub fn restrictions(&self) -> &Restrictions {
        &self.restrictions
    }

    /// The ops that it studies, each with whether the tool has accepted a form of it.
    pub fn ops(&self) -> impl Iterator<Item = (&str, bool)> {
        self.ops.iter().map(|(name, progress)| (&**name, !progress.forms.is_empty()))
    }

    /// What the tool has most often said against drafts of `op`.
    pub fn commonest_error(&self, op: &str) -> Option<&str> {
        Some(&self.ops.get(op)?.complaints.iter().max_by_key(|it| it.count)?.error)
    }

    /// Takes in what the tool answered.
    pub fn learn(&mut self, lesson: &Lesson) {
        let progress = Arc::make_mut(self.ops.entry(lesson.op.clone()).or_default());
        progress.asked += 1;
        let salt = progress.asked.wrapping_mul(0x9e37_79b9) >> 8;
        if matches!(lesson.origin, Origin::Value) {
            progress.values_tried += 1;
            progress.values_accepted += u32::from(matches!(lesson.outcome, Outcome::Accepted(_)));
        }
        match (&lesson.outcome, &lesson.origin) {
            (Outcome::Accepted(form), origin) => {
                if let Origin::Draft(draft) = origin {
                    keep(&mut progress.drafts, MAX_DRAFTS, draft.clone(), salt);
                }
                progress.add(form, salt);
                form.types().for_each(|ty| self.note_type(ty));
            }
            (Outcome::Rejected(message), Origin::Draft(draft)) => {
                progress.complain(message, draft, salt)
            }
            (Outcome::Rejected(_), _) => {}
            (Outcome::Crashed, _) => progress.crashed += 1,
        }
    }

    pub(super) fn note_type(&mut self, ty: &str) {
        if self.types.iter().all(|known| **known != *ty) {
            let salt =
                ty.bytes().fold(0u32, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()));
            keep(&mut self.types, MAX_TYPES, ty.into(), salt);
        }
    }

    /// A type that was seen, the older ones more often.
    pub(crate) fn any_type(&self, u: &mut Unstructured) -> Option<&str> {
        let among = 1 + u.below(self.types.len());
        self.types.get(u.below(among)).map(|ty| &**ty)
    }

    /// Another type that was seen, and starts as `ty` does.
    pub(crate) fn type_like(&self, u: &mut Unstructured, cx: &Context, ty: Type) -> Option<Type> {
        let name = cx.type_to_string(ty);
        let start = &name[..=name.find('<')?];
        let alike: Vec<_> =
            self.types.iter().filter(|it| it.starts_with(start) && ***it != name).collect();
        cx.parse_type(u.any_of(&alike)?).ok()
    }

    /// A value that the attribute `name` of `op` has had.
    pub(crate) fn attribute(&self, u: &mut Unstructured, op: &str, name: &str) -> Option<&str> {
        let seen: Vec<_> = self.ops.get(op)?.attributes.iter().filter(|it| it.0 == name).collect();
        u.any_of(&seen).map(|it| it.1.as_str())
    }

    /// Any attribute that `op` has had, by name and value.
    pub(crate) fn seen_attribute(
        &self,
        u: &mut Unstructured,
        op: &str,
    ) -> Option<(String, Option<String>)> {
        let seen = &self.ops.get(op)?.attributes;
        seen.get(u.below(seen.len())).map(|it| (it.0.clone(), Some(it.1.clone())))
    }

    /// The forms of the ops whose first form is as `is_such` says.
    fn forms_like(&self, is_such: fn(&Form) -> bool) -> impl Iterator<Item = &Form> {
        let ops = self.ops.values().filter(move |it| it.forms.iter().take(4).any(|it| is_such(it)));
        ops.flat_map(|it| &it.forms).map(Arc::as_ref)
    }

    /// An op without operands that gives a value of `ty`.
    pub(crate) fn literal(&self, u: &mut Unstructured, ty: &str) -> Option<&str> {
        let forms = self.forms_like(|form| form.literal.is_some());
        let fitting = forms.filter_map(|it| it.literal.as_deref().filter(|_| it.outputs[0] == ty));
        u.any_of(&fitting.collect::<Vec<_>>())
    }

    /// The name of a symbol, the op that defines it, and a type that it mentions.
    pub(crate) fn symbol(&self, u: &mut Unstructured) -> Option<(&str, &str, Option<&str>)> {
        let forms = self.forms_like(|form| form.symbol.is_some());
        let symbol = u.any_of(&forms.filter_map(|it| it.symbol.as_ref()).collect::<Vec<_>>())?;
        Some((&symbol.name, &symbol.definition, symbol.ty.as_deref()))
    }
}

impl Progress {
    fn add(&mut self, form: &Arc<Form>, salt: u32) {
        let alike: Vec<_> =
            (0..self.forms.len()).filter(|&at| self.forms[at].has_signature_of(form)).collect();
        if alike.iter().any(|&at| self.forms[at].text == form.text) {
            return;
        }
        let most = if form.inputs.is_empty() { MAX_ALIKE_LITERALS } else { MAX_ALIKE };
        match alike.len() < most {
            true => keep(&mut self.forms, MAX_FORMS, form.clone(), salt),
            false => self.forms[alike[1 + salt as usize % (most - 1)]] = form.clone(),
        }
        form.attributes.iter().for_each(|it| self.note_attribute(it, salt));
    }

    pub fn note_attribute(&mut self, attribute: &(String, String), salt: u32) {
        if self.attributes.iter().all(|known| **known != *attribute) {
            keep(&mut self.attributes, MAX_ATTRIBUTES, Arc::new(attribute.clone()), salt);
        }
    }

    fn complain(&mut self, message: &str, draft: &Arc<Draft>, salt: u32) {
        let (gist, draft) = (gist(message), draft.clone());
        match self.complaints.iter_mut().find(|it| *it.gist == gist) {
            Some(known) => (known.count, known.draft) = (known.count + 1, draft),
            None => {
                let complaint =
                    Complaint { error: message.into(), gist: gist.into(), count: 1, draft };
                keep(&mut self.complaints, MAX_COMPLAINTS, complaint, salt);
            }
        }
    }
}
