//! From what a run printed to its replies, or to what went wrong.

use super::{Reply, Task, program::OUTPUT_BYTES};
use crate::input::text::{inert, inert_line};

/// All that is left of a run.
pub struct Transcript {
    pub stdout: Vec<u8>,
    /// The last lines, safe to print.
    pub stderr: String,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Clean,
    /// With its exit status or signal, in words.
    Failed(String),
    /// It was still running.
    Killed,
    Flooded,
}

/// Why a run did not give one answer to each case. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// It fails before it has been given anything to read.
    FailsAtStart(String),
    Crash(String),
    Hang,
    /// It ran out of time, but not on any one case.
    Slow,
    Flood {
        start: String,
    },
    Unreadable {
        line: String,
        why: String,
    },
    Surplus {
        line: String,
    },
    Silence,
}

pub struct Hearing {
    /// Up to the mishap, if there is one.
    pub replies: Vec<Reply>,
    pub mishap: Option<Mishap>,
    pub stderr: String,
    pub end: End,
}

impl Transcript {
    pub fn hear(self, task: &Task, asked: usize) -> Hearing {
        let mut replies = Vec::new();
        let mishap = self.read_into(&mut replies, task, asked).err();
        Hearing { replies, mishap, stderr: self.stderr, end: self.end }
    }

    fn read_into(&self, replies: &mut Vec<Reply>, task: &Task, asked: usize) -> Result<(), Mishap> {
        if self.end == End::Flooded {
            let start = lines(&self.stdout, true).last().unwrap_or_default();
            return Err(Mishap::Flood { start: excerpt(&String::from_utf8_lossy(start)) });
        }
        // A program that was cut short can leave half a line.
        for line in lines(&self.stdout, self.end == End::Clean) {
            let line = String::from_utf8_lossy(line);
            let unreadable =
                |why: String| Mishap::Unreadable { line: excerpt(&line), why: inert_line(&why) };
            match (Reply::parse(task, &line), replies.len() == asked) {
                (Ok(_), true) => return Err(Mishap::Surplus { line: excerpt(&line) }),
                // Last words, such as "Press any key", come after every answer and cost none.
                (Err(_), true) => {}
                (reply, false) => replies.push(reply.map_err(unreadable)?),
            }
        }
        match &self.end {
            _ if replies.len() == asked => Ok(()),
            End::Failed(status) => Err(Mishap::Crash(status.clone())),
            End::Killed => Err(Mishap::Hang),
            End::Clean | End::Flooded => Err(Mishap::Silence),
        }
    }
}

impl Mishap {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::FailsAtStart(_) => "start",
            Self::Crash(_) => "crash",
            Self::Hang => "hang",
            Self::Slow => "too_slow",
            Self::Flood { .. } => "flood",
            Self::Unreadable { .. } => "unreadable",
            Self::Surplus { .. } => "extra_answer",
            Self::Silence => "no_answer",
        }
    }

    /// What the program did, and what to do about it.
    pub fn explain(&self, task: &Task, seconds: f64) -> (String, String) {
        const TO_STDERR: &str = "Standard output is for answers alone. Print debugging text to standard error, as Python's print(…, file=sys.stderr) and JavaScript's console.error(…) do.";
        match self {
            Self::FailsAtStart(status) => (
                format!("failed to start, before it read any case ({status})"),
                "No case is to blame. Mend what it reports here.".into(),
            ),
            Self::Crash(status) => (format!("crashed ({status})"), String::new()),
            Self::Hang => (
                format!("hung: it timed out after {seconds} s with no answer"),
                "Look for a loop that never ends, also at the end of the input. --timeout allows more time.".into(),
            ),
            Self::Slow => (
                format!("timed out after {seconds} s, though no one case makes it hang"),
                "Allow more time with --timeout.".into(),
            ),
            Self::Flood { start } => (
                format!("flooded its output: over {} MiB, ending with `{start}`", OUTPUT_BYTES >> 20),
                "Print one line for each case, and stop at the end of the input.".into(),
            ),
            Self::Unreadable { line, why } => (
                format!("printed `{line}`, which is not an answer: {why}"),
                format!("An answer is {}. {TO_STDERR}", task.answers()),
            ),
            Self::Surplus { line } => (
                format!("printed more answers than there were cases; the first extra one is `{line}`"),
                format!("Print one line for each case, and none at the end of the input. {TO_STDERR}"),
            ),
            Self::Silence => (
                "ended, with no answer to a case".into(),
                "Read until the input ends, and print one line for every case, a miss too.".into(),
            ),
        }
    }
}

/// The lines that are not blank. One with no line break after it counts only if it is `finished`.
pub fn lines(output: &[u8], finished: bool) -> impl DoubleEndedIterator<Item = &[u8]> {
    let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
    let whole = output
        .split_inclusive(|&byte| byte == b'\n')
        .filter(move |line| finished || line.ends_with(b"\n"));
    whole.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

/// The last few lines, safe to print.
pub fn tail(stderr: &[u8]) -> String {
    const LINES: usize = 12;
    const WIDTH: usize = 200;
    let text = String::from_utf8_lossy(stderr);
    let mut lines: Vec<&str> = text.trim_end().trim_start_matches(['\r', '\n']).lines().collect();
    // A traceback's entries for an exercise's harness, or for Node itself, tell a learner nothing.
    let mut is_ours = false;
    lines.retain(|line| {
        let is_entry =
            line.trim_start().starts_with("File \"") || line.trim_start().starts_with("at ");
        is_ours = if is_entry {
            line.contains(".geostep") || line.contains("node:")
        } else {
            is_ours && line.starts_with("    ")
        };
        !is_ours
    });
    let end_of = |line: &&str| match line.char_indices().nth_back(WIDTH) {
        Some((start, _)) => format!("…{}", &line[start..]),
        None => (*line).to_owned(),
    };
    inert(
        &lines[lines.len().saturating_sub(LINES)..]
            .iter()
            .map(end_of)
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

/// The start of a line of output, safe to print.
pub fn excerpt(line: &str) -> String {
    match line.char_indices().nth(100) {
        Some((end, _)) => inert_line(&line[..end]) + "…",
        None => inert_line(line),
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::grade::Topic;

    fn hear(topic: Topic, stdout: &[u8], end: End, asked: usize) -> Hearing {
        Transcript { stdout: stdout.into(), stderr: tail(stdout), end }
            .hear(&Task::BuiltIn(topic), asked)
    }

    #[test]
    fn output_as_other_systems_write_it_is_read() {
        let hearing =
            hear(Topic::Polygon, "\u{feff}inside\r\n\r\n\tOutside ".as_bytes(), End::Clean, 2);
        assert_eq!((hearing.replies.len(), hearing.mishap), (2, None));
    }

    #[test]
    fn half_a_line_before_a_crash_is_not_blamed() {
        let hearing = hear(Topic::Polygon, b"inside\nouts", End::Failed("signal 11".into()), 2);
        assert_eq!(hearing.mishap, Some(Mishap::Crash("signal 11".into())));
    }

    const PIECES: &[&str] = &[
        " ", "\n", "\r", "=", ",", "-", "−", ".", "e999", "nan", "nan(", "inf", "\0", "\x1b[2J",
        "\u{9b}", "\u{202e}", "\u{feff}", "\u{a0}", "İ", "point", "overlap", "1", "0.5",
    ];

    #[test]
    fn mutated_output_is_read_or_refused_in_safe_text() {
        const SAMPLES: [(Topic, &str); 3] = [
            (Topic::Segments, "point 2 1.5 d=-20 p0=2,1.5\noverlap 1 0 2e-3 0\nnone\n"),
            (Topic::Polygon, "inside count=1\noutside\nboundary\n"),
            (Topic::Sweep, "0.625 0 1 -0 dist=3 t=0.625\n1\n0 0.6 0.8 0 s=0.5\n"),
        ];
        let count = crate::mutation::count(5000);
        let is_safe = |text: &str| inert(text) == text && text.len() < 10_000;
        let (mut rng, mut read) = (Rng::with_seed(1), 0);
        for _ in 0..count {
            let (task, sample) = SAMPLES[rng.usize(..3)];
            let bytes = crate::mutation::mutated(sample.as_bytes(), PIECES, &mut rng);
            let end = [End::Clean, End::Clean, End::Killed, End::Flooded][rng.usize(..4)].clone();
            let hearing = hear(task, &bytes, end, 3);
            assert!(is_safe(&hearing.stderr), "{bytes:?}");
            match hearing.mishap {
                Some(mishap) => {
                    assert!(is_safe(&mishap.explain(&Task::BuiltIn(task), 1.0).0), "{bytes:?}")
                }
                None => assert_eq!(hearing.replies.len(), 3, "{bytes:?}"),
            }
            for Reply { answer, .. } in hearing.replies.into_iter().filter(|r| r.answer.is_finite())
            {
                assert_eq!(
                    Reply::parse(&Task::BuiltIn(task), &answer.to_string()).unwrap().answer,
                    answer
                );
                read += 1;
            }
        }
        assert!(read > count / 4, "only {read} answers survived");
    }
}
