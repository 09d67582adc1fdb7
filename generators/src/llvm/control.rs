//! Branches, counted loops, functions and calls.

use std::fmt::Write;

use itertools::Itertools;

use super::values::{NO_FAST_MATH, NO_OVERFLOW_FLAGS};
use super::{Callee, Production, Ty, Value, Writer, declarations};
use crate::choices::Choices;

pub(super) const PRODUCTIONS: &[Production] = &[branch, counted_loop, call, call, region, region];

const MAX_DEPTH: usize = 2;

impl Writer<'_, '_> {
    fn label(&mut self, block: &str, arguments: &[Value]) {
        let _ = writeln!(self.body, "{block}({}):", declarations(arguments));
    }

    fn jump(&mut self, block: &str, arguments: &[Value]) {
        self.write("br", arguments, &format!("[{block}]"), "()");
    }

    /// A few statements whose values go out of scope, and then a value of type `ty`.
    fn nested(&mut self, ty: &Ty) -> Value {
        let (outer, count) = (self.scope.len(), self.u.below(4));
        self.depth += 1;
        self.statements(count);
        self.depth -= 1;
        let result = self.operand(ty);
        self.scope.truncate(outer);
        result
    }

    /// Adds a function that later ones may call.
    pub(super) fn helper(&mut self, statements: usize) {
        let (mut parameters, mut attributes) = (Vec::new(), Vec::new());
        for _ in 0..self.u.between(1, 3) {
            let ty = self.any_type(1);
            let is_pointer = self.u.chance(55);
            let is_copied = is_pointer && self.u.chance(45);
            attributes.push(if is_copied {
                format!("{{llvm.byval = {ty}}}")
            } else {
                "{}".to_owned()
            });
            parameters.push(if is_pointer {
                Value { pointee: Some(ty), ..self.fresh(Ty::Pointer) }
            } else {
                self.fresh(ty)
            });
        }
        self.scope.clone_from(&parameters);
        self.label("^entry", &parameters);
        self.statements(statements + 1);
        let result = self
            .find(|value| value.ty != Ty::Pointer)
            .unwrap_or_else(|| self.constant(&Ty::int(32)));
        self.effect("return", std::slice::from_ref(&result), "");

        let (name, body) = (self.name("h"), std::mem::take(&mut self.body));
        let signature = format!(
            "{} ({})",
            result.ty.nested(),
            parameters.iter().map(|it| it.ty.nested()).join(", ")
        );
        let has_attributes = attributes.iter().any(|it| it != "{}");
        let attributes = if has_attributes {
            format!("arg_attrs = [{}], ", attributes.join(", "))
        } else {
            String::new()
        };
        let _ = writeln!(
            self.module,
            "\"llvm.func\"() <{{CConv = #llvm.cconv<ccc>, {attributes}function_type = !llvm.func<{signature}>, \
             linkage = #llvm.linkage<internal>, sym_name = \"{name}\", sym_visibility = \"private\", \
             visibility_ = 0 : i64}}> ({{\n{body}}}) : () -> ()"
        );
        self.callees.push(Callee { name, parameters, result: result.ty });
    }
}

/// A conditional branch or a switch, whose arms meet again with a value.
fn branch(w: &mut Writer) -> Option<()> {
    (w.depth < MAX_DEPTH).then_some(())?;
    let (ty, end) = (w.any_type(0), w.name("^b"));
    let arms = (0..if w.u.chance(25) { 3 } else { 2 }).map(|_| w.name("^b")).collect_vec();
    let targets = format!("[{}] <{{operandSegmentSizes = array<i32: 1, 0, 0>", arms.join(", "));
    if arms.len() == 2 {
        let condition = w.condition();
        w.write("cond_br", &[condition], &format!("{targets}}}>"), "()");
    } else {
        let flag = w.index_below(&Ty::int(32), 4);
        let cases =
            "case_operand_segments = array<i32: 0, 0>, case_values = dense<[1, 2]> : vector<2xi32>";
        w.write("switch", &[flag], &format!("{targets}, {cases}}}>"), "()");
    }
    for arm in arms {
        w.label(&arm, &[]);
        let value = w.nested(&ty);
        w.jump(&end, &[value]);
    }
    let joined = w.fresh(ty);
    w.label(&end, std::slice::from_ref(&joined));
    w.scope.push(joined);
    Some(())
}

/// A loop of up to three trips that carries a value.
fn counted_loop(w: &mut Writer) -> Option<()> {
    (w.depth < MAX_DEPTH).then_some(())?;
    let (count, ty) = (Ty::int(32), w.any_type(0));
    let [header, body, end] = [(); 3].map(|()| w.name("^b"));
    let (limit, initial) = (w.index_below(&count, 4), [w.integer(&count, 0), w.operand(&ty)]);
    w.jump(&header, &initial);

    let carried = [w.fresh(count.clone()), w.fresh(ty.clone())];
    w.label(&header, &carried);
    w.scope.extend(carried.clone());
    let goes_on =
        w.hidden("icmp", &[carried[0].clone(), limit], "predicate = 6 : i64", &Ty::int(1));
    let targets = format!("[{body}, {end}] <{{operandSegmentSizes = array<i32: 1, 0, 0>}}>");
    w.write("cond_br", &[goes_on], &targets, "()");

    w.label(&body, &[]);
    let (value, operands) = (w.nested(&ty), [carried[0].clone(), w.integer(&count, 1)]);
    let next = w.hidden("add", &operands, NO_OVERFLOW_FLAGS, &count);
    w.jump(&header, &[next, value]);
    w.label(&end, &[]);
    Some(())
}

/// Statements inside an op of `scf`, as a partial lowering leaves them. Those in the parallel one
/// are a race if they write what is outside, and such a program is not compared.
fn region(w: &mut Writer) -> Option<()> {
    (w.depth < MAX_DEPTH && w.has_regions).then_some(())?;
    let (counter, trips) = (w.name("%v"), w.u.between(1, 3));
    let header = match w.u.below(3) {
        0 => format!("scf.if {}", w.condition().name),
        1 => format!("scf.forall ({counter}) in ({trips})"),
        _ => {
            let [lower, upper, step] = [0, trips, 1].map(|bound| {
                let name = w.name("%v");
                let _ = writeln!(w.body, "{name} = arith.constant {bound} : index");
                name
            });
            format!("scf.for {counter} = {lower} to {upper} step {step}")
        }
    };
    let _ = writeln!(w.body, "{header} {{");
    // The region has only one block.
    let (outer, depth) = (w.scope.len(), std::mem::replace(&mut w.depth, MAX_DEPTH));
    let count = w.u.below(3);
    if count == 0 || w.u.chance(30) {
        call(w);
    }
    w.statements(count);
    w.depth = depth;
    w.scope.truncate(outer);
    w.body += "}\n";
    Some(())
}

fn call(w: &mut Writer) -> Option<()> {
    let Callee { name, parameters, result } = w.callees.get(w.u.below(w.callees.len()))?.clone();
    let argument = |parameter: &Value| match &parameter.pointee {
        Some(pointee) => w.pointer_to(pointee),
        None => w.operand(&parameter.ty),
    };
    let arguments = parameters.iter().map(argument).collect_vec();
    let properties = format!(
        "CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @{name}, {NO_FAST_MATH}, \
         op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: {}, 0>",
        arguments.len()
    );
    w.op("call", &arguments, &properties, &result);
    Some(())
}
