//! Tokens → a tree: one function for each level of precedence, the loosest first.
//!
//! The grammar is spelt out, and not built from combinators, because most of it is about naming the
//! slip that an author has made.

use std::{f64::consts::PI, ops::Range};

use super::{
    Fault, Term,
    functions::Function,
    tokens::{self, KEYWORDS, Spanned, Token},
    tree::{Expr, Op, Relation},
};
use crate::input::{
    limits,
    text::{brief, intern},
};

type Parsed = Result<Expr, Fault>;

struct Parser<'a> {
    tokens: Vec<Spanned<'a>>,
    next: usize,
    depth: usize,
}

pub fn expression(text: &str) -> Parsed {
    let mut parser = Parser::new(text)?;
    let tree = parser.conditional()?;
    parser.end().map(|()| tree)
}

/// `name = formula`.
pub fn assignment(text: &str) -> Result<(&str, Expr), Fault> {
    let mut parser = Parser::new(text)?;
    let [(Token::Word(name), span), (Token::Sign("="), _), ..] = parser.tokens.as_slice() else {
        let help = "write it like `d = cross(v, w)`; a point is assigned whole";
        return Err(Fault::new(
            &(0..text.len()),
            "a line of work starts with a name and `=`",
            help,
        ));
    };
    let name = tokens::name(name).map_err(|problem| Fault { span: span.clone(), problem })?;
    parser.next = 2;
    let tree = parser.conditional()?;
    parser.end().map(|()| (name, tree))
}

/// `name(formula, …)`.
pub fn call(text: &str) -> Result<(&str, Vec<Expr>), Fault> {
    let mut parser = Parser::new(text)?;
    let [(Token::Word(name), _), (Token::Sign("("), _), ..] = *parser.tokens else {
        let help = "write the other file's name and its inputs, as in `entry(w, v, r)`";
        return Err(Fault::new(&(0..text.len()), "this is not a call", help));
    };
    parser.next = 2;
    let items = parser.items(")")?;
    parser.end().map(|()| (name, items))
}

/// `[formula, …]`.
pub fn list(text: &str) -> Result<Vec<Expr>, Fault> {
    let mut parser = Parser::new(text)?;
    parser.take("[");
    let items = parser.items("]")?;
    parser.end().map(|()| items)
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, Fault> {
        Ok(Self { tokens: tokens::tokens(text)?, next: 0, depth: 0 })
    }

    fn conditional(&mut self) -> Parsed {
        self.nested(|parser| {
            let start = parser.start();
            if !parser.take("if") {
                return parser.chain(&[("or", Op::Or)], Self::conjunction);
            }
            let mut args = vec![parser.conditional()?];
            for word in ["then", "else"] {
                parser.expect(
                    word,
                    &format!("this `if` needs its `{word}`"),
                    "write `if … then … else …`",
                )?;
                args.push(parser.conditional()?);
            }
            Ok(parser.node(Op::If, args, start))
        })
    }

    fn conjunction(&mut self) -> Parsed {
        self.chain(&[("and", Op::And)], Self::negation)
    }

    fn negation(&mut self) -> Parsed {
        let start = self.start();
        if !self.take("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.node(Op::Not, vec![operand], start))
    }

    fn comparison(&mut self) -> Parsed {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let signs = [
            ("<", Less),
            ("<=", AtMost),
            ("==", Equal),
            ("!=", Unequal),
            (">=", AtLeast),
            (">", Greater),
        ];
        let (start, mut args, mut relations) = (self.start(), vec![self.sum()?], Vec::new());
        while let Some((_, relation)) = signs.into_iter().find(|(sign, _)| self.take(sign)) {
            relations.push(relation);
            args.push(self.sum()?);
        }
        Ok(if relations.is_empty() {
            args.swap_remove(0)
        } else {
            self.node(Op::Compare(relations), args, start)
        })
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain(
            &[("*", Op::Times), ("/", Op::Divide), ("·", Op::Dot), ("×", Op::Cross)],
            Self::signed,
        )
    }

    /// A sign or a root binds more loosely than a power: −2² is −4.
    fn signed(&mut self) -> Parsed {
        let start = self.start();
        let signs = [("-", Some(Op::Negate)), ("√", Some(Op::Call(Function::Sqrt))), ("+", None)];
        let Some((_, op)) = signs.into_iter().find(|(sign, _)| self.take(sign)) else {
            return self.power();
        };
        let operand = self.nested(Self::signed)?;
        Ok(if let Some(op) = op { self.node(op, vec![operand], start) } else { operand })
    }

    fn power(&mut self) -> Parsed {
        let (start, mut base) = (self.start(), self.atom()?);
        loop {
            if self.take(".") {
                let axis = ["x", "y", "z"].into_iter().position(|axis| self.take(axis));
                let help =
                    "a point has `.x`, `.y` and `.z`; the dot product is `dot(u, v)` or `u·v`";
                let axis =
                    axis.ok_or_else(|| self.fault("expected x, y or z after the dot", help))?;
                base = self.node(Op::Coordinate(axis), vec![base], start);
            } else if let Some((_, n)) =
                [("²", 2), ("³", 3)].into_iter().find(|(sign, _)| self.take(sign))
            {
                let exponent =
                    self.node(Op::Literal(f64::from(n).into(), n.to_string()), Vec::new(), start);
                base = self.node(Op::Power, vec![base, exponent], start);
            } else if self.take("^") {
                let exponent = self.nested(Self::signed)?;
                return Ok(self.node(Op::Power, vec![base, exponent], start));
            } else {
                return Ok(base);
            }
        }
    }

    fn atom(&mut self) -> Parsed {
        let (token, span) = self.tokens[self.next].clone();
        let starts_value = match token {
            Token::Word(word) => !KEYWORDS[..6].contains(&word),
            Token::Sign(sign) => matches!(sign, "(" | "|"),
            Token::Number(_) => true,
            Token::End => false,
        };
        if !starts_value {
            return Err(self.no_value());
        }
        self.next += 1;
        let (op, args) = match token {
            Token::Number(written) => (number(written, &span)?, Vec::new()),
            Token::Word(word @ ("true" | "false")) => {
                (Op::Literal(Term::Truth(word == "true"), word.into()), Vec::new())
            }
            Token::Word("pi" | "π") => (Op::Literal(PI.into(), "π".into()), Vec::new()),
            Token::Word(name) if self.take("(") => {
                let function = Function::named(name)
                    .map_err(|problem| Fault { span: span.clone(), problem })?;
                (Op::Call(function), self.items(")")?)
            }
            Token::Word(name) => (Op::Name(intern(name)), Vec::new()),
            Token::Sign("|") => {
                let inner = self.conditional()?;
                self.expect("|", "this `|` is never closed", "write a length as |v|")?;
                (Op::Size, vec![inner])
            }
            _ => match self.items(")")? {
                mut only if only.len() == 1 => {
                    let Expr { op, args, .. } = only.swap_remove(0);
                    (op, args)
                }
                several => (Op::Point, several),
            },
        };
        Ok(self.node(op, args, span.start))
    }

    /// Formulas with commas between them, after an opening bracket and up to its `closer`.
    fn items(&mut self, closer: &str) -> Result<Vec<Expr>, Fault> {
        let (opener, mut items) = (self.next.saturating_sub(1), Vec::new());
        while !self.take(closer) {
            if self.tokens[self.next].0 == Token::End {
                let help = format!("add the missing `{closer}`");
                return Err(Fault::new(
                    &self.tokens[opener].1,
                    "this bracket is never closed",
                    help,
                ));
            }
            items.push(self.conditional()?);
            if !self.take(",")
                && ![Token::Sign(closer), Token::End].contains(&self.tokens[self.next].0)
            {
                return Err(self.no_operator());
            }
        }
        Ok(items)
    }

    /// Operands with any of these operators between them, grouped from the left.
    fn chain(&mut self, operators: &[(&str, Op)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let (start, mut left) = (self.start(), operand(self)?);
        while let Some((_, op)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            let right = operand(self)?;
            left = self.node(op.clone(), vec![left, right], start);
            if left.height() > limits::CHAIN {
                let message =
                    format!("this is over the limit of {} operators in a row", limits::CHAIN);
                return Err(Fault::new(&left.span, message, "give its parts names of their own"));
            }
        }
        Ok(left)
    }

    fn nested(&mut self, inner: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth > limits::NESTING {
            let message =
                format!("this formula is nested too deeply: the limit is {}", limits::NESTING);
            return Err(self.fault(&message, "give its parts names of their own"));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    /// Moves past the next token if it is this sign or word.
    fn take(&mut self, text: &str) -> bool {
        let found = matches!(self.tokens[self.next].0, Token::Sign(next) | Token::Word(next) if next == text);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str, message: &str, help: &str) -> Result<(), Fault> {
        if self.take(text) {
            return Ok(());
        }
        match self.tokens[self.next].0 {
            Token::End | Token::Word("then" | "else") | Token::Sign(")" | ",") => {
                Err(self.fault(message, help))
            }
            _ => Err(self.no_operator()),
        }
    }

    fn end(&self) -> Result<(), Fault> {
        if self.tokens[self.next].0 == Token::End { Ok(()) } else { Err(self.no_operator()) }
    }

    fn start(&self) -> usize {
        self.tokens[self.next].1.start
    }

    fn node(&self, op: Op, args: Vec<Expr>, start: usize) -> Expr {
        Expr { op, args, span: start..self.tokens[self.next - 1].1.end }
    }

    fn fault(&self, message: &str, help: &str) -> Fault {
        Fault::new(&self.tokens[self.next].1, message, help)
    }

    /// What to say of the next token, where a value should have begun.
    fn no_value(&self) -> Fault {
        match self.tokens[self.next].0 {
            Token::End if self.next == 0 => {
                self.fault("this formula is empty", "write one, such as `2 * r`")
            }
            Token::End => self.fault("the formula ends too soon", "add the value that is missing"),
            Token::Word("if") => {
                self.fault("this `if` needs parentheses", "write `(if … then … else …)`")
            }
            Token::Sign("!") => self.fault("formulas have no `!`", "write `not`"),
            Token::Sign("[" | "{") => {
                self.fault("formulas have only round brackets", "write a point as (1, 2)")
            }
            Token::Sign(text) | Token::Word(text) | Token::Number(text) => self.fault(
                &format!("expected a value, found `{text}`"),
                "write a number, a name or a bracket here",
            ),
        }
    }

    /// What to say of the next token, which follows a whole value and is no operator.
    fn no_operator(&self) -> Fault {
        let token =
            |offset: isize| self.tokens.get(self.next.saturating_add_signed(offset)).map(|it| it.0);
        let (message, help) = match (token(-1), self.tokens[self.next].0, token(1)) {
            (_, Token::Sign("="), Some(Token::Sign(sign @ ("<" | ">")))) => {
                (format!("there is no `={sign}`"), format!("write `{sign}=`"))
            }
            (_, Token::Sign("="), _) => (
                "`=` does not compare".into(),
                "write `==` to compare; a line of work has one `=`, after its name".into(),
            ),
            (_, Token::Sign("**"), _) => {
                ("formulas have no `**`".into(), "write a power as `x^2`".into())
            }
            (_, Token::Sign("&&" | "&"), _) => {
                ("formulas have no `&`".into(), "write `and`".into())
            }
            (_, Token::Sign("|"), Some(Token::Sign("|"))) => {
                ("formulas have no `||`".into(), "write `or`".into())
            }
            (_, Token::Sign("?"), _) => {
                ("formulas have no `?`".into(), "write `if … then … else …`".into())
            }
            (_, Token::Sign("°"), _) => {
                ("angles are in radians".into(), "write `radians(90)` for 90°".into())
            }
            (_, Token::Sign(";"), _) => {
                ("a formula holds one line".into(), "give each line its own quotes".into())
            }
            (Some(Token::Word(list)), Token::Sign("["), Some(Token::Number(nth))) => (
                "an item of a list is not picked with `[`".into(),
                format!("write `{}_{}`", brief(list), brief(nth)),
            ),
            (_, Token::Sign("["), _) => (
                "`[` cannot follow a value".into(),
                "a point has `.x`, `.y` and `.z`, and `Each` goes through a list".into(),
            ),
            (Some(Token::Number(whole)), Token::Sign(","), Some(Token::Number(part))) => (
                "this comma is outside any brackets".into(),
                format!("write the decimal {whole}.{part}, or the point ({whole}, {part})"),
            ),
            (_, Token::Sign(")"), _) => ("this `)` closes nothing".into(), "remove it".into()),
            (_, Token::Word(word @ ("then" | "else" | "if" | "not")), _) => (
                format!("`{word}` cannot follow a value here"),
                "write `if … then … else …`, `not …`, `… and …` or `… or …`".into(),
            ),
            (Some(Token::Number(left) | Token::Word(left)), Token::Word(right), _) => (
                "an operator is missing here".into(),
                format!("for a product, write `{}*{}`", brief(left), brief(right)),
            ),
            (_, Token::Word(_) | Token::Number(_) | Token::Sign("(" | "√" | "|"), _) => {
                ("an operator is missing here".into(), "for a product, write `*`".into())
            }
            (_, Token::Sign(sign), _) => (
                format!("`{sign}` has no meaning here"),
                "the operators are + - * / ^ and the comparisons".into(),
            ),
            (_, Token::End, _) => {
                ("the formula ends too soon".into(), "add what is missing".into())
            }
        };
        self.fault(&message, &help)
    }
}

fn number(written: &str, span: &Range<usize>) -> Result<Op, Fault> {
    let plain = written.replace('−', "-");
    let x = plain.parse().ok().filter(|x: &f64| x.is_finite());
    let x = x.ok_or_else(|| {
        Fault::new(span, "this number is too large", "the largest is about 1e308")
    })?;
    Ok(Op::Literal(x.into(), plain.replace('-', "−")))
}
