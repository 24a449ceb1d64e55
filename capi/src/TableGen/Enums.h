// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_ENUMS_H
#define GRAFT_TABLEGEN_ENUMS_H

#include "Definition/Enum.h"
#include "TableGen/Records.h"

namespace graft::tablegen {

/// Empty for an `EnumInfo` whose cases no enum can have.
std::optional<Enum> readEnum(Record record);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_ENUMS_H
