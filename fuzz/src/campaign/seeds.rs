//! A user's tests as a campaign's inputs and pipelines.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use irsmith_ir::{Module, Op};
use irsmith_oracles::{Skip, SkipReason};
use irsmith_passes::Pipeline;
use irsmith_targets::{Target, is_interrupted};
use itertools::Itertools;

use crate::input::read_ir;
use crate::suite::{Part, RunLines, modules, parts, place_in, test_files};
use crate::summary::NotJudged;

/// Larger inputs cost more than their mutants tell, so they are taken apart.
const MAX_SEED_BYTES: usize = 40_000;
/// How many inputs the tool is given at once.
const BATCH: usize = 200;

/// The text of a module that verifies, which we can parse without the tool.
pub(super) type Seed = Arc<str>;

/// A seed from one of the user's tests.
#[derive(Clone)]
pub(super) struct Sample {
    pub text: Seed,
    /// Where it is, as a finding names it.
    pub source: Arc<str>,
}

#[derive(Default)]
pub(super) struct Suite {
    pub seeds: Vec<Sample>,
    /// Each pipeline of a `RUN` line, with the seeds of the files that have it.
    pub pipelines: Vec<(Pipeline, Vec<Sample>)>,
    pub left_out: Vec<NotJudged>,
}

/// An input, where it is, and the pipelines that its test gives it.
struct Source {
    path: PathBuf,
    part: Part,
    pipelines: Vec<Pipeline>,
}

impl Suite {
    pub fn read(target: &dyn Target, paths: &[PathBuf], with_pipelines: bool) -> Result<Self> {
        let mut suite = Self::default();
        if paths.is_empty() {
            return Ok(suite);
        }
        let (run_lines, mut sources) = (RunLines::new(target), Vec::new());
        for path in paths.iter().map(|path| test_files(path)).flatten_ok() {
            sources.extend(suite.sources_in(&path?, target, with_pipelines.then_some(&run_lines)));
        }
        let mut read = 0;
        for batch in sources.chunks(BATCH).take_while(|_| !is_interrupted()) {
            let texts = batch.iter().map(|source| source.part.text.clone()).collect_vec();
            for (source, module) in batch.iter().zip(modules(&texts, target.syntax())?) {
                read += usize::from(suite.add(source, module.map_err(|skip| skip.words)));
            }
        }
        let unread =
            suite.left_out.iter().filter(|it| it.reason != SkipReason::NoPipeline).collect_vec();
        let total = sources.len() + unread.iter().filter(|it| it.line.is_none()).count();
        ensure!(
            read > 0 && 2 * read >= total,
            "only {read} of the {total} inputs in --from can be read{}",
            unread.iter().take(5).map(|it| format!("\n    {it}")).join("")
        );
        note!("Read {read} of {total} inputs and {} pipelines from --from.", suite.pipelines.len());
        Ok(suite)
    }

    fn leave_out(&mut self, path: &Path, line: Option<u32>, reason: SkipReason, words: String) {
        self.left_out.push(NotJudged::new(path, line, Skip { reason, words }));
    }

    fn sources_in(
        &mut self,
        path: &Path,
        target: &dyn Target,
        run_lines: Option<&RunLines>,
    ) -> Vec<Source> {
        let text = read_ir(path, target.syntax()).unwrap_or_else(|error| {
            self.leave_out(path, None, SkipReason::Damaged, format!("{error:#}"));
            String::new()
        });
        let mut pipelines = Vec::new();
        for (reader, pipeline) in
            run_lines.iter().flat_map(|it| it.pipelines(&text).into_iter().map(move |p| (it, p)))
        {
            // Asking the tool takes long, so only a pipeline with a pass that it does not list is tried.
            let usable = pipeline.and_then(|it| match reader.knows(&it) {
                true => Ok(it),
                false => target.prepare(&it).map_err(|error| error.to_string()),
            });
            match usable {
                Ok(pipeline) => pipelines.extend(Some(pipeline).filter(|it| !it.steps.is_empty())),
                Err(why) => self.leave_out(
                    path,
                    None,
                    SkipReason::NoPipeline,
                    format!("a RUN line is left out: {why}"),
                ),
            }
        }
        let inputs = parts(&text).into_iter().filter(|part| !part.expects_error);
        inputs
            .map(|part| Source { path: path.to_owned(), part, pipelines: pipelines.clone() })
            .collect()
    }

    /// Returns whether `source` gave a seed.
    fn add(&mut self, source: &Source, module: Result<Module, String>) -> bool {
        let seeds = module.and_then(|module| {
            module
                .verify()
                .map_err(|error| format!("irsmith cannot mutate it: {}", error.message))?;
            Some(seeds_of(&module)).filter(|it| !it.is_empty()).ok_or_else(|| {
                format!("it has no function within the limit of {MAX_SEED_BYTES} bytes")
            })
        });
        let seeds = seeds.unwrap_or_else(|why| {
            self.leave_out(&source.path, Some(source.part.line), SkipReason::RejectedInput, why);
            Vec::new()
        });
        let place: Arc<str> = place_in(&source.path, Some(source.part.line)).into();
        let seeds = seeds.into_iter().map(|text| Sample { text, source: place.clone() });
        let seeds = seeds.collect_vec();
        for pipeline in source.pipelines.iter().filter(|_| !seeds.is_empty()) {
            match self.pipelines.iter_mut().find(|(known, _)| known == pipeline) {
                Some((_, known)) => known.extend_from_slice(&seeds),
                None => self.pipelines.push((pipeline.clone(), seeds.clone())),
            }
        }
        self.seeds.extend_from_slice(&seeds);
        !seeds.is_empty()
    }
}

/// `module` if it is small enough, and else each of its functions with what that refers to.
fn seeds_of(module: &Module) -> Vec<Seed> {
    let whole = module.to_string();
    if whole.len() <= MAX_SEED_BYTES {
        return vec![whole.into()];
    }
    let members = module.ops(module.body()).collect_vec();
    let with_body = members.iter().filter(|&&op| module.child_blocks(op).next().is_some());
    let alone = with_body.map(|&op| {
        let (mut copy, needed) = (module.clone(), needed_by(module, op));
        members.iter().rev().filter(|it| !needed.contains(it)).for_each(|&it| copy.erase_op(it));
        (copy.audit(copy.root()).is_ok() && copy.verify().is_ok()).then(|| copy.to_string())
    });
    alone.flatten().filter(|text| text.len() <= MAX_SEED_BYTES).map(Seed::from).collect()
}

fn needed_by(module: &Module, function: Op) -> BTreeSet<Op> {
    let (mut needed, mut pending) = (BTreeSet::from([function]), vec![function]);
    while let Some(op) = pending.pop() {
        let used = module.symbol_uses(op).into_iter();
        let symbols =
            used.filter_map(|it| module.lookup_symbol(module.root(), module.text(it.name)));
        pending.extend(symbols.filter(|&symbol| needed.insert(symbol)));
    }
    needed
}
