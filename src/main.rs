//! The `grevy` command.

fn main() -> std::process::ExitCode {
    grevy::cli::main()
}
