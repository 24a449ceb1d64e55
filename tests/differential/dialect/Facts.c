// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Dialect.h"

#include <stdio.h>
#include <string.h>

/// Null while the facts are being listed.
static const char *chosenFacts;
static bool answerWhileListing;
static const char *subject;

bool holds(const char *fact) {
  char name[96];
  size_t length = snprintf(name, sizeof name, "%s.%s", subject, fact);
  if (!chosenFacts) {
    puts(name);
    return answerWhileListing;
  }
  for (const char *word = chosenFacts; *word; word += strspn(word, " ")) {
    size_t wordLength = strcspn(word, " ");
    if (wordLength == length && memcmp(word, name, length) == 0)
      return true;
    word += wordLength;
  }
  return false;
}

GraftOpDefinition startBareOp(GraftDialect dialect, const char *name) {
  subject = name;
  return graftDialectAddOp(dialect, mlirStringRefCreateFromCString(name));
}

GraftOpDefinition startOp(GraftDialect dialect, const char *name) {
  GraftOpDefinition op = startBareOp(dialect, name);
  if (holds("BufferDeallocation"))
    graftOpDefinitionAddBufferDeallocation(op, NULL);
  return op;
}

void offerTrait(GraftOpDefinition op, const char *fact, GraftTrait trait) {
  if (holds(fact))
    graftOpDefinitionAddTrait(op, trait);
}

void offerPurity(GraftOpDefinition op) {
  bool hasNoEffect = holds("NoMemoryEffect");
  bool isSpeculatable = holds("Speculatable");
  if (hasNoEffect && isSpeculatable)
    graftOpDefinitionAddPure(op);
  else if (hasNoEffect)
    graftOpDefinitionAddNoMemoryEffect(op);
  else if (isSpeculatable)
    graftOpDefinitionSetSpeculatability(op, GraftSpeculatable);
}

void offerNoise(GraftOpDefinition op) {
  if (holds("Effects"))
    graftOpDefinitionAddEffect(op, GraftEffectWrite, STR(""),
                               graftResourceGetDefault());
}

void offerRanges(GraftOpDefinition op,
                 GraftError (*infer)(void *, MlirOperation, GraftRanges)) {
  if (holds("IntRange"))
    graftOpDefinitionAddIntRange(op, MODEL(GraftIntRangeModel, .infer = infer));
}

static GraftError convertAtCall(void *data, MlirRewriterBase builder,
                                MlirLocation location, MlirValue value,
                                MlirType type, MlirValue *converted) {
  return buildUnary(builder, STR("u.cast"), location, value, type, converted);
}

GraftDialect createDialect(const char *facts) {
  chosenFacts = facts;
  GraftDialect dialect = graftDialectCreate(STR("u"));
  graftDialectAddDependency(dialect, STR("arith"));
  graftDialectAddDependency(dialect, STR("memref"));
  subject = "dialect";
  if (holds("Inliner"))
    graftDialectAddInliner(
        dialect, MODEL(GraftInlinerModel,
                       .materializeCallConversion =
                           holds("Inliner.conversion") ? convertAtCall : NULL));
  addArithmetic(dialect);
  addRegionOps(dialect);
  addTerminators(dialect);
  addMemoryOps(dialect);
  addCalls(dialect);
  addTensorOps(dialect);
  addSliceOps(dialect);
  addBoxes(dialect);
  addCasts(dialect);
  addOwners(dialect);
  return dialect;
}

void listFacts(void) {
  // Some facts are asked about only with another, and some only without.
  for (int answer = 0; answer < 2; ++answer) {
    answerWhileListing = answer;
    graftDialectDestroy(createDialect(NULL));
  }
}
