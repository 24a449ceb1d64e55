// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;

/** A rule that ties the types of an op's parts to one another. */
public final class TypeRuleDescription {
  private final String summary;
  private final List<String> names;
  private final boolean isEquality;

  TypeRuleDescription(Entry entry) {
    summary = entry.string("summary");
    names = entry.strings("names");
    isEquality = entry.flag("isEquality");
  }

  /** {@return what completes "failed to verify that ..."} */
  public String summary() {
    return summary;
  }

  /** {@return the parts that it is about} */
  public List<String> names() {
    return names;
  }

  /** {@return whether it says that their types are equal} Otherwise a callback decides. */
  public boolean isEquality() {
    return isEquality;
  }

  @Override
  public String toString() {
    return summary;
  }
}
