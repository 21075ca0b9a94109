//! A formula as a tree.

use std::ops::Range;

use super::{functions::Function, term::Term};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    /// Its bytes in the formula's text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// A value, and how it is written.
    Literal(Term, String),
    Name(&'static str),
    /// `(x, y)` or `(x, y, z)`.
    Point,
    /// `.x`, `.y` or `.z`, as 0, 1 or 2.
    Coordinate(usize),
    Negate,
    Add,
    Subtract,
    Times,
    /// `·`: the dot product of two points, and otherwise the same as `*`.
    Dot,
    /// `×`: the cross product of two points, and otherwise the same as `*`.
    Cross,
    Divide,
    Power,
    /// `|x|`, of a number or a point.
    Magnitude,
    Call(Function),
    /// A chain, with one relation between each operand and the next.
    Compare(Vec<Relation>),
    And,
    Or,
    Not,
    If,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// How tightly the outermost operator of a piece of mathematics or code binds, from the loosest to
/// the tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Precedence {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    /// Only in mathematics. The grammar needs no brackets in `u·v·e` or `a / b·c`, but a reader
    /// does.
    Quotient,
    Product,
    Sign,
    /// Only in mathematics. Code writes a power as a product or a call.
    Power,
    Atom,
}

impl Expr {
    /// The number of operations on the longest path to a leaf. Every walk over the tree recurses
    /// this deep.
    pub fn height(&self) -> usize {
        self.args.iter().map(|arg| 1 + arg.height()).max().unwrap_or(0)
    }

    /// A node that was not read from any text.
    pub fn new(op: Op, args: Vec<Self>) -> Self {
        Self { op, args, span: 0..0 }
    }

    pub fn name(&self) -> Option<&'static str> {
        if let Op::Name(name) = self.op { Some(name) } else { None }
    }

    /// Calls `see` for each node, before its operands.
    pub fn visit(&self, see: &mut dyn FnMut(&Self)) {
        see(self);
        self.args.iter().for_each(|arg| arg.visit(see));
    }

    /// A copy of the tree in which each node is replaced by what `replace` returns for it, if
    /// anything. The operands of a replaced node are not visited.
    pub fn rewritten(&self, replace: &dyn Fn(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| {
            Self::new(self.op.clone(), self.args.iter().map(|arg| arg.rewritten(replace)).collect())
        })
    }
}

impl Relation {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::AtLeast => "≥",
            Self::Greater => ">",
        }
    }

    /// What holds when this does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }
}
