//! Reads tokens as terms, with UtilityBelt's precedence.

use super::error::LONGEST_TEXT;
use super::tokens::{self, Token, syntax_error};
use super::{ExpressionError, Lifetime, Operator, Term};

/// Of brackets within brackets.
const DEEPEST_NESTING: usize = 32;

type Parsed<T = Term> = Result<T, ExpressionError>;

/// From the loosest to the tightest. Unlike C's, `&&` and `||` share a level, and bits bind tighter than products.
const LEVELS: [&[(&str, Operator)]; 7] = {
    use Operator::*;
    [
        &[("&&", And), ("||", Or)],
        &[("==", Equal), ("!=", NotEqual), ("<", Less), ("<=", LessOrEqual), (">", Greater), (">=", GreaterOrEqual)],
        &[("#", Matches)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
        &[("&", BitAnd), ("|", BitOr), ("^", BitXor)],
        &[("<<", ShiftLeft), (">>", ShiftRight)],
    ]
};
/// An assignment binds tighter than a comparison, and takes this level on each side.
const ASSIGNED_LEVEL: usize = 2;

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(usize, Token)>,
    next: usize,
    depth: usize,
}

pub(super) fn statements(text: &str) -> Parsed<Vec<Term>> {
    if text.len() > LONGEST_TEXT {
        return Err(syntax_error(text, 0, format!("an expression may have {} KiB", LONGEST_TEXT >> 10)));
    }
    let mut parser = Parser { text, tokens: tokens::split(text)?, next: 0, depth: 0 };
    let mut statements = vec![parser.expression()?];
    while parser.take(";") && parser.peek().is_some() {
        statements.push(parser.expression()?);
    }
    let left_over = &parser.tokens[parser.next..];
    if left_over.iter().all(|(_, token)| matches!(token, Token::Sign("]" | ")"))) {
        Ok(statements)
    } else {
        Err(parser.expected("an operator or the end"))
    }
}

impl Parser<'_> {
    fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.next).map(|(_, token)| token)
    }

    fn is_at(&self, sign: &str) -> bool {
        matches!(self.peek(), Some(Token::Sign(found)) if *found == sign)
    }

    fn take(&mut self, sign: &str) -> bool {
        let is_there = self.is_at(sign);
        self.next += usize::from(is_there);
        is_there
    }

    fn error(&self, cause: String) -> ExpressionError {
        syntax_error(self.text, self.tokens.get(self.next).map_or(self.text.len(), |(offset, _)| *offset), cause)
    }

    fn expected(&self, what: &str) -> ExpressionError {
        self.error(format!("expected {what}"))
    }

    fn close(&mut self, sign: &str) -> Parsed<()> {
        if self.take(sign) || self.peek().is_none() { Ok(()) } else { Err(self.expected(sign)) }
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(self.error(format!("an expression may be nested {DEEPEST_NESTING} deep")));
        }
        Ok(())
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed<Box<Term>> {
        self.descend()?;
        let term = read(self)?;
        self.depth -= 1;
        Ok(Box::new(term))
    }

    fn expression(&mut self) -> Parsed {
        Ok(*self.nested(|parser| parser.chain(0))?)
    }

    fn chain(&mut self, level: usize) -> Parsed {
        let first = self.operand(level)?;
        let mut rest = Vec::new();
        while let Some((_, operator)) = LEVELS[level].iter().find(|(sign, _)| self.take(sign)) {
            rest.push((*operator, self.operand(level)?));
        }
        Ok(if rest.is_empty() { first } else { Term::Chain(Box::new(first), rest) })
    }

    fn operand(&mut self, level: usize) -> Parsed {
        match level + 1 {
            ASSIGNED_LEVEL => self.assignment(),
            tighter if tighter < LEVELS.len() => self.chain(tighter),
            _ => self.unary(),
        }
    }

    fn assignment(&mut self) -> Parsed {
        let left = self.chain(ASSIGNED_LEVEL)?;
        if !self.is_at("=") {
            return Ok(left);
        }
        let Term::Variable(lifetime, name) = left else { return Err(self.expected("==, or a variable before =")) };
        self.next += 1;
        Ok(Term::Assignment { lifetime, name, value: self.nested(Self::assignment)? })
    }

    fn unary(&mut self) -> Parsed {
        if self.take("-") {
            return self.nested(Self::unary).map(Term::Negation);
        }
        if self.take("~") {
            return self.nested(Self::unary).map(Term::Complement);
        }
        let mut term = self.primary()?;
        let depth = self.depth;
        while self.take("{") {
            self.descend()?;
            term = self.index(Box::new(term))?;
        }
        self.depth = depth;
        Ok(term)
    }

    fn index(&mut self, of: Box<Term>) -> Parsed {
        let from = if self.is_at(":") { None } else { Some(Box::new(self.expression()?)) };
        let is_slice = self.take(":");
        let to = if is_slice && !self.is_at("}") { Some(Box::new(self.expression()?)) } else { None };
        self.close("}")?;
        Ok(match from {
            Some(index) if !is_slice => Term::Index(of, index),
            from => Term::Slice { of, from, to },
        })
    }

    fn primary(&mut self) -> Parsed {
        let token = self.peek().cloned();
        self.next += 1;
        match token {
            Some(Token::Number(number)) => Ok(Term::Number(number)),
            Some(Token::Quoted(text)) => Ok(Term::Quoted(text.into())),
            Some(Token::Word(name)) if self.take("[") => self.call(&name),
            Some(Token::Word(text)) => Ok(Term::Word(text.into())),
            Some(Token::Sign("$")) => self.variable(Lifetime::Session),
            Some(Token::Sign("@")) => self.variable(Lifetime::Persistent),
            Some(Token::Sign("&")) => self.variable(Lifetime::Global),
            Some(Token::Sign("(")) => {
                let inner = self.expression()?;
                self.close(")")?;
                Ok(inner)
            }
            _ => {
                self.next -= 1;
                Err(self.expected("a value"))
            }
        }
    }

    fn variable(&mut self, lifetime: Lifetime) -> Parsed {
        let mut name = self.nested(Self::primary)?;
        if let Term::Word(word) = &*name {
            *name = Term::Quoted(word.trim_end().into());
        }
        Ok(Term::Variable(lifetime, name))
    }

    fn call(&mut self, name: &str) -> Parsed {
        let mut arguments = Vec::new();
        if !self.is_at("]") {
            arguments.push(self.expression()?);
            while self.take(",") {
                arguments.push(self.expression()?);
            }
        }
        self.close("]")?;
        Ok(Term::Call(name.trim_end().to_lowercase().into(), arguments))
    }
}
