// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A small test harness. Each test gets a fresh context with all stock dialects,
// and whatever these helpers return is released when the test ends.

#ifndef TEST_H
#define TEST_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-graft/Graft.h"

GRAFT_BEGIN_DECLS

#define STR GRAFT_STR

static inline MlirStringRef ref(const char *text) {
  return mlirStringRefCreateFromCString(text);
}

#define MODEL(Type, ...) (&(Type){.structSize = sizeof(Type), __VA_ARGS__})
#define TYPE(kind) graftTypeConstraintCreate(GraftType##kind)
#define INTEGER(width) graftTypeConstraintCreateSignlessInteger(width)
#define CONTAINER(kind)                                                        \
  graftTypeConstraintCreateContainer(GraftContainer##kind, TYPE(Any))
#define ATTRIBUTE(kind) graftAttributeConstraintCreate(GraftAttribute##kind)

#define TRY(call)                                                              \
  do {                                                                         \
    GraftError tried = (call);                                                 \
    if (!graftErrorIsNull(tried))                                              \
      return tried;                                                            \
  } while (false)

#define TEST(name)                                                             \
  static void name(void);                                                      \
  __attribute__((constructor)) static void name##Register(void) {              \
    registerTest(#name, name);                                                 \
  }                                                                            \
  static void name(void)

#define CHECK(condition)                                                       \
  checkThat(condition, #condition, "", __FILE__, __LINE__)
#define CHECK_HAS(text, part) checkHas(text, part, true, __FILE__, __LINE__)
#define CHECK_LACKS(text, part) checkHas(text, part, false, __FILE__, __LINE__)
#define CHECK_OK(error)                                                        \
  checkError(error, GraftErrorNone, "", __FILE__, __LINE__)
/// `code` leaves out `GraftError`.
#define CHECK_ERROR(error, code, part)                                         \
  checkError(error, GraftError##code, part, __FILE__, __LINE__)
#define CHECK_REJECTED(text, part)                                             \
  (CHECK(mlirOperationIsNull(tryParse(text))),                                 \
   CHECK_HAS(takeDiagnostics(), part))

void registerTest(const char *name, void (*body)(void));

/// A failed check ends the process.
void checkThat(bool holds, const char *what, const char *detail,
               const char *file, int line);
void checkHas(const char *text, const char *part, bool wanted, const char *file,
              int line);
/// Destroys the error.
void checkError(GraftError error, GraftErrorCode code, const char *part,
                const char *file, int line);

extern MlirContext context;
/// An empty dialect `t`.
extern GraftDialect dialect;

/// Another context like `context`, which the caller owns.
MlirContext createContext(void);
/// Replaces `context` and `dialect` with new ones, as another program has them.
/// What the earlier context holds stays valid until the test ends.
void startOver(void);

/// Has `release` called when the test ends, and returns `object`.
void *releaseAtEnd(void *object, void (*release)(void *));

/// Adds an op to `dialect`, and loads that into `context`.
GraftOpDefinition addOp(const char *name);
void load(void);

/// Null if the text is invalid.
MlirOperation tryParse(const char *text);
MlirOperation parse(const char *text);
/// The first op of this name, in pre-order.
MlirOperation find(MlirOperation root, const char *name);
const char *print(MlirOperation op);
const char *printGeneric(MlirOperation op);
bool run(MlirOperation module, const char *pipeline);
/// Parses, runs and prints.
const char *optimise(const char *text, const char *pipeline);

/// Each diagnostic since the last call, as "line: message".
const char *takeDiagnostics(void);

/// Like `sprintf`.
__attribute__((format(printf, 1, 2))) const char *format(const char *pattern,
                                                         ...);
int countOf(const char *text, const char *part);
/// A file name in a folder of the test's own.
const char *scratchPath(const char *name);
void writeBytecode(MlirOperation module, const char *path);
/// Null if the file is invalid.
MlirOperation tryRead(const char *path);

MlirType parseType(const char *text);
MlirAttribute parseAttribute(const char *text);
/// A rewriter that points before `op`.
MlirRewriterBase rewriterAt(MlirOperation op);

GraftError replaceOp(MlirRewriterBase rewriter, MlirOperation op,
                     MlirValue value);
GraftError buildValue(GraftOpState state, MlirRewriterBase builder,
                      MlirValue *value);

GRAFT_END_DECLS

#endif // TEST_H
