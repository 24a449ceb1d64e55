// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Cycles.h"
#include "Registration/DefinedKind.h"
#include "Runtime/ContextState.h"
#include "llvm/ADT/SCCIterator.h"

#include <deque>

using namespace graft;

namespace {
/// Finding one type's cycle finds those of all that it reaches.
struct KnownCycles {
  std::mutex mutex;
  DenseMap<Type, std::shared_ptr<const Cycle>> byMember;
};

/// A recursive type, and those that its body names.
struct Node {
  Type type;
  SmallVector<Node *, 2> held;
  /// The number of those, from the first on, that a stand-in can replace.
  size_t numReplaceable = 0;
};
} // namespace

template <>
struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;

  static Node *getEntryNode(Node *node) { return node; }
  static Node **child_begin(Node *node) { return node->held.begin(); }
  static Node **child_end(Node *node) { return node->held.end(); }
};

static bool hasBody(Type type) {
  const Parameters *parameters = Parameters::of(type);
  return parameters && parameters->hasBody;
}

/// Another dialect's recursive type cannot be rebuilt, and is stored as text.
static bool isOpaque(Type type) {
  return hasBody(type) || type.hasTrait<TypeTrait::IsMutable>();
}

/// What bytecode stores as a part of `attribute`, although no replacement can
/// change it and keep the attribute's identity. Null for most.
static Attribute getFixedPart(Attribute attribute) {
  if (auto distinct = dyn_cast<DistinctAttr>(attribute))
    return distinct.getReferencedAttr();
  return isa<StringAttr, DenseElementsAttr>(attribute)
             ? TypeAttr::get(cast<TypedAttr>(attribute).getType())
             : nullptr;
}

/// Visits the types with bodies in `roots`, and returns the fixed parts there.
static SmallVector<Attribute> scan(ArrayRef<Attribute> roots,
                                   function_ref<void(Type)> visit) {
  SmallVector<Attribute> fixed;
  AttrTypeWalker walker;
  walker.addWalk([&](Attribute attribute) {
    Attribute part = getFixedPart(attribute);
    if (part)
      fixed.push_back(part);
    return part ? WalkResult::skip() : WalkResult::advance();
  });
  walker.addWalk([&](Type type) {
    if (hasBody(type))
      visit(type);
    return isOpaque(type) ? WalkResult::skip() : WalkResult::advance();
  });
  for (Attribute root : roots)
    if (root)
      walker.walk<WalkOrder::PreOrder>(root);
  return fixed;
}

/// `start` comes first, and then the types in it whose cycles are not known.
static std::deque<Node> explore(Type start, const KnownCycles &known) {
  std::deque<Node> nodes = {{start}};
  DenseMap<Type, Node *> byType = {{start, &nodes.front()}};
  for (size_t next = 0; next < nodes.size(); ++next) {
    Node &holder = nodes[next];
    auto hold = [&](Type type) {
      if (known.byMember.contains(type))
        return;
      Node *&node = byType[type];
      if (!node)
        node = &nodes.emplace_back(Node{type});
      holder.held.push_back(node);
    };
    const Parameters &parameters = *Parameters::of(holder.type);
    parameters.extent.descend([&] {
      SmallVector<Attribute> fixed = scan(parameters.values, hold);
      holder.numReplaceable = holder.held.size();
      while (!fixed.empty())
        fixed = scan(fixed, hold);
    });
  }
  return nodes;
}

static std::pair<StringRef, StringRef> getName(Type type) {
  const Parameters &parameters = *Parameters::of(type);
  return {parameters.kind->definition.name,
          cast<StringAttr>(parameters.values.front()).strref()};
}

static AttrTypeReplacer getReplacer(const DenseMap<Type, Type> &standIns) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Type each) -> AttrTypeReplacer::ReplaceFnResult<Type> {
        if (!isOpaque(each))
          return std::nullopt;
        return std::pair(standIns.lookup_or(each, each), WalkResult::skip());
      });
  return replacer;
}

static Cycle cut(ArrayRef<Node *> nodes) {
  auto types = llvm::map_to_vector(nodes, std::mem_fn(&Node::type));
  llvm::sort(types,
             [](Type lhs, Type rhs) { return getName(lhs) < getName(rhs); });
  DenseMap<Type, Type> standIns;
  for (Type type : types) {
    const Parameters &parameters = *Parameters::of(type);
    standIns[type] = parameters.kind->getNamed(
        cast<StringAttr>(parameters.values.front()), /*isStandIn=*/true);
  }
  Cycle cycle = {{types.begin(), types.end()}};
  for (const Node *node : nodes)
    for (const Node *fixed : llvm::drop_begin(node->held, node->numReplaceable))
      if (standIns.contains(fixed->type))
        return cycle;

  AttrTypeReplacer replacer = getReplacer(standIns);
  for (Type type : types) {
    const Parameters &parameters = *Parameters::of(type);
    SmallVector<Attribute> values(parameters.values);
    parameters.extent.descend([&] {
      for (Attribute &value : values)
        value = value ? replacer.replace(value) : value;
    });
    cycle.members.push_back({standIns[type], std::move(values)});
  }
  return cycle;
}

static KnownCycles &getKnown(MLIRContext *context) {
  return *ContextState::lookup(context)->findPart<KnownCycles>();
}

void graft::expectCycles(MLIRContext *context) {
  ContextState::get(context).getPart<KnownCycles>();
}

std::shared_ptr<const Cycle> graft::openCycle(Type type) {
  KnownCycles &known = getKnown(type.getContext());
  std::scoped_lock lock(known.mutex);
  if (auto cycle = known.byMember.lookup(type))
    return cycle;
  std::deque<Node> nodes = explore(type, known);
  for (auto each = llvm::scc_begin(&nodes.front()); !each.isAtEnd(); ++each) {
    auto cycle = std::make_shared<const Cycle>(cut(*each));
    for (const Node *node : *each)
      known.byMember[node->type] = cycle;
  }
  return known.byMember.lookup(type);
}

DictionaryAttr graft::restoreStandIns(DictionaryAttr original,
                                      DictionaryAttr edited) {
  DenseMap<Type, Type> standIns;
  original.walk<WalkOrder::PreOrder>([&](Type type) {
    if (const Parameters *own = Parameters::of(type); own && own->isStandIn)
      standIns[own->kind->getNamed(cast<StringAttr>(own->values.front()))] =
          type;
    return isOpaque(type) ? WalkResult::skip() : WalkResult::advance();
  });
  return standIns.empty()
             ? edited
             : cast<DictionaryAttr>(getReplacer(standIns).replace(edited));
}

void graft::forgetCycles(MLIRContext *context) {
  KnownCycles &known = getKnown(context);
  std::scoped_lock lock(known.mutex);
  known.byMember.clear();
}
