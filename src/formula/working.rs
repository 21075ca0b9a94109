//! A formula with the scene's numbers in it, stage by stage, as one would work it out on paper.

use std::cell::Cell;

use super::{
    Formula, Term, Terms,
    eval::{eval, first_failure},
    functions::Function,
    print::print,
    tree::{Expr, Op, Relation},
};
use crate::{
    explain::{
        Value, Working,
        number::{self, Precision, joined},
    },
    input::Quantity,
};

/// A product is written out coordinate by coordinate only while the line stays this short.
const LONGEST_EXPANSION: usize = 48;

/// The longest formula that a reason shows before its value, as in `a + b = 5 > 3`.
const LONGEST_OPERAND: usize = 12;

impl Formula {
    /// The line `name = formula = … = result`. `result` is `None` if the formula has no value.
    pub fn working(&self, name: &str, result: Option<&Value>, terms: Terms<'_>) -> Working {
        let tree = branches_taken(&self.tree, terms);
        let mut products = 0;
        tree.visit(&mut |expr| products += usize::from(product(expr, terms).is_some()));
        let stage = |detail: Detail| Substitution::with_enough_digits(&tree, detail, terms);
        // A single product is written out in coordinates if that fits. Otherwise the last stage
        // gives each product's value.
        let expanded = (products == 1).then(|| stage(Detail::Coordinates));
        let expanded = expanded.filter(|stage| stage.text.chars().count() <= LONGEST_EXPANSION);
        let simpler = expanded.or_else(|| (products > 0).then(|| stage(Detail::Products)));

        // Without brackets round an `if`, its last branch would seem to equal what follows.
        let whole =
            if self.tree.op == Op::If { format!("({})", self.maths()) } else { self.maths() };
        let symbolic = [whole, print(&tree)].map(|text| Stage { text, is_rounded: false });
        let stages = symbolic.into_iter().chain([stage(Detail::Points)]).chain(simpler);
        let shown = result.map_or("undefined", |value| &value.shown);
        let stages: Vec<_> =
            stages.filter(|stage| stage.text != shown && stage.text != name).collect();
        let rounded = result
            .is_some_and(|value| value.is_rounded() || stages.iter().any(|stage| stage.is_rounded));
        let mut forms: Vec<_> = stages.into_iter().map(|stage| stage.text).collect();
        forms.dedup();
        Working { name: name.to_owned(), forms, result: shown.to_owned(), rounded }
    }

    /// Why a test comes out as it does: comparisons of numbers, each of which is true as shown.
    pub fn reason(&self, terms: Terms<'_>) -> String {
        joined(facts(&self.tree, terms), ", ")
    }
}

/// The tree with each `if` replaced by the branch that it takes.
fn branches_taken(tree: &Expr, terms: Terms<'_>) -> Expr {
    tree.rewritten(&|expr| match (&expr.op, expr.args.as_slice()) {
        (Op::If, [test, yes, no]) => Some(branches_taken(
            if eval(test, terms).ok()? == Term::Truth(true) { yes } else { no },
            terms,
        )),
        _ => None,
    })
}

/// The comparisons that settle a test, each in the form in which it is true.
fn facts(test: &Expr, terms: Terms<'_>) -> Vec<String> {
    let is = |expr: &Expr, truth: bool| eval(expr, terms) == Ok(Term::Truth(truth));
    let of = |nth: usize| facts(&test.args[nth], terms);
    match &test.op {
        Op::Not => of(0),
        Op::If => [of(0), of(if is(&test.args[0], true) { 1 } else { 2 })].concat(),
        // One operand settles an `and` by failing, and an `or` by passing.
        Op::And | Op::Or => match test.args.iter().position(|arg| is(arg, test.op == Op::Or)) {
            Some(settling) => of(settling),
            None => [of(0), of(1)].concat(),
        },
        Op::Compare(relations) => {
            let (relations, args): (Vec<Relation>, _) =
                match first_failure(relations, &test.args, terms) {
                    Ok(Some(nth)) => (vec![relations[nth].opposite()], &test.args[nth..nth + 2]),
                    Ok(None) => (relations.clone(), &test.args[..]),
                    Err(_) => return Vec::new(),
                };
            let compared = Expr::new(Op::Compare(relations), args.into());
            let numbers = Substitution::with_enough_digits(&compared, Detail::Operands, terms).text;
            // If the first operand is neither a name nor a constant, the reader has not seen its
            // value before, so its formula is shown too.
            let first = print(&args[0]);
            let is_new = args[0].name().is_none() && eval(&args[0], &|_| None).is_err();
            let fits = first.chars().count() <= LONGEST_OPERAND && !numbers.contains(" = ");
            vec![if is_new && fits { format!("{first} = {numbers}") } else { numbers }]
        }
        // What is left is a name, `true` or `false`.
        _ => vec![format!("{} = {}", print(test), is(test, true))],
    }
}

/// Which parts of a formula a stage replaces by their values. The examples are for `u·v + 1`.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Each name, and each point that goes into a product: `(1, 2)·(3, 4) + 1`.
    Points,
    /// The same, with the products written out in coordinates: `1·3 + 2·4 + 1`.
    Coordinates,
    /// The products themselves: `11 + 1`.
    Products,
    /// All but the outermost operation. This is for the two sides of a comparison.
    Operands,
}

/// One form of a formula in a line of working.
struct Stage {
    text: String,
    /// Whether any number in it has lost digits.
    is_rounded: bool,
}

/// Puts numbers of one precision into a tree.
struct Substitution<'a> {
    detail: Detail,
    precision: Precision,
    terms: Terms<'a>,
    /// Whether any number has lost digits.
    rounded: Cell<bool>,
}

impl<'a> Substitution<'a> {
    /// The tree with the fewest digits from which its value still follows.
    fn with_enough_digits(tree: &Expr, detail: Detail, terms: Terms<'a>) -> Stage {
        let truth = eval(tree, terms);
        let attempt = |precision: Precision| {
            let substitution = Self { detail, precision, terms, rounded: Cell::new(false) };
            let filled = match detail {
                Detail::Operands => substitution.with_operands_evaluated(tree),
                _ => substitution.filled(tree),
            };
            let follows = match (eval(&filled, &|_| None), truth) {
                (Ok(Term::Quantity(got)), Ok(Term::Quantity(truth))) => number::follows(got, truth),
                (got, truth) => got == truth,
            };
            (Stage { text: print(&filled), is_rounded: substitution.rounded.get() }, follows)
        };
        Precision::least(attempt)
    }

    fn filled(&self, tree: &Expr) -> Expr {
        tree.rewritten(&|expr| match (product(expr, self.terms), self.detail) {
            (Some(_), Detail::Products) => Some(self.evaluated(expr)),
            (Some(product), Detail::Coordinates) => self.expanded(product, expr),
            (Some(_), _) => Some(self.with_operands_evaluated(expr)),
            (None, _) => {
                matches!(expr.op, Op::Name(_) | Op::Coordinate(_)).then(|| self.evaluated(expr))
            }
        })
    }

    fn with_operands_evaluated(&self, expr: &Expr) -> Expr {
        Expr::new(expr.op.clone(), expr.args.iter().map(|arg| self.evaluated(arg)).collect())
    }

    /// The value of a whole subtree, or the subtree as it is if it has none.
    fn evaluated(&self, expr: &Expr) -> Expr {
        match (eval(expr, self.terms), &expr.op) {
            (Err(_), _) | (_, Op::Literal(..)) => expr.clone(),
            (Ok(Term::Quantity(quantity)), _) => self.literal(quantity),
            (Ok(truth @ Term::Truth(yes)), _) => {
                Expr::new(Op::Literal(truth, yes.to_string()), Vec::new())
            }
        }
    }

    fn literal(&self, quantity: Quantity) -> Expr {
        let (shown, text) = self.precision.quantity(quantity);
        self.rounded.set(self.rounded.get() || self.precision.loses_digits(quantity));
        Expr::new(Op::Literal(shown.into(), text), Vec::new())
    }

    /// A product written out in coordinates. A cross product in 3D would take three lines, and so
    /// is worked out at once.
    fn expanded(&self, product: Product, expr: &Expr) -> Option<Expr> {
        let coordinates = |nth: usize| {
            let numbers = eval(expr.args.get(nth)?, self.terms).ok()?.quantity().ok()?.numbers();
            Some(numbers.into_iter().map(|x| self.literal(x.into())).collect::<Vec<_>>())
        };
        let pair = |op: Op, a: &Expr, b: &Expr| Expr::new(op, vec![a.clone(), b.clone()]);
        let sum =
            |terms: Vec<Expr>| terms.into_iter().reduce(|sum, term| pair(Op::Add, &sum, &term));
        let (u, v) = (coordinates(0)?, coordinates(1).unwrap_or_default());
        match product {
            Product::Dot => sum(u.iter().zip(&v).map(|(a, b)| pair(Op::Times, a, b)).collect()),
            Product::Cross if u.len() == 2 => Some(pair(
                Op::Subtract,
                &pair(Op::Times, &u[0], &v[1]),
                &pair(Op::Times, &u[1], &v[0]),
            )),
            Product::Cross => Some(self.evaluated(expr)),
            Product::Length => {
                let squares = u.iter().map(|x| pair(Op::Power, x, &self.literal(2.0.into())));
                Some(Expr::new(Op::Call(Function::Sqrt), vec![sum(squares.collect())?]))
            }
        }
    }
}

/// An operation on points that can be written out in their coordinates.
#[derive(Clone, Copy)]
enum Product {
    Dot,
    Cross,
    Length,
}

/// Which product this is, if it is one and all its operands are points that have a value.
fn product(expr: &Expr, terms: Terms<'_>) -> Option<Product> {
    let product = match expr.op {
        Op::Dot | Op::Call(Function::Dot) => Product::Dot,
        Op::Cross | Op::Call(Function::Cross) => Product::Cross,
        Op::Magnitude | Op::Call(Function::Length) => Product::Length,
        _ => return None,
    };
    let is_point =
        |arg: &Expr| matches!(eval(arg, terms), Ok(Term::Quantity(it)) if it.point().is_some());
    // In a long chain the last operand is the smallest, and so the quickest to rule a product out.
    expr.args.iter().rev().all(is_point).then_some(product)
}
