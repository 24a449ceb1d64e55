// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `SubsetOpInterface`, `SubsetExtractionOpInterface` and `SubsetInsertionOpInterface`.

use crate::{
    Answer, Builder, Callback, Fits, Index, Interface, Op, OpView, OperationView, Result, Tile,
    Untyped, ValueView,
    callback::{Of, answer, model, view_of},
    ffi::*,
    index,
};
use std::marker::PhantomData;

c_enum! {
    /// How two parts of one tensor lie to each other.
    #[non_exhaustive]
    SubsetRelation {
        /// They may overlap.
        Unknown = GraftSubsetsUnknown,
        /// They are the same.
        Equivalent = GraftSubsetsEquivalent,
        /// They share no element.
        Disjoint = GraftSubsetsDisjoint,
    }
}

/// The operands of a subset op, as positions or as values.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct SubsetOperands<T> {
    /// The tensor that an extraction reads, or what an insertion puts in.
    pub source: T,
    /// The tensor that an insertion changes. An extraction has none, and a callback that
    /// gives none keeps the default.
    pub destination: Option<T>,
}

impl Interface {
    /// `SubsetOpInterface`.
    pub const SUBSET: Self = Self::stock(graftInterfaceGetSubset);
    /// `SubsetExtractionOpInterface`.
    pub const SUBSET_EXTRACTION: Self = Self::stock(graftInterfaceGetSubsetExtraction);
    /// `SubsetInsertionOpInterface`.
    pub const SUBSET_INSERTION: Self = Self::stock(graftInterfaceGetSubsetInsertion);
}

model!(SubsetModel for GraftSubsetModel {
    locateOperands(op: MlirOperation, source: *mut isize, destination: *mut isize);
    getSlice(op: MlirOperation, offsets: GraftIndexList, sizes: GraftIndexList, strides: GraftIndexList);
    compare(op: MlirOperation, other: MlirOperation, relation: *mut GraftSubsetRelation);
    buildExtraction(op: MlirOperation, builder: MlirRewriterBase, extracted: *mut MlirValue);
});

/// Which part of a tensor an op extracts or replaces. Passes hear where that lies only
/// from an op that is pure, and that has no other tensor operand.
#[must_use]
pub struct Subset<V = Untyped>(SubsetModel, Of<V>);

impl Default for Subset {
    fn default() -> Self {
        Self::typed()
    }
}

impl Subset {
    /// The source is the first operand. An insertion's destination is its only
    /// [init](Op::destination), or else the second operand. The part is given by the op's
    /// [offsets, sizes and strides](Op::offset_size_and_stride), if it has those.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> Subset<V> {
    /// Starts a model as [`new`](Subset::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Asks a callback for the positions of the operands.
    pub fn operands<A: Answer<SubsetOperands<usize>>>(
        mut self,
        locate: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.locateOperands = Some(Box::new(move |op, source, destination| unsafe {
            let positions = locate(view_of::<V>(op)).into_result()?;
            if let Some(position) = positions.destination {
                destination.write(signed(position));
            }
            answer(source, signed(positions.source))
        }));
        self
    }

    /// Asks a callback for the part, with a size for each dimension of the tensor, or
    /// `None` if it is no such slice.
    pub fn slice(
        mut self,
        slice: impl for<'a> Callback<V::At<'a>, Result<Option<Tile<'a>>>> + Send + Sync + 'static,
    ) -> Self {
        self.0.getSlice = Some(Box::new(move |op, offsets, sizes, strides| unsafe {
            let tile = slice(view_of::<V>(op))?.unwrap_or_default();
            let rank = tile.sizes.len();
            index::append_all(offsets, or_all(tile.offsets, 0, rank));
            index::append_all(sizes, tile.sizes);
            index::append_all(strides, or_all(tile.strides, 1, rank));
            Ok(())
        }));
        self
    }

    /// Compares the op's part with that of another subset op on the same tensor.
    /// `Unknown` leaves it to their slices.
    pub fn compare<A: Answer<SubsetRelation>>(
        mut self,
        compare: impl for<'a> Fn(V::At<'a>, OperationView<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.compare = Some(Box::new(move |op, other, out| unsafe {
            let relation = compare(view_of::<V>(op), OperationView::from_raw(other));
            answer(out, relation.into_result()? as i32)
        }));
        self
    }

    /// Only for an insertion: builds the part of the destination that the op replaces,
    /// with the type of the source, from any operand but the source. `None` declines.
    pub fn build_extraction(
        mut self,
        build: impl for<'a> Fn(V::At<'a>, Builder<'a>) -> Result<Option<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.buildExtraction = Some(Box::new(move |op, builder, out| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            answer(
                out,
                build(op, builder)?.map_or(NULL_VALUE, ValueView::to_raw),
            )
        }));
        self
    }
}

/// Spells out what an empty list of a [`Tile`] stands for.
fn or_all(given: Vec<Index>, default: i64, rank: usize) -> Vec<Index> {
    if given.is_empty() {
        vec![default.into(); rank]
    } else {
        given
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Says that the op's one result is a part of its source tensor, unchanged.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, Subset, Tile, types};
    ///
    /// let first_two =
    ///     Subset::new().slice(|_| Ok(Some(Tile { sizes: vec![2.into()], ..Tile::default() })));
    /// let head = Op::new("head").operand("whole", types::ANY).result("head", types::ANY);
    /// Dialect::new("calc").op(head.pure().subset_extraction(first_two)).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn subset_extraction(self, subset: Subset<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddSubsetExtraction, subset.0)
    }

    /// Says that the op gives its destination tensor with a part replaced by its source.
    /// That result is tied to the destination, or else is the first.
    pub fn subset_insertion(self, subset: Subset<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddSubsetInsertion, subset.0)
    }
}

/// These fail for an op without the interface.
impl<'a> OperationView<'a> {
    /// The source of a subset op, and the destination of an insertion.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn subset_operands(self) -> Result<SubsetOperands<ValueView<'a>>> {
        unsafe {
            let [source, destination] = query([NULL_VALUE; 2], |[source, destination]| {
                graftOperationGetSubsetOperands(self.to_raw(), source, destination)
            })?;
            Ok(SubsetOperands {
                source: ValueView::from_raw(source),
                destination: ValueView::from_option_raw(destination),
            })
        }
    }

    /// The part that a subset op extracts or replaces, if that is a slice.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn subset_slice(self) -> Result<Option<Tile<'a>>> {
        let [offsets, sizes, strides] = index::query_lists(|[offsets, sizes, strides]| unsafe {
            graftOperationGetSubsetSlice(self.to_raw(), offsets, sizes, strides)
        })?;
        Ok((!sizes.is_empty()).then_some(Tile {
            offsets,
            sizes,
            strides,
        }))
    }

    /// Compares the parts of two subset ops as if they were of one tensor.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for ops of two contexts, and `Unsupported` unless both have the interface.
    /// `InvalidIr` if the op was left malformed. A callback's failure is returned.
    pub fn compare_subsets(self, other: Self) -> Result<SubsetRelation> {
        query(0, |relation| unsafe {
            graftOperationCompareSubsets(self.to_raw(), other.to_raw(), relation)
        })?
        .try_into()
    }

    /// Builds the part that an insertion replaces, unless the op declines.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op is no insertion. It also fails if the builder may not build where it
    /// points. `InvalidIr` if the op was left malformed. A callback's failure is returned.
    pub fn build_subset_extraction(self, builder: Builder<'a>) -> Result<Option<ValueView<'a>>> {
        query(NULL_VALUE, |extracted| unsafe {
            graftOperationBuildSubsetExtraction(self.to_raw(), builder.to_raw(), extracted)
        })
        .map(|extracted| unsafe { ValueView::from_option_raw(extracted) })
    }
}
