package de.workbook.owndata;

import de.workbook.check.Output;
import de.workbook.duck.Duck;
import de.workbook.duck.Sql;
import de.workbook.job.Blueprint;
import de.workbook.job.Shape;
import de.workbook.judge.Binding;
import de.workbook.replay.Replay;
import de.workbook.verdict.Failure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a job made of a user's tables, as queries over its output files. */
record Replayed(OwnTables tables, Replay replay, Blueprint.Facts facts, Map<String, Binding> bindings)
        implements AutoCloseable {

    /** An output's changelog is not one that adds up to a table of its kind. */
    static final class WrongChangelogException extends Exception {
        private static final long serialVersionUID = 1L;

        private WrongChangelogException(String summary) {
            super(summary);
        }

        Failure failure() {
            return Failure.of(Failure.Kind.WRONG_CHANGELOG, String.valueOf(getMessage()));
        }
    }

    /** A query for the rows that stand at the end, as text, under the oracle's column names. */
    String rows(Output output) throws WrongChangelogException {
        List<String> names = tables.oracle(output).columnNames();
        return IntStream.range(0, names.size())
                .mapToObj(i -> "cells[" + (positions(output).get(i) + 1) + "] AS " + Sql.name(names.get(i)))
                .collect(Collectors.joining(", ", "SELECT ", " FROM (" + folded(output) + ")"));
    }

    /** Whether the job gives the oracle's column at this index as text. */
    boolean isText(Output output, int column) {
        Shape shape = Objects.requireNonNull(facts.shapes().get(output.name()));
        return shape.parts().get(positions(output).get(column)).isText();
    }

    private List<Integer> positions(Output output) {
        return Objects.requireNonNull(bindings.get(output.name())).positions();
    }

    private String folded(Output output) throws WrongChangelogException {
        Duck duck = tables.duck();
        String changelog = replay.changelog(output.name());
        if (duck.number("SELECT count(*) FROM (" + changelog + ") WHERE kind <> '+I'") == 0) {
            return changelog;
        }
        if (output.changes() == Output.Changes.APPEND_ONLY) {
            throw new WrongChangelogException(output.name() + " must be append-only, and it took rows back.");
        }
        String counted =
                "SELECT cells, sum(if(kind LIKE '+%', 1, -1))::BIGINT AS n FROM (" + changelog + ") GROUP BY cells";
        if (duck.number("SELECT count(*) FROM (" + counted + ") WHERE n < 0") > 0) {
            throw new WrongChangelogException(output.name() + " took back a row that it had not emitted.");
        }
        return "SELECT cells, unnest(range(n)) FROM (" + counted + ")";
    }

    @Override
    public void close() {
        replay.close();
    }
}
