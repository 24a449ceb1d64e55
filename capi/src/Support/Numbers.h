// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_NUMBERS_H
#define GRAFT_SUPPORT_NUMBERS_H

#include "Support/Error.h"
#include "llvm/ADT/APSInt.h"

namespace graft {

/// Reads a wide integer of the C API, as a signed number.
Error readWideInt(intptr_t size, const void *bytes, llvm::APSInt &number);

/// The bits of `number` in an integer or index type. Empty if it does not fit.
std::optional<APInt> fitInteger(const llvm::APSInt &number, Type type);

/// The number in another float type. Empty if that would round it.
std::optional<APFloat> convertExactly(APFloat number,
                                      const llvm::fltSemantics &semantics);

/// Rounds as `convert` does, which must not overflow, and must give a number
/// that the type has.
Error roundFloat(const APFloat &number, FloatType type, APFloat &rounded);
Error roundInteger(const llvm::APSInt &number, FloatType type,
                   APFloat &rounded);

/// A dense array of integer or float attributes of the type `element`.
DenseArrayAttr getDenseArray(Type element, ArrayRef<Attribute> numbers);
/// One of its elements as such an attribute.
Attribute getElement(DenseArrayAttr array, size_t index);

} // namespace graft

#endif // GRAFT_SUPPORT_NUMBERS_H
