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
  for (Record each : record.getRecords("enumerants"))
    enumeration.addCase(each.getText("str"), each.getNumber("value"));
  if (!enumeration.findMistake().empty())
    return std::nullopt;
  return enumeration;
}
