package de.workbook.submission;

import static de.workbook.table.Column.id;
import static de.workbook.table.Column.key;
import static de.workbook.table.Column.optional;
import static de.workbook.table.Column.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import de.workbook.lockstep.Playback;
import de.workbook.script.Input;
import de.workbook.script.Inputs;
import de.workbook.script.Scenario;
import de.workbook.table.Change;
import de.workbook.table.Row;
import de.workbook.table.Type;
import de.workbook.testing.LearnerFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptSubmissionTest {
    private static final Input ORDERS =
            Input.events("orders", id("order_id", Type.INT), optional("amount", Type.BIGINT));
    private static final Input NAMES = Input.lookup("names", key("id"), required("name", Type.TEXT));
    private static final Inputs INPUTS = Inputs.of(ORDERS, NAMES);
    private static final List<String> OUT = List.of("out");
    private static final String ORDER = "public record Order(int orderId) {}\n";
    private static final String TAKES = " pipeline(DataStream<Order> orders, Map<String, String> names) ";

    @TempDir
    Path folder;

    @Test
    void aRecordBindsByNameAndOutputsByTheirComponents() throws Exception {
        Playback playback = play(List.of("named", "big_ones"), """
                public record Order(Long AMOUNT, String orderId) {}
                record Both(DataStream<Order> bigOnes, DataStream<String> named) {}
                static Both pipeline(
                        DataStream<Order> orders, StreamExecutionEnvironment env, Map<String, String> names) {
                    return new Both(orders, orders.map(order -> names.get(order.orderId())));
                }""", 5_000_000_000L);

        assertThat(playback.trace().changes("named")).containsExactly(Change.insert(Row.of("Ada")));
        assertThat(playback.trace().changes("big_ones")).containsExactly(Change.insert(Row.of(5_000_000_000L, 1)));
    }

    static Stream<Arguments> wrongShapes() {
        String passesOn = "static Object" + TAKES + "{ return orders; }";
        return Stream.of(
                Arguments.of(
                        ORDER + "static Object pipeline(DataStream<Order> orders) { return orders; }",
                        "pipeline must take these inputs, in this order: orders, names."),
                Arguments.of(ORDER + passesOn.replace("names)", "names, int more)"), "pipeline must take these inputs"),
                Arguments.of(
                        passesOn.replace("<Order>", "<String[]>"),
                        "parameter orders stands for orders, so it must be a DataStream of a record."),
                Arguments.of(ORDER + passesOn.replace("Map<String, String>", "List<String>"), "so it must be a Map."),
                Arguments.of(
                        "public record Order(int id) {}" + passesOn,
                        "Order.id matches no column of orders, which has order_id, amount."),
                Arguments.of(
                        "public record Order(Date amount) {}" + passesOn, "Order.amount must be a number or a String."),
                Arguments.of(
                        ORDER + passesOn.replace("return orders", "return null"),
                        "must return a DataStream or a Table, and returned null."));
    }

    @ParameterizedTest
    @MethodSource
    void wrongShapes(String members, String message) throws Exception {
        assertThat(play(OUT, members, 1L).thrown())
                .isInstanceOf(BadSubmissionException.class)
                .hasMessageContaining(message);
    }

    @Test
    void severalOutputsNeedARecord() throws Exception {
        assertThat(play(List.of("a", "b"), ORDER + "static Object" + TAKES + "{ return orders; }", 1L)
                        .thrown())
                .hasMessage("pipeline must return a record with the streams a and b.");
    }

    @Test
    void aComponentThatCannotHoldItsValueIsNamed() throws Exception {
        String members = "public record Order(int amount) {} static Object" + TAKES + "{ return orders; }";

        assertThat(play(OUT, members, 5_000_000_000L).thrown())
                .hasRootCauseMessage("Order.amount is declared as int, which cannot hold 5000000000");
        assertThat(play(OUT, members, null).thrown())
                .hasRootCauseMessage("Order.amount is declared as int, which cannot hold NULL");
    }

    @Test
    void aFileNeedsAStaticPipelineOrRun() {
        Path file = LearnerFiles.withMembers(folder, "void pipeline() {} static void run(int other) {}");

        assertThatThrownBy(() -> Submission.ofScript(file, INPUTS, OUT))
                .isInstanceOf(BadSubmissionException.class)
                .hasMessageStartingWith("answer.java has no static method named pipeline or run");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aCompileErrorHasFileLineAndCaretHoweverTheFileWasSaved(String charset) throws IOException {
        Path file = folder.resolve("my answer.java");
        Files.writeString(file, "\ufeffclass A {\r\n\tint é = \"one\";\r\n}\r\n", Charset.forName(charset));

        assertThat(refusal(file).excerpt().lines())
                .containsExactly(
                        file + ":2: incompatible types: String cannot be converted to int",
                        "    int é = \"one\";",
                        "            ^");
    }

    @Test
    void onlyTheFirstCompileErrorsAreShown() {
        Path file = LearnerFiles.withMembers(folder, "A a;\nB b;\nC c;\nD d;\nE e;");

        assertThat(refusal(file).excerpt())
                .contains("C c;")
                .doesNotContain("D d;")
                .endsWith("... and 2 more");
    }

    @Test
    void whatIsNoSourceFileCannotBeJudged() {
        Path huge = LearnerFiles.withMembers(folder, " ".repeat(1 << 20));

        assertThatIOException()
                .isThrownBy(() -> Submission.ofScript(folder, INPUTS, OUT))
                .withMessageEndingWith("is not a .java file.");
        assertThatIOException()
                .isThrownBy(() -> Submission.ofScript(huge, INPUTS, OUT))
                .withMessageContaining("larger than 1 MB");
    }

    @Test
    void aScriptsOwnSourcesAreCompiledWithIt() throws Exception {
        LearnerFiles.write(folder.resolve("Other.java"), "class Other { static String word() { return \"found\"; } }");
        Path file = LearnerFiles.write(folder.resolve("main.java"), """
                //SOURCES Other.java
                class Main { static String ask() { return Other.word(); } }""");

        try (Compiled script = new Compiled(file)) {
            assertThat(script.staticMethod(script.load(), "ask").orElseThrow().invoke(null))
                    .isEqualTo("found");
        }
    }

    @Test
    void aLibraryThatCannotBeFetchedIsNamed() throws Exception {
        Path file = LearnerFiles.write(folder.resolve("main.java"), """
                //REPOS empty=%s
                //DEPS org.example:absent:1.0
                class Main { org.example.Absent field; }""".formatted(folder.toUri()));

        BadSubmissionException refusal = refusal(file);

        assertThat(refusal).hasMessage("JBang cannot resolve the //DEPS or //SOURCES of main.java.");
        assertThat(refusal.excerpt()).contains("org.example:absent");
    }

    @Test
    void aMissingSourceIsNamedAndFoundOnceItIsThere() throws Exception {
        Path file = LearnerFiles.write(folder.resolve("main.java"), """
                //SOURCES Other.java
                class Main { static Other ask() { return new Other(); } }""");
        assertThat(refusal(file).excerpt()).contains("Other.java");

        LearnerFiles.write(folder.resolve("Other.java"), "class Other {}");

        try (Compiled script = new Compiled(file)) {
            assertThat(script.staticMethod(script.load(), "ask")).isPresent();
        }
    }

    private static BadSubmissionException refusal(Path file) {
        var refusal = assertThrows(BadSubmissionException.class, () -> Submission.ofScript(file, INPUTS, OUT));
        assertThat(refusal.compiles()).isFalse();
        return refusal;
    }

    private Playback play(List<String> outputs, String members, @Nullable Long amount) throws Exception {
        Scenario scenario = new Scenario("", INPUTS, 1, List.of(NAMES.row("1", "Ada"), ORDERS.row(1, amount)));
        try (Submission submission = Submission.ofScript(LearnerFiles.withMembers(folder, members), INPUTS, outputs)) {
            return Playback.of(submission.pipeline().orElseThrow(), scenario, Set.of());
        }
    }
}
