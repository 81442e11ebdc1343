//! Every scenario of the project, each as a test of its own.

fn main() -> std::process::ExitCode {
    judgecall::Suite::new("scenarios").test()
}
