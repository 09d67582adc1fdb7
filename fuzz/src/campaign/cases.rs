//! Making the cases of a batch: new programs, mutants of old ones, and those that were kept.

use std::sync::Arc;

use arbitrary::Unstructured;
use irsmith_generators::{
    Config, Feature, Features, Guidance, Repertoire, Study, add_transform_script, calls,
    conversion_case, graph_module, malformed_module, mutant, program, reuse_arguments, wild_module,
};
use irsmith_interp::{Limits, Program, Stop, knows_every_op};
use irsmith_ir::{Call, Module, ParseOptions};
use irsmith_oracles::Case;
use irsmith_targets::Inputs;

use super::backlog::Avoidance;
use super::batch::pick;
use super::coverage::{Frontier, Interest};
use super::feedback::Kept;
use super::seeds::{Sample, Seed};

/// How often, in percent, a case is a mutant of a program that did something new.
const KEPT_ODDS: f64 = 15.0;
/// The same for a pass that seldom does anything, and for one whose patterns can be seen to fire.
const PICKY_KEPT_ODDS: f64 = 35.0;
const EXAMPLE_ODDS: f64 = 30.0;
/// How often a new program is made of what a rare or unfired pattern may be looking for.
const WANTED_ODDS: f64 = 50.0;
/// How often a mutant also gets ops that were learned.
const EXTENDED_ODDS: f64 = 30.0;
/// How often a mutant or a draft that cannot be compared gives way to a new program. The rest are
/// still good for crashes.
const REDRAWN_ODDS: f64 = 70.0;
/// Enough to meet most undefined behaviour, which comes early.
const GLANCE_FUEL: u64 = 2000;

/// What the cases of a batch are made from.
pub(super) struct Recipe {
    pub inputs: Inputs,
    pub config: Config,
    pub favourites: Vec<(Feature, f64)>,
    pub shunned: Vec<(Feature, f64)>,
    pub avoidances: Vec<Avoidance>,
    pub kept: Vec<Kept>,
    pub is_picky: bool,
    pub frontier: Frontier,
    pub seeds: Arc<[Sample]>,
    /// How often, in percent, a case is made from one of those, and how often of learned ops.
    pub seed_odds: u8,
    pub learned_odds: u8,
    /// Whether the passes run a transform script that comes with the program.
    pub needs_script: bool,
    /// Whether there is a way down from any ops to those that we can run.
    pub can_lower: bool,
}

/// A recipe, with what has been learned of the dialects.
pub(super) struct Maker<'a> {
    pub recipe: &'a Recipe,
    pub study: &'a Study,
    pub repertoire: Option<Repertoire<'a>>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Origin {
    Generated(Features),
    /// A mutant of the user's test at this place.
    User(Arc<str>),
    /// Made of ops from definitions.
    Learned,
    /// Kept by an earlier campaign.
    Inherited,
    Other,
}

pub(super) fn roll(u: &mut Unstructured, percent: f64) -> bool {
    f64::from(u.arbitrary::<u16>().unwrap_or(u16::MAX)) < percent * 655.36
}

/// One of what `choose` gives whose text has none of the `avoided` ops, if a few tries find one.
fn draw<'p, T>(
    mut choose: impl FnMut() -> Option<&'p T>,
    text: impl Fn(&T) -> &Seed,
    avoided: &[&str],
) -> Option<&'p T> {
    (0..4).filter_map(|_| choose()).find(|item| !avoided.iter().any(|op| text(item).contains(op)))
}

fn parse<const N: usize>(texts: [&str; N]) -> [Option<Module>; N] {
    let options = ParseOptions::default().allow_unregistered(true).context(Arc::default());
    texts.map(|text| Module::parse_with(text, &options).ok())
}

/// Whether `case` has calls, and all are undefined or doubtful.
fn cannot_be_compared(case: &Case) -> bool {
    let (program, limits) = (Program::new(&case.module), Limits::default().with_fuel(GLANCE_FUEL));
    let is_void = |call: &Call| match program.run(&call.entry, &call.arguments, limits) {
        Ok(outcome) => outcome.doubtful.is_some(),
        Err(stop) => matches!(stop, Stop::Undefined { .. }),
    };
    !case.calls().is_empty() && case.calls().iter().all(is_void)
}

impl Maker<'_> {
    pub fn case(&self, u: &mut Unstructured) -> (Case, Origin) {
        let plain = |module| (Case::new(module, Vec::new()), Origin::Other);
        match self.recipe.inputs {
            Inputs::Conversions => {
                let (module, patterns) = conversion_case(u);
                (Case::conversion(module, patterns), Origin::Other)
            }
            Inputs::Wild => plain(wild_module(u)),
            Inputs::Graphs => plain(graph_module(u)),
            Inputs::Malformed => plain(malformed_module(u)),
            Inputs::Programs | Inputs::JitPrograms => self.program(u),
        }
    }

    /// A program of an earlier campaign, as it is.
    pub fn inherited(&self, u: &mut Unstructured, text: &str) -> Option<(Case, Origin)> {
        let [module] = parse([text]);
        Some((self.case_of(u, module.filter(|it| it.verify().is_ok())?, &[]), Origin::Inherited))
    }

    fn program(&self, u: &mut Unstructured) -> (Case, Origin) {
        let recipe = self.recipe;
        let avoidances = recipe.avoidances.iter().filter_map(|avoidance| {
            roll(u, avoidance.odds).then(|| u.choose(&avoidance.ops).ok()).flatten()
        });
        let avoided: Vec<&str> = avoidances.map(String::as_str).collect();
        let kept_odds = match (recipe.is_picky, recipe.frontier.examples.is_empty()) {
            (true, _) => PICKY_KEPT_ODDS,
            (false, true) => KEPT_ODDS,
            (false, false) => EXAMPLE_ODDS,
        };
        let made = if roll(u, recipe.learned_odds.into()) {
            self.learned(u, &avoided).map(|case| (case, Origin::Learned))
        } else if roll(u, recipe.seed_odds.into()) {
            self.mutant_of_seed(u, &avoided)
        } else if roll(u, kept_odds) {
            self.mutant_of_kept(u, &avoided).map(|case| (case, Origin::Other))
        } else {
            None
        };
        let gives_way = |(case, origin): &(Case, Origin)| {
            !matches!(origin, Origin::User(_)) && roll(u, REDRAWN_ODDS) && cannot_be_compared(case)
        };
        match made.as_ref().is_some_and(gives_way) {
            true => self.generated(u, &avoided),
            false => made.unwrap_or_else(|| self.generated(u, &avoided)),
        }
    }

    fn generated(&self, u: &mut Unstructured, avoided: &[&str]) -> (Case, Origin) {
        let (recipe, mut config) = (self.recipe, self.recipe.config.clone());
        if !avoided.is_empty() {
            config.allowed = config
                .allowed
                .filter(|feature| !(feature.emits_op() && avoided.contains(&feature.op_name())));
        }
        for &(shunned, odds) in &recipe.shunned {
            if roll(u, odds) {
                config.allowed = config.allowed.filter(|feature| feature != shunned);
            }
        }
        let count = u.choose(&[0, 1, 1, 2, 2, 3]).copied().unwrap_or(0);
        let wanted: Vec<_> = recipe.frontier.wanted.iter().map(|(it, odds)| (it, *odds)).collect();
        config.favoured = match pick(u, &wanted).filter(|_| roll(u, WANTED_ODDS)) {
            Some(Interest { roots, named }) => {
                // A pattern's name tells of ops, but not of the types or flags that the pass is about.
                let traits = (0..count).filter_map(|_| pick(u, &recipe.favourites));
                let mut favoured: Vec<_> = traits.filter(|it| !it.emits_op()).collect();
                favoured.extend([roots, named, named].iter().filter_map(|it| u.choose(it).ok()));
                favoured
            }
            None => (0..count).filter_map(|_| pick(u, &recipe.favourites)).collect(),
        };
        if recipe.needs_script {
            let structured = config.allowed.iter().filter(|it| it.dialect() == "linalg");
            config.favoured.extend(u.choose(&structured.collect::<Vec<_>>()).ok());
        }
        let mut program = program(u, &config);
        if recipe.needs_script {
            add_transform_script(u, &mut program.module);
        }
        (Case::new(program.module, program.calls), Origin::Generated(program.features))
    }

    /// A program with ops from definitions, if a few tries give one without the `avoided` ops.
    fn learned(&self, u: &mut Unstructured, avoided: &[&str]) -> Option<Case> {
        let is_clear = |module: &Module| {
            module.walk(module.root()).all(|op| !avoided.contains(&module.op_name(op)))
        };
        let repertoire = self.repertoire.as_ref()?;
        let mut programs = (0..4).map_while(|_| repertoire.program(u, &self.recipe.config));
        let (module, calls) = programs.find(|(module, _)| is_clear(module))?;
        Some(self.case_of(u, module, &calls))
    }

    fn mutant_of_seed(&self, u: &mut Unstructured, avoided: &[&str]) -> Option<(Case, Origin)> {
        let [seed, donor] =
            [(); 2].map(|()| draw(|| u.choose(&self.recipe.seeds).ok(), |it| &it.text, avoided));
        let Sample { text, source } = seed?;
        let module = self.mutant(u, [text, &donor?.text], &[])?;
        Some((self.case_of(u, module, &[]), Origin::User(source.clone())))
    }

    fn mutant_of_kept(&self, u: &mut Unstructured, avoided: &[&str]) -> Option<Case> {
        let Recipe { kept, frontier, .. } = self.recipe;
        let examples: Vec<_> =
            frontier.examples.iter().map(|(kept, weight)| (kept, *weight)).collect();
        let mut choose =
            || pick(u, &examples).filter(|_| roll(u, 75.0)).or_else(|| u.choose(kept).ok());
        let [kept, donor] = [(); 2].map(|()| draw(&mut choose, |kept| &kept.text, avoided));
        let kept = kept?;
        let module = self.mutant(u, [&kept.text, &donor?.text], &kept.focus)?;
        Some(self.case_of(u, module, &kept.calls))
    }

    fn mutant(&self, u: &mut Unstructured, texts: [&str; 2], focus: &[&str]) -> Option<Module> {
        let [module, donor] = parse(texts);
        let (module, guidance) = (module?, Guidance { focus, study: self.study });
        let module = mutant(u, &module, &donor?, guidance).unwrap_or(module);
        let repertoire = self.repertoire.as_ref().filter(|_| roll(u, EXTENDED_ODDS));
        Some(repertoire.and_then(|it| it.extended(u, &module)).unwrap_or(module))
    }

    /// `module` with calls. `old` are those of the program that it was made from.
    fn case_of(&self, u: &mut Unstructured, module: Module, old: &[Call]) -> Case {
        // Without a way down to ops that we can run, only what needs no semantics is checked.
        let is_runnable =
            self.recipe.can_lower || self.recipe.needs_script || knows_every_op(&module);
        let count = self.recipe.config.calls;
        let mut calls = if is_runnable { calls(u, &module, count) } else { Vec::new() };
        // Only the old calls keep indices and bounds in the ranges that the program was built for.
        for (call, old) in calls.iter_mut().zip(old).step_by(2) {
            reuse_arguments(&module, call, old);
        }
        Case::new(module, calls)
    }
}
