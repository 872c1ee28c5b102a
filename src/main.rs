//! The `grevy` command. It is a crate of its own, so it has the library's public items and no others.
//!
//! python/ compiles the same `cli` into its module.

#![deny(unsafe_code)]

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect()).into()
}
