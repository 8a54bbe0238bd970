package dev.cobtab.handover.jcl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One data definition.
 *
 * @param dataSet without its generation or member; empty for inline data, DUMMY and SYSOUT
 * @param member that of a library, or empty
 * @param recfm empty if it is not given
 * @param lrecl 0 if it is not given
 */
public record Dd(String dataSet, String member, String recfm, int lrecl, List<String> data) {
    private static final Pattern NAME = Pattern.compile("([^(]*)(?:\\((.*)\\))?");

    /**
     * @param temporaries gives a temporary data set a name that no other has
     * @param earlier gives the definition that a backward reference such as *.STEP.DD means, or null
     */
    static Dd of(
            Map<String, String> operands,
            List<String> data,
            UnaryOperator<String> temporaries,
            Function<String, @Nullable Dd> earlier) {
        Map<String, String> dcb = new HashMap<>(JclStatement.keywords(operands.getOrDefault("DCB", "")));
        Dd model = earlier.apply(dcb.getOrDefault("", operands.getOrDefault("REFDD", "")));
        dcb.putAll(operands);
        String recfm = dcb.getOrDefault("RECFM", model == null ? "" : model.recfm);
        String lrecl = dcb.getOrDefault("LRECL", model == null ? "" : String.valueOf(model.lrecl));
        int length = lrecl.matches("\\d{1,7}") ? Integer.parseInt(lrecl) : 0;
        String given = operands.getOrDefault("DSN", operands.getOrDefault("DSNAME", ""));
        Dd same = earlier.apply(given);
        Matcher name = NAME.matcher(given);
        if (same != null) {
            return new Dd(same.dataSet, same.member, recfm, length, data);
        }
        if (!name.matches() || given.startsWith("*") || given.equals("NULLFILE") || "DUMMY".equals(operands.get(""))) {
            return new Dd("", "", recfm, length, data);
        }
        // A name of one qualifier that is a symbol with no value is a temporary one too.
        String dataSet = name.group(1).matches("&[^.]*") ? temporaries.apply(name.group(1)) : name.group(1);
        String part = Objects.toString(name.group(2), "");
        return new Dd(dataSet, part.matches("[-+]?\\d*|[-+]?&.*") ? "" : part, recfm, length, data);
    }

    /** The members of one library are different data. */
    public String name() {
        return member.isEmpty() ? dataSet : dataSet + "." + member;
    }
}
