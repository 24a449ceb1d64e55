// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;
import java.util.Optional;

/** What an op declares. Its parts are in the order of their declaration. */
public final class OpDescription extends Documented {
  private final List<PartDescription> operands;
  private final List<PartDescription> results;
  private final List<PartDescription> regions;
  private final List<PartDescription> successors;
  private final List<AttributeDescription> attributes;
  private final List<String> arguments;
  private final List<String> traits;
  private final List<String> implemented;
  private final List<String> parents;
  private final Optional<String> implicitTerminator;
  private final List<TypeRuleDescription> typeRules;
  private final List<String> checks;
  private final List<EffectDescription> effects;
  private final List<PatternDescription> canonicalizations;
  private final String syntax;
  private final Optional<String> format;
  private final boolean hasVerifier;
  private final boolean hasFolder;

  OpDescription(Entry entry) {
    super(entry);
    operands = entry.list("operands", PartDescription::new);
    results = entry.list("results", PartDescription::new);
    regions = entry.list("regions", PartDescription::new);
    successors = entry.list("successors", PartDescription::new);
    attributes = entry.list("attributes", AttributeDescription::new);
    arguments = entry.strings("arguments");
    traits = entry.strings("traits");
    implemented = entry.strings("implements");
    parents = entry.strings("parents");
    implicitTerminator = entry.findString("implicitTerminator");
    typeRules = entry.list("typeRules", TypeRuleDescription::new);
    checks = entry.strings("checks");
    effects = entry.list("effects", EffectDescription::new);
    canonicalizations = entry.list("canonicalizations", PatternDescription::new);
    syntax = entry.string("syntax");
    format = entry.findString("format");
    hasVerifier = entry.flag("hasVerifier");
    hasFolder = entry.flag("hasFolder");
  }

  /** {@return its operands} */
  public List<PartDescription> operands() {
    return operands;
  }

  /** {@return its results} */
  public List<PartDescription> results() {
    return results;
  }

  /** {@return its regions} */
  public List<PartDescription> regions() {
    return regions;
  }

  /** {@return its successors} */
  public List<PartDescription> successors() {
    return successors;
  }

  /** {@return its inherent attributes} */
  public List<AttributeDescription> attributes() {
    return attributes;
  }

  /**
   * {@return the names of its operands and attributes together, in the order of their declaration}
   */
  public List<String> arguments() {
    return arguments;
  }

  /** {@return ODS's names for the stock traits that it has, as in {@code Commutative}} */
  public List<String> traits() {
    return traits;
  }

  /**
   * {@return the names of the interfaces that it has, MLIR's and anyone's, and of the traits that
   * dialects declare}
   */
  public List<String> implemented() {
    return implemented;
  }

  /** {@return the full names of the ops that may hold it} If there are none, any may. */
  public List<String> parents() {
    return parents;
  }

  /** {@return the full name of the terminator that its syntax may leave out} */
  public Optional<String> implicitTerminator() {
    return implicitTerminator;
  }

  /** {@return the rules that tie its types to one another} */
  public List<TypeRuleDescription> typeRules() {
    return typeRules;
  }

  /** {@return the summaries of the predicates on the whole op that it has from TableGen} */
  public List<String> checks() {
    return checks;
  }

  /**
   * {@return the memory effects that it declares} Those that a callback gives are not among them.
   */
  public List<EffectDescription> effects() {
    return effects;
  }

  /** {@return its canonicalization patterns} */
  public List<PatternDescription> canonicalizations() {
    return canonicalizations;
  }

  /**
   * {@return how it is written: {@code generic}, {@code format}, {@code function} or {@code
   * custom}}
   */
  public String syntax() {
    return syntax;
  }

  /** {@return its declarative format, if it has one} */
  public Optional<String> format() {
    return format;
  }

  /** {@return whether it has a verifier of its own} */
  public boolean hasVerifier() {
    return hasVerifier;
  }

  /** {@return whether it folds} */
  public boolean hasFolder() {
    return hasFolder;
  }
}
