// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Elements.h"
#include "Support/Error.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

using namespace graft;

namespace {
/// How elements lie in a caller's buffer.
struct Layout {
  Error read(Type elementType, ArrayRef<int64_t> shape);

  /// Whether there are bits in an element's bytes beyond its width.
  bool isPadded() const { return width != scalarSize * CHAR_BIT; }

  Type element;
  /// These two are about one part of a complex number.
  size_t width = 0;
  size_t scalarSize = 0;
  size_t elementSize = 0;
  size_t size = 0;
};

/// The bytes that MLIR keeps for an attribute.
struct Stored {
  Error read(Attribute attribute);

  Layout layout;
  ArrayRef<char> bytes;
  /// Set if the bytes are one element, or have a bit for each.
  bool isSplat = false;
  bool isPacked = false;
};
} // namespace

Error Layout::read(Type elementType, ArrayRef<int64_t> shape) {
  element = elementType;
  auto complex = dyn_cast<ComplexType>(element);
  Type scalar = complex ? complex.getElementType() : element;
  if (scalar.isIndex())
    width = IndexType::kInternalStorageBitWidth;
  else if (scalar.isIntOrFloat())
    width = scalar.getIntOrFloatBitWidth();
  // MLIR packs the parts of a complex boolean in a way of its own.
  if (width < (complex ? 2 : 1))
    return invalidArgument("a buffer cannot hold elements of type '{0}'",
                           element);
  scalarSize = llvm::divideCeil(width, CHAR_BIT);
  elementSize = complex ? 2 * scalarSize : scalarSize;
  auto total =
      static_cast<int64_t>(llvm::is_contained(shape, 0) ? 0 : elementSize);
  for (int64_t extent : shape)
    if (llvm::MulOverflow(total, extent, total))
      return invalidArgument("the elements are too many for a buffer");
  size = total;
  return nullptr;
}

static Error checkSize(const Layout &layout, intptr_t size, const void *bytes) {
  if (size != static_cast<intptr_t>(layout.size))
    return invalidArgument(
        "the elements take {0} bytes, but the buffer has {1}", layout.size,
        size);
  return bytes || size == 0 ? nullptr : invalidArgument("the buffer is null");
}

/// Checks a buffer that is to become an attribute of `type`.
static Error checkBuffer(Type type, intptr_t size, const void *bytes,
                         Layout &layout) {
  if (!isa<RankedTensorType, VectorType>(type) ||
      !cast<ShapedType>(type).hasStaticShape())
    return invalidArgument("'{0}' is no static tensor or vector type", type);
  auto shaped = cast<ShapedType>(type);
  if (Error error = layout.read(shaped.getElementType(), shaped.getShape()))
    return error;
  if (Error error = checkSize(layout, size, bytes))
    return error;
  // MLIR compares and hashes those bits too, so they must be zero.
  for (size_t end = layout.scalarSize; layout.isPadded() && end <= layout.size;
       end += layout.scalarSize)
    if (static_cast<const uint8_t *>(bytes)[end - 1] >>
        (layout.width % CHAR_BIT))
      return invalidArgument("element #{0} has more than the {1} bits of '{2}'",
                             (end - 1) / layout.elementSize, layout.width,
                             layout.element);
  return nullptr;
}

Error Stored::read(Attribute attribute) {
  if (auto array = dyn_cast<DenseArrayAttr>(attribute)) {
    bytes = array.getRawData();
    return layout.read(array.getElementType(), array.getSize());
  }
  if (!isa<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(attribute))
    return invalidArgument("an attribute of kind '{0}' has no buffer",
                           attribute.getAbstractAttribute().getName());
  ShapedType type = cast<ElementsAttr>(attribute).getShapedType();
  if (!type.hasStaticShape())
    return invalidArgument("'{0}' has no static shape", type);
  if (Error error = layout.read(type.getElementType(), type.getShape()))
    return error;
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute)) {
    bytes = dense.getRawData();
    isSplat = dense.isSplat();
    isPacked = layout.width == 1;
    return nullptr;
  }
  auto handle = cast<DenseResourceElementsAttr>(attribute).getRawHandle();
  if (!handle.getBlob())
    return makeError(GraftErrorNotFound, "the resource '{0}' has no bytes",
                     handle.getKey());
  bytes = handle.getBlob()->getData();
  return bytes.size() == layout.size
             ? nullptr
             : makeError(
                   GraftErrorInvalidIR,
                   "the resource '{0}' has {1} bytes, but '{2}' takes {3}",
                   handle.getKey(), bytes.size(), type, layout.size);
}

GraftError graftDenseElementsAttrGet(MlirType type, intptr_t size,
                                     const void *bytes,
                                     MlirAttribute *attribute) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(attribute);
  *attribute = {nullptr};
  Layout layout;
  if (Error error = checkBuffer(unwrap(type), size, bytes, layout))
    return release(std::move(error));
  auto shaped = cast<ShapedType>(unwrap(type));
  *attribute =
      wrap(layout.width == 1
               ? DenseElementsAttr::get(
                     shaped, ArrayRef(static_cast<const bool *>(bytes), size))
               : DenseElementsAttr::getFromRawBuffer(
                     shaped, ArrayRef(static_cast<const char *>(bytes), size)));
  return graftSuccess();
}

GraftError graftDenseResourceAttrGet(MlirType type, MlirStringRef name,
                                     intptr_t size, const void *bytes,
                                     MlirAttribute *attribute) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(attribute);
  *attribute = {nullptr};
  if (toStringRef(name).empty())
    return release(invalidArgument("a resource needs a name"));
  Layout layout;
  if (Error error = checkBuffer(unwrap(type), size, bytes, layout))
    return release(std::move(error));
  size_t alignment = std::min<size_t>(llvm::PowerOf2Ceil(layout.scalarSize),
                                      alignof(uint64_t));
  // MLIR gives this to `memcpy`, which takes no null even for nothing.
  ArrayRef data(size == 0 ? "" : static_cast<const char *>(bytes), size);
  *attribute = wrap(DenseResourceElementsAttr::get(
      cast<ShapedType>(unwrap(type)), unwrap(name),
      HeapAsmResourceBlob::allocateAndCopyWithAlign(data, alignment,
                                                    /*dataIsMutable=*/false)));
  return graftSuccess();
}

GraftError graftElementsAttrGetLayout(MlirAttribute attribute,
                                      MlirType *element, intptr_t *size) {
  GRAFT_REQUIRE(attribute.ptr);
  GRAFT_REQUIRE(element);
  GRAFT_REQUIRE(size);
  Stored stored;
  Error error = stored.read(unwrap(attribute));
  *element = wrap(error ? Type() : stored.layout.element);
  *size = error ? 0 : static_cast<intptr_t>(stored.layout.size);
  return release(std::move(error));
}

GraftError graftElementsAttrCopyTo(MlirAttribute attribute, intptr_t size,
                                   void *bytes) {
  GRAFT_REQUIRE(attribute.ptr);
  Stored stored;
  Error error = stored.read(unwrap(attribute));
  if (!error)
    error = checkSize(stored.layout, size, bytes);
  if (error || size == 0)
    return release(std::move(error));
  auto *target = static_cast<char *>(bytes);
  if (stored.isPacked) {
    llvm::copy(cast<DenseElementsAttr>(unwrap(attribute)).getValues<bool>(),
               target);
    return graftSuccess();
  }
  size_t filled = stored.isSplat ? stored.layout.elementSize : size;
  std::memcpy(target, stored.bytes.data(), filled);
  for (; filled < stored.layout.size; filled *= 2)
    std::memcpy(target + filled, target,
                std::min(filled, stored.layout.size - filled));
  return graftSuccess();
}

const void *graftElementsAttrGetBytes(MlirAttribute attribute) {
  Stored stored;
  if (!attribute.ptr || stored.read(unwrap(attribute)) || stored.isPacked ||
      stored.bytes.empty() || stored.bytes.size() != stored.layout.size)
    return nullptr;
  return stored.bytes.data();
}
