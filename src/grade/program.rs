//! One run of a learner's program. Each pipe has its own thread, so none can block another.

use std::{
    ffi::OsString,
    io::{self, ErrorKind, Read, Write},
    path::Path,
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Case, Guard,
    hearing::{self, End, Transcript},
};
use crate::input::problem::Problem;

/// More standard output than this is a flood. A group's answers, with their values, take far less.
pub const OUTPUT_BYTES: usize = 2 << 20;
/// How much of the end of its standard error is kept.
const STDERR_BYTES: usize = 4 << 10;
/// How long a program that has answered everything gets to exit, and its pipes to run dry.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(2);

pub struct Program<'a> {
    pub name: &'a OsString,
    pub arguments: &'a [OsString],
    /// For one group, the search for a case that it breaks down on included.
    pub timeout: Duration,
    pub guard: &'a Guard,
}

/// Dropping it kills the program, and all that the program started.
pub struct Run<'a> {
    child: Child,
    guard: &'a Guard,
    asked: usize,
    stdout: Tap,
    stderr: Tap,
    status: Option<ExitStatus>,
    /// How many bytes of output had come at the last look, and how many lines they make.
    seen: (usize, usize),
    answered_at: Option<Instant>,
}

/// What has come through a pipe so far.
pub(super) struct Tap {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Program<'_> {
    /// Gives it all the cases and then the end of its input, so that it need not flush.
    pub(super) fn start(&self, cases: &[Case]) -> Result<Run<'_>, Problem> {
        let (run, stdin) = self.open(cases.len())?;
        let input: String = cases.iter().map(|case| case.line() + "\n").collect();
        // A program that stops reading shows by its missing answers.
        thread::spawn(move || stdin.map(|mut pipe| pipe.write_all(input.as_bytes())));
        Ok(run)
    }

    /// Starts it for so many cases, which are still to be written to the pipe.
    pub(super) fn open(&self, asked: usize) -> Result<(Run<'_>, Option<ChildStdin>), Problem> {
        let mut child = spawn(self.name, self.arguments)?;
        let (stdin, guard) = (child.stdin.take(), self.guard);
        let stdout = Tap::new(child.stdout.take(), |bytes| bytes.len() <= OUTPUT_BYTES);
        let stderr = Tap::of_stderr(&mut child);
        Ok((
            Run {
                child,
                guard,
                asked,
                stdout,
                stderr,
                status: None,
                seen: (0, 0),
                answered_at: None,
            },
            stdin,
        ))
    }
}

/// With all three pipes, and in a process group of its own.
pub(super) fn spawn(name: &OsString, arguments: &[OsString]) -> Result<Child, Problem> {
    let mut command = Command::new(name);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn().map_err(|error| cannot_start(name, &error))
}

/// Ends a child from [`spawn`], and all that it has started.
pub(super) fn kill(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    _ = child.kill();
}

fn cannot_start(name: &OsString, error: &io::Error) -> Problem {
    let (name, path) = (name.to_string_lossy(), Path::new(name));
    let extension = path.extension().and_then(|extension| extension.to_str());
    let help = match (extension, error.kind()) {
        _ if name.contains(' ') && !path.exists() => {
            "it is started without a shell: give the program and each argument as a word of its own"
                .into()
        }
        (Some("py"), _) => format!("name the interpreter too: `-- python3 {name}`"),
        (Some("js" | "mjs"), _) => format!("name the interpreter too: `-- node {name}`"),
        (Some("rs" | "cpp" | "cc" | "c" | "cs"), _) => {
            "compile it first, and name the program that makes".into()
        }
        _ if path.is_dir() => "name a program, not a folder".into(),
        (_, ErrorKind::NotFound) if path.is_file() && path.components().count() == 1 => {
            format!("a program in this folder is written `./{name}`")
        }
        (_, ErrorKind::NotFound) if !path.exists() => {
            "check its spelling, and that it is built or installed".into()
        }
        _ => "check that it is executable; put a script's interpreter before it".to_owned(),
    };
    let cause = match error.kind() {
        ErrorKind::NotFound => "no such program".to_owned(),
        ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => error.to_string(),
    };
    Problem::new(format!("cannot start `{name}`: {cause}"), help)
}

impl Run<'_> {
    /// How many lines it has printed.
    pub fn lines(&mut self) -> usize {
        let bytes = self.stdout.lock();
        if bytes.len() != self.seen.0 {
            self.seen = (bytes.len(), hearing::lines(&bytes, false).count());
        }
        self.seen.1
    }

    /// Whether there is nothing more to wait for.
    pub fn is_over(&mut self) -> bool {
        self.status = self.status.or_else(|| self.child.try_wait().ok().flatten());
        if self.lines() >= self.asked {
            self.answered_at.get_or_insert_with(Instant::now);
        }
        let lingers = self.answered_at.is_some_and(|then| then.elapsed() > GRACE);
        self.status.is_some() || self.seen.0 > OUTPUT_BYTES || lingers
    }

    /// Whether it is over by the deadline, and before the wait is `called_off`.
    pub fn wait(
        &mut self,
        deadline: Instant,
        called_off: &mut dyn FnMut() -> bool,
    ) -> Result<bool, Problem> {
        loop {
            self.guard.check()?;
            let over = self.is_over();
            if over || Instant::now() >= deadline || called_off() {
                return Ok(over);
            }
            thread::sleep(POLL);
        }
    }

    pub fn finish(mut self) -> Transcript {
        kill(&mut self.child);
        // A process that escaped the kill can hold a pipe open for ever.
        let deadline = Instant::now() + if self.status.is_some() { GRACE } else { GRACE / 20 };
        while !(self.stdout.reader.is_finished() && self.stderr.reader.is_finished())
            && Instant::now() < deadline
        {
            thread::sleep(POLL);
        }
        let stdout = std::mem::take(&mut *self.stdout.lock());
        let end = match self.status {
            _ if stdout.len() > OUTPUT_BYTES => End::Flooded,
            None => End::Killed,
            Some(status) if status.success() => End::Clean,
            Some(status) => End::Failed(describe(status)),
        };
        Transcript { stdout, end, stderr: hearing::tail(&self.stderr.lock()) }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        kill(&mut self.child);
        _ = self.child.wait();
    }
}

impl Tap {
    /// Keeps only the end.
    pub(super) fn of_stderr(child: &mut Child) -> Self {
        Self::new(child.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_BYTES));
            true
        })
    }

    /// The last lines, safe to print. It waits a moment for the pipe to run dry.
    pub(super) fn tail(&self) -> String {
        let deadline = Instant::now() + GRACE / 5;
        while !self.reader.is_finished() && Instant::now() < deadline {
            thread::sleep(POLL);
        }
        hearing::tail(&self.lock())
    }

    /// After each read, `trim` may drop bytes, and says whether to go on.
    fn new(pipe: Option<impl Read + Send + 'static>, trim: fn(&mut Vec<u8>) -> bool) -> Self {
        let bytes: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let (Some(mut pipe), mut chunk) = (pipe, vec![0; 1 << 16]) else { return };
            while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&chunk[..count]);
                if !trim(&mut bytes) {
                    return;
                }
            }
        });
        Self { bytes, reader }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `exit status 1`, `signal 11, SIGSEGV`.
fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal).map(|name| format!(", {name}"));
        return format!("signal {signal}{}", name.unwrap_or_default());
    }
    status.code().map_or_else(|| status.to_string(), |code| format!("exit status {code}"))
}
