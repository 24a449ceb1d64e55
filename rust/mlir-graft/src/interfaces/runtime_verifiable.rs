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
    /// Builds the op's checks. Fails if it lacks the interface.
    pub fn generate_runtime_checks(self, builder: Builder<'a>) -> Result<()> {
        unsafe {
            check(graftOperationGenerateRuntimeChecks(
                self.to_raw(),
                builder.to_raw(),
            ))
        }
    }
}
