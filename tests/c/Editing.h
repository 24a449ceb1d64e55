// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Shorthands for the tests that build and change IR.

#ifndef EDITING_H
#define EDITING_H

#include "Test.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define NO_BUILDER ((MlirRewriterBase){NULL})

/// `CHECK_ERROR` for a row of a table, which `label` names.
#define CHECK_CODE(error, code, label)                                         \
  checkCode(error, GraftError##code, label, __FILE__, __LINE__)
#define CHECK_SAME(text, expected) checkSame(text, expected, __FILE__, __LINE__)

void checkCode(GraftError error, GraftErrorCode code, const char *label,
               const char *file, int line);
void checkSame(const char *text, const char *expected, const char *file,
               int line);
/// Destroys the error.
GraftErrorCode codeOf(GraftError error);

void loadStock(const char *dialectName);
MlirLocation nowhere(void);
MlirValue resultOf(MlirOperation op);
MlirBlock bodyOf(MlirOperation op);
MlirOperation findSymbol(MlirOperation module, const char *name);

/// What is left out is absent. Types and attributes are given as text.
typedef struct Recipe {
  const char *name;
  MlirValue operands[3];
  const char *type;
  const char *attribute, *value;
  int numRegions;
} Recipe;

GraftError build(MlirRewriterBase builder, MlirOperation *op, Recipe recipe);
/// A null `value` removes the attribute.
GraftError setAttribute(MlirRewriterBase rewriter, MlirOperation op,
                        const char *name, const char *value);
/// The block has no arguments.
GraftError appendBlock(MlirRewriterBase rewriter, MlirRegion region);
/// `value` takes the place of each argument.
GraftError inlineBlock(MlirRewriterBase rewriter, MlirBlock block,
                       MlirValue value);

/// What a test does in a callback that has a rewriter.
typedef GraftError (*Rewrite)(void *data, MlirOperation op,
                              MlirRewriterBase rewriter);

// These run `rewrite` on the ops called `root`. It may be null.
GraftError applyPattern(MlirOperation op, const char *root, Rewrite rewrite);
/// Those ops are illegal, and the conversion is partial.
GraftError applyConversion(MlirOperation op, const char *root, Rewrite rewrite);

/// Parses and runs a pipeline through this library.
GraftError runPasses(MlirOperation op, const char *pipeline);
GraftError registerPass(const char *name, Rewrite rewrite);

/// The next number of the sequence that `*seed` stands for, below `limit`.
unsigned draw(uint64_t *seed, size_t limit);

#endif // EDITING_H
