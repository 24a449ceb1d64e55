// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Moving things in and out of the library's lists.

use crate::{OperationView, Result, ValueView, error::check, ffi::*};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};

/// Declares the functions that make, overwrite and read one kind of list.
macro_rules! list {
    ($new:ident, $set:ident, $read:ident: $item:ident in $list:ident,
     $create:ident, $destroy:ident, $clear:ident, $append:ident, $size:ident, $get:ident) => {
        pub fn $new<'a>(items: impl IntoIterator<Item = $item<'a>>) -> Owned<$list> {
            unsafe {
                let list = Owned::new($create(), $destroy);
                $set(list.raw, items);
                list
            }
        }

        pub unsafe fn $set<'a>(list: $list, items: impl IntoIterator<Item = $item<'a>>) {
            unsafe {
                $clear(list);
                items
                    .into_iter()
                    .for_each(|item| $append(list, item.to_raw()));
            }
        }

        pub unsafe fn $read<'a>(list: $list) -> Vec<$item<'a>> {
            unsafe {
                (0..$size(list))
                    .map(|index| $item::from_raw($get(list, index)))
                    .collect()
            }
        }
    };
}

list!(new_types, set_types, types: Type in GraftTypeList,
    graftTypeListCreate, graftTypeListDestroy, graftTypeListClear,
    graftTypeListAppend, graftTypeListGetSize, graftTypeListGet);

list!(new_values, set_values, values: ValueView in GraftValueList,
    graftValueListCreate, graftValueListDestroy, graftValueListClear,
    graftValueListAppend, graftValueListGetSize, graftValueListGet);

list!(new_attributes, set_attributes, attributes: Attribute in GraftAttributeList,
    graftAttributeListCreate, graftAttributeListDestroy, graftAttributeListClear,
    graftAttributeListAppend, graftAttributeListGetSize, graftAttributeListGet);

list!(new_ops, set_ops, ops: OperationView in GraftOperationList,
    graftOperationListCreate, graftOperationListDestroy, graftOperationListClear,
    graftOperationListAppend, graftOperationListGetSize, graftOperationListGet);

/// Runs a query that fills a list with values.
pub fn query_values<'a>(
    call: impl FnOnce(GraftValueList) -> GraftError,
) -> Result<Vec<ValueView<'a>>> {
    let list = new_values([]);
    unsafe { check(call(list.raw)).map(|()| values(list.raw)) }
}

/// Runs a query that fills a list with ops.
pub fn query_ops<'a>(
    call: impl FnOnce(GraftOperationList) -> GraftError,
) -> Result<Vec<OperationView<'a>>> {
    let list = new_ops([]);
    unsafe { check(call(list.raw)).map(|()| ops(list.raw)) }
}
