// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import org.jspecify.annotations.Nullable;

/** What an {@link Effect} acts on. It belongs to no context. */
public final class Resource {
  /** The resource of an effect that names no other: memory in general. */
  public static final Resource DEFAULT = new Resource(graftResourceGetDefault());

  /**
   * Memory that is freed when control leaves the enclosing allocation scope, as that of {@code
   * memref.alloca} is.
   */
  public static final Resource AUTOMATIC_ALLOCATION_SCOPE =
      new Resource(graftResourceGetAutomaticAllocationScope());

  final long raw;

  Resource(long raw) {
    this.raw = raw;
  }

  /**
   * {@return the custom resource of this name, the same for every caller} This takes a lock: keep
   * it.
   *
   * @param name any text but the empty one
   * @throws IllegalArgumentException if {@code name} is empty
   */
  public static Resource named(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a resource needs a name");
    }
    return new Resource(graftResourceGet(name));
  }

  /** {@return the resource's name} */
  public String name() {
    return graftResourceGetName(raw);
  }

  @Override
  @SuppressWarnings("exports")
  public boolean equals(@Nullable Object other) {
    return other instanceof Resource resource && raw == resource.raw;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(raw);
  }

  @Override
  public String toString() {
    return name();
  }
}
