// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// TilingInterface: an op as a nest of loops, of which it can compute any tile.
/// MLIR's tiling also needs the op to be in destination style. Adding it loads
/// the `tensor` and `memref` dialects.

#ifndef MLIR_GRAFT_INTERFACES_TILING_H
#define MLIR_GRAFT_INTERFACES_TILING_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// A box in an iteration space or in a shaped value: an offset, a size and a
/// stride for each dimension. Empty offsets stand for zeros, and empty strides
/// for ones.
GRAFT_DEFINE_HANDLE(GraftTile);

GRAFT_API GraftTile graftTileCreate(void);
GRAFT_API void graftTileDestroy(GraftTile tile);

/// The lists belong to the tile.
GRAFT_API GraftIndexList graftTileGetOffsets(GraftTile tile);
GRAFT_API GraftIndexList graftTileGetSizes(GraftTile tile);
GRAFT_API GraftIndexList graftTileGetStrides(GraftTile tile);

/// Builds a `tensor.extract_slice` or a `memref.subview` of full rank.
GRAFT_API GraftError graftBuildSlice(MlirRewriterBase builder,
                                     MlirLocation location, MlirValue source,
                                     GraftTile tile, MlirValue *slice);

/// Builds a copy of `op`, with its attributes and regions, on as many other
/// operands and with as many other result types.
GRAFT_API GraftError graftBuildClone(MlirRewriterBase builder, MlirOperation op,
                                     GraftValueList operands,
                                     GraftTypeList resultTypes,
                                     MlirOperation *clone);

/// What a callback has built is removed if it declines.
typedef struct GraftTilingModel {
  GRAFT_MODEL_HEADER;
  /// Required. MLIR asks several times, and needs one answer for one op.
  GraftError (*countLoops)(void *userData, MlirOperation op, intptr_t *count);
  /// `*isReduction` starts as false, which says that the loop is parallel.
  /// Without this one, all loops are reductions unless each destination has a
  /// dimension for each loop.
  GraftError (*isReduction)(void *userData, MlirOperation op, intptr_t loop,
                            bool *isReduction);
  /// Required. Fills `domain` with the range of each loop, whose offset is not
  /// negative. An op with a stride other than 1 is not tiled.
  GraftError (*getIterationDomain)(void *userData, MlirOperation op,
                                   MlirRewriterBase builder, GraftTile domain);
  /// Required. Builds the op that computes one tile of the iteration space. It
  /// appends a value for each result's tile to `values`, unless those are the
  /// results of `*tiled`. It declines by leaving that null. The slices that it
  /// builds are reported to MLIR, which fuses their producers.
  GraftError (*buildTile)(void *userData, MlirOperation op,
                          MlirRewriterBase builder, GraftTile tile,
                          MlirOperation *tiled, GraftValueList values);
  /// The part of a result that a tile of the iteration space computes.
  /// `resultTile` starts empty; left so, it is the same as `tile`.
  GraftError (*getResultTile)(void *userData, MlirOperation op,
                              MlirRewriterBase builder, intptr_t result,
                              GraftTile tile, GraftTile resultTile);
  /// The reverse, with which the op can be fused into its consumers. It fills
  /// `tile`, or declines by leaving that empty.
  GraftError (*getIterationTile)(void *userData, MlirOperation op,
                                 MlirRewriterBase builder, intptr_t result,
                                 GraftTile resultTile, GraftTile tile);
  /// On buffers: builds the body of the innermost loop, at these induction
  /// variables. `*built` starts as false, which declines.
  GraftError (*buildScalar)(void *userData, MlirOperation op,
                            MlirRewriterBase builder, GraftValueList indices,
                            bool *built);
} GraftTilingModel;

GRAFT_API GraftInterface graftInterfaceGetTiling(void);

GRAFT_API void graftOpDefinitionAddTiling(GraftOpDefinition op,
                                          const GraftTilingModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_TILING_H
