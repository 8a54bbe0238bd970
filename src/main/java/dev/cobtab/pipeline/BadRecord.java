package dev.cobtab.pipeline;

import dev.cobtab.diagnostic.Fault;
import java.util.List;

/**
 * A record or row that was rejected, or kept with some values null.
 *
 * @param index its position in its chunk
 * @param source its bytes, if it was rejected
 * @param parent the key of its --child-of parent, negated if that was not converted; or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record BadRecord(int index, boolean rejected, List<Fault> faults, byte[] source, long parent) {}
