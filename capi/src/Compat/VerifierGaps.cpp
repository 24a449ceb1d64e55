// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/VerifierGaps.h"

using namespace graft;

StringRef graft::findVerifierGap(Operation *op) {
  StringRef kind = op->getName().getStringRef();
  if (kind == "irdl.type" || kind == "irdl.attribute")
    if (auto name = op->getAttrOfType<StringAttr>("sym_name");
        name && name.empty())
      return "has an empty name";
  if (kind == "cf.switch" && op->getNumSuccessors() > 1 &&
      !op->getAttr("case_values"))
    return "requires attribute 'case_values', as it has cases";
  return {};
}
