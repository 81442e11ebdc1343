//! Threads with stacks that are deep enough for the engine, whose rules call each other.

use std::num::NonZeroUsize;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// A debug build's frames are larger.
const STACK_MIB: usize = if cfg!(debug_assertions) { 32 } else { 8 };
/// How many threads start unless more are asked for, so that their stacks fit under a cap on memory.
const MOST_BY_DEFAULT: usize = 512 / STACK_MIB;

/// Threads for so many pieces of work: `jobs` of them, or else one for each core.
pub(crate) fn pool(jobs: Option<NonZeroUsize>, pieces: usize) -> Result<ThreadPool> {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_BY_DEFAULT);
    let count = jobs.map_or_else(cores, NonZeroUsize::get).min(pieces).max(1);
    let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_MIB << 20).build();
    pool.map_err(|error| Error::new(format_args!("cannot start {count} threads: {error}")))
}

/// Does some work on one such thread. The main thread will not do, since Windows gives it 1 MiB.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_MIB << 20).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
