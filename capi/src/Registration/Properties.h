// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_PROPERTIES_H
#define GRAFT_REGISTRATION_PROPERTIES_H

#include "Definition/OpDefinition.h"

namespace graft {

/// Where an op keeps its inherent state, inline as a C++ op does: one attribute
/// for each declared one, then the operands' and the results' segment sizes.
class PropertiesLayout {
public:
  explicit PropertiesLayout(const OpDefinition &op);

  /// A multiple of 8, which may be 0.
  size_t getByteSize() const { return byteSize; }

  MutableArrayRef<Attribute> getAttributes(OpaqueProperties storage) const {
    return {storage.as<Attribute *>(), numAttributes};
  }

  /// Empty if the op has no segment sizes for this kind of part.
  MutableArrayRef<int32_t> getSegments(OpaqueProperties storage,
                                       GraftPartKind kind) const {
    if (kind > GraftPartResult || numSegments[kind] == 0)
      return {};
    auto *first = reinterpret_cast<int32_t *>(getAttributes(storage).end());
    return {kind == GraftPartOperand ? first : first + numSegments[0],
            numSegments[kind]};
  }

private:
  size_t numAttributes;
  std::array<size_t, 2> numSegments;
  size_t byteSize;
};

/// Refuses an op whose properties are larger than MLIR can store.
Error checkPropertiesFit(const OpDefinition &op);

} // namespace graft

#endif // GRAFT_REGISTRATION_PROPERTIES_H
