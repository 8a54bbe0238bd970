package dev.cobtab.inspection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A seeded random copybook with its data, and the way in which the file is written. A test changes that, to make a mistake. */
final class BusinessFile {
    enum Format {
        FIXED,
        VARIABLE,
        BLOCKED,
        LINES,
        LENGTH_PREFIX,
        FTP_BLOCKS,
        NO_PREFIX,
        CR_LINES
    }

    static final BusinessField.Machine MAINFRAME = new BusinessField.Machine(Charset.forName("IBM037"), "ibm");
    private static final int SLOTS = 4;

    final List<BusinessField> fields = new ArrayList<>();
    final int kinds;
    final List<String> words;
    BusinessField.Machine machine;
    Format format;
    int records;

    /** The field that is a DEPENDING ON table, or null; and whether its unused slots are in the file. */
    BusinessField table;

    boolean keepsSlots;

    /** Fields that the records have before and after those of the copybook. */
    BusinessField prefix;

    BusinessField tail;

    private final long seed;

    BusinessFile(Random random, int records, List<String> words) {
        this.records = records;
        this.words = words;
        seed = random.nextLong();
        kinds = pick(
                random,
                BusinessField.TEXT_KINDS,
                BusinessField.CHARACTER_KINDS,
                BusinessField.KINDS,
                BusinessField.KINDS);
        fields.add(BusinessField.of("F0", kinds == BusinessField.TEXT_KINDS ? 6 : pick(random, 6, 10), random, words));
        int count = 3 + random.nextInt(12);
        while (fields.size() < count) {
            fields.add(newField("F" + fields.size(), random));
        }
        machine = random.nextInt(3) > 0
                ? MAINFRAME
                : new BusinessField.Machine(ISO_8859_1, pick(random, "microfocus", "gnucobol"));
        format = machine.isEbcdic()
                ? pick(random, Format.FIXED, Format.FIXED, Format.FIXED, Format.VARIABLE, Format.BLOCKED)
                : Format.FIXED;
        if (!machine.isEbcdic() && kinds < BusinessField.KINDS && random.nextBoolean()) {
            format = Format.LINES;
        }
        keepsSlots = machine.isIntel();
        if (random.nextInt(5) == 0) {
            addTable(random);
        }
    }

    @SafeVarargs
    static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    BusinessField newField(String name, Random random) {
        return BusinessField.of(name, random.nextInt(kinds), random, words);
    }

    void addTable(Random random) {
        while (table == null) {
            BusinessField slot = newField("SLOT", random);
            table = slot.name().equals("SLOT") ? slot : null;
        }
        if (!fields.contains(table)) {
            fields.add(1 + random.nextInt(fields.size() - 1), table);
        }
    }

    String options() {
        return machine.equals(MAINFRAME) ? "" : "--encoding " + machine.charset() + " --dialect " + machine.dialect();
    }

    String copybook() {
        StringBuilder text = new StringBuilder("01 R.\n");
        for (BusinessField field : fields) {
            boolean repeats = field.equals(table);
            text.append(repeats ? "05 SLOTS PIC 9.\n" : "")
                    .append("05 " + field.name() + " " + field.clause())
                    .append(repeats ? " OCCURS 0 TO " + SLOTS + " DEPENDING ON SLOTS.\n" : ".\n");
        }
        return text.toString();
    }

    /** The length of a fixed record. */
    int length() {
        return record(0, true).length;
    }

    private byte[] record(int number, boolean padded) {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        int unused = 0;
        for (BusinessField field : Stream.of(Stream.ofNullable(prefix), fields.stream(), Stream.ofNullable(tail))
                .flatMap(some -> some)
                .toList()) {
            // Each field has values of its own, which stay the same when another is added.
            Random random = new Random(new SplittableRandom(
                            seed + 1_000_003L * number + 7919L * field.name().hashCode())
                    .nextLong());
            int count = field.equals(table) ? random.nextInt(SLOTS + 1) : 1;
            if (field.equals(table)) {
                record.writeBytes(machine.text(Integer.toString(count), 1));
                unused = (SLOTS - count) * field.writer().bytes(0, new Random(0), machine).length;
            }
            for (int i = 0; i < count; i++) {
                record.writeBytes(field.writer().bytes(number, random, machine));
            }
            if (keepsSlots) {
                record.writeBytes(machine.text("", unused));
                unused = 0;
            }
        }
        record.writeBytes(machine.text("", padded ? unused : 0));
        return record.toByteArray();
    }

    byte[] bytes() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        for (int number = 0; number < records; number++) {
            byte[] record = record(number, format == Format.FIXED || format == Format.CR_LINES);
            block.writeBytes(
                    switch (format) {
                        case VARIABLE, BLOCKED -> descriptor(record.length);
                        case LENGTH_PREFIX ->
                            ByteBuffer.allocate(2)
                                    .putShort((short) record.length)
                                    .array();
                        case FTP_BLOCKS ->
                            ByteBuffer.allocate(3)
                                    .put((byte) 0x80)
                                    .putShort((short) record.length)
                                    .array();
                        default -> new byte[0];
                    });
            block.writeBytes(
                    switch (format) {
                        case LINES ->
                            (new String(record, ISO_8859_1).replaceFirst(" +$", "") + "\n").getBytes(ISO_8859_1);
                        case CR_LINES -> (new String(record, ISO_8859_1) + "\r").getBytes(ISO_8859_1);
                        default -> record;
                    });
            if (number % 10 == 9 || number == records - 1) {
                file.writeBytes(format == Format.BLOCKED ? descriptor(block.size()) : new byte[0]);
                file.writeBytes(block.toByteArray());
                block.reset();
            }
        }
        return file.toByteArray();
    }

    private static byte[] descriptor(int length) {
        return ByteBuffer.allocate(4).putShort((short) (length + 4)).array();
    }
}
