// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The text of types, attributes and locations, for logs and messages.
///
/// Unlike MLIR's own functions, these may run on any thread while another uses
/// the context, if that has multithreading enabled. The other may even load a
/// dialect, unless a printer that is called makes a type or an attribute. A
/// printer's failure is returned, and nothing is printed.

#ifndef MLIR_GRAFT_TEXT_H
#define MLIR_GRAFT_TEXT_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// Prints what `mlirTypePrint` would, in one piece.
GRAFT_API GraftError graftTypePrint(MlirType type, MlirStringCallback callback,
                                    void *userData);

/// Prints what `mlirAttributePrint` would, in one piece. A location is printed
/// through `mlirLocationGetAttribute`.
GRAFT_API GraftError graftAttributePrint(MlirAttribute attribute,
                                         MlirStringCallback callback,
                                         void *userData);

/// Prints at most 256 bytes of a type: a long text has " ... " for its middle.
GRAFT_API GraftError graftTypePrintBriefly(MlirType type,
                                           MlirStringCallback callback,
                                           void *userData);

/// Prints at most 256 bytes of an attribute: a long text has " ... " for its
/// middle, and the elements of a large tensor are not read.
GRAFT_API GraftError graftAttributePrintBriefly(MlirAttribute attribute,
                                                MlirStringCallback callback,
                                                void *userData);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TEXT_H
