// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ConditionallySpeculatable`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result,
    callback::{answer, model, view_of},
    ffi::*,
};

c_enum! {
    /// Whether an op may run where the program would not have run it. Hoisting
    /// needs this and freedom from memory effects.
    Speculatability {
        /// It may trap, or never end.
        NotSpeculatable = GraftNotSpeculatable,
        /// It may run anywhere.
        Speculatable = GraftSpeculatable,
        /// It may if all the ops in its regions may.
        RecursivelySpeculatable = GraftRecursivelySpeculatable,
    }
}

impl Interface {
    /// `ConditionallySpeculatable`.
    pub const SPECULATION: Self = Self::stock(graftInterfaceGetSpeculation);
}

model!(SpeculationModel for GraftSpeculationModel {
    getSpeculatability(op: MlirOperation, answer: *mut GraftSpeculatability);
});

impl<V: OpView + 'static> Op<V> {
    /// Gives one answer for every instance.
    pub fn speculatability(self, answer: Speculatability) -> Self {
        self.step(move |op| unsafe { graftOpDefinitionSetSpeculatability(op, answer as i32) })
    }

    /// Asks a callback about each instance.
    pub fn speculatability_with<A: Answer<Speculatability>>(
        self,
        ask: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = SpeculationModel {
            getSpeculatability: Some(Box::new(move |op, out| unsafe {
                answer(out, ask(view_of::<V>(op)).into_result()? as i32)
            })),
        };
        self.model(graftOpDefinitionAddSpeculation, model)
    }

    /// Makes the instances speculatable for which `is_safe` says yes.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let invert = Op::new("invert")
    ///     .operand("input", types::I32)
    ///     .format("$input attr-dict")
    ///     .speculatable_if(|op| !op.operand("input").may_equal(0));
    /// Dialect::new("calc").op(invert).load(&context)?;
    ///
    /// let module = context.parse_module("%x = arith.constant 7 : i32  calc.invert %x")?;
    /// let invert = module.view().walk().find(|op| op.is("calc.invert")).unwrap();
    /// assert!(invert.is_speculatable()?);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn speculatable_if<A: Answer<bool>>(
        self,
        is_safe: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = SpeculationModel {
            getSpeculatability: Some(Box::new(move |op, out| unsafe {
                let safe = is_safe(view_of::<V>(op)).into_result()?;
                answer(
                    out,
                    if safe {
                        GraftSpeculatable
                    } else {
                        GraftNotSpeculatable
                    },
                )
            })),
        };
        self.model(graftOpDefinitionAddSpeculation, model)
    }
}

impl OperationView<'_> {
    /// The op's own answer.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn speculatability(self) -> Result<Speculatability> {
        query(0, |answer| unsafe {
            graftOperationGetSpeculatability(self.to_raw(), answer)
        })?
        .try_into()
    }

    /// The answer that passes use, which takes in nested ops. False for an op
    /// without the interface.
    ///
    /// # Errors
    ///
    /// `InvalidIr` if the op was left malformed. A callback's failure is returned.
    pub fn is_speculatable(self) -> Result<bool> {
        query(false, |answer| unsafe {
            graftOperationIsSpeculatable(self.to_raw(), answer)
        })
    }
}
