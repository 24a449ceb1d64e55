// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ops that declare only part of the truth. Each helper declares the least that
// it can, and a test adds the facts that it is about.

#ifndef PARTIAL_H
#define PARTIAL_H

#include "Test.h"

/// With variadic operands and results.
GraftOpDefinition addVariadic(const char *name);
/// With those, and a region "body".
GraftOpDefinition addWithRegion(const char *name);
/// A plain Terminator with variadic operands.
GraftOpDefinition addTerminator(const char *name);
/// `t.yield`, which is ReturnLike.
GraftOpDefinition addYield(void);
/// With variadic operands and results, and an attribute "callee".
GraftOpDefinition addSymbolUser(const char *name);

/// Edges that pass all values through the one region once, or again and again.
void addScopeEdges(GraftOpDefinition op);
void addLoopEdges(GraftOpDefinition op);
/// Edges through the one region that pass no value.
void addBareEdges(GraftOpDefinition op);

/// A call model's range without its first value.
GraftError afterFirst(void *data, MlirOperation op, intptr_t *start,
                      intptr_t *count);

/// Whether both occur in `text`, and `first` does first.
bool comesBefore(const char *text, const char *first, const char *second);

#endif // PARTIAL_H
