// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reflection/Description.h"
#include "Support/Json.h"
#include "llvm/ADT/SetVector.h"

#include <map>

using namespace graft;
using llvm::json::Object;

void graft::writeHoles(const Object &dialect, raw_ostream &stream) {
  SmallVector<const Object *> holes = getObjects(dialect, "holes");
  size_t total = holes.size();
  llvm::erase_if(holes,
                 [](const Object *hole) { return getFlag(*hole, "isFilled"); });
  stream << "dialect '" << getText(dialect, "name") << "': " << holes.size()
         << " of " << total << " holes are open\n";

  std::map<StringRef, llvm::SetVector<const Object *>> byOwner;
  for (const Object *hole : holes)
    for (const Object *use : getObjects(*hole, "uses"))
      byOwner[getText(*use, "owner")].insert(hole);
  for (const auto &[owner, own] : byOwner) {
    stream << owner << "\n";
    for (const Object *hole : own) {
      stream << "  " << getText(*hole, "name");
      if (StringRef reason = getText(*hole, "reason"); !reason.empty())
        stream << "  (" << reason.split('\n').first << ")";
      stream << "\n";
    }
  }
}
