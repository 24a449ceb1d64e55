// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Parses a program straight into IR.
//!
//! ```text
//! program   = { "fn" name "(" names ")" "{" { statement } [ "return" sum ";" ] "}" }
//! statement = "let" name "=" sum ";" | "print" "(" sum ")" ";"
//! sum       = product { "+" product }
//! product   = atom { ( "*" | "@" ) atom }
//! atom      = name | name "(" sums ")" | "(" sum ")" | "[" rows "]"
//! ```

use crate::{
    lexer::{Token, tokenize},
    tl::{self, UNKNOWN, matrix, shape_of},
};
use mlir_graft::{
    Builder, Error, InsertionPoint, ModuleExt, Result, ValueView,
    melior::{
        Context,
        ir::{
            Attribute, Location, Module, Type,
            attribute::{DenseElementsAttribute, FloatAttribute},
            r#type::FunctionType,
        },
    },
};
use std::collections::HashMap;

const MAXIMUM_DEPTH: usize = 100;

pub fn parse<'c>(context: &'c Context, file: &str, source: &str) -> Result<Module<'c>> {
    let start = Location::new(context, file, 1, 1);
    let module = Module::new(start);
    {
        let point = InsertionPoint::at_end(module.body(), start);
        let mut tokens = tokenize(source);
        tokens.reverse();
        let mut parser = Parser {
            builder: point.builder(),
            file,
            tokens,
            functions: Vec::new(),
            variables: HashMap::new(),
            depth: 0,
        };
        while !parser.next().text.is_empty() {
            parser.function()?;
        }
        if !parser.functions.contains(&"main") {
            return Err(parser.error(parser.next(), "the program has no function 'main'"));
        }
    }
    module.verify()?;
    Ok(module)
}

struct Parser<'s, 'a> {
    builder: Builder<'a>,
    file: &'s str,
    /// What is left, the next one last.
    tokens: Vec<Token<'s>>,
    /// A function can only call earlier ones, so every call can be inlined.
    functions: Vec<&'s str>,
    variables: HashMap<&'s str, ValueView<'a>>,
    depth: usize,
}

impl<'s, 'a> Parser<'s, 'a> {
    fn function(&mut self) -> Result<()> {
        self.expect("fn")?;
        let name = self.name()?;
        let parameters = self.list("(", ")", Self::name)?;
        let is_main = name.text == "main";
        if is_main && !parameters.is_empty() {
            return Err(self.error(name, "'main' takes no arguments"));
        }

        let inputs = vec![self.any_matrix(); parameters.len()];
        let results = vec![self.any_matrix(); usize::from(!is_main)];
        let r#type = FunctionType::new(self.builder.context(), &inputs, &results);
        tl::Func::builder(self.at(name), name.text, r#type)
            .sym_visibility(if is_main { "public" } else { "private" })
            .body(inputs, |_, block| {
                let names = parameters.iter().map(|name| name.text);
                self.variables = names.zip(block.arguments()).collect();
                self.body(is_main)
            })
            .build()?;
        self.functions.push(name.text);
        Ok(())
    }

    fn body(&mut self, is_main: bool) -> Result<()> {
        self.expect("{")?;
        loop {
            if self.accept("let").is_some() {
                let name = self.name()?;
                self.expect("=")?;
                let value = self.sum()?;
                self.variables.insert(name.text, value);
            } else if let Some(print) = self.accept("print") {
                let value = self.parenthesized()?;
                tl::print(self.at(print), value)?;
            } else {
                break;
            }
            self.expect(";")?;
        }

        let (exit, mut value) = (self.next(), None);
        if !is_main {
            self.expect("return")?;
            let returned = self.sum()?;
            value = Some(match shape_of(returned) {
                UNKNOWN => returned,
                _ => tl::cast(self.at(exit), self.any_matrix(), returned)?.result(),
            });
            self.expect(";")?;
        }
        tl::Return::builder(self.at(exit)).value(value).build()?;
        self.expect("}")
    }

    fn sum(&mut self) -> Result<ValueView<'a>> {
        self.depth += 1;
        if self.depth > MAXIMUM_DEPTH {
            return Err(self.error(self.next(), "the expression is nested too deeply"));
        }
        let mut lhs = self.product()?;
        while let Some(plus) = self.accept("+") {
            let rhs = self.product()?;
            lhs = tl::add(self.at(plus), self.any_matrix(), lhs, rhs)?.result();
        }
        self.depth -= 1;
        Ok(lhs)
    }

    fn product(&mut self) -> Result<ValueView<'a>> {
        let mut lhs = self.atom()?;
        while let Some(sign) = self.accept("*").or_else(|| self.accept("@")) {
            let rhs = self.atom()?;
            lhs = match sign.text {
                "*" => tl::mul(self.at(sign), self.any_matrix(), lhs, rhs)?.result(),
                _ => tl::matmul(self.at(sign), self.any_matrix(), lhs, rhs)?.result(),
            };
        }
        Ok(lhs)
    }

    fn atom(&mut self) -> Result<ValueView<'a>> {
        match self.next().text {
            "(" => return self.parenthesized(),
            "[" => return self.literal(),
            _ => {}
        }
        let name = self.name()?;
        if name.text == "transpose" {
            let input = self.parenthesized()?;
            return Ok(tl::transpose(self.at(name), self.any_matrix(), input)?.result());
        }
        if self.next().text != "(" {
            return self
                .variables
                .get(name.text)
                .copied()
                .ok_or_else(|| self.error(name, "no such variable"));
        }
        if !self.functions.contains(&name.text) {
            return Err(self.error(name, "no such function so far"));
        }
        let arguments = self.list("(", ")", Self::sum)?;
        Ok(tl::call(self.at(name), self.any_matrix(), name.text, arguments)?.result())
    }

    fn parenthesized(&mut self) -> Result<ValueView<'a>> {
        self.expect("(")?;
        let value = self.sum()?;
        self.expect(")").map(|()| value)
    }

    fn literal(&mut self) -> Result<ValueView<'a>> {
        let start = self.next();
        let rows = self.list("[", "]", |parser| parser.list("[", "]", Self::number))?;
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 || rows.iter().any(|row| row.len() != width) {
            return Err(self.error(start, "a matrix needs rows of one length, and an element"));
        }
        let r#type = matrix(
            self.builder.context(),
            Some([rows.len() as i64, width as i64]),
        );
        let value = DenseElementsAttribute::new(r#type, &rows.concat())?;
        Ok(tl::literal(self.at(start), value)?.result())
    }

    fn number(&mut self) -> Result<Attribute<'a>> {
        let sign = self.accept("-").map_or(1.0, |_| -1.0);
        let token = self.next();
        let number: f64 = token
            .text
            .parse()
            .map_err(|_| self.error(token, "expected a number"))?;
        self.tokens.pop();
        let context = self.builder.context();
        Ok(FloatAttribute::new(context, Type::float64(context), sign * number).into())
    }

    fn any_matrix(&self) -> Type<'a> {
        matrix(self.builder.context(), UNKNOWN)
    }

    /// The builder, giving new ops the place of a token.
    fn at(&self, token: Token) -> Builder<'a> {
        self.builder.at(Location::new(
            self.builder.context(),
            self.file,
            token.line,
            token.column,
        ))
    }

    fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while self.accept(close).is_none() {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<Token<'s>> {
        let token = self.next();
        if !token.text.starts_with(char::is_alphabetic) {
            return Err(self.error(token, "expected a name"));
        }
        self.tokens.pop();
        Ok(token)
    }

    fn next(&self) -> Token<'s> {
        *self
            .tokens
            .last()
            .expect("nothing takes the empty token at the end")
    }

    fn accept(&mut self, text: &str) -> Option<Token<'s>> {
        self.tokens.pop_if(|token| token.text == text)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        self.accept(text)
            .map(drop)
            .ok_or_else(|| self.error(self.next(), &format!("expected '{text}'")))
    }

    fn error(&self, token: Token, message: &str) -> Error {
        Error::new(format!(
            "{}:{}:{}: {message}",
            self.file, token.line, token.column
        ))
    }
}
