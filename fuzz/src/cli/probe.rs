//! `irsmith probe`

use anyhow::Result;
use irsmith_targets::probe::link_flags;

use super::{Status, print};

/// Build the probe for a tool that links MLIR statically
///
/// The probe lets irsmith check each rewrite pattern. A tool that loads libMLIR gets it with no help.
/// It is compiled with $CXX, against the LLVM that $LLVM_CONFIG or the path names.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  irsmith probe --link-flags > flags && c++ my-opt.o LIBRARIES -o my-opt $(cat flags)"
)]
pub(super) struct Args {
    /// Print the arguments to append to the tool's link line
    #[arg(long, required = true)]
    link_flags: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        // A shell that splits `$(...)` keeps quotes, so only a path with spaces gets them.
        let quote = |flag: String| match flag.contains(char::is_whitespace) {
            true => shlex::try_quote(&flag).map(Into::into),
            false => Ok(flag),
        };
        let flags: Vec<String> = link_flags()?.into_iter().map(quote).collect::<Result<_, _>>()?;
        print(format_args!("{}\n", flags.join(" "))).map(|()| Status::Clean)
    }
}
