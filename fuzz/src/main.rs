//! The `irsmith` command.

mod allocator;

#[global_allocator]
static ALLOCATOR: allocator::ExitWhenFull = allocator::ExitWhenFull;

fn main() -> std::process::ExitCode {
    irsmith::cli::main()
}
