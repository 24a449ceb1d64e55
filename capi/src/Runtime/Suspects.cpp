// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Suspects.h"
#include "Support/Shadow.h"

using namespace graft;

std::atomic<size_t> graft::numSuspects = 0;

/// No two ops start within this many bytes.
constexpr size_t granule = 64;
static_assert(sizeof(Operation) >= granule);

/// From its low byte up, a mark has the op's doubts, where in its granule the
/// op starts, and a hash that tells it from a later op at that address.
static Shadow<granule> marks;

constexpr uint64_t doubtBits = 0xFF;
constexpr uint64_t offsetBits = 0xFF00;

static uint64_t getOffset(const Operation *address) {
  return (reinterpret_cast<uintptr_t>(address) % granule) << 8;
}

static bool isAt(uint64_t mark, const Operation *address) {
  return mark != 0 && (mark & offsetBits) == getOffset(address);
}

/// A mark without doubts.
static uint64_t identify(Operation *op) {
  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  auto name = reinterpret_cast<uintptr_t>(op->getName().getAsOpaquePointer());
  auto location =
      reinterpret_cast<uintptr_t>(op->getLoc().getAsOpaquePointer());
  uint64_t hash = ((name * goldenRatio) ^ location) * goldenRatio;
  return (hash & ~(doubtBits | offsetBits)) | getOffset(op);
}

static uint64_t readMark(const Operation *address) {
  const auto *word = marks.find(address);
  return word ? word->load() : 0;
}

Doubts graft::getDoubts(Operation *op) {
  uint64_t mark = readMark(op);
  return mark != 0 && (mark & ~doubtBits) == identify(op) ? mark & doubtBits
                                                          : 0;
}

bool graft::isMarked(const Operation *address) {
  return isAt(readMark(address), address);
}

void graft::suspect(Operation *op, Doubts doubts) {
  if (!doubts)
    return;
  uint64_t identity = identify(op);
  auto &word = marks.get(op);
  // The count never falls short of the marks.
  ++numSuspects;
  uint64_t mark = word;
  while (!word.compare_exchange_weak(
      mark, ((mark & ~doubtBits) == identity ? mark : identity) | doubts))
    continue;
  if (mark != 0)
    --numSuspects;
}

void graft::acquit(const Operation *op, Doubts doubts) {
  auto *word = marks.find(op);
  uint64_t mark = word ? word->load() : 0;
  while (isAt(mark, op) && (mark & doubts)) {
    uint64_t rest =
        mark & doubtBits & ~uint64_t{doubts} ? mark & ~uint64_t{doubts} : 0;
    if (!word->compare_exchange_weak(mark, rest))
      continue;
    if (rest == 0)
      --numSuspects;
    return;
  }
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
