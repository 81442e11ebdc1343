//! A command line running in the platform's shell, with every process that it starts.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// The exit code of a program that has been interrupted.
const INTERRUPTED: i32 = 130;

type Group = Mutex<Box<dyn ChildWrapper>>;

/// A process group gets no Ctrl-C from the terminal, so we end each of them ourselves.
static RUNNING: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

/// Dropping it ends all of its processes.
pub(super) struct Family(Arc<Group>);

impl Family {
    pub fn spawn(line: &str) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        static HANDLER: Once = Once::new();
        // Without a handler, an interrupted program's children still see their input close.
        HANDLER.call_once(|| _ = ctrlc::set_handler(end_all));
        let mut running = lock(&RUNNING);
        let mut command = in_shell(line);
        command.command_mut().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = command.spawn()?;
        let pipes = (group.stdin().take(), group.stdout().take(), group.stderr().take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };
        let group = Arc::new(Mutex::new(group));
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&group));
        Ok((Self(group), stdin, stdout, stderr))
    }

    /// How the shell ended, if it has.
    pub fn status(&self) -> Option<ExitStatus> {
        lock(&self.0).try_wait().ok().flatten()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // It fails if they have all ended by themselves.
        let _ = lock(&self.0).kill();
    }
}

fn end_all() {
    let running = lock(&RUNNING);
    running.iter().filter_map(Weak::upgrade).for_each(|group| _ = lock(&group).start_kill());
    std::process::exit(INTERRUPTED);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn in_shell(line: &str) -> CommandWrap {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    let mut shell = CommandWrap::from(shell);
    shell.wrap(process_wrap::std::ProcessGroup::leader());
    shell
}

/// `cmd` does not read quotes as other programs do. With `/S` it takes off the outer pair and leaves the rest alone.
#[cfg(windows)]
fn in_shell(line: &str) -> CommandWrap {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{line}\""));
    let mut shell = CommandWrap::from(shell);
    shell.wrap(process_wrap::std::JobObject);
    shell
}
