//! `convert-scf-to-cf`

use irsmith_ir::{Ir, Op, Scf};

use crate::conversion::{Config, Conversion, Legality, Mode, stock};
use crate::registry::{Options, PassResult};
use crate::steps::mend_steps_among;
use crate::{PassInfo, PassOption};

pub(super) const PASS: PassInfo = PassInfo {
    name: "convert-scf-to-cf",
    description: "Lower structured control flow to branches, wherever a region may hold them",
    options: &[PassOption {
        name: "allow-pattern-rollback",
        description: "Run the conversion driver with rollback",
        values: &["true", "false"],
    }],
    interests: &["scf"],
    run,
};

fn run(ir: &mut Ir, root: Op, options: &Options<'_>) -> PassResult {
    let mut conversion = Conversion::new();
    conversion.target.legal("*").dynamic("scf", |_, _| Legality::Unknown);
    conversion.patterns = stock::scf_to_cf();
    let rollback = options.flag("allow-pattern-rollback");
    let mut left = conversion.run(ir, root, Config { rollback, ..Mode::Partial.into() })?;
    left.retain(|&op| op != root && ir.kind(op) == Scf::Parallel);
    mend_steps_among(ir, left);
    Ok(())
}
