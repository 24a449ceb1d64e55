// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;

/**
 * A copy of a {@link Location}, which outlives its context and belongs to no thread. It is one of
 * the records here, a {@link Location.FileRange}, a {@link Location.Unknown} or a {@link
 * Location.Opaque}.
 *
 * <p>A copy has at most 64 levels and 1,024 parts, so code may recurse over it. An {@link Elided}
 * stands for what lies beyond.
 */
public sealed interface SourceLocation extends Serializable
    permits Location.Unknown,
        Location.FileRange,
        Location.Opaque,
        SourceLocation.Named,
        SourceLocation.CallSite,
        SourceLocation.Fused,
        SourceLocation.Elided {
  /**
   * A name for a location.
   *
   * @param name such as a variable's
   * @param child what is named, which may be unknown
   */
  record Named(String name, SourceLocation child) implements SourceLocation {
    /**
     * Refuses null.
     *
     * @param name such as a variable's
     * @param child what is named
     */
    public Named {
      requireNonNull(name);
      requireNonNull(child);
    }
  }

  /**
   * Code that was inlined, or called, somewhere.
   *
   * @param callee where the code is
   * @param caller where the call is
   */
  record CallSite(SourceLocation callee, SourceLocation caller) implements SourceLocation {
    /**
     * Refuses null.
     *
     * @param callee where the code is
     * @param caller where the call is
     */
    public CallSite {
      requireNonNull(callee);
      requireNonNull(caller);
    }
  }

  /**
   * Several locations that one op stands for.
   *
   * @param locations in MLIR's order
   * @param metadata at most 256 bytes of the text of the attribute that says why, or else empty
   */
  record Fused(List<SourceLocation> locations, String metadata) implements SourceLocation {
    /**
     * Copies the list.
     *
     * @param locations in MLIR's order
     * @param metadata the text of the attribute that says why, or else empty
     */
    public Fused {
      locations = List.copyOf(locations);
      requireNonNull(metadata);
    }
  }

  /** One or more locations for which the copy had no room. */
  record Elided() implements SourceLocation {}
}
