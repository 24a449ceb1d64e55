// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Seeded random definitions, formats and ops: printing an op and parsing it
// again gives the same op.

#include "Test.h"

#include <string.h>

static uint64_t state;

static int below(int limit) {
  state = (state * 6364136223846793005U) + 1442695040888963407U;
  return (int)((state >> 33) % (uint64_t)limit);
}

static const char *pick(int count, const char *const *choices) {
  return choices[below(count)];
}
#define PICK(...)                                                              \
  pick(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *),                 \
       (const char *[]){__VA_ARGS__})

static const char *join(const char *list, const char *item) {
  return *list ? format("%s, %s", list, item) : item;
}

/// A definition, and one instance of it in the generic form, as both grow.
typedef struct Sample {
  GraftOpDefinition op;
  const char *format;
  const char *clauses;
  const char *operands;
  const char *operandTypes;
  const char *resultTypes;
  const char *segments;
  const char *attributes;
  const char *regions;
  int numResults;
} Sample;

/// Places `body`, which has `anchor` in it, in one of the ways that suit its
/// part.
static void place(Sample *sample, const char *name, const char *anchor,
                  const char *rest, bool mayBeAbsent) {
  const char *open = PICK("`(`", "`[`", "`<`");
  const char *close = open[1] == '(' ? "`)`" : (open[1] == '[' ? "`]`" : "`>`");
  const char *space = PICK("", "", "``", "` `", "`\\n`");
  const char *head = format("`%s` %s %s %s", name, space, open, anchor);
  int way = mayBeAbsent ? below(4) : 0;
  if (way == 3)
    sample->clauses = format("%s%s%s %s %s", sample->clauses,
                             *sample->clauses ? " | " : "", head, rest, close);
  else if (way == 0)
    sample->format = format("%s %s %s %s", sample->format, head, rest, close);
  else
    sample->format =
        format("%s (%s^ %s %s)%s?", sample->format, head, rest, close,
               way == 1 ? "" : format(" : (`no_%s`)", name));
}

static void addOperand(Sample *sample, const char *name) {
  int arity = below(3);
  bool isFixed = below(2);
  void (*const adders[])(GraftOpDefinition, MlirStringRef,
                         GraftTypeConstraint) = {
      graftOpDefinitionAddOperand, graftOpDefinitionAddOptionalOperand,
      graftOpDefinitionAddVariadicOperand};
  adders[arity](sample->op, ref(name), isFixed ? INTEGER(8) : TYPE(Any));
  int count = arity == 0 ? 1 : below(arity == 1 ? 2 : 4);
  for (int index = 0; index < count; ++index) {
    bool isByte = isFixed || below(2);
    sample->operands = join(sample->operands, isByte ? "%byte" : "%tensor");
    sample->operandTypes =
        join(sample->operandTypes, isByte ? "i8" : "tensor<?xf32>");
  }
  sample->segments = join(sample->segments, format("%d", count));
  place(sample, name, format("$%s", name),
        isFixed && below(2) ? "" : format("`:` type($%s)", name), arity != 0);
}

static GraftAttributeConstraint pickAttribute(const char **value,
                                              const char **fallback) {
  const MlirStringRef keywords[] = {STR("plain"), STR("needs-quotes")};
  switch (below(10)) {
  case 0:
    *value = PICK("0 : i32", "-7 : i32"), *fallback = "0 : i32";
    return graftAttributeConstraintCreateSignlessInteger(32);
  case 1:
    *value = PICK("\"\"", "\"a\\22b\""), *fallback = "\"\"";
    return ATTRIBUTE(String);
  case 2:
    *value = PICK("1 : i8", "-2 : i8"), *fallback = "1 : i8";
    return graftAttributeConstraintCreateEnum(8, 2, keywords,
                                              (int64_t[]){1, -2});
  case 3:
    *value = PICK("array<i64>", "array<i64: 1, -2>"), *fallback = "array<i64>";
    return ATTRIBUTE(DenseI64Array);
  case 4:
    *value = PICK("true", "false"), *fallback = "true";
    return ATTRIBUTE(Bool);
  case 5:
    *value = PICK("@a", "@a::@\"b c\""), *fallback = "@a";
    return ATTRIBUTE(SymbolRef);
  case 6:
    *value = PICK("1.5 : f32", "-2.0e+30 : f32", "0x7FC00000 : f32"),
    *fallback = "1.5 : f32";
    return ATTRIBUTE(F32);
  case 7:
    *value = PICK("i1", "memref<2xf32>"), *fallback = "i1";
    return ATTRIBUTE(Type);
  case 8:
    *value = PICK("\"f\"", "\"f g\""), *fallback = "\"f\"";
    return ATTRIBUTE(SymbolName);
  default:
    *value = PICK("[1, \"a\"]", "unit", "{a = 1}", "3 : index"),
    *fallback = "unit";
    return ATTRIBUTE(Any);
  }
}

static void addAttribute(Sample *sample, const char *name) {
  const char *value = "unit";
  const char *fallback = NULL;
  int presence = below(5);
  GraftAttributeConstraint constraint =
      presence == 4 ? ATTRIBUTE(Unit) : pickAttribute(&value, &fallback);
  if (presence == 0)
    graftOpDefinitionAddAttribute(sample->op, ref(name), constraint);
  else if (presence == 1)
    graftOpDefinitionAddAttributeWithDefault(sample->op, ref(name), constraint,
                                             ref(fallback));
  else
    graftOpDefinitionAddOptionalAttribute(sample->op, ref(name), constraint);
  if (presence == 0 || below(2))
    sample->attributes =
        join(sample->attributes, format("%s = %s", name, value));
  if (below(4) != 0)
    place(sample, name, format("$%s", name), "", presence != 0);
}

static void addResult(Sample *sample, const char *name) {
  bool isFixed = below(2);
  graftOpDefinitionAddResult(sample->op, ref(name),
                             isFixed ? TYPE(Index) : TYPE(Any));
  sample->resultTypes =
      join(sample->resultTypes,
           isFixed ? "index" : PICK("f16", "tuple<>", "(i1) -> i1"));
  ++sample->numResults;
  if (!isFixed)
    place(sample, name, format("type($%s)", name), "", false);
}

static void addRegion(Sample *sample, const char *name) {
  graftOpDefinitionAddRegion(sample->op, ref(name));
  sample->regions =
      join(sample->regions, PICK("{}", "{ ^a(%x: i1): ub.unreachable }"));
  place(sample, name, format("$%s", name), "", true);
}

/// Defines `t.opN`, and gives a program with one instance.
static const char *generate(int number) {
  Sample sample = {
      addOp(format("op%d", number)), "", "", "", "", "", "", "", ""};
  void (*const adders[])(Sample *, const char *) = {
      addOperand, addOperand, addAttribute, addAttribute, addResult, addRegion};
  addOperand(&sample, "first");
  for (int count = below(7); count > 0; --count)
    adders[below(6)](&sample, format("part%d", count));
  graftOpDefinitionAddTrait(sample.op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionSetFormat(
      sample.op,
      ref(format("%s %s %s", sample.format,
                 *sample.clauses ? format("oilist(%s)", sample.clauses) : "",
                 PICK("attr-dict", "attr-dict-with-keyword",
                      "`props` prop-dict attr-dict"))));
  return format(
      "func.func @f(%%byte: i8, %%tensor: tensor<?xf32>) {\n%s\"t.op%d\"(%s) "
      "<{%s}> %s %s : (%s) -> (%s)\nreturn\n}",
      sample.numResults ? format("%%r:%d = ", sample.numResults) : "", number,
      sample.operands,
      join(sample.attributes,
           format("operandSegmentSizes = array<i32: %s>", sample.segments)),
      *sample.regions ? format("(%s)", sample.regions) : "",
      PICK("", "{t.note = 1}"), sample.operandTypes, sample.resultTypes);
}

TEST(printingAndParsingGivesTheSameOp) {
  enum { Count = 600 };
  const char *programs[Count];
  state = 22;
  for (int number = 0; number < Count; ++number)
    programs[number] = generate(number);
  load();
  for (int number = 0; number < Count; ++number) {
    MlirOperation original = parse(programs[number]);
    const char *custom = print(original);
    CHECK_LACKS(custom, "\"t.op");
    const char *expected = printGeneric(original);
    checkThat(strcmp(printGeneric(parse(custom)), expected) == 0, custom,
              expected, __FILE__, __LINE__);
  }
}
