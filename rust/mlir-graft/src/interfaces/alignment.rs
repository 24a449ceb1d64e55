// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `AlignmentAttrOpInterface`.

use crate::{Interface, Op, OpView, OperationView, Result, ffi::*};

impl Interface {
    /// `AlignmentAttrOpInterface`.
    pub const ALIGNMENT: Self = Self::stock(graftInterfaceGetAlignment);
}

impl<V: OpView + 'static> Op<V> {
    /// Says that the optional `i64` attribute `alignment`, a power of two, is the alignment
    /// in bytes of the memory that the op uses. This declares it unless the op does.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op};
    ///
    /// Dialect::new("calc").op(Op::new("touch").alignment().format("attr-dict")).load(&context)?;
    ///
    /// let module = context.parse_module("calc.touch {alignment = 16}")?;
    /// let touch = module.view().walk().find(|op| op.is("calc.touch")).unwrap();
    /// assert_eq!(touch.alignment()?, Some(16));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn alignment(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddAlignment(op) })
    }
}

impl OperationView<'_> {
    /// The alignment in bytes, if the op has one.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn alignment(self) -> Result<Option<u64>> {
        let bytes = query(0, |bytes| unsafe {
            graftOperationGetAlignment(self.to_raw(), bytes)
        })?;
        Ok((bytes != 0).then_some(bytes as u64))
    }
}
