// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading an op's parts by position, or by their declared names or indices.

use crate::{BlockView, OperationView, RegionView, Result, ValueView, error::or_panic, ffi::*};
use std::{fmt, ops::Range};

/// Selects a part of an op. Methods take a `usize` or a `&str` for it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Key<'k> {
    /// A position among all parts of that kind, for any op.
    Index(usize),
    /// A declared name, for an op of yours or a stock one, whose names are those of
    /// its `.td` file.
    Name(&'k str),
}

impl From<usize> for Key<'_> {
    #[inline]
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl<'k> From<&'k str> for Key<'k> {
    #[inline]
    fn from(name: &'k str) -> Self {
        Self::Name(name)
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => write!(formatter, "#{index}"),
            Self::Name(name) => write!(formatter, "'{name}'"),
        }
    }
}

c_enum! {
    /// The parts that an op has a sequence of.
    #[allow(missing_docs)]
    PartKind {
        Operand = GraftPartOperand,
        Result = GraftPartResult,
        Region = GraftPartRegion,
        Successor = GraftPartSuccessor,
    }
}

/// Declares the accessors for one kind of part.
macro_rules! accessors {
    ($($kind:ident: $one:ident, $group:ident, $declared:ident, $all:ident, $at:ident -> $view:ident, $count:ident, $get:ident;)*) => {$(
        #[inline]
        fn $at(self, index: usize) -> Option<$view<'a>> {
            (index < unsafe { $count(self.to_raw()) } as usize).then(|| {
                let part = unsafe { $view::from_option_raw($get(self.to_raw(), index as isize)) };
                part.expect(concat!("the IR is broken: an op has a null ", stringify!($one)))
            })
        }
        #[doc = concat!("All ", stringify!($all), ".")]
        pub fn $all(self) -> Parts<'a, $view<'a>> {
            let range = 0..unsafe { $count(self.to_raw()) } as usize;
            Parts::new(self, range, |op, index| {
                // A rewriter can remove operands under a running iterator.
                op.$at(index).expect("the op has shrunk")
            })
        }

        #[doc = concat!("The ", stringify!($all), " of a name that was declared optional or variadic.")]
        ///
        /// # Panics
        ///
        /// Where [`range`](Self::range) fails.
        #[track_caller]
        pub fn $group(self, name: &str) -> Parts<'a, $view<'a>> {
            Parts { range: or_panic(self.range(PartKind::$kind, name)), ..self.$all() }
        }

        #[doc = concat!("The ", stringify!($all), " of the one that is declared at `index`.")]
        ///
        /// # Errors
        ///
        /// If the op is neither stock nor yours, if it declares fewer, or if the op's counts do
        /// not fit its definition.
        pub fn $declared(self, index: usize) -> Result<Parts<'a, $view<'a>>> {
            let range = query_range(|start, count| unsafe {
                let kind = PartKind::$kind as i32;
                graftOperationGetDeclaredRange(self.to_raw(), kind, signed(index), start, count)
            })?;
            Ok(Parts { range, ..self.$all() })
        }

        #[doc = concat!("The ", stringify!($one), " at a position, or the first of a declared name.")]
        ///
        /// # Panics
        ///
        /// If there is none, as indexing does.
        #[inline]
        #[track_caller]
        pub fn $one<'k>(self, key: impl Into<Key<'k>>) -> $view<'a> {
            let key = key.into();
            let part = match key {
                Key::Index(index) => self.$at(index),
                Key::Name(name) => self.$group(name).next(),
            };
            match part {
                Some(part) => part,
                None => panic!("'{}' has no {} {key}", self.name(), stringify!($one)),
            }
        }
    )*};
}

impl<'a> OperationView<'a> {
    /// Where the part declared as `name` lies among those of its kind.
    ///
    /// # Errors
    ///
    /// If the op is neither stock nor yours, if it has no such part, or if the op's counts do not
    /// fit its definition.
    pub fn range(self, kind: PartKind, name: &str) -> Result<Range<usize>> {
        query_range(|start, count| unsafe {
            graftOperationGetRange(self.to_raw(), kind as i32, string(name), start, count)
        })
    }

    /// The groups of operands of a [variadic of variadics].
    ///
    /// # Errors
    ///
    /// Where [`range`](Self::range) fails, if the operand has no groups, and if their sizes do not
    /// fit it.
    ///
    /// [variadic of variadics]: crate::Op::variadic_of_variadic_operand
    pub fn groups(self, name: &str) -> Result<Vec<Parts<'a, ValueView<'a>>>> {
        let count = query(0, |count| unsafe {
            graftOperationGetNumGroups(self.to_raw(), string(name), count)
        })?;
        (0..count as usize)
            .map(|index| self.group(name, index))
            .collect()
    }

    /// One of the [`groups`](Self::groups).
    ///
    /// # Errors
    ///
    /// Where [`groups`](Self::groups) fails, and for an index out of range.
    pub fn group(self, name: &str, index: usize) -> Result<Parts<'a, ValueView<'a>>> {
        let range = query_range(|start, count| unsafe {
            graftOperationGetGroupRange(self.to_raw(), string(name), signed(index), start, count)
        })?;
        Ok(Parts {
            range,
            ..self.operands()
        })
    }

    accessors! {
        Operand: operand, operands_of, declared_operands, operands, operand_at -> ValueView,
            mlirOperationGetNumOperands, mlirOperationGetOperand;
        Result: result, results_of, declared_results, results, result_at -> ValueView,
            mlirOperationGetNumResults, mlirOperationGetResult;
        Region: region, regions_of, declared_regions, regions, region_at -> RegionView,
            mlirOperationGetNumRegions, mlirOperationGetRegion;
        Successor: successor, successors_of, declared_successors, successors, successor_at -> BlockView,
            mlirOperationGetNumSuccessors, mlirOperationGetSuccessor;
    }
}

/// An iterator over some of an op's operands, results, regions or successors.
/// `len` and `nth` take constant time.
#[derive(Clone, Debug)]
pub struct Parts<'a, T> {
    op: OperationView<'a>,
    range: Range<usize>,
    get: fn(OperationView<'a>, usize) -> T,
}

impl<'a, T> Parts<'a, T> {
    fn new(
        op: OperationView<'a>,
        range: Range<usize>,
        get: fn(OperationView<'a>, usize) -> T,
    ) -> Self {
        Self { op, range, get }
    }

    /// Those at other positions of the same op.
    pub(crate) fn within(self, range: Range<usize>) -> Self {
        Self { range, ..self }
    }
}

impl<T> Iterator for Parts<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.range.next().map(|index| (self.get)(self.op, index))
    }

    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.range
            .nth(skipped)
            .map(|index| (self.get)(self.op, index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl<T> DoubleEndedIterator for Parts<'_, T> {
    fn next_back(&mut self) -> Option<T> {
        self.range
            .next_back()
            .map(|index| (self.get)(self.op, index))
    }
}

impl<T> ExactSizeIterator for Parts<'_, T> {}
