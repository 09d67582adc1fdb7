//! Writes a conversion that lowers `arith.ori`, and fuzzes it: `cargo run --example lower_ori`.

use irsmith::ir::{Arith, InsertPoint, Module, NewOp};
use irsmith::passes::conversion::{Conversion, ConversionError, Mode, Pattern};
use irsmith::{check_pass, generators::Config};
use proptest::{collection::vec, prelude::*, test_runner::TestRunner};

/// `a | b` is `(a ^ b) ^ (a & b)`.
fn lower_ori(module: &mut Module) -> Result<(), ConversionError> {
    let mut conversion = Conversion::new();
    conversion.target.legal("*").illegal("arith.ori");
    conversion.add(Pattern::new(Arith::OrI, |rewriter, op, operands| {
        let ty = rewriter.type_of(rewriter.results(op)[0]);
        let mut build = |kind, operands| {
            let new = NewOp::new(kind).operands(operands).results([ty]);
            rewriter.create(InsertPoint::Before(op), new).map(|new| rewriter.results(new)[0])
        };
        let either = build(Arith::XOrI, operands.concat())?;
        let both = build(Arith::AndI, operands.concat())?;
        let any = build(Arith::XOrI, vec![either, both])?;
        Ok(rewriter.replace(op, &[any])?)
    }));
    let root = module.root();
    conversion.run(module, root, Mode::Full).map(drop)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let config = Config::default();
    let programs = vec(any::<u8>(), config.bytes_needed());
    let property = |bytes: Vec<u8>| Ok(check_pass(&bytes, &config, lower_ori)?);
    Ok(TestRunner::deterministic().run(&programs, property)?)
}
