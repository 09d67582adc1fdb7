//! Every integer op on every pair of bytes. `index` takes them sign-extended.

use std::fmt::Write;

use irsmith_interp::{Limits, Program, Stop};
use irsmith_ir::{AttrKind, Datum, Module};
use irsmith_jit::{Compiled, Trap};
use irsmith_passes::Step;
use itertools::{Itertools, iproduct};

use crate::{disagreement, elements, mapped, parse, tensor};

const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// An op that defines `%r` from `%x0` and `%x1`, with `IN` and `OUT` for its types.
struct Case {
    text: String,
    input: &'static str,
    output: &'static str,
}

type Pair = (i8, i8);

impl Case {
    fn new(text: String, input: &'static str, output: &'static str) -> Self {
        Self { text, input, output }
    }

    fn spelled(&self, shape: impl Fn(&str) -> String) -> String {
        self.text.replace("IN", &shape(self.input)).replace("OUT", &shape(self.output))
    }

    fn arguments(&self, pairs: &[Pair]) -> [Datum; 2] {
        [
            tensor(pairs.iter().map(|pair| pair.0 as u128)),
            tensor(pairs.iter().map(|pair| pair.1 as u128)),
        ]
    }

    fn is_undefined(&self, (a, b): Pair) -> bool {
        let overflows = self.text.contains("divsi") && (a, b) == (i8::MIN, -1);
        (self.text.contains("div") || self.text.contains("rem")) && b == 0 || overflows
    }

    /// The result of canonicalizing the op on constants, for each pair. `index` has no vectors.
    fn folded(&self, pairs: &[Pair]) -> Vec<Option<u128>> {
        let mut body = String::new();
        let (results, types) = if self.text.contains("index.") {
            for value in i8::MIN..=i8::MAX {
                writeln!(body, "%c{} = arith.constant {value} : {}", value as u8, self.input)
                    .unwrap();
            }
            let op = self.spelled(str::to_owned);
            for (at, &(a, b)) in pairs.iter().enumerate() {
                let op = op
                    .replace("%x0", &format!("%c{}", a as u8))
                    .replace("%x1", &format!("%c{}", b as u8));
                writeln!(body, "{}", op.replace("%r", &format!("%r{at}"))).unwrap();
            }
            (
                (0..pairs.len()).map(|at| format!("%r{at}")).join(", "),
                vec![self.output; pairs.len()].join(", "),
            )
        } else {
            let vector = |element: &str| format!("vector<{}x{element}>", pairs.len());
            let (left, right): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
            writeln!(body, "%x0 = arith.constant dense<{left:?}> : {}", vector(self.input))
                .unwrap();
            writeln!(body, "%x1 = arith.constant dense<{right:?}> : {}", vector(self.input))
                .unwrap();
            body += &self.spelled(vector);
            ("%r".to_owned(), vector(self.output))
        };
        let mut module = parse(&format!(
            "func.func @f() -> ({types}) {{\n{body}\nreturn {results} : {types}\n}}"
        ));
        Step::new("canonicalize").run(&mut module).unwrap();
        returned_constants(&module).into_iter().cycle().take(pairs.len()).collect()
    }

    fn check(&self) {
        let name = &self.text;
        let module = mapped(&self.spelled(str::to_owned), &[self.input; 2], self.output);
        let (program, compiled) = (Program::new(&module), Compiled::new(&module).unwrap());
        let limits = Limits::default().with_fuel(1 << 20);
        let second = if name.contains("%x1") { i8::MIN..=i8::MAX } else { 1..=1 };
        let (undefined, defined): (Vec<_>, Vec<_>) =
            iproduct!(i8::MIN..=i8::MAX, second).partition(|&pair| self.is_undefined(pair));

        for &pair in &undefined {
            let arguments = self.arguments(&[pair]);
            let (stop, trap) =
                (program.run("f", &arguments, limits), compiled.run("f", &arguments, 9));
            assert!(matches!(stop, Err(Stop::Undefined { .. })), "{name} {pair:?}");
            assert!(
                matches!(trap, Err(Trap::DivisionByZero | Trap::DivisionOverflow)),
                "{name} {pair:?}"
            );
        }

        let arguments = self.arguments(&defined);
        let expected = program.run("f", &arguments, limits).unwrap();
        assert_eq!(disagreement(&compiled, &arguments, &expected), None, "{name}");

        // The folders leave poison, and the doubtful remainder of the minimum by -1, for run time.
        let answers = defined.iter().zip(elements(&expected.results[0]));
        let (pairs, answers): (Vec<_>, Vec<_>) = answers
            .filter(|&(&pair, _)| !(name.contains("remsi") && pair == (i8::MIN, -1)))
            .filter_map(
                |(&pair, answer)| {
                    if let Datum::Bits(bits) = *answer { Some((pair, bits)) } else { None }
                },
            )
            .unzip();
        let folded = self.folded(&pairs);
        for ((pair, answer), folded) in pairs.iter().zip(answers).zip(&folded) {
            // An `index` op folds only where a 32-bit target would agree.
            let may_stay = folded.is_none() && name.contains("index.");
            assert!(
                may_stay || *folded == Some(answer),
                "{name} {pair:?}: {folded:?}, not {answer}"
            );
        }
        assert!(folded.iter().flatten().count() * 8 >= pairs.len(), "{name} hardly folds");
    }
}

fn returned_constants(module: &Module) -> Vec<Option<u128>> {
    let function = module.first_op(module.body()).unwrap();
    let terminator = module.last_op(module.entry_block(function, 0).unwrap()).unwrap();
    let constants = module.operands(terminator).iter().map(|&value| module.constant_value(value));
    let bits = constants.flat_map(|constant| match constant.map(|it| module.attr_kind(it)) {
        Some(AttrKind::Dense { elements, .. }) => elements.iter().copied().map(Some).collect(),
        _ => vec![constant.and_then(|it| module.as_bits(it))],
    });
    bits.collect()
}

fn check_arith(names: &str, flags: &[&str]) {
    for (name, flag) in iproduct!(names.split(' '), flags) {
        Case::new(format!("%r = arith.{name} %x0, %x1 {flag} : IN"), "i8", "i8").check();
    }
}

#[test]
fn arith_that_may_overflow() {
    check_arith("addi subi muli shli", &["", "overflow<nsw>", "overflow<nuw>"]);
}

#[test]
fn other_binary_arith() {
    check_arith("divsi divui shrsi shrui", &["", "exact"]);
    check_arith(
        "andi ori xori minsi minui maxsi maxui remsi remui ceildivsi ceildivui floordivsi",
        &[""],
    );
    for name in ["mulsi_extended", "mului_extended"] {
        Case::new(format!("%low, %r = arith.{name} %x0, %x1 : IN"), "i8", "i8").check();
        Case::new(format!("%r, %high = arith.{name} %x0, %x1 : IN"), "i8", "i8").check();
    }
    Case::new("%sum, %r = arith.addui_extended %x0, %x1 : IN, OUT".to_owned(), "i8", "i1").check();
    for predicate in PREDICATES {
        Case::new(format!("%r = arith.cmpi {predicate}, %x0, %x1 : IN"), "i8", "i1").check();
    }
}

#[test]
fn casts() {
    for (cast, input, output) in [
        ("arith.extsi %x0", "i8", "i13"),
        ("arith.extui %x0", "i8", "i128"),
        ("arith.trunci %x0", "i8", "i3"),
        ("arith.trunci %x0 overflow<nsw>", "i8", "i3"),
        ("arith.trunci %x0 overflow<nuw>", "i8", "i3"),
        ("arith.index_cast %x0", "i8", "index"),
        ("arith.index_castui %x0", "i8", "index"),
        ("arith.index_cast %x0", "index", "i8"),
        ("index.casts %x0", "i8", "index"),
        ("index.castu %x0", "i8", "index"),
        ("index.casts %x0", "index", "i128"),
        ("index.castu %x0", "index", "i8"),
    ] {
        Case::new(format!("%r = {cast} : IN to OUT"), input, output).check();
    }
}

#[test]
fn index_arithmetic() {
    let names = "add sub mul and or xor shl shrs shru mins minu maxs maxu \
                 divs divu rems remu ceildivs ceildivu floordivs";
    for name in names.split(' ') {
        Case::new(format!("%r = index.{name} %x0, %x1"), "index", "index").check();
    }
}

#[test]
fn index_comparisons() {
    for predicate in PREDICATES {
        Case::new(format!("%r = index.cmp {predicate}(%x0, %x1)"), "index", "i1").check();
    }
}
