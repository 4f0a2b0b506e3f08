package dev.millrace.grok.regex;

import dev.millrace.grok.regex.Node.Greed;
import dev.millrace.grok.value.Latin1;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a parsed pattern into instructions, last first, so that each is made knowing its successor. */
final class ProgramBuilder {

    private final List<Instruction> instructions = new ArrayList<>();
    private final Map<CharSet, CharClass> classes = new HashMap<>();
    private final int firstProbeRegister;
    private int registers;
    private int watermarks;

    /**
     * What surrounds a node.
     *
     * @param optional whether a match can go around the node
     * @param apart whether it is inside an atomic group or a look-around
     */
    private record Context(boolean optional, boolean apart, boolean looped, int roundStart) {
        Context asOptional() {
            return new Context(true, apart, looped, roundStart);
        }
    }

    private ProgramBuilder(Syntax syntax) {
        firstProbeRegister = 2 * syntax.groupNames().size();
        registers = firstProbeRegister + 2 * syntax.probes().size();
    }

    static Program build(Syntax syntax, Anchoring anchoring) {
        ProgramBuilder builder = new ProgramBuilder(syntax);
        Context top = new Context(false, false, false, Instruction.NO_REGISTER);
        Instruction start = builder.accept();
        if (anchoring == Anchoring.WHOLE) {
            start = builder.emit(Node.TEXT_END, start, top);
        }
        start = builder.emit(syntax.root(), start, top);
        if (anchoring == Anchoring.ANYWHERE) {
            start = builder.anything(builder.save(0, start, top), top);
        }
        Optimizer.optimize(builder.instructions);
        return new Program(start, builder.instructions, builder.registers, builder.watermarks);
    }

    private Instruction emit(Node node, Instruction next, Context context) {
        if (node instanceof Node.Chars) {
            return sequence(List.of(node), next, context);
        } else if (node instanceof Node.Sequence sequence) {
            return sequence(sequence.parts(), next, context);
        } else if (node instanceof Node.Choice choice) {
            return choice(choice.branches(), next, context);
        } else if (node instanceof Node.Repeat repeat) {
            return repeat(repeat, next, context);
        } else if (node instanceof Node.Group group) {
            Instruction end = save(2 * group.number() + 1, next, context);
            return save(2 * group.number(), emit(group.body(), end, context), context);
        } else if (node instanceof Node.Atomic atomic) {
            return apart(Instruction.ATOMIC, atomic.body(), accept(), next, context);
        } else if (node instanceof Node.Look look) {
            Instruction instruction = look(look, next, context.asOptional());
            instruction.negated = look.negated();
            return instruction;
        } else if (node instanceof Node.WordBoundary boundary) {
            Instruction instruction = add(Instruction.WORD_BOUNDARY, next, context);
            instruction.negated = boundary.negated();
            return instruction;
        } else if (node instanceof Node.Probe probe) {
            int tried = firstProbeRegister + 2 * probe.index();
            Instruction passed = withRegister(Instruction.PROBE, tried + 1, next, context);
            return withRegister(Instruction.PROBE, tried, emit(probe.body(), passed, context), context);
        }
        // A foreign construct gets here only to have a mismatch explained, and is not blamed for it.
        return anything(next, context);
    }

    private Instruction anything(Instruction next, Context context) {
        return repeat(new Node.Repeat(new Node.Chars(CharSet.ANY), 0, Node.UNBOUNDED, Greed.LAZY), next, context);
    }

    private Instruction sequence(List<Node> parts, Instruction next, Context context) {
        Instruction head = next;
        int end = parts.size();
        while (end > 0) {
            int start = end;
            while (start > 0 && asciiOf(parts.get(start - 1)) >= 0) {
                start--;
            }
            if (start < end) {
                head = literal(parts.subList(start, end), head, context);
            } else if (parts.get(--start) instanceof Node.Chars chars) {
                head = withChars(Instruction.ONE, chars, head, context);
            } else {
                head = emit(parts.get(start), head, context);
            }
            end = start;
        }
        return head;
    }

    private static int asciiOf(Node node) {
        return node instanceof Node.Chars chars ? chars.set().singleAscii() : -1;
    }

    private Instruction literal(List<Node> characters, Instruction next, Context context) {
        Instruction head = next;
        for (int from = (characters.size() - 1) / Long.BYTES * Long.BYTES; from >= 0; from -= Long.BYTES) {
            head = withChars(Instruction.LITERAL, (Node.Chars) characters.get(from), head, context);
            head.min = Math.min(Long.BYTES, characters.size() - from);
            head.wordMask = Latin1.maskOf(head.min);
            for (int i = 0; i < head.min; i++) {
                head.word |= (long) asciiOf(characters.get(from + i)) << (Byte.SIZE * i);
            }
        }
        return head;
    }

    private Instruction choice(List<Node> branches, Instruction next, Context context) {
        Instruction rest = emit(branches.get(branches.size() - 1), next, context.asOptional());
        for (int i = branches.size() - 2; i >= 0; i--) {
            Instruction split = add(Instruction.SPLIT, emit(branches.get(i), next, context.asOptional()), context);
            split.other = rest;
            rest = split;
        }
        return rest;
    }

    private Instruction repeat(Node.Repeat repeat, Instruction next, Context context) {
        if (repeat.body() instanceof Node.Chars chars) {
            return run(repeat, chars, next, context);
        }
        if (repeat.greed() == Greed.POSSESSIVE) {
            Node greedy = new Node.Repeat(repeat.body(), repeat.min(), repeat.max(), Greed.GREEDY);
            return emit(new Node.Atomic(greedy), next, context);
        }
        Instruction head = next;
        if (repeat.max() == Node.UNBOUNDED) {
            head = loop(repeat, next, context);
        } else {
            for (int i = repeat.min(); i < repeat.max(); i++) {
                Instruction body = emit(repeat.body(), head, context.asOptional());
                head = branch(add(Instruction.SPLIT, next, context), body, next, repeat.greed());
            }
        }
        for (int i = 0; i < repeat.min(); i++) {
            head = emit(repeat.body(), head, context);
        }
        return head;
    }

    private Instruction run(Node.Repeat repeat, Node.Chars chars, Instruction next, Context context) {
        Greed greed = repeat.min() == repeat.max() ? Greed.POSSESSIVE : repeat.greed();
        int op = greed == Greed.GREEDY
                ? Instruction.GREEDY
                : greed == Greed.LAZY ? Instruction.LAZY : Instruction.POSSESSIVE;
        Instruction run = withChars(op, chars, next, context);
        run.min = repeat.min();
        run.max = repeat.max();
        boolean anyText = run.chars.scan == CharClass.Scan.EVERYTHING && run.max == Node.UNBOUNDED;
        if (anyText && greed != Greed.POSSESSIVE && !context.apart() && !context.looped()) {
            run.register = registers++;
            watermarks++;
        }
        return run;
    }

    private Instruction loop(Node.Repeat repeat, Instruction next, Context context) {
        Instruction split = add(Instruction.SPLIT, next, context);
        if (Node.length(repeat.body(), false) > 0) {
            Context inside = new Context(true, context.apart(), true, context.roundStart());
            return branch(split, emit(repeat.body(), split, inside), next, repeat.greed());
        }
        Context inside = new Context(true, context.apart(), true, registers++);
        Instruction exit = withRegister(Instruction.EXIT_IF_EMPTY, inside.roundStart(), split, inside);
        exit.other = next;
        Instruction round = save(inside.roundStart(), emit(repeat.body(), exit, inside), inside);
        return branch(split, round, next, repeat.greed());
    }

    private static Instruction branch(Instruction split, Instruction body, Instruction exit, Greed greed) {
        split.next = greed == Greed.LAZY ? exit : body;
        split.other = greed == Greed.LAZY ? body : exit;
        return split;
    }

    private Instruction look(Node.Look look, Instruction next, Context context) {
        if (look.body() instanceof Node.Chars chars) {
            Instruction peek = withChars(Instruction.PEEK, chars, next, context);
            peek.min = look.behind() ? -1 : 0;
            return peek;
        }
        if (!look.behind()) {
            return apart(Instruction.LOOK_AHEAD, look.body(), accept(), next, context);
        }
        Instruction end = withRegister(Instruction.AT_REGISTER, registers++, accept(), context);
        Instruction behind = apart(Instruction.LOOK_BEHIND, look.body(), end, next, context);
        behind.register = end.register;
        behind.min = Node.length(look.body(), false);
        behind.max = Node.length(look.body(), true);
        return behind;
    }

    private Instruction apart(int op, Node body, Instruction end, Instruction next, Context context) {
        int firstInside = instructions.size();
        Instruction start =
                emit(body, end, new Context(context.optional(), true, context.looped(), Instruction.NO_REGISTER));
        BitSet changed = new BitSet();
        for (Instruction inside : instructions.subList(firstInside, instructions.size())) {
            if (inside.op == Instruction.SAVE_UNDOABLY) {
                changed.set(inside.register);
            }
        }
        Instruction instruction = add(op, next, context);
        instruction.other = start;
        instruction.innerRegisters = changed.stream().toArray();
        return instruction;
    }

    private Instruction save(int register, Instruction next, Context context) {
        return withRegister(context.optional() ? Instruction.SAVE_UNDOABLY : Instruction.SAVE, register, next, context);
    }

    private Instruction withRegister(int op, int register, Instruction next, Context context) {
        Instruction instruction = add(op, next, context);
        instruction.register = register;
        return instruction;
    }

    private Instruction withChars(int op, Node.Chars chars, Instruction next, Context context) {
        Instruction instruction = add(op, next, context);
        instruction.chars = classes.computeIfAbsent(chars.set(), SharedTables::classOf);
        return instruction;
    }

    private Instruction accept() {
        Instruction accept = new Instruction(instructions.size(), Instruction.ACCEPT);
        instructions.add(accept);
        return accept;
    }

    private Instruction add(int op, Instruction next, Context context) {
        Instruction instruction = new Instruction(instructions.size(), op);
        instruction.next = next;
        instruction.memoizable = !context.apart();
        instruction.roundStart = context.roundStart();
        instructions.add(instruction);
        return instruction;
    }
}
