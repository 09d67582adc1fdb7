//! One way to write an op that the tool accepts.

use std::sync::Arc;

use irsmith_ir::{Context, Func, Module, Op, ParseOptions, PrintOptions, TypeKind};

use crate::definitions::WRAPPER;
use crate::mutate::attributes;

/// All in it is text, so that it can go into a module of any context.
#[derive(Debug)]
pub(super) struct Form {
    /// A module in which one function has the op, after any constants that it needs.
    pub text: String,
    /// The types of that function's arguments and results.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// The op alone, without its result's name, if it makes one value from nothing.
    pub literal: Option<String>,
    pub symbol: Option<Symbol>,
    /// The op's attributes.
    pub attributes: Vec<(String, String)>,
    /// Whether the user's lowering, if there is one, takes it to ops that we can run.
    pub is_lowered: bool,
}

/// An op that stands in the module and has a name.
#[derive(Debug)]
pub(super) struct Symbol {
    pub name: String,
    pub definition: String,
    /// A type that it has as an attribute.
    pub ty: Option<String>,
}

pub(super) fn parse(text: &str, context: &Arc<Context>) -> Option<Module> {
    let options = ParseOptions::default().allow_unregistered(true).context(context.clone());
    Module::parse_with(text, &options).ok()
}

pub(super) fn print(module: &Module) -> String {
    module.print(&PrintOptions::default().aliases(false))
}

/// The function of a form's module.
pub(super) fn wrapper(module: &Module) -> Option<Op> {
    let is_it = |&op: &Op| module.kind(op) == Func::Func && module.symbol_name(op) == Some(WRAPPER);
    module.ops(module.body()).find(is_it)
}

/// The op that a form's function is about.
pub(super) fn subject(module: &Module) -> Option<Op> {
    module.previous_op(module.last_op(module.entry_block(wrapper(module)?, 0)?)?)
}

pub(super) fn symbol_name(module: &Module, op: Op) -> Option<&str> {
    module.as_str(attributes::get(module, op, "sym_name")?)
}

impl Form {
    pub fn new(module: &Module, is_lowered: bool) -> Option<Self> {
        let function = wrapper(module)?;
        let (inputs, outputs) = module.function_signature(function)?;
        let names = |types: &[_]| types.iter().map(|&ty| module.type_to_string(ty)).collect();
        let alone = |op| module.print_op(op, &PrintOptions::default().generic(true).aliases(false));
        let op = subject(module).or(module.previous_op(function))?;
        let is_literal = subject(module).is_some()
            && outputs.len() == 1
            && module.operands(op).is_empty()
            && module.regions(op).is_empty()
            && module.symbol_uses(op).is_empty();
        let symbol = symbol_name(module, op).filter(|_| subject(module).is_none()).map(|name| {
            let mut types = attributes::all(module, op).filter_map(|it| module.as_type(it.1));
            let ty = types.find(|&ty| !matches!(module.type_kind(ty), TypeKind::Function { .. }));
            let ty = ty.map(|ty| module.type_to_string(ty));
            Symbol { name: name.to_owned(), definition: alone(op), ty }
        });
        Some(Self {
            text: print(module),
            inputs: names(inputs),
            outputs: names(outputs),
            literal: is_literal
                .then(|| Some(alone(op).split_once(" = ")?.1.trim().to_owned()))
                .flatten(),
            symbol: symbol.filter(|_| module.symbol_uses(op).is_empty()),
            attributes: described(module, op),
            is_lowered,
        })
    }

    pub fn types(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().chain(&self.outputs).map(String::as_str)
    }

    pub fn has_signature_of(&self, other: &Self) -> bool {
        self.inputs == other.inputs && self.outputs == other.outputs
    }
}

/// The attributes of `op` that mean the same anywhere and are of a modest size, as text.
pub(super) fn described(module: &Module, op: Op) -> Vec<(String, String)> {
    let all =
        attributes::all(module, op).map(|(name, it)| (name.to_owned(), module.attr_to_string(it)));
    all.filter(|(_, text)| text.len() < 1000 && !text.contains('@')).collect()
}
