package de.workbook.check;

import de.workbook.script.Input;
import de.workbook.script.Scenario;
import de.workbook.script.Step;
import de.workbook.script.Tidy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The scenarios that one check plays under given terms. Only the random ones and the long run depend on the seed. */
public final class Scenarios {
    public static final String SAMPLE = "the sample data";
    public static final int RANDOM_ONES = 4;

    private final Check check;
    private final Terms terms;

    public Scenarios(Check check, Terms terms) {
        this.check = check;
        this.terms = terms;
    }

    /** The files in {@code data}, in the order of event time. */
    public Scenario sample() {
        return generated(Tidy.withWatermarks(
                Tidy.inTimeOrder(SAMPLE, check.inputs(), Sample.of(check).tables())));
    }

    public List<Scenario> named() {
        return check.namedScenarios().stream().map(this::limited).toList();
    }

    public Scenario everyValue() {
        return generated(quickest(check.generator().everyValue("every awkward value")));
    }

    public Scenario noRows() {
        return new Scenario("no rows at all", check.inputs(), Scenario.USUAL_PARALLELISM, List.of());
    }

    public List<Scenario> random() {
        Random seeds = new Random(terms.seed());
        return IntStream.rangeClosed(1, RANDOM_ONES)
                .mapToObj(n -> generated(check.generator().random("random " + n, seeds.nextLong())))
                .toList();
    }

    public Scenario longRun() {
        return generated(check.generator().longRun("a long run", terms.seed()));
    }

    /** The same rows in time order, in as few steps as leave the answer certain. */
    Scenario quickest(Scenario scenario) {
        return check.whyArrivalMatters().isPresent() ? Tidy.rowsOf(scenario) : Tidy.inBulk(scenario);
    }

    /** A watermark strategy has no state that a restore could bring back. */
    public boolean haveCrashes() {
        return terms.tests(Property.CRASHES)
                && check.inputs().through(Input.Delivery.PARTITIONS).isEmpty();
    }

    private Scenario generated(Scenario scenario) {
        return check.upgrades() ? limited(scenario).upgradedMidway() : limited(scenario);
    }

    /** The scenario, less whatever tests a property that is switched off. */
    private Scenario limited(Scenario scenario) {
        Scenario left = terms.tests(Property.ARRIVAL) ? scenario : inTimeOrder(scenario);
        left = terms.tests(Property.VALUES) ? left : withoutRareValues(left);
        return haveCrashes() ? left : left.without(Step.Crash.class::isInstance);
    }

    private static Scenario inTimeOrder(Scenario scenario) {
        Scenario tidy = Tidy.withWatermarks(Tidy.rowsOf(scenario)).at(1);
        List<Step> steps = new ArrayList<>(tidy.steps());
        scenario.stepsOf(Step.Crash.class).forEach(crash -> steps.add(Math.max(0, steps.size() - 2), Step.rescale(1)));
        return tidy.with(steps);
    }

    private Scenario withoutRareValues(Scenario scenario) {
        return scenario.with(scenario.steps().stream()
                .map(step -> step instanceof Step.Send send
                        ? send.with(send.rows().stream()
                                .filter(row ->
                                        !check.generator().isRare(check.inputs().schemaOf(send), row))
                                .toList())
                        : step)
                .toList());
    }
}
