// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.Optional;

/** A memory effect that an op always has. */
public final class EffectDescription {
  private final String kind;
  private final Optional<String> target;
  private final String resource;

  EffectDescription(Entry entry) {
    kind = entry.string("kind");
    target = entry.findString("target");
    resource = entry.string("resource");
  }

  /** {@return what it does: {@code Allocate}, {@code Free}, {@code Read} or {@code Write}} */
  public String kind() {
    return kind;
  }

  /** {@return the part of the op that it is on, if any} */
  public Optional<String> target() {
    return target;
  }

  /** {@return the name of the resource that it is in} */
  public String resource() {
    return resource;
  }

  @Override
  public String toString() {
    return kind + target.map(part -> " on " + part).orElse("") + " in " + resource;
  }
}
