// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The pass `twin-answers`, which writes what the library's queries say about
// each op into its attributes.

#include "Twin.h"

#include <stdlib.h>

typedef struct Answers {
  MlirOperation op;
  MlirRewriterBase rewriter;
  /// The answer so far, and room for the three parts of a slice.
  GraftIndexList entries;
  GraftIndexList slice[3];
} Answers;

static int64_t encodeValue(MlirOperation op, MlirValue value) {
  for (intptr_t index = 0; index < mlirOperationGetNumOperands(op); ++index)
    if (mlirValueEqual(mlirOperationGetOperand(op, index), value))
      return -1 - index;
  return INT64_MIN;
}

static GraftError record(Answers *answers, MlirStringRef name) {
  intptr_t count = graftIndexListGetSize(answers->entries);
  int64_t *numbers = calloc(count + 1, sizeof *numbers);
  for (intptr_t index = 0; index < count; ++index)
    if (!graftIndexListGetConstant(answers->entries, index, &numbers[index]))
      numbers[index] = encodeValue(
          answers->op, graftIndexListGetValue(answers->entries, index));
  MlirAttribute array = mlirDenseI64ArrayGet(
      mlirOperationGetContext(answers->op), count, numbers);
  free(numbers);
  graftIndexListClear(answers->entries);
  return graftRewriterSetAttribute(answers->rewriter, answers->op, name, array);
}

static GraftError recordNumber(Answers *answers, MlirStringRef name,
                               int64_t number) {
  graftIndexListAppendConstant(answers->entries, number);
  return record(answers, name);
}

static void moveEntries(Answers *answers, GraftIndexList from) {
  for (intptr_t index = 0; index < graftIndexListGetSize(from); ++index) {
    int64_t constant;
    if (graftIndexListGetConstant(from, index, &constant))
      graftIndexListAppendConstant(answers->entries, constant);
    else
      graftIndexListAppendValue(answers->entries,
                                graftIndexListGetValue(from, index));
  }
  graftIndexListClear(from);
}

static GraftError recordSlice(Answers *answers, MlirStringRef name) {
  for (int part = 0; part < 3; ++part)
    moveEntries(answers, answers->slice[part]);
  return record(answers, name);
}

static GraftError askWeights(Answers *answers) {
  TRY(graftOperationGetBranchWeights(answers->op, answers->entries));
  return record(answers, STR("answer_weights"));
}

static GraftError askUnrollShape(Answers *answers) {
  TRY(graftOperationGetUnrollShape(answers->op, answers->entries));
  return record(answers, STR("answer_unroll"));
}

static GraftError askSelect(Answers *answers) {
  MlirValue values[3];
  TRY(graftOperationGetSelectOperands(answers->op, &values[0], &values[1],
                                      &values[2]));
  for (int index = 0; index < 3; ++index)
    graftIndexListAppendValue(answers->entries, values[index]);
  return record(answers, STR("answer_select"));
}

static GraftError askDimension(Answers *answers) {
  MlirValue shaped;
  TRY(graftOperationGetShapedDim(answers->op, &shaped, answers->entries));
  graftIndexListAppendValue(answers->entries, shaped);
  return record(answers, STR("answer_dimension"));
}

static GraftError askAlignment(Answers *answers) {
  int64_t bytes;
  TRY(graftOperationGetAlignment(answers->op, &bytes));
  return recordNumber(answers, STR("answer_alignment"), bytes);
}

static GraftError askFastMath(Answers *answers) {
  GraftFastMathFlags flags;
  TRY(graftOperationGetFastMathFlags(answers->op, &flags));
  return recordNumber(answers, STR("answer_fastmath"), flags);
}

static GraftError askOverflow(Answers *answers) {
  GraftOverflowFlags flags;
  TRY(graftOperationGetOverflowFlags(answers->op, &flags));
  return recordNumber(answers, STR("answer_overflow"), flags);
}

static GraftError askRounding(Answers *answers) {
  GraftRoundingMode mode;
  TRY(graftOperationGetRoundingMode(answers->op, &mode));
  return recordNumber(answers, STR("answer_rounding"), mode);
}

static GraftError askSlice(Answers *answers) {
  TRY(graftOperationGetOffsetsSizesAndStrides(
      answers->op, answers->slice[0], answers->slice[1], answers->slice[2]));
  return recordSlice(answers, STR("answer_slice"));
}

static GraftError askSubset(Answers *answers) {
  MlirValue source;
  MlirValue destination;
  TRY(graftOperationGetSubsetOperands(answers->op, &source, &destination));
  graftIndexListAppendValue(answers->entries, source);
  if (!mlirValueIsNull(destination))
    graftIndexListAppendValue(answers->entries, destination);
  TRY(graftOperationGetSubsetSlice(answers->op, answers->slice[0],
                                   answers->slice[1], answers->slice[2]));
  TRY(recordSlice(answers, STR("answer_subset")));

  MlirOperation next = mlirOperationGetNextInBlock(answers->op);
  if (!graftOperationHasInterface(next, graftInterfaceGetSubset()))
    return graftSuccess();
  GraftSubsetRelation relation;
  TRY(graftOperationCompareSubsets(answers->op, next, &relation));
  return recordNumber(answers, STR("answer_relation"), relation);
}

static GraftError askExtraction(Answers *answers) {
  MlirValue extracted;
  mlirRewriterBaseSetInsertionPointBefore(answers->rewriter, answers->op);
  return graftOperationBuildSubsetExtraction(answers->op, answers->rewriter,
                                             &extracted);
}

static GraftError askPointer(Answers *answers) {
  MlirAttribute wanted =
      graftOperationGetAttribute(answers->op, STR("move_to"));
  if (mlirAttributeIsNull(wanted) ||
      mlirOperationGetNumResults(answers->op) == 0)
    return graftSuccess();
  MlirType type = resultType(answers->op, 0);
  MlirAttribute space;
  MlirType element;
  bool hasMetadata;
  TRY(graftTypeDescribePointer(type, &space, &element, &hasMetadata));
  graftIndexListAppendConstant(answers->entries, !mlirAttributeIsNull(space));
  graftIndexListAppendConstant(answers->entries, !mlirTypeIsNull(element));
  TRY(recordNumber(answers, STR("answer_pointer"), hasMetadata));
  TRY(graftTypeGetWithMemorySpace(type, wanted, &type));
  if (mlirTypeIsNull(type))
    return graftSuccess();
  return graftRewriterSetAttribute(answers->rewriter, answers->op,
                                   STR("answer_moved"), mlirTypeAttrGet(type));
}

static GraftError askAll(Answers *answers) {
  static const struct {
    GraftInterface (*getInterface)(void);
    GraftError (*ask)(Answers *answers);
  } questions[] = {
      {graftInterfaceGetWeightedBranch, askWeights},
      {graftInterfaceGetVectorUnroll, askUnrollShape},
      {graftInterfaceGetSelectLike, askSelect},
      {graftInterfaceGetShapedDim, askDimension},
      {graftInterfaceGetAlignment, askAlignment},
      {graftInterfaceGetFastMath, askFastMath},
      {graftInterfaceGetOverflowFlags, askOverflow},
      {graftInterfaceGetRoundingMode, askRounding},
      {graftInterfaceGetOffsetSizeAndStride, askSlice},
      {graftInterfaceGetSubset, askSubset},
      {graftInterfaceGetSubsetInsertion, askExtraction},
  };
  for (size_t index = 0; index < sizeof questions / sizeof *questions; ++index)
    if (graftOperationHasInterface(answers->op,
                                   questions[index].getInterface()))
      TRY(questions[index].ask(answers));
  return askPointer(answers);
}

static MlirWalkResult collect(MlirOperation op, void *ops) {
  graftOperationListAppend(*(GraftOperationList *)ops, op);
  return MlirWalkResultAdvance;
}

static GraftError run(void *data, MlirOperation root, MlirRewriterBase rewriter,
                      GraftPassOptions options, GraftVerdict verdict) {
  GraftOperationList ops = graftOperationListCreate();
  mlirOperationWalk(root, collect, &ops, MlirWalkPreOrder);
  Answers answers = {.rewriter = rewriter, .entries = graftIndexListCreate()};
  for (int part = 0; part < 3; ++part)
    answers.slice[part] = graftIndexListCreate();

  GraftError error = graftSuccess();
  for (intptr_t index = 0;
       index < graftOperationListGetSize(ops) && graftErrorIsNull(error);
       ++index) {
    answers.op = graftOperationListGet(ops, index);
    error = askAll(&answers);
  }

  for (int part = 0; part < 3; ++part)
    graftIndexListDestroy(answers.slice[part]);
  graftIndexListDestroy(answers.entries);
  graftOperationListDestroy(ops);
  return error;
}

GraftPass twinCreateAnswersPass(void) {
  return graftPassCreate(STR("twin-answers"),
                         STR("Annotate ops with what their interfaces say"),
                         MODEL(GraftPassModel, .run = run));
}
