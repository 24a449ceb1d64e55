// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Freeze.h"

using namespace graft;

static thread_local Freeze *innermost = nullptr;

Freeze::Freeze(Operation *op, StringRef reader)
    : top(getOutermost(op)), reader(reader),
      outer(std::exchange(innermost, this)) {}

Freeze::~Freeze() { innermost = outer; }

Error Freeze::check(Operation *changed) {
  for (const Freeze *each = innermost; each; each = each->outer)
    if (each->top == getOutermost(changed))
      return invalidArgument("cannot change '{0}' while {1} is reading it",
                             changed->getName(), each->reader);
  return nullptr;
}
