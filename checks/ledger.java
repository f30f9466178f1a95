///usr/bin/env jbang "$0" "$@" ; exit $?
//DESCRIPTION Checks balances through redelivered payments, crashes with rows in flight, and rescaling.
//JAVA 17+
//DEPS ../workbook/Lib.java ../workbook/home.jar
//COMPILE_OPTIONS -encoding UTF-8
//RUNTIME_OPTIONS -XX:TieredStopAtLevel=1 -XX:+UseSerialGC

package de.flk;

import static de.workbook.script.Step.crashInFlight;
import static de.workbook.script.Step.rescale;
import static de.workbook.script.Values.usually;
import static de.workbook.table.Column.key;
import static de.workbook.table.Column.required;
import static de.workbook.table.Type.BIGINT;

import de.workbook.check.Check;
import de.workbook.check.Mistake;
import de.workbook.check.Output;
import de.workbook.cli.CheckCommand;
import de.workbook.script.Input;

class LedgerCheck {
    static final Input PAYMENTS =
            Input.events("payments", key("payment_id"), key("account"), required("amount", BIGINT));
    static final String ORACLE = """
            WITH applied AS (
                SELECT * FROM payments QUALIFY arrival = min(arrival) OVER (PARTITION BY account, payment_id))
            SELECT account, payment_id, sum(amount) OVER (PARTITION BY account ORDER BY arrival) AS balance,
                   step AS due_step
            FROM applied""";

    static final Mistake TWICE = Mistake.named("applied-twice", """
            A payment that was delivered again is applied again. The account must remember the ids that it has
            applied.
            """).replacing("account, payment_id)", "arrival)");
    static final Mistake ONLY_THE_LAST = Mistake.named("remembers-only-the-last", """
            A repeat is noticed only if it follows its original directly. Any number of payments may lie between them.
            """)
            .replacing(
                    "arrival = min(arrival) OVER (PARTITION BY account, payment_id)",
                    "payment_id IS DISTINCT FROM lag(payment_id) OVER (PARTITION BY account ORDER BY arrival)");
    static final Mistake BY_AMOUNT =
            Mistake.named("repeat-by-amount", """
            Whether a payment is a repeat is decided by its amount. Only its id and its account say that.
            """).replacing("account, payment_id)", "account, amount)");
    static final Mistake WITH_AMOUNT =
            BY_AMOUNT.otherwise().replacing("account, payment_id)", "account, payment_id, amount)");

    public static Check check() {
        return Check.of("ledger", PAYMENTS)
                .output(Output.appendOnly("balances", ORACLE).pairedBy("account", "payment_id"))
                .dependsOnArrival("each balance covers the payments that arrived before it")
                .growingStateIs(Check.Growth.EXPECTED)
                .values(
                        "payment_id",
                        usually("p1", "p2", "p3", "p4").rarely("P1").asIds())
                .values("account", usually("c1", "c2", "c3").rarely("C1", "müller"))
                .values("amount", usually(100, 80).rarely(0, -40, 3_000_000_019L, 9_007_199_254_740_993L))
                .scenario(
                        "a repeat after another payment, and the same id on another account",
                        PAYMENTS.row("p1", "c1", 100),
                        PAYMENTS.row("p2", "c1", 100),
                        PAYMENTS.row("p1", "c1", 80).from(1),
                        PAYMENTS.row("p1", "c2", 100))
                .scenario("two ids with one hash code", PAYMENTS.row("Aa", "c1", 100), PAYMENTS.row("BB", "c1", 80))
                .scenario(
                        "a crash with a payment in flight, and a repeat after it",
                        PAYMENTS.row("p1", "c1", 100),
                        crashInFlight(),
                        PAYMENTS.row("p2", "c1", -100),
                        PAYMENTS.row("p1", "c1", 100))
                .scenario(
                        "accounts that move to other instances",
                        PAYMENTS.row("p1", "c1", 100),
                        PAYMENTS.row("p1", "c2", 80),
                        PAYMENTS.row("p1", "c3", 25),
                        PAYMENTS.row("p1", "c4", 60),
                        PAYMENTS.row("p1", "c5", 10),
                        PAYMENTS.row("p1", "c6", 15),
                        rescale(3),
                        PAYMENTS.row("p2", "c1", 1),
                        PAYMENTS.row("p2", "c2", 1),
                        PAYMENTS.row("p2", "c3", 1),
                        PAYMENTS.row("p2", "c4", 1),
                        PAYMENTS.row("p2", "c5", 1),
                        PAYMENTS.row("p2", "c6", 1),
                        PAYMENTS.row("p1", "c1", 100),
                        PAYMENTS.row("p1", "c2", 80),
                        PAYMENTS.row("p1", "c3", 25),
                        PAYMENTS.row("p1", "c4", 60))
                .scenario("one large amount, to the last digit", PAYMENTS.row("p1", "c1", 9_007_199_254_740_993L))
                .mistake(TWICE)
                .mistake(ONLY_THE_LAST)
                .mistake(BY_AMOUNT)
                .mistake(WITH_AMOUNT);
    }

    public static void main(String[] args) {
        CheckCommand.run(check(), args);
    }
}
