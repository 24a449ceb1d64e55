// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_CYCLES_H
#define GRAFT_REGISTRATION_CYCLES_H

#include "Support/Handles.h"

namespace graft {

/// A recursive type, in a form that does not lead back to itself.
struct CycleMember {
  Type standIn;
  /// Its parameters, with a stand-in for each type of the cycle.
  SmallVector<Attribute> values;
};

/// A recursive type that has a body, and all those that both are in it and have
/// it in them, in the order of their names.
struct Cycle {
  SmallVector<Type, 1> types;
  /// Empty if it leads through an attribute that cannot be rebuilt.
  SmallVector<CycleMember, 1> members;
};

/// Makes room for a context's cycles, while only one thread uses it.
void expectCycles(MLIRContext *context);

/// The result is the same for each type of a cycle.
std::shared_ptr<const Cycle> openCycle(Type type);

/// Gives `edited` the stand-ins that `original` has, where an edit has put the
/// types themselves in their place.
DictionaryAttr restoreStandIns(DictionaryAttr original, DictionaryAttr edited);

/// For when a type has been given its body, which may have joined some.
void forgetCycles(MLIRContext *context);

} // namespace graft

#endif // GRAFT_REGISTRATION_CYCLES_H
