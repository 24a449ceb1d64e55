// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `FunctionOpInterface`.

use crate::{
    AttributeEditor, Interface, Op, OpView, OperationView, Result, Signature,
    callback::{answer, model, view_of},
    error::check,
    ffi::*,
};
use melior::ir::{Attribute, Type, TypeLike};
use std::ptr;

impl Interface {
    /// `FunctionOpInterface`.
    pub const FUNCTION: Self = Self::stock(graftInterfaceGetFunction);
}

model!(FunctionModel for GraftFunctionModel {
    getSignature(op: MlirOperation, function: MlirType, inputs: GraftTypeList, results: GraftTypeList);
    makeType(op: MlirOperation, inputs: GraftTypeList, results: GraftTypeList, function: *mut MlirType);
});

impl<V: OpView + 'static> Op<V> {
    /// Makes the op a function, a callable and a symbol. It declares their
    /// attributes (`function_type`, `arg_attrs`, `res_attrs`, `sym_name` and
    /// `sym_visibility`) unless the op does. The op declares its one region.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, Trait};
    ///
    /// let function = Op::new("func").region("body").traits([Trait::IsolatedFromAbove]);
    /// Dialect::new("calc").op(function.function().function_syntax()).load(&context)?;
    ///
    /// let module = context.parse_module("calc.func private @f(i8, i8) -> i8")?;
    /// let function = module.view().walk().find(|op| op.is("calc.func")).unwrap();
    /// assert_eq!(function.signature()?.inputs.len(), 2);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn function(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddFunction(op, ptr::null()) })
    }

    /// Makes the op a [`function`](Self::function) whose type is not the builtin one.
    /// `signature` takes such a type apart, and `make_type` makes one.
    pub fn function_with(
        self,
        signature: impl for<'a> Fn(V::At<'a>, Type<'a>) -> Result<Signature<'a>> + Send + Sync + 'static,
        make_type: impl for<'a> Fn(V::At<'a>, Signature<'a>) -> Result<Type<'a>> + Send + Sync + 'static,
    ) -> Self {
        let model = FunctionModel {
            getSignature: Some(Box::new(move |op, function, inputs, results| unsafe {
                signature(view_of::<V>(op), Type::from_raw(function))
                    .map(|signature| signature.write(inputs, results))
            })),
            makeType: Some(Box::new(move |op, inputs, results, out| unsafe {
                answer(
                    out,
                    make_type(view_of::<V>(op), Signature::read(inputs, results))?.to_raw(),
                )
            })),
        };
        self.model(graftOpDefinitionAddFunction, model)
    }
}

/// These fail for an op that is no function, and for an index out of range.
impl<'a> OperationView<'a> {
    /// An attribute of one of the function's arguments.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for an index out of range or an empty name. `Unsupported` if the op lacks
    /// the interface, and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn argument_attribute(self, index: usize, name: &str) -> Result<Option<Attribute<'a>>> {
        query(NULL_ATTRIBUTE, |value| unsafe {
            graftOperationGetArgumentAttribute(self.to_raw(), signed(index), string(name), value)
        })
        .map(|value| unsafe { Attribute::from_option_raw(value) })
    }

    /// An attribute of one of the function's results.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for an index out of range or an empty name. `Unsupported` if the op lacks
    /// the interface, and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn result_attribute(self, index: usize, name: &str) -> Result<Option<Attribute<'a>>> {
        query(NULL_ATTRIBUTE, |value| unsafe {
            graftOperationGetResultAttribute(self.to_raw(), signed(index), string(name), value)
        })
        .map(|value| unsafe { Attribute::from_option_raw(value) })
    }
}

impl<'a> AttributeEditor<'a> {
    /// Sets an attribute of one of a function's arguments; `None` removes it.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for an index out of range, an empty name, or a value of another context.
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn set_argument_attribute(
        &self,
        index: usize,
        name: &str,
        value: Option<Attribute<'a>>,
    ) -> Result<()> {
        unsafe {
            check(graftOperationSetArgumentAttribute(
                self.to_raw(),
                signed(index),
                string(name),
                attribute_or_null(value),
            ))
        }
    }

    /// Sets an attribute of one of a function's results; `None` removes it.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for an index out of range, an empty name, or a value of another context.
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn set_result_attribute(
        &self,
        index: usize,
        name: &str,
        value: Option<Attribute<'a>>,
    ) -> Result<()> {
        unsafe {
            check(graftOperationSetResultAttribute(
                self.to_raw(),
                signed(index),
                string(name),
                attribute_or_null(value),
            ))
        }
    }
}
