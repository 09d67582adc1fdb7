//! The `irsmith` command.

fn main() -> std::process::ExitCode {
    irsmith::cli::main()
}
