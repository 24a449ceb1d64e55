// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ConvertToLLVMPatternInterface: a dialect that the stock pass
/// `convert-to-llvm` lowers along with all the others.

#ifndef MLIR_GRAFT_INTERFACES_CONVERTTOLLVM_H
#define MLIR_GRAFT_INTERFACES_CONVERTTOLLVM_H

#include "mlir-graft/Conversion.h"
#include "mlir-graft/Dialect.h"

GRAFT_BEGIN_DECLS

/// Takes a copy of the conversion's patterns and type conversions. The
/// dialect's ops are illegal, unless the conversion gives one a legality by its
/// full name.
///
/// The patterns may build ops of `llvm`, and of any of the dialect's
/// dependencies that the pass lowers. If `scf` is among those, it lowers that
/// too. Each type must become exactly one, which the pass converts further: a
/// function's signature has room for no more.
GRAFT_API void graftDialectAddConversionToLlvm(GraftDialect dialect,
                                               GraftConversion conversion);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_CONVERTTOLLVM_H
