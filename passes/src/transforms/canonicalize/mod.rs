//! `canonicalize`

mod branches;
mod constants;
mod structured;

use irsmith_ir::{Builtin, Ir, Op};

use crate::greedy::{self, Greedy, Rewrite, Settings};
use crate::registry::{Options, PassResult};
use crate::steps::mend_constant_steps;
use crate::{PassInfo, PassOption};

pub(super) const PASS: PassInfo = PassInfo {
    name: "canonicalize",
    description: "Fold constants, erase dead code, and simplify branches and structured control flow",
    options: &[
        PassOption {
            name: "top-down",
            description: "Start with the first op, not the last",
            values: &["true", "false"],
        },
        PassOption {
            name: "region-simplify",
            description: "Erase unreachable blocks and unused block arguments, unless disabled",
            values: &["normal", "disabled", "aggressive"],
        },
        PassOption {
            name: "max-iterations",
            description: "How often to go over all the ops; negative for no limit",
            values: &["10", "1", "-1"],
        },
        PassOption {
            name: "max-num-rewrites",
            description: "How many rewrites to make in one iteration; negative for no limit",
            values: &["-1", "1", "5"],
        },
    ],
    interests: &["arith", "index", "cf", "scf"],
    run,
};

fn run(ir: &mut Ir, root: Op, options: &Options<'_>) -> PassResult {
    let simplify_regions = options.text("region-simplify") != "disabled";
    let mut rewrites: Vec<Rewrite> = vec![
        branches::take_known_branch,
        branches::merge_only_successor,
        branches::skip_forwarding_block,
        branches::drop_true_assertion,
        structured::inline_known_region,
        structured::unroll_short_loop,
        structured::forward_invariant_result,
        undo_cast,
    ];
    if simplify_regions {
        rewrites.push(branches::drop_unused_argument);
    }
    let settings = Settings {
        top_down: options.flag("top-down"),
        erase_unreachable: simplify_regions,
        max_sweeps: options.integer("max-iterations").try_into().ok(),
        max_rewrites_per_sweep: options.integer("max-num-rewrites").try_into().ok(),
    };
    greedy::apply(ir, root, &rewrites, &settings)?;
    mend_constant_steps(ir, root);
    constants::gather(ir, root);
    Ok(())
}

/// An unrealized cast to the types that its inputs have, or had before another such cast.
fn undo_cast(ir: &mut Greedy<'_>, op: Op) -> Option<()> {
    let is_cast = |op: &Op| ir.kind(*op) == Builtin::UnrealizedConversionCast;
    let inputs = ir.operands(Some(op).filter(is_cast)?);
    let inner = ir.defining_op(*inputs.first()?).filter(is_cast);
    let earlier =
        inner.filter(|&inner| ir.results(inner) == inputs).map(|inner| ir.operands(inner));
    let fits = |values: &&[_]| {
        ir.types_of(values) == ir.types_of(ir.results(op))
            && values.iter().all(|&value| ir.defining_op(value) != Some(op))
    };
    let values = [Some(inputs), earlier].into_iter().flatten().find(fits)?.to_vec();
    ir.replace(op, &values);
    Some(())
}
