//! The `judgecall` command.

fn main() {}
