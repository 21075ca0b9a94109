//! Point in polygon, one edge at a time.

use std::{io, rc::Rc};

use crate::{
    explain::{
        Algorithm, Explainer, Listing, Outcome, Part, Settings, Spec, Step, Subject, Value,
        number::{apart, cross, short, show},
    },
    figure::{Figure, Mark, Role, Shape, Symbol},
    geometry::{
        DVec2, DVec3, Location,
        bounds::Bounds,
        polygon::{self, Event, Verdict},
    },
    input::{Form, Inputs, text::count},
};

const LISTING: Listing = &[
    ("ray", "count = 0; for each edge:"),
    ("straddle", "    if not just one end is above: skip"),
    ("boundary", "        (unless query is on it)"),
    ("side", "    if it is to the right: count + 1"),
    ("parity", "inside if count is odd"),
];

/// A ring with more corners than this is drawn through so many of them, evenly spread.
const DRAWN: usize = 500;

struct PointInPolygon(Spec);

pub fn algorithm() -> Rc<dyn Algorithm> {
    let spec = Spec {
        name: "Polygon",
        starter: include_str!("polygon/starter.ron"),
        answer: vec!["kind", "count"],
        ..Spec::default()
    };
    let kinds = [
        ("inside", '+', Role::Result),
        ("outside", ' ', Role::Plain),
        ("boundary", 'o', Role::Measure),
    ];
    Rc::new(PointInPolygon(
        spec.field("points", Form::Corners)
            .field("query", Form::Flat)
            .steps("start", &[("ray", &["count"])])
            .steps("edge", &[("straddle", &[]), ("boundary", &[]), ("side", &["side", "count"])])
            .steps("finish", &[("parity", &["count", "kind"])])
            .outcomes("kind", &kinds)
            .colour(Role::First, &["query"])
            .colour(Role::Second, &["A", "B"])
            .colour(Role::Measure, &["side"])
            .colour(Role::Result, &["count"]),
    ))
}

impl Algorithm for PointInPolygon {
    fn spec(&self) -> &Spec {
        &self.0
    }

    fn run(&self, inputs: &Inputs, _: Settings, _: &[DVec3]) -> Box<dyn Explainer> {
        Box::new(Polygon::new(inputs.corners("points"), inputs.flat("query")))
    }
}

struct Polygon {
    points: Rc<Vec<DVec2>>,
    query: DVec2,
    location: Location,
    /// The edges that the ray crosses, in order.
    crossed: Vec<usize>,
    /// How many edges are looked at.
    edges: usize,
    bounds: Bounds,
    parts: std::cell::OnceCell<Rc<[Part]>>,
}

impl Polygon {
    fn new(points: Rc<Vec<DVec2>>, query: DVec2) -> Self {
        let mut verdicts = Vec::new();
        let location = polygon::run(query, &points, &mut verdicts);
        let crossed =
            (0..verdicts.len()).filter(|&edge| verdicts[edge] == Verdict::Counts).collect();
        let bounds = Bounds::around(points.iter().chain([&query]).map(|p| p.extend(0.0)));
        let edges = verdicts.len();
        Self { points, query, location, crossed, edges, bounds, parts: Default::default() }
    }

    fn count_before(&self, edge: usize) -> usize {
        self.crossed.partition_point(|&crossed| crossed < edge)
    }

    fn ring(&self) -> Figure {
        let spread = self.points.iter().step_by(self.points.len().div_ceil(DRAWN).max(1));
        let ring = spread.chain(self.points.first()).map(|p| p.extend(0.0)).collect();
        let query = Mark::point(self.query.extend(0.0), Symbol::Dot, Role::First).label("query");
        Figure::flat([self.query.extend(0.0), self.bounds.min, self.bounds.max])
            .with([Shape::Path(ring).mark(Role::Front).named("polygon"), query])
    }

    /// With the ray, and the crossings before this edge.
    fn figure(&self, edge: usize) -> Figure {
        let q = self.query.extend(0.0);
        let ray = Shape::Ray([q, q + DVec3::X * (1.0 + q.x.abs())])
            .mark(Role::First)
            .dashed()
            .named("ray");
        let counted = self.count_before(edge);
        self.ring()
            .over([ray])
            .with((counted.saturating_sub(20)..counted).map(|nth| self.crossing(nth)))
    }

    fn crossing(&self, nth: usize) -> Mark {
        let [a, b] = polygon::ends(&self.points, self.crossed[nth]);
        let at = a.lerp(b, (self.query.y - a.y) / (b.y - a.y));
        Mark::point(at.extend(0.0), Symbol::Diamond, Role::Result).label((nth + 1).to_string())
    }

    fn edge_steps(&self, edge: usize) -> Vec<Step> {
        let (q, ends @ [a, b]) = (self.query, polygon::ends(&self.points, edge));
        let mut events = Vec::new();
        let verdict = polygon::edge(q, ends, &mut events);
        let figure = self.figure(edge).with([
            Mark::segment(a.extend(0.0), b.extend(0.0), Role::Second).named("edge"),
            Mark::point(a.extend(0.0), Symbol::Dot, Role::Second).label("A"),
            Mark::point(b.extend(0.0), Symbol::Dot, Role::Second).label("B"),
        ]);
        let step = |event: Event| {
            match event {
            Event::Straddle { above } => {
                let (reason, sentence) = match above {
                    [true, true] => ("both are above: skip it", "The whole edge is above the ray, so the ray cannot cross it."),
                    [false, false] => ("neither is above: skip it", "No end is strictly above the ray. An end that is level with it counts as below."),
                    [true, false] => ("only A is", "The edge passes the height of the ray, on one side of the point or the other."),
                    [false, true] => ("only B is", "The edge passes the height of the ray, on one side of the point or the other."),
                };
                let height = |name, y: f64| Value::new(name, y).shown_as(apart(y, q.y));
                Step::new("straddle", "Does it pass the ray's height?", figure.clone())
                    .aside(&height("A.y", a.y), [])
                    .aside(&height("B.y", b.y), [])
                    .given("query.y", q.y)
                    .decide("Is exactly one end above?", above[0] != above[1], reason)
                    .say(sentence)
            }
            Event::Boundary { holds } => Step::new("boundary", "Is the point on it?", figure.clone())
                .given("A", a)
                .given("B", b)
                .given("query", q)
                .decide("Does the edge hold the point?", holds, if holds { "on the boundary" } else { "skip it" })
                .say("This edge reaches the height of the ray without passing it, so it matters only if the point lies on it."),
            Event::Side { side } => self.side(edge, side, verdict, &figure),
        }
        };
        events.into_iter().map(step).collect()
    }

    fn side(&self, edge: usize, side: f64, verdict: Verdict, figure: &Figure) -> Step {
        let [a, b] = polygon::ends(&self.points, edge);
        let (formula, up, w) = if a.y < b.y {
            ("(B−A) × (query−A)", b - a, self.query - a)
        } else {
            ("(A−B) × (query−B)", a - b, self.query - b)
        };
        let (reason, sentence) = match verdict {
            Verdict::Counts => (
                format!("{} > 0: count it", short(side)),
                "Walking up the edge, the point is on your left. So the edge is to its right, and the ray crosses it.",
            ),
            Verdict::HoldsThePoint => (
                "side = 0: on the boundary".into(),
                "The point is on neither side of the edge: it lies on it.",
            ),
            _ => (
                format!("{} < 0: skip it", short(side)),
                "Walking up the edge, the point is on your right. So the edge is behind the ray.",
            ),
        };
        let crossing =
            (verdict == Verdict::Counts).then(|| self.crossing(self.count_before(edge)).telling());
        Step::new("side", "Is it right of the point?", figure.with(crossing))
            .work(
                Value::new("side", side),
                [formula, &format!("{} × {}", show(up), show(w)), &cross(up, w)],
            )
            .value(Value::new("count", self.count_before(edge + 1) as f64))
            .decide("Does the ray cross it?", verdict == Verdict::Counts, reason)
            .say(sentence)
    }

    fn parity(&self) -> Step {
        let reason = match self.location {
            Location::Inside => "count is odd",
            Location::Outside => "count is even",
            Location::Boundary => "it is on the boundary",
        };
        Step::new("parity", "Odd or even?", self.figure(self.edges))
            .work(Value::new("count", self.crossed.len() as f64), [])
            .value(Value::word("kind", self.label()))
            .decide("Is the point inside?", self.location == Location::Inside, reason)
            .say(self.outcome(0).summary)
    }
}

impl Explainer for Polygon {
    fn parts(&self, _: usize) -> Rc<[Part]> {
        let edge = |edge: usize| {
            let crossed = self.crossed.binary_search(&edge).is_ok();
            Part { candidate: crossed, ..Part::new(Subject::new("edge", edge)) }
        };
        let all = || [Part::new(Subject::START)].into_iter().chain((0..self.edges).map(edge));
        Rc::clone(self.parts.get_or_init(|| all().chain([Part::new(Subject::FINISH)]).collect()))
    }

    fn steps(&self, _: usize, part: usize) -> Vec<Step> {
        let steps = match part {
            0 => vec![
                Step::new("ray", "A ray to the right", self.figure(0))
                    .given("query", self.query)
                    .work(Value::new("count", 0.0), [])
                    .say("Each edge that the ray crosses leads from inside to outside, or back. Far to the right is outside."),
            ],
            _ if part > self.edges => vec![self.parity()],
            _ => self.edge_steps(part - 1),
        };
        steps.into_iter().map(|step| Step { listing: LISTING.into(), ..step }).collect()
    }

    fn carried(&self, _: usize, part: usize) -> Vec<Value> {
        let on_an_edge = (1..=self.edges).contains(&part);
        on_an_edge
            .then(|| Value::new("count", self.count_before(part - 1) as f64))
            .into_iter()
            .collect()
    }

    fn corners(&self, _: usize, part: usize) -> Vec<Value> {
        let Some(edge) = part.checked_sub(1).filter(|&edge| edge < self.edges) else {
            return Vec::new();
        };
        let [a, b] = polygon::ends(&self.points, edge);
        vec![Value::new("A", a), Value::new("B", b)]
    }

    fn opening(&self) -> Step {
        Step::new("", "A point and a polygon", self.ring())
            .given("query", self.query)
            .given("corners", self.points.len() as f64)
            .say("A `query` point, and a ring through v0, v1 and so on")
    }

    fn label(&self) -> &'static str {
        match self.location {
            Location::Inside => "inside",
            Location::Outside => "outside",
            Location::Boundary => "boundary",
        }
    }

    fn outcome(&self, _: usize) -> Outcome {
        let crossed = count(self.crossed.len(), "edge");
        let summary = match self.location {
            Location::Inside => {
                format!("The point is inside: the ray crosses {crossed}, an odd number.")
            }
            Location::Outside => {
                format!("The point is outside: the ray crosses {crossed}, an even number.")
            }
            Location::Boundary => {
                format!("The point is on the boundary: edge {} holds it.", self.edges - 1)
            }
        };
        let values =
            vec![Value::word("kind", self.label()), Value::new("count", self.crossed.len() as f64)];
        Outcome { summary, values, ..Outcome::default() }
    }

    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        write!(out, "{}", serde_json::json!({"kind": self.label()}))
    }
}
