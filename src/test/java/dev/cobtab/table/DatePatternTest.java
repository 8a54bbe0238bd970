package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatePatternTest {
    private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST = LocalDate.of(9999, 12, 31).toEpochDay();

    @Test
    void everyDayIsCountedAsTheJdkCountsIt() {
        for (long day = FIRST; day <= LAST; day++) {
            LocalDate date = LocalDate.ofEpochDay(day);
            int month = date.getMonthValue();
            long counted = month == 2 && date.getDayOfMonth() == 29 ? EpochDays.NONE : day;
            if (EpochDays.of(date.getYear(), month, date.getDayOfMonth()) != counted
                    || EpochDays.toDate((int) day) != (date.getYear() << 16 | month << 8 | date.getDayOfMonth())) {
                throw new AssertionError(date.toString());
            }
        }
    }

    @Test
    void timestampsArePrintedAsTheJdkPrintsThem() {
        Random random = new Random(1);
        DateTimeFormatter jdk = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
        Vector stamps = new ColumnType(ColumnType.Kind.TIMESTAMP, 0, 6).newVector();
        stamps.reset(1);
        for (int i = 0; i < 20_000; i++) {
            LocalDateTime stamp = TimeVector.dateTime(
                    random.nextLong(FIRST * TimeVector.MICROS_PER_DAY, (LAST + 1) * TimeVector.MICROS_PER_DAY));
            stamps.set(0, stamp);
            assertThat(stamps.text(0)).isEqualTo(jdk.format(stamp));
        }
    }

    /** The short cut needs spare bytes after the text, so without them the text is read part by part. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "YYYYMMDD",
                "%dd/%mm/%yyyy",
                "CYYMMDD",
                "YYYYDDD",
                "%1950yy%ddd",
                "DB2",
                "%yyyy%mm%dd%hh%nn",
                "%yyyy年%mm-%dd %hh:%nn:%ss.3"
            })
    void theShortCutReadsWhatThePartsDo(String format) {
        DatePattern pattern = new DatePattern(format);
        Random random = new Random(format.length());
        int valid = 0;
        for (int i = 0; i < 20_000; i++) {
            long micros = random.nextLong(-25_000 * TimeVector.MICROS_PER_DAY, 50_000 * TimeVector.MICROS_PER_DAY);
            byte[] text = pattern.format(micros).getBytes(UTF_8);
            for (int damage = random.nextInt(3); damage > 0; damage--) {
                text[random.nextInt(text.length)] =
                        (byte) (random.nextInt(4) > 0 ? '0' + random.nextInt(10) : random.nextInt(256));
            }
            int length = text.length - (random.nextInt(20) == 0 ? 1 : 0);
            byte[] spacious = Arrays.copyOf(text, length + 8);
            Arrays.fill(spacious, length, spacious.length, (byte) random.nextInt(256));
            long expected = pattern.parse(text, 0, length);
            assertThat(pattern.parse(spacious, 0, length))
                    .as(() -> new String(text, UTF_8))
                    .isEqualTo(expected);
            valid += expected == DatePattern.INVALID ? 0 : 1;
        }
        assertThat(valid).isBetween(5000, 19_000);
    }
}
