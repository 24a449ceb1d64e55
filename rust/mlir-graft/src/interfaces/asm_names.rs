// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `OpAsmOpInterface`.

use crate::{
    Answer, BlockView, Interface, Op, OpView, RegionView, ValueView,
    callback::{model, view_of},
    ffi::*,
};
use std::marker::PhantomData;

/// Where a naming callback puts its answer. MLIR makes names valid and unique.
/// Naming what the callback was not asked about, or twice, fails it.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    raw: GraftNames,
    _scope: Invariant<'a>,
}

impl<'a> Names<'a> {
    unsafe fn from_raw(raw: GraftNames) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// Prints a value as `%name`.
    pub fn value(self, value: ValueView<'a>, name: &str) {
        unsafe { graftNamesSetValue(self.raw, value.to_raw(), string(name)) }
    }

    /// Prints a block as `^name`.
    pub fn block(self, block: BlockView<'a>, name: &str) {
        unsafe { graftNamesSetBlock(self.raw, block.to_raw(), string(name)) }
    }
}

impl Interface {
    /// `OpAsmOpInterface`.
    pub const ASM_NAMES: Self = Self::stock(graftInterfaceGetAsmNames);
}

model!(AsmNamesModel for GraftAsmNamesModel {
    nameResults(op: MlirOperation, names: GraftNames);
    nameBlockArguments(op: MlirOperation, region: MlirRegion, names: GraftNames);
    nameBlocks(op: MlirOperation, names: GraftNames);
});

impl<V: OpView + 'static> Op<V> {
    /// Prints the declared `result` as `%name`, unless a callback names it.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let pi = Op::new("pi").result("output", types::F64).format("attr-dict");
    /// Dialect::new("calc").op(pi.result_name("output", "pi")).load(&context)?;
    /// assert!(context.parse_module("%0 = calc.pi")?.print()?.contains("%pi = calc.pi"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn result_name(self, result: &str, name: &str) -> Self {
        let name = name.to_owned();
        self.named_step(result, move |op, result| unsafe {
            graftOpDefinitionSetResultName(op, result, string(&name))
        })
    }

    /// Prints each result under its declared name, unless it is given another. ODS
    /// does so for every op that declares several.
    pub fn use_declared_result_names(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionUseDeclaredResultNames(op) })
    }

    /// Names the dialect whose prefix may be left out in the op's regions.
    pub fn default_dialect(self, dialect: &str) -> Self {
        self.named_step(dialect, |op, dialect| unsafe {
            graftOpDefinitionSetDefaultDialect(op, dialect)
        })
    }

    /// Names each instance's results.
    pub fn name_results<A: Answer<()>>(
        self,
        name: impl for<'a> Fn(V::At<'a>, Names<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddAsmNames, |model: &mut AsmNamesModel| {
            model.nameResults = Some(Box::new(move |op, names| unsafe {
                name(view_of::<V>(op), Names::from_raw(names)).into_result()
            }));
        })
    }

    /// Names the arguments of the blocks of one of the op's regions.
    pub fn name_block_arguments<A: Answer<()>>(
        self,
        name: impl for<'a> Fn(V::At<'a>, RegionView<'a>, Names<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddAsmNames, |model: &mut AsmNamesModel| {
            model.nameBlockArguments = Some(Box::new(move |op, region, names| unsafe {
                name(
                    view_of::<V>(op),
                    RegionView::from_raw(region),
                    Names::from_raw(names),
                )
                .into_result()
            }));
        })
    }

    /// Names the blocks of all the op's regions.
    pub fn name_blocks<A: Answer<()>>(
        self,
        name: impl for<'a> Fn(V::At<'a>, Names<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddAsmNames, |model: &mut AsmNamesModel| {
            model.nameBlocks = Some(Box::new(move |op, names| unsafe {
                name(view_of::<V>(op), Names::from_raw(names)).into_result()
            }));
        })
    }
}
