//! The `irsmith` command.

mod allocator;

// `cargo fuzz build` instruments this program too, and what that inserts is libFuzzer's to define.
#[cfg(feature = "libfuzzer")]
use libfuzzer_sys as _;

#[global_allocator]
static ALLOCATOR: allocator::ExitWhenFull = allocator::ExitWhenFull;

fn main() -> std::process::ExitCode {
    allocator::give_back_freed_memory();
    irsmith::cli::main()
}
