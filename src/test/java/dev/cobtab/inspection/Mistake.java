package dev.cobtab.inspection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;

/** One thing that a user gets wrong about a file. Wherever it can, the file's size still comes out even, which is the hard case. */
enum Mistake {
    LENGTH,
    OFFSET,
    FORMAT,
    DIALECT,
    ODO,
    CHARACTER_SET,
    FIELD_ADDED,
    FIELD_DROPPED,
    TRANSFER;

    /** What is given to convert. */
    @SuppressWarnings("ArrayRecordComponent")
    record Input(String copybook, byte[] data, String options) {
        static Input of(BusinessFile file) {
            return new Input(file.copybook(), file.bytes(), file.options());
        }

        Input withData(byte[] other) {
            return new Input(copybook, other, options);
        }

        Input withOptions(String other) {
            return new Input(copybook, data, other);
        }
    }

    /** The same records, read rightly and with the mistake. */
    record Pair(String kind, Input right, Input wrong) {}

    Pair make(Random random) {
        BusinessFile file = new BusinessFile(
                random,
                BusinessFile.pick(random, 20, 50, 200, 1000),
                this == CHARACTER_SET ? BusinessField.GERMAN : BusinessField.ENGLISH);
        return switch (this) {
            case LENGTH -> longer(file, random);
            case OFFSET -> random.nextInt(3) == 0 ? headed(file, random) : prefixed(file, random);
            case FORMAT -> reformatted(file, random);
            case DIALECT -> underMainframeDialect(file, random);
            case ODO -> withOtherSlots(file, random);
            case CHARACTER_SET -> underOtherCharset(file, random);
            case FIELD_ADDED, FIELD_DROPPED -> underOtherVersion(file, random);
            case TRANSFER -> damaged(file, random);
        };
    }

    /** Changes how the file is written, and gives it as many records as hide that from its size. */
    private static Pair changed(String kind, BusinessFile file, int moreBytes, Runnable change) {
        int length = file.length();
        int step = length
                / BigInteger.valueOf(length).gcd(BigInteger.valueOf(moreBytes)).intValue();
        file.records = (file.records + step - 1) / step * step;
        Input right = Input.of(file);
        change.run();
        return new Pair(kind, right, right.withData(file.bytes()));
    }

    private static int size(BusinessField field, BusinessFile file) {
        return field.writer().bytes(0, new Random(0), file.machine).length;
    }

    private static Pair longer(BusinessFile file, Random random) {
        BusinessField tail = file.newField("TAIL", random);
        file.format = BusinessFile.Format.FIXED;
        return changed("longer records", file, size(tail, file), () -> file.tail = tail);
    }

    private static Pair prefixed(BusinessFile file, Random random) {
        BusinessField prefix = BusinessField.of(
                "PREFIX",
                BusinessFile.pick(random, 4, 5, 6, file.format == BusinessFile.Format.LINES ? 10 : 18),
                random,
                file.words);
        return changed("a prefix", file, size(prefix, file), () -> file.prefix = prefix);
    }

    private static Pair headed(BusinessFile file, Random random) {
        file.format = BusinessFile.Format.FIXED;
        Input right = Input.of(file);
        int head = 1 + random.nextInt(file.length() - 1);
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        data.writeBytes(file.machine.text("HDR 2026-01-31 DAILY EXTRACT", head));
        data.writeBytes(right.data);
        data.writeBytes(file.machine.text("END " + file.records, file.length() - head));
        return new Pair("a header and a footer", right, right.withData(data.toByteArray()));
    }

    private static Pair reformatted(BusinessFile file, Random random) {
        file.format = BusinessFile.Format.FIXED;
        return switch (random.nextInt(file.table == null || file.keepsSlots ? 3 : 6)) {
            case 0 -> changed("a length prefix", file, 2, () -> file.format = BusinessFile.Format.LENGTH_PREFIX);
            case 1 -> changed("FTP block mode", file, 3, () -> file.format = BusinessFile.Format.FTP_BLOCKS);
            case 2 -> changed("lines that end in CR", file, 1, () -> file.format = BusinessFile.Format.CR_LINES);
            default -> withoutDescriptors(file);
        };
    }

    private static Pair withoutDescriptors(BusinessFile file) {
        Input right = Input.of(file);
        file.format = BusinessFile.Format.NO_PREFIX;
        byte[] data = file.bytes();
        return new Pair(
                "stripped descriptors",
                right,
                right.withData(Arrays.copyOf(data, data.length - data.length % file.length())));
    }

    private static Pair underMainframeDialect(BusinessFile file, Random random) {
        file.machine = new BusinessField.Machine(ISO_8859_1, BusinessFile.pick(random, "microfocus", "gnucobol"));
        file.keepsSlots = true;
        file.format = BusinessFile.Format.FIXED;
        file.fields.add(
                1 + random.nextInt(file.fields.size()),
                BusinessField.of("NATIVE", BusinessFile.pick(random, 20, 21, 22), random, file.words));
        BusinessField.Machine own = file.machine;
        int length = file.length();
        file.machine = BusinessFile.MAINFRAME;
        Pair even = changed("another compiler", file, Math.abs(file.length() - length), () -> file.machine = own);
        Input right = Input.of(file);
        return new Pair(even.kind, right, right.withOptions("--encoding iso-8859-1"));
    }

    private static Pair withOtherSlots(BusinessFile file, Random random) {
        file.addTable(random);
        return changed(
                file.keepsSlots ? "a sliding table" : "a padded table",
                file,
                0,
                () -> file.keepsSlots = !file.keepsSlots);
    }

    private static Pair underOtherCharset(BusinessFile file, Random random) {
        String read = file.machine.isEbcdic() ? "--encoding iso-8859-1" : "--dialect " + file.machine.dialect();
        String kind = "the other family";
        if (random.nextInt(3) == 0) {
            read = file.options();
            kind = "another page of the family";
            file.machine = new BusinessField.Machine(
                    file.machine.isEbcdic() ? Charset.forName("IBM273") : UTF_8, file.machine.dialect());
        }
        Input right = Input.of(file);
        return new Pair(kind, right, right.withOptions(read));
    }

    private Pair underOtherVersion(BusinessFile file, Random random) {
        int at = 1 + random.nextInt(file.fields.size() - 1);
        if (this == FIELD_ADDED) {
            BusinessField added = file.newField("ADDED", random);
            return changed(
                    "a field that the copybook lacks, " + file.format,
                    file,
                    size(added, file),
                    () -> file.fields.add(at, added));
        }
        BusinessField dropped = file.newField("DROPPED", random);
        file.fields.add(at + 1, dropped);
        return changed(
                "a field that the file lacks, " + file.format,
                file,
                size(dropped, file),
                () -> file.fields.remove(dropped));
    }

    private static Pair damaged(BusinessFile file, Random random) {
        file.machine = BusinessFile.MAINFRAME;
        file.keepsSlots = false;
        file.format = BusinessFile.Format.FIXED;
        file.fields.add(BusinessField.of("AMOUNT", BusinessFile.pick(random, 15, 19), random, file.words));
        Input right = Input.of(file);
        String text = new String(right.data, ISO_8859_1);
        int at = random.nextInt(text.length() - 2 * file.length());
        int lost = 1 + random.nextInt(file.length() - 1);
        return switch (random.nextInt(4)) {
            case 0 ->
                new Pair(
                        "translated",
                        right,
                        right.withData(new String(right.data, file.machine.charset()).getBytes(ISO_8859_1))
                                .withOptions("--encoding iso-8859-1"));
            case 1 ->
                new Pair(
                        "x'00' made x'20'",
                        right,
                        right.withData(text.replace('\0', ' ').getBytes(ISO_8859_1)));
            case 2 ->
                new Pair(
                        "saved as UTF-8",
                        right,
                        right.withData(Arrays.copyOf(text.getBytes(UTF_8), right.data.length)));
            default ->
                new Pair(
                        "bytes lost",
                        right,
                        right.withData((text.substring(0, at) + text.substring(at + lost) + "\0".repeat(lost))
                                .getBytes(ISO_8859_1)));
        };
    }
}
