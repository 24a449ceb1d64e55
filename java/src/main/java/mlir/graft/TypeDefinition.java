// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** A kind of type under definition. {@link Type#of} gives its instances. */
public final class TypeDefinition extends KindDefinition<TypeDefinition> {
  TypeDefinition() {}

  /** MemRefElementTypeInterface. */
  public TypeDefinition memRefElement() {
    return add(kind -> graftKindDefinitionAddRole(kind, GraftTypeRoleMemRefElement));
  }

  /** VectorElementTypeInterface. */
  public TypeDefinition vectorElement() {
    return add(kind -> graftKindDefinitionAddRole(kind, GraftTypeRoleVectorElement));
  }

  /**
   * Gives every type of the kind one layout, with no callback. {@link DataLayout#model} is for one
   * that depends on the parameters. {@link Dialect.Builder#build} reports mistakes.
   *
   * @param alignment in bytes, and a power of two
   */
  public TypeDefinition dataLayout(long sizeInBits, long alignment) {
    return add(kind -> graftKindDefinitionSetDataLayout(kind, sizeInBits, alignment));
  }

  /**
   * Gives the type an interface, such as that of {@link Sroa#destructurable} or {@link
   * DataLayout#model}.
   */
  public TypeDefinition implement(TypeModel model) {
    return add(model.addTo);
  }

  @Override
  TypeDefinition self() {
    return this;
  }
}
