//! `irsmith import`

use std::path::PathBuf;

use anyhow::Result;
use irsmith_ir::Fault;
use irsmith_targets::{Budget, Builtin};

use super::shared::{default_out, parse_fault};
use super::{Status, print};
use crate::bugs::Ledger;
use crate::input::read_bytes;
use crate::properties::Property;

/// Turn a libFuzzer artifact, or the bytes that a proptest failure saved, into a finding
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  irsmith import conversion fuzz/artifacts/conversion/crash-1a2b --out corpus"
)]
pub(super) struct Args {
    /// The fuzz target or property that failed
    #[arg(value_parser = clap::builder::EnumValueParser::<Property>::new())]
    target: Property,
    /// The file with the bytes
    artifact: PathBuf,
    /// Switch on a planted fault in the built-in code
    #[arg(long, value_name = "FAULT", value_parser = parse_fault)]
    inject: Option<Fault>,
    /// Where the finding goes
    #[arg(long, value_name = "DIR", default_value = default_out())]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let bytes = read_bytes(&self.artifact)?;
        let Err(counterexample) = self.target.check_with(&bytes, self.inject) else {
            return print("Nothing found: the property holds on these bytes.\n")
                .map(|()| Status::Clean);
        };
        let target = Builtin::new(self.inject);
        let mut ledger = Ledger::open(&target, Budget::CONFIRM, Some(&self.out), &[])?;
        let position = ledger.file(*counterexample.0)?;
        let stored = &ledger.bugs()[position].stored;
        print(format_args!("{}\n", stored.path.display())).map(|()| Status::Found)
    }
}
