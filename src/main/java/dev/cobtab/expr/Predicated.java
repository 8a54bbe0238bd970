package dev.cobtab.expr;

/** A node whose values are truths. */
abstract class Predicated extends Node {
    Predicated() {
        super(TRUTH);
    }

    @Override
    final boolean isCondition() {
        return true;
    }
}
