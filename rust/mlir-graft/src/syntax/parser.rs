// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Error, Result, SlotMut, context,
    ffi::*,
    numbers::{self, Integer},
    view::view,
};
use melior::{
    Context,
    ir::{Attribute, Location, Type, TypeLike},
};
use std::marker::PhantomData;

view! {
    /// An SSA name that has been parsed, such as `%x`. It becomes an operand
    /// through a slot, or names a region's argument.
    ValueName(GraftValueName)
}

/// Ends a parse callback after the parser has emitted its diagnostic.
#[derive(Debug, thiserror::Error)]
#[error("syntax error")]
struct SyntaxError;

/// What hand-written syntax parses with.
///
/// What is missing or malformed is a syntax error. The method that meets it
/// emits a diagnostic and returns an [`Error`], which the callback passes on
/// with `?`. That rejects the text, and is no failure of the callback. From then on
/// the parser reads nothing, and each such method fails.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    raw: GraftParser,
    _scope: Invariant<'a>,
}

/// Declares the required and the optional way to parse one thing.
macro_rules! items {
    ($($what:literal: $required:ident, $optional:ident -> $type:ty = $read:ident$(($($argument:expr),*))?;)*) => {$(
        #[doc = concat!("Parses ", $what, ".")]
        ///
        /// # Errors
        ///
        /// A [syntax error](Parser) if it is missing or malformed.
        pub fn $required(self) -> Result<$type> {
            self.$read(GraftRequired $($(, $argument)*)?).and_then(required)
        }

        #[doc = concat!("Parses ", $what, ", if that comes next.")]
        ///
        /// # Errors
        ///
        /// A [syntax error](Parser) if it is malformed.
        pub fn $optional(self) -> Result<Option<$type>> {
            self.$read(GraftOptional $($(, $argument)*)?)
        }
    )*};
}

impl<'a> Parser<'a> {
    pub(super) unsafe fn run(raw: GraftParser, parse: impl Fn(Parser) -> Result<()>) -> Result<()> {
        match parse(Parser {
            raw,
            _scope: PhantomData,
        }) {
            Err(error)
                if error.downcast_ref::<SyntaxError>().is_some()
                    && unsafe { graftParserHasFailed(raw) } =>
            {
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(graftParserGetContext(self.raw)) }
    }

    /// Where the next token starts.
    pub fn location(self) -> Location<'a> {
        unsafe { Location::from_raw(graftParserGetLocation(self.raw)) }
    }

    /// Emits a syntax error at the next token. Return the result in an `Err`.
    #[must_use]
    pub fn error(self, message: &str) -> Error {
        self.error_at(self.location(), message)
    }

    /// Emits a syntax error at an earlier [`location`](Self::location).
    #[must_use]
    pub fn error_at(self, location: Location<'a>, message: &str) -> Error {
        unsafe { graftParserReject(self.raw, location.to_raw(), string(message)) };
        Error::new(SyntaxError)
    }

    /// The slot of the op's part, or the kind's parameter, of this name. An
    /// unknown name fails the callback.
    pub fn part(self, name: &str) -> SlotMut<'a> {
        unsafe { SlotMut::from_raw(graftParserGetPart(self.raw, string(name))) }
    }

    /// The slot of an argument of a custom directive.
    pub fn argument(self, index: usize) -> SlotMut<'a> {
        unsafe { SlotMut::from_raw(graftParserGetArgument(self.raw, signed(index))) }
    }

    /// Parses a given keyword, or one of `-> : , = < > ( ) { } [ ] ? + - * / | ...`.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed.
    pub fn token(self, token: &str) -> Result<()> {
        self.found(unsafe { graftParserParseToken(self.raw, GraftRequired, string(token)) })
            .map(drop)
    }

    /// Parses a given [`token`](Self::token) if it comes next. Tells whether it did.
    ///
    /// # Errors
    ///
    /// After an earlier [syntax error](Parser).
    pub fn optional_token(self, token: &str) -> Result<bool> {
        self.found(unsafe { graftParserParseToken(self.raw, GraftOptional, string(token)) })
    }

    /// Parses any number of items, separated by commas, between two tokens.
    ///
    /// # Errors
    ///
    /// The error of `item`, and a [syntax error](Parser) if a token is missing.
    pub fn list<T>(
        self,
        open: &str,
        close: &str,
        mut item: impl FnMut() -> Result<T>,
    ) -> Result<Vec<T>> {
        self.token(open)?;
        if self.optional_token(close)? {
            return Ok(Vec::new());
        }
        let mut items = vec![item()?];
        while self.optional_token(",")? {
            items.push(item()?);
        }
        self.token(close).map(|()| items)
    }

    items! {
        "any keyword": keyword, optional_keyword -> &'a str = read_text(graftParserParseKeyword);
        "a quoted string": string, optional_string -> &'a str = read_text(graftParserParseString);
        "`@name`, which is given without its `@`":
            symbol_name, optional_symbol_name -> &'a str = read_text(graftParserParseSymbolName);
        "an integer": integer, optional_integer -> i64 = read_integer;
        "a type": r#type, optional_type -> Type<'a> = read_type;
        "an attribute": attribute, optional_attribute -> Attribute<'a> = read_attribute(NULL_TYPE);
        "an SSA name, in an op": value_name, optional_value_name -> ValueName<'a> = read_value_name;
    }

    /// Parses an attribute whose text leaves out its type.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed.
    pub fn attribute_of(self, r#type: impl Into<Type<'a>>) -> Result<Attribute<'a>> {
        self.read_attribute(GraftRequired, r#type.into().to_raw())
            .and_then(required)
    }

    /// Parses an integer of any size.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed, or if `T` cannot hold it.
    pub fn wide_integer<T: Integer>(self) -> Result<T> {
        self.read_wide_integer(GraftRequired).and_then(required)
    }

    /// Parses a [`wide_integer`](Self::wide_integer), if that comes next.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is malformed, or if `T` cannot hold it.
    pub fn optional_wide_integer<T: Integer>(self) -> Result<Option<T>> {
        self.read_wide_integer(GraftOptional)
    }

    /// Parses a number of an integer, index or float type, which the text leaves out. A float is
    /// read with all the precision of that type.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed. Any other type fails the callback.
    pub fn number(self, r#type: impl Into<Type<'a>>) -> Result<Attribute<'a>> {
        self.read_number(GraftRequired, r#type.into())
            .and_then(required)
    }

    /// Parses a [`number`](Self::number), if that comes next.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is malformed.
    pub fn optional_number(self, r#type: impl Into<Type<'a>>) -> Result<Option<Attribute<'a>>> {
        self.read_number(GraftOptional, r#type.into())
    }

    /// The names before the op's `=`, without their `%`, one for each result. Those of `%x:2` are
    /// both `x`.
    ///
    /// # Errors
    ///
    /// After an earlier [syntax error](Parser). In a type or an attribute, it fails the callback.
    pub fn result_names(self) -> Result<Vec<&'a str>> {
        let names = (0..unsafe { graftParserGetNumResults(self.raw) })
            .map(|index| unsafe { to_str(graftParserGetResultName(self.raw, index)) })
            .collect();
        self.found(true).and(names)
    }

    /// Parses a floating-point number.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed.
    pub fn float(self) -> Result<f64> {
        self.read(0.0, |out| unsafe { graftParserParseFloat(self.raw, out) })
            .and_then(required)
    }

    /// Parses sizes as a tensor type has them, `4x?x`, into an `array<i64>`.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed.
    pub fn dimensions(self) -> Result<Attribute<'a>> {
        let sizes = self.read(NULL_ATTRIBUTE, |out| unsafe {
            graftParserParseDimensions(self.raw, out)
        })?;
        required(sizes).map(|sizes| unsafe { Attribute::from_raw(sizes) })
    }

    /// Parses an op's successor into a slot.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed.
    pub fn successor(self, slot: SlotMut<'a>) -> Result<()> {
        self.found(unsafe { graftParserParseSuccessor(self.raw, GraftRequired, slot.to_raw()) })
            .map(drop)
    }

    /// Parses a successor into a slot if one comes next. Tells whether it did.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is malformed.
    pub fn optional_successor(self, slot: SlotMut<'a>) -> Result<bool> {
        self.found(unsafe { graftParserParseSuccessor(self.raw, GraftOptional, slot.to_raw()) })
    }

    /// Parses an op's region into a slot, with these arguments for its entry
    /// block. In an op that is `IsolatedFromAbove`, they may shadow outer names.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is missing or malformed.
    pub fn region(self, slot: SlotMut<'a>, arguments: &[(ValueName<'a>, Type<'a>)]) -> Result<()> {
        self.read_region(GraftRequired, slot, arguments).map(drop)
    }

    /// Parses a [`region`](Self::region) if one comes next. Tells whether it did.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is malformed.
    pub fn optional_region(
        self,
        slot: SlotMut<'a>,
        arguments: &[(ValueName<'a>, Type<'a>)],
    ) -> Result<bool> {
        self.read_region(GraftOptional, slot, arguments)
    }

    /// Parses an op's `attr-dict`.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is malformed.
    pub fn attribute_dictionary(self) -> Result<()> {
        self.found(unsafe { graftParserParseAttributeDictionary(self.raw, false) })
            .map(drop)
    }

    /// Parses an op's `attr-dict-with-keyword`.
    ///
    /// # Errors
    ///
    /// A [syntax error](Parser) if it is malformed.
    pub fn attribute_dictionary_with_keyword(self) -> Result<()> {
        self.found(unsafe { graftParserParseAttributeDictionary(self.raw, true) })
            .map(drop)
    }

    fn found(self, found: bool) -> Result<bool> {
        if unsafe { graftParserHasFailed(self.raw) } {
            Err(Error::new(SyntaxError))
        } else {
            Ok(found)
        }
    }

    fn read<T>(self, mut item: T, parse: impl FnOnce(&mut T) -> bool) -> Result<Option<T>> {
        Ok(self.found(parse(&mut item))?.then_some(item))
    }

    fn read_text(
        self,
        presence: GraftPresence,
        parse: unsafe extern "C" fn(GraftParser, GraftPresence, *mut MlirStringRef) -> bool,
    ) -> Result<Option<&'a str>> {
        let start = self.location();
        let text = self.read(string(""), |out| unsafe { parse(self.raw, presence, out) })?;
        let text = text.map(|text| unsafe { to_str(text) }).transpose();
        text.map_err(|_| self.error_at(start, "expected valid UTF-8"))
    }

    fn read_integer(self, presence: GraftPresence) -> Result<Option<i64>> {
        self.read(0, |out| unsafe {
            graftParserParseInteger(self.raw, presence, out)
        })
    }

    fn read_wide_integer<T: Integer>(self, presence: GraftPresence) -> Result<Option<T>> {
        let start = self.location();
        let raw = self.read(NULL_ATTRIBUTE, |out| unsafe {
            graftParserParseWideInteger(self.raw, presence, out)
        })?;
        raw.map(|raw| {
            numbers::integer_value(unsafe { Attribute::from_raw(raw) })
                .ok_or_else(|| self.error_at(start, "integer value out of range"))
        })
        .transpose()
    }

    fn read_number(self, presence: GraftPresence, r#type: Type) -> Result<Option<Attribute<'a>>> {
        let raw = self.read(NULL_ATTRIBUTE, |out| unsafe {
            graftParserParseNumber(self.raw, presence, r#type.to_raw(), out)
        })?;
        Ok(raw.map(|raw| unsafe { Attribute::from_raw(raw) }))
    }

    fn read_type(self, presence: GraftPresence) -> Result<Option<Type<'a>>> {
        let raw = self.read(NULL_TYPE, |out| unsafe {
            graftParserParseType(self.raw, presence, out)
        })?;
        Ok(raw.map(|raw| unsafe { Type::from_raw(raw) }))
    }

    fn read_attribute(
        self,
        presence: GraftPresence,
        r#type: MlirType,
    ) -> Result<Option<Attribute<'a>>> {
        let raw = self.read(NULL_ATTRIBUTE, |out| unsafe {
            graftParserParseAttribute(self.raw, presence, r#type, out)
        })?;
        Ok(raw.map(|raw| unsafe { Attribute::from_raw(raw) }))
    }

    fn read_value_name(self, presence: GraftPresence) -> Result<Option<ValueName<'a>>> {
        let raw = self.read(GraftValueName::default(), |out| unsafe {
            graftParserParseValueName(self.raw, presence, out)
        })?;
        Ok(raw.map(|raw| unsafe { ValueName::from_raw(raw) }))
    }

    fn read_region(
        self,
        presence: GraftPresence,
        slot: SlotMut<'a>,
        arguments: &[(ValueName<'a>, Type<'a>)],
    ) -> Result<bool> {
        for (name, r#type) in arguments {
            unsafe { graftParserAddEntryArgument(self.raw, name.to_raw(), r#type.to_raw()) };
        }
        self.found(unsafe { graftParserParseRegion(self.raw, presence, slot.to_raw()) })
    }
}

fn required<T>(item: Option<T>) -> Result<T> {
    item.ok_or_else(|| Error::new(SyntaxError))
}
