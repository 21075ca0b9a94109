//! Works out the type of a formula, and refuses one whose parts do not fit together.

use super::{
    FormulaError, Types,
    functions::Function,
    tree::{Expr, Op, Relation},
    types::{Type, expect},
};
use crate::input::text::count;

/// The types that can be compared for equality, or be chosen between by an `if`.
const VALUES: &[Type] = &[Type::Number, Type::Point2, Type::Point3, Type::Truth];

pub fn check(expr: &Expr, types: Types<'_>) -> Result<Type, FormulaError> {
    let kinds = expr.args.iter().map(|arg| check(arg, types)).collect::<Result<Vec<_>, _>>()?;
    Operands { expr, kinds }.result(types)
}

/// A node whose operands have passed the check, with their types.
struct Operands<'a> {
    expr: &'a Expr,
    kinds: Vec<Type>,
}

impl Operands<'_> {
    fn result(&self, types: Types<'_>) -> Result<Type, FormulaError> {
        let (span, kinds) = (&self.expr.span, self.kinds.as_slice());
        match &self.expr.op {
            Op::Literal(term, _) => Ok(Type::of(*term)),
            Op::Name(name) => {
                types(name).map_err(|problem| FormulaError { span: span.clone(), problem })
            }
            Op::Point => match kinds.len() {
                2 => self.expect_all(&[Type::Number]).and(Ok(Type::Point2)),
                3 => self.expect_all(&[Type::Number]).and(Ok(Type::Point3)),
                found => {
                    let help = "commas separate the numbers; a decimal takes a point";
                    Err(FormulaError::new(
                        span,
                        format!("a point has 2 or 3 numbers, not {found}"),
                        help,
                    ))
                }
            },
            Op::Coordinate(2) if kinds == [Type::Point2] => {
                Err(FormulaError::new(span, "a 2D point has no z", "use `.x` or `.y`"))
            }
            Op::Coordinate(_) => self.expect_all(Type::POINTS).and(Ok(Type::Number)),
            Op::Magnitude => self.expect_all(Type::QUANTITIES).and(Ok(Type::Number)),
            Op::Negate | Op::Add | Op::Subtract => self.common_type(0, Type::QUANTITIES),
            Op::Times | Op::Dot | Op::Cross => self.product(),
            Op::Divide => self
                .expect_all(Type::QUANTITIES)
                .and(self.expect_one(1, &[Type::Number]))
                .and(Ok(kinds[0])),
            Op::Power => self.expect_all(&[Type::Number]).and(Ok(Type::Number)),
            Op::Call(function) => self.call(*function),
            Op::Compare(relations)
                if relations.iter().all(|it| matches!(it, Relation::Equal | Relation::Unequal)) =>
            {
                self.common_type(0, VALUES).and(Ok(Type::Truth))
            }
            Op::Compare(_) => self.expect_all(&[Type::Number]).and(Ok(Type::Truth)),
            Op::And | Op::Or | Op::Not => self.expect_all(&[Type::Truth]).and(Ok(Type::Truth)),
            Op::If => self.expect_one(0, &[Type::Truth]).and(self.common_type(1, VALUES)),
        }
    }

    fn product(&self) -> Result<Type, FormulaError> {
        self.expect_all(Type::QUANTITIES)?;
        match (&self.expr.op, self.kinds[0], self.kinds[1]) {
            (_, Type::Any, _) | (_, _, Type::Any) => Ok(Type::Any),
            (_, Type::Number, other) | (_, other, Type::Number) => Ok(other),
            (Op::Dot, ..) => self.call(Function::Dot),
            (Op::Cross, ..) => self.call(Function::Cross),
            _ => Err(FormulaError::new(
                &self.expr.span,
                "two points have no plain product",
                "write `dot(u, v)` or `cross(u, v)`",
            )),
        }
    }

    fn call(&self, function: Function) -> Result<Type, FormulaError> {
        if !function.takes(self.kinds.len()) {
            let message =
                format!("`{}` does not take {}", function.name(), count(self.kinds.len(), "value"));
            return Err(FormulaError::new(
                &self.expr.span,
                message,
                format!("write it like `{}`", function.signature()),
            ));
        }
        Ok(match (function, self.common_type(0, function.accepts())?) {
            (Function::Dot | Function::Length, _) | (Function::Cross, Type::Point2) => Type::Number,
            (_, kind) => kind,
        })
    }

    fn expect_one(&self, nth: usize, wanted: &[Type]) -> Result<(), FormulaError> {
        expect(self.kinds[nth], wanted)
            .map_err(|problem| FormulaError { span: self.expr.args[nth].span.clone(), problem })
    }

    fn expect_all(&self, wanted: &[Type]) -> Result<(), FormulaError> {
        (0..self.kinds.len()).try_for_each(|nth| self.expect_one(nth, wanted))
    }

    /// The one type, among those `wanted`, of the operands from number `first` on.
    fn common_type(&self, first: usize, wanted: &[Type]) -> Result<Type, FormulaError> {
        (first..self.kinds.len()).try_fold(Type::Any, |common, nth| {
            self.expect_one(nth, wanted)?;
            let next = self.kinds[nth];
            common.common(next).ok_or_else(|| {
                let help = match (common.is_point(), next.is_point()) {
                    (true, true) => "make them alike, as in (p.x, p.y, 0)",
                    (false, false) => "make both of them numbers, or both tests",
                    _ => "use a point's `length(v)`, `.x` or `.y`, or make both of them points",
                };
                FormulaError::new(
                    &self.expr.span,
                    format!("{common} and {next} do not go together here"),
                    help,
                )
            })
        })
    }
}
