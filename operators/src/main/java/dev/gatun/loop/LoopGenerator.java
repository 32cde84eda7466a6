package dev.gatun.loop;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.gatun.column.Output;
import dev.gatun.error.GatunException;
import dev.gatun.type.Lane;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Writes the class for a {@link LoopShape}. Each loop is a class of its own so that its one call site is inlined.
 * In Java it would read:
 *
 * <pre>{@code
 * for (int i = 0; i < count; i++) {
 *     int row = dense ? i : Selection.row(rows, i);
 *     Slots.putLong(result, row, Function.method(constant, Slots.getLong(arguments[0], row), ...));
 * }
 * }</pre>
 */
final class LoopGenerator {
    private static final ClassDesc SLOTS = describe(Slots.class);
    private static final ClassDesc OUTPUT = describe(Output.class);
    private static final MethodTypeDesc RUN =
            MethodTypeDesc.of(CD_void, CD_Object.arrayType(), CD_long.arrayType(), CD_long, CD_int, CD_long, OUTPUT);
    private static final Map<LoopShape, Loop> LOOPS = new ConcurrentHashMap<>();

    private final LoopShape shape;
    private final CodeBuilder code;
    private final Class<?>[] parameters;
    /** For each of the method's parameters, code that pushes it inside the loop. */
    private final List<Runnable> loads = new ArrayList<>();

    private final int row;

    private LoopGenerator(LoopShape shape, CodeBuilder code) {
        this.shape = shape;
        this.code = code;
        this.parameters = shape.method().getParameterTypes();
        this.row = code.allocateLocal(TypeKind.INT);
    }

    /** The JVM-wide loop for {@code shape}. */
    static Loop loopFor(LoopShape shape) {
        return LOOPS.computeIfAbsent(shape, LoopGenerator::define);
    }

    private static Loop define(LoopShape shape) {
        ClassDesc name =
                ClassDesc.of(Loop.class.getName() + "$" + shape.method().getName());
        byte[] bytes = ClassFile.of()
                .build(
                        name,
                        type -> type.withInterfaceSymbols(describe(Loop.class))
                                .withMethodBody(
                                        INIT_NAME,
                                        MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "run",
                                        RUN,
                                        ClassFile.ACC_PUBLIC,
                                        code -> new LoopGenerator(shape, code).emit()));
        try {
            Class<?> loop =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (Loop) loop.getConstructor().newInstance();
        } catch (ReflectiveOperationException failure) {
            throw GatunException.from(failure);
        }
    }

    private void emit() {
        for (int index = 0; index < shape.constants(); index++) {
            hoistConstant(index);
        }
        for (int index = 0; index < shape.operands().size(); index++) {
            hoistOperand(index);
        }
        boolean takesOutput = loads.size() < parameters.length;
        if (takesOutput) {
            loads.add(() -> code.aload(code.parameterSlot(5)));
        }
        if (loads.size() != parameters.length) {
            throw new IllegalArgumentException(shape.method() + " does not fit " + shape.operands());
        }

        int counter = code.allocateLocal(TypeKind.INT);
        Label end = code.newLabel();
        code.iconst_0().istore(counter);
        Label start = code.newBoundLabel();
        code.iload(counter).iload(code.parameterSlot(3)).if_icmpge(end);
        if (shape.dense()) {
            code.iload(counter);
        } else {
            code.lload(code.parameterSlot(2)).iload(counter);
            readSlot("getInt", CD_int);
        }
        code.istore(row);
        if (takesOutput) {
            code.aload(code.parameterSlot(5)).iload(row);
            code.invokevirtual(OUTPUT, "moveTo", MethodTypeDesc.of(CD_void, CD_int));
        }
        callAndStore();
        code.iinc(counter, 1).goto_(start).labelBinding(end).return_();
    }

    private void callAndStore() {
        Method method = shape.method();
        ClassDesc returned = describe(method.getReturnType());
        boolean stores = !returned.equals(CD_void);
        if (stores) {
            code.lload(code.parameterSlot(4)).iload(row);
        }
        loads.forEach(Runnable::run);
        code.invokestatic(
                describe(method.getDeclaringClass()),
                method.getName(),
                MethodTypeDesc.of(
                        returned,
                        Arrays.stream(parameters).map(LoopGenerator::describe).toList()));
        if (stores) {
            // Named for the lane and typed by the method, so that a method of the wrong type fails to link.
            code.invokestatic(
                    SLOTS,
                    "put" + parts(shape.result()).getFirst(),
                    MethodTypeDesc.of(CD_void, CD_long, CD_int, returned));
        }
    }

    private void hoistConstant(int index) {
        Class<?> type = parameters[index];
        ClassDesc boxed = describe(MethodType.methodType(type).wrap().returnType());
        code.aload(code.parameterSlot(0)).loadConstant(index).aaload().checkcast(boxed);
        if (type.isPrimitive()) {
            code.invokevirtual(boxed, type.getName() + "Value", MethodTypeDesc.of(describe(type)));
        }
        loads.add(keep(type));
    }

    private void hoistOperand(int index) {
        LoopShape.Operand operand = shape.operands().get(index);
        code.aload(code.parameterSlot(1)).loadConstant(index).laload();
        Runnable address = keep(long.class);
        for (String part : parts(operand.lane())) {
            Class<?> type = parameters[loads.size()];
            if (operand.constant()) {
                address.run();
                code.iconst_0();
                readSlot("get" + part, describe(type));
                loads.add(keep(type));
            } else {
                loads.add(() -> {
                    address.run();
                    code.iload(row);
                    readSlot("get" + part, describe(type));
                });
            }
        }
    }

    /** Moves the top of the stack into a new local, and returns the code that pushes it again. */
    private Runnable keep(Class<?> type) {
        TypeKind kind = TypeKind.from(type).asLoadable();
        int local = code.allocateLocal(kind);
        code.storeLocal(kind, local);
        return () -> code.loadLocal(kind, local);
    }

    private void readSlot(String reader, ClassDesc type) {
        code.invokestatic(SLOTS, reader, MethodTypeDesc.of(type, CD_long, CD_int));
    }

    /** The Java values that stand for one value of a lane, as {@link Slots} names them. */
    private static List<String> parts(Lane lane) {
        return switch (lane) {
            case BIT -> List.of("Bit");
            case INT -> List.of("Int");
            case LONG -> List.of("Long");
            case FLOAT -> List.of("Float");
            case DOUBLE -> List.of("Double");
            case INT128 -> List.of("High", "Low");
            case VIEW -> List.of("Bytes", "Length");
        };
    }

    private static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }
}
