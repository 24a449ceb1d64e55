// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `DestinationStyleOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, Selection,
    callback::{model, view_of},
    ffi::*,
    selection::select,
};
use std::ops::Range;

impl Interface {
    /// `DestinationStyleOpInterface`.
    pub const DESTINATION_STYLE: Self = Self::stock(graftInterfaceGetDestinationStyle);
}

model!(DestinationModel for GraftDestinationStyleModel {
    getInits(op: MlirOperation, inits: GraftSelection);
});

impl<V: OpView + 'static> Op<V> {
    /// Names the declared operand that the op writes its results into. Each
    /// tensor in it is tied to the result at the same place.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let clear = Op::new("clear").operand("into", types::ANY).result("cleared", types::ANY);
    /// Dialect::new("calc").op(clear.destination("into")).load(&context)?;
    ///
    /// let module = context.parse_module(
    ///     r#"%t = tensor.empty() : tensor<4xi8>
    ///        %r = "calc.clear"(%t) : (tensor<4xi8>) -> tensor<4xi8>"#,
    /// )?;
    /// let clear = module.view().walk().find(|op| op.is("calc.clear")).unwrap();
    /// assert_eq!(clear.destinations()?, 0..1);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn destination(self, operand: &str) -> Self {
        self.named_step(operand, |op, operand| unsafe {
            graftOpDefinitionSetDestination(op, operand)
        })
    }

    /// Asks a callback for each instance's destinations.
    pub fn destinations_with<A: Answer<Selection>>(
        self,
        inits: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = DestinationModel {
            getInits: Some(Box::new(move |op, out| unsafe {
                select(out, inits(view_of::<V>(op)))
            })),
        };
        self.model(graftOpDefinitionAddDestinationStyle, model)
    }
}

impl OperationView<'_> {
    /// The positions of the operands that the op writes into.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn destinations(self) -> Result<Range<usize>> {
        query_range(|start, count| unsafe {
            graftOperationGetDestinations(self.to_raw(), start, count)
        })
    }
}
