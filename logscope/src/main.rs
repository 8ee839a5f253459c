//! The logscope program.

fn main() -> std::process::ExitCode {
    logscope::run_command_line()
}
