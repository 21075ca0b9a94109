//! What `Each` walks through: a list among the inputs, the edges of one, or a list of formulas.

use std::rc::Rc;

use super::{
    Fault, Formula, Term, Terms, Type, Types, Undefined, parse,
    tree::{Expr, Op},
    types,
};
use crate::input::{
    Inputs, Quantity, Rows,
    node::Node,
    problem::Problem,
    text::{brief, count, intern, suggest},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    pub source: Source,
    /// The types of an item's members. An empty list has none.
    pub shape: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Input(&'static str),
    /// In each of these lists, each corner with the next, and the last with the first.
    Edges(Vec<&'static str>),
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
                let text =
                    if node.quantity().is_ok() { node.written().to_owned() } else { node.text()? };
                let members = parse::expression(&text).and_then(|tree| members(tree, types));
                members.map_err(|fault| fault.within(node, &text))
            };
            let items = node.list()?.into_iter().map(item).collect::<Result<_, _>>()?;
            return Self::written(items).map_err(|problem| node.blame(problem));
        }
        let whole = node.text()?;
        let text = whole.trim();
        if text.starts_with('[') {
            let items = parse::list(text)
                .and_then(|trees| trees.into_iter().map(|tree| members(tree, types)).collect());
            return Self::written(items.map_err(|fault| fault.within(node, text))?)
                .map_err(|it| node.blame(it));
        }
        let shape_of = |name: &str| {
            let rows = inputs.rows(name).ok_or_else(|| {
                let help = match inputs.lists().collect::<Vec<_>>() {
                    none if none.is_empty() => {
                        "add one to `inputs`, or write it out, as in \"[A, B, C]\"".to_owned()
                    }
                    lists => suggest(name, lists),
                };
                node.find(name).error(format!("there is no list `{}`", brief(name)), help)
            })?;
            Ok(rows
                .iter()
                .take(1)
                .flatten()
                .map(|&member| Type::of(member.into()))
                .collect::<Vec<_>>())
        };
        let Some(rings) = text.strip_prefix("edges(").and_then(|rest| rest.strip_suffix(')'))
        else {
            return Ok(Self { shape: shape_of(text)?, source: Source::Input(intern(text)) });
        };
        let names: Vec<_> = rings.split(',').map(str::trim).collect();
        let shapes =
            names.iter().map(|name| shape_of(name)).collect::<Result<Vec<_>, Problem>>()?;
        if shapes.iter().any(|shape| shape.len() > 1)
            || shapes.concat().windows(2).any(|pair| pair[0] != pair[1])
        {
            return Err(node.error(
                "`edges` takes lists of corners, all of one sort",
                "name a list like [(0, 0), (4, 0), (2, 3)]",
            ));
        }
        let shape = shapes.concat().first().map(|&corner| vec![corner; 2]).unwrap_or_default();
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
        const EDGE: usize = 10;
        match &self.source {
            Source::Edges(names) => {
                EDGE * names.iter().filter_map(|name| Some(inputs.rows(name)?.len())).sum::<usize>()
            }
            _ => self.formulas().map(Formula::size).sum(),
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

/// `(A, B)` is a tuple of two members, but `(x, y)` is a single point.
fn members(tree: Expr, types: Types<'_>) -> Result<Vec<Formula>, Fault> {
    let is_tuple = tree.op == Op::Point && types::check(&tree, types).is_err();
    let member = |tree: Expr| {
        let (span, formula) = (tree.span.clone(), Formula::checked(tree, types)?);
        types::expect(formula.kind, Type::QUANTITIES).map_err(|problem| Fault { span, problem })?;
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
            ([Type::Flat], 2) | ([Type::Spatial], 3) => vec![Type::Number; names.len()],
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
