package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Limit;

/** Gives each item its offset and size, with the slack bytes that SYNC calls for. */
final class Offsets {
    private final Dialect dialect;

    Offsets(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Lays a node out at or just after {@code at}, and returns the widest boundary that anything in it needs. */
    int place(TreeNode node, int at, boolean syncAbove) {
        boolean gnu = dialect.compiler() == Dialect.Compiler.GNUCOBOL;
        boolean sync = node.entry.sync || (syncAbove && !gnu);
        if (node.storage != null) {
            int boundary = sync && !node.redefinition ? boundary(node.storage) : 1;
            node.offset = roundUp(at, boundary);
            node.size = node.storage.length();
            return boundary;
        }
        int widest = 1;
        int end = at;
        int shared = at;
        for (TreeNode child : node.children) {
            int boundary = place(child, child.redefinition ? shared : end, sync);
            // GnuCOBOL forgets the boundaries that it met before a group within the table.
            widest = gnu && child.storage == null ? boundary : Math.max(widest, boundary);
            shared = child.redefinition ? shared : child.offset;
            long childEnd = child.offset + (long) child.size * child.times();
            Limit.RECORD_BYTES.check(childEnd, child.entry.place);
            end = Math.max(end, (int) childEnd);
        }
        // IBM puts the slack before a group whose first item needs it.
        node.offset = gnu || node.redefinition || node.entry.level <= 1 ? at : node.children.get(0).offset;
        node.size = end - node.offset;
        if (node.times() > 1) {
            int slack = roundUp(node.size, widest) - node.size;
            node.size += slack;
            TreeNode last = node.children.get(node.children.size() - 1);
            // GnuCOBOL puts the slack of an occurrence before its last field, not after it.
            last.offset += gnu && last.storage != null && !last.redefinition ? slack : 0;
        }
        return widest;
    }

    private int boundary(Storage storage) {
        if (storage instanceof Storage.VaryingText varying) {
            return boundary(varying.counter());
        }
        boolean aligned = storage instanceof Storage.Binary
                || storage instanceof Storage.Floating
                || storage instanceof Storage.Address;
        if (!aligned || dialect.sync() == Dialect.Sync.NONE || Integer.bitCount(storage.length()) != 1) {
            return 1;
        }
        return Math.min(
                storage.length(), storage instanceof Storage.Binary && dialect.sync() == Dialect.Sync.FOUR ? 4 : 8);
    }

    private static int roundUp(int value, int boundary) {
        return (value + boundary - 1) / boundary * boundary;
    }
}
