//! Moving a scene's inputs with keys and typed numbers, and saving the result.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use ratatui::layout::Rect;

use super::{Notice, State, Stepper};
use crate::{
    run::Trace,
    source::{
        Quantity,
        file::{self, Existing},
        problem::Problem,
    },
    tui::keys::{Action, MOST_TYPED},
};

/// A file name that is not taken, in this folder or else the working one.
fn unused_file_name(folder: Option<PathBuf>) -> String {
    let folder = folder.filter(|it| it != Path::new(".")).unwrap_or_default();
    let names = (1..).map(|n| if n == 1 { "scene.ron".into() } else { format!("scene-{n}.ron") });
    let unused = names.map(|name| folder.join(name)).find(|path| !path.exists());
    unused.unwrap_or_default().display().to_string()
}

fn describe(problem: Problem) -> String {
    format!("{}: {}", problem.message, problem.help)
}

impl Stepper {
    pub(super) fn edit(&mut self, action: Action, canvas: Rect) -> Notice {
        if matches!(self.state, State::Typing(_) | State::Naming { .. }) {
            return self.prompt(action);
        }
        match action {
            Action::Move(by) => {
                let moved = self.editor.nudged(&self.stage.trace, &self.camera(canvas).view, by);
                return self.set(moved).err().map(describe);
            }
            Action::Choose(by) => self.editor.choose(&self.stage.trace, by),
            Action::Grid(by) => self.editor.regrid(by),
            // `=` arrives as a space, and opens the prompt empty.
            Action::Type(c) => self.state = State::Typing(c.to_string().trim().to_owned()),
            Action::Save => self.ask_for_file_name(),
            Action::Undo => match self.editor.undo() {
                Some(trace) => self.replace(self.with_current_settings(trace)),
                None => return Some(tr!("There is nothing to undo.").into()),
            },
            // A reset is a change like any other, so it can be undone.
            Action::Reset => {
                self.change(self.with_current_settings(Rc::clone(self.editor.original()?)))
            }
            Action::Enter | Action::Leave => self.stop_editing(),
            _ => {}
        }
        None
    }

    /// Earlier inputs, run in the arithmetic that is chosen now.
    fn with_current_settings(&self, earlier: Rc<Trace>) -> Rc<Trace> {
        let settings = self.stage.trace.settings;
        if earlier.settings == settings {
            earlier
        } else {
            Rc::new(Trace::new(earlier.scene.clone(), settings))
        }
    }

    pub fn stop_editing(&mut self) {
        self.state = State::Stepping;
        self.view_state.release();
    }

    /// Replaces the run in a way that can be undone.
    pub fn change(&mut self, trace: Rc<Trace>) {
        self.editor.remember(Rc::clone(&self.stage.trace));
        self.replace(trace);
    }

    /// Gives the chosen input this value.
    fn set(&mut self, value: Quantity) -> Result<(), Problem> {
        if value != self.editor.value(&self.stage.trace) {
            let trace = Rc::new(self.stage.trace.with(&self.editor.chosen, value)?);
            self.change(trace);
        }
        Ok(())
    }

    pub(super) fn ask_for_file_name(&mut self) {
        let typed = unused_file_name(self.stage.trace.scene.folder_of_callees());
        self.state = State::Naming { typed, was_editing: self.is_editing() };
    }

    fn close_prompt(&mut self) {
        match self.state {
            State::Naming { was_editing: false, .. } => self.stop_editing(),
            _ => self.state = State::Editing,
        }
    }

    fn prompt(&mut self, action: Action) -> Notice {
        let (State::Typing(line) | State::Naming { typed: line, .. }) = &mut self.state else {
            return None;
        };
        match action {
            Action::Type(c) if line.len() < MOST_TYPED => line.push(c),
            Action::Erase => drop(line.pop()),
            Action::Leave => self.close_prompt(),
            Action::Enter => {
                let line = line.trim().to_owned();
                let done = if matches!(self.state, State::Naming { .. }) {
                    self.save(&line).map(Some)
                } else {
                    self.set_typed(&line).map(|()| None)
                };
                if done.is_ok() {
                    self.close_prompt();
                }
                return done.unwrap_or_else(|problem| Some(describe(problem)));
            }
            _ => {}
        }
        None
    }

    /// `3, -1` moves the chosen input, and `v12 = 3, -1` chooses one first.
    fn set_typed(&mut self, line: &str) -> Result<(), Problem> {
        let movable = |name: &str| self.editor.names(&self.stage.trace).iter().any(|it| it == name);
        let (name, value) =
            self.stage.trace.scene.inputs.parse_move(line, &self.editor.chosen, movable)?;
        self.editor.chosen = name.to_owned();
        self.set(value)
    }

    fn save(&mut self, name: &str) -> Result<String, Problem> {
        if name.is_empty() {
            return Err(Problem::new(
                tr!("the file needs a name"),
                tr!("type one, such as scene.ron"),
            ));
        }
        let mut path = PathBuf::from(name);
        if path.extension().is_none() {
            path.set_extension("ron");
        }
        let (scene, folder) = (&self.stage.trace.scene, file::folder_of(&path));
        let is_elsewhere = |own: &PathBuf| own.canonicalize().ok() != folder.canonicalize().ok();
        if let Some(own) = scene.folder_of_callees().filter(is_elsewhere) {
            let help = tr!("save it in the folder {folder}", folder = own.display());
            return Err(Problem::new(tr!("it calls files that must lie beside it"), help));
        }
        let text = scene.to_ron(folder);
        file::write(&path, text.as_bytes(), Existing::Refuse)?;
        self.saved = Rc::clone(&self.stage.trace);
        Ok(tr!("Saved as {file}.", file = path.display()))
    }
}
