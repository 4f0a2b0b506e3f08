package dev.millrace.grok.regex;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The vocabulary in which the methods of a compiled program are written. Most words leave a value on the stack. */
final class Code {
    static final int POSITION = 3;
    static final int DEPTH = 4;

    private final ClassCompiler owner;
    private final MethodVisitor out;
    private int locals = DEPTH + 1;

    Code(ClassCompiler owner, MethodVisitor out) {
        this.owner = owner;
        this.out = out;
    }

    Code input() {
        out.visitVarInsn(Opcodes.ALOAD, 0);
        return this;
    }

    Code text() {
        out.visitVarInsn(Opcodes.ALOAD, 1);
        return this;
    }

    Code registers() {
        out.visitVarInsn(Opcodes.ALOAD, 2);
        return this;
    }

    Code textEnd() {
        input().out.visitFieldInsn(Opcodes.GETFIELD, ClassCompiler.INPUT, "end", "I");
        return this;
    }

    Code position() {
        return load(POSITION);
    }

    Code load(int local) {
        out.visitVarInsn(Opcodes.ILOAD, local);
        return this;
    }

    Code store(int local) {
        out.visitVarInsn(Opcodes.ISTORE, local);
        return this;
    }

    /** Moves the value on the stack to a new local. */
    int keep() {
        store(locals);
        return locals++;
    }

    Code number(int value) {
        out.visitLdcInsn(value);
        return this;
    }

    Code longNumber(long value) {
        out.visitLdcInsn(value);
        return this;
    }

    Code constant(Object value) {
        out.visitFieldInsn(
                Opcodes.GETSTATIC, ClassCompiler.NAME, owner.fieldFor(value), Type.getDescriptor(value.getClass()));
        return this;
    }

    Code op(int opcode) {
        out.visitInsn(opcode);
        return this;
    }

    Code plus(int value) {
        return value == 0 ? this : number(value).op(Opcodes.IADD);
    }

    Code advance(int characters) {
        out.visitIincInsn(POSITION, characters);
        return this;
    }

    Code byteAt(int distance) {
        return text().position().plus(distance).op(Opcodes.BALOAD);
    }

    Code lookUp(boolean[] table, int distance) {
        return constant(table).byteAt(distance).number(0xFF).op(Opcodes.IAND).op(Opcodes.BALOAD);
    }

    Code isMember(CharClass chars, int distance) {
        if (chars.scan != CharClass.Scan.CODE_POINTS) {
            return lookUp(chars.table, distance);
        }
        return constant(chars).input().text().position().plus(distance).invoke(CharClass.class, "has");
    }

    Code register(int register) {
        return registers().number(register).op(Opcodes.IALOAD);
    }

    Code setRegister(int register, int local) {
        return registers().number(register).load(local).op(Opcodes.IASTORE);
    }

    /** Takes the number on the stack from the budget, and leaves whether there is any left. */
    Code spend() {
        return input().op(Opcodes.SWAP).invoke(RegexInput.class, "spend");
    }

    Code call(Instruction target) {
        input().text().registers().position().load(DEPTH).plus(1);
        out.visitMethodInsn(
                Opcodes.INVOKESTATIC, ClassCompiler.NAME, owner.methodFor(target), ClassCompiler.STEP, false);
        return this;
    }

    /** Calls the class's only method of that name. */
    Code invoke(Class<?> type, String name) {
        Method method = Arrays.stream(type.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        int opcode = Modifier.isStatic(method.getModifiers()) ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
        out.visitMethodInsn(opcode, Type.getInternalName(type), name, Type.getMethodDescriptor(method), false);
        return this;
    }

    Code jump(int opcode, Label target) {
        out.visitJumpInsn(opcode, target);
        return this;
    }

    Code jumpIf(boolean truth, Label target) {
        return jump(truth ? Opcodes.IFNE : Opcodes.IFEQ, target);
    }

    /** Makes the value on the stack the position, and jumps if it is a failure. */
    Code moveOrJump(Label failure) {
        return store(POSITION).position().jump(Opcodes.IFLT, failure);
    }

    Code mark(Label label) {
        out.visitLabel(label);
        return this;
    }
}
