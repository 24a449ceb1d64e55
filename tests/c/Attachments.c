// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"
#include "mlir-c/Dialect/IRDL.h"
#include "mlir-c/Dialect/Tensor.h"

static GraftError attachPure(const char *name) {
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddPure(
      graftExtensionAddOp(extension, mlirStringRefCreateFromCString(name)));
  GraftError error = graftExtensionApply(extension, context);
  graftExtensionDestroy(extension);
  return error;
}

TEST(attachingIsRefusedWithTheReason) {
  CHECK_ERROR(attachPure("arith.nothing"), NotFound,
              "dialect 'arith' has no such op");
  CHECK_ERROR(attachPure("nothing.op"), NotFound,
              "the context has no dialect 'nothing'");
  CHECK_ERROR(attachPure("arith.addi"), AlreadyExists,
              "to 'arith.addi': the op already implements it");
  CHECK_OK(attachPure("func.call"));
  CHECK_ERROR(attachPure("func.call"), AlreadyExists,
              "the op already implements it");
}

TEST(aRefusedExtensionAttachesNothing) {
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddPure(graftExtensionAddOp(extension, STR("func.call")));
  graftOpDefinitionAddPure(graftExtensionAddOp(extension, STR("arith.addi")));
  CHECK_ERROR(graftExtensionApply(extension, context), AlreadyExists,
              "arith.addi");
  graftOpDefinitionAddTrait(graftExtensionAddOp(extension, STR("func.call")),
                            GraftTraitCommutative);
  CHECK_ERROR(graftExtensionVerify(extension), InvalidDefinition,
              "cannot attach a trait");
  graftExtensionDestroy(extension);
  bool has = true;
  CHECK_OK(graftOpNameHasInterface(context, STR("func.call"),
                                   graftInterfaceGetSpeculation(), &has));
  CHECK(!has);
}

TEST(aModelWaitsForItsDialect) {
  addOp("op");
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddPure(graftExtensionAddOp(extension, STR("t.op")));
  graftOpDefinitionAddPure(graftExtensionAddOp(extension, STR("t.misspelt")));
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK_OK(graftExtensionRegister(extension, registry));
  CHECK_OK(graftDialectRegister(dialect, registry));
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  graftExtensionDestroy(extension);
  CHECK_LACKS(optimise("\"t.op\"() : () -> ()", "canonicalize"), "t.op");
  CHECK_ERROR(graftContextTakeFailure(context), NotFound,
              "unknown op 't.misspelt'");
}

static const char *const irdl =
    "irdl.dialect @t {\n"
    "  irdl.type @box {\n %0 = irdl.any\n irdl.parameters(element: %0)\n }\n"
    "  irdl.operation @twice {\n"
    "    %0 = irdl.is i32\n %1 = irdl.is f32\n %2 = irdl.any_of(%0, %1)\n"
    "    irdl.operands(x: %2)\n irdl.results(y: %2)\n }\n"
    "  irdl.operation @open {\n"
    "    %0 = irdl.any\n %1 = irdl.parametric @t::@box<%0>\n"
    "    irdl.operands(box: %1)\n irdl.results(element: %0)\n }\n"
    "}";

static const char *const loop =
    "func.func @f(%x: i32, %n: index) -> i32 {\n"
    "  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {\n"
    "    %unused = \"t.twice\"(%a) : (i32) -> i32\n"
    "    %0 = \"t.twice\"(%x) : (i32) -> i32\n"
    "    %1 = \"t.twice\"(%x) : (i32) -> i32\n"
    "    %2 = arith.muli %0, %1 : i32\n"
    "    %3 = arith.muli %2, %a : i32\n"
    "    scf.yield %3 : i32\n  }\n  return %r : i32\n}";

TEST(anOpFromMlirsIrdlLoaderBecomesRemovableAndHoistable) {
  CHECK(mlirLogicalResultIsSuccess(
      mlirLoadIRDLDialects(mlirModuleFromOperation(parse(irdl)))));
  CHECK(countOf(optimise(loop, "loop-invariant-code-motion,cse"), "      %") ==
        5);
  CHECK_OK(attachPure("t.twice"));
  const char *after = optimise(loop, "loop-invariant-code-motion,cse");
  CHECK(countOf(after, "      %") == 1);
  CHECK_LACKS(after, "\"t.twice\"(%arg3)");
}

TEST(anImportedOpIsFirstClass) {
  CHECK_OK(
      graftDialectImportIrdl(dialect, mlirStringRefCreateFromCString(irdl)));
  GraftOpDefinition twice = graftDialectGetOp(dialect, STR("twice"));
  graftOpDefinitionAddPure(twice);
  graftOpDefinitionSetFormat(twice, STR("$x attr-dict `:` type($x)"));
  load();
  const char *after = optimise(loop, "cse");
  CHECK(countOf(after, "t.twice") == 1);
  CHECK_HAS(after, "t.twice %arg0 : i32");
  CHECK_REJECTED("func.func @f(%x: i8) {\n%0 = t.twice %x : i8\nreturn }",
                 "'i8' does not satisfy the constraint");
  parse("func.func @f(%b: !t.box<f32>) {\n%0 = \"t.open\"(%b) : (!t.box<f32>) "
        "-> f32\nreturn }");
  CHECK_REJECTED("func.func @f(%b: !t.box<f32>) {\n%0 = \"t.open\"(%b) : "
                 "(!t.box<f32>) -> i8\nreturn }",
                 "expected 'f32' but got 'i8'");
}

TEST(aBadImportAddsNothing) {
  CHECK_ERROR(graftDialectImportIrdlFile(dialect, STR("absent.irdl.mlir")),
              NotFound, "absent.irdl.mlir");
  CHECK_ERROR(graftDialectImportIrdl(
                  dialect, STR("irdl.dialect @t {\n irdl.nonsense\n}")),
              InvalidIR, "<irdl>:2:");
  CHECK_ERROR(graftDialectImportIrdl(dialect, STR("irdl.dialect @u {}")),
              NotFound, "no 'irdl.dialect @t'");
  CHECK_ERROR(graftDialectImportIrdl(
                  dialect,
                  STR("irdl.dialect @t {\n irdl.operation @twice {}\n"
                      "irdl.operation @b {\n %0 = irdl.c_pred \"true\"\n}\n}")),
              InvalidDefinition, "irdl.c_pred");
  CHECK_OK(graftDialectImportIrdl(
      dialect,
      mlirStringRefCreateFromCString(format("\xEF\xBB\xBF%s\r\n", irdl))));
}

TEST(attachedRecursiveEffectsLookInside) {
  graftOpDefinitionAddRegion(addOp("scope"), STR("body"));
  graftOpDefinitionAddTrait(graftDialectGetOp(dialect, STR("scope")),
                            GraftTraitNoTerminator);
  load();
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddRecursiveMemoryEffects(
      graftExtensionAddOp(extension, STR("t.scope")));
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  CHECK_LACKS(
      optimise("\"t.scope\"() ({ %0 = arith.constant 1 : i8 }) : () -> ()",
               "canonicalize"),
      "t.scope");
  CHECK_HAS(optimise("\"t.scope\"() ({ vector.print str \"a\" }) : () -> ()",
                     "canonicalize"),
            "t.scope");
}

static GraftError rejectOperands(void *data, GraftAdaptor adaptor,
                                 GraftTypeList results, GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("cannot infer"));
  return graftSuccess();
}

TEST(attachedVerifiersRunOnRequest) {
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddInferType(
      graftExtensionAddOp(extension, STR("memref.alloc")),
      MODEL(GraftInferTypeModel, .inferResultTypes = rejectOperands));
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  CHECK_ERROR(graftOperationVerifyAttachedModels(
                  parse("%0 = memref.alloc() : memref<i8>")),
              InvalidIR, "'memref.alloc' op");
  CHECK_HAS(takeDiagnostics(), "cannot infer");
}

TEST(aPromisedInterfaceIsNoCrash) {
  MlirContext bare = mlirContextCreate();
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__tensor__(), registry);
  mlirContextAppendDialectRegistry(bare, registry);
  MlirModule module =
      mlirModuleCreateParse(bare, STR("%0 = tensor.empty() : tensor<2x2xf32>\n"
                                      "%1 = tensor.collapse_shape %0 [[0, 1]] "
                                      ": tensor<2x2xf32> into tensor<4xf32>"));
  MlirOperation op =
      find(mlirModuleGetOperation(module), "tensor.collapse_shape");
  GraftShapes shapes = graftShapesCreate();
  CHECK(!graftOperationHasInterface(op, graftInterfaceGetReifyShapes()));
  CHECK_ERROR(graftOperationReifyShapes(op, (MlirRewriterBase){NULL}, shapes),
              Unsupported, "it is only promised");
  graftShapesDestroy(shapes);
  mlirModuleDestroy(module);
  mlirDialectRegistryDestroy(registry);
  mlirContextDestroy(bare);
}
