// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// NOLINTNEXTLINE(bugprone-reserved-identifier): it declares `popen`.
#define _POSIX_C_SOURCE 200809L

#include "Owned.h"

#include <stdio.h>

GraftValueList listValues(size_t count, const MlirValue *values) {
  GraftValueList list = NEW(ValueList);
  for (size_t index = 0; index < count; ++index)
    graftValueListAppend(list, values[index]);
  return list;
}

GraftTypeList listTypes(size_t count, const char *const *types) {
  GraftTypeList list = NEW(TypeList);
  for (size_t index = 0; index < count; ++index)
    graftTypeListAppend(list, parseType(types[index]));
  return list;
}

GraftIndexList listCounts(size_t count, const int64_t *counts) {
  GraftIndexList list = NEW(IndexList);
  for (size_t index = 0; index < count; ++index)
    graftIndexListAppendConstant(list, counts[index]);
  return list;
}

typedef struct MarkSearch {
  const char *mark;
  MlirOperation found;
} MarkSearch;

static MlirWalkResult matchMark(MlirOperation op, void *data) {
  MarkSearch *search = data;
  if (!mlirOperationGetDiscardableAttributeByName(op, ref(search->mark)).ptr)
    return MlirWalkResultAdvance;
  search->found = op;
  return MlirWalkResultInterrupt;
}

MlirOperation marked(MlirOperation root, const char *mark) {
  MarkSearch search = {mark, {NULL}};
  mlirOperationWalk(root, matchMark, &search, MlirWalkPreOrder);
  checkThat(search.found.ptr, "no op has the mark", mark, __FILE__, __LINE__);
  return search.found;
}

MlirValue markedValue(MlirOperation root, const char *mark) {
  return resultOf(marked(root, mark));
}

static const char *markOf(MlirOperation op) {
  MlirAttribute name = graftOperationGetAttribute(op, STR("sym_name"));
  if (name.ptr)
    return mlirStringAttrGetValue(name).data;
  return mlirIdentifierStr(
             mlirOperationGetNumDiscardableAttributes(op) == 0
                 ? mlirOperationGetName(op)
                 : mlirOperationGetDiscardableAttribute(op, 0).name)
      .data;
}

const char *marksOfOps(GraftOperationList ops) {
  const char *text = "";
  for (intptr_t index = 0; index < graftOperationListGetSize(ops); ++index)
    text = format("%s%s ", text, markOf(graftOperationListGet(ops, index)));
  return text;
}

const char *marksOfValues(GraftValueList values) {
  const char *text = "";
  for (intptr_t index = 0; index < graftValueListGetSize(values); ++index) {
    MlirValue value = graftValueListGet(values, index);
    text =
        mlirValueIsAOpResult(value)
            ? format("%s%s ", text, markOf(mlirOpResultGetOwner(value)))
            : format("%s%d ", text, (int)mlirBlockArgumentGetArgNumber(value));
  }
  return text;
}

MlirBlock blockOf(MlirOperation op) { return mlirOperationGetBlock(op); }

static void releaseRewriter(void *pointer) {
  graftRewriterDestroy((MlirRewriterBase){pointer});
}

MlirRewriterBase rewriterIn(MlirOperation root, MlirOperation op) {
  MlirRewriterBase rewriter = {
      releaseAtEnd(graftRewriterCreate(root).ptr, releaseRewriter)};
  if (op.ptr)
    mlirRewriterBaseSetInsertionPointBefore(rewriter, op);
  return rewriter;
}

GraftAnalyses analyse(MlirOperation root) {
  GraftAnalyses analyses;
  CHECK_OK(graftAnalysesCreate(root, &analyses));
  return keepAnalyses(analyses);
}

static GraftError skipFirst(void *data, MlirOperation op, intptr_t *start,
                            intptr_t *count) {
  ++*start;
  --*count;
  return graftSuccess();
}

void addTry(void) {
  GraftOpDefinition op = addOp("try");
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(FlatSymbolRef));
  graftOpDefinitionAddVariadicOperand(op, STR("inputs"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("values"), TYPE(Any));
  graftOpDefinitionSetFormat(op, STR("$callee `(` $inputs `)` attr-dict `:` "
                                     "functional-type($inputs, $values)"));
  graftOpDefinitionAddCall(op, MODEL(GraftCallModel,
                                     .getForwardedOperands = skipFirst,
                                     .getForwardedResults = skipFirst));
}

const char *outputOf(const char *command) {
  // NOLINTNEXTLINE(bugprone-command-processor)
  FILE *pipe = popen(format("%s 2>&1", command), "r");
  CHECK(pipe != NULL);
  const char *text = "";
  for (char line[1024]; fgets(line, sizeof line, pipe);)
    text = format("%s%s", text, line);
  checkThat(pclose(pipe) == 0, command, text, __FILE__, __LINE__);
  return text;
}
