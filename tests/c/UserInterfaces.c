// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Declaring, implementing and asking for interfaces of one's own.

#include "Test.h"

typedef struct SizedModel {
  GRAFT_MODEL_HEADER;
  intptr_t (*getSize)(void *userData);
  intptr_t (*getLimit)(void *userData);
} SizedModel;

#define SIZED(...)                                                             \
  ((const GraftImplementationModel *)MODEL(SizedModel, __VA_ARGS__))

static intptr_t fromData(void *data) { return *(intptr_t *)data; }
static intptr_t hundred(void *data) { return 100; }
static intptr_t seven = 7;
static intptr_t thousand = 1000;

static GraftInterface named(const char *name) {
  return graftInterfaceGet(ref(name));
}

static const SizedModel *asSized(const GraftImplementationModel *model) {
  CHECK(model);
  return (const SizedModel *)model;
}

static GraftInterfaceDefinition
declareSized(GraftDialect in, GraftSubject subject, const char *name) {
  GraftInterfaceDefinition iface =
      graftDialectAddInterface(in, subject, ref(name));
  graftInterfaceDefinitionAddMethod(iface, STR("getSize"));
  graftInterfaceDefinitionAddMethod(iface, STR("getLimit"));
  graftInterfaceDefinitionSetDefaults(iface, SIZED(.getLimit = hundred));
  return iface;
}

static GraftError judgeSize(const GraftImplementationModel *model,
                            GraftVerdict verdict) {
  const SizedModel *sized = asSized(model);
  if (sized->getSize(sized->userData) > sized->getLimit(sized->userData))
    graftVerdictReject(verdict, STR("is too large"));
  return graftSuccess();
}

static GraftError verifyOp(void *data, MlirOperation op, GraftVerdict verdict) {
  return judgeSize(graftOperationGetImplementation(op, named("t.Sized")),
                   verdict);
}

static GraftError verifyType(void *data, MlirType type, GraftVerdict verdict) {
  return judgeSize(graftTypeGetImplementation(type, named("t.Sized")), verdict);
}

static GraftError rejectOp(void *message, MlirOperation op,
                           GraftVerdict verdict) {
  graftVerdictReject(verdict, ref(message));
  return graftSuccess();
}

TEST(anOpAnswersWithItsOwnMethodsAndTheDefaults) {
  declareSized(dialect, GraftSubjectOp, "Sized");
  graftOpDefinitionImplement(addOp("a"), named("t.Sized"),
                             SIZED(.userData = &seven, .getSize = fromData));
  addOp("b");
  load();
  MlirOperation module = parse("\"t.a\"() : () -> ()\n\"t.b\"() : () -> ()");
  const SizedModel *sized = asSized(
      graftOperationGetImplementation(find(module, "t.a"), named("t.Sized")));
  CHECK(sized->getSize(sized->userData) == 7 && sized->getLimit(NULL) == 100);
  CHECK(graftOperationHasInterface(find(module, "t.a"), named("t.Sized")));
  CHECK(!graftOperationHasInterface(find(module, "t.b"), named("t.Sized")));
  CHECK(
      !graftOperationGetImplementation(find(module, "t.b"), named("t.Sized")));
  CHECK(
      !graftOperationGetImplementation(find(module, "t.a"), named("t.Other")));
  CHECK(!graftOperationGetImplementation(module, graftInterfaceGetSymbol()));
}

TEST(anImplementationFromBeforeAMethodWasAddedGetsItsDefault) {
  declareSized(dialect, GraftSubjectOp, "Sized");
  SizedModel old = {offsetof(SizedModel, getLimit), &seven, NULL, fromData,
                    fromData};
  graftOpDefinitionImplement(addOp("a"), named("t.Sized"),
                             (const GraftImplementationModel *)&old);
  load();
  MlirOperation op = find(parse("\"t.a\"() : () -> ()"), "t.a");
  CHECK(asSized(graftOperationGetImplementation(op, named("t.Sized")))
            ->getLimit == hundred);
}

TEST(verifiersOfBasesRunFirstAndTraitsAreImplied) {
  graftInterfaceDefinitionAddVerifier(
      graftDialectAddTrait(dialect, GraftSubjectOp, STR("Base")),
      MODEL(GraftInterfaceVerifierModel, .userData = "breaks the base",
            .verifyOp = rejectOp));
  GraftInterfaceDefinition derived =
      graftDialectAddTrait(dialect, GraftSubjectOp, STR("Derived"));
  graftInterfaceDefinitionAddBase(derived, named("t.Base"));
  graftInterfaceDefinitionAddVerifier(
      derived, MODEL(GraftInterfaceVerifierModel,
                     .userData = "breaks the other", .verifyOp = rejectOp));
  graftOpDefinitionImplement(addOp("a"), named("t.Derived"), NULL);
  load();
  CHECK_REJECTED("\"t.a\"() : () -> ()", "'t.a' op breaks the base");
  bool has = false;
  CHECK_OK(graftOpNameHasInterface(context, STR("t.a"), named("t.Base"), &has));
  CHECK(has);
}

TEST(aTypeIsVerifiedByItsInterfaceAndMeetsItsConstraint) {
  graftInterfaceDefinitionAddVerifier(
      declareSized(dialect, GraftSubjectType, "Sized"),
      MODEL(GraftInterfaceVerifierModel, .verifyType = verifyType));
  graftKindDefinitionImplement(graftDialectAddType(dialect, STR("small")),
                               named("t.Sized"),
                               SIZED(.userData = &seven, .getSize = fromData));
  graftKindDefinitionImplement(
      graftDialectAddType(dialect, STR("large")), named("t.Sized"),
      SIZED(.userData = &thousand, .getSize = fromData));
  graftOpDefinitionAddResult(
      addOp("a"), STR("r"),
      graftTypeConstraintCreateInterface(named("t.Sized")));
  load();
  parse("\"t.a\"() : () -> !t.small");
  CHECK_REJECTED("\"t.a\"() : () -> !t.large", "'t.large' type is too large");
  CHECK_REJECTED("\"t.a\"() : () -> i32",
                 "must be t.Sized instance, but got 'i32'");

  GraftExtension extension = graftExtensionCreate();
  graftExtensionImplement(extension, GraftSubjectType, STR("builtin.integer"),
                          named("t.Sized"), SIZED(.getSize = hundred));
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  parse("\"t.a\"() : () -> i32");
}

TEST(aRegistryAttachesToOpsKindsAndDialectsOfCpp) {
  graftInterfaceDefinitionAddVerifier(
      declareSized(dialect, GraftSubjectOp, "Sized"),
      MODEL(GraftInterfaceVerifierModel, .verifyOp = verifyOp));
  declareSized(dialect, GraftSubjectAttribute, "Attribute");
  declareSized(dialect, GraftSubjectDialect, "Dialect");
  GraftExtension extension = graftExtensionCreate();
  graftExtensionImplement(extension, GraftSubjectOp, STR("arith.constant"),
                          named("t.Sized"),
                          SIZED(.userData = &thousand, .getSize = fromData));
  graftExtensionImplement(extension, GraftSubjectAttribute,
                          STR("arith.fastmath"), named("t.Attribute"),
                          SIZED(.getSize = hundred));
  graftExtensionImplement(extension, GraftSubjectDialect, STR("arith"),
                          named("t.Dialect"), SIZED(.getSize = hundred));
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK_OK(graftDialectRegister(dialect, registry));
  CHECK_OK(graftExtensionRegister(extension, registry));
  graftExtensionDestroy(extension);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);

  MlirOperation module = parse("%0 = arith.constant 1");
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "arith.constant");
  CHECK_HAS(takeDiagnostics(), "is too large");
  asSized(graftAttributeGetImplementation(
      parseAttribute("#arith.fastmath<fast>"), named("t.Attribute")));
  asSized(graftContextGetDialectImplementation(context, STR("arith"),
                                               named("t.Dialect")));
  CHECK(!graftContextGetDialectImplementation(context, STR("builtin"),
                                              named("t.Dialect")));
}

TEST(anExtensionThatIsRefusedAttachesNothing) {
  declareSized(dialect, GraftSubjectType, "Sized");
  load();
  GraftExtension extension = graftExtensionCreate();
  graftExtensionImplement(extension, GraftSubjectType, STR("builtin.index"),
                          named("t.Sized"), SIZED(.getSize = hundred));
  graftExtensionImplement(extension, GraftSubjectType, STR("builtin.integer"),
                          named("t.Sized"), NULL);
  CHECK_ERROR(graftExtensionApply(extension, context), InvalidDefinition,
              "type 'builtin.integer': its implementation of 't.Sized' lacks "
              "the method 'getSize'");
  graftExtensionDestroy(extension);
  CHECK(!graftTypeHasInterface(parseType("index"), named("t.Sized")));
}

TEST(aDialectSaysWhatIsWrongWithItsOwnInterfaces) {
  declareSized(dialect, GraftSubjectOp, "Sized");
  graftOpDefinitionImplement(addOp("a"), named("t.Sized"), NULL);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "lacks the method 'getSize'");

  startOver();
  graftOpDefinitionImplement(addOp("a"), named("t.Szied"), NULL);
  CHECK_ERROR(graftDialectVerify(dialect), NotFound, "'t.Szied'");

  startOver();
  graftDialectAddTrait(dialect, GraftSubjectType, STR("Small"));
  graftOpDefinitionImplement(addOp("a"), named("t.Small"), NULL);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "is for types, and not for ops");

  startOver();
  graftInterfaceDefinitionAddBase(
      graftDialectAddTrait(dialect, GraftSubjectOp, STR("A")), named("t.B"));
  graftInterfaceDefinitionAddBase(
      graftDialectAddTrait(dialect, GraftSubjectOp, STR("B")), named("t.A"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "is among its own bases");

  startOver();
  graftDialectAddTrait(dialect, GraftSubjectOp, STR("a"));
  addOp("a");
  CHECK_ERROR(graftDialectVerify(dialect), AlreadyExists,
              "has an interface 'a' already");
}

TEST(aBaseOfMlirsMustBeThereThoughAnotherModelMayImplyIt) {
  graftInterfaceDefinitionAddBase(
      graftDialectAddTrait(dialect, GraftSubjectOp, STR("Named")),
      graftInterfaceGetSymbol());
  GraftOpDefinition function = addOp("function");
  graftOpDefinitionAddRegion(function, STR("body"));
  graftOpDefinitionAddFunction(function, NULL);
  graftOpDefinitionImplement(function, named("t.Named"), NULL);
  CHECK_OK(graftDialectVerify(dialect));
  graftOpDefinitionImplement(addOp("a"), named("t.Named"), NULL);
  CHECK_ERROR(
      graftDialectVerify(dialect), InvalidDefinition,
      "op 't.a': it implements 't.Named', and so needs 'SymbolOpInterface'");
}

TEST(aMistakeWithAnotherDialectsInterfaceLeavesTheContextAsItWas) {
  GraftDialect user = graftDialectCreate(STR("user"));
  graftOpDefinitionImplement(graftDialectAddOp(user, STR("a")),
                             named("t.Sized"), NULL);
  CHECK_OK(graftDialectVerify(user));
  CHECK_ERROR(graftDialectLoad(user, context), NotFound,
              "depends on dialect 't'");
  declareSized(dialect, GraftSubjectOp, "Sized");
  load();
  CHECK_ERROR(graftDialectLoad(user, context), InvalidDefinition,
              "lacks the method");
  CHECK(!mlirContextIsRegisteredOperation(context, STR("user.a")));
  graftDialectDestroy(user);
}

TEST(twoDialectsImplementEachOthersTraits) {
  GraftDialect other = graftDialectCreate(STR("other"));
  graftDialectAddTrait(other, GraftSubjectOp, STR("Theirs"));
  graftOpDefinitionImplement(graftDialectAddOp(other, STR("a")),
                             named("t.Ours"), NULL);
  graftDialectAddTrait(dialect, GraftSubjectOp, STR("Ours"));
  graftOpDefinitionImplement(addOp("a"), named("other.Theirs"), NULL);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK_OK(graftDialectRegister(dialect, registry));
  CHECK_OK(graftDialectRegister(other, registry));
  graftDialectDestroy(other);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  MlirOperation module =
      parse("\"t.a\"() : () -> ()\n\"other.a\"() : () -> ()");
  CHECK(graftOperationHasInterface(find(module, "t.a"), named("other.Theirs")));
  CHECK(graftOperationHasInterface(find(module, "other.a"), named("t.Ours")));
}
