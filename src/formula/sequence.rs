//! What `Each` walks through: a list among the inputs, the edges of one, or a list of formulas.

use std::rc::Rc;

use super::{
    Formula, FormulaError, Term, Terms, Type, Types, Undefined,
    check::check,
    formula_text, parse,
    tree::{Expr, Op},
    types,
};
use crate::input::{
    Inputs, Quantity, Rows,
    node::Node,
    problem::Problem,
    text::{brief, count, intern, suggest},
};

/// About how many operations of a formula take as long as making one edge.
const EDGE_COST: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub source: Source,
    /// The types of an item's members: one for a corner, two for an edge. An empty list has none.
    pub shape: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A list among the inputs.
    Input(&'static str),
    /// The edges of these lists of corners: each corner with the next, and the last with the first.
    Edges(Vec<&'static str>),
    /// A formula for each member of each item.
    Written(Vec<Vec<Formula>>),
}

/// The names that an item goes by: one for each of its members, or for each coordinate of a point.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding(pub Vec<(&'static str, Type)>);

impl Sequence {
    /// Reads `"walls"`, `"edges(corners)"`, `"[(A, B), (B, C)]"` or `["A", "B"]`.
    pub fn read(node: Node<'_>, inputs: &Inputs, types: Types<'_>) -> Result<Self, Problem> {
        if node.written().starts_with('[') {
            let item = |node: Node<'_>| {
                let text = formula_text(node)?;
                let members = parse::expression(&text).and_then(|tree| members(tree, types));
                members.map_err(|error| error.within(node, &text))
            };
            let items = node.list()?.into_iter().map(item).collect::<Result<_, _>>()?;
            return Self::written(items).map_err(|problem| node.blame(problem));
        }
        let whole = node.text()?;
        let text = whole.trim();
        if text.starts_with('[') {
            let items = parse::list(text)
                .and_then(|trees| trees.into_iter().map(|tree| members(tree, types)).collect());
            return Self::written(items.map_err(|error| error.within(node, text))?)
                .map_err(|it| node.blame(it));
        }
        match text.strip_prefix("edges(").and_then(|rest| rest.strip_suffix(')')) {
            Some(lists) => Self::edges(node, lists, inputs),
            None => Ok(Self {
                shape: shape_of(node, text, inputs)?,
                source: Source::Input(intern(text)),
            }),
        }
    }

    /// `lists` is the text between the brackets of `edges(…)`.
    fn edges(node: Node<'_>, lists: &str, inputs: &Inputs) -> Result<Self, Problem> {
        let names: Vec<_> = lists.split(',').map(str::trim).collect();
        let shapes = names.iter().map(|name| shape_of(node, name, inputs));
        let shapes = shapes.collect::<Result<Vec<_>, _>>()?;
        let corners = shapes.concat();
        let has_tuples = shapes.iter().any(|shape| shape.len() > 1);
        if has_tuples || corners.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(node.error(
                "`edges` takes lists of corners, all of one sort",
                "name a list like [(0, 0), (4, 0), (2, 3)]",
            ));
        }
        let shape = corners.first().map(|&corner| vec![corner; 2]).unwrap_or_default();
        Ok(Self { source: Source::Edges(names.into_iter().map(intern).collect()), shape })
    }

    fn written(items: Vec<Vec<Formula>>) -> Result<Self, Problem> {
        let shape = |item: &Vec<Formula>| item.iter().map(|member| member.kind).collect::<Vec<_>>();
        let first = items.first().map(shape).unwrap_or_default();
        let fits = |item: &Vec<Formula>| {
            item.len() == first.len()
                && shape(item).iter().zip(&first).all(|(a, &b)| a.common(b).is_some())
        };
        match items.iter().position(|item| !fits(item)) {
            Some(odd) => Err(Problem::new(
                format!("item {} of this list is not like the first", odd + 1),
                "make them all of one sort",
            )),
            None => Ok(Self { source: Source::Written(items), shape: first }),
        }
    }

    pub fn items(&self, inputs: &Inputs, terms: Terms<'_>) -> Result<Rows, Undefined> {
        match &self.source {
            Source::Input(name) => inputs.rows(name).ok_or(Undefined::Unassigned(name)),
            Source::Edges(names) => {
                let mut edges = Vec::new();
                for corners in names.iter().filter_map(|name| inputs.rows(name)) {
                    let pairs = corners.iter().zip(corners.iter().cycle().skip(1));
                    edges.extend(pairs.map(|(from, to)| [&from[..], to].concat()));
                }
                Ok(Rc::new(edges))
            }
            Source::Written(items) => {
                let item = |item: &Vec<Formula>| {
                    item.iter().map(|member| member.eval(terms)?.quantity()).collect()
                };
                items.iter().map(item).collect::<Result<_, _>>().map(Rc::new)
            }
        }
    }

    /// About how many operations [`Self::items`] takes.
    pub fn cost(&self, inputs: &Inputs) -> usize {
        match &self.source {
            Source::Edges(names) => {
                EDGE_COST
                    * names.iter().filter_map(|name| Some(inputs.rows(name)?.len())).sum::<usize>()
            }
            Source::Input(_) => 0,
            Source::Written(_) => self.formulas().map(Formula::size).sum(),
        }
    }

    /// The lists among the inputs that it goes through.
    pub fn lists(&self) -> &[&'static str] {
        match &self.source {
            Source::Input(name) => std::slice::from_ref(name),
            Source::Edges(names) => names,
            Source::Written(_) => &[],
        }
    }

    /// What one item is called: "wall" for `walls`.
    pub fn noun(&self) -> Option<&'static str> {
        match self.source {
            Source::Input("vertices") => Some("vertex"),
            Source::Input("axes") => Some("axis"),
            Source::Input("boxes") => Some("box"),
            Source::Input(name) => {
                name.strip_suffix('s').filter(|noun| noun.len() > 2 && noun.is_ascii())
            }
            Source::Edges(_) => Some("edge"),
            Source::Written(_) => None,
        }
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let items = if let Source::Written(items) = &self.source { items.as_slice() } else { &[] };
        items.iter().flatten()
    }
}

/// The types of an item's members in the input list `name`, which is written somewhere in `node`.
fn shape_of(node: Node<'_>, name: &str, inputs: &Inputs) -> Result<Vec<Type>, Problem> {
    let Some(rows) = inputs.rows(name) else {
        let lists: Vec<_> = inputs.lists().collect();
        let help = if lists.is_empty() {
            "add one to `inputs`, or write it out, as in \"[A, B, C]\"".to_owned()
        } else {
            suggest(name, lists)
        };
        return Err(node.find(name).error(format!("there is no list `{}`", brief(name)), help));
    };
    Ok(rows.first().into_iter().flatten().map(|&member| Type::of(member.into())).collect())
}

/// The members of one item. `(A, B)` and `(x, y)` parse alike, so their types tell them apart: two
/// numbers make a single point, and whatever cannot be a point is a tuple.
fn members(tree: Expr, types: Types<'_>) -> Result<Vec<Formula>, FormulaError> {
    let is_tuple = tree.op == Op::Point && check(&tree, types).is_err();
    let member = |tree: Expr| {
        let (span, formula) = (tree.span.clone(), Formula::checked(tree, types)?);
        types::expect(formula.kind, Type::QUANTITIES)
            .map_err(|problem| FormulaError { span, problem })?;
        Ok(formula)
    };
    if is_tuple { tree.args } else { vec![tree] }.into_iter().map(member).collect()
}

impl Binding {
    /// Reads `"P"` or `"(A, B)"`, for items of this `shape`.
    pub fn read(node: Node<'_>, shape: &[Type]) -> Result<Self, Problem> {
        let text = node.text()?;
        let words =
            text.trim().trim_start_matches('(').trim_end_matches(')').split(',').map(str::trim);
        let names =
            words.map(|word| super::name(word).map_err(|problem| node.find(word).blame(problem)));
        let names = names.collect::<Result<Vec<_>, _>>()?;
        if let Some(twice) = (0..names.len()).find(|&nth| names[..nth].contains(&names[nth])) {
            return Err(node.error(
                format!("`{}` is given twice", names[twice]),
                "give each member its own name",
            ));
        }
        let kinds = match (shape, names.len()) {
            ([], _) | ([Type::Any], _) => vec![Type::Any; names.len()],
            ([Type::Point2], 2) | ([Type::Point3], 3) => vec![Type::Number; names.len()],
            _ if shape.len() == names.len() => shape.to_vec(),
            _ => {
                let message = format!(
                    "each item has {}, and this names {}",
                    count(shape.len(), "member"),
                    names.len()
                );
                let example =
                    ["P", "(A, B)", "(A, B, C)"].get(shape.len() - 1).unwrap_or(&"(A, B, C, …)");
                return Err(node.error(message, format!("write it like \"{example}\"")));
            }
        };
        Ok(Self(names.into_iter().zip(kinds).collect()))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }

    /// Each name with its value in this item.
    pub fn bind(&self, item: &[Quantity]) -> impl Iterator<Item = (&'static str, Term)> {
        let members = match item {
            [point] if self.0.len() > 1 => {
                point.numbers().into_iter().map(Quantity::from).collect()
            }
            _ => item.to_vec(),
        };
        self.names().zip(members.into_iter().map(Term::Quantity))
    }
}
