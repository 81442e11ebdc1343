//! The `judgecall` command.

/// Games make many small allocations, which this serves faster than the usual system allocators.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    judgecall::main()
}
