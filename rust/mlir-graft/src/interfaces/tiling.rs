// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `TilingInterface`.

use crate::{
    Answer, Builder, Error, ErrorKind, Fits, Index, Interface, Op, OpView, OperationView, Result,
    Untyped, ValueView,
    brief::Brief,
    callback::{Of, answer, model, view_of},
    ffi::*,
    list,
};
use melior::ir::Type;
use std::marker::PhantomData;

/// A box in an iteration space or in a shaped value.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Tile<'a> {
    /// Where each dimension starts. Empty stands for zeros.
    pub offsets: Vec<Index<'a>>,
    /// How far each reaches.
    pub sizes: Vec<Index<'a>>,
    /// The step in each. Empty stands for ones.
    pub strides: Vec<Index<'a>>,
}

impl Tile<'_> {
    unsafe fn read(raw: GraftTile) -> Self {
        unsafe {
            Self {
                offsets: Index::read_all(graftTileGetOffsets(raw)),
                sizes: Index::read_all(graftTileGetSizes(raw)),
                strides: Index::read_all(graftTileGetStrides(raw)),
            }
        }
    }

    unsafe fn write(&self, raw: GraftTile) {
        unsafe {
            self.offsets
                .iter()
                .for_each(|offset| offset.append_to(graftTileGetOffsets(raw)));
            self.sizes
                .iter()
                .for_each(|size| size.append_to(graftTileGetSizes(raw)));
            self.strides
                .iter()
                .for_each(|stride| stride.append_to(graftTileGetStrides(raw)));
        }
    }
}

/// What computes one tile. An op converts into it if its results are the values.
#[derive(Clone, Debug)]
pub struct Tiled<'a> {
    /// The tiled op.
    pub op: OperationView<'a>,
    /// The tile of each of the original's results.
    pub values: Vec<ValueView<'a>>,
}

impl<'a> From<OperationView<'a>> for Tiled<'a> {
    fn from(op: OperationView<'a>) -> Self {
        Self {
            op,
            values: op.results().collect(),
        }
    }
}

impl<'a> Builder<'a> {
    /// The tile that covers a ranked value. Each dynamic size is a new [`dim`](Self::dim).
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a value without a rank. It also fails where [`dim`](Self::dim) does.
    pub fn whole(self, shaped: ValueView<'a>) -> Result<Tile<'a>> {
        let rank = shaped.rank().ok_or_else(|| {
            Error::with_kind(
                ErrorKind::InvalidArgument,
                format!("'{}' has no rank", Brief(shaped.r#type())),
            )
        })?;
        let size = |dimension| self.size_as_index(shaped, dimension);
        Ok(Tile {
            sizes: (0..rank).map(size).collect::<Result<_>>()?,
            ..Tile::default()
        })
    }

    /// Builds a `tensor.extract_slice` or a `memref.subview` of full rank.
    ///
    /// # Errors
    ///
    /// Unless the source is a ranked tensor or a strided memref that the tile fits, and if the
    /// builder may not build where it points.
    pub fn slice(self, source: ValueView<'a>, tile: &Tile<'a>) -> Result<ValueView<'a>> {
        unsafe {
            let raw = Owned::new(graftTileCreate(), graftTileDestroy);
            tile.write(raw.raw);
            query(NULL_VALUE, |slice| {
                graftBuildSlice(
                    self.to_raw(),
                    self.location().to_raw(),
                    source.to_raw(),
                    raw.raw,
                    slice,
                )
            })
            .map(|slice| ValueView::from_raw(slice))
        }
    }

    /// Builds a copy of `op`, with its attributes and regions, on as many other
    /// operands and with as many other result types.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if the numbers of operands or results differ, or one is of another
    /// context. It also fails if the builder may not build where it points.
    pub fn clone_op(
        self,
        op: OperationView<'a>,
        operands: impl IntoIterator<Item = ValueView<'a>>,
        results: impl IntoIterator<Item = Type<'a>>,
    ) -> Result<OperationView<'a>> {
        let (operands, results) = (list::new_values(operands), list::new_types(results));
        query(NULL_OPERATION, |clone| unsafe {
            graftBuildClone(self.to_raw(), op.to_raw(), operands.raw, results.raw, clone)
        })
        .map(|clone| unsafe { OperationView::from_raw(clone) })
    }
}

impl Interface {
    /// `TilingInterface`.
    pub const TILING: Self = Self::stock(graftInterfaceGetTiling);
}

model!(TilingModel for GraftTilingModel {
    countLoops(op: MlirOperation, count: *mut isize);
    isReduction(op: MlirOperation, position: isize, reduction: *mut bool);
    getIterationDomain(op: MlirOperation, builder: MlirRewriterBase, domain: GraftTile);
    buildTile(op: MlirOperation, builder: MlirRewriterBase, tile: GraftTile, tiled: *mut MlirOperation, values: GraftValueList);
    getResultTile(op: MlirOperation, builder: MlirRewriterBase, result: isize, tile: GraftTile, out: GraftTile);
    getIterationTile(op: MlirOperation, builder: MlirRewriterBase, result: isize, tile: GraftTile, out: GraftTile);
    buildScalar(op: MlirOperation, builder: MlirRewriterBase, indices: GraftValueList, built: *mut bool);
});

/// An op as a nest of loops, of which it can compute any tile. MLIR also needs
/// it to have a [destination](Op::destination). What a callback has built is
/// removed if it declines.
#[must_use]
pub struct Tiling<V = Untyped>(TilingModel, Of<V>);

impl Tiling {
    /// `loops` counts the loops, and `domain` gives the range of each. `build`
    /// builds the op that computes one tile of that, or declines. MLIR hears of
    /// the slices that it builds, and can fuse their producers.
    pub fn new<A: Answer<usize>>(
        loops: impl Fn(OperationView) -> A + Send + Sync + 'static,
        domain: impl for<'a> Fn(OperationView<'a>, Builder<'a>) -> Result<Tile<'a>>
        + Send
        + Sync
        + 'static,
        build: impl for<'a> Fn(OperationView<'a>, Builder<'a>, Tile<'a>) -> Result<Option<Tiled<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::typed(loops, domain, build)
    }
}

impl<V: OpView + 'static> Tiling<V> {
    /// Starts a model as [`new`](Tiling::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed<A: Answer<usize>>(
        loops: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
        domain: impl for<'a> Fn(V::At<'a>, Builder<'a>) -> Result<Tile<'a>> + Send + Sync + 'static,
        build: impl for<'a> Fn(V::At<'a>, Builder<'a>, Tile<'a>) -> Result<Option<Tiled<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self(
            TilingModel {
                countLoops: Some(Box::new(move |op, out| unsafe {
                    answer(out, loops(view_of::<V>(op)).into_result().map(signed))
                })),
                getIterationDomain: Some(Box::new(move |op, builder, out| unsafe {
                    let (op, builder) = Builder::with_view::<V>(op, builder);
                    domain(op, builder).map(|tile| tile.write(out))
                })),
                buildTile: Some(Box::new(move |op, builder, tile, out, values| unsafe {
                    let (op, builder) = Builder::with_view::<V>(op, builder);
                    let Some(tiled) = build(op, builder, Tile::read(tile))? else {
                        return Ok(());
                    };
                    list::set_values(values, tiled.values);
                    answer(out, tiled.op.to_raw())
                })),
                ..TilingModel::default()
            },
            PhantomData,
        )
    }

    /// Says whether the loop at a position is a reduction. Without this, all are
    /// parallel if each destination has a dimension for every loop, and otherwise
    /// all count as reductions.
    pub fn reduction_if<A: Answer<bool>>(
        mut self,
        ask: impl Fn(V::At<'_>, usize) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.isReduction = Some(Box::new(move |op, position, out| unsafe {
            answer(out, ask(view_of::<V>(op), position as usize))
        }));
        self
    }

    /// Gives the part of a result that a tile of the iteration space computes. By
    /// default it is the same tile.
    pub fn result_tile(
        mut self,
        map: impl for<'a> Fn(V::At<'a>, Builder<'a>, usize, Tile<'a>) -> Result<Tile<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.getResultTile = Some(Box::new(move |op, builder, result, tile, out| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            map(op, builder, result as usize, Tile::read(tile)).map(|tile| tile.write(out))
        }));
        self
    }

    /// The reverse, with which the op can be fused into its consumers. It may decline.
    pub fn iteration_tile(
        mut self,
        map: impl for<'a> Fn(V::At<'a>, Builder<'a>, usize, Tile<'a>) -> Result<Option<Tile<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.getIterationTile = Some(Box::new(move |op, builder, result, tile, out| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            map(op, builder, result as usize, Tile::read(tile))
                .map(|tile| tile.unwrap_or_default().write(out))
        }));
        self
    }

    /// On buffers: builds the body of the innermost loop at these induction
    /// variables, and tells whether it could.
    pub fn scalar(
        mut self,
        build: impl for<'a> Fn(V::At<'a>, Builder<'a>, &[ValueView<'a>]) -> Result<bool>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.buildScalar = Some(Box::new(move |op, builder, indices, out| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            answer(out, build(op, builder, &list::values(indices)))
        }));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Lets transforms tile and fuse the op, and lower it to loops.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, Tiling, types};
    ///
    /// // One loop runs over the vector, and a tile of it is the op on a slice.
    /// let tiling = Tiling::new(
    ///     |_| 1,
    ///     |op, builder| builder.whole(op.operand("into")),
    ///     |op, builder, tile| {
    ///         let part = builder.slice(op.operand("into"), &tile)?;
    ///         Ok(Some(builder.clone_op(op, [part], [part.r#type()])?.into()))
    ///     },
    /// );
    /// let clear = Op::new("clear").operand("into", types::ANY).result("cleared", types::ANY);
    /// Dialect::new("calc").op(clear.destination("into").tiling(tiling)).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn tiling(self, tiling: Tiling<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddTiling, tiling.0)
    }
}
