//! What a page moves by itself: inputs of its scene, and names of its own.

use std::rc::Rc;

use crate::{explain::Value, input::Quantity, scene::Trace};

/// A page rests at the end of its animation, which is where it is checked, printed and asked about.
pub const END: f64 = 1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation(pub Vec<Track>);

/// One value that goes evenly from its first end to its second.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub name: &'static str,
    pub ends: [Quantity; 2],
    pub is_input: bool,
}

impl Track {
    fn at(&self, played: f64) -> Quantity {
        let [from, to] = self.ends.map(Quantity::numbers);
        let between = |(from, to): (f64, f64)| (1.0 - played) * from + played * to;
        let numbers: Vec<_> = from.into_iter().zip(to).map(between).collect();
        Quantity::from_numbers(&numbers).unwrap_or(self.ends[1])
    }
}

impl Animation {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The page's own names, when the share `played` of the animation is over.
    pub fn values(&self, played: f64) -> Vec<Value> {
        let own = self.0.iter().filter(|track| !track.is_input);
        own.map(|track| Value::new(track.name, track.at(played))).collect()
    }

    /// The run at that moment. An input keeps its place while the scene would refuse its value.
    pub fn trace(&self, resting: &Rc<Trace>, played: f64) -> Rc<Trace> {
        let mut inputs = self.0.iter().filter(|track| track.is_input).peekable();
        if inputs.peek().is_none() {
            return Rc::clone(resting);
        }
        let mut scene = resting.scene.clone();
        for track in inputs {
            scene.inputs.set(track.name, track.at(played)).ok();
        }
        Trace::checked(scene, resting.settings).map_or_else(|_| Rc::clone(resting), Rc::new)
    }
}
