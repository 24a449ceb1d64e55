// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.BiConsumer;
import mlir.graft.internal.*;

/**
 * An interface or a trait under definition. {@link Dialect.Builder#build} reports mistakes.
 *
 * @param <S> what it is for: {@link Operation}, {@link Type}, {@link Attribute} or {@link Dialect}
 */
public final class InterfaceDefinition<S> extends Steps<InterfaceDefinition<S>> {
  private final Subject<S> subject;

  InterfaceDefinition(Subject<S> subject) {
    this.subject = subject;
  }

  /**
   * Says that what implements this interface must also have another. A trait comes by itself; any
   * other base must be implemented too, even if one Java interface extends the other.
   *
   * @param base one of your own, or one of MLIR's
   * @return this definition
   */
  public InterfaceDefinition<S> base(Interface<S> base) {
    long raw = base.raw;
    return add(iface -> graftInterfaceDefinitionAddBase(iface, raw));
  }

  /**
   * Adds a check of all that has the interface, in whatever language, after those of its bases. It
   * runs before an op's own verifiers, and after those of a kind. For a C++ op only {@link
   * Operation#verify} runs it, and for a C++ kind nothing does. A dialect interface can have none.
   *
   * @param verifier is given what has the interface, and a verdict that takes a rejection
   * @return this definition
   */
  public InterfaceDefinition<S> verifier(BiConsumer<? super S, Verdict> verifier) {
    return add(
        Native::graftInterfaceDefinitionAddVerifier,
        subject.verifying.of(requireNonNull(verifier)));
  }

  /**
   * Adds a check that runs after nested ops have been verified. It is only for ops.
   *
   * @param verifier is given each op that has the interface
   * @return this definition
   */
  public InterfaceDefinition<S> regionVerifier(Verifier verifier) {
    return add(
        Native::graftInterfaceDefinitionAddVerifier,
        new GraftInterfaceVerifierModel().verifyRegions(OpDefinition.verifying(verifier)::call));
  }

  /**
   * Documents the interface.
   *
   * @param summary one line of plain text, or empty
   * @param description Markdown, or empty
   * @return this definition
   */
  public InterfaceDefinition<S> documentation(String summary, String description) {
    return document(Native::graftInterfaceDefinitionSetDocumentation, summary, description);
  }

  @Override
  InterfaceDefinition<S> self() {
    return this;
  }
}
