package dev.cobtab.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.table.Batch;
import dev.cobtab.table.ByteRun;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TextVector;
import java.util.Arrays;

/** Prints batches as lines of CSV or JSON. One thread uses it. */
public final class RowPrinter implements BatchPrinter {
    private final ColumnPrinter[] printers;

    /** The text before each column, and last that after the row, each with spare bytes after it. */
    private final byte[][] labels;

    private RowPrinter(ColumnPrinter[] printers, String[] texts) {
        this.printers = printers;
        labels = new byte[texts.length][];
        for (int i = 0; i < texts.length; i++) {
            byte[] utf8 = texts[i].getBytes(UTF_8);
            labels[i] = Arrays.copyOf(utf8, utf8.length + 8);
        }
    }

    public static RowPrinter csv(Schema schema, CsvOptions options) {
        ColumnPrinter[] printers = new ColumnPrinter[schema.columns().size()];
        boolean excel = options.style() == CsvOptions.Style.EXCEL;
        char afterLast = excel ? '\r' : '\n';
        for (int i = 0; i < printers.length; i++) {
            char separator = i < printers.length - 1 ? options.delimiter() : afterLast;
            ColumnType type = schema.columns().get(i).type();
            printers[i] = switch (type.kind()) {
                case TEXT -> new CsvTextPrinter(separator, options, printers.length == 1);
                case DECIMAL -> new DecimalPrinter(separator, options.nullText(), type.scale());
                default -> new PlainPrinter(separator, options.nullText(), false);
            };
        }
        String[] texts = new String[printers.length + 1];
        Arrays.fill(texts, "");
        texts[printers.length] = excel ? "\n" : "";
        return new RowPrinter(printers, texts);
    }

    static RowPrinter json(Schema schema) {
        ColumnPrinter[] printers = new ColumnPrinter[schema.columns().size()];
        String[] texts = new String[printers.length + 1];
        for (int i = 0; i < printers.length; i++) {
            char separator = i < printers.length - 1 ? ',' : '}';
            ColumnType type = schema.columns().get(i).type();
            texts[i] = (i == 0 ? "{" : "")
                    + JsonTextPrinter.label(schema.columns().get(i).name());
            printers[i] = switch (type.kind()) {
                case TEXT -> new JsonTextPrinter(separator);
                case DECIMAL -> new DecimalPrinter(separator, "null", type.scale());
                default -> new PlainPrinter(separator, "null", type.kind() != ColumnType.Kind.DOUBLE);
            };
        }
        texts[printers.length] = printers.length == 0 ? "{}\n" : "\n";
        return new RowPrinter(printers, texts);
    }

    /** What a CSV file starts with. */
    static byte[] csvHead(Schema schema, CsvOptions options) {
        ByteRun head = new ByteRun();
        if (options.style() == CsvOptions.Style.EXCEL) {
            head.write("\uFEFF".getBytes(UTF_8));
        }
        if (options.header() == CsvOptions.Header.PRESENT) {
            CsvTextPrinter printer = new CsvTextPrinter(options.delimiter(), options, false);
            TextVector names = (TextVector) ColumnType.TEXT.newVector();
            names.reset(schema.columns().size());
            for (int i = 0; i < schema.columns().size(); i++) {
                names.set(i, schema.columns().get(i).name());
                head.setLength(printer.putValue(names, i, head.room(2 * names.lengths()[i] + 4), head.length()));
            }
            head.setLength(head.length() - 1);
            head.write((options.style() == CsvOptions.Style.EXCEL ? "\r\n" : "\n").getBytes(UTF_8));
        }
        return Arrays.copyOf(head.bytes(), head.length());
    }

    public ColumnPrinter printer(int column) {
        return printers[column];
    }

    /** The text before a column; or for one past the last, that after the row. */
    public byte[] label(int column) {
        return Arrays.copyOf(labels[column], labels[column].length - 8);
    }

    @Override
    public void print(Batch batch, ByteRun out) {
        Slots slots = Slots.OF_THREAD.get();
        long width = 0;
        for (int i = 0; i < printers.length && batch.rows() > 0; i++) {
            width += Math.max(printers[i].width(batch.column(i), batch.rows()), printers[i].nullText.length)
                    + 1
                    + labels[i].length
                    - 8;
        }
        for (int row = 0; row < batch.rows(); row += slots.count) {
            slots.start(row, batch.rows() - row, width + 4);
            for (int i = 0; i < printers.length; i++) {
                slots.append(labels[i], labels[i].length - 8);
                printers[i].print(batch.column(i), slots);
            }
            slots.append(labels[printers.length], labels[printers.length].length - 8);
            slots.moveTo(out);
        }
    }
}
