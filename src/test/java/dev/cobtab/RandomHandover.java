package dev.cobtab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A seeded application whose truth is known. Data set n has copybook n, a key in its first field, and from the second on a
 * reference to an earlier one. The other copybooks belong to no file.
 */
public final class RandomHandover {
    /** The byte of each ASCII character. A charset's own encoder takes minutes over the benchmark's short fields. */
    private static final byte[] EBCDIC = IntStream.range(0, 128)
            .mapToObj(Character::toString)
            .collect(joining())
            .getBytes(Charset.forName("IBM037"));

    private static final List<String> WORDS =
            List.of("NORTH", "QUAY", "Fresh fish", "TIMBER", "Old mill", "DAIRY", "Harbour", "WEST");
    private static final int KEY_STEP = 37;

    private record Field(char kind, int size) {
        String picture() {
            return switch (kind) {
                case 'X' -> "X(" + size + ")";
                case 'P' -> "S9(" + (2 * size - 3) + ")V99 COMP-3";
                default -> "9(" + size + ")";
            };
        }
    }

    private final Path folder;
    private final Random random;
    private final int files;
    private final int records;
    private final List<Integer> lengths = new ArrayList<>();
    private final List<Integer> parents = new ArrayList<>();

    public RandomHandover(Path folder, long seed, int files, int copybooks, int records) {
        this.folder = folder;
        this.files = files;
        this.records = records;
        random = new Random(seed);
        for (int n = 0; n < copybooks; n++) {
            parents.add(n == 0 ? -1 : random.nextInt(Math.min(n, files)));
            List<Field> fields = fields();
            write("copy/" + book(n) + ".cpy", copybook(n, fields).getBytes(UTF_8));
            lengths.add(18 + fields.stream().mapToInt(Field::size).sum());
            if (n < files) {
                write("data/PROD." + noun(n) + ".PS", data(n, fields));
            }
        }
    }

    /** A word of its own for each number, of which none is short for another. */
    public static String noun(int n) {
        return "E"
                + IntStream.of(n / 676, n / 26 % 26, n % 26)
                        .mapToObj(digit -> Character.toString('A' + digit))
                        .collect(joining())
                + "Q";
    }

    public static String book(int n) {
        return "CB" + (10_000 + n);
    }

    /** The file that one refers to, or -1. */
    public int parentOf(int n) {
        return parents.get(n);
    }

    private List<Field> fields() {
        return Stream.generate(() -> switch (random.nextInt(3)) {
                    case 0 -> new Field('X', 10 + random.nextInt(21));
                    case 1 -> new Field('P', 3 + random.nextInt(4));
                    default -> new Field('9', 2 + random.nextInt(6));
                })
                .limit(8 + random.nextInt(30))
                .toList();
    }

    private String copybook(int n, List<Field> fields) {
        StringBuilder text =
                new StringBuilder("       01  " + noun(n) + "-RECORD.\n           05  " + noun(n) + "-ID PIC 9(9).\n");
        text.append("           05  ")
                .append(n == 0 ? "SPARE" : "OF-" + noun(parents.get(n)) + "-ID")
                .append(" PIC 9(9).\n");
        for (int i = 0; i < fields.size(); i++) {
            text.append("           05  F")
                    .append(n)
                    .append("-V")
                    .append(i)
                    .append(" PIC ")
                    .append(fields.get(i).picture())
                    .append(".\n");
        }
        return text.toString();
    }

    private static int key(int file, int record) {
        return 1000 + 11 * file + KEY_STEP * record;
    }

    private byte[] data(int n, List<Field> fields) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int record = 0; record < records; record++) {
            out.writeBytes(ebcdic(digits(key(n, record), 9) + digits(key(parents.get(n), random.nextInt(records)), 9)));
            for (Field field : fields) {
                long number = random.nextInt((int) Math.pow(10, 1 + random.nextInt(field.size) % 8));
                String word = WORDS.get(random.nextInt(WORDS.size()));
                out.writeBytes(
                        switch (field.kind) {
                            case 'X' -> ebcdic(word + " ".repeat(field.size - word.length()));
                            case 'P' ->
                                HexFormat.of()
                                        .parseHex(digits(number, 2 * field.size - 1)
                                                + (random.nextInt(5) == 0 ? "D" : "C"));
                            default -> ebcdic(digits(number, field.size));
                        });
            }
        }
        return out.toByteArray();
    }

    private static byte[] ebcdic(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = EBCDIC[bytes[i]];
        }
        return bytes;
    }

    private static String digits(long number, int count) {
        String text = Long.toString(number);
        return "0".repeat(count - text.length()) + text;
    }

    /** So many programs, each with a job. Each reads two files, and all files are read if there are enough. */
    public RandomHandover withPrograms(int count, int paragraphs) {
        for (int p = 0; p < count; p++) {
            List<Integer> read = List.of(p % files, (p % files + 1 + random.nextInt(files - 1)) % files);
            write("source/PG" + p + ".cbl", program(p, read, paragraphs).getBytes(UTF_8));
            write("jcl/JB" + p + ".jcl", job(p, read).getBytes(UTF_8));
        }
        return this;
    }

    private String program(int p, List<Integer> read, int paragraphs) {
        List<String> lines = new ArrayList<>(List.of(
                "IDENTIFICATION DIVISION.",
                "PROGRAM-ID. PG" + p + ".",
                "ENVIRONMENT DIVISION.",
                "INPUT-OUTPUT SECTION.",
                "FILE-CONTROL."));
        IntStream.range(0, 2).forEach(i -> lines.add("    SELECT FILE-" + i + " ASSIGN TO INPUT" + i + "."));
        lines.addAll(List.of("DATA DIVISION.", "FILE SECTION."));
        IntStream.range(0, 2)
                .forEach(i -> lines.addAll(
                        List.of("FD  FILE-" + i + ".", "01  AREA-" + i + " PIC X(" + lengths.get(read.get(i)) + ").")));
        lines.add("WORKING-STORAGE SECTION.");
        Stream.concat(read.stream(), random.ints(3, files, lengths.size()).boxed())
                .distinct()
                .forEach(n -> lines.add("    COPY " + book(n) + "."));
        lines.addAll(List.of("01  WS-TOTAL PIC S9(9) COMP.", "PROCEDURE DIVISION."));
        IntStream.range(0, 2).forEach(i -> lines.add("    READ FILE-" + i + " INTO " + noun(read.get(i)) + "-RECORD."));
        for (int i = 0; i < paragraphs; i++) {
            lines.addAll(List.of(
                    "STEP-" + i + ".",
                    "    IF WS-TOTAL > " + i + " AND " + noun(read.get(0)) + "-ID NOT = ZERO",
                    "        MOVE " + i + " TO WS-TOTAL",
                    "        DISPLAY 'STEP " + i + " DONE: ' WS-TOTAL",
                    "    END-IF."));
        }
        return lines.stream()
                .map(line -> "       " + line + " ".repeat(65 - line.length()) + "00012300\n")
                .collect(joining());
    }

    private String job(int p, List<Integer> read) {
        String own = "PROD." + noun(read.get(0));
        int length = lengths.get(read.get(0));
        return String.join(
                "\n",
                "//JB" + p + " JOB (A),'NIGHTLY'",
                "//LOAD EXEC PGM=IDCAMS",
                "//SYSIN DD *",
                "  DEFINE CLUSTER (NAME(" + own + ".KSDS) -",
                "    KEYS(9 0) RECORDSIZE(" + length + " " + length + "))",
                "  REPRO INDATASET(" + own + ".PS) OUTDATASET(" + own + ".KSDS)",
                "/*",
                "//RUN EXEC PGM=PG" + p,
                "//INPUT0 DD DSN=" + own + ".KSDS,DISP=SHR",
                "//INPUT1 DD DISP=SHR,",
                "//          DSN=PROD." + noun(read.get(1)) + ".KSDS",
                "");
    }

    private void write(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
