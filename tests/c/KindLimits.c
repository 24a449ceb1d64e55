// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How deep and how large an instance of a kind can be.

#include "Storing.h"

#include <pthread.h>
#include <string.h>

enum { MaxDepth = 4096 };

// The sanitized build is not optimised, and its frames are much larger.
#ifdef __OPTIMIZE__
enum { SmallStack = 256 << 10 };
#else
enum { SmallStack = 1 << 20 };
#endif

static void loadBoxes(void) {
  addBoxes();
  load();
}

static GraftError tryBox(MlirAttribute value, MlirAttribute *box) {
  return graftAttributeGet(context, STR("t.box"), 1, &value, box);
}

static MlirAttribute inAttribute(MlirAttribute value) {
  CHECK_OK(tryBox(value, &value));
  return value;
}

static MlirAttribute inType(MlirAttribute value) {
  MlirType type;
  CHECK_OK(graftTypeGet(context, STR("t.box"), 1, &value, &type));
  return mlirTypeAttrGet(type);
}

static MlirAttribute inArray(MlirAttribute value) {
  return mlirArrayAttrGet(context, 1, &value);
}

static MlirAttribute inTuple(MlirAttribute value) {
  MlirType type = mlirTypeAttrGetValue(value);
  return mlirTypeAttrGet(mlirTupleTypeGet(context, 1, &type));
}

typedef MlirAttribute (*Wrap)(MlirAttribute);

static MlirAttribute nest(Wrap wrap, int depth) {
  MlirAttribute value = parseAttribute("i1");
  while (--depth > 0)
    value = wrap(value);
  return value;
}

typedef struct Nest {
  Wrap wrap;
} Nest;

static void *useTheDeepest(void *data) {
  const Nest *given = data;
  MlirAttribute deepest = inAttribute(nest(given->wrap, MaxDepth - 1));
  MlirAttribute box;
  CHECK_ERROR(tryBox(deepest, &box), InvalidIR, "nests more than 4096");
  MlirOperation module = holding(deepest);
  CHECK(run(module, "symbol-dce"));
  CHECK(strlen(printAttribute(deepest)) > MaxDepth &&
        strlen(print(module)) > MaxDepth);
  module = reopen(module, loadBoxes);
  CHECK(mlirAttributeEqual(heldBy(module),
                           inAttribute(nest(given->wrap, MaxDepth - 1))));
  return NULL;
}

/// The caller waits, so the thread may use the harness.
static void checkTheDeepest(Wrap wrap, size_t stack) {
  startOver();
  loadBoxes();
  Nest given = {wrap};
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK(pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setstacksize(&attributes, stack) == 0 &&
        pthread_create(&thread, &attributes, useTheDeepest, &given) == 0 &&
        pthread_join(thread, NULL) == 0);
  pthread_attr_destroy(&attributes);
}

TEST(theDeepestKindsFitASmallStack) {
  checkTheDeepest(inAttribute, SmallStack);
  checkTheDeepest(inType, SmallStack);
}

TEST(theDeepestBuiltinsInAKindFitASmallStack) {
  checkTheDeepest(inArray, SmallStack);
  checkTheDeepest(inTuple, SmallStack);
}

TEST(anAbyssInAParameterIsRefused) {
  loadBoxes();
  MlirAttribute box;
  CHECK_ERROR(tryBox(nest(inArray, 200000), &box), InvalidIR,
              "nests more than");
}

static MlirAttribute twice(MlirAttribute value) {
  return mlirArrayAttrGet(context, 2, (MlirAttribute[]){value, value});
}

TEST(anInstanceHasALimitedNumberOfParts) {
  loadBoxes();
  // With the box itself, these are exactly 2^24.
  MlirAttribute largest = inAttribute(nest(twice, 24));
  MlirAttribute box;
  CHECK_ERROR(tryBox(largest, &box), InvalidIR, "more than 16777216");
  CHECK_ERROR(tryBox(nest(twice, 1000), &box), InvalidIR, "more than 16777216");
  MlirOperation module = reopen(holding(largest), loadBoxes);
  CHECK(mlirAttributeEqual(heldBy(module), inAttribute(nest(twice, 24))));
  CHECK(sizeOfFile(stored()) < 1000);
}
