package de.workbook.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import de.workbook.home.Home;
import de.workbook.lockstep.Trace;
import de.workbook.script.Scenario;
import de.workbook.script.Step;
import de.workbook.script.Watermarks;
import de.workbook.table.Row;
import de.workbook.table.Schema;
import de.workbook.tracing.MarkedOutput;
import de.workbook.tracing.Traced;
import de.workbook.verdict.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/**
 * A played scenario as one web page that needs no network. The trace goes in as JSON, which {@code trace.js} draws
 * with text nodes alone, and the page's own policy lets no other script run.
 */
public record TraceHtml(String exercise, Path submission, Traced.Played played) {

    /** Tells a page of ours, which may be replaced, from a file of the user's. */
    public static final String SIGNATURE = "<meta name=\"generator\" content=\"Flink Workbook\">";

    public String text() throws IOException {
        String script = resource("trace.js");
        Map<String, String> parts = Map.of(
                "signature", SIGNATURE,
                "style", resource("trace.css"),
                "script", script,
                "hash",
                        Base64.getEncoder()
                                .encodeToString(Hashing.sha256()
                                        .hashString(script, StandardCharsets.UTF_8)
                                        .asBytes()),
                // In JSON this character stands only inside strings, where its escape means the same.
                "data", Json.text(data()).replace("<", "\\u003c"));
        return new StringSubstitutor(parts).setDisableSubstitutionInValues(true).replace(resource("trace.html"));
    }

    /** A browser hashes a script with its line ends as line feeds. */
    private static String resource(String name) throws IOException {
        return IOUtils.resourceToString("/de/workbook/trace/" + name, StandardCharsets.UTF_8)
                .replace("\r\n", "\n");
    }

    private ObjectNode data() {
        Scenario scenario = played.trace().scenario();
        ObjectNode json = Json.object()
                .put("exercise", exercise)
                .put("submission", Home.shown(submission))
                .put("title", StringUtils.capitalize(scenario.name()))
                .put("origin", played.origin())
                .put("parallelism", scenario.parallelism());
        Failure failure = played.failure();
        if (failure != null) {
            json.putObject("failure")
                    .put("summary", failure.summary())
                    .put("excerpt", failure.excerpt())
                    .put(
                            "explanation",
                            failure.diagnosis() == null
                                    ? ""
                                    : failure.diagnosis().explanation());
        }
        ArrayNode inputs = json.putArray("inputs");
        for (Schema table : scenario.inputs().schemas()) {
            inputs.addObject()
                    .put("name", table.name())
                    .put(
                            "legend",
                            Events.legend(table)
                                    .substring(table.name().length())
                                    .strip())
                    .put("timed", table.isTimed());
        }
        json.set("steps", steps());
        ArrayNode outputs = json.putArray("outputs");
        played.outputs().forEach(marked -> outputs.add(output(marked)));
        return json;
    }

    /** As far as the job got. */
    private ArrayNode steps() {
        Trace trace = played.trace();
        Scenario scenario = trace.scenario();
        Events events = new Events(scenario.inputs());
        List<Watermarks> watermarks = scenario.watermarks();
        ArrayNode steps = Json.array(List.of());

        for (int i = 0; i < Math.min(scenario.steps().size(), trace.moments().size() + 1); i++) {
            Step step = scenario.steps().get(i);

            ObjectNode json = steps.addObject()
                    .put("kind", step.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                    .put("source", events.source(step, scenario.parallelismAt(i)))
                    .put(
                            "stateBytes",
                            i < trace.moments().size() ? trace.moments().get(i).stateBytes() : null);
            json.set("words", Json.array(events.of(step)));
            json.set("slowest", time(watermarks.get(i).slowest()));
            ObjectNode each = json.putObject("watermarks");
            watermarks.get(i).byInput().forEach((input, time) -> each.set(input, time(time)));
            if (step instanceof Step.Send send) {
                json.put("input", send.input())
                        .set("rows", rows(scenario.inputs().schemaOf(send), send));
            }
        }
        return steps;
    }

    private static ArrayNode rows(Schema table, Step.Send send) {
        ArrayNode rows = Json.array(List.of());
        for (Row row : send.rows()) {
            rows.addObject()
                    .put("text", Events.cells(table, row))
                    .set("time", time(table.isTimed() ? table.timeOf(row) : Watermarks.NONE));
        }
        return rows;
    }

    /** The value is text, since JavaScript's numbers have only 53 bits. */
    private static @Nullable ObjectNode time(long millis) {
        return millis == Watermarks.NONE
                ? null
                : Json.object().put("value", String.valueOf(millis)).put("label", Events.watermark(millis));
    }

    private static ObjectNode output(MarkedOutput marked) {
        ObjectNode json = Json.object()
                .put("name", marked.output())
                .put("legend", "(" + String.join(", ", marked.columns()) + ")");
        ArrayNode entries = json.putArray("entries");
        for (MarkedOutput.Entry entry : marked.entries()) {
            entries.addObject()
                    .put("mark", TracePage.word(entry.mark()))
                    .put("step", entry.step())
                    .put("emitted", TracePage.emitted(entry))
                    .put("expected", TracePage.expected(entry))
                    .put("dueStep", entry.dueStep());
        }
        return json;
    }
}
