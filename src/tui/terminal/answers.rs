//! The questions that the terminal is asked at the start, and what follows from its answers.

use std::time::Duration;

use crate::{
    figure::Rgb,
    tui::offer::{Offer, Protocol},
};

/// Asks whether a picture of one pixel could be shown. tmux would take this for a title.
const KITTY_QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";

/// The name, the cell's size, the background, the number of sixel colours, the status and the
/// features. Every terminal answers the last, so after that answer no more will come.
const QUESTIONS: &str = "\x1b[>q\x1b[16t\x1b]11;?\x1b\\\x1b[?1;1;0S\x1b[5n\x1b[c";

/// How long the first screen waits for the answers.
pub const PATIENCE: Duration = Duration::from_millis(180);

/// Over ssh, a round trip that is longer than this means a slow link.
const NEAR: Duration = Duration::from_millis(30);

/// With fewer colours than this, a smooth line is no better than braille.
const FEWEST_COLOURS: u16 = 64;

/// One thing that a terminal says, as against a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Kitty,
    Name(String),
    Cell([u16; 2]),
    Background(Rgb),
    SixelColours(u16),
    /// It has dealt with all that was sent before the question.
    Ready,
    Features {
        sixel: bool,
    },
}

/// What the environment tells of the way to the terminal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// Whether questions would go unheard, or be printed.
    pub is_deaf: bool,
    /// Whether tmux or the like stands between.
    pub is_relayed: bool,
    pub is_remote: bool,
    pub is_iterm2: bool,
    /// The protocol that the user has named.
    pub named: Option<Protocol>,
}

/// The answers so far.
#[derive(Debug, Default)]
pub struct Answers {
    pub link: Link,
    heard: Vec<Answer>,
    /// How long the last answer took, once it has come.
    round_trip: Option<Duration>,
    /// The cell's size as the system had it at the start, and as it has it now.
    measured: [Option<[u16; 2]>; 2],
}

impl Answer {
    /// Reads a whole escape sequence.
    pub fn read(sequence: &[u8]) -> Option<Self> {
        let text = str::from_utf8(sequence).ok()?.strip_prefix('\x1b')?;
        let text = text.trim_end_matches('\x07').trim_end_matches("\x1b\\");
        let numbers = |before: &str, after: char| -> Option<Vec<u16>> {
            let list = text.strip_prefix(before)?.strip_suffix(after)?;
            Some(list.split(';').map(|number| number.parse().unwrap_or(0)).collect())
        };
        if let Some(name) = text.strip_prefix("P>|") {
            Some(Self::Name(name.to_owned()))
        } else if let Some(colour) = text.strip_prefix("]11;") {
            read_colour(colour).map(Self::Background)
        } else if let Some(&[height, width]) = numbers("[6;", 't').as_deref() {
            Some(Self::Cell([width, height]))
        } else if let Some(&[colours]) = numbers("[?1;0;", 'S').as_deref() {
            Some(Self::SixelColours(colours))
        } else if let Some([_model, features @ ..]) = numbers("[?", 'c').as_deref() {
            Some(Self::Features { sixel: features.contains(&4) })
        } else {
            [("_Gi=31;OK", Self::Kitty), ("[0n", Self::Ready)]
                .into_iter()
                .find_map(|(known, answer)| (text == known).then_some(answer))
        }
    }
}

/// `rgb:1212/1212/1212`, with one to four digits to a channel.
fn read_colour(text: &str) -> Option<Rgb> {
    let channel = |digits: &str| {
        let value = u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 4)?;
        let full = (1_u32 << (4 * digits.len())) - 1;
        u8::try_from((u32::from(value) * 255 + full / 2) / full).ok()
    };
    let mut channels =
        text.strip_prefix("rgb:").or(text.strip_prefix("rgba:"))?.split('/').map(channel);
    Some([channels.next()??, channels.next()??, channels.next()??])
}

impl Link {
    pub fn detect() -> Self {
        let var = |name: &str| std::env::var(name).unwrap_or_default();
        let any_is_set = |names: &[&str]| names.iter().any(|name| !var(name).is_empty());
        let term_is = |names: &[&str]| names.iter().any(|name| var("TERM").starts_with(name));
        Self {
            is_deaf: cfg!(not(unix)) || term_is(&["linux", "vt1", "vt2", "vt52"]),
            is_relayed: any_is_set(&["TMUX", "STY", "ZELLIJ"]) || term_is(&["tmux", "screen"]),
            is_remote: any_is_set(&["SSH_CONNECTION", "SSH_TTY"]),
            is_iterm2: var("TERM_PROGRAM") == "iTerm.app" || var("LC_TERMINAL") == "iTerm2",
            named: match var("GEOSTEP_PIXELS").to_lowercase().as_str() {
                "kitty" => Some(Protocol::Kitty),
                "sixel" => Some(Protocol::Sixel(256)),
                "iterm2" => Some(Protocol::Iterm2),
                _ => None,
            },
        }
    }

    pub fn questions(self) -> String {
        match self {
            Self { is_deaf: true, .. } => String::new(),
            Self { is_relayed: true, .. } => QUESTIONS.to_owned(),
            _ => format!("{KITTY_QUESTION}{QUESTIONS}"),
        }
    }
}

impl Answers {
    /// `measured` is the cell's size as the system has it.
    pub fn new(link: Link, measured: Option<[u16; 2]>) -> Self {
        Self { link, measured: [measured; 2], ..Self::default() }
    }

    /// Takes an answer that came so long after the questions.
    pub fn hear(&mut self, answer: Answer, after: Duration) {
        if self.round_trip.is_none() {
            self.round_trip = matches!(answer, Answer::Features { .. }).then_some(after);
            self.heard.push(answer);
        }
    }

    /// A change of font is seen without asking again.
    pub fn measure(&mut self, cell: Option<[u16; 2]>) {
        self.measured[1] = cell;
    }

    pub fn are_whole(&self) -> bool {
        self.link.is_deaf || self.round_trip.is_some()
    }

    /// Whether the terminal can say when it has caught up.
    pub fn gives_receipts(&self) -> bool {
        self.heard.contains(&Answer::Ready)
    }

    pub fn offer(&self) -> Offer {
        let (mut link, mut offer) = (self.link, Offer::default());
        let (mut kitty, mut sixel, mut colours, mut told) = (false, false, 256, None);
        for answer in &self.heard {
            match answer {
                Answer::Kitty => kitty = true,
                Answer::Name(name) => {
                    // The name is surer than a variable, which one terminal can pass to another.
                    link.is_iterm2 = name.starts_with("iTerm2") || name.starts_with("WezTerm");
                    link.is_relayed |= name.starts_with("tmux") || name.starts_with("Zellij");
                }
                Answer::Cell(cell) => told = Some(*cell),
                Answer::Background(colour) => offer.background = Some(*colour),
                Answer::SixelColours(count) => colours = (*count).clamp(2, 256),
                Answer::Features { sixel: has } => sixel = *has,
                Answer::Ready => {}
            }
        }
        let [at_first, now] = self.measured;
        let cells = if at_first == now { [told, now] } else { [now, told] };
        let is_likely = |&[width, height]: &[u16; 2]| {
            (4..=80).contains(&width) && (width..=3 * width).contains(&height)
        };
        let cell = cells.into_iter().flatten().find(is_likely);
        offer.cell = cell.unwrap_or(offer.cell);

        let offered = if link.is_iterm2 && !link.is_relayed {
            Some(Protocol::Iterm2)
        } else if kitty {
            Some(Protocol::Kitty)
        } else {
            sixel.then_some(Protocol::Sixel(colours))
        };
        offer.protocol = link.named.or(offered);
        // The other two protocols stretch a picture to its cells, but sixel must know their size.
        let is_poor = matches!(offered, Some(Protocol::Sixel(_)))
            && (colours < FEWEST_COLOURS || cell.is_none());
        // On the same machine, a late answer is only from a terminal that was still opening its window.
        let is_slow = self.round_trip.is_none_or(|round_trip| link.is_remote && round_trip > NEAR);
        offer.is_doubtful = link.named.is_none() && (link.is_relayed || is_slow || is_poor);
        offer
    }
}
