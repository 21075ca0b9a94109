//! One scene on screen: where in its steps, seen how, and with which edits.

mod editing;
mod looking;
mod travel;

use std::rc::Rc;

use ratatui::layout::Rect;

use super::{
    editor::Editor,
    keys::{Action, Mode},
    lens::Lens,
};
use crate::{
    explain::{Address, Position, Step, Trace, Value, Veil},
    figure::{Camera, Figure, Kind, Mark, Role, Shape, Symbol},
    input::{Defect, Quantity},
    lesson::{Page, Show},
};

#[derive(Clone)]
pub struct Stepper {
    pub trace: Rc<Trace>,
    /// `None` before the first step.
    pub at: Option<Position>,
    /// The step to stay on, even while an edit has made the algorithm leave before it.
    address: Option<Address>,
    pub veil: Option<Veil>,
    pub lens: Lens,
    pub editor: Editor,
    pub state: State,
    /// Someone's own values, to show beside the right ones.
    pub yours: Vec<(String, Quantity)>,
    /// The scene as it is in a file or built in.
    saved: Rc<Trace>,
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
        Self {
            address: at.map(|at| trace.address(at)),
            editor: Editor::new(&trace, None),
            saved: Rc::clone(&trace),
            trace,
            at,
            veil: None,
            lens: Lens::default(),
            state: State::Stepping,
            yours: Vec::new(),
        }
    }

    /// As a lesson's page has it.
    pub fn for_page(page: &Page, open: bool) -> Self {
        let mut editor = Editor::new(&page.trace, page.goal().map(|goal| goal.movable.clone()));
        editor.chosen = page.chosen.clone().unwrap_or(editor.chosen);
        let (lens, veil) = (Lens::new(page.view, page.show), page.veil(open).cloned());
        let stepper = Self::new(Rc::clone(&page.trace), page.position(&page.trace));
        Self { address: page.address.clone(), editor, lens, veil, ..stepper }
    }

    /// A copy in which everything can be moved. An answer stays hidden until the step is left.
    pub fn freed(&self) -> Self {
        let mut free = Self::new(Rc::clone(&self.trace), Some(self.at.unwrap_or_default()));
        free.editor.chosen.clone_from(&self.editor.chosen);
        Self {
            lens: self.lens.clone(),
            veil: self.veil.clone().filter(|_| self.at.is_some()),
            ..free
        }
    }

    pub fn mode(&self) -> Mode {
        match self.state {
            State::Stepping if self.show() == Show::Race => Mode::Race,
            State::Stepping => Mode::Step,
            State::Editing | State::Dragging { .. } => Mode::Edit,
            State::Typing(_) | State::Naming(_) => Mode::Prompt,
        }
    }

    pub fn is_editing(&self) -> bool {
        self.state != State::Stepping
    }

    pub fn is_saved(&self) -> bool {
        self.trace.scene.inputs().eq(self.saved.scene.inputs())
    }

    /// What is in the picture's place. Nothing that tells is, while a question is open.
    pub fn show(&self) -> Show {
        if self.veil.is_some() && self.lens.show.tells() { Show::Figure } else { self.lens.show }
    }

    pub fn step(&self) -> Step {
        let step = self.at.map_or_else(|| self.trace.opening(), |at| self.trace.step(at));
        self.veil.as_ref().map(|veil| step.veiled(veil)).unwrap_or(step)
    }

    /// The values from earlier steps that `step` has not replaced.
    pub fn earlier(&self, step: &Step) -> Vec<Value> {
        let mut known = self.at.map(|at| self.trace.known_before(at)).unwrap_or_default();
        known.retain(|old| {
            step.values.iter().all(|new| new.name != old.name)
                && self.veil != Some(Veil::Value(old.name.into()))
        });
        known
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

    pub fn defects(&self) -> &[Defect] {
        self.trace.scene.defects()
    }

    /// The step's figure through the lens, with what is being edited or looked for.
    pub fn figure(&self, step: &Step) -> Figure {
        let mut figure = self.lens.figure(step);
        if self.show() == Show::Map {
            figure.marks.retain(|mark| !matches!(mark.shape, Shape::Area(_)));
        }
        if self.show() == Show::Defects {
            figure = figure.faded();
            let edges = self.defects().iter().flat_map(|defect| &defect.edges);
            figure.marks.extend(edges.map(|&[a, b]| Mark::segment(a, b, Role::Back)));
        }
        if let Some(at) = self.chosen_point().filter(|_| figure.kind != Kind::Plot) {
            let name = &self.editor.chosen;
            let namesakes = || figure.marks.iter().filter(|mark| mark.label == *name);
            let is_there = |mark: &Mark| matches!(mark.shape, Shape::Point(p, _) if p == at);
            let label = match namesakes().next() {
                None => Some(name.clone()),
                // After a bounce the figure's p0 and p1 are no longer the scene's.
                Some(_) if self.trace.legs() > 1 && !namesakes().any(is_there) => {
                    Some(format!("first {name}"))
                }
                Some(_) => None,
            };
            figure
                .marks
                .extend(label.map(|label| Mark::point(at, Symbol::Dot, Role::Plain).label(label)));
        }
        figure
    }

    /// Where the point is that the keys move or a map is about, while that matters.
    pub fn chosen_point(&self) -> Option<crate::geometry::DVec3> {
        self.editor
            .value(&self.trace)
            .point()
            .filter(|_| self.is_editing() || self.show() == Show::Map)
    }

    pub fn camera(&self, canvas: Rect) -> Camera {
        self.lens.camera(&self.figure(&self.step()), canvas)
    }

    pub fn go(&mut self, at: Position) {
        let view = |stepper: &Self| stepper.lens.figure(&stepper.step()).view;
        let before = view(self);
        (self.at, self.address, self.veil) = (Some(at), Some(self.trace.address(at)), None);
        if self.lens.show == Show::Defects {
            self.lens.toggle(Show::Defects);
        }
        if view(self) != before {
            self.lens.fit();
        }
    }

    /// Puts another run in this one's place, and stays on the same step where it still exists.
    pub fn replace(&mut self, trace: Rc<Trace>) {
        self.at = self.address.as_ref().map(|address| trace.nearest(address));
        self.trace = trace;
    }

    /// `canvas` is where the picture is now.
    pub fn act(&mut self, action: Action, canvas: Rect) -> Notice {
        if let Some(refusal) = self.refusal(action) {
            return Some(refusal.to_owned());
        }
        let notice =
            if self.is_editing() { self.edit(action, canvas) } else { self.travel(action) };
        let notice = notice.or_else(|| self.look(action, canvas));
        if self.is_editing() {
            let figure = self.figure(&self.step());
            let follow = !matches!(action, Action::Pan(_) | Action::Zoom(_));
            if figure.kind != Kind::Plot {
                self.lens.hold(&figure, canvas, self.chosen_point().filter(|_| follow));
            }
        }
        notice
    }
}
