//! What sort of value a formula gives, and whether its parts fit together.

use std::fmt;

use super::{
    Fault, Term, Types,
    functions::Function,
    tree::{Expr, Op, Relation},
};
use crate::{
    explain::Value,
    input::{Quantity, problem::Problem, text::count},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Flat,
    Spatial,
    Truth,
    /// It can be shown, but not computed with.
    Word,
    /// Not known when the file loads. It fits wherever it stands.
    Any,
}

impl Type {
    pub const POINTS: &[Self] = &[Self::Flat, Self::Spatial];
    pub const QUANTITIES: &[Self] = &[Self::Number, Self::Flat, Self::Spatial];

    pub fn of(term: Term) -> Self {
        match term {
            Term::Quantity(Quantity::Number(_)) => Self::Number,
            Term::Quantity(Quantity::Flat(_)) => Self::Flat,
            Term::Quantity(Quantity::Spatial(_)) => Self::Spatial,
            Term::Truth(_) => Self::Truth,
        }
    }

    pub fn of_value(value: &Value) -> Self {
        Term::of(value).map_or(Self::Word, Self::of)
    }

    /// The type that both have, if they agree.
    pub fn common(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => Some(known),
            _ => (self == other).then_some(self),
        }
    }

    fn is_point(self) -> bool {
        Self::POINTS.contains(&self)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Flat => "a 2D point",
            Self::Spatial => "a 3D point",
            Self::Truth => "a test",
            Self::Word => "a word",
            Self::Any => "a value",
        })
    }
}

pub fn expect(found: Type, wanted: &[Type]) -> Result<(), Problem> {
    if found == Type::Any || wanted.contains(&found) {
        return Ok(());
    }
    let help = match (found, wanted) {
        (Type::Word, _) => {
            "a word can only be shown; a condition compares one as Is(\"name\", \"word\")"
        }
        (_, [Type::Truth]) => "compare it with something, as in `x > 0`",
        (Type::Truth, _) => "write `if … then … else …` to turn it into a value",
        (Type::Number, _) => "write a point as (x, y) or (x, y, z)",
        (_, [Type::Number]) => {
            "use its `length(v)`, its `.x` or `.y`, or `dot(v, v)` for its square"
        }
        _ => "write it out as (v.x, v.y)",
    };
    let wanted = match wanted {
        [only] => only.to_string(),
        _ if wanted == Type::POINTS => "a point".to_owned(),
        _ => "a number or a point".to_owned(),
    };
    Err(Problem::new(format!("this is {found}, where {wanted} belongs"), help))
}

pub fn check(expr: &Expr, types: Types<'_>) -> Result<Type, Fault> {
    let kinds = expr.args.iter().map(|arg| check(arg, types)).collect::<Result<Vec<_>, _>>()?;
    Operands { expr, kinds }.result(types)
}

/// A node whose operands are sound, with their types.
struct Operands<'a> {
    expr: &'a Expr,
    kinds: Vec<Type>,
}

impl Operands<'_> {
    fn result(&self, types: Types<'_>) -> Result<Type, Fault> {
        let (span, kinds) = (&self.expr.span, self.kinds.as_slice());
        match &self.expr.op {
            Op::Literal(term, _) => Ok(Type::of(*term)),
            Op::Name(name) => types(name).map_err(|problem| Fault { span: span.clone(), problem }),
            Op::Point => match kinds.len() {
                2 => self.all(&[Type::Number]).and(Ok(Type::Flat)),
                3 => self.all(&[Type::Number]).and(Ok(Type::Spatial)),
                found => {
                    let help = "commas separate the numbers; a decimal takes a point";
                    Err(Fault::new(span, format!("a point has 2 or 3 numbers, not {found}"), help))
                }
            },
            Op::Coordinate(2) if kinds == [Type::Flat] => {
                Err(Fault::new(span, "a 2D point has no z", "use `.x` or `.y`"))
            }
            Op::Coordinate(_) => self.all(Type::POINTS).and(Ok(Type::Number)),
            Op::Size => self.all(Type::QUANTITIES).and(Ok(Type::Number)),
            Op::Negate | Op::Add | Op::Subtract => self.alike(0, Type::QUANTITIES),
            Op::Times | Op::Dot | Op::Cross => self.product(),
            Op::Divide => {
                self.all(Type::QUANTITIES).and(self.one(1, &[Type::Number])).and(Ok(kinds[0]))
            }
            Op::Power => self.all(&[Type::Number]).and(Ok(Type::Number)),
            Op::Call(function) => self.call(*function),
            Op::Compare(relations)
                if relations.iter().all(|it| matches!(it, Relation::Equal | Relation::Unequal)) =>
            {
                self.alike(0, VALUES).and(Ok(Type::Truth))
            }
            Op::Compare(_) => self.all(&[Type::Number]).and(Ok(Type::Truth)),
            Op::And | Op::Or | Op::Not => self.all(&[Type::Truth]).and(Ok(Type::Truth)),
            Op::If => self.one(0, &[Type::Truth]).and(self.alike(1, VALUES)),
        }
    }

    fn product(&self) -> Result<Type, Fault> {
        self.all(Type::QUANTITIES)?;
        match (&self.expr.op, self.kinds[0], self.kinds[1]) {
            (_, Type::Any, _) | (_, _, Type::Any) => Ok(Type::Any),
            (_, Type::Number, other) | (_, other, Type::Number) => Ok(other),
            (Op::Dot, ..) => self.call(Function::Dot),
            (Op::Cross, ..) => self.call(Function::Cross),
            _ => Err(Fault::new(
                &self.expr.span,
                "two points have no plain product",
                "write `dot(u, v)` or `cross(u, v)`",
            )),
        }
    }

    fn call(&self, function: Function) -> Result<Type, Fault> {
        if !function.takes(self.kinds.len()) {
            let message =
                format!("`{}` does not take {}", function.name(), count(self.kinds.len(), "value"));
            return Err(Fault::new(
                &self.expr.span,
                message,
                format!("write it like `{}`", function.call()),
            ));
        }
        Ok(match (function, self.alike(0, function.accepts())?) {
            (Function::Dot | Function::Length, _) | (Function::Cross, Type::Flat) => Type::Number,
            (_, kind) => kind,
        })
    }

    fn one(&self, nth: usize, wanted: &[Type]) -> Result<(), Fault> {
        expect(self.kinds[nth], wanted)
            .map_err(|problem| Fault { span: self.expr.args[nth].span.clone(), problem })
    }

    fn all(&self, wanted: &[Type]) -> Result<(), Fault> {
        (0..self.kinds.len()).try_for_each(|nth| self.one(nth, wanted))
    }

    /// The one type, among those `wanted`, of the operands from number `first` on.
    fn alike(&self, first: usize, wanted: &[Type]) -> Result<Type, Fault> {
        (first..self.kinds.len()).try_fold(Type::Any, |common, nth| {
            self.one(nth, wanted)?;
            let next = self.kinds[nth];
            common.common(next).ok_or_else(|| {
                let help = match (common.is_point(), next.is_point()) {
                    (true, true) => "make them alike, as in (p.x, p.y, 0)",
                    (false, false) => "make both of them numbers, or both tests",
                    _ => "use a point's `length(v)`, `.x` or `.y`, or make both of them points",
                };
                Fault::new(
                    &self.expr.span,
                    format!("{common} and {next} do not go together here"),
                    help,
                )
            })
        })
    }
}

const VALUES: &[Type] = &[Type::Number, Type::Flat, Type::Spatial, Type::Truth];
