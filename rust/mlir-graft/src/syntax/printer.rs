// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    BlockView, OperationView, RegionView, Slot, ValueView, context, ffi::*, list, numbers::Integer,
};
use melior::{
    Context,
    ir::{Attribute, AttributeLike, Type, TypeLike},
};
use std::marker::PhantomData;

/// What hand-written syntax prints with. It adds no spaces of its own, and its
/// methods chain. MLIR may print one op several times.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    raw: GraftPrinter,
    _scope: Invariant<'a>,
}

/// Declares methods that print one thing and return the printer.
macro_rules! items {
    ($($(#[$doc:meta])* $method:ident($($argument:ident: $type:ty)?) = $print:ident($($raw:expr),*);)*) => {$(
        $(#[$doc])*
        pub fn $method(self $(, $argument: $type)?) -> Self {
            unsafe { $print(self.raw $(, $raw)*) };
            self
        }
    )*};
}

impl<'a> Printer<'a> {
    pub(super) unsafe fn from_raw(raw: GraftPrinter) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(graftPrinterGetContext(self.raw)) }
    }

    /// The op that is being printed.
    ///
    /// # Panics
    ///
    /// In the syntax of a type or an attribute.
    #[track_caller]
    pub fn operation(self) -> OperationView<'a> {
        unsafe { OperationView::from_option_raw(graftPrinterGetOperation(self.raw)) }
            .expect("a type or an attribute is being printed")
    }

    /// The slot of the op's part, or the kind's parameter, of this name. An
    /// unknown name fails the callback.
    pub fn part(self, name: &str) -> Slot<'a> {
        unsafe { Slot::from_raw(graftPrinterGetPart(self.raw, string(name))) }
    }

    /// The slot of an argument of a custom directive.
    pub fn argument(self, index: usize) -> Slot<'a> {
        unsafe { Slot::from_raw(graftPrinterGetArgument(self.raw, signed(index))) }
    }

    /// Prints items with `print`, such as [`Printer::value`], separated by commas.
    pub fn list<T>(
        self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(Self, T) -> Self,
    ) -> Self {
        for (index, item) in items.into_iter().enumerate() {
            print(self.text(if index == 0 { "" } else { ", " }), item);
        }
        self
    }

    items! {
        /// Prints text as it is.
        text(text: &str) = graftPrinterPrint(string(text));
        /// Starts a line, after changing the indentation by `levels`.
        newline(levels: isize) = graftPrinterPrintNewline(levels);
        /// Prints a string in quotes, with escapes.
        string(text: &str) = graftPrinterPrintString(string(text));
        /// Prints `@name`.
        symbol_name(name: &str) = graftPrinterPrintSymbolName(string(name));
        /// Prints an integer.
        integer(number: i64) = graftPrinterPrintInteger(number);
        /// Prints a floating-point number, so that it parses to the same one.
        float(number: f64) = graftPrinterPrintFloat(number);
        /// Prints an integer or a float attribute without its type, so that
        /// [`Parser::number`](crate::Parser::number) reads it exactly.
        number(number: impl Into<Attribute<'a>>) = graftPrinterPrintNumber(number.into().to_raw());
        /// Prints a type.
        r#type(r#type: impl Into<Type<'a>>) = graftPrinterPrintType(r#type.into().to_raw());
        /// Prints an attribute.
        attribute(value: impl Into<Attribute<'a>>) = graftPrinterPrintAttribute(value.into().to_raw());
        /// Prints an attribute without its type.
        attribute_without_type(value: impl Into<Attribute<'a>>) =
            graftPrinterPrintAttributeWithoutType(value.into().to_raw());
        /// Prints an `array<i64>` of sizes, each followed by `x`.
        dimensions(sizes: impl Into<Attribute<'a>>) = graftPrinterPrintDimensions(sizes.into().to_raw());
        /// Prints the name of an operand, or of a region's argument.
        value(value: ValueView<'a>) = graftPrinterPrintValue(value.to_raw());
        /// Prints the name of a successor.
        successor(block: BlockView<'a>) = graftPrinterPrintSuccessor(block.to_raw());
        /// Prints one of the op's regions.
        region(region: RegionView<'a>) = graftPrinterPrintRegion(region.to_raw(), true);
        /// Prints a region whose entry block's arguments the syntax has given already.
        region_without_entry_arguments(region: RegionView<'a>) =
            graftPrinterPrintRegion(region.to_raw(), false);
        /// Keeps an attribute, which the syntax prints itself, out of the dictionary.
        elide(attribute: &str) = graftPrinterElideAttribute(string(attribute));
        /// Prints `attr-dict`, after a space unless it is empty.
        attribute_dictionary() = graftPrinterPrintAttributeDictionary(false);
        /// Prints `attr-dict-with-keyword`, after a space unless it is empty.
        attribute_dictionary_with_keyword() = graftPrinterPrintAttributeDictionary(true);
    }

    /// Prints an integer of any size.
    pub fn wide_integer(self, number: impl Integer) -> Self {
        number.pass(|size, bytes| unsafe { graftPrinterPrintWideInteger(self.raw, size, bytes) });
        self
    }

    /// Gives the entry arguments of a region the names of `values`, one for
    /// each. The op must be `IsolatedFromAbove`.
    pub fn shadow_entry_arguments(
        self,
        region: RegionView<'a>,
        values: impl IntoIterator<Item = ValueView<'a>>,
    ) -> Self {
        let values = list::new_values(values);
        unsafe { graftPrinterShadowEntryArguments(self.raw, region.to_raw(), values.raw) };
        self
    }
}
