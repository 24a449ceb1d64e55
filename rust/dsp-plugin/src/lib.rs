// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `dsp` dialect, for tests across languages. It needs the `cost` dialect of
//! `tests/tools/CostPlugin.c`.

use mlir_graft::{
    Dialect, Error, Interface, InterfaceDefinition, Op, OperationView, attributes,
    table::{self, GraftError, MlirOperation, Table},
};
use std::ffi::c_void;

mlir_graft::plugin!("dsp", |plugin| plugin.add_dialect(&dialect()));

/// An interface whose implementations only this binary can call.
pub trait Describe: Send + Sync {
    fn describe(&self, op: OperationView) -> String;
}
mlir_graft::interface!(Describe: "dsp.Describe" for ops);

struct Mac;

impl Describe for Mac {
    fn describe(&self, op: OperationView) -> String {
        format!("'{}' multiplies and accumulates", op.name())
    }
}

type Method<T> = unsafe extern "C" fn(*mut c_void, MlirOperation, *mut T) -> GraftError;

/// The table of `cost.Costed`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Costed {
    pub get_cycles: Method<isize>,
    pub is_pipelined: Option<Method<bool>>,
}

unsafe extern "C" fn get_cycles(_: *mut c_void, op: MlirOperation, out: *mut isize) -> GraftError {
    table::guard(|| {
        let cycles = unsafe { OperationView::from_raw(op) }.int_attribute("cycles");
        let cycles = cycles.ok_or_else(|| Error::new("it has no cycles"))?;
        unsafe { out.write(cycles as isize) };
        Ok(())
    })
}

pub fn dialect() -> Dialect {
    let methods = Costed {
        get_cycles,
        is_pipelined: None,
    };
    let costed = unsafe { Table::new(Interface::named("cost.Costed"), (), methods) };
    let mac = Op::new("mac")
        .attribute("cycles", attributes::I64)
        .format("$cycles attr-dict")
        .implement_table(costed)
        .implement::<dyn Describe>(Mac);
    Dialect::new("dsp")
        .interface(InterfaceDefinition::of::<dyn Describe>())
        .ops([mac, Op::new("nop").format("attr-dict")])
}
