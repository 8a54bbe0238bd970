package dev.cobtab.copybook.cobol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MembersTest extends LayoutScenario {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-INC P",
                "-INC  P   THE MIDDLE PART",
                "      -INC p",
                "       ++INCLUDE P",
                "000300 ++INCLUDE P.",
                "++include P",
                "-INC P                                                                  SQ1024.2"
            })
    void librarianAndPanvaletIncludesAreCopies(String include) {
        s.file("lib/P.cpy", "           05 B PIC XX.\n")
                .book("000100 01 R.\n000200     05 A PIC X.\n" + include + "\n000400     05 C PIC X.\n");
        s.run("layout ~/book.cpy").exits(8, "book.cpy:3", "cannot find the copybook", "-I DIR");
        assertThat(layout("-I ~/lib")).isEqualTo("R@0+4 A@0+1 B@1+2 C@3+1");
    }

    @Test
    void aCommentOrANameIsNoInclude() {
        s.book("01 R.\n05 NET-INC PIC X.\n      *++INCLUDE P\n*      -INC P\n");
        assertThat(layout("")).isEqualTo("R@0+1 NET-INC@0+1");
    }

    @Test
    void aMemberMayBeNamedLikeItsProgram() {
        s.file("src/PROG.cbl", "PROGRAM-ID. PROG.\nDATA DIVISION.\nFILE SECTION.\nFD F.\nCOPY PROG.\n")
                .file("lib/PROG.cpy", "01 FROM-LIB PIC X.\n");
        s.run("layout ~/src/PROG.cbl").exits(8, "cannot find the copybook PROG", "-I DIR");
        assertThat(s.run("layout ~/src/PROG.cbl -I ~/src -I ~/lib").exits(0).out)
                .contains("FROM-LIB");
        s.file("src/PROG.copy", "01 BESIDE PIC X.\n");
        assertThat(s.run("layout ~/src/PROG.cbl").exits(0).out).contains("BESIDE");
    }

    @Test
    void theOnlyFileInSightIsNotTakenWhileAnotherMayBeMissing() {
        s.book("DATA DIVISION.\nFILE SECTION.\n++INCLUDE INFD\nFD F2.\n01 B PIC XX.\n");
        s.run("layout ~/book.cpy").exits(8, "INFD", "-I DIR");
        assertThat(layout("--record F2")).isEqualTo("B@0+2");
    }

    @Test
    void aMissingMemberIsNamedBeforeTheChoiceOfRecord() {
        s.book("DATA DIVISION.\nFILE SECTION.\nFD F1.\n-INC MILLREC\nFD F2.\n01 B PIC XX.\n");
        s.run("layout ~/book.cpy").exits(8, "MILLREC", "-I DIR", "F1, F2");
        s.run("layout ~/book.cpy --record MILL-ROW").exits(8, "MILLREC", "-I DIR");
        assertThat(layout("--record F2")).isEqualTo("B@0+2");
    }
}
