// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import java.util.List;
import java.util.stream.IntStream;

/** Columns of one length. */
public final class Table {
  private final List<Field> fields;
  private final List<Column> columns;
  private final int size;

  /** A table of zeros. */
  public Table(List<Field> fields, int size) {
    this.fields = List.copyOf(fields);
    this.columns = fields.stream().map(field -> new Column(field, size)).toList();
    this.size = size;
  }

  public List<Field> fields() {
    return fields;
  }

  public List<Column> columns() {
    return columns;
  }

  public int size() {
    return size;
  }

  /** The values of the first {@code count} rows. */
  public List<List<Object>> rows(int count) {
    return IntStream.range(0, count)
        .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
        .toList();
  }
}
