package dev.cobtab.handover.jcl;

import java.util.List;

/** A job, a procedure, or a member for INCLUDE. */
public final class JclMember {
    final String name;
    final List<JclStatement> statements;

    public JclMember(String name, List<String> lines) {
        this(JclStatement.allOf(lines), name);
    }

    JclMember(List<JclStatement> statements, String name) {
        this.name = name;
        this.statements = statements;
    }

    public boolean isEmpty() {
        return statements.isEmpty();
    }

    boolean isProcedure() {
        return !isEmpty() && statements.get(0).operation().equals("PROC");
    }
}
