//! The roundings that the interpreter and the JIT each do in software, and 128-bit products.

use irsmith_generators::entropy;
use irsmith_interp::{Limits, Program};
use irsmith_jit::Compiled;

use crate::{disagreement, mapped, tensor};

/// Random bits with runs cleared or set, which makes ties and near ties common.
fn patterns(stream: u64) -> impl Iterator<Item = u128> {
    let pattern = |bytes: &[u8]| {
        let bits = u128::from_le_bytes(bytes[..16].try_into().unwrap());
        let run = ((1 << (bytes[16] % 64)) - 1) << (bytes[17] % 4);
        [bits, bits & !run, bits | run, (bits & !run) >> (bytes[19] % 128)]
            [usize::from(bytes[18] % 4)]
    };
    entropy(1, stream, 20 * 8000).chunks(20).map(pattern).collect::<Vec<_>>().into_iter()
}

fn check(op: &str, inputs: &[&str], output: &str) {
    let module = mapped(op, inputs, output);
    let arguments: Vec<_> =
        (0..inputs.len() as u64).map(|stream| tensor(patterns(stream))).collect();
    let expected = Program::new(&module).run("f", &arguments, Limits::default()).unwrap();
    assert_eq!(disagreement(&Compiled::new(&module).unwrap(), &arguments, &expected), None, "{op}");
}

#[test]
fn conversions_agree() {
    for float in ["f16", "bf16", "f32", "f64"] {
        for int in ["i13", "i32", "i64", "i100", "i128"] {
            for sign in ["s", "u"] {
                check(&format!("%r = arith.{sign}itofp %x0 : {int} to {float}"), &[int], float);
                check(&format!("%r = arith.fpto{sign}i %x0 : {float} to {int}"), &[float], int);
            }
        }
    }
    for (from, to) in
        [("f32", "f16"), ("f32", "bf16"), ("f64", "f16"), ("f64", "bf16"), ("f64", "f32")]
    {
        for mode in ["", "downward", "upward", "toward_zero", "to_nearest_away"] {
            check(&format!("%r = arith.truncf %x0 {mode} : {from} to {to}"), &[from], to);
        }
    }
}

#[test]
fn float_arithmetic_agrees() {
    for ty in ["f16", "bf16", "f32", "f64"] {
        for name in ["addf", "mulf", "divf", "remf", "minimumf", "maxnumf"] {
            check(&format!("%r = arith.{name} %x0, %x1 : {ty}"), &[ty; 2], ty);
        }
        for name in ["sqrt", "round", "roundeven", "floor"] {
            check(&format!("%r = math.{name} %x0 : {ty}"), &[ty], ty);
        }
        for name in ["isfinite", "isinf", "isnan", "isnormal"] {
            check(&format!("%r = math.{name} %x0 : {ty}"), &[ty], "i1");
        }
        check(&format!("%r = math.fma %x0, %x1, %x2 : {ty}"), &[ty; 3], ty);
    }
}

#[test]
fn wide_products_agree() {
    for ty in ["i63", "i64", "i65", "i127", "i128"] {
        for sign in ["s", "u"] {
            check(&format!("%low, %r = arith.mul{sign}i_extended %x0, %x1 : {ty}"), &[ty; 2], ty);
        }
    }
}
