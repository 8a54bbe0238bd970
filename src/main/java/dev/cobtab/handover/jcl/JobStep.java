package dev.cobtab.handover.jcl;

import java.util.List;
import java.util.Map;

/**
 * One run of a program, with its procedure and its symbols filled in.
 *
 * @param job the name of the member that starts it
 * @param dds by name, each with those that are concatenated to it
 */
public record JobStep(String job, String program, String parm, Map<String, List<Dd>> dds) {
    public List<Dd> dd(String name) {
        return dds.getOrDefault(name, List.of());
    }
}
