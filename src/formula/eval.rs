//! Evaluates a formula. The result is either finite or an [`Undefined`], never NaN or infinite.

use super::{
    Terms,
    functions::Function,
    term::{Term, Undefined},
    tree::{Expr, Op, Relation},
};
use crate::{
    geometry::DVec3,
    input::Quantity::{self, Number, Point2, Point3},
};

type Evaluated<T> = Result<T, Undefined>;

/// How far rounding may carry a sine or a cosine beyond ±1.
const BEYOND_ONE: f64 = 1e-12;

pub fn eval(expr: &Expr, terms: Terms<'_>) -> Evaluated<Term> {
    let arg = |nth: usize| eval(&expr.args[nth], terms);
    let truth = |nth: usize| match arg(nth)? {
        Term::Truth(truth) => Ok(truth),
        Term::Quantity(_) => Err(Undefined::Mismatch),
    };
    // A test stops as soon as it is settled, so `d != 0 and n / d < 1` is safe.
    Ok(match &expr.op {
        Op::Literal(term, _) => *term,
        Op::Name(name) => terms(name).ok_or(Undefined::Unassigned(name))?,
        Op::And => Term::Truth(truth(0)? && truth(1)?),
        Op::Or => Term::Truth(truth(0)? || truth(1)?),
        Op::Not => Term::Truth(!truth(0)?),
        Op::If => arg(if truth(0)? { 1 } else { 2 })?,
        Op::Compare(relations) => {
            Term::Truth(first_failure(relations, &expr.args, terms)?.is_none())
        }
        op => {
            let mut operands = expr.args.iter().map(|arg| eval(arg, terms)?.quantity());
            let mut next = || operands.next().unwrap_or(Err(Undefined::Mismatch));
            let result = arithmetic(op, expr.args.len(), &mut next)?;
            if !to_3d(result).is_finite() {
                return Err(Undefined::Overflow);
            }
            // Adding 0 turns −0 into 0.
            from_3d(result, to_3d(result) + 0.0).into()
        }
    })
}

/// The index of the first relation that does not hold in a chain such as `0 <= t <= 1`.
pub fn first_failure(
    relations: &[Relation],
    args: &[Expr],
    terms: Terms<'_>,
) -> Evaluated<Option<usize>> {
    let mut left = eval(&args[0], terms)?;
    for (nth, relation) in relations.iter().enumerate() {
        let right = eval(&args[nth + 1], terms)?;
        let numbers = || Ok((number(left.quantity()?)?, number(right.quantity()?)?));
        let holds = match relation {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::Less => numbers().map(|(a, b)| a < b)?,
            Relation::AtMost => numbers().map(|(a, b)| a <= b)?,
            Relation::AtLeast => numbers().map(|(a, b)| a >= b)?,
            Relation::Greater => numbers().map(|(a, b)| a > b)?,
        };
        if !holds {
            return Ok(Some(nth));
        }
        left = right;
    }
    Ok(None)
}

/// Evaluates the next operand each time that it is called.
type Operands<'a> = &'a mut dyn FnMut() -> Evaluated<Quantity>;

fn arithmetic(op: &Op, count: usize, next: Operands<'_>) -> Evaluated<Quantity> {
    let first = next()?;
    match (op, first) {
        (Op::Point, _) => {
            let (x, y) = (number(first)?, number(next()?)?);
            Ok(if count == 2 {
                Point2((x, y).into())
            } else {
                Point3((x, y, number(next()?)?).into())
            })
        }
        (Op::Coordinate(axis), Point2(_) | Point3(_)) => Ok(Number(to_3d(first)[*axis])),
        (Op::Negate, _) => Ok(from_3d(first, -to_3d(first))),
        (Op::Magnitude, _) => {
            Ok(Number(number(first).map_or_else(|_| to_3d(first).length(), f64::abs)))
        }
        (Op::Add, _) => Ok(from_3d(first, to_3d(first) + matching_3d(first, next()?)?)),
        (Op::Subtract, _) => Ok(from_3d(first, to_3d(first) - matching_3d(first, next()?)?)),
        (Op::Divide, _) => divide(first, number(next()?)?),
        (Op::Times | Op::Dot | Op::Cross, _) => match (op, first, next()?) {
            (_, Number(factor), other) | (_, other, Number(factor)) => {
                Ok(from_3d(other, factor * to_3d(other)))
            }
            (Op::Dot, _, second) => call(Function::Dot, first, 2, &mut || Ok(second)),
            (Op::Cross, _, second) => call(Function::Cross, first, 2, &mut || Ok(second)),
            _ => Err(Undefined::Mismatch),
        },
        (Op::Power, Number(base)) => match number(next()?)? {
            2.0 => Ok(Number(base * base)),
            exponent if base == 0.0 && exponent < 0.0 => Err(Undefined::DividesByZero),
            exponent if base < 0.0 && exponent.fract() != 0.0 => Err(Undefined::NegativeRoot),
            exponent => Ok(Number(base.powf(exponent))),
        },
        (Op::Call(function), _) => call(*function, first, count, next),
        _ => Err(Undefined::Mismatch),
    }
}

fn call(
    function: Function,
    first: Quantity,
    count: usize,
    next: Operands<'_>,
) -> Evaluated<Quantity> {
    let u = to_3d(first);
    let mut other = || matching_3d(first, next()?);
    Ok(match (function, first) {
        (Function::Min, _) => {
            from_3d(first, (1..count).try_fold(u, |least, _| Ok(least.min(other()?)))?)
        }
        (Function::Max, _) => {
            from_3d(first, (1..count).try_fold(u, |most, _| Ok(most.max(other()?)))?)
        }
        (Function::Clamp, _) => match (other()?, other()?) {
            (low, high) if low.cmpgt(high).any() => return Err(Undefined::EmptyRange),
            (low, high) => from_3d(first, u.max(low).min(high)),
        },
        (Function::Sqrt, Number(..0.0)) => return Err(Undefined::NegativeRoot),
        (Function::Asin | Function::Acos, Number(x)) if x.abs() > 1.0 + BEYOND_ONE => {
            return Err(Undefined::NoSuchAngle);
        }
        (_, Number(x)) => Number(match function {
            Function::Sqrt => x.sqrt(),
            Function::Abs => x.abs(),
            Function::Sign => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
            Function::Floor => x.floor(),
            Function::Sin => x.sin(),
            Function::Cos => x.cos(),
            Function::Tan => x.tan(),
            Function::Asin => x.clamp(-1.0, 1.0).asin(),
            Function::Acos => x.clamp(-1.0, 1.0).acos(),
            Function::Atan2 => x.atan2(other()?.x),
            Function::Degrees => x.to_degrees(),
            Function::Radians => x.to_radians(),
            _ => return Err(Undefined::Mismatch),
        }),
        (Function::Dot, _) => Number(u.dot(other()?)),
        (Function::Cross, Point2(_)) => Number(u.cross(other()?).z),
        (Function::Cross, _) => Point3(u.cross(other()?)),
        (Function::Length, _) => Number(u.length()),
        (Function::Unit, _) if u.length().is_infinite() => return Err(Undefined::Overflow),
        (Function::Unit, _) => divide(first, u.length())?,
        (Function::Perp, Point2(p)) => Point2(p.perp()),
        _ => return Err(Undefined::Mismatch),
    })
}

fn divide(top: Quantity, bottom: f64) -> Evaluated<Quantity> {
    if bottom == 0.0 {
        Err(Undefined::DividesByZero)
    } else {
        Ok(from_3d(top, to_3d(top) / bottom))
    }
}

fn number(quantity: Quantity) -> Evaluated<f64> {
    if let Number(x) = quantity { Ok(x) } else { Err(Undefined::Mismatch) }
}

/// Any quantity as three numbers, padded with zeros, so that one rule serves numbers and points
/// alike.
fn to_3d(quantity: Quantity) -> DVec3 {
    match quantity {
        Number(x) => DVec3::new(x, 0.0, 0.0),
        Point2(p) => p.extend(0.0),
        Point3(p) => p,
    }
}

/// Undoes [`to_3d`], for a quantity of the same type as `model`.
fn from_3d(model: Quantity, numbers: DVec3) -> Quantity {
    if let Number(_) = model { Number(numbers.x) } else { model.moved_to(numbers) }
}

/// [`to_3d`], for a quantity that must be of the same type as `model`.
fn matching_3d(model: Quantity, quantity: Quantity) -> Evaluated<DVec3> {
    let same = std::mem::discriminant(&model) == std::mem::discriminant(&quantity);
    if same { Ok(to_3d(quantity)) } else { Err(Undefined::Mismatch) }
}
