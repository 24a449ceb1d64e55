// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_DEFAULTS_H
#define GRAFT_TABLEGEN_DEFAULTS_H

#include "TableGen/Parameters.h"

namespace graft::tablegen {

/// The text of the attribute that the C++ expression `code` is stored as. It is
/// empty where that is no attribute at all, and missing where only C++ can
/// tell.
std::optional<std::string> spellDefault(const Catalog &catalog, StringRef code,
                                        const Storage &storage,
                                        MLIRContext *scratch);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_DEFAULTS_H
