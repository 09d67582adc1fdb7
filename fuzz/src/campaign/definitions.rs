//! Generating ops from their definitions: the user's, and those of upstream's other dialects.
//!
//! Each batch that has such programs gets a copy of a study, and now and then questions to ask. Only
//! the planner's own study keeps the answers, so a campaign learns the same on any number of workers.

mod asking;
mod tablegen;
mod upstream;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use arbitrary::Unstructured;
use irsmith_generators::{Definitions, Feature, Features, Lesson, Restrictions, Study};
use irsmith_ir::Module;
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Abort, Budget, Form, Syntax, Target, TargetError, Tool};
use itertools::Itertools;

use self::asking::Examiner;
use self::tablegen::TableGen;
use super::batch::pick;

/// How many rounds of questions the user's dialects get before the first case.
const FIRST_ROUNDS: u64 = 5;
/// The least and the most questions in a round.
const ROUND: (usize, usize) = (150, 600);
/// Dialects whose ops are scripts for the compiler, and no programs.
const SCRIPTS: &[&str] = &["transform", "pdl", "pdl_interp", "irdl", "func", "builtin"];

/// Where definitions come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    pub td: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    /// The dialects to generate; any if empty.
    pub dialects: Vec<String>,
    pub restrictions: Restrictions,
}

impl Sources {
    fn names(&self, dialect: &str) -> bool {
        self.dialects.iter().any(|it| it == dialect)
    }

    /// `features` without the ops that are left out.
    pub fn allowed(&self, features: Features) -> Features {
        features.filter(|it| {
            !(it.emits_op()
                && [it.op_name(), it.name()].iter().any(|name| self.restrictions.leaves_out(name)))
        })
    }

    /// The dialects that were named and have no productions.
    pub fn unmodelled(&self) -> impl Iterator<Item = &str> {
        self.dialects.iter().map(String::as_str).filter(|&it| it != "builtin" && !is_modelled(it))
    }
}

/// The dialects of the ops that the file `td` defines.
pub(crate) fn dialects_defined_in(td: &Path, includes: &[PathBuf]) -> Result<Vec<String>> {
    let definitions = TableGen::find(None)?.read(&[td.to_owned()], includes)?;
    Ok(definitions.dialects().map(str::to_owned).collect())
}

fn is_modelled(dialect: &str) -> bool {
    Feature::all().any(|feature| feature.dialect() == dialect)
}

/// One of upstream's dialects.
struct Upstream {
    name: String,
    files: upstream::Files,
    /// Read when a batch first needs it.
    course: Option<Course>,
}

struct Course {
    study: Study,
    batches: u64,
    /// How many patterns its programs were the first to fire.
    discoveries: usize,
}

/// Which study a batch draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// What was asked for by `--td`, `--from` and `--dialects`.
    Own,
    Upstream(usize),
}

pub(crate) struct Studies {
    own: Course,
    /// How often, in percent, a case is made of its ops.
    own_odds: u8,
    upstream: Vec<Upstream>,
    tablegen: Option<TableGen>,
    restrictions: Arc<Restrictions>,
    lower: Option<Pipeline>,
}

/// A batch's part in a study.
pub(super) struct Assignment {
    pub subject: Subject,
    pub study: Study,
    /// How often, in percent, a case is made of the learned ops.
    pub odds: u8,
    /// The seed of each round of questions to ask first.
    rounds: Vec<u64>,
    lower: Option<Pipeline>,
}

fn round_size(study: &Study, per_op: usize) -> usize {
    (study.ops().count() * per_op).clamp(ROUND.0, ROUND.1)
}

/// Whether the tool knows `dialect`. It may not list one that it loads only for the sake of another,
/// but then it objects to an op that the dialect lacks.
fn has_dialect(tool: &dyn Syntax, listed: &[String], dialect: &str) -> Result<bool, TargetError> {
    if listed.iter().any(|it| it == dialect) {
        return Ok(true);
    }
    let text = format!("func.func @f() {{\n\"{dialect}.no_such_op\"() : () -> ()\nreturn\n}}");
    let answers = tool.print(&Pipeline::default(), &[text], Form::Generic, Budget::CONFIRM)?;
    let objects = |abort: &Abort| abort.to_string().contains("does not allow unknown operations");
    Ok(answers.iter().any(|it| it.as_ref().is_err_and(objects)))
}

impl Studies {
    /// Reads the user's definitions, and asks the tool enough about them for the first programs.
    pub fn new(
        target: Option<&dyn Target>,
        sources: &Sources,
        tests: impl IntoIterator<Item = Module>,
        lower: Option<&Pipeline>,
        seed: u64,
    ) -> Result<Self> {
        let tool = target.and_then(Target::syntax);
        let is_asked_for = !sources.td.is_empty() || sources.unmodelled().next().is_some();
        ensure!(
            !is_asked_for || tool.is_some() || target.is_none(),
            "the built-in passes know nothing of {}; name your tool with --opt",
            sources.unmodelled().next().unwrap_or("the ops of --td")
        );
        let tablegen =
            match TableGen::find(target.and_then(|it| it.description().program).as_deref()) {
                Err(error) if is_asked_for => return Err(error),
                found => found.ok().filter(|_| is_asked_for || tool.is_some()),
            };
        let mut upstream = tablegen
            .iter()
            .flat_map(|it| &it.headers)
            .flat_map(|it| upstream::dialects(it))
            .collect_vec();
        let named =
            upstream.extract_if(.., |(name, _)| sources.unmodelled().contains(name.as_str()));
        let files = [sources.td.clone(), named.flat_map(|it| it.1.paths).collect()].concat();
        let definitions = match &tablegen {
            Some(tablegen) => tablegen.read(&files, &sources.includes)?,
            None => Definitions::default(),
        };
        let listed = tool.map(Syntax::dialects).transpose()?.unwrap_or_default();
        check(&definitions, sources, tool, &listed)?;
        upstream.retain(|(name, _)| {
            let is_wanted = sources.dialects.is_empty() || sources.names(name);
            is_wanted && listed.contains(name) && !SCRIPTS.contains(&name.as_str())
        });

        let restrictions = Arc::new(sources.restrictions.clone());
        let mut study = Study::new(Arc::new(definitions), restrictions.clone(), |_| true);
        let (examiner, lessons) = (Examiner { tool, lower }, &mut Vec::new());
        let examples = if tool.is_some() { study.examples(tests) } else { Vec::new() };
        examiner.teach(&mut study, examples, lessons)?;
        let has_ops = study.ops().next().is_some();
        for round in (0..FIRST_ROUNDS).filter(|_| has_ops) {
            let questions = study.questions(seed.wrapping_add(round << 48), round_size(&study, 10));
            examiner.teach(&mut study, questions, lessons)?;
        }
        report(&study)?;
        let is_mixed = sources.dialects.iter().any(|it| is_modelled(it) && it != "arith");
        let has_forms = study.ops().any(|(_, is_learned)| is_learned);
        Ok(Self {
            own_odds: match (is_asked_for, has_forms) {
                (true, _) if is_mixed => 50,
                (true, _) => 75,
                (false, true) => 40,
                (false, false) => 0,
            },
            own: Course { study, batches: 0, discoveries: 0 },
            upstream: upstream
                .into_iter()
                .map(|(name, files)| Upstream { name, files, course: None })
                .collect(),
            tablegen,
            restrictions,
            lower: lower.cloned(),
        })
    }

    /// What is known of the dialects that were asked for.
    pub fn own(&self) -> &Study {
        &self.own.study
    }

    /// Asks some more rounds of questions about those.
    pub fn study_further(
        &mut self,
        tool: &dyn Syntax,
        seed: u64,
        rounds: u64,
    ) -> Result<(), TargetError> {
        let (examiner, study) = (Examiner { tool: Some(tool), lower: None }, &mut self.own.study);
        (FIRST_ROUNDS..FIRST_ROUNDS + rounds).try_for_each(|round| {
            let questions = study.questions(seed.wrapping_add(round << 48), round_size(study, 10));
            examiner.teach(study, questions, &mut Vec::new())
        })
    }

    /// Whether programs of `dialect` can be made from MLIR's headers.
    pub(super) fn has_upstream(&self, dialect: &str) -> bool {
        self.upstream.iter().any(|it| it.name == dialect)
    }

    /// The upstream dialect, if any, for a batch with these passes: mostly one that they are named
    /// after or, for canonicalization, one that has patterns.
    fn choose_upstream(
        &self,
        u: &mut Unstructured,
        steps: &[Step],
        batches: u64,
        is_brief: bool,
    ) -> Option<usize> {
        let words = |text: &str| format!("-{}-", text.replace('_', "-"));
        let source =
            steps.first().map(|it| words(it.name.split("-to-").next().unwrap_or_default()))?;
        let is_named = |it: &Upstream| source.contains(&words(&it.name));
        let named = self.upstream.iter().filter(|it| is_named(it)).collect_vec();
        let odds = match named.first() {
            Some(it) if !is_modelled(&it.name) => 90,
            _ if self.own_odds > 0 || is_brief => 0,
            // Productions find more at first, and need no questions.
            Some(_) => (batches / 2).min(15),
            None if steps.iter().any(|it| it.name == "canonicalize") => (batches / 5).min(35),
            None => (batches / 5).min(5),
        };
        let promise = |it: &Course| (1.0 + it.discoveries as f64 / 3.0) / (1.0 + it.batches as f64);
        let weigh = |it: &Upstream| match named.is_empty() {
            true => {
                ((it.files.canonicalizers as f64).sqrt() + 0.02)
                    * it.course.as_ref().map_or(1.0, promise)
            }
            false => f64::from(u8::from(is_named(it))),
        };
        let weights = self.upstream.iter().map(weigh).enumerate().collect_vec();
        pick(u, &weights).filter(|_| u.int_in_range(0..=99).is_ok_and(|roll: u64| roll < odds))
    }

    fn course(&mut self, subject: Subject) -> &mut Course {
        let Subject::Upstream(index) = subject else { return &mut self.own };
        let Upstream { name, files, course } = &mut self.upstream[index];
        course.get_or_insert_with(|| {
            // Nobody asked for this dialect, so headers that do not compile are no error.
            let read = self.tablegen.as_ref().and_then(|it| it.read(&files.paths, &[]).ok());
            let is_its_own = |op: &str| op.split('.').next() == Some(name);
            let study = Study::new(
                Arc::new(read.unwrap_or_default()),
                self.restrictions.clone(),
                is_its_own,
            );
            Course { study, batches: 0, discoveries: 0 }
        })
    }

    /// What a batch of programs for `steps` draws on, after so many `batches` for them. One that
    /// `is_brief` asks only what it must.
    pub(super) fn assign(
        &mut self,
        u: &mut Unstructured,
        steps: &[Step],
        batches: u64,
        is_brief: bool,
    ) -> Assignment {
        let subject = self
            .choose_upstream(u, steps, batches, is_brief)
            .map_or(Subject::Own, Subject::Upstream);
        let (odds, lower) = match subject {
            Subject::Own => (self.own_odds, self.lower.clone()),
            Subject::Upstream(_) => (80, None),
        };
        let course = self.course(subject);
        // The more is known, the less a round adds.
        let rounds = match (subject, course.batches) {
            _ if odds == 0 => 0,
            (Subject::Upstream(_), 0) => 2,
            _ if is_brief => 0,
            (_, batches) => u64::from(batches.is_multiple_of((1 + batches / 8).min(6))),
        };
        course.batches += u64::from(!is_brief || rounds > 0);
        let rounds = (0..rounds).map(|_| u.arbitrary().unwrap_or(0)).collect();
        Assignment { subject, study: course.study.clone(), odds, rounds, lower }
    }

    /// For a batch that is about something else than programs.
    pub(super) fn assign_nothing(&self) -> Assignment {
        Assignment {
            subject: Subject::Own,
            study: self.own().clone(),
            odds: 0,
            rounds: Vec::new(),
            lower: None,
        }
    }

    pub(super) fn learn(&mut self, subject: Subject, lessons: &[Lesson], discoveries: usize) {
        let course = self.course(subject);
        course.discoveries += discoveries;
        lessons.iter().for_each(|lesson| course.study.learn(lesson));
    }
}

impl Assignment {
    /// Asks its questions. Its own copy of the study learns at once.
    pub fn ask(&mut self, target: &dyn Target) -> Result<Vec<Lesson>, TargetError> {
        let examiner = Examiner { tool: target.syntax(), lower: self.lower.as_ref() };
        let mut lessons = Vec::new();
        for &seed in &self.rounds {
            let questions = self.study.questions(seed, round_size(&self.study, 4));
            examiner.teach(&mut self.study, questions, &mut lessons)?;
        }
        Ok(lessons)
    }
}

/// Refuses definitions that are not what was asked for, or that the tool cannot have.
fn check(
    definitions: &Definitions,
    sources: &Sources,
    tool: Option<&dyn Syntax>,
    listed: &[String],
) -> Result<()> {
    if let Some(name) = sources.unmodelled().find(|&name| !definitions.dialects().contains(name)) {
        let modelled = Feature::all().map(Feature::dialect).sorted().dedup().join(", ");
        bail!(
            "cannot generate the dialect `{name}`; choose from {modelled} and those in MLIR's headers, or give its definitions with --td"
        );
    }
    ensure!(
        sources.td.is_empty() || definitions.op_names().next().is_some(),
        "the files given with --td define no ops; name the one that has the dialect's ops"
    );
    for dialect in definitions.dialects() {
        ensure!(
            tool.map_or(Ok(true), |tool| has_dialect(tool, listed, dialect))?,
            "the tool does not have the dialect `{dialect}`; if it is in a plugin, add --load-dialect-plugin to --opt"
        );
    }
    Ok(())
}

/// Says which of the defined ops the tool has accepted. None at all is an error.
fn report(study: &Study) -> Result<()> {
    const NAMED: usize = 8;
    let defined = study.definitions().op_names().collect_vec();
    let (learned, missing): (Vec<_>, Vec<_>) =
        study.ops().filter(|it| defined.contains(&it.0)).partition(|it| it.1);
    if let Some((op, _)) = missing.first().filter(|_| learned.is_empty()) {
        let complaint = study.commonest_error(op).unwrap_or("nothing that could be read");
        bail!("the tool accepts none of the defined ops; about {op} it says: {complaint}");
    }
    let names =
        missing.iter().map(|it| it.0).take(NAMED).chain((missing.len() > NAMED).then_some("..."));
    let rest = Some(names.collect_vec().join(", ")).filter(|it| !it.is_empty());
    if !learned.is_empty() {
        let (count, all) = (learned.len(), learned.len() + missing.len());
        let rest = rest.map(|names| format!("; not yet {names}")).unwrap_or_default();
        note!("Found valid forms of {count} of {all} defined ops{rest}.");
    }
    Ok(())
}

/// An installed `mlir-opt` that has the dialects of `sources`, for when the user names no tool.
pub(crate) fn stock_tool(sources: &Sources) -> Option<Tool> {
    let program = tablegen::installed("mlir-opt").next()?;
    let tool = Tool::new(&shlex::try_quote(program.to_str()?).ok()?).ok()?;
    let definitions =
        TableGen::find(Some(&program)).ok()?.read(&sources.td, &sources.includes).ok()?;
    let listed = tool.dialects().ok()?;
    let has_all = definitions.dialects().all(|name| listed.iter().any(|it| it == name));
    has_all.then_some(tool)
}
