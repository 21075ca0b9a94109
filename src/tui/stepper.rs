//! One scene on screen: where in its steps, seen how, and with which edits.

mod editing;
mod looking;
mod mapping;
mod playing;
mod travel;

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{
    editor::Editor,
    keys::{Action, Mode},
    lens::Lens,
    motion::Player,
};
use crate::{
    explain::{Body, Exhibit, Show, Value},
    figure::{Camera, Figure, Kind, Mark},
    input::Quantity,
    lesson::Page,
    scene::{Address, Position, Stage, Trace},
};

/// The seconds for which a page waits before its animation begins.
const FIRST_LOOK: f64 = 0.6;

pub struct Stepper {
    /// Made once for each move or frame, and only read after that.
    pub stage: Stage,
    /// The run as it is while no animation moves its inputs.
    pub resting: Rc<Trace>,
    pub player: Player,
    /// Whether it is the page's animation that plays, if it has one, and not the scene.
    animates: bool,
    /// The step to stay on, even while an edit has made the algorithm leave before it.
    address: Option<Address>,
    /// The page whose step this is, until the step is left.
    page: Option<Rc<Page>>,
    pub lens: Lens,
    pub editor: Editor,
    pub state: State,
    /// Someone's own values, to show beside the right ones.
    pub yours: Vec<(String, Quantity)>,
    /// A wrong answer to the page's question, as the page draws it.
    pub wrong: Vec<Mark>,
    /// The scene as it is in a file or built in.
    saved: Rc<Trace>,
    mapping: mapping::Mapping,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Stepping,
    Editing,
    /// `moved` is whether the drag has made its entry in the history yet.
    Dragging {
        moved: bool,
    },
    /// The chosen input's numbers are being typed.
    Typing(String),
    /// A file name is being typed.
    Naming(String),
}

/// What to tell the user about an action, if anything.
pub type Notice = Option<String>;

impl Stepper {
    pub fn new(trace: Rc<Trace>, at: Option<Position>) -> Self {
        Self::on(Stage::new(&trace, at), at.map(|at| trace.address(at)))
    }

    fn on(stage: Stage, address: Option<Address>) -> Self {
        Self {
            editor: Editor::new(&stage.trace, None),
            saved: Rc::clone(&stage.trace),
            resting: Rc::clone(&stage.trace),
            player: Player::default(),
            animates: false,
            stage,
            address,
            page: None,
            lens: Lens::default(),
            state: State::Stepping,
            yours: Vec::new(),
            wrong: Vec::new(),
            mapping: mapping::Mapping::default(),
        }
    }

    /// With someone's own values. Their `alpha` is also drawn, as where their ball stops.
    pub fn beside(self, yours: Vec<(String, Quantity)>) -> Self {
        let stop = yours.iter().find_map(|(name, value)| match *value {
            Quantity::Number(alpha @ -2.0..=3.0) if name == "alpha" => Some(alpha),
            _ => None,
        });
        let wrong =
            stop.map(|alpha| self.stage.trace.stopped_at(alpha, "yours")).unwrap_or_default();
        Self { yours, wrong, ..self }
    }

    /// As a lesson's page has it.
    pub fn for_page(page: &Rc<Page>, open: bool) -> Self {
        let mut editor = Editor::new(&page.trace, page.goal().map(|goal| goal.movable.clone()));
        editor.chosen = page.chosen.clone().unwrap_or(editor.chosen);
        let stepper = Self::on(page.stage(&page.trace, open), page.address.clone());
        Self {
            editor,
            lens: Lens::new(page.view, page.show),
            page: Some(Rc::clone(page)),
            player: if page.animation.is_empty() {
                Player::default()
            } else {
                Player::after(FIRST_LOOK)
            },
            animates: true,
            ..stepper
        }
    }

    /// A copy in which everything can be moved. An answer that is hidden stays so.
    pub fn freed(&self) -> Self {
        let mut free = Self::on(self.stage.clone(), self.address.clone());
        free.editor.chosen.clone_from(&self.editor.chosen);
        Self { lens: self.lens.clone(), page: self.page.clone(), ..free }
    }

    pub fn mode(&self) -> Mode {
        match self.state {
            State::Stepping if self.show() == Show::Race => Mode::Race,
            State::Stepping => Mode::Step,
            State::Editing | State::Dragging { .. } => Mode::Edit,
            State::Typing(_) | State::Naming(_) => Mode::Prompt,
        }
    }

    /// One of the screen's words, as the page has it.
    pub fn word<'a>(&self, english: &'a str) -> &'a str {
        self.page.as_ref().map_or(english, |page| page.language.word(english))
    }

    pub fn is_editing(&self) -> bool {
        self.state != State::Stepping
    }

    pub fn is_saved(&self) -> bool {
        self.stage.trace.scene.inputs.movable().eq(self.saved.scene.inputs.movable())
    }

    /// What is in the picture's place. Nothing that tells is, while a question is open.
    pub fn show(&self) -> Show {
        self.stage.show(self.lens.show)
    }

    /// The values at this step before the last change, while editing.
    pub fn before_the_edit(&self) -> Vec<Value> {
        let Some(trace) = self.editor.previous().filter(|_| self.is_editing()) else {
            return Vec::new();
        };
        let Some(at) = self.address.as_ref().map(|address| trace.nearest(address)) else {
            return trace.outcome().values;
        };
        trace.step(at).values.into_iter().chain(trace.known_before(at)).collect()
    }

    /// What is in the picture's place, through the lens, and with the point that is being moved.
    pub fn exhibit(&self) -> Exhibit {
        // A close look at one leg cannot show what is played on another.
        let is_elsewhere = self.clock().is_some_and(|(leg, _)| leg != self.stage.leg())
            || self.played_frame().is_some();
        let is_close = self.lens.show == Show::Figure && self.stage.step.overview.is_some();
        let show = if is_elsewhere && is_close { Show::Overview } else { self.lens.show };
        let mut exhibit = self.stage.exhibit(show, self.lens.viewpoint, &self.editor.chosen);
        if let Body::Figure(figure) | Body::Map(figure) = &mut exhibit.body {
            if figure.kind != Kind::Plot
                && (self.page.is_some() || !self.yours.is_empty() && self.is_saved())
            {
                figure.make_room(&self.wrong);
                figure.marks.extend(self.wrong.iter().cloned());
            }
            self.lens.adjust(figure);
            self.add_motion(figure);
            if self.is_editing() {
                self.stage.name_point(figure, &self.editor.chosen);
            }
        }
        exhibit
    }

    /// The exhibit's figure, or else the one that it has replaced.
    pub fn figure(&self) -> Figure {
        match self.exhibit().body {
            Body::Figure(figure) | Body::Map(figure) => figure,
            _ => self.stage.figure(Show::Figure, self.lens.viewpoint),
        }
    }

    /// Where the point is that the keys move or a map is about, while that matters.
    pub fn chosen_point(&self) -> Option<crate::geometry::DVec3> {
        self.stage
            .trace
            .scene
            .inputs
            .place(&self.editor.chosen)
            .filter(|_| self.is_editing() || self.show() == Show::Map)
    }

    pub fn camera(&self, canvas: Rect) -> Camera {
        self.lens.camera(&self.figure(), canvas)
    }

    pub fn go(&mut self, at: Position) {
        let view =
            |stepper: &Self| stepper.stage.figure(stepper.show(), stepper.lens.viewpoint).view;
        let before = view(self);
        (self.address, self.page) = (Some(self.stage.trace.address(at)), None);
        self.stage = Stage::new(&self.stage.trace, Some(at));
        if self.lens.show == Show::Defects {
            self.lens.toggle(Show::Defects);
        }
        if view(self) != before {
            self.lens.fit();
        }
    }

    /// Puts another run in this one's place, and stays on the same step where it still exists.
    pub fn replace(&mut self, trace: Rc<Trace>) {
        (self.resting, self.player) = (Rc::clone(&trace), Player::default());
        self.stage = match &self.page {
            Some(page) if self.stage.veiled && page.goal().is_some() => page.prediction(&trace),
            Some(page) => page.stage(&trace, self.stage.veiled),
            None => Stage::new(&trace, self.address.as_ref().map(|address| trace.nearest(address))),
        };
    }

    /// Starts afresh with a scene that was loaded again, at the same step and seen in the same way.
    pub fn reload(&mut self, trace: Rc<Trace>) {
        (self.editor, self.saved) = (Editor::new(&trace, None), Rc::clone(&trace));
        self.stop_editing();
        self.replace(trace);
    }

    /// Hides all that follows from the inputs of a goal.
    pub fn veil(&mut self) {
        self.stage.veiled = true;
        self.replace(Rc::clone(&self.resting));
    }

    /// Shows what the page's question has held back.
    pub fn unveil(&mut self) {
        self.stage.veiled = false;
        self.replace(Rc::clone(&self.resting));
    }

    /// `canvas` is where the picture is now.
    pub fn act(&mut self, action: Action, canvas: Rect) -> Notice {
        if let Some(refusal) = self.refusal(action) {
            return Some(refusal);
        }
        if action == Action::Edit {
            self.settle();
        }
        let notice =
            if self.is_editing() { self.edit(action, canvas) } else { self.travel(action) };
        let notice = notice.or_else(|| self.look(action, canvas));
        if self.is_editing() {
            let figure = self.figure();
            let follow = !matches!(action, Action::Pan(_) | Action::Zoom(_));
            if figure.kind != Kind::Plot {
                self.lens.hold(&figure, canvas, self.chosen_point().filter(|_| follow));
            }
        }
        notice
    }
}
