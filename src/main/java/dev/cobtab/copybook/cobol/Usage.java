package dev.cobtab.copybook.cobol;

import org.jspecify.annotations.Nullable;

/** The USAGE clauses, with those that store alike as one. */
enum Usage {
    DISPLAY,
    COMP,
    BINARY,
    NATIVE,
    COMP_X,
    COMP_N,
    PACKED,
    COMP_6,
    PACKED_SIGNLESS,
    FLOAT,
    DOUBLE,
    NATIONAL,
    GRAPHIC,
    UTF_8,
    BINARY_CHAR,
    BINARY_SHORT,
    BINARY_LONG,
    BINARY_DOUBLE,
    INDEX,
    POINTER,
    PROCEDURE_POINTER;

    /** Whether it describes an item with no PICTURE. */
    boolean standsAlone() {
        return switch (this) {
            case FLOAT,
                    DOUBLE,
                    BINARY_CHAR,
                    BINARY_SHORT,
                    BINARY_LONG,
                    BINARY_DOUBLE,
                    INDEX,
                    POINTER,
                    PROCEDURE_POINTER -> true;
            default -> false;
        };
    }

    static @Nullable Usage of(String word) {
        return switch (word.replace("COMPUTATIONAL", "COMP")) {
            case "DISPLAY" -> DISPLAY;
            case "COMP" -> COMP;
            case "COMP-4", "BINARY" -> BINARY;
            case "COMP-5" -> NATIVE;
            case "COMP-X" -> COMP_X;
            case "COMP-N" -> COMP_N;
            case "COMP-3", "PACKED-DECIMAL" -> PACKED;
            case "COMP-6" -> COMP_6;
            case "COMP-1", "FLOAT-SHORT" -> FLOAT;
            case "COMP-2", "FLOAT-LONG" -> DOUBLE;
            case "NATIONAL" -> NATIONAL;
            case "DISPLAY-1" -> GRAPHIC;
            case "UTF-8" -> UTF_8;
            case "BINARY-CHAR" -> BINARY_CHAR;
            case "BINARY-SHORT" -> BINARY_SHORT;
            case "BINARY-LONG" -> BINARY_LONG;
            case "BINARY-DOUBLE" -> BINARY_DOUBLE;
            case "INDEX", "POINTER-32" -> INDEX;
            case "POINTER", "FUNCTION-POINTER", "OBJECT" -> POINTER;
            case "PROCEDURE-POINTER", "PROGRAM-POINTER" -> PROCEDURE_POINTER;
            default -> null;
        };
    }
}
