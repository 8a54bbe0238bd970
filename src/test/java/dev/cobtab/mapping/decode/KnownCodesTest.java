package dev.cobtab.mapping.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.ScenarioBase;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KnownCodesTest extends ScenarioBase {
    /** A rule that also reads the length is tried on every record. */
    @Test
    void aRememberedCodePicksWhatTheRulesWould() {
        s.book("01 R. 05 K PIC XX. 88 IS-B VALUE 'B' 'BB'. 05 A. 10 A1 PIC X. 05 B REDEFINES A. 10 B1 PIC X."
                + " 05 C REDEFINES A. 10 C1 PIC X. 05 D REDEFINES A. 10 D1 PIC X.");
        Random random = new Random(1);
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        byte[] common = {(byte) 0xC1, (byte) 0xC2, 0x40, 0};
        for (int record = 0; record < 80_000; record++) {
            int length = random.nextInt(200) == 0 ? 1 : 3;
            data.writeBytes(new byte[] {0, (byte) (4 + length), 0, 0});
            for (int i = 0; i < length; i++) {
                data.write(random.nextBoolean() ? common[random.nextInt(4)] : random.nextInt(256));
            }
        }
        s.file("data.bin", data.toByteArray());
        String rules = "--recfm V --overwrite --no-fit-check --when A:K='A' --when B:IS-B --when ";
        List<String> files = List.of("R.csv", "A.csv", "B.csv", "C.csv", "D.csv");
        List<String> tried = convert(rules + "C:K>'Z'&@LENGTH>0 --when D:otherwise", files);
        assertThat(convert(rules + "C:K>'Z' --when D:otherwise", files)).isEqualTo(tried);
    }

    private List<String> convert(String options, List<String> files) {
        s.convert(options).exits(4);
        return files.stream().map(name -> s.text("out/" + name)).toList();
    }
}
