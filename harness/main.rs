//! The `judgecall` command.

fn main() -> std::process::ExitCode {
    judgecall::main()
}
