// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Integers that are constants or values.

use crate::{Result, Size, ValueView, ffi::*};

/// An integer that is known now, or at run time: MLIR's `OpFoldResult`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Index<'a> {
    /// It is known now.
    Constant(i64),
    /// This value holds it.
    Value(ValueView<'a>),
}

impl Index<'_> {
    /// The number, also where a constant op defines the value.
    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(number) => Some(number),
            Self::Value(value) => value.constant_int(),
        }
    }

    pub(crate) unsafe fn append_to(self, list: GraftIndexList) {
        match self {
            Self::Constant(number) => unsafe { graftIndexListAppendConstant(list, number) },
            Self::Value(value) => unsafe { graftIndexListAppendValue(list, value.to_raw()) },
        }
    }

    pub(crate) unsafe fn read_all(list: GraftIndexList) -> Vec<Self> {
        let read = |index| unsafe {
            let mut number = 0;
            match graftIndexListGetConstant(list, index, &mut number) {
                true => Self::Constant(number),
                false => Self::Value(ValueView::from_raw(graftIndexListGetValue(list, index))),
            }
        };
        (0..unsafe { graftIndexListGetSize(list) })
            .map(read)
            .collect()
    }
}

pub(crate) fn new_list() -> Owned<GraftIndexList> {
    unsafe { Owned::new(graftIndexListCreate(), graftIndexListDestroy) }
}

pub(crate) unsafe fn append_all<'a>(
    list: GraftIndexList,
    all: impl IntoIterator<Item: Into<Index<'a>>>,
) {
    for index in all {
        unsafe { index.into().append_to(list) };
    }
}

/// Reads a shape, with `None` for a dynamic size.
pub(crate) unsafe fn read_sizes(list: GraftIndexList) -> Vec<Option<i64>> {
    let is_static = |size: &i64| !unsafe { mlirShapedTypeIsDynamicSize(*size) };
    let sizes = unsafe { Index::read_all(list) }.into_iter();
    sizes
        .map(|size| size.constant().filter(is_static))
        .collect()
}

/// Runs a query that fills lists.
pub(crate) fn query_lists<'a, const N: usize>(
    call: impl FnOnce([GraftIndexList; N]) -> GraftError,
) -> Result<[Vec<Index<'a>>; N]> {
    let lists = query([(); N].map(|()| new_list()), |lists| {
        call(lists.each_ref().map(|list| list.raw))
    })?;
    Ok(lists.map(|list| unsafe { Index::read_all(list.raw) }))
}

/// Runs a query that fills a list with constants.
pub(crate) fn query_constants(call: impl FnOnce(GraftIndexList) -> GraftError) -> Result<Vec<i64>> {
    let [all] = query_lists(|[list]| call(list))?;
    Ok(all.into_iter().filter_map(Index::constant).collect())
}

impl From<i64> for Index<'_> {
    fn from(number: i64) -> Self {
        Self::Constant(number)
    }
}

impl<'a> From<ValueView<'a>> for Index<'a> {
    fn from(value: ValueView<'a>) -> Self {
        Self::Value(value)
    }
}

impl<'a> From<Index<'a>> for Size<'a> {
    fn from(index: Index<'a>) -> Self {
        match index {
            Index::Constant(number) => Self::Constant(number),
            Index::Value(value) => Self::Value(value),
        }
    }
}
