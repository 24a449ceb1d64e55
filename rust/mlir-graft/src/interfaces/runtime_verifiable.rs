// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `RuntimeVerifiableOpInterface`.

use crate::{
    Builder, Interface, Op, OpView, OperationView, Result, ValueView, callback::model,
    error::check, ffi::*,
};
use std::marker::PhantomData;

/// The checks that run before an op.
#[derive(Clone, Copy)]
pub struct RuntimeChecks<'a> {
    raw: GraftRuntimeChecks,
    _scope: Invariant<'a>,
}

impl<'a> RuntimeChecks<'a> {
    /// Builds a `cf.assert` of an `i1` where the callback's builder points. Its text has
    /// `message`, the op and its location.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless `condition` is an `i1` of the op's context, and if the builder may
    /// not build where it points.
    pub fn add(self, condition: ValueView<'a>, message: &str) -> Result<()> {
        unsafe {
            check(graftRuntimeChecksAdd(
                self.raw,
                condition.to_raw(),
                string(message),
            ))
        }
    }
}

impl Interface {
    /// `RuntimeVerifiableOpInterface`.
    pub const RUNTIME_VERIFIABLE: Self = Self::stock(graftInterfaceGetRuntimeVerifiable);
}

model!(ChecksModel for GraftRuntimeVerifiableModel {
    generate(op: MlirOperation, builder: MlirRewriterBase, checks: GraftRuntimeChecks);
});

impl<V: OpView + 'static> Op<V> {
    /// Builds the checks that `generate-runtime-verification` puts before the op. It
    /// loads the `cf` dialect.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let assume = Op::new("assume")
    ///     .operand("fact", types::I1)
    ///     .format("$fact attr-dict")
    ///     .runtime_verifiable(|op, _, checks| checks.add(op.operand(0), "it is false"));
    /// Dialect::new("calc").op(assume).load(&context)?;
    ///
    /// let mut module = context.parse_module("func.func @f(%ok: i1) { calc.assume %ok return }")?;
    /// module.run_pipeline("generate-runtime-verification")?;
    /// assert!(module.print()?.contains("cf.assert %arg0"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn runtime_verifiable(
        self,
        generate: impl for<'a> Fn(V::At<'a>, Builder<'a>, RuntimeChecks<'a>) -> Result<()>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = ChecksModel {
            generate: Some(Box::new(move |op, builder, raw| {
                let (op, builder) = unsafe { Builder::with_view::<V>(op, builder) };
                generate(
                    op,
                    builder,
                    RuntimeChecks {
                        raw,
                        _scope: PhantomData,
                    },
                )
            })),
        };
        self.model(graftOpDefinitionAddRuntimeVerifiable, model)
    }
}

impl<'a> OperationView<'a> {
    /// Builds the op's checks.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned. It also fails if the builder may not build where it points.
    pub fn generate_runtime_checks(self, builder: Builder<'a>) -> Result<()> {
        unsafe {
            check(graftOperationGenerateRuntimeChecks(
                self.to_raw(),
                builder.to_raw(),
            ))
        }
    }
}
