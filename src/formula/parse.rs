//! Parses tokens into a tree by recursive descent: one function for each level of precedence, the
//! loosest first.
//!
//! The parser is written out, and not built from combinators, so that an error can name the mistake
//! that an author has made.

mod mistakes;

use std::{f64::consts::PI, ops::Range};

use super::{
    FormulaError,
    functions::Function,
    term::Term,
    tokens::{self, KEYWORDS, Spanned, Token},
    tree::{Expr, Op, Relation},
};
use crate::input::{limits, text::intern};

type Parsed = Result<Expr, FormulaError>;

struct Parser<'a> {
    tokens: Vec<Spanned<'a>>,
    /// The index of the next token to read.
    next: usize,
    /// How deeply the parser has recursed, which is limited so that the stack cannot overflow.
    depth: usize,
}

pub fn expression(text: &str) -> Parsed {
    let mut parser = Parser::new(text)?;
    let tree = parser.conditional()?;
    parser.end().map(|()| tree)
}

/// `name = formula`.
pub fn assignment(text: &str) -> Result<(&str, Expr), FormulaError> {
    let mut parser = Parser::new(text)?;
    let [(Token::Word(name), span), (Token::Sign("="), _), ..] = parser.tokens.as_slice() else {
        let help = "write it like `d = cross(v, w)`; a point is assigned whole";
        return Err(FormulaError::new(
            &(0..text.len()),
            "a line of work starts with a name and `=`",
            help,
        ));
    };
    let name =
        tokens::name(name).map_err(|problem| FormulaError { span: span.clone(), problem })?;
    parser.next = 2;
    let tree = parser.conditional()?;
    parser.end().map(|()| (name, tree))
}

/// `name(formula, …)`.
pub fn call(text: &str) -> Result<(&str, Vec<Expr>), FormulaError> {
    let mut parser = Parser::new(text)?;
    let [(Token::Word(name), _), (Token::Sign("("), _), ..] = *parser.tokens else {
        let help = "write the other file's name and its inputs, as in `entry(w, v, r)`";
        return Err(FormulaError::new(&(0..text.len()), "this is not a call", help));
    };
    parser.next = 2;
    let items = parser.items(")")?;
    parser.end().map(|()| (name, items))
}

/// `[formula, …]`.
pub fn list(text: &str) -> Result<Vec<Expr>, FormulaError> {
    let mut parser = Parser::new(text)?;
    parser.take("[");
    let items = parser.items("]")?;
    parser.end().map(|()| items)
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self, FormulaError> {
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
                    axis.ok_or_else(|| self.error("expected x, y or z after the dot", help))?;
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
            Token::Word(word) => !KEYWORDS.contains(&word),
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
                    .map_err(|problem| FormulaError { span: span.clone(), problem })?;
                (Op::Call(function), self.items(")")?)
            }
            Token::Word(name) => (Op::Name(intern(name)), Vec::new()),
            Token::Sign("|") => {
                let inner = self.conditional()?;
                self.expect("|", "this `|` is never closed", "write a length as |v|")?;
                (Op::Magnitude, vec![inner])
            }
            // Only `(` is left. It holds either one formula or the coordinates of a point.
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
    fn items(&mut self, closer: &str) -> Result<Vec<Expr>, FormulaError> {
        let (opener, mut items) = (self.next.saturating_sub(1), Vec::new());
        while !self.take(closer) {
            if self.tokens[self.next].0 == Token::End {
                let help = format!("add the missing `{closer}`");
                return Err(FormulaError::new(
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
                return Err(FormulaError::new(
                    &left.span,
                    message,
                    "give its parts names of their own",
                ));
            }
        }
        Ok(left)
    }

    /// Runs `inner` one level deeper, unless that is over the limit.
    fn nested(&mut self, inner: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth > limits::NESTING {
            let message =
                format!("this formula is nested too deeply: the limit is {}", limits::NESTING);
            return Err(self.error(&message, "give its parts names of their own"));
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

    fn expect(&mut self, text: &str, message: &str, help: &str) -> Result<(), FormulaError> {
        if self.take(text) {
            return Ok(());
        }
        match self.tokens[self.next].0 {
            Token::End | Token::Word("then" | "else") | Token::Sign(")" | ",") => {
                Err(self.error(message, help))
            }
            _ => Err(self.no_operator()),
        }
    }

    fn end(&self) -> Result<(), FormulaError> {
        if self.tokens[self.next].0 == Token::End { Ok(()) } else { Err(self.no_operator()) }
    }

    fn start(&self) -> usize {
        self.tokens[self.next].1.start
    }

    /// A node that spans from the byte `start` to the end of the last token that was read.
    fn node(&self, op: Op, args: Vec<Expr>, start: usize) -> Expr {
        Expr { op, args, span: start..self.tokens[self.next - 1].1.end }
    }

    fn error(&self, message: &str, help: &str) -> FormulaError {
        FormulaError::new(&self.tokens[self.next].1, message, help)
    }
}

fn number(written: &str, span: &Range<usize>) -> Result<Op, FormulaError> {
    let plain = written.replace('−', "-");
    let x = plain.parse().ok().filter(|x: &f64| x.is_finite());
    let x = x.ok_or_else(|| {
        FormulaError::new(span, "this number is too large", "the largest is about 1e308")
    })?;
    Ok(Op::Literal(x.into(), plain.replace('-', "−")))
}
