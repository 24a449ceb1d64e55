// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Integers and floats of any width, exactly.
///
/// A wide integer is passed as `size` bytes of two's complement, the least
/// significant first. So it is signed, and 255 takes two bytes.
///
/// Where a function here takes a type, a static tensor or vector of that type
/// gives a splat. Where it takes an attribute, it reads a splat as its element.

#ifndef MLIR_GRAFT_NUMBERS_H
#define MLIR_GRAFT_NUMBERS_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// The attribute of an integer or index type. Fails if the number does not
/// fit. A signless type takes both the signed and the unsigned range.
GRAFT_API GraftError graftIntegerAttrGet(MlirType type, intptr_t size,
                                         const void *bytes,
                                         MlirAttribute *attribute);

/// The attribute for the number's lowest bits, as integer arithmetic wraps.
GRAFT_API GraftError graftIntegerAttrGetWrapping(MlirType type, intptr_t size,
                                                 const void *bytes,
                                                 MlirAttribute *attribute);

/// How the bits of a signless integer or an index are read.
typedef int32_t GraftSignless;
enum {
  GraftSignlessAsSigned = 0,
  GraftSignlessAsUnsigned = 1,
};

/// Returns the bytes that the number takes, or 0 if `attribute` is no integer.
/// It is written to `bytes` if `capacity` is at least that.
GRAFT_API intptr_t graftAttributeGetWideInt(MlirAttribute attribute,
                                            GraftSignless signless,
                                            intptr_t capacity, void *bytes);

/// The float whose encoding is these bytes, the least significant first. They
/// are as many as the type's width takes.
GRAFT_API GraftError graftFloatAttrGetFromBits(MlirType type, intptr_t size,
                                               const void *bytes,
                                               MlirAttribute *attribute);

/// Returns the bytes that the encoding takes, or 0 if `attribute` is no float.
/// It is written to `bytes` if `capacity` is at least that.
GRAFT_API intptr_t graftAttributeGetFloatBits(MlirAttribute attribute,
                                              intptr_t capacity, void *bytes);

/// The float that is nearest to a decimal such as "-1.25e-3". Fails if the
/// number is too large for the type, or has a sign or is a zero that it lacks.
GRAFT_API GraftError graftFloatAttrGetFromDecimal(MlirType type,
                                                  MlirStringRef decimal,
                                                  MlirAttribute *attribute);

/// Gives all the digits of a finite float, as in "-1.25E-3". Returns false for
/// anything else.
GRAFT_API bool graftAttributeGetFloatDecimal(MlirAttribute attribute,
                                             MlirStringCallback callback,
                                             void *userData);

/// Reads a float of any type. Returns false for anything else, and for a number
/// that a `double` would have to round.
GRAFT_API bool graftAttributeGetFloat(MlirAttribute attribute, double *number);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_NUMBERS_H
