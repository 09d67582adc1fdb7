//! Large modules, in the shapes that show up quadratic code.

use std::fmt::Write;

use arbitrary::Unstructured;
use irsmith::generators::{Config, entropy, program};
use irsmith::ir::PrintOptions;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// Generated programs of every dialect that mlir-opt has, each in a module of its own
    Programs,
    /// Small functions, all called from `@main`
    Functions,
    /// One long block: a chain of uses from end to end, and constants that all of it uses
    OneFunction,
    /// One function of many blocks, in diamonds
    Blocks,
}

impl Shape {
    /// Those that have a `@main`, which runs nearly all their ops.
    pub const RUNNABLE: [Self; 3] = [Self::Functions, Self::OneFunction, Self::Blocks];

    pub fn name(self) -> &'static str {
        match self {
            Self::Programs => "programs",
            Self::Functions => "functions",
            Self::OneFunction => "one-function",
            Self::Blocks => "blocks",
        }
    }

    /// The text of a module with about `ops` ops.
    pub fn text(self, ops: usize) -> String {
        let steps = ops / STEP_OPS;
        match self {
            Self::Programs => programs(|ops_so_far, _| ops_so_far >= ops),
            Self::Functions => functions(ops / (STEP_OPS + CONSTANT_OPS + 3)),
            Self::OneFunction => {
                let body = (0..steps).map(|at| step(at, &format!("%v{at}"), &next(at)));
                main_function(&body.collect::<String>(), steps)
            }
            Self::Blocks => blocks(ops / (STEP_OPS + 5)),
        }
    }
}

/// Generated programs, until `is_enough(ops, lines)`.
pub fn programs(is_enough: impl Fn(usize, usize) -> bool) -> String {
    let mut config = Config::default();
    config.calls = 1;
    config.allowed = config.allowed.filter(|feature| feature.dialect() != "RT");
    let (mut text, mut count, mut ops, mut lines) = (String::new(), 0, 0, 0);
    while !is_enough(ops, lines) {
        let bytes = entropy(1, count, config.bytes_needed());
        let module = program(&mut Unstructured::new(&bytes), &config).module;
        // An alias can only be defined at the top of a file.
        let printed = module.print(&PrintOptions::new().aliases(false));
        count += 1;
        ops += module.walk(module.root()).count();
        lines += printed.lines().count();
        text += &printed;
    }
    text
}

const CONSTANT_OPS: usize = 4;
const CONSTANTS: &str = "  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %odd = arith.constant 40503 : i64
";

const STEP_OPS: usize = 12;

/// Ops that compute `output` from `input`, with names and a constant that depend on `at`.
fn step(at: usize, input: &str, output: &str) -> String {
    let binary = ["addi", "subi", "xori", "ori", "andi"][at % 5];
    let predicate = ["slt", "ult", "sge"][at % 3];
    let salt = at * 7919 % 1000;
    format!(
        "  %salt{at} = arith.constant {salt} : i64
  %scaled{at} = arith.muli {input}, %odd : i64
  %salted{at} = arith.{binary} %scaled{at}, %salt{at} : i64
  %looped{at} = scf.for %i = %c0 to %c2 step %c1 iter_args(%carried = %salted{at}) -> (i64) {{
    %sum = arith.addi %carried, %odd : i64
    scf.yield %sum : i64
  }}
  %test{at} = arith.cmpi {predicate}, %looped{at}, %scaled{at} : i64
  %chosen{at} = scf.if %test{at} -> (i64) {{
    %rest = arith.subi %looped{at}, %salt{at} : i64
    scf.yield %rest : i64
  }} else {{
    scf.yield %salted{at} : i64
  }}
  {output} = arith.xori %chosen{at}, %odd : i64
"
    )
}

fn next(at: usize) -> String {
    format!("%v{}", at + 1)
}

/// `body` gets from `%v0` to the value numbered `last`.
fn main_function(body: &str, last: usize) -> String {
    format!(
        "func.func @main() -> i64 {{\n{CONSTANTS}  %v0 = arith.constant 1 : i64\n\
         {body}  return %v{last} : i64\n}}\n"
    )
}

fn functions(count: usize) -> String {
    let (mut text, mut calls) = (String::new(), String::new());
    for at in 0..count {
        let body = step(at, "%in", "%out");
        let _ = writeln!(
            text,
            "func.func private @f{at}(%in: i64) -> i64 {{\n{CONSTANTS}{body}  return %out : i64\n}}"
        );
        let _ = writeln!(calls, "  {} = call @f{at}(%v{at}) : (i64) -> i64", next(at));
    }
    text + &main_function(&calls, count)
}

fn blocks(diamonds: usize) -> String {
    let diamond = |at| {
        let (body, next) = (step(at, &format!("%v{at}"), &format!("%out{at}")), next(at));
        format!(
            "{body}  cf.cond_br %test{at}, ^left{at}, ^right{at}
^left{at}:
  %left{at} = arith.addi %out{at}, %odd : i64
  cf.br ^join{at}(%left{at} : i64)
^right{at}:
  %right{at} = arith.subi %out{at}, %odd : i64
  cf.br ^join{at}(%right{at} : i64)
^join{at}({next}: i64):
"
        )
    };
    main_function(&(0..diamonds).map(diamond).collect::<String>(), diamonds)
}

/// One function of about `ops` ops, whose result passes through the remainder of a negative number.
pub fn with_negative_remainder(ops: usize) -> String {
    let steps = ops / STEP_OPS;
    let body: String = (0..steps).map(|at| step(at, &format!("%v{at}"), &next(at))).collect();
    let remainder = format!(
        "  %below = arith.constant -7 : index
  %rest = affine.apply affine_map<(d0) -> (d0 mod 4)>(%below)
  %wide = arith.index_cast %rest : index to i64
  {} = arith.addi %v{steps}, %wide : i64
",
        next(steps)
    );
    main_function(&(body + &remainder), steps + 1)
}

/// One op that takes the same value `count` times.
pub fn equal_operands(count: usize) -> String {
    let (operands, ty) = (vec!["%x"; count].join(", "), format!("tensor<{count}xi32>"));
    format!(
        "func.func @f(%x: i32) -> {ty} {{
  %all = tensor.from_elements {operands} : {ty}
  return %all : {ty}
}}
"
    )
}

/// A `cf.switch` with `count` cases, each of which passes a value.
pub fn switch(count: usize) -> String {
    let cases = (0..count).map(|case| format!("{case}: ^end(%x : i32)")).join(",\n");
    format!(
        "func.func @f(%x: i32, %y: i32) -> i32 {{
  cf.switch %x : i32, [default: ^end(%y : i32), {cases}]
^end(%result: i32):
  return %result : i32
}}
"
    )
}

/// A loop in which each of `count` ops of `affine.apply` feeds the next, and a store.
pub fn affine_chain(count: usize) -> String {
    let link = |at| {
        let next = next(at);
        format!(
            "    {next} = affine.apply affine_map<(d0) -> (d0 + 1)>(%v{at})
    affine.store %x, %buffer[{next}] : memref<?xi32>
"
        )
    };
    let links: String = (0..count).map(link).collect();
    format!(
        "func.func @f(%buffer: memref<?xi32>, %x: i32) {{
  affine.for %v0 = 0 to 2 {{
{links}  }}
  return
}}
"
    )
}
