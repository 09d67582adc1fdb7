//! A draft as a module in the generic form: one function around the op, which takes its operands
//! and returns its results.

use itertools::Itertools;

use super::Definitions;
use super::attributes::SYMBOL;
use super::draft::{Body, Draft, Operand};

/// The name of that function.
pub(crate) const WRAPPER: &str = "f";

/// A value's name and type.
type Named = (String, String);

struct Writer<'a> {
    definitions: &'a Definitions,
    parameters: Vec<Named>,
    /// The ops that define the symbols which are referred to.
    declarations: Vec<String>,
    values: usize,
}

/// What an op can see.
#[derive(Clone, Default)]
struct Scope {
    values: Vec<Named>,
    is_isolated: bool,
}

fn declared(values: &[Named]) -> String {
    values.iter().map(|(name, ty)| format!("{name}: {ty}")).join(", ")
}

fn sizes(counts: impl IntoIterator<Item = usize>) -> String {
    format!("array<i32: {}>", counts.into_iter().join(", "))
}

impl Draft {
    /// `None` if an isolated region needs a value that nothing gives.
    pub fn write(&self, definitions: &Definitions) -> Option<String> {
        let mut writer =
            Writer { definitions, parameters: Vec::new(), declarations: Vec::new(), values: 0 };
        let mut scope = Scope { values: Vec::new(), is_isolated: self.is_top_level };
        let mut body = String::new();
        let (names, types): (Vec<_>, Vec<_>) =
            writer.op(self, &mut scope, &mut body)?.into_iter().unzip();
        if self.is_top_level {
            writer.declarations.push(std::mem::take(&mut body));
        }
        let (names, types) = (names.join(", "), types.join(", "));
        Some(format!(
            "{}\nfunc.func @{WRAPPER}({}) -> ({types}) {{\n{body}\"func.return\"({names}) : ({types}) -> ()\n}}\n",
            writer.declarations.iter().unique().join("\n"),
            declared(&writer.parameters),
        ))
    }
}

impl Writer<'_> {
    fn fresh(&mut self, ty: &str) -> Named {
        self.values += 1;
        (format!("%v{}", self.values), ty.to_owned())
    }

    fn value(&mut self, operand: &Operand, scope: &mut Scope, out: &mut String) -> Option<String> {
        let at_hand = scope.values.iter().rposition(|(_, ty)| *ty == operand.ty);
        if let Some(at) = at_hand.filter(|_| !operand.is_constant) {
            // The next operand of this type gets another value, if there is one.
            scope.values[..=at].rotate_right(1);
            return Some(scope.values[0].0.clone());
        }
        let value = self.fresh(&operand.ty);
        match operand.literal.as_ref().filter(|_| operand.is_constant || scope.is_isolated) {
            Some(literal) => *out += &format!("{} = {literal}\n", value.0),
            None if scope.is_isolated => return None,
            None => self.parameters.push(value.clone()),
        }
        Some(value.0)
    }

    fn op(&mut self, draft: &Draft, scope: &mut Scope, out: &mut String) -> Option<Vec<Named>> {
        let definition = &self.definitions.ops[draft.op];
        let operands = draft.operands.iter().flatten().map(|it| self.value(it, scope, out));
        let operands = operands.collect::<Option<Vec<_>>>()?.join(", ");
        let results = draft.results.iter().flatten().map(|ty| self.fresh(ty)).collect_vec();
        let signature = format!(
            "({}) -> ({})",
            draft.operand_types().join(", "),
            draft.results.iter().flatten().join(", ")
        );
        let inside = match definition.has_trait("IsIsolatedFromAbove") {
            true => Scope { values: Vec::new(), is_isolated: true },
            false => scope.clone(),
        };
        let regions = draft.regions.iter().map(|body| match body {
            Some(body) => self.region(body, inside.clone()),
            None => Some("{}".to_owned()),
        });
        let regions = regions.collect::<Option<Vec<_>>>()?;

        if !results.is_empty() {
            *out += &format!("{} = ", results.iter().map(|it| &it.0).join(", "));
        }
        *out += &format!("\"{}\"({operands})", definition.name);
        let attributes = self.attributes(draft, &signature);
        if definition.has_properties && !attributes.is_empty() {
            *out += &format!(" <{{{attributes}}}>");
        }
        if !regions.is_empty() {
            *out += &format!(" ({})", regions.join(", "));
        }
        if !definition.has_properties {
            *out += &format!(" {{{attributes}}}");
        }
        *out += &format!(" : {signature}\n");
        Some(results)
    }

    fn region(&mut self, body: &Body, mut scope: Scope) -> Option<String> {
        let arguments = body.arguments.iter().map(|ty| self.fresh(ty)).collect_vec();
        let mut out = format!("{{\n^bb0({}):\n", declared(&arguments));
        scope.values.extend(arguments);
        for draft in body.inner.iter().chain(&body.terminator) {
            let results = self.op(draft, &mut scope, &mut out)?;
            scope.values.extend(results);
        }
        Some(out + "}")
    }

    /// The drawn attributes, and those that follow from the rest of the op.
    fn attributes(&mut self, draft: &Draft, signature: &str) -> String {
        let definition = &self.definitions.ops[draft.op];
        let mut entries = Vec::new();
        for (field, value) in definition.attributes.iter().zip(&draft.attributes) {
            let divided = (definition.operands.iter())
                .position(|group| group.segments.as_ref() == Some(&field.name));
            let value = match (value, divided, draft.regions.first()) {
                (_, Some(group), _) => sizes([draft.operands[group].len()]),
                (_, _, Some(Some(body))) if field.name == "function_type" => {
                    let results = body.terminator.iter().flat_map(Draft::operand_types).join(", ");
                    format!("({}) -> ({results})", body.arguments.join(", "))
                }
                (Some(value), ..) if value.contains(SYMBOL) => {
                    value.replace(SYMBOL, &self.symbol(draft, signature))
                }
                (Some(value), ..) => value.clone(),
                (None, ..) => continue,
            };
            entries.push(format!("{} = {value}", field.name));
        }
        if definition.has_trait("AttrSizedOperandSegments") {
            let sizes = sizes(draft.operands.iter().map(Vec::len));
            entries.push(format!("operandSegmentSizes = {sizes}"));
        }
        if definition.has_trait("AttrSizedResultSegments") {
            let sizes = sizes(draft.results.iter().map(Vec::len));
            entries.push(format!("resultSegmentSizes = {sizes}"));
        }
        entries.join(", ")
    }

    /// Declares what `draft` refers to: a symbol of the dialect's, or a function that it could call.
    fn symbol(&mut self, draft: &Draft, signature: &str) -> String {
        let (name, declaration) = draft.symbol.clone().unwrap_or_else(|| {
            // Equal names must mean equal declarations, since programs gather many.
            let hash = signature
                .bytes()
                .fold(0u32, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()));
            (format!("d{hash}"), format!("func.func private @d{hash}{signature}"))
        });
        self.declarations.push(declaration);
        format!("@{name}")
    }
}
