//! The editor and its headless commands.

fn main() -> std::process::ExitCode {
    curtainfire::run_command_line()
}
