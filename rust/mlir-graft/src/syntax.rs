// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Giving ops, types and attributes a syntax.

mod parser;
mod printer;
mod slot;

pub use parser::{Parser, ValueName};
pub use printer::Printer;
pub use slot::{Slot, SlotMut};

use crate::{
    Answer, Kind, Op, OpView, Result,
    callback::{Model, model},
    ffi::*,
};

model!(pub(crate) SyntaxModel for GraftSyntaxModel {
    parse(parser: GraftParser);
    print(printer: GraftPrinter);
});

pub(crate) fn syntax<A: Answer<()>>(
    parse: impl Fn(Parser) -> Result<()> + Send + Sync + 'static,
    print: impl Fn(Printer) -> A + Send + Sync + 'static,
) -> SyntaxModel {
    SyntaxModel {
        parse: Some(Box::new(move |parser| unsafe {
            Parser::run(parser, &parse)
        })),
        print: Some(Box::new(move |printer| {
            print(unsafe { Printer::from_raw(printer) }).into_result()
        })),
    }
}

/// An op has at most one of a format, a hand-written syntax and the function
/// syntax. Without any, it has only the generic form.
impl<V: OpView + 'static> Op<V> {
    /// ODS's declarative assembly format. A mistake is reported with its column.
    pub fn format(self, format: &str) -> Self {
        self.named_step(format, |op, format| unsafe {
            graftOpDefinitionSetFormat(op, format)
        })
    }

    /// Defines `custom<name>(...)` for the op's format. An argument in quotes is a
    /// slot that holds a string attribute.
    pub fn directive<A: Answer<()>>(
        self,
        name: &str,
        parse: impl Fn(Parser) -> Result<()> + Send + Sync + 'static,
        print: impl Fn(Printer) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = syntax(parse, print);
        self.named_step(name, |op, name| unsafe {
            graftOpDefinitionAddDirective(op, name, &model.into_raw())
        })
    }

    /// Parses and prints all that follows the op's name. The types that `parse`
    /// leaves out are inferred as for a format, and segment sizes are filled in.
    pub fn syntax<A: Answer<()>>(
        self,
        parse: impl Fn(Parser) -> Result<()> + Send + Sync + 'static,
        print: impl Fn(Printer) -> A + Send + Sync + 'static,
    ) -> Self {
        self.model(graftOpDefinitionSetSyntax, syntax(parse, print))
    }

    /// The syntax of `func.func`, for a [function](Op::function).
    pub fn function_syntax(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionSetFunctionSyntax(op) })
    }
}

/// A kind has at most one of a format and a hand-written syntax. Without either,
/// its parameters are listed between `<` and `>`.
impl Kind {
    /// ODS's declarative format, for all that follows the kind's name apart from a
    /// self type. A parameter that is an [`array_of`](crate::attributes::array_of)
    /// is written without brackets. A mistake is reported with its column.
    pub fn format(self, format: &str) -> Self {
        let format = format.to_owned();
        self.step(move |kind| unsafe { graftKindDefinitionSetFormat(kind, string(&format)) })
    }

    /// Defines `custom<name>(...)` for the kind's format.
    pub fn directive<A: Answer<()>>(
        self,
        name: &str,
        parse: impl Fn(Parser) -> Result<()> + Send + Sync + 'static,
        print: impl Fn(Printer) -> A + Send + Sync + 'static,
    ) -> Self {
        let (name, model) = (name.to_owned(), syntax(parse, print));
        self.step(move |kind| unsafe {
            graftKindDefinitionAddDirective(kind, string(&name), &model.into_raw())
        })
    }

    /// Parses and prints all that follows the kind's name, apart from a self
    /// type. Its brackets must be balanced.
    pub fn syntax<A: Answer<()>>(
        self,
        parse: impl Fn(Parser) -> Result<()> + Send + Sync + 'static,
        print: impl Fn(Printer) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = syntax(parse, print);
        self.step(|kind| unsafe { graftKindDefinitionSetSyntax(kind, &model.into_raw()) })
    }
}
