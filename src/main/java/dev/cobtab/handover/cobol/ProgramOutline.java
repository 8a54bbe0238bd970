package dev.cobtab.handover.cobol;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * @param id its PROGRAM-ID
 * @param calls the programs that it calls by name, which may open its step's files
 * @param copied the members that it copies
 */
public record ProgramOutline(
        String id, boolean hasDecimalComma, List<FileUse> files, Set<String> calls, Set<String> copied) {
    /** @param members gives a member's words; none if it is not there */
    public static ProgramOutline of(List<String> words, Function<String, List<String>> members) {
        return new ProgramScan(new Sentences(words, members)).outline();
    }

    /** The members that some words copy, at any depth. */
    public static Set<String> copiedBy(List<String> words, Function<String, List<String>> members) {
        return new Sentences(words, members).copied();
    }
}
