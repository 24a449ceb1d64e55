// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::view;
use crate::{BlockView, Error, ErrorKind, Result, context, error::check, ffi::*, int_value};
use melior::{
    Context,
    ir::{
        Attribute, Location, Operation, OperationRef,
        operation::{OperationLike, OperationPrintingFlags},
    },
};
use std::{borrow::Cow, fmt, iter};

view! {
    /// A read-only op: what callbacks are given, and what answers queries.
    /// Outside a callback, start from [`ModuleExt::view`](crate::ModuleExt::view),
    /// or convert one of melior's ops with `from`.
    OperationView(MlirOperation)
}

impl<'a> OperationView<'a> {
    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(mlirOperationGetContext(self.raw)) }
    }

    /// The full name, as in `arith.addi`.
    pub fn name(self) -> Cow<'a, str> {
        String::from_utf8_lossy(unsafe {
            to_bytes(mlirIdentifierStr(mlirOperationGetName(self.raw)))
        })
    }

    /// Whether the op has this full name. It is faster than comparing [`name`](Self::name).
    #[inline]
    pub fn is(self, name: &str) -> bool {
        name.as_bytes() == unsafe { to_bytes(mlirIdentifierStr(mlirOperationGetName(self.raw))) }
    }

    /// Where the op came from.
    pub fn location(self) -> Location<'a> {
        unsafe { Location::from_raw(mlirOperationGetLocation(self.raw)) }
    }

    /// An inherent or discardable attribute, or else its declared default.
    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        unsafe { Attribute::from_option_raw(graftOperationGetAttribute(self.raw, string(name))) }
    }

    /// The attribute that is declared at `index`, or else its default. A stock op's optional
    /// attribute has no default here.
    ///
    /// # Errors
    ///
    /// If the op is neither stock nor yours, or if it declares fewer.
    pub fn declared_attribute(self, index: usize) -> Result<Option<Attribute<'a>>> {
        query(NULL_ATTRIBUTE, |out| unsafe {
            graftOperationGetDeclaredAttribute(self.raw, signed(index), out)
        })
        .map(|attribute| unsafe { Attribute::from_option_raw(attribute) })
    }

    /// Whether [`attribute`](Self::attribute) finds one: the value of a unit attribute.
    pub fn has_attribute(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// An attribute as [`int_value`] reads it.
    pub fn int_attribute(self, name: &str) -> Option<i64> {
        int_value(self.attribute(name)?)
    }

    /// An attribute that is a string, in UTF-8.
    pub fn string_attribute(self, name: &str) -> Option<&'a str> {
        let raw = attribute_or_null(self.attribute(name));
        unsafe {
            (!raw.ptr.is_null() && mlirAttributeIsAString(raw))
                .then(|| to_str(mlirStringAttrGetValue(raw)).ok())?
        }
    }

    /// The block that holds the op.
    pub fn block(self) -> Option<BlockView<'a>> {
        unsafe { BlockView::from_option_raw(mlirOperationGetBlock(self.raw)) }
    }

    pub(crate) fn require_block(self) -> Result<()> {
        self.block().map(drop).ok_or_else(|| {
            Error::with_kind(
                ErrorKind::InvalidArgument,
                format!("'{}' is in no block", self.name()),
            )
        })
    }

    /// The op that holds the op. A callback must not look into the ops beside
    /// its function: passes may be changing them on other threads.
    pub fn parent(self) -> Option<Self> {
        unsafe { Self::from_option_raw(mlirOperationGetParentOperation(self.raw)) }
    }

    /// The op, its parent, and so on outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |op| op.parent())
    }

    /// The op that follows it in its block.
    pub fn next_in_block(self) -> Option<Self> {
        self.block()?;
        unsafe { Self::from_option_raw(mlirOperationGetNextInBlock(self.raw)) }
    }

    /// A rewriter that reaches this op and what is nested in it.
    pub(crate) fn new_rewriter(self) -> Owned<MlirRewriterBase> {
        unsafe { Owned::new(graftRewriterCreate(self.raw), graftRewriterDestroy) }
    }

    pub(crate) fn print(self, flags: OperationPrintingFlags) -> Result<String> {
        unsafe {
            check(graftOperationGuardPrinting(self.raw, flags.to_raw()))?;
            Ok(OperationRef::from_raw(self.raw).to_string_with_flags(flags)?)
        }
    }

    /// melior's reference to this op, if it is `root` or lies in it. Having
    /// `root` shows that you may change that IR.
    pub fn to_melior<'c, 'r>(self, root: OperationRef<'c, 'r>) -> Option<OperationRef<'c, 'r>> {
        self.ancestors()
            .any(|op| op.raw.ptr == root.to_raw().ptr)
            .then(|| unsafe { OperationRef::from_raw(self.raw) })
    }
}

impl<'a> From<OperationRef<'a, 'a>> for OperationView<'a> {
    fn from(op: OperationRef<'a, 'a>) -> Self {
        unsafe { Self::from_raw(op.to_raw()) }
    }
}

impl<'a> From<&'a Operation<'_>> for OperationView<'a> {
    fn from(op: &'a Operation) -> Self {
        unsafe { Self::from_raw(op.to_raw()) }
    }
}

/// Prints the generic form. The custom form would run the op's verifier, which
/// may be the very callback that is printing. It fails for IR that is too deep for
/// the thread's stack.
impl fmt::Display for OperationView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let flags = OperationPrintingFlags::new()
            .print_generic_operation_form()
            .use_local_scope();
        formatter.write_str(&self.print(flags).map_err(|_| fmt::Error)?)
    }
}
