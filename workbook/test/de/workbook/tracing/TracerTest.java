package de.workbook.tracing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import de.workbook.course.Course;
import de.workbook.home.Home;
import de.workbook.table.Change;
import de.workbook.table.Row;
import de.workbook.testing.KnownAnswers;
import de.workbook.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracerTest {
    private static final Path WORKED = Home.resolve("exercises", "asof.java");

    @TempDir
    Path folder;

    private static Traced trace(String exercise, Path file, Tracer.Choice choice) throws IOException {
        return new Tracer(Course.load().exercise(exercise).check(), file.toFile()).trace(choice);
    }

    private List<MarkedOutput.Entry> entries(String answer) throws IOException {
        Traced traced = trace("asof", KnownAnswers.write(folder, "asof", answer), new Tracer.Titled("AFTER its order"));
        assertThat(((Traced.Played) traced).failure()).isNotNull();
        return ((Traced.Played) traced).outputs().get(0).entries();
    }

    @Test
    void aRowThatLeftBeforeItsRateCameIsEarly() throws IOException {
        assertThat(entries("answers on arrival"))
                .containsExactly(new MarkedOutput.Entry(
                        MarkedOutput.Mark.EARLY,
                        1,
                        Change.insert(Row.of(1, null, null)),
                        Row.of(1, 125_000_000, null),
                        4));
    }

    @Test
    void aDiagnosisCountsTheStepsOfTheScenarioThatIsShown() throws IOException {
        Path early = KnownAnswers.write(folder, "asof", "answers on arrival");
        var played = (Traced.Played) trace("asof", early, new Tracer.Titled("own millisecond"));
        assertThat(played.failure().diagnosis().explanation()).contains("went out at step 3");
    }

    @Test
    void aRightRowAfterItsStepIsLate() throws IOException {
        assertThat(entries("waits for the end of the input"))
                .extracting(MarkedOutput.Entry::mark, MarkedOutput.Entry::step, MarkedOutput.Entry::dueStep)
                .containsExactly(tuple(MarkedOutput.Mark.LATE, 5, 4));
    }

    @Test
    void aRowThatNeverCameIsMissingWhereItWasDue() throws IOException {
        assertThat(entries("sets no timer for an order"))
                .containsExactly(
                        new MarkedOutput.Entry(MarkedOutput.Mark.MISSING, 4, null, Row.of(1, 125_000_000, null), 4));
    }

    @Test
    void rowsThatAnAggregateTakesBackAreNoFault() throws IOException {
        var played = (Traced.Played) trace("dbt", Home.resolve("exercises"), new Tracer.Titled("1"));

        assertThat(played.failure()).isNull();
        assertThat(played.outputs())
                .flatExtracting(MarkedOutput::entries)
                .extracting(MarkedOutput.Entry::mark)
                .containsOnly(MarkedOutput.Mark.RIGHT, MarkedOutput.Mark.INTERIM);
    }

    @Test
    void aScenarioThatIsUnknownOrAmbiguousListsThemAll() throws IOException {
        for (String typed : List.of("0", "99", "no such title", "versions")) {
            var refused = (Traced.NotPlayed) trace("asof", WORKED, new Tracer.Titled(typed));
            assertThat(((Verdict.Unjudged) refused.verdict()).reason())
                    .contains("  1  the sample data", "  2  a rate that arrives after its order");
        }
    }

    @Test
    void aSeedUnderWhichTheCheckPassesGivesARandomScenario() throws IOException {
        var played =
                (Traced.Played) trace("enrich", Home.resolve("exercises", "enrich.java"), new Tracer.Seeded(7, null));

        assertThat(played.origin()).contains("random scenario of seed 7", "passes");
        assertThat(played.trace().moments())
                .hasSameSizeAs(played.trace().scenario().steps());
        assertThat(played.failure()).isNull();
    }
}
