package dev.cobtab.codec;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DatePattern;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.util.Arrays;

/** A date or timestamp, held as the text or the digits that another codec reads. */
final class DateCodec implements Codec {
    private static final DatePattern DB2_TIMESTAMP = new DatePattern("DB2");

    private final Codec text;
    private final DatePattern pattern;
    private final ColumnType type;
    private final boolean fromNumber;

    DateCodec(Codec text, DatePattern pattern, ColumnType type) {
        this.text = text;
        this.pattern = pattern;
        this.type = type;
        fromNumber = text instanceof DigitsCodec;
    }

    @Override
    public ColumnType type() {
        return type;
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public int usedLength(byte[] data, int at) {
        return text.usedLength(data, at);
    }

    @Override
    public void decode(byte[] data, int[] starts, int offset, int from, int to, Vector out, DecodeError.Sink errors) {
        TextVector texts = (TextVector) text.type().newVector();
        texts.reset(to - from);
        text.decode(
                data,
                Arrays.copyOfRange(starts, from, to),
                offset,
                0,
                to - from,
                texts,
                (row, error) -> errors.add(from + row, error));
        for (int row = 0; row < to - from; row++) {
            long micros = pattern.parse(texts.bytes(), texts.starts()[row], texts.lengths()[row]);
            if (micros != DatePattern.INVALID) {
                ((TimeVector) out).setMicros(from + row, micros);
                continue;
            }
            out.setNull(from + row);
            if (!isUnset(texts, row)) {
                errors.add(from + row, new DecodeError("a " + type.kind().label(), 0, fault(texts.text(row))));
            }
        }
    }

    private String fault(String value) {
        if (type.kind() == ColumnType.Kind.DATE && DB2_TIMESTAMP.parse(value) != DatePattern.INVALID) {
            return Words.quote(value) + " has a time of day too; read it as timestamp(DB2)";
        }
        return Words.quote(value) + " is not a real one in the format " + pattern;
    }

    /** Zeros and blanks, with whatever punctuation the format has. No date is spelled so, since its day is not 0. */
    private static boolean isUnset(TextVector texts, int row) {
        for (int at = texts.starts()[row], end = at + texts.lengths()[row]; at < end; at++) {
            if ("0 -/.:".indexOf(texts.bytes()[at]) < 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        String spelled = fromNumber ? "0" : "";
        if (!in.isNull(row)) {
            long micros = ((TimeVector) in).micros(row);
            spelled = pattern.format(micros);
            if (pattern.parse(spelled) != micros) {
                throw new BadValue(in.text(row) + " cannot be written in the format " + pattern);
            }
        }
        Vector value = text.type().newVector();
        value.reset(1);
        value.set(0, spelled);
        text.encode(value, 0, data, at);
    }

    @Override
    public int encodePlain(Vector in, int from, int to, byte[] data, int[] starts, int offset) {
        TextVector texts = (TextVector) ColumnType.TEXT.newVector();
        texts.reset(to - from);
        int count = 0;
        for (; count < to - from; count++) {
            long micros = ((TimeVector) in).micros(from + count);
            pattern.format(micros, texts, count);
            if (pattern.parse(texts.bytes(), texts.starts()[count], texts.lengths()[count]) != micros) {
                break;
            }
        }
        return from + text.encode(texts, 0, count, data, Arrays.copyOfRange(starts, from, from + count), offset);
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return text.isEmpty(data, at);
    }
}
