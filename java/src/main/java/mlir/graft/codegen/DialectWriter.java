// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import mlir.graft.reflect.DialectDescription;
import mlir.graft.reflect.OpDescription;

/** Writes the file of one dialect. */
final class DialectWriter {
  private DialectWriter() {}

  static String write(Outline outline, Mappings mappings) {
    DialectDescription dialect = outline.dialect;
    Source out = new Source();
    out.doc(Doc.describing("The dialect", dialect));
    // For linters of style. It silences nothing in javac.
    out.line("@SuppressWarnings(\"all\")");
    out.open("public final class " + outline.className);
    out.doc(new Doc("The name of the dialect."))
        .line("public static final String NAME = " + Text.literal(dialect.name()) + ";");
    out.blank().line("private " + outline.className + "() {}");

    Names methods = Names.ofMembers();
    for (OpDescription op : dialect.ops()) {
      BuilderWriter builder = new BuilderWriter(out, op, outline.nameOf(op), mappings);
      builder.writeMethods(methods.member(outline.mnemonic(op)));
      new ViewWriter(out, op, outline.nameOf(op), mappings).write(builder::writeOptions);
    }
    dialect.enums().forEach(each -> EnumWriter.write(out, each, outline.nameOf(each)));
    outline.types.forEach(
        kind -> new KindWriter(out, kind, outline.nameOf(kind), "Type", mappings).write());
    outline.attributes.forEach(
        kind -> new KindWriter(out, kind, outline.nameOf(kind), "Attribute", mappings).write());
    out.close();
    return out.inPackage(outline.packageName);
  }
}
