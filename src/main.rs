//! The `geostep` program.

fn main() -> std::process::ExitCode {
    geostep::main()
}
