// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import generated.Shapes;
import java.nio.file.Path;
import java.util.List;
import mlir.graft.Dialect;
import mlir.graft.InferType;
import mlir.graft.TableGen;

/** The dialect from which the build has generated {@link Shapes}. */
final class ShapesDialect {
  private static final TableGen FILE =
      TableGen.read(
          Path.of(
              System.getProperty("graft.root"), "java/src/test/resources/mlir/graft/Shapes.td"));

  private ShapesDialect() {}

  static Dialect.Builder builder() {
    InferType.Model picking =
        InferType.model(
            (adaptor, verdict) -> {
              Shapes.Pick.Adaptor pick = new Shapes.Pick.Adaptor(adaptor);
              return List.of((pick.side() == Shapes.Side.LEFT ? pick.left() : pick.right()).type());
            });
    return Dialect.builder(Shapes.NAME)
        .importTableGen(FILE)
        .amendOp("pick", op -> op.implement(picking));
  }
}
