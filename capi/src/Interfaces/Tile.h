// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_TILE_H
#define GRAFT_INTERFACES_TILE_H

#include "Support/Lists.h"
#include "mlir-graft/Interfaces/Tiling.h"

namespace graft {

/// A tile in MLIR's terms.
struct Box {
  SmallVector<OpFoldResult> offsets;
  SmallVector<OpFoldResult> sizes;
  SmallVector<OpFoldResult> strides;
};

/// What a `GraftTile` points to.
struct Tile {
  Tile() = default;
  Tile(ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes)
      : offsets(offsets), sizes(sizes) {}

  bool empty() const {
    return offsets.size() + sizes.size() + strides.size() == 0;
  }

  /// Fills in the defaults, or says why this is no box of `rank` dimensions.
  Error convert(size_t rank, MLIRContext *context, Box &box) const;

  IndexList offsets;
  IndexList sizes;
  IndexList strides;
};

bool isSlice(Operation *op);

/// Loads the dialects of the slices.
void loadSlices(MLIRContext *context);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftTile, graft::Tile)

#endif // GRAFT_INTERFACES_TILE_H
