// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What was built or changed through the library is verified before the code of
// a C++ op runs on it.

#include "Editing.h"

static struct {
  GraftTypeList types, moreTypes;
  GraftValueList values;
  GraftIndexList lower, upper, steps;
  GraftEffectList effects;
  GraftEdges edges;
  GraftRanges ranges;
  GraftShapes shapes;
  GraftShapeComponents components;
} out;

static void createAnswers(void) {
  out.types = graftTypeListCreate();
  out.moreTypes = graftTypeListCreate();
  out.values = graftValueListCreate();
  out.lower = graftIndexListCreate();
  out.upper = graftIndexListCreate();
  out.steps = graftIndexListCreate();
  out.effects = graftEffectListCreate();
  out.edges = graftEdgesCreate();
  out.ranges = graftRangesCreate();
  out.shapes = graftShapesCreate();
  out.components = graftShapeComponentsCreate();
}

static void destroyAnswers(void) {
  graftTypeListDestroy(out.types);
  graftTypeListDestroy(out.moreTypes);
  graftValueListDestroy(out.values);
  graftIndexListDestroy(out.lower);
  graftIndexListDestroy(out.upper);
  graftIndexListDestroy(out.steps);
  graftEffectListDestroy(out.effects);
  graftEdgesDestroy(out.edges);
  graftRangesDestroy(out.ranges);
  graftShapesDestroy(out.shapes);
  graftShapeComponentsDestroy(out.components);
}

static MlirValue anyResultOf(MlirOperation op) {
  return mlirOperationGetNumResults(op) != 0 ? resultOf(op) : (MlirValue){NULL};
}

#define OUT(Type) (&(Type){0})

/// Each function that runs an op's code, and its arguments after the op.
#define QUERIES(QUERY)                                                         \
  QUERY(GetSuccessorOperands, 0, out.values)                                   \
  QUERY(GetAliasSources, anyResultOf(op), out.values)                          \
  QUERY(GetCallee, OUT(MlirAttribute), OUT(MlirValue))                         \
  QUERY(ResolveCallee, OUT(MlirOperation))                                     \
  QUERY(GetForwardedOperands, OUT(intptr_t), OUT(intptr_t))                    \
  QUERY(GetForwardedResults, OUT(intptr_t), OUT(intptr_t))                     \
  QUERY(VerifyCallAgainst, out.types, out.moreTypes)                           \
  QUERY(GetSignature, out.types, out.moreTypes)                                \
  QUERY(GetCallableRegion, OUT(MlirRegion))                                    \
  QUERY(GetDestinations, OUT(intptr_t), OUT(intptr_t))                         \
  QUERY(GetArgumentAttribute, 0, STR("t.a"), OUT(MlirAttribute))               \
  QUERY(SetArgumentAttribute, 0, STR("t.a"), (MlirAttribute){NULL})            \
  QUERY(GetResultAttribute, 0, STR("t.a"), OUT(MlirAttribute))                 \
  QUERY(SetResultAttribute, 0, STR("t.a"), (MlirAttribute){NULL})              \
  QUERY(InferShapeComponents, out.components)                                  \
  QUERY(ReifyShapeTensors, NO_BUILDER, out.values)                             \
  QUERY(InferResultTypes, out.types)                                           \
  QUERY(InferIntRanges, out.ranges)                                            \
  QUERY(GetLoopBounds, out.values, out.lower, out.upper, out.steps)            \
  QUERY(GetEffects, out.effects)                                               \
  QUERY(GetEffectsRecursively, out.effects, OUT(bool))                         \
  QUERY(IsMemoryEffectFree, OUT(bool))                                         \
  QUERY(WouldBeTriviallyDead, OUT(bool))                                       \
  QUERY(GetRegionSuccessors, GRAFT_PARENT, out.edges)                          \
  QUERY(GetRegionExecution, 0, OUT(GraftRegionExecution))                      \
  QUERY(ReifyDimension, NO_BUILDER, 0, 0, out.shapes)                          \
  QUERY(ReifyShape, NO_BUILDER, 0, out.shapes)                                 \
  QUERY(ReifyShapes, NO_BUILDER, out.shapes)                                   \
  QUERY(GetSpeculatability, OUT(GraftSpeculatability))                         \
  QUERY(IsSpeculatable, OUT(bool))                                             \
  QUERY(GetSymbolName, OUT(MlirStringRef))                                     \
  QUERY(GetVisibility, OUT(GraftVisibility))                                   \
  QUERY(SetVisibility, GraftVisibilityPrivate)                                 \
  QUERY(IsDeclaration, OUT(bool))                                              \
  QUERY(GetViewSource, OUT(MlirValue))

#define DEFINE_QUERY(name, ...)                                                \
  static GraftError ask##name(MlirOperation op) {                              \
    return graftOperation##name(op, __VA_ARGS__);                              \
  }
QUERIES(DEFINE_QUERY)

static GraftError askBound(MlirOperation op) {
  return graftValueComputeBound(anyResultOf(op), GRAFT_NO_DIMENSION, GraftEqual,
                                OUT(int64_t), OUT(bool));
}

#define LIST_QUERY(name, ...) {#name, ask##name},
static const struct {
  const char *name;
  GraftError (*ask)(MlirOperation op);
} queries[] = {{"ComputeBound", askBound},
               {"VerifyCall", graftOperationVerifyCall},
               QUERIES(LIST_QUERY)};
enum { NumQueries = COUNT_OF(queries) };

static GraftErrorCode ask(int query, MlirOperation op) {
  createAnswers();
  GraftErrorCode code = codeOf(queries[query].ask(op));
  destroyAnswers();
  return code;
}

static const char program[] =
    "func.func private @f(%n: index, %t: tensor<?xi8>, %m: memref<?xi8>,\n"
    "                     %c: i1) -> index {\n"
    "  %seven = arith.constant 7 : index\n"
    "  %quotient = arith.divui %n, %seven : index\n"
    "  %less = arith.cmpi slt, %n, %n : index\n"
    "  %applied = affine.apply affine_map<(d) -> (d + 1)>(%n)\n"
    "  %size = tensor.dim %t, %applied : tensor<?xi8>\n"
    "  %empty = tensor.empty(%n) : tensor<?xi8>\n"
    "  %byte = memref.load %m[%n] : memref<?xi8>\n"
    "  %inserted = tensor.insert %byte into %t[%n] : tensor<?xi8>\n"
    "  %absolute = tosa.abs %t : (tensor<?xi8>) -> tensor<?xi8>\n"
    "  %view = memref.subview %m[0] [4] [1]\n"
    "      : memref<?xi8> to memref<4xi8, strided<[1]>>\n"
    "  %chosen = arith.select %c, %m, %m : memref<?xi8>\n"
    "  call @g() : () -> ()\n"
    "  affine.for %i = 0 to 4 {\n"
    "    %next = arith.addi %i, %i : index\n"
    "    %loaded = affine.load %m[%i] : memref<?xi8>\n"
    "  }\n"
    "  scf.if %c {\n"
    "    scf.execute_region {\n"
    "      %read = vector.transfer_read %m[%n], %byte\n"
    "          : memref<?xi8>, vector<4xi8>\n"
    "      scf.yield\n"
    "    }\n"
    "  }\n"
    "  cf.cond_br %c, ^exit(%n : index), ^exit(%seven : index)\n"
    "^exit(%result: index):\n"
    "  return %result : index\n"
    "}\n"
    "func.func private @g()";

/// One op loses an attribute or gets another result type, and one is asked.
typedef struct Damage {
  const char *op, *attribute, *type, *asked;
  /// If it is set, it tells the queries that rely on what is damaged.
  bool (*relies)(GraftError (*query)(MlirOperation));
} Damage;

static void inflict(MlirOperation module, Damage damage) {
  MlirOperation op = find(module, damage.op);
  CHECK_CODE(damage.type
                 ? graftRewriterSetType(rewriterAt(op), resultOf(op),
                                        parseType(damage.type))
                 : setAttribute(rewriterAt(op), op, damage.attribute, NULL),
             None, damage.op);
}

/// A query that the sound op answers must now find it invalid. Adds those
/// queries to `answered`.
static void checkRefusals(Damage damage, bool answered[NumQueries]) {
  const char *name = damage.asked ? damage.asked : damage.op;
  for (int query = 0; query < NumQueries; ++query) {
    if (damage.relies && !damage.relies(queries[query].ask))
      continue;
    bool answers = ask(query, find(parse(program), name)) == GraftErrorNone;
    answered[query] |= answers;
    MlirOperation module = parse(program);
    MlirOperation op = find(module, name);
    inflict(module, damage);
    // The second time, the library must not have forgotten.
    for (int round = 0; round < 2; ++round) {
      GraftErrorCode code = ask(query, op);
      checkThat(
          answers ? code == GraftErrorInvalidIR : code != GraftErrorNone,
          queries[query].name,
          format("code %d for %s, with a spoilt %s", code, name, damage.op),
          __FILE__, __LINE__);
    }
    takeDiagnostics();
  }
}

/// Inference is for ops whose types do not agree yet.
static bool infersNothing(GraftError (*query)(MlirOperation)) {
  return query != askInferResultTypes && query != askInferShapeComponents;
}

static bool takesAnyType(GraftError (*query)(MlirOperation)) {
  return infersNothing(query) && query != askBound;
}

TEST(noQueryTrustsAChangedOp) {
  static const Damage damages[] = {
      {"func.func", "function_type"},
      {"func.func", "sym_name"},
      {"func.call", "callee"},
      {"arith.select", .type = "i8", .relies = infersNothing},
      {"arith.constant", "value"},
      {"arith.cmpi", "predicate"},
      {"affine.apply", "map"},
      {"affine.for", "lowerBoundMap"},
      {"memref.subview", "static_sizes"},
      {"tensor.empty", .type = "i32"},
      {"tensor.insert", .type = "index", .relies = infersNothing},
      {"tosa.abs", .type = "i8", .relies = infersNothing},
      {"memref.load", .type = "f32", .relies = infersNothing},
      {"arith.divui", .type = "f32", .relies = takesAnyType}};
  bool answered[NumQueries] = {false};
  for (size_t index = 0; index < COUNT_OF(damages); ++index)
    checkRefusals(damages[index], answered);

  MlirOperation branch = find(parse(program), "cf.cond_br");
  createAnswers();
  CHECK_OK(askGetSuccessorOperands(branch));
  CHECK_OK(graftRewriterSetOperand(rewriterAt(branch), branch, 0,
                                   mlirOperationGetOperand(branch, 1)));
  CHECK_ERROR(askGetSuccessorOperands(branch), InvalidIR, "");
  destroyAnswers();

  for (int query = 0; query < NumQueries; ++query)
    checkThat(answered[query] ||
                  queries[query].ask == askGetSuccessorOperands ||
                  queries[query].ask == askInferShapeComponents,
              "no op above answers", queries[query].name, __FILE__, __LINE__);
}

static void checkAllRefusals(const Damage *damages, size_t count) {
  bool answered[NumQueries] = {false};
  for (size_t index = 0; index < count; ++index)
    checkRefusals(damages[index], answered);
}

TEST(noQueryTrustsAMalformedParent) {
  static const Damage damages[] = {
      {"affine.for", "step", .asked = "affine.load"},
      {"affine.for", "lowerBoundMap", .asked = "affine.yield"},
      {"func.func", "function_type", .asked = "func.return"}};
  checkAllRefusals(damages, COUNT_OF(damages));
}

TEST(noQueryTrustsAMalformedDefinitionOfAnOperand) {
  static const Damage damages[] = {
      {"arith.constant", "value", .asked = "arith.divui"},
      {"affine.apply", "map", .asked = "tensor.dim"}};
  checkAllRefusals(damages, COUNT_OF(damages));
}

static bool looksInside(GraftError (*query)(MlirOperation)) {
  return query == askGetEffects || query == askGetEffectsRecursively ||
         query == askIsMemoryEffectFree || query == askWouldBeTriviallyDead ||
         query == askIsSpeculatable;
}

TEST(noQueryTrustsAMalformedNestedOp) {
  static const Damage damages[] = {
      {"affine.load", "map", .asked = "affine.for", looksInside},
      {"vector.transfer_read", "permutation_map", .asked = "scf.if",
       looksInside}};
  checkAllRefusals(damages, COUNT_OF(damages));
}

TEST(noQueryTrustsAnOpWhoseOperandChangedItsType) {
  static const Damage damages[] = {
      {"memref.load", .type = "f32", .asked = "tensor.insert", infersNothing}};
  checkAllRefusals(damages, COUNT_OF(damages));

  MlirOperation module = parse(program);
  MlirOperation dim = find(module, "tensor.dim");
  CHECK_OK(graftRewriterSetType(
      rewriterAt(dim), mlirOperationGetOperand(dim, 0), parseType("i32")));
  CHECK_ERROR(graftOperationIsSpeculatable(dim, OUT(bool)), InvalidIR, "");
}

TEST(noQueryTrustsAnOpThatWasBuiltBare) {
  static const char *const names[] = {
      "affine.apply",       "affine.for",
      "affine.if",          "affine.load",
      "arith.addi",         "arith.cmpi",
      "arith.constant",     "arith.divsi",
      "arith.select",       "bufferization.alloc_tensor",
      "builtin.module",     "cf.br",
      "cf.cond_br",         "cf.switch",
      "func.call",          "func.call_indirect",
      "func.func",          "gpu.launch",
      "index.cmp",          "linalg.fill",
      "linalg.generic",     "linalg.matmul",
      "llvm.call",          "llvm.func",
      "llvm.getelementptr", "memref.alloc",
      "memref.global",      "memref.load",
      "memref.subview",     "scf.for",
      "scf.forall",         "scf.if",
      "scf.index_switch",   "scf.parallel",
      "scf.while",          "tensor.dim",
      "tensor.empty",       "tensor.extract_slice",
      "tensor.pad",         "tosa.add",
      "tosa.reshape",       "vector.transfer_read"};
  mlirContextLoadAllAvailableDialects(context);
  MlirOperation end = find(parse("func.func @f() { return }"), "func.return");
  for (size_t index = 0; index < COUNT_OF(names); ++index) {
    for (int shape = 0; shape < 8; ++shape) {
      GraftOpState state = graftOpStateCreate(ref(names[index]), nowhere());
      graftOpStateSkipInference(state);
      if (shape & 1)
        graftOpStateAddResult(state, parseType("index"));
      graftOpStateAddRegions(state, shape & 2 ? 1 : 0);
      MlirOperation op;
      CHECK_CODE(graftOpStateBuild(
                     state, shape & 4 ? rewriterAt(end) : NO_BUILDER, &op),
                 None, names[index]);
      for (int query = 0; query < NumQueries; ++query)
        checkThat(ask(query, op) != GraftErrorNone, queries[query].name,
                  names[index], __FILE__, __LINE__);
      CHECK_CODE(graftOperationVerify(op), InvalidIR, names[index]);
      if (shape & 4)
        CHECK_OK(graftRewriterEraseOp(rewriterAt(end), op));
      else
        mlirOperationDestroy(op);
      takeDiagnostics();
    }
  }
}

TEST(aMalformedConstantIsNoConstant) {
  MlirOperation module = parse(program);
  MlirOperation constant = find(module, "arith.constant");
  CHECK(graftValueGetConstant(resultOf(constant)).ptr);
  CHECK(!graftValueMayEqual(resultOf(constant), 0));
  inflict(module, (Damage){"arith.constant", "value"});
  CHECK(!graftValueGetConstant(resultOf(constant)).ptr);
  CHECK(graftValueMayEqual(resultOf(constant), 0));
  inflict(module, (Damage){"arith.cmpi", "predicate"});
  CHECK(graftValueMayEqual(resultOf(find(module, "arith.cmpi")), 5));
}

TEST(aRepairedOpIsTrustedAgain) {
  MlirOperation module = parse(program);
  MlirOperation op = find(module, "arith.cmpi");
  inflict(module, (Damage){"arith.cmpi", "predicate"});
  CHECK_ERROR(graftOperationIsSpeculatable(op, OUT(bool)), InvalidIR,
              "arith.cmpi");
  CHECK_OK(
      graftOperationIsSpeculatable(find(module, "arith.divui"), OUT(bool)));
  CHECK_OK(setAttribute(rewriterAt(op), op, "predicate", "0 : i64"));
  CHECK_OK(graftOperationIsSpeculatable(op, OUT(bool)));
  CHECK_OK(runPasses(module, "canonicalize"));
}

TEST(noDriverRunsOnMalformedIR) {
  static const Damage damages[] = {
      {"arith.cmpi", "predicate"},    {"arith.constant", "value"},
      {"affine.for", "step"},         {"affine.load", "map"},
      {"func.func", "function_type"}, {"tensor.empty", .type = "i32"}};
  for (size_t index = 0; index < COUNT_OF(damages); ++index) {
    MlirOperation module = parse(program);
    MlirOperation roots[] = {module, find(module, "func.func")};
    inflict(module, damages[index]);
    const char *before = printGeneric(module);
    const char *name = damages[index].op;
    for (size_t root = 0; root < COUNT_OF(roots); ++root) {
      CHECK_CODE(applyPattern(roots[root], NULL, NULL), InvalidIR, name);
      CHECK_CODE(applyConversion(roots[root], NULL, NULL), InvalidIR, name);
      CHECK_CODE(runPasses(roots[root], "canonicalize"), InvalidIR, name);
      CHECK_CODE(graftOperationVerify(roots[root]), InvalidIR, name);
      CHECK_HAS(takeDiagnostics(), name);
    }
    CHECK_SAME(printGeneric(module), before);
  }
}

static GraftError spoilAndAsk(void *data, MlirOperation function,
                              MlirRewriterBase rewriter) {
  MlirOperation op = find(function, "arith.constant");
  TRY(setAttribute(rewriter, op, "value", NULL));
  CHECK_ERROR(
      graftOperationIsSpeculatable(find(function, "arith.divui"), OUT(bool)),
      InvalidIR, "");
  CHECK_ERROR(applyPattern(function, NULL, NULL), InvalidIR, "");
  return graftSuccess();
}

TEST(noPassRunsAfterOneThatSpoiltAnOp) {
  CHECK_OK(registerPass("t-spoil", spoilAndAsk));
  GraftError error = runPasses(parse(program), "t-spoil,canonicalize");
  CHECK(codeOf(error) != GraftErrorNone);
  CHECK(!run(parse(program), "t-spoil,canonicalize"));
  CHECK_HAS(takeDiagnostics(), "arith.constant");
  graftErrorDestroy(graftContextTakeFailure(context));
}

static int numVerified;

static GraftError countVerification(void *data, MlirOperation op,
                                    GraftVerdict verdict) {
  ++numVerified;
  return graftSuccess();
}

static MlirOperation parseCounted(int length) {
  GraftOpDefinition op = addOp("counted");
  graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddVerifier(
      op, MODEL(GraftVerifierModel, .verify = countVerification));
  load();
  MlirOperation end = find(parse("func.func @f() { return }"), "func.return");
  MlirRewriterBase builder = rewriterAt(end);
  MlirOperation last = {NULL};
  numVerified = 0;
  for (int index = 0; index < length; ++index) {
    CHECK_OK(build(builder, &last,
                   (Recipe){"t.counted",
                            {last.ptr ? resultOf(last) : (MlirValue){NULL}},
                            "i32"}));
    CHECK_OK(graftOperationIsSpeculatable(last, OUT(bool)));
  }
  return last;
}

TEST(aChangeIsVerifiedOnce) {
  MlirOperation op = parseCounted(1);
  for (int change = 1; change < 4; ++change) {
    for (int round = 0; round < 10; ++round) {
      CHECK_OK(graftOperationIsSpeculatable(op, OUT(bool)));
      CHECK_OK(graftOperationIsMemoryEffectFree(op, OUT(bool)));
    }
    CHECK(numVerified == change);
    CHECK_OK(setAttribute(rewriterAt(op), op, "a", format("%d", change)));
    CHECK_OK(setAttribute(rewriterAt(op), op, "b", format("%d", change)));
  }
}

TEST(aLoopOfChangesAndQueriesIsLinear) {
  enum { Length = 2000 };
  MlirOperation last = parseCounted(Length);
  CHECK(numVerified == Length);
  MlirRewriterBase rewriter = rewriterAt(last);
  for (MlirOperation op =
           mlirBlockGetFirstOperation(mlirOperationGetBlock(last));
       op.ptr != last.ptr; op = mlirOperationGetNextInBlock(op)) {
    CHECK_OK(setAttribute(rewriter, op, "a", "unit"));
    CHECK_OK(graftOperationIsSpeculatable(op, OUT(bool)));
  }
  CHECK(numVerified == 2 * Length - 1);
}

TEST(parsedIRIsNotVerifiedAgainForAQuery) {
  parseCounted(0);
  MlirOperation op =
      find(parse("%0 = \"t.counted\"() : () -> i8"), "t.counted");
  numVerified = 0;
  CHECK_OK(graftOperationIsSpeculatable(op, OUT(bool)));
  CHECK(numVerified == 0);
}

TEST(aSwitchWithoutItsValuesIsInvalid) {
  MlirOperation module = parse("func.func @f(%x: i8) {\n"
                               "  cf.switch %x : i8, [default: ^a, 1: ^a]\n"
                               "^a:\n  return\n}");
  inflict(module, (Damage){"cf.switch", "case_values"});
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "case_values");
  CHECK_ERROR(graftModuleParse(context, ref(printGeneric(module)), STR("in"),
                               OUT(MlirModule)),
              InvalidIR, "");
}

TEST(aCycleOfIndicesIsInvalid) {
  MlirOperation module =
      parse("func.func @f(%n: index) {\n"
            "  affine.for %i = 0 to 4 {\n"
            "    %j = affine.apply affine_map<(d) -> (d + 1)>(%i)\n"
            "    affine.if affine_set<(d) : (d >= 0)>(%j) {\n"
            "      %k = affine.min affine_map<(d) -> (d)>(%n)\n"
            "    }\n  }\n  return\n}");
  MlirOperation apply = find(module, "affine.apply");
  MlirOperation branch = find(module, "affine.if");
  CHECK_OK(
      graftRewriterSetOperand(rewriterAt(apply), apply, 0, resultOf(apply)));
  CHECK_OK(setAttribute(rewriterAt(branch), branch, "t.mark", "unit"));
  CHECK(ask(0, find(module, "affine.min")) == GraftErrorInvalidIR);
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "its own result");
}
