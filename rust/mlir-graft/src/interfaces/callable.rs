// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `CallableOpInterface`.

use crate::{
    Callback, Interface, Op, OpView, OperationView, RegionView, Result,
    callback::{answer, model, view_of},
    error::check,
    ffi::*,
    list,
};
use melior::ir::{Type, r#type::FunctionType};

/// The types that a callable takes and returns.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Signature<'a> {
    /// The types of the arguments.
    pub inputs: Vec<Type<'a>>,
    /// The types of the results.
    pub results: Vec<Type<'a>>,
}

impl Signature<'_> {
    pub(crate) unsafe fn read(inputs: GraftTypeList, results: GraftTypeList) -> Self {
        unsafe {
            Self {
                inputs: list::types(inputs),
                results: list::types(results),
            }
        }
    }

    pub(crate) unsafe fn write(self, inputs: GraftTypeList, results: GraftTypeList) {
        unsafe {
            list::set_types(inputs, self.inputs);
            list::set_types(results, self.results);
        }
    }
}

impl<'a> From<FunctionType<'a>> for Signature<'a> {
    fn from(function: FunctionType<'a>) -> Self {
        Self {
            inputs: (0..function.input_count())
                .flat_map(|index| function.input(index))
                .collect(),
            results: (0..function.result_count())
                .flat_map(|index| function.result(index))
                .collect(),
        }
    }
}

impl Interface {
    /// `CallableOpInterface`.
    pub const CALLABLE: Self = Self::stock(graftInterfaceGetCallable);
}

model!(CallableModel for GraftCallableModel {
    getSignature(op: MlirOperation, inputs: GraftTypeList, results: GraftTypeList);
    getRegion(op: MlirOperation, region: *mut MlirRegion);
});

impl<V: OpView + 'static> Op<V> {
    /// Makes the op callable though it is no [function](Op::function), as a
    /// lambda is. Its region's arguments are checked against the signature.
    ///
    /// ```
    /// use mlir_graft::melior::ir::r#type::FunctionType;
    /// use mlir_graft::{Dialect, Op, types};
    ///
    /// let lambda = Op::new("lambda")
    ///     .result("function", types::FUNCTION)
    ///     .region("body")
    ///     .callable(|op| Ok(FunctionType::try_from(op.result("function").r#type())?.into()));
    /// Dialect::new("calc").op(lambda).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn callable(
        self,
        signature: impl for<'a> Callback<V::At<'a>, Result<Signature<'a>>> + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddCallable, |model: &mut CallableModel| {
            model.getSignature = Some(Box::new(move |op, inputs, results| unsafe {
                signature(view_of::<V>(op)).map(|signature| signature.write(inputs, results))
            }));
        })
    }

    /// Says which region of a callable is its body, or that the body is
    /// elsewhere. By default it is the first, if that has a block.
    pub fn callable_region(
        self,
        region: impl for<'a> Callback<V::At<'a>, Result<Option<RegionView<'a>>>> + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddCallable, |model: &mut CallableModel| {
            model.getRegion = Some(Box::new(move |op, out| unsafe {
                answer(
                    out,
                    region(view_of::<V>(op))?.map_or(NULL_REGION, RegionView::to_raw),
                )
            }));
        })
    }
}

/// These fail for an op that is not callable.
impl<'a> OperationView<'a> {
    /// The types that the op takes and returns when it is called.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn signature(self) -> Result<Signature<'a>> {
        let (inputs, results) = (list::new_types([]), list::new_types([]));
        unsafe {
            check(graftOperationGetSignature(
                self.to_raw(),
                inputs.raw,
                results.raw,
            ))?;
            Ok(Signature::read(inputs.raw, results.raw))
        }
    }

    /// The op's body. `None` for a declaration.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn callable_region(self) -> Result<Option<RegionView<'a>>> {
        query(NULL_REGION, |region| unsafe {
            graftOperationGetCallableRegion(self.to_raw(), region)
        })
        .map(|region| unsafe { RegionView::from_option_raw(region) })
    }
}
