//! `irsmith completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command, CommandFactory};
use irsmith_ir::Fault;

use super::{Cli, opt};

pub(super) fn script(shell: clap_complete::Shell) -> String {
    let mut command = Cli::command()
        .mut_subcommand("opt", with_opt_flags)
        .mut_subcommands(|command| command.mut_args(with_fault_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "irsmith", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// `opt` reads its own flags, by LLVM's conventions, so clap knows none of them.
fn with_opt_flags(command: Command) -> Command {
    command.args(opt::long_flags().map(|(name, takes_value)| {
        Arg::new(name).long(name).action(if takes_value {
            ArgAction::Set
        } else {
            ArgAction::SetTrue
        })
    }))
}

fn with_fault_names(argument: Arg) -> Arg {
    if argument.get_id() == "inject" {
        argument.value_parser(PossibleValuesParser::new(Fault::ALL.iter().map(|it| it.name())))
    } else {
        argument
    }
}

#[test]
fn passes_flags_and_faults_are_completed() {
    let script = script(clap_complete::Shell::Bash);
    for word in ["--pass-pipeline", "--lower-affine", "mod-below-zero"] {
        assert!(script.contains(word), "{word}");
    }
}
