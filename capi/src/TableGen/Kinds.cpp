// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Importer.h"
#include "mlir-graft/Aliases.h"

using namespace graft;
using namespace graft::tablegen;

static void addParameter(Importer &importer, Record record,
                         const Argument &argument, KindDefinition &kind,
                         size_t index) {
  Record parameter = argument.record;
  std::string owner = getOwnerName(kind);
  Storage storage = getParameterStorage(importer.catalog, record, argument);
  importer.dependOnKinds(storage.constraint);
  if (parameter.isa("AttributeSelfTypeParameter")) {
    graftKindDefinitionAddSelfType(wrap(&kind), wrap(argument.name),
                                   graftTypeConstraintCreate(GraftTypeAny));
    return;
  }
  if (Record predicate = parameter.getRecord("predicate");
      predicate && !storage.enumeration)
    storage.constraint = importer.predicates.narrow(
        storage.constraint, predicate,
        parameter.getText("summary").empty() ? storage.constraint.summary
                                             : parameter.getText("summary"),
        {owner, argument.name.str()},
        storage.constraint.getKind() == GraftAttributeType &&
            !parameter.isa("AttrConstraint"));
  size_t count = kind.parameters.size();
  graftKindDefinitionAddParameter(wrap(&kind), wrap(argument.name),
                                  toHandle(storage.constraint));
  if (kind.parameters.size() == count)
    return;
  AttributeDefinition &added = kind.parameters.back();
  StringRef code = parameter.getText("defaultValue");
  added.isOptional = storage.isOptional || !code.empty();
  importer.setDefault(added, code, storage, owner, index);
}

/// Whether it says that it is a TypedAttr.
static bool addTraits(Importer &importer, Record record, KindDefinition &kind,
                      size_t index) {
  bool isTyped = kind.selfType.has_value();
  for (Record trait : flattenTraits(record)) {
    std::string cppName = getTraitClass(trait);
    isTyped |= cppName == "TypedAttr";
    if (kind.isType && cppName == "MemRefElementTypeInterface")
      kind.roles.set(GraftTypeRoleMemRefElement);
    else if (kind.isType && cppName == "VectorElementTypeInterface")
      kind.roles.set(GraftTypeRoleVectorElement);
    else if (trait.isa("NativeTrait") &&
             (cppName != "TypedAttr" || !kind.selfType))
      importer.implement(trait, record, kind.implementations,
                         getOwnerName(kind), index);
  }
  return isTyped && !kind.isType;
}

void Importer::importKind(Record record) {
  size_t index = dialect.kinds.size();
  StringRef mnemonic = record.getText("mnemonic");
  KindDefinition &kind = *unwrap(
      (record.isa("TypeDef") ? graftDialectAddType : graftDialectAddAttribute)(
          handle, wrap(mnemonic)));
  std::string owner = getOwnerName(kind);
  kind.documentation = {record.getText("summary").str(),
                        record.getText("description").str()};
  for (const Argument &parameter : record.getDag("parameters"))
    addParameter(*this, record, parameter, kind, index);
  kind.isEnum = record.isa("EnumAttr") && kind.parameters.size() == 1 &&
                kind.parameters.front().constraint.getEnum();
  bool isTyped = addTraits(*this, record, kind, index);
  if (record.getNumber("genMnemonicAlias"))
    graftKindDefinitionSetAlias(wrap(&kind), wrap(mnemonic));
  if (record.getNumber("genVerifyDecl"))
    holes.addOwn(Hole::Sort::Kind, owner, index, "verifier");

  StringRef format = record.getText("assemblyFormat");
  addDirectives(format, owner);
  std::string gap = findSyntaxGap(catalog, record);
  if (!gap.empty())
    format = "";
  else if (Error error =
               format.empty() ? nullptr : tryFormat(kind, format, holes))
    gap = error->message;
  if (gap.empty())
    return;
  holes.addOwn(Hole::Sort::Kind, owner, index, "syntax", gap);
  holes.kinds.push_back({index, format.str(), isTyped});
}
