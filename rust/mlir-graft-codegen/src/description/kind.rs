// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Kinds of types and of attributes.

use super::{entry::Entry, op::Labels, value::Values};
use crate::{
    model::{Item, Kind},
    names::KIND_METHODS,
};

pub fn read(entry: Entry, item: Item, is_type: bool, values: &Values) -> Kind {
    let mut labels = Labels::new(KIND_METHODS);
    let parameters = entry.list("parameters");
    let parameters = parameters.map(|each| (labels.label(each), values.read(each)));
    Kind {
        item,
        is_type,
        is_recursive: entry.flag("isRecursive"),
        parameters: (entry.text("syntax") != "verbatim").then(|| parameters.collect()),
        definition: None,
    }
}
