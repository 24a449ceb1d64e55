// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * PtrLikeTypeInterface: a type that holds an address, as a memref does. The {@code ptr} dialect
 * converts it to and from a bare pointer, and a {@link MemorySpaceCast} takes it.
 */
public final class PtrLike {
  /** PtrLikeTypeInterface, for {@link Type#hasInterface} and {@link TypeConstraint#ofInterface}. */
  public static final Interface<Type> INTERFACE =
      new Interface<>(Subject.TYPE, graftInterfaceGetPtrLike());

  /**
   * What makes a type a pointer.
   *
   * @param memorySpace empty for the default space
   * @param element empty for an opaque pointer
   * @param hasMetadata whether a value holds more than its address
   */
  public record Pointer(
      Optional<Attribute> memorySpace, Optional<Type> element, boolean hasMetadata) {
    /**
     * Describes a pointer, and refuses null.
     *
     * @param memorySpace empty for the default space
     * @param element empty for an opaque pointer
     * @param hasMetadata whether a value holds more than its address
     */
    public Pointer {
      requireNonNull(memorySpace);
      requireNonNull(element);
    }
  }

  /** Makes another type of a pointer's kind. */
  @FunctionalInterface
  public interface Cloning {
    /**
     * {@return the type like {@code type} with this memory space and element, or empty if there is
     * none}
     *
     * @param type a type of the model's kind
     * @param memorySpace empty for the default space
     * @param element empty for an opaque pointer
     */
    Optional<? extends Type> cloneWith(
        Type type, Optional<Attribute> memorySpace, Optional<Type> element);
  }

  /** Makes a type a pointer. */
  public static final class Model extends TypeModel {
    private final GraftPtrLikeModel callbacks;

    private Model(GraftPtrLikeModel callbacks) {
      super(callbacks.addedBy(Native::graftKindDefinitionAddPtrLike));
      this.callbacks = callbacks;
    }

    /**
     * Sets what makes another type of this kind. Without this, no type is like this one in another
     * memory space.
     *
     * @param callback gives the type with another memory space or element
     * @return a new model, with this callback
     */
    public Model cloneWith(Cloning callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.clone(
              (scope, type, memorySpace, element, clone) ->
                  Uniqued.answer(
                      clone,
                      mlirTypeGetContext(type),
                      callback.cloneWith(
                          new Type(scope, type),
                          Attribute.optional(scope, memorySpace),
                          Type.optional(scope, element)))));
    }
  }

  private PtrLike() {}

  /**
   * {@return the model of a type that is a pointer}
   *
   * @param describe reads the facts off a type's parameters
   */
  public static Model model(Function<Type, Pointer> describe) {
    requireNonNull(describe);
    return new Model(
        new GraftPtrLikeModel()
            .describe(
                (scope, type, memorySpace, element, hasMetadata) -> {
                  Pointer pointer = Answers.given(describe.apply(new Type(scope, type)));
                  long context = mlirTypeGetContext(type);
                  Uniqued.answer(memorySpace, context, pointer.memorySpace());
                  Uniqued.answer(element, context, pointer.element());
                  writeBool(hasMetadata, pointer.hasMetadata());
                }));
  }

  /**
   * {@return the memory space, the element and the metadata of any pointer type}
   *
   * @param type a stock pointer type, such as a memref, or one of your own
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface, or {@code
   *     CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Pointer describe(Type type) {
    long raw = type.handle();
    long[] memorySpace = new long[1];
    long[] element = new long[1];
    long hasMetadata =
        type.scope.ask(out -> graftTypeDescribePointer(raw, memorySpace, element, out));
    return new Pointer(
        Attribute.optional(type.scope, memorySpace[0]),
        Type.optional(type.scope, element[0]),
        hasMetadata != 0);
  }

  /**
   * {@return the type like {@code type} in another memory space, or empty if there is none}
   *
   * @param type a stock pointer type, such as a memref, or one of your own
   * @param memorySpace the attribute that names the space
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface, or {@code
   *     CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalArgumentException if the two belong to different contexts
   * @throws IllegalStateException if either has ended
   */
  public static Optional<Type> withMemorySpace(Type type, Attribute memorySpace) {
    return in(type, memorySpace.handleFor(type.contextHandle()));
  }

  /**
   * {@return the type like {@code type} in the default memory space, or empty if there is none}
   *
   * @param type a stock pointer type, such as a memref, or one of your own
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface, or {@code
   *     CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Optional<Type> withDefaultMemorySpace(Type type) {
    return in(type, 0);
  }

  private static Optional<Type> in(Type type, long memorySpace) {
    long raw = type.handle();
    return Type.optional(
        type.scope, type.scope.ask(out -> graftTypeGetWithMemorySpace(raw, memorySpace, out)));
  }
}
