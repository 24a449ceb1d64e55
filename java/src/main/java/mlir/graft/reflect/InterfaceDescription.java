// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;

/** An interface or a trait that a dialect declares. */
public final class InterfaceDescription extends Documented {
  /** One function pointer of a table. */
  public static final class Method {
    private final String name;
    private final boolean hasDefault;

    private Method(Entry entry) {
      name = entry.string("name");
      hasDefault = entry.flag("hasDefault");
    }

    /** {@return its name in the interface} */
    public String name() {
      return name;
    }

    /** {@return whether an implementation may leave it out} */
    public boolean hasDefault() {
      return hasDefault;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private final String subject;
  private final boolean isTrait;
  private final List<String> bases;
  private final boolean hasVerifier;
  private final List<Method> methods;

  InterfaceDescription(Entry entry) {
    super(entry);
    subject = entry.string("subject");
    isTrait = entry.flag("isTrait");
    bases = entry.strings("bases");
    hasVerifier = entry.flag("hasVerifier");
    methods = entry.list("methods", Method::new);
  }

  /** {@return what it is for: {@code op}, {@code type}, {@code attribute} or {@code dialect}} */
  public String subject() {
    return subject;
  }

  /** {@return whether it is a trait} */
  public boolean isTrait() {
    return isTrait;
  }

  /** {@return the names of the interfaces that come with it} */
  public List<String> bases() {
    return bases;
  }

  /** {@return whether it has a verifier} */
  public boolean hasVerifier() {
    return hasVerifier;
  }

  /**
   * {@return the methods of its C table, in order} An interface of Java or Rust objects lists none.
   */
  public List<Method> methods() {
    return methods;
  }
}
