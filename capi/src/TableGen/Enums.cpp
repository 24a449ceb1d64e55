// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Enums.h"

using namespace graft;
using namespace graft::tablegen;

std::optional<Enum> tablegen::readEnum(Record record) {
  Enum enumeration(record.getNumber("bitwidth"),
                   record.isa("BitEnumBase")
                       ? std::optional(record.getText("separator"))
                       : std::nullopt);
  enumeration.name = record.getText("className");
  enumeration.documentation.summary = record.getText("summary");
  enumeration.documentation.description = record.getText("description");
  enumeration.prefersGroups = record.getNumber("printBitEnumPrimaryGroups");
  uint64_t next = 0;
  for (Record each : record.getRecords("enumerants")) {
    // ODS takes a negative value for none, and leaves it to C++ to count on.
    int64_t given = each.getNumber("value");
    uint64_t value = given < 0 && !record.isa("BitEnumBase") ? next : given;
    enumeration.addCase(each.getText("str"), value);
    next = value + 1;
  }
  if (!enumeration.findMistake().empty())
    return std::nullopt;
  return enumeration;
}
