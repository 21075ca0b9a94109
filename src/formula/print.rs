//! A tree as mathematics. What is printed reads back as the same formula, once `=` is `==` again.

use super::{
    functions::Function,
    tree::{Expr, Op},
};
use crate::explain::number::joined;

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    /// The grammar needs no brackets in `u·v·e` or `a / b·c`, but a reader does.
    Quotient,
    Product,
    Sign,
    Power,
    Atom,
}

pub fn print(expr: &Expr) -> String {
    printed(expr).0
}

fn printed(expr: &Expr) -> (String, Grip) {
    let all = || joined(expr.args.iter().map(print), ", ");
    let left = |nth: usize, needs: Grip| match printed(&expr.args[nth]) {
        (text, grip) if grip < needs => format!("({text})"),
        (text, _) => text,
    };
    // After an operator, a minus sign is bracketed too.
    let right = |nth: usize, needs: Grip| match left(nth, needs) {
        text if text.starts_with('−') => format!("({text})"),
        text => text,
    };
    let between = |sign: &str, grip: Grip, needs: [Grip; 2]| {
        (left(0, needs[0]) + sign + &right(1, needs[1]), grip)
    };
    match &expr.op {
        Op::Literal(_, text) if text.starts_with('(') || !text.contains(['−', 'e']) => {
            (text.clone(), Grip::Atom)
        }
        Op::Literal(_, text) => (text.clone(), Grip::Sign),
        Op::Name(name) => ((*name).to_owned(), Grip::Atom),
        Op::Point => (format!("({})", all()), Grip::Atom),
        Op::Coordinate(axis) => {
            (format!("{}.{}", left(0, Grip::Atom), ["x", "y", "z"][*axis]), Grip::Atom)
        }
        Op::Negate => (format!("−{}", right(0, Grip::Sign)), Grip::Sign),
        Op::Add => between(" + ", Grip::Sum, [Grip::Sum, Grip::Quotient]),
        Op::Subtract => between(" − ", Grip::Sum, [Grip::Sum, Grip::Quotient]),
        // In a sum of products, a negative number is bracketed wherever it stands.
        Op::Times if matches!(expr.args[0].op, Op::Literal(..)) => {
            (format!("{}·{}", right(0, Grip::Product), right(1, Grip::Sign)), Grip::Product)
        }
        Op::Times | Op::Dot => between("·", Grip::Product, [Grip::Product, Grip::Sign]),
        Op::Cross => between(" × ", Grip::Quotient, [Grip::Product, Grip::Sign]),
        Op::Divide => between(" / ", Grip::Quotient, [Grip::Quotient, Grip::Sign]),
        Op::Power => match right(1, Grip::Power).as_str() {
            "2" => (left(0, Grip::Atom) + "²", Grip::Power),
            exponent => (format!("{}^{exponent}", left(0, Grip::Atom)), Grip::Power),
        },
        Op::Size | Op::Call(Function::Length | Function::Abs) => {
            (format!("|{}|", all()), Grip::Atom)
        }
        Op::Call(Function::Dot) => between("·", Grip::Quotient, [Grip::Sign; 2]),
        Op::Call(Function::Cross) => between(" × ", Grip::Quotient, [Grip::Sign; 2]),
        Op::Call(Function::Sqrt) => (format!("√{}", left(0, Grip::Atom)), Grip::Sign),
        Op::Call(function) => (format!("{}({})", function.name(), all()), Grip::Atom),
        Op::Compare(relations) => {
            let links = (1..)
                .zip(relations)
                .map(|(nth, it)| format!(" {} {}", it.sign(), left(nth, Grip::Sum)));
            (left(0, Grip::Sum) + &links.collect::<String>(), Grip::Comparison)
        }
        Op::Not => (format!("not {}", left(0, Grip::Not)), Grip::Not),
        Op::And => (format!("{} and {}", left(0, Grip::And), left(1, Grip::Not)), Grip::And),
        Op::Or => (format!("{} or {}", left(0, Grip::Or), left(1, Grip::And)), Grip::Or),
        Op::If => {
            let [test, yes] = [0, 1].map(|nth| left(nth, Grip::Or));
            (format!("if {test} then {yes} else {}", left(2, Grip::If)), Grip::If)
        }
    }
}
