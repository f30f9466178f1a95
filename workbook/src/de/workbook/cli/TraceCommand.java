package de.workbook.cli;

import de.workbook.course.Exercise;
import de.workbook.home.Browser;
import de.workbook.home.Draft;
import de.workbook.home.Home;
import de.workbook.home.RefusedException;
import de.workbook.report.Page;
import de.workbook.report.TraceHtml;
import de.workbook.report.TracePage;
import de.workbook.report.VerdictPage;
import de.workbook.script.Scenario;
import de.workbook.tracing.Traced;
import de.workbook.tracing.Tracer;
import de.workbook.worker.Outcome;
import de.workbook.worker.Supervisor;
import de.workbook.worker.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code de trace} */
@Command(name = "trace", description = "Play one scenario on your copy, and show what the job does at each step.")
final class TraceCommand implements Callable<Integer> {

    @Mixin
    private ExerciseAndJob named = new ExerciseAndJob();

    @Option(
            names = "--scenario",
            paramLabel = "S",
            description = "A number, or a part of a title (default: 1, the sample). A wrong one lists them.")
    private @Nullable String scenario;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Play the counterexample that the check finds under this seed, or else a random scenario.")
    private @Nullable Long seed;

    @Option(names = "--first", paramLabel = "TRIAL", description = "With --seed: look for it in this trial first.")
    private @Nullable String first;

    @Option(names = "--html", paramLabel = "FILE", description = "Also draw the trace, as one web page.")
    private @Nullable Path html;

    @Option(names = "--ui", description = "Keep the job up in Flink's web UI until you press Enter.")
    private boolean ui;

    @Override
    public Integer call() throws IOException {
        Tracer.Choice choice = choice();
        try (Draft drawing = html == null ? null : draft(html);
                Supervisor supervisor = new Supervisor()) {
            Desk desk = Desk.open();
            Screen screen = desk.screen();
            Exercise exercise = named.exercise(desk.learner());
            Path file = named.submission(desk.learner());
            var tracer = new Tracer(exercise.check(), file.toAbsolutePath().toFile());
            Outcome<Traced> outcome =
                    screen.busy(activity -> supervisor.run(interim -> tracer.trace(choice), interim -> {}, activity));
            Setback setback = new Setback(screen, exercise.name(), file);
            if (!(outcome instanceof Outcome.Done<Traced> done)) {
                return setback.of(outcome);
            }
            if (!(done.result() instanceof Traced.Played played)) {
                return setback.of(((Traced.NotPlayed) done.result()).verdict(), done.printed());
            }
            Page page = new TracePage(exercise.name(), file, played).on(screen.page());
            screen.show(VerdictPage.printed(page, done.printed()));
            if (drawing != null && html != null) {
                Files.writeString(drawing.path(), new TraceHtml(exercise.name(), file, played).text());
                drawing.publish();
                screen.show(screen.page().gap().line("Drawn in " + Home.shown(html)));
            }
            if (ui) {
                keepUp(tracer, played.trace().scenario(), supervisor, screen);
            }
            return played.failure() == null ? 0 : 1;
        }
    }

    private Tracer.Choice choice() {
        if (seed != null && scenario != null) {
            throw new RefusedException("--scenario and --seed each choose the scenario. Give one of them.");
        }
        if (seed == null && first != null) {
            throw new RefusedException("--first goes with --seed.");
        }
        return seed == null
                ? new Tracer.Titled(Objects.requireNonNullElse(scenario, "1"))
                : new Tracer.Seeded(seed, first);
    }

    private static Draft draft(Path page) throws IOException {
        if (Files.isRegularFile(page)
                && Files.size(page) > 0
                && !Files.readString(page, StandardCharsets.ISO_8859_1).contains(TraceHtml.SIGNATURE)) {
            throw new RefusedException(
                    Home.shown(page) + " exists and is not a trace, so it stays. Name another file.");
        }
        return new Draft(page);
    }

    private static void keepUp(Tracer tracer, Scenario scenario, Supervisor supervisor, Screen screen) {
        Task<URI> task = interim -> {
            tracer.keepUp(scenario, interim);
            throw new CancellationException("The user has quit");
        };
        Outcome<URI> outcome = supervisor.run(
                task,
                address -> {
                    screen.show(screen.page().gap().line("Flink's web UI: " + address));
                    Browser.offer(address);
                    try {
                        screen.ask("The job stands before the end of its input. Press Enter to stop it. ");
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    supervisor.cancel();
                },
                activity -> {});
        if (outcome instanceof Outcome.Stopped<URI> stopped) {
            throw new RefusedException(stopped.apology());
        }
    }
}
