// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The whole C API. Support.h has its conventions.

#ifndef MLIR_GRAFT_GRAFT_H
#define MLIR_GRAFT_GRAFT_H

#include "mlir-graft/Adaptor.h"
#include "mlir-graft/AttributeConstraint.h"
#include "mlir-graft/Builder.h"
#include "mlir-graft/CallProtection.h"
#include "mlir-graft/Context.h"
#include "mlir-graft/Conversion.h"
#include "mlir-graft/Diagnostics.h"
#include "mlir-graft/Dialect.h"
#include "mlir-graft/Error.h"
#include "mlir-graft/Extension.h"
#include "mlir-graft/Fold.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/Interfaces/AsmNames.h"
#include "mlir-graft/Interfaces/Call.h"
#include "mlir-graft/Interfaces/Callable.h"
#include "mlir-graft/Interfaces/Function.h"
#include "mlir-graft/Interfaces/InferShapedType.h"
#include "mlir-graft/Interfaces/InferType.h"
#include "mlir-graft/Interfaces/Inliner.h"
#include "mlir-graft/Interfaces/MemoryEffects.h"
#include "mlir-graft/Interfaces/ReifyShapes.h"
#include "mlir-graft/Interfaces/Speculation.h"
#include "mlir-graft/Interfaces/Symbol.h"
#include "mlir-graft/Interfaces/SymbolUser.h"
#include "mlir-graft/Kind.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"
#include "mlir-graft/Operation.h"
#include "mlir-graft/Opt.h"
#include "mlir-graft/Parser.h"
#include "mlir-graft/Pass.h"
#include "mlir-graft/Patterns.h"
#include "mlir-graft/Printer.h"
#include "mlir-graft/Rewriter.h"
#include "mlir-graft/Slot.h"
#include "mlir-graft/Support.h"
#include "mlir-graft/Syntax.h"
#include "mlir-graft/Traits.h"
#include "mlir-graft/TypeConstraint.h"
#include "mlir-graft/TypeRules.h"

#endif // MLIR_GRAFT_GRAFT_H
