package dev.millrace.grok.regex;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes a hidden class of a program, with a static method for each instruction at which paths join.
 *
 * <p>The methods are small, so HotSpot compiles only those that a rule's usual lines reach.
 */
final class ClassCompiler {
    static final String NAME = Type.getInternalName(Program.class) + "Code";
    static final String INPUT = Type.getInternalName(RegexInput.class);

    /** Input, text, registers, position and depth of calls; returns as {@link CompiledProgram#run} does. */
    static final String STEP = "(L" + INPUT + ";[B[III)I";

    private static final String OBJECT = Type.getInternalName(Object.class);
    private static final int MAX_INSTRUCTIONS = 3000;
    private static final int MAX_INNER_REGISTERS = 32;

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final List<Object> constants = new ArrayList<>();
    private final Map<Object, String> constantNames = new IdentityHashMap<>();
    private final Deque<Instruction> unwritten = new ArrayDeque<>();
    private final BitSet called = new BitSet();
    private final int[] predecessors;

    private ClassCompiler(Program program) {
        predecessors = new int[program.instructions.length];
        for (Instruction instruction : program.instructions) {
            predecessors[instruction.next.id]++;
            predecessors[instruction.other.id] += instruction.other == instruction ? 0 : 1;
        }
    }

    static boolean canCompile(Program program) {
        for (Instruction at : program.instructions) {
            if (at.op == Instruction.LOOK_BEHIND || at.innerRegisters.length > MAX_INNER_REGISTERS) {
                return false;
            }
        }
        return program.instructions.length <= MAX_INSTRUCTIONS;
    }

    static CompiledProgram compile(Program program) {
        ClassCompiler compiler = new ClassCompiler(program);
        byte[] classFile = compiler.write(program.start);
        try {
            return (CompiledProgram) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(classFile, compiler.constants.toArray(), true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot load a compiled pattern", e);
        }
    }

    boolean isJoin(Instruction instruction) {
        return predecessors[instruction.id] > 1;
    }

    /** The name of the method that starts at an instruction, which will now be written. */
    String methodFor(Instruction instruction) {
        if (!called.get(instruction.id)) {
            called.set(instruction.id);
            unwritten.add(instruction);
        }
        return "from" + instruction.id;
    }

    /** The name of a static final field with this value, which HotSpot treats as a constant. */
    String fieldFor(Object value) {
        return constantNames.computeIfAbsent(value, unused -> {
            constants.add(value);
            return "constant" + constants.size();
        });
    }

    private byte[] write(Instruction start) {
        String[] interfaces = {Type.getInternalName(CompiledProgram.class)};
        writer.visit(Opcodes.V17, ACC_FINAL | Opcodes.ACC_SUPER, NAME, null, OBJECT, interfaces);
        writeConstructor();
        writeRun(start);
        while (!unwritten.isEmpty()) {
            Instruction first = unwritten.remove();
            MethodVisitor method = method(ACC_STATIC, methodFor(first), STEP);
            new MethodCompiler(this, new Code(this, method)).write(first);
            end(method);
        }
        writeConstants();
        writer.visitEnd();
        return writer.toByteArray();
    }

    private void writeConstructor() {
        MethodVisitor method = method(0, "<init>", "()V");
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitMethodInsn(Opcodes.INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        method.visitInsn(Opcodes.RETURN);
        end(method);
    }

    private void writeRun(Instruction start) {
        MethodVisitor method = method(ACC_PUBLIC, "run", "(L" + INPUT + ";[B[II)I");
        for (int argument = 1; argument <= 3; argument++) {
            method.visitVarInsn(Opcodes.ALOAD, argument);
        }
        method.visitVarInsn(Opcodes.ILOAD, 4);
        method.visitInsn(Opcodes.ICONST_0);
        method.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, methodFor(start), STEP, false);
        method.visitInsn(Opcodes.IRETURN);
        end(method);
    }

    private void writeConstants() {
        MethodVisitor method = method(ACC_STATIC, "<clinit>", "()V");
        String handles = Type.getInternalName(MethodHandles.class);
        String lookup = Type.getDescriptor(MethodHandles.Lookup.class);
        String classData = "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;";
        method.visitMethodInsn(Opcodes.INVOKESTATIC, handles, "lookup", "()" + lookup, false);
        method.visitLdcInsn("_");
        method.visitLdcInsn(Type.getType(Object[].class));
        method.visitMethodInsn(Opcodes.INVOKESTATIC, handles, "classData", classData, false);
        method.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(Object[].class));
        for (int i = 0; i < constants.size(); i++) {
            Type type = Type.getType(constants.get(i).getClass());
            String field = fieldFor(constants.get(i));
            writer.visitField(ACC_STATIC | ACC_FINAL, field, type.getDescriptor(), null, null);
            method.visitInsn(Opcodes.DUP);
            method.visitIntInsn(Opcodes.SIPUSH, i);
            method.visitInsn(Opcodes.AALOAD);
            method.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
            method.visitFieldInsn(Opcodes.PUTSTATIC, NAME, field, type.getDescriptor());
        }
        method.visitInsn(Opcodes.RETURN);
        end(method);
    }

    private MethodVisitor method(int access, String name, String descriptor) {
        MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
        method.visitCode();
        return method;
    }

    private static void end(MethodVisitor method) {
        method.visitMaxs(0, 0);
        method.visitEnd();
    }
}
