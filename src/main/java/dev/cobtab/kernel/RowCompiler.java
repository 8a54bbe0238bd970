package dev.cobtab.kernel;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Generates cells that do nothing but call others in turn. They hold those as constants, so the JIT folds each one's
 * lengths and masks into its code. It is told never to inline a generated cell, which bounds each of its tasks. The
 * classes are unloaded once the run is over.
 */
final class RowCompiler {
    private static final int MOST_CALLS = 48;

    private static final String NAME = "dev/cobtab/kernel/CompiledCell";
    private static final String CELL = "dev/cobtab/kernel/Cell";
    private static final String CELL_TYPE = "L" + CELL + ";";
    private static final String LOOKUP_TYPE = "Ljava/lang/invoke/MethodHandles$Lookup;";
    private static final String PRINT = "([BI[BILdev/cobtab/kernel/Strip;I)I";

    private final Map<List<Object>, Cell> shared = new HashMap<>();

    /** One cell for a whole row, with the others inlined. The JIT takes some milliseconds over each of those. */
    Cell inline(List<Cell.Placed> cells) {
        if (cells.size() <= MOST_CALLS) {
            return generate(cells);
        }
        List<Cell.Placed> groups = new ArrayList<>();
        for (int from = 0; from < cells.size(); from += MOST_CALLS) {
            groups.add(new Cell.Placed(generate(cells.subList(from, Math.min(cells.size(), from + MOST_CALLS)))));
        }
        return inline(groups);
    }

    /** The same for many columns: the JIT compiles each kind of field once, for all tables, and the row calls that. */
    Cell link(List<Cell.Placed> cells) {
        List<Cell.Placed> calls = new ArrayList<>();
        for (Cell.Placed placed : cells) {
            Cell cell = placed.cell().isSlight()
                    ? placed.cell()
                    : shared.computeIfAbsent(placed.kind(), kind -> generate(List.of(new Cell.Placed(placed.cell()))));
            calls.add(new Cell.Placed(cell, placed.offset(), placed.column(), placed.kind()));
        }
        return inline(calls);
    }

    private static Cell generate(List<Cell.Placed> cells) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(V17, ACC_FINAL, NAME, null, "java/lang/Object", new String[] {CELL});
        addConstants(type, cells.size());
        addConstructor(type);
        addPrint(type, cells);
        try {
            return (Cell) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(type.toByteArray(), cells, true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("a generated class is wrong", impossible);
        }
    }

    /** For the generated class: one of the cells that it was defined with. */
    static Cell cellOf(MethodHandles.Lookup generated, int index) throws IllegalAccessException {
        return MethodHandles.classDataAt(generated, ConstantDescs.DEFAULT_NAME, Cell.Placed.class, index)
                .cell();
    }

    private static void addConstants(ClassWriter type, int count) {
        MethodVisitor code = type.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
        for (int i = 0; i < count; i++) {
            type.visitField(ACC_STATIC | ACC_FINAL, "cell" + i, CELL_TYPE, null, null);
            code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", "()" + LOOKUP_TYPE, false);
            code.visitLdcInsn(i);
            code.visitMethodInsn(
                    INVOKESTATIC,
                    "dev/cobtab/kernel/RowCompiler",
                    "cellOf",
                    "(" + LOOKUP_TYPE + "I)" + CELL_TYPE,
                    false);
            code.visitFieldInsn(PUTSTATIC, NAME, "cell" + i, CELL_TYPE);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private static void addConstructor(ClassWriter type) {
        MethodVisitor code = type.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    /** For each cell, {@code at = cell.print(data, start + offset, out, at, strip, column + its own)}. */
    private static void addPrint(ClassWriter type, List<Cell.Placed> cells) {
        MethodVisitor code = type.visitMethod(ACC_PUBLIC, "print", PRINT, null, null);
        for (int i = 0; i < cells.size(); i++) {
            code.visitFieldInsn(GETSTATIC, NAME, "cell" + i, CELL_TYPE);
            code.visitVarInsn(ALOAD, 1);
            addSum(code, 2, cells.get(i).offset());
            code.visitVarInsn(ALOAD, 3);
            code.visitVarInsn(ILOAD, 4);
            code.visitVarInsn(ALOAD, 5);
            addSum(code, 6, cells.get(i).column());
            code.visitMethodInsn(INVOKEINTERFACE, CELL, "print", PRINT, true);
            code.visitVarInsn(ISTORE, 4);
        }
        code.visitVarInsn(ILOAD, 4);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
    }

    private static void addSum(MethodVisitor code, int variable, int constant) {
        code.visitVarInsn(ILOAD, variable);
        code.visitLdcInsn(constant);
        code.visitInsn(IADD);
    }
}
