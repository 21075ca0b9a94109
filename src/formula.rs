//! The small language of formulas, which is used wherever a lesson or an algorithm file computes a
//! value.
//!
//! Text becomes [`tokens`] and then a [`tree`], whose types [`check`] tests when the file loads.
//! The tree is evaluated by [`eval`], and shown as mathematics by [`print`] and [`working`].

mod by_hand;
mod check;
mod eval;
mod functions;
mod parse;
mod print;
mod ranges;
mod sequence;
mod template;
mod term;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod types;
mod working;

use std::{cmp::Ordering, ops::Range};

pub use by_hand::ByHand;
#[cfg(test)]
pub use by_hand::calculator;
#[cfg(test)]
pub use functions::CALLS;
pub use functions::Function;
pub use ranges::{Ranges, decimals};
pub use sequence::{Binding, Sequence, Source};
pub use template::Template;
pub use term::{Term, Undefined};
pub use tokens::name;
pub use tree::{Expr, Op, Precedence, Relation};
pub use types::Type;

use crate::input::{Quantity, limits, node::Node, problem::Problem, text::intern};

/// Looks up the type of a name, or says why a formula may not use it.
pub type Types<'a> = &'a dyn Fn(&str) -> Result<Type, Problem>;

/// Looks up the value of a name, if it has one.
pub type Terms<'a> = &'a dyn Fn(&'static str) -> Option<Term>;

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    tree: Expr,
    /// The type of its value.
    pub kind: Type,
}

/// A line of working: `name = formula`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: &'static str,
    pub formula: Formula,
}

/// What is wrong with a formula, and at which of its bytes.
#[derive(Debug)]
pub struct FormulaError {
    pub span: Range<usize>,
    pub problem: Problem,
}

impl Formula {
    pub fn parse(text: &str, types: Types<'_>) -> Result<Self, FormulaError> {
        Self::checked(parse::expression(text)?, types)
    }

    fn checked(tree: Expr, types: Types<'_>) -> Result<Self, FormulaError> {
        Ok(Self { kind: check::check(&tree, types)?, tree })
    }

    /// Reads a formula in quotes. A plain number or point needs none.
    pub fn read(node: Node<'_>, types: Types<'_>) -> Result<Self, Problem> {
        let text = formula_text(node)?;
        Self::parse(&text, types).map_err(|error| error.within(node, &text))
    }

    /// [`Self::read`], for a place where only the `wanted` types will do.
    pub fn read_as(node: Node<'_>, wanted: &[Type], types: Types<'_>) -> Result<Self, Problem> {
        let formula = Self::read(node, types)?;
        types::expect(formula.kind, wanted).map_err(|problem| node.blame(problem))?;
        Ok(formula)
    }

    pub fn eval(&self, terms: Terms<'_>) -> Result<Term, Undefined> {
        eval::eval(&self.tree, terms)
    }

    /// Whether it is a test that passes. One that has no value does not.
    pub fn holds(&self, terms: Terms<'_>) -> bool {
        self.eval(terms) == Ok(Term::Truth(true))
    }

    pub fn tree(&self) -> &Expr {
        &self.tree
    }

    /// The order of the operands of each comparison, `min`, `max` and `clamp`, and the sign of the
    /// operand of each `abs` and `sign`. Two sets of inputs for which these differ take different
    /// branches of the formula.
    pub fn comparisons(&self, terms: Terms<'_>) -> Vec<Option<Ordering>> {
        let number = |expr: &Expr| match eval::eval(expr, terms) {
            Ok(Term::Quantity(Quantity::Number(x))) => Some(x),
            _ => None,
        };
        let order = |a: &Expr, b: &Expr| number(a)?.partial_cmp(&number(b)?);
        let mut found = Vec::new();
        self.tree.visit(&mut |Expr { op, args, .. }| match op {
            Op::Compare(_) | Op::Call(Function::Min | Function::Max) => {
                found.extend(args.windows(2).map(|pair| order(&pair[0], &pair[1])))
            }
            Op::Call(Function::Clamp) => {
                found.extend(args[1..].iter().map(|end| order(&args[0], end)))
            }
            Op::Call(Function::Abs | Function::Sign) => {
                found.push(number(&args[0]).and_then(|x| x.partial_cmp(&0.0)))
            }
            _ => {}
        });
        found
    }

    /// As it would be written on paper.
    pub fn maths(&self) -> String {
        print::print(&self.tree)
    }

    /// The names that it uses, each once, from left to right.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        self.tree.visit(&mut |expr| names.extend(expr.name().filter(|name| !names.contains(name))));
        names
    }

    /// The name, if the formula is just a single name.
    pub fn as_name(&self) -> Option<&'static str> {
        self.tree.name()
    }

    /// How many operations it takes at most.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.tree.visit(&mut |_| size += 1);
        size
    }
}

impl Expr {
    /// The type of a part of a formula that has passed its check.
    pub fn kind(&self, types: Types<'_>) -> Type {
        check::check(self, types).unwrap_or(Type::Any)
    }

    pub fn maths(&self) -> String {
        print::print(self)
    }
}

/// The text of a formula, which is either in quotes or a plain number or point.
fn formula_text(node: Node<'_>) -> Result<String, Problem> {
    if node.quantity().is_ok() { Ok(node.written().to_owned()) } else { node.text() }
}

/// Reads `name(formula, …)`.
pub fn call(node: Node<'_>, types: Types<'_>) -> Result<(&'static str, Vec<Formula>), Problem> {
    let text = node.text()?;
    let read = parse::call(&text).and_then(|(name, trees)| {
        let arguments = trees.into_iter().map(|tree| Formula::checked(tree, types));
        Ok((intern(name), arguments.collect::<Result<_, _>>()?))
    });
    read.map_err(|error| error.within(node, &text))
}

impl Assignment {
    /// The name that a line is meant to assign, even if its formula is wrong.
    pub fn target(node: Node<'_>) -> Option<&'static str> {
        name(node.text().ok()?.split_once('=')?.0.trim()).ok()
    }

    pub fn read(node: Node<'_>, types: Types<'_>) -> Result<Self, Problem> {
        let text = node.text()?;
        let read = parse::assignment(&text).and_then(|(name, tree)| {
            Ok(Self { name: intern(name), formula: Formula::checked(tree, types)? })
        });
        read.map_err(|error| error.within(node, &text))
    }
}

/// The lines of a `work` list, unless there are too many.
pub fn lines(list: Node<'_>) -> Result<Vec<Node<'_>>, Problem> {
    let lines = list.list()?;
    match lines.get(limits::WORK_LINES) {
        Some(extra) => Err(extra.error(
            format!("this is over the limit of {} lines of work", limits::WORK_LINES),
            "go on in the next step or page",
        )),
        None => Ok(lines),
    }
}

impl FormulaError {
    fn new(span: &Range<usize>, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self { span: span.clone(), problem: Problem::new(message, help) }
    }

    /// Places the problem in the file, given the `node` that holds the formula's `text`. If the
    /// text is written differently there, as with escapes, the problem points at the whole node.
    pub fn within(self, node: Node<'_>, text: &str) -> Problem {
        let (whole, found) = (node.span(), node.written().find(text));
        let inside =
            |at: usize| whole.start + at + self.span.start..whole.start + at + self.span.end;
        node.source.locate(self.problem, found.map_or(whole.clone(), inside))
    }
}
