//! From a pattern set to a conversion.

use irsmith_ir::{Builtin, Context, Ir, Module, NewOp, Op};

use super::{Accepts, LegalityRule, Materializer, PatternSet, Script, Stock, TypeRule, When, run};
use crate::conversion::{
    Conversion, ConversionError, Converted, Legality, Pattern, Target, TypeConverter, stock,
};

/// The attribute that counts how often an op was marked.
pub const MARK: &str = "t.mark";

/// The dialect of the ops that a pattern set's materializations build.
pub const GLUE_DIALECT: &str = "glue";

pub(super) fn marks(ir: &Ir, op: Op) -> i128 {
    ir.attribute(op, MARK).and_then(|attr| ir.as_int(attr)).unwrap_or_default()
}

impl PatternSet {
    /// Converts `module`, as [`Conversion::run`] does.
    pub fn apply(&self, module: &mut Module) -> Result<Vec<Op>, ConversionError> {
        let (converter, root) = (self.type_converter(), module.root());
        self.conversion(module, &converter).run(module, root, self.config)
    }

    /// The set's type rules and materializations.
    pub fn type_converter(&self) -> TypeConverter {
        let mut converter = TypeConverter::new();
        for TypeRule { from, to } in self.types.iter().cloned() {
            match to {
                Some(to) => converter.map(from, to),
                None => converter.rule(move |_, _, ty| {
                    if ty == from { Converted::Impossible } else { Converted::Undecided }
                }),
            };
        }
        for (position, &Materializer { direction, accepts }) in
            self.materializers.iter().enumerate()
        {
            converter.materialize(direction, move |builder, inputs, types| {
                // It builds before it decides, so that the driver has something to take back.
                let kind = builder.kind_named(&format!("{GLUE_DIALECT}.{direction}{position}"));
                let new = NewOp::new(kind).operands(inputs.to_vec()).results(types.to_vec());
                Some(builder.build(new)).filter(|_| match accepts {
                    Accepts::Any => true,
                    Accepts::Inputs => !inputs.is_empty(),
                    Accepts::Only(ty) => types[0] == ty,
                    Accepts::Never => false,
                })
            });
        }
        converter
    }

    /// The set's target and patterns, scripts first, for modules in `context`.
    pub fn conversion<'a>(
        &'a self,
        context: &Context,
        converter: &'a TypeConverter,
    ) -> Conversion<'a> {
        let mut conversion = Conversion::new();
        for rule in &self.rules {
            add_rule(&mut conversion.target, rule, converter);
        }
        conversion.target.legal(Builtin::Module.name());
        for script in &self.scripts {
            conversion.add(pattern(script, context, converter));
        }
        for group in &self.stock {
            match group {
                Stock::Functions => stock::functions(&mut conversion, converter),
                Stock::Scf => stock::structural_scf(&mut conversion, converter),
                Stock::ScfToCf => conversion.patterns.extend(stock::scf_to_cf()),
            }
        }
        conversion
    }
}

fn add_rule<'a>(target: &mut Target<'a>, rule: &LegalityRule, converter: &'a TypeConverter) {
    let (name, when) = (rule.name.as_str(), rule.when);
    match when {
        // MLIR has only a callback for `*`, which bears on the order of patterns.
        When::Legal | When::Illegal if name == "*" => {
            target.dynamic(name, move |_, _| when == When::Legal)
        }
        When::Legal => target.legal(name),
        When::Illegal => target.illegal(name),
        When::Typed => target.dynamic(name, |ir, op| {
            converter.are_legal(ir, ir.operands(op)) && converter.are_legal(ir, ir.results(op))
        }),
        When::Marked => target.dynamic(name, |ir, op| marks(ir, op) >= 1),
        When::MarkedTwice => target.dynamic(name, |ir, op| marks(ir, op) >= 2),
        When::Undecided => target.dynamic(name, |_, _| Legality::Unknown),
    };
    if rule.recursive {
        target.recursive(name);
    }
}

fn pattern<'a>(script: &'a Script, context: &Context, converter: &'a TypeConverter) -> Pattern<'a> {
    let mut pattern =
        Pattern::any(|rewriter, op, operands| run::run(script, rewriter, op, operands));
    pattern.name = script.root.as_deref().unwrap_or("*").to_owned();
    pattern.root = script.root.as_deref().map(|name| context.kind_named(name));
    pattern.benefit = script.benefit;
    pattern.generates = script.generates.iter().map(|name| context.kind_named(name)).collect();
    pattern.recursive = script.recursion > 0;
    pattern.converter = script.converter.then_some(converter);
    pattern
}
