//! Whether a number stands for a value of a dialect's type. It does if the dialect has a constant
//! that is lowered to it.

use std::sync::LazyLock;

use irsmith_interp::{Limits, Program};
use irsmith_ir::{Datum, Module, Op, ParseOptions, PrintOptions, TypeKind};
use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Input, Target, TargetError};
use itertools::Itertools;
use regex::{Captures, Regex};

/// What dialects call the op, where none has been seen.
const USUAL_NAMES: [&str; 2] = ["constant", "const"];
/// How many ways of writing a constant are kept.
const MAX_SPELLINGS: usize = 6;

/// That a number stands for a value of a type.
pub(super) struct Claim {
    pub ty: String,
    bits: u128,
    /// Functions that return it as a constant, in each way that one might be written.
    constants: Vec<Module>,
    /// The same for the number 1, which shows whether any of those ways is right.
    controls: Vec<Module>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    Holds,
    Refuted,
    /// No constant of the type could be written.
    Unknown,
}

/// The first number in an op's attributes, and its type if it has one.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"([ <(\[])-?\d+\b( : [su]?i\d+)?").expect("the pattern is a literal")
});

/// A type without its parameters.
fn family(ty: &str) -> &str {
    ty.split('<').next().unwrap_or(ty)
}

/// An op without operands in generic form, apart from its result's type.
fn split(spelling: &str) -> Option<(&str, &str)> {
    spelling.rsplit_once(" : () -> ")
}

/// One of `literals`, which are such ops, for each op and family of types.
pub fn distinct_constants<S: AsRef<str>>(literals: impl IntoIterator<Item = S>) -> Vec<String> {
    let key = |text: &String| {
        let (op, ty) = split(text).filter(|it| it.1.starts_with('!') && NUMBER.is_match(it.0))?;
        Some((op.split('(').next()?.to_owned(), family(ty).to_owned()))
    };
    let texts = literals.into_iter().map(|it| it.as_ref().to_owned());
    texts.filter(|it| key(it).is_some()).unique_by(key).take(MAX_SPELLINGS).collect()
}

/// The ops of `module` that may be a dialect's constants, for [`distinct_constants`].
pub fn literals_in(module: &Module) -> impl Iterator<Item = String> {
    let is_literal = |&op: &Op| {
        let is_foreign =
            |&it| matches!(module.type_kind(module.type_of(it)), TypeKind::Dialect { .. });
        module.operands(op).is_empty()
            && module.regions(op).is_empty()
            && matches!(module.results(op), [result] if is_foreign(result))
    };
    let options = PrintOptions::default().generic(true).aliases(false);
    let text = move |op| Some(module.print_op(op, &options).split_once(" = ")?.1.trim().to_owned());
    module.walk(module.root()).filter(is_literal).filter_map(text)
}

impl Claim {
    /// `ty` is lowered to `storage`, in which `bits` are `value` if they are read with a sign.
    pub fn new(spellings: &[String], [ty, storage]: [String; 2], bits: u128, value: i128) -> Self {
        let dialect = ty.trim_start_matches('!').split('.').next().unwrap_or_default();
        let seen = spellings.iter().filter_map(|it| split(it));
        let seen = seen.filter(|(_, theirs)| family(theirs) == family(&ty));
        let mut ops = seen.map(|(op, theirs)| op.replace(theirs, &ty)).collect_vec();
        if ops.is_empty() {
            ops.extend(USUAL_NAMES.map(|it| format!("\"{dialect}.{it}\"() <{{value = 0 : i64}}>")));
        }
        let function = |((op, number), is_retyped): ((&String, &String), bool)| {
            let op = NUMBER.replace(op, |old: &Captures| match old.get(2) {
                Some(_) if is_retyped => format!("{}{number} : {storage}", &old[1]),
                own => format!("{}{number}{}", &old[1], own.map_or("", |it| it.as_str())),
            });
            format!("func.func @f() -> {ty} {{\n%0 = {op} : () -> {ty}\nreturn %0 : {ty}\n}}")
        };
        let options = ParseOptions::default().allow_unregistered(true);
        let functions = |numbers: &[String]| {
            let variants = ops.iter().cartesian_product(numbers).cartesian_product([false, true]);
            let texts = variants.map(function).unique();
            texts.filter_map(|text| Module::parse_with(&text, &options).ok()).collect()
        };
        let constants = functions(&[value.to_string(), bits.to_string()]);
        Self { constants, controls: functions(&["1".to_owned()]), bits, ty }
    }
}

/// What `lower` shows of each of `claims`.
pub(super) fn test(
    target: &dyn Target,
    lower: &Pipeline,
    claims: &[&Claim],
    budget: Budget,
) -> Result<Vec<Proof>, TargetError> {
    let functions = claims.iter().flat_map(|claim| claim.constants.iter().chain(&claim.controls));
    let runs = target.run(lower, &functions.map(Input::from).collect_vec(), budget)?;
    let result =
        |module| Some(Program::new(&module).run("f", &[], Limits::default()).ok()?.results);
    let mut results = runs.into_iter().map(|run| result(run.output.ok()?));
    let mut gives = |functions: &[Module], bits| {
        let results = results.by_ref().take(functions.len()).flatten().collect_vec();
        results.contains(&vec![Datum::Bits(bits)])
    };
    let proof =
        |claim: &&Claim| match (gives(&claim.constants, claim.bits), gives(&claim.controls, 1)) {
            (true, _) => Proof::Holds,
            (false, true) => Proof::Refuted,
            (false, false) => Proof::Unknown,
        };
    Ok(claims.iter().map(proof).collect())
}

#[test]
fn a_constant_is_spelt_as_one_of_a_related_type_is() {
    let seen = distinct_constants([
        r#""my.imm"() <{bits = 3 : i8}> : () -> !my.word<8>"#,
        r#""my.imm"() <{bits = 4 : i32}> : () -> !my.word<32>"#,
        r#""my.undef"() : () -> !my.word<8>"#,
    ]);
    assert_eq!(seen.len(), 1);
    let claim = Claim::new(&seen, ["!my.word<16>", "i16"].map(str::to_owned), 300, 300);
    let wanted = r#""my.imm"() <{bits = 300 : i16}> : () -> !my.word<16>"#;
    assert!(claim.constants.iter().flat_map(literals_in).any(|it| it == wanted));
}
