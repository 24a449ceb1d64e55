// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_EXTENT_H
#define GRAFT_REGISTRATION_EXTENT_H

#include "Support/Handles.h"

namespace graft {

/// What a type or an attribute comes to when it is written out without aliases.
/// A recursive type counts as its name.
struct Extent {
  /// Whether its text reads back as the same thing.
  enum class Fidelity : uint8_t { Exact, Unsure, Lossy };

  /// That of an instance with these parameters, of which some may be null.
  static Extent of(ArrayRef<Attribute> parameters);

  /// Why an instance cannot be so large, or nothing.
  std::string findExcess() const;

  /// Whether repeating its text would cost more than an alias takes away.
  bool wantsAlias() const { return bytes > 8192; }

  /// Runs one step of a recursion into the parameters, with enough stack to get
  /// as far as the next instances.
  void descend(function_ref<void()> step) const;

  /// More than MLIR can parse on a stack of 8 MiB.
  static constexpr unsigned maxDepth = 4096;
  static constexpr uint64_t maxParts = uint64_t{1} << 24;

  unsigned depth = 1;
  /// The most levels that lie in a row before an instance of one of our kinds.
  unsigned foreignDepth = 1;
  uint64_t parts = 1;
  /// An estimate.
  uint64_t bytes = 8;
  Fidelity fidelity = Fidelity::Exact;
};

} // namespace graft

#endif // GRAFT_REGISTRATION_EXTENT_H
