// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The traits that are predicates on an op. Those that give a type are rules,
// and the others only check.

#include "Definition/TypePlan.h"
#include "Registration/Installer.h"
#include "Support/Lists.h"
#include "Support/OpMemo.h"
#include "TableGen/Importer.h"

using namespace graft;
using namespace graft::tablegen;

namespace {
struct ChecksAspect : Clonable<ChecksAspect, OpAspect> {
  void install(Installer &installer) const override;

  void describe(llvm::json::Object &op) const override {
    op["checks"] = llvm::json::Array(llvm::make_first_range(checks));
  }

  std::vector<std::pair<std::string, Code>> checks;
};

/// The data of a rule's model.
struct Transformer {
  Code code;
  bool takesList;
};
} // namespace

static bool hasDistinctValues(Operation *op) {
  OperandRange operands = op->getOperands();
  return llvm::none_of(op->getOpOperands(), [&](OpOperand &operand) {
    return operand.get().getDefiningOp() == op ||
           llvm::is_contained(operands.take_front(operand.getOperandNumber()),
                              operand.get());
  });
}

void ChecksAspect::install(Installer &installer) const {
  installer.checks.beforeRegions.emplace_back(
      [this, memo = OpMemo()](Operation *op) -> LogicalResult {
        // Beside types and attributes, code can only ask whether two values are
        // one.
        OpMemo::Key key(memo, op);
        if (key.isKnown() && hasDistinctValues(op))
          return success();
        Environment in = {op->getContext(), Datum(), op};
        for (const auto &[summary, code] : checks)
          if (code(in).getTruth() == false)
            return op->emitOpError("failed to verify that ") << summary;
        if (key.exists() && hasDistinctValues(op))
          key.remember();
        return success();
      });
}

void OpImporter::addCheck(Record trait) {
  std::string gap;
  StringRef summary = trait.getText("summary");
  Code code =
      importer.predicates.compileForOp(trait.getRecord("predicate"), op, gap);
  op.aspects.getOrAdd<ChecksAspect>().checks.emplace_back(summary, code);
  if (!gap.empty())
    addHole("check:" + summary, gap);
}

static GraftError infer(void *data, GraftTypeSources sources,
                        GraftTypeList target) {
  const auto &transformer = *static_cast<const Transformer *>(data);
  const TypeList &types = *unwrap(graftTypeSourcesGet(sources, 0));
  Environment in = {unwrap(graftTypeSourcesGetContext(sources)),
                    transformer.takesList || types.empty()
                        ? Datum(types)
                        : Datum(types.front())};
  Datum answer = transformer.code(in);
  for (const Datum &each : answer.as<List>().value_or(List{answer}))
    if (std::optional<Type> type = each.as<Type>())
      unwrap(target)->push_back(*type);
  return graftSuccess();
}

static GraftError matchAny(void *, MlirType, MlirType, bool *matches) {
  *matches = true;
  return graftSuccess();
}

static std::optional<Arity> findArity(const OpDefinition &op, StringRef name) {
  for (const Part &part : llvm::concat<const Part>(op.operands(), op.results()))
    if (part.name == name)
      return part.arity;
  return std::nullopt;
}

/// Whether a `TypesMatchWith` asks for equal types, as it does by default.
static bool asksForEquality(Record trait) {
  std::string code = getCode(trait.getRecord("predicate"));
  // That is where `OptionalTypesMatchWith` has its comparator.
  StringRef last = trait.isa("OptionalTypesMatchWith")
                       ? StringRef(code).split("||").second.split("||").second
                       : StringRef(code);
  last = last.ltrim(" :");
  return last.starts_with("std::equal_to<>()") ||
         last.starts_with("llvm::equal");
}

/// Whether the rule checks all that the trait does.
bool OpImporter::addTypeRule(Record trait) {
  bool isElements = trait.isa("ShapedTypeMatchesElementCountAndTypes");
  StringRef source = trait.getText(isElements ? "shaped" : "lhs");
  StringRef target = trait.getText(isElements ? "elements" : "rhs");
  std::optional<Arity> from = findArity(op, source);
  std::optional<unsigned> attribute = op.findAttribute(source);
  if (source == target || !findArity(op, target) || from == Arity::Optional ||
      (!from && (!attribute || op.attributes[*attribute].isOptional)))
    return false;

  Compiler compiler(importer.catalog, importer.scope);
  Code code = compiler.compile(
      isElements
          ? "SmallVector($_self.getNumElements(), $_self.getElementType())"
          : trait.getText("transformer"));
  StringRef summary = trait.getText("summary").empty()
                          ? "its types match"
                          : trait.getText("summary");
  if (!compiler.gap.empty()) {
    importer.holes
        .addOwn(Hole::Sort::TypeRule, op.name, pending.index,
                ("rule:" + source + ":" + target).str(), compiler.gap)
        .rule = {summary.str(), {source.str(), target.str()}, nullptr, {}};
    return true;
  }
  for (StringRef dialect : compiler.dialects)
    importer.dependOn(dialect);
  bool isEquality = isElements || asksForEquality(trait);
  GraftTypeRuleModel model = {
      sizeof(model), new Transformer{code, from == Arity::Variadic},
      [](void *data) { delete static_cast<Transformer *>(data); }, infer,
      isEquality ? nullptr : matchAny};
  graftOpDefinitionAddTypesMatchWith(wrap(&op), wrap(summary), wrap(source),
                                     wrap(target), &model);
  return isEquality;
}

void OpImporter::addPredicate(Record trait) {
  SmallVector<StringRef> names = trait.getTexts("values");
  TypedParts parts(op);
  if (trait.isa("AllTypesMatch") && names.size() > 1 &&
      llvm::all_of(names, [&](StringRef name) {
        return parts.find(name).has_value();
      })) {
    auto texts =
        llvm::map_to_vector(names, [](StringRef name) { return wrap(name); });
    graftOpDefinitionAddAllTypesMatch(
        wrap(&op), static_cast<intptr_t>(texts.size()), texts.data());
  } else if (!addTypeRule(trait)) {
    addCheck(trait);
  }
}
