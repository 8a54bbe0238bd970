package dev.cobtab.expr.node;

/** A node whose values are truths. */
public abstract class Predicated extends Node {
    public Predicated() {
        super(TRUTH);
    }

    @Override
    public final boolean isCondition() {
        return true;
    }
}
