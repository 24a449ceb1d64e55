// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Generated code, in a library so that its doctests are run and its documentation is checked.

#![forbid(unsafe_code)]

pub mod definitions;

pub mod shop {
    include!(concat!(env!("OUT_DIR"), "/shop.rs"));
}

pub mod hostile {
    include!(concat!(env!("OUT_DIR"), "/hostile.rs"));
}
