// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import mlir.graft.*;
import mlir.graft.Module;

/** Valid programs, and the pieces that they are made of. All is text, which callbacks can use. */
record Corpus(
    List<String> programs, List<Shape> shapes, List<String> types, List<String> attributes) {
  /** What a valid op has. */
  record Shape(
      String name,
      List<String> operands,
      List<String> results,
      Map<String, String> attributes,
      int regions,
      int successors) {}

  /** Kinds and values that no valid program here has. */
  private static final List<String> ODD_TYPES =
      List.of("none", "i0", "si8", "f64", "tensor<*xf32>", "memref<*xf32>", "tensor<0xi1>");

  private static final List<String> ODD_ATTRIBUTES =
      List.of(
          "unit",
          "-1",
          "99 : i8",
          "[]",
          "{a}",
          "\"\"",
          "@absent::@nested",
          "array<i32>",
          "array<i32: -1, 9>",
          "array<i64>",
          "affine_map<() -> ()>");

  /** This loads the dialects of all the programs. */
  static Corpus read(Context context) throws IOException {
    List<String> programs;
    try (InputStream file = Corpus.class.getResourceAsStream("programs.mlir")) {
      programs = List.of(new String(file.readAllBytes(), UTF_8).split("// -----", -1));
    }
    List<Shape> shapes = new ArrayList<>();
    for (String program : programs) {
      try (Module module = context.parseModule(program)) {
        module.walk(op -> shapes.add(shapeOf(op)));
      }
    }
    Set<String> types = new TreeSet<>(ODD_TYPES);
    Set<String> attributes = new TreeSet<>(ODD_ATTRIBUTES);
    for (Shape shape : shapes) {
      types.addAll(shape.results());
      attributes.addAll(shape.attributes().values());
    }
    return new Corpus(programs, shapes, List.copyOf(types), List.copyOf(attributes));
  }

  private static Shape shapeOf(Operation op) {
    Map<String, String> attributes = new TreeMap<>();
    op.attributes().forEach((name, value) -> attributes.put(name, value.toString()));
    return new Shape(
        op.name(),
        op.operandTypes().stream().map(Type::toString).toList(),
        op.resultTypes().stream().map(Type::toString).toList(),
        attributes,
        op.regions().size(),
        op.successors().size());
  }
}
