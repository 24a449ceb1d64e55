// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Moving types and values in and out of the library's lists.

use crate::{ValueView, ffi::*};
use melior::ir::{Type, TypeLike};

pub fn new_types(types: &[Type]) -> Owned<GraftTypeList> {
    unsafe {
        let list = Owned::new(graftTypeListCreate(), graftTypeListDestroy);
        set_types(list.raw, types);
        list
    }
}

pub unsafe fn set_types(list: GraftTypeList, types: &[Type]) {
    unsafe {
        graftTypeListClear(list);
        for r#type in types {
            graftTypeListAppend(list, r#type.to_raw());
        }
    }
}

pub unsafe fn types<'a>(list: GraftTypeList) -> Vec<Type<'a>> {
    unsafe {
        (0..graftTypeListGetSize(list))
            .map(|index| Type::from_raw(graftTypeListGet(list, index)))
            .collect()
    }
}

pub fn new_values<'a>(values: impl IntoIterator<Item = ValueView<'a>>) -> Owned<GraftValueList> {
    unsafe {
        let list = Owned::new(graftValueListCreate(), graftValueListDestroy);
        for value in values {
            graftValueListAppend(list.raw, value.to_raw());
        }
        list
    }
}

pub unsafe fn set_values(list: GraftValueList, values: &[ValueView]) {
    unsafe {
        graftValueListClear(list);
        for value in values {
            graftValueListAppend(list, value.to_raw());
        }
    }
}

pub unsafe fn values<'a>(list: GraftValueList) -> Vec<ValueView<'a>> {
    unsafe {
        (0..graftValueListGetSize(list))
            .map(|index| ValueView::from_raw(graftValueListGet(list, index)))
            .collect()
    }
}
