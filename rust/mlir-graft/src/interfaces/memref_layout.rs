// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `MemRefLayoutAttrInterface`.

use crate::{
    Interface, Kind, Parameters, Result, Verdict,
    callback::{Model, answer, model},
    ffi::*,
    index,
};
use melior::ir::{Attribute, AttributeLike};

impl Interface {
    /// `MemRefLayoutAttrInterface`.
    pub const MEMREF_LAYOUT: Self = Self::stock(graftInterfaceGetMemRefLayout);
}

model!(LayoutModel for GraftMemRefLayoutModel {
    getAffineMap(layout: MlirAttribute, map: *mut MlirAttribute);
    verify(layout: MlirAttribute, shape: GraftIndexList, verdict: GraftVerdict);
});

/// How an attribute lays out a memref, as in `memref<4x4xf32, #tile.transposed>`. Its
/// strides follow from its map.
#[must_use]
pub struct MemRefLayout(LayoutModel);

impl MemRefLayout {
    /// `affine_map` gives an affine map attribute, from the memref's indices to positions
    /// in memory.
    pub fn new(
        affine_map: impl Fn(Parameters) -> Result<Attribute> + Send + Sync + 'static,
    ) -> Self {
        Self(LayoutModel {
            getAffineMap: Some(Box::new(move |layout, out| unsafe {
                answer(out, affine_map(Parameters::of_attribute(layout))?.to_raw())
            })),
            verify: None,
        })
    }

    /// Checks the sizes of each memref type, once the map fits its rank. `None` is a
    /// dynamic size.
    pub fn verifier(
        mut self,
        verify: impl for<'a> Fn(Parameters<'a>, &[Option<i64>]) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.verify = Some(Box::new(move |layout, shape, verdict| unsafe {
            verify(Parameters::of_attribute(layout), &index::read_sizes(shape))
                .or_else(|rejection| rejection.deliver(verdict))
        }));
        self
    }
}

impl Kind {
    /// Lets an attribute be the layout of a memref.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{AttributeExt, ContextExt, Dialect, Kind, MemRefLayout};
    ///
    /// const MAP: &str = "affine_map<(d0, d1) -> (d1, d0)>";
    /// let layout = MemRefLayout::new(|layout| layout.context().parse_attribute(MAP));
    /// let flipped = Kind::new("flipped").memref_layout(layout);
    /// Dialect::new("calc").attribute_kind(flipped).load(&context)?;
    ///
    /// context.parse_type("memref<4x4xf32, #calc.flipped>")?;
    /// assert_eq!(context.parse_attribute("#calc.flipped")?.layout_map()?.to_string(), MAP);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn memref_layout(self, layout: MemRefLayout) -> Self {
        self.step(|kind| unsafe { graftKindDefinitionAddMemRefLayout(kind, &layout.0.into_raw()) })
    }
}

pub(crate) fn layout_map(layout: Attribute) -> Result<Attribute> {
    query_attribute(|map| unsafe { graftAttributeGetLayoutMap(layout.to_raw(), map) })
}
