// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Handles that are destroyed when the test ends, and ways to read lists.

#ifndef OWNED_H
#define OWNED_H

#include "Editing.h"
#include "Storing.h"

#define DEFINE_KEEP(Name)                                                      \
  static inline void release##Name(void *pointer) {                            \
    graft##Name##Destroy((Graft##Name){pointer});                              \
  }                                                                            \
  static inline Graft##Name keep##Name(Graft##Name handle) {                   \
    releaseAtEnd(handle.ptr, release##Name);                                   \
    return handle;                                                             \
  }
DEFINE_KEEP(Analyses)
DEFINE_KEEP(Cancellation)
DEFINE_KEEP(Conversion)
DEFINE_KEEP(DataFlow)
DEFINE_KEEP(IndexList)
DEFINE_KEEP(Jit)
DEFINE_KEEP(JitFunction)
DEFINE_KEEP(JitOptions)
DEFINE_KEEP(Mapping)
DEFINE_KEEP(NativeValues)
DEFINE_KEEP(OperationList)
DEFINE_KEEP(Pass)
DEFINE_KEEP(Pipeline)
DEFINE_KEEP(RunOptions)
DEFINE_KEEP(SymbolTable)
DEFINE_KEEP(Target)
DEFINE_KEEP(TypeList)
DEFINE_KEEP(ValueList)

#define NEW(Name) keep##Name(graft##Name##Create())

#define LIST_OF(Element, make, ...)                                            \
  make(sizeof((Element[]){__VA_ARGS__}) / sizeof(Element),                     \
       (Element[]){__VA_ARGS__})
#define VALUES(...) LIST_OF(MlirValue, listValues, __VA_ARGS__)
#define TYPES(...) LIST_OF(const char *, listTypes, __VA_ARGS__)
#define COUNTS(...) LIST_OF(int64_t, listCounts, __VA_ARGS__)

GraftValueList listValues(size_t count, const MlirValue *values);
GraftTypeList listTypes(size_t count, const char *const *types);
GraftIndexList listCounts(size_t count, const int64_t *counts);

/// The op that has the unit attribute `mark`, as in `arith.addi ... {sum}`.
MlirOperation marked(MlirOperation root, const char *mark);
/// The first result of that op.
MlirValue markedValue(MlirOperation root, const char *mark);

/// The ops' marks or symbol names, and for a block's argument its number, with
/// a space after each.
const char *marksOfOps(GraftOperationList ops);
const char *marksOfValues(GraftValueList values);

MlirBlock blockOf(MlirOperation op);
/// A rewriter with this root, which points before `op` unless that is null.
MlirRewriterBase rewriterIn(MlirOperation root, MlirOperation op);
GraftAnalyses analyse(MlirOperation root);

/// Adds `t.try`: a call that consumes its first operand, and produces its first
/// result.
void addTry(void);

/// The output of a shell command, which must succeed.
const char *outputOf(const char *command);

#endif // OWNED_H
