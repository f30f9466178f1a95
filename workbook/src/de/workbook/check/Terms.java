package de.workbook.check;

import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a submission is to be graded.
 *
 * @param data the user's tables, to be replayed ahead of the scenarios
 * @param first the trial to start with, such as the one that failed last. It changes no pass and no failure.
 */
public record Terms(
        long seed,
        Rigour rigour,
        @Nullable OwnData data,
        Set<Property> without,
        @Nullable String first,
        Depth depth) implements Serializable {
    /** Fixed, so that a check gives the same verdict each time unless it is asked for another seed. */
    public static final long USUAL_SEED = 1;

    /** How much is asked beyond the right rows. */
    public enum Rigour {
        /** A class with only {@code run} can pass, in part. */
        LENIENT,
        NEEDS_PIPELINE,
        /** It needs {@code pipeline}, and a production note is a failure. */
        STRICT
    }

    /** How much of the work is done. A learner always gets all of it. */
    public enum Depth {
        EXPLAINED,
        /** A failure is neither shrunk nor diagnosed. */
        VERDICT,
        /** Nor is any trial run but the first and those that depend on the seed. It follows a full grading. */
        SEEDED_TRIALS
    }

    public static Terms of(long seed, Rigour rigour) {
        return new Terms(seed, rigour, null, Set.of(), null, Depth.EXPLAINED);
    }

    public Terms onData(@Nullable OwnData own) {
        return new Terms(seed, rigour, own, without, first, depth);
    }

    public Terms without(Set<Property> properties) {
        return new Terms(seed, rigour, data, Set.copyOf(properties), first, depth);
    }

    public Terms startingWith(@Nullable String trial) {
        return new Terms(seed, rigour, data, without, trial, depth);
    }

    public Terms to(Depth other) {
        return new Terms(seed, rigour, data, without, first, other);
    }

    public boolean tests(Property property) {
        return !without.contains(property);
    }
}
