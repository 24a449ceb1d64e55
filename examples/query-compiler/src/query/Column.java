// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A column in direct buffers, which compiled code uses in place. There is one for each part that
 * {@link Lowering} gives a value: a decimal's low and high words, and last a nullable's flag.
 */
public final class Column {
  private final Field field;
  private final List<ByteBuffer> buffers = new ArrayList<>();

  Column(Field field, int rows) {
    this.field = field;
    switch (field.type().kind()) {
      case BOOLEAN -> allocate(rows, 1);
      case INTEGER -> allocate(rows, Long.BYTES);
      case DECIMAL -> {
        allocate(rows, Long.BYTES);
        allocate(rows, Long.BYTES);
      }
    }
    if (field.nullable()) {
      allocate(rows, 1);
    }
  }

  /** A {@link Boolean}, a {@link BigDecimal} or null. */
  public Object get(int row) {
    if (field.nullable() && flags().get(row) != 0) {
      return null;
    }
    return switch (field.type().kind()) {
      case BOOLEAN -> buffers.get(0).get(row) != 0;
      case INTEGER -> BigDecimal.valueOf(word(0, row));
      case DECIMAL -> {
        byte[] bytes = ByteBuffer.allocate(16).putLong(word(1, row)).putLong(word(0, row)).array();
        yield new BigDecimal(new BigInteger(bytes), field.type().scale());
      }
    };
  }

  /** Throws for a value that the field cannot hold. Null sets only the flag. */
  public void set(int row, Object value) {
    if (value == null) {
      flags().put(row, (byte) 1);
      return;
    }
    switch (field.type().kind()) {
      case BOOLEAN -> buffers.get(0).put(row, (byte) ((Boolean) value ? 1 : 0));
      case INTEGER -> setWord(0, row, ((BigDecimal) value).longValueExact());
      case DECIMAL -> {
        BigInteger digits = ((BigDecimal) value).setScale(field.type().scale()).unscaledValue();
        setWord(1, row, digits.shiftRight(64).longValueExact());
        setWord(0, row, digits.longValue());
      }
    }
    if (field.nullable()) {
      flags().put(row, (byte) 0);
    }
  }

  List<ByteBuffer> buffers() {
    return buffers;
  }

  private void allocate(int rows, int width) {
    buffers.add(
        ByteBuffer.allocateDirect(Math.multiplyExact(rows, width)).order(ByteOrder.nativeOrder()));
  }

  private ByteBuffer flags() {
    if (!field.nullable()) {
      throw new IllegalArgumentException("the column is not nullable");
    }
    return buffers.get(buffers.size() - 1);
  }

  private long word(int part, int row) {
    return buffers.get(part).getLong(row * Long.BYTES);
  }

  private void setWord(int part, int row, long word) {
    buffers.get(part).putLong(row * Long.BYTES, word);
  }
}
