// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Finding the operand, result, region or successor that is declared at some index.

use super::{storage::Dense, stored::Stored};
use crate::{
    Adaptor, BlockView, Constants, OperationView, PartKind, Parts, RegionView, Result, ValueView,
    error::or_panic, ffi::*,
};
use melior::ir::Attribute;
use std::ops::Range;

/// Whether an op that `declared` describes has, at each index, the part that code which was
/// generated for `expected` reads there. Attributes that traits imply may follow.
#[inline]
pub(super) fn fits(declared: MlirStringRef, expected: &str) -> bool {
    unsafe { to_bytes(declared) }.starts_with(expected.as_bytes())
}

/// Why a signature does not [fit](fits).
#[cold]
pub(super) fn explain_misfit(name: &str, declared: MlirStringRef, expected: &str) -> String {
    let spell = |signature: &str| {
        let nouns = ["operands", "results", "regions", "successors", "attributes"];
        let sorts = nouns.iter().zip(signature.split('\n'));
        let sorts =
            sorts.map(|(noun, parts)| format!("{noun} [{}]", parts.trim_end().replace('\t', ", ")));
        sorts.collect::<Vec<_>>().join(", ")
    };
    match &*String::from_utf8_lossy(unsafe { to_bytes(declared) }) {
        "" => format!(
            "this '{name}' is neither stock nor defined through mlir-graft, so it has no typed view"
        ),
        declared => format!(
            "the typed view of '{name}' is for {}, but the op is declared with {}",
            spell(expected),
            spell(declared)
        ),
    }
}

#[inline]
#[track_caller]
fn check(name: &str, declared: MlirStringRef, expected: &str) {
    assert!(
        fits(declared, expected),
        "{}",
        explain_misfit(name, declared, expected)
    );
}

#[inline]
#[track_caller]
pub fn check_op(op: OperationView, name: &str, signature: &str) {
    check(
        name,
        unsafe { graftOperationGetPartSignature(op.to_raw()) },
        signature,
    );
}

#[inline]
#[track_caller]
pub fn check_adaptor(adaptor: Adaptor, name: &str, signature: &str) {
    check(
        name,
        unsafe { graftAdaptorGetPartSignature(adaptor.to_raw()) },
        signature,
    );
}

/// Where a part is. Its numbers are its index, the count of declared parts of its sort, and the
/// index of the only one that is not single.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Fixed(usize, usize),
    WithOptional(usize, usize, usize),
    WithVariadic(usize, usize, usize),
    /// Only the library can tell.
    Declared(usize),
}

impl Place {
    /// Its positions among `length`, or else the index by which to ask the library, which also
    /// words the error for a length that cannot be right.
    #[inline(always)]
    fn among(self, length: usize) -> Result<Range<usize>, usize> {
        let (index, count, variable, most) = match self {
            Self::Fixed(index, count) if length == count => return Ok(index..index + 1),
            Self::Fixed(index, _) | Self::Declared(index) => return Err(index),
            Self::WithOptional(index, count, variable) => (index, count, variable, 1),
            Self::WithVariadic(index, count, variable) => (index, count, variable, usize::MAX),
        };
        let size = (length + 1)
            .checked_sub(count)
            .filter(|&size| size <= most)
            .ok_or(index)?;
        let start = |index| {
            if index > variable {
                index + size - 1
            } else {
                index
            }
        };
        Ok(start(index)..start(index + 1))
    }
}

/// Declares where one sort of part is read. `get` is given a position below `length`.
macro_rules! sequences {
    ($($name:ident($source:ident: $type:ty) -> $item:ty, $many:ty {
        length: $length:expr,
        declared: |$index:ident| $declared:expr,
        get: |$position:ident| $get:expr,
        all: |$range:ident| $all:expr,
    })*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub struct $name<'a>(pub $type);

        impl<'a> $name<'a> {
            #[inline(always)]
            #[track_caller]
            fn range(self, place: Place) -> Range<usize> {
                let $source = self.0;
                match place.among($length as usize) {
                    Ok(range) => range,
                    Err(index) => self.ask(index),
                }
            }

            #[track_caller]
            #[cold]
            fn ask(self, $index: usize) -> Range<usize> {
                let $source = self.0;
                or_panic($declared)
            }

            #[inline(always)]
            #[track_caller]
            pub fn one(self, place: Place) -> $item {
                self.optional(place).expect("the IR is broken: a part that is not optional is absent")
            }

            #[inline(always)]
            #[track_caller]
            pub fn optional(self, place: Place) -> Option<$item> {
                let ($source, $position) = (self.0, self.range(place).next()?);
                Some($get)
            }

            #[track_caller]
            pub fn all(self, place: Place) -> $many {
                let ($source, $range) = (self.0, self.range(place));
                $all
            }

            #[track_caller]
            pub fn groups(self, place: Place, sizes: Stored<'a>) -> Vec<$many> {
                let $source = self.0;
                split(self.range(place), sizes).into_iter().map(|$range| $all).collect()
            }
        }
    )*};
}

macro_rules! sequences_of_ops {
    ($($name:ident: $kind:ident -> $view:ident, $all:ident, $count:ident, $get:ident;)*) => {
        sequences! {$(
            $name(op: OperationView<'a>) -> $view<'a>, Parts<'a, $view<'a>> {
                length: unsafe { $count(op.to_raw()) },
                declared: |index| declared_range(op, PartKind::$kind, index),
                get: |position| unsafe { $view::from_option_raw($get(op.to_raw(), position as isize)) }
                    .expect("the IR is broken: an op has a null part"),
                all: |range| op.$all().within(range),
            }
        )*}
    };
}

sequences_of_ops! {
    Operands: Operand -> ValueView, operands, mlirOperationGetNumOperands, mlirOperationGetOperand;
    Results: Result -> ValueView, results, mlirOperationGetNumResults, mlirOperationGetResult;
    Regions: Region -> RegionView, regions, mlirOperationGetNumRegions, mlirOperationGetRegion;
    Successors: Successor -> BlockView, successors, mlirOperationGetNumSuccessors, mlirOperationGetSuccessor;
}

sequences! {
    Adapted(source: Adaptor<'a>) -> ValueView<'a>, AdaptedOperands<'a> {
        length: unsafe { graftAdaptorGetNumOperands(source.to_raw()) },
        declared: |index| query_range(|start, count| unsafe {
            graftAdaptorGetDeclaredOperandRange(source.to_raw(), signed(index), start, count)
        }),
        get: |position| source.operand(position),
        all: |range| AdaptedOperands { source, range },
    }
    Known(source: Constants<'a>) -> Option<Attribute<'a>>, ConstantOperands<'a> {
        length: unsafe { mlirOperationGetNumOperands(source.operation().to_raw()) },
        declared: |index| declared_range(source.operation(), PartKind::Operand, index),
        get: |position| source.get(position),
        all: |range| ConstantOperands { source, range },
    }
}

fn declared_range(op: OperationView, kind: PartKind, index: usize) -> Result<Range<usize>> {
    query_range(|start, count| unsafe {
        graftOperationGetDeclaredRange(op.to_raw(), kind as i32, signed(index), start, count)
    })
}

#[track_caller]
fn split(mut rest: Range<usize>, sizes: Stored) -> Vec<Range<usize>> {
    let take = |size: i32| {
        let size = usize::try_from(size)
            .ok()
            .filter(|&size| size <= rest.len())?;
        rest.start += size;
        Some(rest.start - size..rest.start)
    };
    let groups: Option<Vec<_>> = sizes
        .required::<Vec<i32>, Dense>()
        .into_iter()
        .map(take)
        .collect();
    groups
        .filter(|_| rest.is_empty())
        .expect("the IR is broken: the sizes of groups do not fit their operands")
}

macro_rules! iterators {
    ($($(#[$doc:meta])* $name:ident($source:ty) -> $item:ty = $get:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name<'a> {
            source: $source,
            range: Range<usize>,
        }

        impl<'a> Iterator for $name<'a> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                self.range.next().map(|position| self.source.$get(position))
            }

            fn nth(&mut self, skipped: usize) -> Option<$item> {
                self.range.nth(skipped).map(|position| self.source.$get(position))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.range.size_hint()
            }
        }

        impl<'a> DoubleEndedIterator for $name<'a> {
            fn next_back(&mut self) -> Option<$item> {
                self.range.next_back().map(|position| self.source.$get(position))
            }
        }

        impl ExactSizeIterator for $name<'_> {}
    )*};
}

iterators! {
    /// An iterator over the values of one of an adaptor's variadic operands.
    AdaptedOperands(Adaptor<'a>) -> ValueView<'a> = operand;
    /// An iterator over what is known of each value of a variadic operand.
    ConstantOperands(Constants<'a>) -> Option<Attribute<'a>> = get;
}
