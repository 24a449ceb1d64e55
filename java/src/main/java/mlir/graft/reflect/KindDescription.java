// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;
import java.util.Optional;

/** What a kind of type or attribute declares. */
public final class KindDescription extends Documented {
  private final List<AttributeDescription> parameters;
  private final List<String> implemented;
  private final Optional<String> selfType;
  private final boolean isRecursive;
  private final boolean isEnum;
  private final boolean hasVerifier;
  private final String syntax;
  private final Optional<String> format;

  KindDescription(Entry entry) {
    super(entry);
    parameters = entry.list("parameters", AttributeDescription::new);
    implemented = entry.strings("implements");
    selfType = entry.findString("selfType");
    isRecursive = entry.flag("isRecursive");
    isEnum = entry.flag("isEnum");
    hasVerifier = entry.flag("hasVerifier");
    syntax = entry.string("syntax");
    format = entry.findString("format");
  }

  /** {@return its parameters, in order} */
  public List<AttributeDescription> parameters() {
    return parameters;
  }

  /**
   * {@return the names of the interfaces that it has, MLIR's and anyone's, and of the traits that
   * dialects declare}
   */
  public List<String> implemented() {
    return implemented;
  }

  /** {@return the parameter that is the type of a typed attribute} */
  public Optional<String> selfType() {
    return selfType;
  }

  /** {@return whether it is a type that is identified by a name} */
  public boolean isRecursive() {
    return isRecursive;
  }

  /** {@return whether it is an attribute whose one parameter is an enum} */
  public boolean isEnum() {
    return isEnum;
  }

  /** {@return whether it has a verifier of its own} */
  public boolean hasVerifier() {
    return hasVerifier;
  }

  /**
   * {@return how it is written: {@code default}, {@code format} or {@code custom}; or {@code
   * verbatim}, if its syntax is an open hole and so its text is kept as it is}
   */
  public String syntax() {
    return syntax;
  }

  /** {@return its declarative format, if it has one} */
  public Optional<String> format() {
    return format;
  }
}
