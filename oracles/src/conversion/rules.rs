//! What a pattern set says of types and legality, worked out without the driver's own code.

use irsmith_ir::{Builtin, Func, Ir, Op, Type, Value};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::stock::{FUNCTION_OPS, SCF_OPS};
use irsmith_passes::conversion::{Direction, Legality};
use irsmith_passes::script::{Accepts, MARK, Stock, When};

/// When the ops that go by some name are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// All alike, and the driver knows it.
    Fixed(bool),
    /// All alike, but through a callback. `None` is no opinion.
    Answer(Option<bool>),
    /// By the types of the results, and of the operands after this many.
    Typed(usize),
    /// By the types of a function and its blocks.
    Signature,
    /// By having this many marks.
    Marked(i128),
}

pub(crate) struct Rules<'a> {
    set: &'a PatternSet,
    /// One for each name.
    pub tests: Vec<(&'a str, Test)>,
}

impl<'a> Rules<'a> {
    pub fn new(set: &'a PatternSet) -> Self {
        let mut tests = Vec::new();
        let mut add = |name, test| {
            tests.retain(|&(other, _)| other != name);
            tests.push((name, test));
        };
        for rule in &set.rules {
            let test = match rule.when {
                when @ (When::Legal | When::Illegal) if rule.name == "*" => {
                    Test::Answer(Some(when == When::Legal))
                }
                when @ (When::Legal | When::Illegal) => Test::Fixed(when == When::Legal),
                When::Typed => Test::Typed(0),
                When::Marked => Test::Marked(1),
                When::MarkedTwice => Test::Marked(2),
                When::Undecided => Test::Answer(None),
            };
            add(rule.name.as_str(), test);
        }
        add(Builtin::Module.name(), Test::Fixed(true));
        for (group, ops) in [(Stock::Functions, FUNCTION_OPS), (Stock::Scf, SCF_OPS)] {
            for &(kind, control) in ops.iter().filter(|_| set.stock.contains(&group)) {
                add(kind.name().unwrap_or_default(), Test::Typed(control));
            }
        }
        if set.stock.contains(&Stock::Functions) {
            add(Func::Func.name(), Test::Signature);
        }
        Self { set, tests }
    }

    pub fn test(&self, op: &str) -> Option<Test> {
        let about = |name| self.tests.iter().find(|test| test.0 == name).map(|test| test.1);
        about(op).or_else(|| about(op.split('.').next()?)).or_else(|| about("*"))
    }

    pub fn legality(&self, ir: &Ir, op: Op) -> Legality {
        let stay = |values: &[Value]| self.all_stay(&ir.types_of(values));
        Legality::from(match self.test(ir.op_name(op)) {
            None | Some(Test::Answer(None)) => return Legality::Unknown,
            Some(Test::Fixed(legal) | Test::Answer(Some(legal))) => legal,
            Some(Test::Typed(control)) => {
                stay(ir.results(op)) && stay(ir.operands(op).get(control..).unwrap_or_default())
            }
            Some(Test::Signature) => {
                self.has_legal_type(ir, op) && ir.child_blocks(op).all(|it| stay(ir.arguments(it)))
            }
            Some(Test::Marked(least)) => {
                ir.attribute(op, MARK).and_then(|attr| ir.as_int(attr)) >= Some(least)
            }
        })
    }

    pub fn has_legal_type(&self, ir: &Ir, function: Op) -> bool {
        let (inputs, results) = ir.function_signature(function).unwrap_or_default();
        self.all_stay(inputs) && self.all_stay(results)
    }

    pub fn is_recursive(&self, op: &str) -> bool {
        self.set.rules.iter().any(|rule| rule.recursive && rule.name == op)
    }

    pub fn convert(&self, ty: Type) -> Option<Vec<Type>> {
        let rule = self.set.types.iter().find(|rule| rule.from == ty);
        rule.map_or(Some(vec![ty]), |rule| rule.to.clone())
    }

    fn all_stay(&self, types: &[Type]) -> bool {
        types.iter().all(|&ty| self.convert(ty).is_some_and(|to| to == [ty]))
    }

    /// The position of the first callback that makes `to` from this many inputs.
    pub fn callback(&self, direction: Direction, inputs: usize, to: &[Type]) -> Option<usize> {
        self.set.materializers.iter().position(|callback| {
            callback.direction == direction
                && match callback.accepts {
                    Accepts::Any => true,
                    Accepts::Inputs => inputs > 0,
                    Accepts::Only(ty) => to.first() == Some(&ty),
                    Accepts::Never => false,
                }
        })
    }
}
