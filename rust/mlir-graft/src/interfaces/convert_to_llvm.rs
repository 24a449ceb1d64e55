// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ConvertToLLVMPatternInterface`.

use crate::{Conversion, Dialect, ffi::*};

impl Dialect {
    /// Lets the stock pass `convert-to-llvm` lower this dialect along with all the others, by a
    /// copy of the conversion's patterns and types. The dialect's ops are illegal there, unless
    /// the conversion gives one a legality by its full name.
    ///
    /// The patterns may build ops of `llvm`, and of any [dependency](Self::depends_on) that the
    /// pass lowers, or `scf`. Each type must become exactly one, or the pass fails. A mistake in
    /// the conversion is one in the dialect.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Conversion, Dialect, ModuleExt, Op};
    ///
    /// let lowering = Conversion::new().pattern("calc.nop", |op, _, rewriter| rewriter.erase(op));
    /// let nop = Op::new("nop").format("attr-dict");
    /// Dialect::new("calc").op(nop).conversion_to_llvm(&lowering).load(&context)?;
    ///
    /// let mut module = context.parse_module("func.func @f() { calc.nop return }")?;
    /// module.run_pipeline("convert-to-llvm")?;
    /// assert!(!module.print()?.contains("calc.nop"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn conversion_to_llvm(self, conversion: &Conversion) -> Self {
        unsafe { graftDialectAddConversionToLlvm(self.0.raw, conversion.0.raw) };
        self
    }
}
