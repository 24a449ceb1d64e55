// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The misuse matrix calls each public function soundly, and then with one
// argument wrong at a time. `generate` writes those calls from the headers.

#ifndef MISUSE_RUNNER_H
#define MISUSE_RUNNER_H

#include "Test.h"

typedef enum Expectation {
  /// No error, an answer, and nothing spoilt.
  MustSucceed,
  MustReturnError,
  /// The callback fails, or what keeps mistakes is invalid from now on.
  MustSpoil,
  /// It gives null, false, zero or -1, or spoils as above.
  MustGiveNothing,
  MustSurvive,
} Expectation;

typedef struct Case {
  const char *description;
  void (*call)(void);
  Expectation expectation;
} Case;

/// The IR around an op `t.op`, and a way into one of the op's callbacks.
typedef struct Scene {
  /// Adds to the op, which has the parts of `declareParts` unless `isBare`.
  void (*define)(GraftOpDefinition op);
  bool isBare;
  /// Makes MLIR run the callback, which calls `arrive`.
  GraftError (*trigger)(void);
  /// These fill in the usual IR: the op's type, its attributes, and what
  /// defines its operand `%x`.
  const char *type, *attributes, *operand;
  /// In place of the usual IR.
  const char *text;
} Scene;

/// Handles of one context, in and around `t.op`. What the IR lacks is null.
typedef struct Handles {
  MlirContext context;
  MlirOperation module, op;
  MlirRegion region;
  MlirBlock block;
  /// The op's first operand and result, and its region's first argument.
  MlirValue value, result, argument;
  /// The arguments of the function around it.
  MlirValue index, tensor, buffer;
  MlirType type;
  MlirAttribute attribute;
  MlirLocation location;
  MlirAffineExpr expression;
  /// It points before the op.
  MlirRewriterBase rewriter;
} Handles;

extern Handles own, foreign;
/// What the scene's callback was given.
extern void *sink;
/// What follows the op's name, in a scene that parses.
extern const char *input;
/// No callback, and stock ops with most interfaces beside `t.op`.
extern const Scene plain;

/// An operand `x`, a result `r`, an attribute `a` and a region `body`.
GraftOpDefinition declareParts(GraftOpDefinition op);

/// Runs the case that is due, if there is one, with `given` as `sink`.
bool arrive(void *given);

/// Has `release` called when the case is over. Before that, `judge`, unless it
/// is null, says whether the object has been spoilt.
void *keep(void *object, void (*release)(void *), GraftError (*judge)(void *));
/// For a call that consumes the object.
void *disown(void *object);

/// A case says what its call returned through one of these, unless it is void.
void noteError(GraftError error);
void noteAnswer(bool isNothing);

void runCases(const Scene *scene, const char *text, const Case *cases,
              size_t count);

#endif // MISUSE_RUNNER_H
