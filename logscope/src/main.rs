//! The logscope program.

/// Decoding a capture makes several small allocations for each message.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    logscope::run_command_line()
}
