// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;

/** An enum or a bit enum. */
public final class EnumDescription extends Documented {
  /** One case of an enum. */
  public static final class Case {
    private final String keyword;
    private final long value;

    private Case(Entry entry) {
      keyword = entry.string("keyword");
      value = entry.number("value");
    }

    /** {@return how it is written} */
    public String keyword() {
      return keyword;
    }

    /** {@return its value as it was declared} */
    public long value() {
      return value;
    }

    @Override
    public String toString() {
      return keyword + " = " + value;
    }
  }

  private final long width;
  private final boolean isBits;
  private final String separator;
  private final List<Case> cases;

  EnumDescription(Entry entry) {
    super(entry);
    width = entry.number("width");
    isBits = entry.flag("isBits");
    separator = entry.string("separator");
    cases = entry.list("cases", Case::new);
  }

  /** {@return how many bits its integer has} */
  public long width() {
    return width;
  }

  /** {@return whether its values are sets of bits} */
  public boolean isBits() {
    return isBits;
  }

  /** {@return what is printed between the bits of a bit enum} */
  public String separator() {
    return separator;
  }

  /** {@return its cases, in the order of their declaration} */
  public List<Case> cases() {
    return cases;
  }
}
