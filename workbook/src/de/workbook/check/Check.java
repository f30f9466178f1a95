package de.workbook.check;

import de.workbook.duck.DataRule;
import de.workbook.home.Home;
import de.workbook.job.Outside;
import de.workbook.job.Pipeline;
import de.workbook.script.Generator;
import de.workbook.script.Input;
import de.workbook.script.Inputs;
import de.workbook.script.Legality;
import de.workbook.script.Scenario;
import de.workbook.script.Step;
import de.workbook.script.Values;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that is particular to one exercise's grading. A script in {@code checks} declares it, call by call. */
public final class Check implements CheckSource {
    private static final long serialVersionUID = 1L;

    /** What to make of a job whose state keeps growing on the same keys. */
    public enum Growth {
        EXPECTED,
        WORTH_A_NOTE,
        A_FAILURE
    }

    /** What a learner hands in. */
    public enum Form {
        /** A Java file with a {@code pipeline} method. */
        PIPELINE,
        /** A Java file with {@code pipeline}, a {@code run} that starts its own job on lists, or both. */
        PIPELINE_AND_RUN,
        /** A folder with a file {@code queries/OUTPUT.sql} for each output. */
        QUERIES
    }

    private final String name;
    private final Inputs inputs;
    private final ArrayList<Output> outputs = new ArrayList<>();
    private final HashMap<String, Values> values = new HashMap<>();
    private final ArrayList<Scenario> scenarios = new ArrayList<>();
    private final ArrayList<Mistake> mistakes = new ArrayList<>();
    private final ArrayList<DataRule> dataRules = new ArrayList<>();
    private Form form = Form.PIPELINE;
    private Growth growth = Growth.WORTH_A_NOTE;
    private @Nullable String whyArrivalMatters;
    private @Nullable Outside outside;
    private @Nullable EarlierRelease earlier;

    private Check(String name, Inputs inputs) {
        this.name = name;
        this.inputs = inputs;
    }

    /** The check of {@code exercises/NAME.java}, whose {@code pipeline} takes these inputs in this order. */
    public static Check of(String name, Input... inputs) {
        return new Check(name, Inputs.of(inputs));
    }

    public Check answeredBy(Form answer) {
        form = answer;
        return this;
    }

    public Check output(Output output) {
        outputs.add(output);
        return this;
    }

    /** What generated rows hold in the columns of this name. Ids need none, and times are 1 to 8 unless given. */
    public Check values(String column, Values generated) {
        values.put(column, generated);
        return this;
    }

    /** A script that teaches one thing. The end of the input follows its last step. */
    public Check scenario(String title, Step... steps) {
        Scenario scenario = new Scenario(title, inputs, Scenario.USUAL_PARALLELISM, List.of(steps));
        Legality.breach(scenario).ifPresent(breach -> {
            throw new IllegalArgumentException("In the scenario \"" + title + "\", " + breach + ".");
        });
        scenarios.add(scenario);
        return this;
    }

    public Check mistake(Mistake mistake) {
        mistakes.add(mistake);
        return this;
    }

    /** Refuses a user's tables if {@code steps}, a query for the step of each offending row, gives any. */
    public Check refusing(Input table, String column, String problem, String steps) {
        dataRules.add(new DataRule(table.name(), column, problem, steps));
        return this;
    }

    public Check growingStateIs(Growth judged) {
        growth = judged;
        return this;
    }

    /** The right answer depends on the order of arrival, which a user's files do not record. */
    public Check dependsOnArrival(String why) {
        whyArrivalMatters = why;
        return this;
    }

    /** The job connects to this system, which holds the inputs that are delivered through it and perhaps outputs. */
    public Check beside(Outside system) {
        outside = system;
        return this;
    }

    /** The job takes over from the script {@code checks/earlier/NAME.java}, by a savepoint. */
    public Check upgradesAnEarlierRelease() {
        earlier = new EarlierRelease(name, inputs);
        return this;
    }

    /** Reads a submission of the form that this check asks for. */
    public Submission open(Path path) throws IOException, BadSubmissionException {
        if (!Files.exists(path)) {
            throw new IOException(Home.shown(path) + " does not exist.");
        }
        return Surrounded.by(
                this,
                form == Form.QUERIES
                        ? Submission.ofQueries(path, inputs, outputNames())
                        : Submission.ofScript(path, inputs, outputNames()));
    }

    /** A pipeline with all that this check sets around it. */
    public Pipeline surround(Pipeline pipeline) throws IOException {
        return new Surrounded(
                pipeline,
                Optional.ofNullable(outside),
                earlier == null ? Optional.empty() : Optional.of(earlier.pipeline(outputNames())));
    }

    public boolean takesOneJobAtATime() {
        return outside != null && outside.takesOneJobAtATime();
    }

    boolean upgrades() {
        return earlier != null;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Check load() {
        return this;
    }

    public Inputs inputs() {
        return inputs;
    }

    public Form form() {
        return form;
    }

    public List<Output> outputs() {
        return List.copyOf(outputs);
    }

    public List<String> outputNames() {
        return outputs.stream().map(Output::name).toList();
    }

    public List<DataRule> dataRules() {
        return List.copyOf(dataRules);
    }

    public Optional<String> whyArrivalMatters() {
        return Optional.ofNullable(whyArrivalMatters);
    }

    /** The worked answer, as a submission. */
    public Path workedAnswer() {
        return form == Form.QUERIES ? Home.resolve("exercises", "queries") : Home.resolve("exercises", name + ".java");
    }

    public Path sampleFolder() {
        return Home.resolve("data", name);
    }

    Generator generator() {
        return new Generator(inputs, values);
    }

    List<Scenario> namedScenarios() {
        return List.copyOf(scenarios);
    }

    public List<Mistake> mistakes() {
        return List.copyOf(mistakes);
    }

    public Growth growth() {
        return growth;
    }
}
