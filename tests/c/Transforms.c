// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

static GraftError checkUnlabelled(void *data, MlirAttribute form,
                                  MlirOperation op, GraftVerdict verdict) {
  if (!mlirAttributeIsNull(
          graftOperationGetAttribute(op, mlirStringRefCreateFromCString(data))))
    graftVerdictReject(verdict, STR("is labelled"));
  if (*(const char *)data == 's')
    graftVerdictMakeSilenceable(verdict);
  return graftSuccess();
}

TEST(formsAreCheckedWithoutAScript) {
  graftKindDefinitionAddNormalForm(
      graftDialectAddAttribute(dialect, STR("soft")),
      MODEL(GraftNormalFormModel, .userData = "soft",
            .check = checkUnlabelled));
  graftKindDefinitionAddNormalForm(
      graftDialectAddAttribute(dialect, STR("hard")),
      MODEL(GraftNormalFormModel, .userData = "hard",
            .check = checkUnlabelled));
  load();
  GraftAttributeList forms = graftAttributeListCreate();
  GraftOperationList ops = graftOperationListCreate();
  graftAttributeListAppend(forms, parseAttribute("#t.soft"));
  graftAttributeListAppend(forms, parseAttribute("#t.hard"));
  graftOperationListAppend(ops,
                           find(parse("func.func private @f()"), "func.func"));
  CHECK_OK(graftCheckNormalForms(forms, ops));
  graftOperationListAppend(
      ops,
      find(parse("func.func private @f() attributes {soft}"), "func.func"));
  CHECK_ERROR(graftCheckNormalForms(forms, ops), Silenceable,
              ":1:1: 'func.func' op is labelled");
  graftOperationListAppend(
      ops,
      find(parse("\nfunc.func private @f() attributes {hard}"), "func.func"));
  CHECK_ERROR(graftCheckNormalForms(forms, ops), InvalidIR,
              ":2:1: 'func.func' op is labelled");
  graftAttributeListAppend(forms, parseAttribute("#t.soft"));
  CHECK_ERROR(graftCheckNormalForms(forms, ops), InvalidArgument,
              "duplicate normal form");
  CHECK(*takeDiagnostics() == '\0');
  graftOperationListDestroy(ops);
  graftAttributeListDestroy(forms);
}

static const char *script(const char *body) {
  return format("module attributes {transform.with_named_sequence} {\n"
                "func.func @f() {\n\"t.junk\"() : () -> ()\n\"t.junk\"() : () "
                "-> ()\nreturn\n}\n"
                "transform.named_sequence @__transform_main(%%root: "
                "!transform.any_op) {\n"
                "%%junk = transform.structured.match ops{[\"t.junk\"]} in "
                "%%root : (!transform.any_op) -> !transform.any_op\n"
                "%s\ntransform.yield\n}\n}",
                body);
}

/// Gives the ops and their number, and then erases the first.
static GraftError eraseFirst(void *data, MlirOperation op,
                             GraftTransformState state,
                             MlirRewriterBase rewriter, GraftVerdict verdict) {
  GraftOperationList ops = graftOperationListCreate();
  GraftAttributeList count = graftAttributeListCreate();
  CHECK_OK(
      graftTransformStateGetOps(state, mlirOperationGetOperand(op, 0), ops));
  graftAttributeListAppend(
      count,
      mlirIntegerAttrGet(parseType("i64"), graftOperationListGetSize(ops)));
  CHECK_OK(
      graftTransformStateSetOps(state, mlirOperationGetResult(op, 0), ops));
  CHECK_ERROR(
      graftTransformStateSetOps(state, mlirOperationGetResult(op, 1), ops),
      InvalidArgument, "has no TransformHandleTypeInterface");
  CHECK_OK(graftTransformStateSetParams(state, mlirOperationGetResult(op, 1),
                                        count));
  CHECK_ERROR(
      graftRewriterEraseOp(rewriter, mlirOperationGetParentOperation(op)),
      InvalidArgument, "MLIR still needs it");
  CHECK_OK(graftRewriterEraseOp(rewriter, graftOperationListGet(ops, 0)));
  graftAttributeListDestroy(count);
  graftOperationListDestroy(ops);
  return graftSuccess();
}

TEST(aTransformOpConsumesAHandleAndDropsWhatItErases) {
  addOp("junk");
  GraftOpDefinition op = addOp("erase_first");
  graftOpDefinitionAddOperand(op, STR("target"),
                              graftTypeConstraintCreateHandle(GraftHandleOps));
  graftOpDefinitionAddResult(
      op, STR("rest"),
      graftTypeConstraintCreateExact(STR("!transform.any_op")));
  graftOpDefinitionAddResult(
      op, STR("count"),
      graftTypeConstraintCreateExact(STR("!transform.param<i64>")));
  graftOpDefinitionSetFormat(op, STR("$target attr-dict `:` type($target)"));
  graftOpDefinitionAddTransform(
      op, MODEL(GraftTransformModel, .apply = eraseFirst));
  graftOpDefinitionConsumeHandle(op, STR("target"));
  graftOpDefinitionModifyPayload(op);
  graftDialectAddDependency(dialect, STR("transform"));
  load();
  optimise(
      script(
          "%rest, %n = t.erase_first %junk : !transform.any_op\n"
          "transform.debug.emit_param_as_remark %n : !transform.param<i64>\n"
          "transform.debug.emit_remark_at %rest, \"left\" : !transform.any_op"),
      "transform-interpreter");
  const char *remarks = takeDiagnostics();
  CHECK_HAS(remarks, "2 : i64");
  CHECK(countOf(remarks, "left") == 1);
  CHECK(
      !run(parse(script(
               "%rest, %n = t.erase_first %junk : "
               "!transform.any_op\ntransform.print %junk : !transform.any_op")),
           "transform-interpreter"));
  CHECK_HAS(takeDiagnostics(),
            "invalidated by a previously executed transform op");
}

static GraftError erase(void *data, MlirOperation op,
                        MlirRewriterBase rewriter) {
  return graftRewriterEraseOp(rewriter, op);
}

static GraftError populate(void *data, MlirOperation op,
                           GraftPatternSet patterns) {
  graftPatternSetAdd(patterns, STR("t.junk"), 1,
                     MODEL(GraftPatternModel, .rewrite = erase));
  return graftSuccess();
}

TEST(aDescriptorGivesAScriptPatterns) {
  addOp("junk");
  graftOpDefinitionAddPatternDescriptor(
      addOp("sweep"),
      MODEL(GraftPatternDescriptorModel, .populatePatterns = populate));
  load();
  CHECK_LACKS(
      optimise(script("%f = transform.get_parent_op %junk {deduplicate} : "
                      "(!transform.any_op) -> !transform.any_op\n"
                      "transform.apply_patterns to %f { \"t.sweep\"() : () -> "
                      "() } : !transform.any_op"),
               "transform-interpreter"),
      "\"t.junk\"()");
}
