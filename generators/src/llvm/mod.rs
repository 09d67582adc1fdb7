//! Programs in the LLVM dialect, for its folders, its inliner, `mem2reg` and `sroa`.
//!
//! The dialect is not in the op table, so a program is written as text in the generic form of
//! release 22, with the default properties that its tools print. The entry is a `func.func`, which
//! everything else knows how to call.

mod control;
mod memory;
mod types;
mod values;

use std::fmt::Write;

use arbitrary::Unstructured;
use irsmith_ir::Module;
use itertools::Itertools;

use self::types::Ty;
use crate::choices::Choices;

/// How many of its last scalars the entry function returns, besides what is in memory.
const RESULTS: usize = 6;

#[derive(Clone, Debug)]
struct Value {
    name: String,
    ty: Ty,
    /// For a pointer, what it is known to point to.
    pointee: Option<Ty>,
}

/// A function that can be called.
#[derive(Clone)]
struct Callee {
    name: String,
    parameters: Vec<Value>,
    result: Ty,
}

struct Writer<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    /// The finished functions and globals.
    module: String,
    /// The body of the function that is being written.
    body: String,
    /// The values that dominate the end of that.
    scope: Vec<Value>,
    callees: Vec<Callee>,
    globals: Vec<(String, Ty)>,
    /// The few scalar types of this program.
    scalars: Vec<Ty>,
    /// The productions that it uses, some of them several times.
    productions: Vec<Production>,
    /// Whether it may have ops of `scf`.
    has_regions: bool,
    names: usize,
    depth: usize,
}

type Production = fn(&mut Writer) -> Option<()>;

/// A module whose function `entry` has about `ops` ops.
pub(crate) fn module(u: &mut Unstructured, entry: &str, ops: usize, has_regions: bool) -> Module {
    let scalars = types::draw_scalars(u);
    let mut productions = vec![values::PRODUCTIONS[0]];
    for group in [values::PRODUCTIONS, memory::PRODUCTIONS, control::PRODUCTIONS] {
        let odds = u.one_of(&[50, 15, 85]);
        productions.extend(group.iter().filter(|_| u.chance(odds)));
    }
    let (module, body, scope, callees, globals) = Default::default();
    let mut writer = Writer {
        u,
        module,
        body,
        scope,
        callees,
        globals,
        scalars,
        productions,
        has_regions,
        names: 0,
        depth: 0,
    };
    for _ in 0..writer.u.one_of(&[0, 0, 1, 2]) {
        writer.global();
    }
    for _ in 0..writer.u.one_of(&[0, 1, 2, 1]) {
        writer.helper(ops / 8);
    }
    writer.entry(entry, ops / 3);
    Module::parse(&writer.module).expect("the generator writes the generic form")
}

fn names(values: &[Value]) -> String {
    values.iter().map(|value| &value.name).join(", ")
}

fn types(values: &[Value]) -> String {
    values.iter().map(|value| &value.ty).join(", ")
}

fn declarations(values: &[Value]) -> String {
    values.iter().map(|value| format!("{}: {}", value.name, value.ty)).join(", ")
}

impl Writer<'_, '_> {
    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn fresh(&mut self, ty: Ty) -> Value {
        Value { name: self.name("%v"), ty, pointee: None }
    }

    /// Writes `llvm.NAME`. `extras` stand between its operands and its type.
    fn write(&mut self, name: &str, operands: &[Value], extras: &str, result: &str) {
        let (names, types) = (names(operands), types(operands));
        let _ = writeln!(self.body, "\"llvm.{name}\"({names}){extras} : ({types}) -> {result}");
    }

    /// An op without a result.
    fn effect(&mut self, name: &str, operands: &[Value], properties: &str) {
        self.write(name, operands, &wrapped(properties), "()");
    }

    /// An op whose result is not offered to later ones.
    fn hidden(&mut self, name: &str, operands: &[Value], properties: &str, ty: &Ty) -> Value {
        let result = self.fresh(ty.clone());
        let _ = write!(self.body, "{} = ", result.name);
        self.write(name, operands, &wrapped(properties), &ty.to_string());
        result
    }

    fn op(&mut self, name: &str, operands: &[Value], properties: &str, ty: &Ty) -> Value {
        let result = self.hidden(name, operands, properties, ty);
        self.scope.push(result.clone());
        result
    }

    /// A recent value that `fits`.
    fn find(&mut self, fits: impl Fn(&Value) -> bool) -> Option<Value> {
        let positions = self.scope.iter().positions(fits).collect_vec();
        Some(self.scope[self.u.recent(&positions)?].clone())
    }

    /// A value of type `ty`, which is not a pointer.
    fn operand(&mut self, ty: &Ty) -> Value {
        let found = self.find(|value| value.ty == *ty).filter(|_| !self.u.chance(25));
        found.unwrap_or_else(|| self.constant(ty))
    }

    fn statements(&mut self, count: usize) {
        for _ in 0..count {
            let production = self.u.one_of(&self.productions);
            // One that finds nothing to work on has still written only valid ops.
            production(self);
        }
    }

    fn entry(&mut self, name: &str, statements: usize) {
        let count = self.u.between(1, 4);
        let parameters = (0..count).map(|_| self.scalar_type()).collect_vec();
        let parameters = parameters.into_iter().map(|ty| self.fresh(ty)).collect_vec();
        self.scope.clone_from(&parameters);
        self.statements(statements + 1);
        let mut results =
            self.scope.iter().filter(|it| it.ty.is_number()).tail(RESULTS).cloned().collect_vec();
        results.extend(self.read_back());
        let (body, returned) = (std::mem::take(&mut self.body), types(&results));
        let _ = writeln!(
            self.module,
            "func.func @{name}({}) -> ({returned}) {{\n{body}return {} : {returned}\n}}",
            declarations(&parameters),
            names(&results)
        );
    }
}

fn wrapped(properties: &str) -> String {
    if properties.is_empty() { String::new() } else { format!(" <{{{properties}}}>") }
}
