// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Names that ODS or IRDL allows, and that are no identifiers.

#include "Storing.h"

static void loadOddNames(void) {
  const char *names[] = {"cross-replica-sum", "2d.sdot"};
  for (int index = 0; index < 2; ++index) {
    GraftOpDefinition op = addOp(names[index]);
    graftOpDefinitionAddOptionalAttribute(op, STR("bus.role"), ATTRIBUTE(Any));
    graftOpDefinitionAddResult(op, STR("0"), TYPE(Any));
    graftOpDefinitionSetFormat(op, STR("attr-dict `:` type(results)"));
    graftKindDefinitionAddParameter(
        graftDialectAddType(dialect, toRef(names[index])), STR("p"),
        ATTRIBUTE(Any));
  }
  load();
}

TEST(oddNamesReadBack) {
  loadOddNames();
  MlirOperation module =
      parse("%0 = \"t.cross-replica-sum\"() <{bus.role = 1}> : () -> "
            "!t<\"2d.sdot\"<{p = 1}>>\n"
            "%1 = t.2d.sdot {bus.role = distinct[0]<>} : "
            "!t<\"cross-replica-sum\"<{p = distinct[0]<>}>>");
  const char *text = print(module);
  CHECK_HAS(text, "\"t.cross-replica-sum\"() <{bus.role = 1 : i64}>");
  CHECK_HAS(text, "= t.2d.sdot {bus.role");
  CHECK(!mlirValueIsNull(
      graftOperationGetResult(find(module, "t.2d.sdot"), STR("0"))));
  CHECK_HAS(print(reparse(module, loadOddNames)), text);
  CHECK_HAS(print(reopen(module, loadOddNames)), text);
}

TEST(aNameThatCannotBeQuotedIsRefused) {
  addOp("two words");
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "without spaces");
}

TEST(irdlNamesAnAttributeAsItLikes) {
  CHECK_OK(graftDialectImportIrdl(
      dialect, STR("irdl.dialect @t { irdl.operation @port {\n"
                   "  %0 = irdl.base \"#builtin.string\"\n"
                   "  irdl.attributes {\"bus.role\" = %0}\n}}")));
  load();
  CHECK_HAS(print(parse("\"t.port\"() {bus.role = \"host\"} : () -> ()")),
            "bus.role = \"host\"");
  CHECK_REJECTED("\"t.port\"() {bus.role = 1} : () -> ()", "'bus.role'");
}
