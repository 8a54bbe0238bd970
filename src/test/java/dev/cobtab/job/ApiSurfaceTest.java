package dev.cobtab.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.table.Vector;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** All that a program can reach from the entry class: it stays as it is listed, and the manual names every type of it. */
class ApiSurfaceTest {
    private final Set<Class<?>> types = new HashSet<>();
    private final Set<String> signatures = new TreeSet<>();

    @BeforeEach
    void followTheSignatures() {
        reach(Cobtab.class);
        reach(CobtabException.class);
        List.of(Vector.class.getPermittedSubclasses()).forEach(this::reach);
    }

    private void reach(Type type) {
        if (type instanceof ParameterizedType generic) {
            reach(generic.getRawType());
            List.of(generic.getActualTypeArguments()).forEach(this::reach);
        } else if (type instanceof WildcardType wildcard) {
            List.of(wildcard.getUpperBounds()).forEach(this::reach);
        } else if (type instanceof Class<?> array && array.isArray()) {
            reach(array.getComponentType());
        } else if (type instanceof Class<?> own && own.getName().startsWith("dev.cobtab.") && types.add(own)) {
            list(own);
        }
    }

    private void list(Class<?> type) {
        signatures.add(type.getName());
        reach(type.getGenericSuperclass());
        List.of(type.getGenericInterfaces()).forEach(this::reach);
        for (Field field : type.getFields()) {
            reach(field.getGenericType());
            add(type, field.getName());
        }
        for (Executable member : Stream.concat(Stream.of(type.getConstructors()), Stream.of(type.getDeclaredMethods()))
                .toList()) {
            if (Modifier.isPublic(member.getModifiers())
                    && !member.isSynthetic()
                    && !Set.of("equals", "hashCode", "toString").contains(member.getName())
                    && !(type.isEnum() && Modifier.isStatic(member.getModifiers()))) {
                List.of(member.getGenericParameterTypes()).forEach(this::reach);
                Type result = member instanceof Method method ? method.getGenericReturnType() : type;
                reach(result);
                String name = member instanceof Method ? member.getName() : "new";
                add(
                        type,
                        name
                                + Stream.of(member.getGenericParameterTypes())
                                        .map(Type::getTypeName)
                                        .collect(Collectors.joining(", ", "(", "): "))
                                + result.getTypeName());
            }
        }
    }

    private void add(Class<?> type, String member) {
        signatures.add(type.getName() + " " + member.replaceAll("\\b([a-z]+\\.)+", ""));
    }

    @Test
    void theSignaturesAreThoseListed() throws IOException {
        Files.write(Path.of("target/api.txt"), signatures);
        assertThat(signatures)
                .as("if the change is meant, copy target/api.txt over the list")
                .containsExactlyElementsOf(Files.readAllLines(Path.of("src/test/resources/api.txt")));
    }

    @Test
    void theManualNamesEveryType() throws IOException {
        assertThat(Files.readString(Path.of("docs/java.md")))
                .contains(types.stream()
                        .map(type ->
                                "`" + type.getName().replaceFirst(".*\\.", "").replace('$', '.') + "`")
                        .toList());
    }
}
