package dev.gatun.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of layering and of unchecked memory access. They stand here, where every module is on the class path. */
class ArchitectureTest {
    private static final String RAW = "dev.gatun.memory.Raw";
    private static final Map<String, List<String>> USES = Map.of(
            "vector-core", List.of(),
            "gather", List.of("vector-core"),
            "operators", List.of("gather"),
            "arrow-io", List.of("gather"),
            "planner", List.of("operators"),
            "sql", List.of("planner"),
            "engine", List.of("sql", "arrow-io"),
            "cli", List.of("engine"));
    private static final Pattern MODULE = Pattern.compile(".*/([^/]+)/target/.*");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gatun");

    @Test
    void aModuleUsesOnlyThoseBelowIt() {
        assertThat(CLASSES.stream().map(ArchitectureTest::module).distinct()).hasSameElementsAs(USES.keySet());
        assertThat(dependencies()
                        .filter(use -> CLASSES.contain(target(use).getName()))
                        .filter(use -> !reaches(module(use.getOriginClass()), module(target(use)))))
                .isEmpty();
    }

    @Test
    void noPackageSpansModules() {
        assertThat(CLASSES.stream()
                        .collect(Collectors.groupingBy(
                                JavaClass::getPackageName,
                                Collectors.mapping(ArchitectureTest::module, Collectors.toSet()))))
                .allSatisfy((name, modules) -> assertThat(modules).as(name).hasSize(1));
    }

    @Test
    void theCommandUsesOnlyThePublicApi() {
        classes()
                .that()
                .resideInAPackage("dev.gatun.cli")
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("dev.gatun..")
                        .or(resideInAnyPackage(
                                "dev.gatun", "dev.gatun.cli", "dev.gatun.extend", "dev.gatun.type", "dev.gatun.error")))
                .check(CLASSES);
    }

    @Test
    void usersCodeIsGivenNoInternalType() {
        assertThat(CLASSES.stream()
                        .filter(type -> type.getPackageName().equals("dev.gatun.extend"))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .flatMap(method -> method.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getPackageName)
                        .filter(name -> name.startsWith("dev.gatun")))
                .containsOnly("dev.gatun.extend", "dev.gatun.type");
    }

    @Test
    void onlyRawMakesUncheckedSegments() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(access ->
                                access.getTargetOwner().getPackageName().equals("java.lang.foreign"))
                        .filter(access ->
                                Set.of("reinterpret", "withTargetLayout").contains(access.getName()))
                        .map(access -> topLevel(access.getOriginOwner())))
                .containsOnly(RAW);
    }

    @Test
    void onlyNativeHeapCallsNativeCode() {
        assertThat(usersOf("java.lang.foreign.Linker").map(ArchitectureTest::topLevel))
                .containsOnly("dev.gatun.memory.NativeHeap");
    }

    @Test
    void nothingUsesUnsafe() {
        assertThat(Stream.concat(usersOf("sun.misc."), usersOf("jdk.internal.")))
                .isEmpty();
    }

    @Test
    void uncheckedAccessStaysBelowThePlanner() {
        assertThat(usersOf(RAW)
                        .filter(user -> !user.getName().contains("Series"))
                        .map(ArchitectureTest::module))
                .isNotEmpty()
                .isSubsetOf("vector-core", "gather", "operators", "arrow-io");
    }

    @Test
    void onlyKernelsUseTheVectorApi() {
        assertThat(usersOf("jdk.incubator.vector.").map(JavaClass::getPackageName))
                .containsOnly("dev.gatun.kernel");
    }

    private static Stream<Dependency> dependencies() {
        return CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream());
    }

    private static Stream<JavaClass> usersOf(String prefix) {
        return dependencies()
                .filter(use -> target(use).getName().startsWith(prefix))
                .map(Dependency::getOriginClass)
                .distinct();
    }

    private static JavaClass target(Dependency use) {
        return use.getTargetClass().getBaseComponentType();
    }

    private static boolean reaches(String from, String to) {
        return from.equals(to) || USES.get(from).stream().anyMatch(used -> reaches(used, to));
    }

    private static String topLevel(JavaClass type) {
        return type.getName().replaceFirst("\\$.*", "");
    }

    private static String module(JavaClass type) {
        Matcher path = MODULE.matcher(type.getSource().orElseThrow().getUri().toString());
        assertThat(path.matches()).as("the module of " + type).isTrue();
        return path.group(1);
    }
}
