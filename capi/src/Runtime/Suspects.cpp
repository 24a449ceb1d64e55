// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Suspects.h"

#include <mutex>

using namespace graft;

std::atomic<size_t> graft::numSuspects = 0;

namespace {
struct Mark {
  /// These tell the op from a later one at its address.
  const void *name = nullptr;
  LocationAttr location;
  Doubts doubts = 0;

  bool isFor(Operation *op) const {
    return name == op->getName().getAsOpaquePointer() &&
           location == LocationAttr(op->getLoc());
  }
};

struct Shard {
  std::mutex mutex;
  DenseMap<const Operation *, Mark> marks;
};

/// Where the mark of one address is, if it has one.
struct Bucket {
  explicit Bucket(const Operation *op);

  /// How many marks have this hash.
  std::atomic<uint32_t> *count;
  Shard *shard;

  bool isEmpty() const { return count->load(std::memory_order_relaxed) == 0; }
};
} // namespace

Bucket::Bucket(const Operation *op) {
  static std::array<std::atomic<uint32_t>, size_t{1} << 16> counts;
  // Never freed: other threads may be at work when the process ends.
  static auto &shards = *new std::array<Shard, 64>();
  unsigned hash = DenseMapInfo<const Operation *>::getHashValue(op);
  count = &counts[hash % counts.size()];
  // A map hashes by the low bits, so its shard is chosen by others.
  shard = &shards[(reinterpret_cast<uintptr_t>(op) >> 20) % shards.size()];
}

Doubts graft::getDoubts(Operation *op) {
  Bucket bucket(op);
  if (bucket.isEmpty())
    return 0;
  std::scoped_lock lock(bucket.shard->mutex);
  Mark mark = bucket.shard->marks.lookup(op);
  return mark.isFor(op) ? mark.doubts : 0;
}

bool graft::isMarked(const Operation *address) {
  Bucket bucket(address);
  if (bucket.isEmpty())
    return false;
  std::scoped_lock lock(bucket.shard->mutex);
  return bucket.shard->marks.contains(address);
}

void graft::suspect(Operation *op, Doubts doubts) {
  Bucket bucket(op);
  std::scoped_lock lock(bucket.shard->mutex);
  auto [entry, isNew] = bucket.shard->marks.try_emplace(op);
  if (isNew) {
    ++*bucket.count;
    ++numSuspects;
  }
  Mark &mark = entry->second;
  if (!mark.isFor(op))
    mark = {op->getName().getAsOpaquePointer(), op->getLoc()};
  mark.doubts |= doubts;
}

void graft::acquit(const Operation *op, Doubts doubts) {
  Bucket bucket(op);
  if (bucket.isEmpty())
    return;
  std::scoped_lock lock(bucket.shard->mutex);
  auto entry = bucket.shard->marks.find(op);
  if (entry == bucket.shard->marks.end())
    return;
  entry->second.doubts &= ~doubts;
  if (entry->second.doubts)
    return;
  bucket.shard->marks.erase(entry);
  --*bucket.count;
  --numSuspects;
}

void graft::acquitAllIn(Operation *root) {
  if (hasSuspects())
    forEachOp(root, [](Operation *op) { acquit(op); });
}

void graft::spreadDoubts(Operation *op) {
  if (!(getDoubts(op) & DoubtContents))
    return;
  forEachOp(op, [](Operation *nested) {
    suspect(nested, DoubtAll);
    acquit(nested, DoubtContents);
  });
}
