// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_ENUMSTORAGE_H
#define GRAFT_COMPAT_ENUMSTORAGE_H

#include "mlir/IR/Attributes.h"

namespace graft {

/// The bits of an attribute from ODS whose one parameter is an enum of `width`.
/// Only its own class has a getter, but ODS lays all such out alike.
inline uint64_t readStoredEnum(mlir::Attribute attribute, unsigned width) {
  const char *stored = reinterpret_cast<const char *>(attribute.getImpl()) +
                       sizeof(mlir::AttributeStorage);
  auto read = [&](auto bits) -> uint64_t {
    std::memcpy(&bits, stored, sizeof bits);
    return bits;
  };
  if (width <= 16)
    return width <= 8 ? read(uint8_t()) : read(uint16_t());
  return width <= 32 ? read(uint32_t()) : read(uint64_t());
}

} // namespace graft

#endif // GRAFT_COMPAT_ENUMSTORAGE_H
